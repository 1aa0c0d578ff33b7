/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-import-dialog.h"

#include <string.h>

#include "muster-route.h"
#include "muster-text.h"
#include "muster-ui.h"
#include "muster-value.h"
#include "muster-waypoint-markup.h"

#define PREVIEW_ROWS 5

#define MUSTER_TYPE_IMPORT_DIALOG (muster_import_dialog_get_type ())
G_DECLARE_FINAL_TYPE (MusterImportDialog, muster_import_dialog, MUSTER, IMPORT_DIALOG, MusterDialog)

struct _MusterImportDialog {
  MusterDialog parent_instance;

  GtkGrid *table;
  GtkWidget *heights, *doubt;
  GtkCheckButton *y_up, *z_up;
  GtkEditable *path;

  MusterRoute *route;
};

G_DEFINE_FINAL_TYPE (MusterImportDialog, muster_import_dialog, MUSTER_TYPE_DIALOG)

static void
add_cell (GtkGrid *table, MusterRouteColumn column, int line, const char *text,
          const char *css_class)
{
  GtkLabel *label =
    g_object_new (GTK_TYPE_LABEL, "xalign", column == MUSTER_ROUTE_NAME ? 0.0 : 1.0, "ellipsize",
                  column == MUSTER_ROUTE_NAME ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_NONE,
                  "max-width-chars", 14, NULL);

  muster_ui_show_text (label, text);
  gtk_widget_add_css_class (GTK_WIDGET (label), css_class);
  gtk_grid_attach (table, GTK_WIDGET (label), (int) column, line, 1, 1);
}

/* Returns: (transfer full) */
static char *
format_cell (const MusterNewWaypoint *waypoint, MusterRouteColumn column)
{
  const double numbers[MUSTER_N_ROUTE_COLUMNS] = {
    [MUSTER_ROUTE_X] = waypoint->position.x, [MUSTER_ROUTE_Y] = waypoint->position.y,
    [MUSTER_ROUTE_Z] = waypoint->position.z, [MUSTER_ROUTE_SPEED] = waypoint->speed,
    [MUSTER_ROUTE_WAIT] = waypoint->wait,
  };

  if (column == MUSTER_ROUTE_NAME)
    return muster_text_printable (waypoint->name != NULL ? waypoint->name : "");
  return isfinite (numbers[column]) ? muster_format_decimal (numbers[column], 3) : g_strdup ("");
}

static void
fill_table (GtkGrid *table, const MusterRoute *route)
{
  static const char *const headings[MUSTER_N_ROUTE_COLUMNS] = { N_ ("Name"),  "X",        "Y", "Z",
                                                                N_ ("Speed"), N_ ("Wait") };

  for (MusterRouteColumn column = 0; column < MUSTER_N_ROUTE_COLUMNS; column++) {
    g_autofree char *source = NULL;

    if (route->columns[column] == MUSTER_NONE)
      continue;
    source = g_strdup_printf (_ ("column %u"), route->columns[column] + 1);
    add_cell (table, column, 0, _ (headings[column]), "caption-heading");
    add_cell (table, column, 1, source, "dim-label");
    for (guint i = 0; i < MIN (route->waypoints->len, PREVIEW_ROWS); i++) {
      g_autofree char *text =
        format_cell (&g_array_index (route->waypoints, MusterNewWaypoint, i), column);

      add_cell (table, column, 2 + (int) i, text, "numeric");
    }
  }
}

/* Returns: (transfer full) */
static char *
describe (const MusterRoute *route)
{
  const guint count = route->waypoints->len;
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *ignored = g_strjoinv (", ", route->ignored);

  g_string_printf (text, ngettext ("%u waypoint.", "%u waypoints.", count), count);
  if (route->ignored[0] != NULL)
    g_string_append_printf (g_string_append_c (text, ' '), _ ("Left out: %.200s"), ignored);
  return g_utf8_make_valid (text->str, -1);
}

static void
on_accepted (gpointer page, gpointer data)
{
  MusterImportDialog *self = data;
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (self->path)));
  g_autoptr (GError) error = NULL;
  g_autofree char *remark = NULL;
  MusterRoute *route = self->route;
  guint n_renamed;

  if (gtk_check_button_get_active (self->z_up))
    muster_route_turn_z_up (route);
  if (!muster_waypoints_import (MUSTER_WAYPOINT_FILE (muster_page_get_model (page)), route, name,
                                &n_renamed, &error)) {
    muster_ui_alert (page, _ ("The Route Cannot Be Imported"), error->message);
    return;
  }
  gtk_widget_activate_action (page, "paths.fit", NULL);
  if (n_renamed > 0) {
    remark = g_strdup_printf (_ ("Names that were taken, and got a number: %u"), n_renamed);
    muster_ui_toast (page, remark);
  }
}

static void
on_height_chosen (MusterImportDialog *self)
{
  muster_dialog_set_acceptable (self, TRUE);
}

/* Asks whether Y or Z is the height. If the table leaves that in doubt, neither is preselected. */
static void
offer_heights (MusterImportDialog *self, const MusterRoute *route)
{
  const gboolean must_ask = muster_route_may_have_z_up (route);

  gtk_widget_set_visible (self->heights, route->columns[MUSTER_ROUTE_Y] != MUSTER_NONE);
  gtk_widget_set_visible (self->doubt, must_ask);
  gtk_check_button_set_active (self->y_up, !must_ask);
  muster_dialog_set_acceptable (self, !must_ask);
  g_signal_connect_object (self->y_up, "toggled", G_CALLBACK (on_height_chosen), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->z_up, "toggled", G_CALLBACK (on_height_chosen), self,
                           G_CONNECT_SWAPPED);
}

static void
muster_import_dialog_finalize (GObject *object)
{
  MusterImportDialog *self = MUSTER_IMPORT_DIALOG (object);

  muster_route_free (self->route);
  G_OBJECT_CLASS (muster_import_dialog_parent_class)->finalize (object);
}

static void
muster_import_dialog_class_init (MusterImportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = muster_import_dialog_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("waypoints/import-dialog"));
  gtk_widget_class_bind_template_child (widget_class, MusterImportDialog, table);
  gtk_widget_class_bind_template_child (widget_class, MusterImportDialog, heights);
  gtk_widget_class_bind_template_child (widget_class, MusterImportDialog, doubt);
  gtk_widget_class_bind_template_child (widget_class, MusterImportDialog, y_up);
  gtk_widget_class_bind_template_child (widget_class, MusterImportDialog, z_up);
  gtk_widget_class_bind_template_child (widget_class, MusterImportDialog, path);
}

static void
muster_import_dialog_init (MusterImportDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/* Shows the import self, and takes ownership of @route. If @route is NULL, shows @error
 * instead. */
static void
offer_route (MusterPage *page, MusterRoute *route, const GError *error, const char *name)
{
  g_autofree char *body = route != NULL ? describe (route) : NULL;
  MusterImportDialog *self;

  if (route == NULL) {
    muster_ui_alert (GTK_WIDGET (page), _ ("The Route Cannot Be Imported"), error->message);
    return;
  }
  self =
    muster_dialog_new (MUSTER_TYPE_IMPORT_DIALOG, GTK_WIDGET (page), _ ("Import a Route"), body);
  self->route = route;
  muster_dialog_ask (self, _ ("_Import"), ADW_RESPONSE_SUGGESTED, on_accepted);
  fill_table (self->table, route);
  offer_heights (self, route);
  gtk_editable_set_text (self->path, name);
  muster_dialog_present (self);
}

static void
on_file_chosen (gpointer page, const char *path)
{
  g_autoptr (GError) error = NULL;
  MusterRoute *route = muster_route_load (path, &error);
  g_autofree char *name = g_filename_display_basename (path);
  char *suffix = strrchr (name, '.');

  if (suffix != NULL && suffix != name)
    *suffix = '\0';
  offer_route (page, route, error, name);
}

void
muster_import_route_file (MusterPage *page)
{
  muster_ui_choose_file (GTK_WIDGET (page),
                         (MusterChooser){ .action = GTK_FILE_CHOOSER_ACTION_OPEN,
                                          .title = _ ("Import a Route"),
                                          .kind = _ ("Tables"),
                                          .suffixes = "csv tsv txt" },
                         on_file_chosen);
}

void
muster_import_route_text (MusterPage *page, const char *text)
{
  g_autoptr (GError) error = NULL;
  MusterRoute *route = muster_route_parse (text, &error);

  offer_route (page, route, error, "route");
}
