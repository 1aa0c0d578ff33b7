/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-import-dialog.h"

#include <string.h>

#include "muster-error.h"
#include "muster-route-import.h"
#include "muster-route-preview.h"
#include "muster-route-source.h"
#include "muster-text.h"
#include "muster-ui.h"

/* Columns beyond so many keep the roles that their headings give them. */
#define MAX_SHOWN_COLUMNS 100

#define MUSTER_TYPE_IMPORT_DIALOG (muster_import_dialog_get_type ())
G_DECLARE_FINAL_TYPE (MusterImportDialog, muster_import_dialog, MUSTER, IMPORT_DIALOG, MusterDialog)

struct _MusterImportDialog {
  MusterDialog parent_instance;

  GtkWidget *columns_area, *units_row, *heights;
  GtkGrid *columns;
  GtkDropDown *units;
  GtkCheckButton *y_up, *z_up;
  MusterRoutePreview *preview;
  GtkLabel *message;
  GtkEditable *scale, *path;

  MusterWaypointFile *file; /* NULL until the dialog is set up */
  MusterRouteSource *source;
  GPtrArray *choosers; /* of GtkDropDown: one for each shown column */
  MusterRoute *route;  /* as it is read now; nullable */
};

G_DEFINE_FINAL_TYPE (MusterImportDialog, muster_import_dialog, MUSTER_TYPE_DIALOG)

static const char *const role_labels[MUSTER_N_COLUMN_ROLES] = {
  N_ ("Left Out"),
  N_ ("Name"),
  "X",
  "Y",
  "Z",
  N_ ("Easting"),
  N_ ("Northing"),
  N_ ("Longitude"),
  N_ ("Latitude"),
  N_ ("Height"),
  N_ ("Speed"),
  N_ ("Wait"),
};

/* The first leaves the unit to the table, and the last is no length. */
static const struct {
  const char *label, *unit;
} unit_choices[] = {
  { N_ ("As the Headings Say"), "" },
  { N_ ("Metres"), "m" },
  { N_ ("Kilometres"), "km" },
  { N_ ("Centimetres"), "cm" },
  { N_ ("Millimetres"), "mm" },
  { N_ ("Feet"), "ft" },
  { N_ ("US Survey Feet"), "usft" },
  { N_ ("Inches"), "in" },
  { N_ ("Yards"), "yd" },
  { N_ ("Degrees: X Is the Longitude"), "deg" },
};

static MusterRoute *
read_table (MusterImportDialog *self, const MusterRouteTable *table, GError **error)
{
  g_autoptr (GArray) roles = g_array_copy (table->roles);
  MusterRouteOptions options = { .roles = roles };
  gboolean has_choice;

  for (guint i = 0; i < self->choosers->len; i++)
    g_array_index (roles, MusterColumnRole, i) =
      gtk_drop_down_get_selected (self->choosers->pdata[i]);
  muster_route_options_set_unit (&options,
                                 unit_choices[gtk_drop_down_get_selected (self->units)].unit);
  has_choice = muster_column_roles_have (roles, MUSTER_COLUMN_X) &&
               muster_column_roles_have (roles, MUSTER_COLUMN_Y) && !options.is_in_degrees;
  gtk_widget_set_visible (self->heights, has_choice);
  if (has_choice && gtk_check_button_get_active (self->y_up))
    options.up = MUSTER_UP_Y;
  else if (has_choice && gtk_check_button_get_active (self->z_up))
    options.up = MUSTER_UP_Z;
  gtk_check_button_set_label (self->y_up, muster_column_roles_have (roles, MUSTER_COLUMN_Z)
                                            ? _ ("Y Is the Height")
                                            : _ ("Y Runs Down the Canvas"));
  gtk_check_button_set_label (self->z_up, muster_column_roles_have (roles, MUSTER_COLUMN_Z)
                                            ? _ ("Z Is the Height, and Y Is North")
                                            : _ ("Y Is North"));
  return muster_route_source_read (self->source, &options, error);
}

/* Returns: (transfer full) */
static MusterRoute *
read_route (MusterImportDialog *self, GError **error)
{
  const MusterRouteTable *table = muster_route_source_get_table (self->source);
  g_autoptr (MusterRoute) route = NULL;
  MusterRouteOptions options = { 0 };

  if (table != NULL)
    route = read_table (self, table, error);
  else if (muster_ui_read_number (self->scale, &options.metres) && options.metres > 0)
    route = muster_route_source_read (self->source, &options, error);
  else
    muster_fail (error, MUSTER_ERROR_REFUSED,
                 _ ("The metres in one unit must be a number above 0"));
  return route != NULL && muster_route_localize (route, self->file, error)
           ? g_steal_pointer (&route)
           : NULL;
}

/* Returns: (transfer full) */
static char *
describe (const MusterRoute *route)
{
  const guint count = route->waypoints->len;
  g_autoptr (GString) text = NULL;

  if (route->doubt == MUSTER_DOUBT_UP)
    return g_strdup (_ (
      "With Y as its height, this path is steeper than 45° or over 12 km up. Which column is the height?"));
  if (route->doubt == MUSTER_DOUBT_DEGREES)
    return g_strdup (_ (
      "In metres this path is tiny, and its numbers look like degrees. Choose its longitude and latitude, or its unit."));
  text = g_string_new (NULL);
  g_string_printf (text, ngettext ("%u waypoint.", "%u waypoints.", count), count);
  for (guint i = 0; i < route->remarks->len; i++)
    g_string_append_printf (text, " %s.", (const char *) route->remarks->pdata[i]);
  return g_utf8_make_valid (text->str, -1);
}

/* Returns: (transfer full) */
static char *
dup_path_name (MusterImportDialog *self)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (self->path)));
}

static gboolean
is_read (MusterImportDialog *self)
{
  return self->route != NULL && self->route->doubt == MUSTER_DOUBT_NONE;
}

/* An import that failed for want of a name would close the dialog, and lose the choices in it. */
static void
update_button (MusterImportDialog *self)
{
  g_autofree char *name = NULL;

  if (self->file == NULL)
    return;
  name = dup_path_name (self);
  muster_dialog_set_acceptable (self, is_read (self) && name[0] != '\0');
}

static void
update (MusterImportDialog *self)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *description = NULL;

  if (self->file == NULL)
    return;
  muster_route_preview_show (self->preview, NULL);
  g_clear_pointer (&self->route, muster_route_free);
  self->route = read_route (self, &error);
  description = self->route != NULL ? describe (self->route)
                                    : g_utf8_make_valid (error != NULL ? error->message : "", -1);
  muster_route_preview_show (self->preview, self->route);
  muster_ui_show_text (self->message, description);
  muster_ui_set_class (self->message, "error", !is_read (self));
  update_button (self);
}

/* The route is read once more, as the file's origin may have changed on disk meanwhile. */
static void
on_accepted (gpointer page, gpointer data)
{
  MusterImportDialog *self = data;
  g_autofree char *name = dup_path_name (self);
  g_autoptr (GError) error = NULL;
  g_autoptr (MusterRoute) route = read_route (self, &error);
  g_autofree char *remark = NULL;
  guint n_renamed;

  if (route == NULL || !muster_waypoints_import (self->file, route, name, &n_renamed, &error)) {
    muster_ui_alert (page, _ ("Could Not Import the Path"), error != NULL ? error->message : "");
    return;
  }
  gtk_widget_activate_action (page, "paths.fit", NULL);
  if (n_renamed > 0) {
    remark = g_strdup_printf (_ ("Names that were taken, and got a number: %u"), n_renamed);
    muster_ui_toast (page, remark);
  }
}

static void
add_label (MusterImportDialog *self, int column, int line, const char *text)
{
  g_autofree char *printable = muster_text_printable (text);
  GtkWidget *label =
    g_object_new (GTK_TYPE_LABEL, "label", printable, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                  PANGO_ELLIPSIZE_END, "max-width-chars", 14, NULL);

  muster_ui_set_class (label, "dim-label", column > 0);
  gtk_grid_attach (self->columns, label, column, line, 1, 1);
}

/* Each column gets a row with its heading, its first value and a choice of what it holds. */
static void
offer_columns (MusterImportDialog *self, const MusterRouteTable *table)
{
  g_autoptr (GPtrArray) first_row = muster_table_read_filled_row (
    &(MusterCsvReader){ .next = table->rows.next, .separator = table->rows.separator });
  g_autoptr (GtkStringList) roles = gtk_string_list_new (NULL);

  for (MusterColumnRole role = 0; role < MUSTER_N_COLUMN_ROLES; role++)
    gtk_string_list_append (roles, _ (role_labels[role]));
  for (guint i = 0; i < MIN (table->roles->len, MAX_SHOWN_COLUMNS); i++) {
    g_autofree char *name = g_strdup_printf (_ ("Column %u"), i + 1);
    GtkWidget *chooser = g_object_new (GTK_TYPE_DROP_DOWN, "model", roles, NULL);

    gtk_drop_down_set_selected (GTK_DROP_DOWN (chooser),
                                g_array_index (table->roles, MusterColumnRole, i));
    add_label (self, 0, (int) i,
               table->has_header ? muster_table_get_cell (table->headings, i) : name);
    add_label (self, 1, (int) i, first_row != NULL ? muster_table_get_cell (first_row, i) : "");
    muster_ui_name (chooser, name);
    gtk_grid_attach (self->columns, chooser, 2, (int) i, 1, 1);
    g_signal_connect_object (chooser, "notify::selected", G_CALLBACK (update), self,
                             G_CONNECT_SWAPPED);
    g_ptr_array_add (self->choosers, chooser);
  }
}

static void
muster_import_dialog_dispose (GObject *object)
{
  g_clear_object (&MUSTER_IMPORT_DIALOG (object)->file);
  G_OBJECT_CLASS (muster_import_dialog_parent_class)->dispose (object);
}

static void
muster_import_dialog_finalize (GObject *object)
{
  MusterImportDialog *self = MUSTER_IMPORT_DIALOG (object);

  g_clear_pointer (&self->route, muster_route_free);
  muster_route_source_free (self->source);
  g_ptr_array_unref (self->choosers);
  G_OBJECT_CLASS (muster_import_dialog_parent_class)->finalize (object);
}

static void
muster_import_dialog_class_init (MusterImportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = muster_import_dialog_dispose;
  G_OBJECT_CLASS (klass)->finalize = muster_import_dialog_finalize;
  g_type_ensure (MUSTER_TYPE_ROUTE_PREVIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("waypoints/import-dialog"));
  gtk_widget_class_bind_template_child (widget_class, MusterImportDialog, columns_area);
  gtk_widget_class_bind_template_child (widget_class, MusterImportDialog, units_row);
  gtk_widget_class_bind_template_child (widget_class, MusterImportDialog, heights);
  gtk_widget_class_bind_template_child (widget_class, MusterImportDialog, columns);
  gtk_widget_class_bind_template_child (widget_class, MusterImportDialog, units);
  gtk_widget_class_bind_template_child (widget_class, MusterImportDialog, y_up);
  gtk_widget_class_bind_template_child (widget_class, MusterImportDialog, z_up);
  gtk_widget_class_bind_template_child (widget_class, MusterImportDialog, preview);
  gtk_widget_class_bind_template_child (widget_class, MusterImportDialog, message);
  gtk_widget_class_bind_template_child (widget_class, MusterImportDialog, scale);
  gtk_widget_class_bind_template_child (widget_class, MusterImportDialog, path);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, update_button);
}

static void
muster_import_dialog_init (MusterImportDialog *self)
{
  g_autoptr (GtkStringList) units = gtk_string_list_new (NULL);

  self->choosers = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  for (gsize i = 0; i < G_N_ELEMENTS (unit_choices); i++)
    gtk_string_list_append (units, _ (unit_choices[i].label));
  gtk_drop_down_set_model (self->units, G_LIST_MODEL (units));
}

/* Takes ownership of @source. If that is NULL, shows @error instead. */
static void
offer_route (MusterPage *page, MusterRouteSource *source, const GError *error, const char *name)
{
  const MusterRouteTable *table = source != NULL ? muster_route_source_get_table (source) : NULL;
  MusterImportDialog *self;

  if (source == NULL) {
    muster_ui_alert (GTK_WIDGET (page), _ ("Could Not Import the Path"), error->message);
    return;
  }
  self =
    muster_dialog_new (MUSTER_TYPE_IMPORT_DIALOG, GTK_WIDGET (page), _ ("Import a Path"), NULL);
  self->source = source;
  muster_dialog_ask (self, _ ("_Import"), ADW_RESPONSE_SUGGESTED, on_accepted);
  if (table != NULL)
    offer_columns (self, table);
  gtk_widget_set_visible (self->columns_area, table != NULL);
  gtk_widget_set_visible (self->units_row, table != NULL);
  gtk_widget_set_visible (self->heights, table != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->scale),
                          table == NULL && !muster_route_source_has_unit (source));
  gtk_editable_set_text (self->path, name);
  self->file = g_object_ref (MUSTER_WAYPOINT_FILE (muster_page_get_model (page)));
  update (self);
  /* Where the table leaves no doubt, the choice shows how it is read. */
  if (is_read (self))
    gtk_check_button_set_active (self->route->has_north ? self->z_up : self->y_up, TRUE);
  muster_dialog_present (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->path));
}

static void
on_file_chosen (gpointer page, const char *path)
{
  g_autoptr (GError) error = NULL;
  MusterRouteSource *source = muster_route_source_load (path, &error);
  g_autofree char *name = g_filename_display_basename (path);
  char *suffix = strrchr (name, '.');

  if (suffix != NULL && suffix != name)
    *suffix = '\0';
  offer_route (page, source, error, name);
}

void
muster_import_route_file (MusterPage *page)
{
  muster_ui_choose_file (GTK_WIDGET (page),
                         (MusterChooser){ .action = GTK_FILE_CHOOSER_ACTION_OPEN,
                                          .title = _ ("Import a Path"),
                                          .kind = _ ("Tables, Tracks and Drawings"),
                                          .suffixes = "csv tsv txt gpx svg" },
                         on_file_chosen);
}

void
muster_import_route_text (MusterPage *page, const char *text)
{
  g_autoptr (GError) error = NULL;
  MusterRouteSource *source = muster_route_source_new (text, &error);

  offer_route (page, source, error, "pasted");
}
