/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-pattern-dialog.h"

#include "muster-dialog.h"
#include "muster-error.h"
#include "muster-renaming.h"
#include "muster-ui.h"

#define MAX_FIRST_NUMBER 1000000000

#define MUSTER_TYPE_PATTERN_DIALOG (muster_pattern_dialog_get_type ())
G_DECLARE_FINAL_TYPE (MusterPatternDialog, muster_pattern_dialog, MUSTER, PATTERN_DIALOG,
                      MusterDialog)

struct _MusterPatternDialog {
  MusterDialog parent_instance;

  GtkEditable *pattern, *first;
  GtkLabel *preview;

  MusterWaypointFile *file;
};

G_DEFINE_FINAL_TYPE (MusterPatternDialog, muster_pattern_dialog, MUSTER_TYPE_DIALOG)

static gboolean
read_first (MusterPatternDialog *self, guint64 *first, GError **error)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (self->first)));

  return g_ascii_string_to_unsigned (text, 10, 0, MAX_FIRST_NUMBER, first, NULL) ||
         muster_fail (error, MUSTER_ERROR_REFUSED,
                      _ ("The first number must be a whole one, of 0 or more"));
}

static void
update (MusterPatternDialog *self)
{
  g_autoptr (GPtrArray) nodes = NULL;
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) names = NULL;
  g_autofree char *sample = NULL;
  guint64 first;

  if (self->file == NULL)
    return;
  nodes = muster_waypoints_list_to_rename (self->file);
  if (read_first (self, &first, &error))
    names = muster_pattern_make_names (gtk_editable_get_text (self->pattern), (guint) first, nodes,
                                       &error);
  if (names != NULL)
    sample = g_strjoin (nodes->len > 2 ? " … " : ", ", names[0], names[nodes->len - 1], NULL);
  muster_ui_show_text (self->preview, error != NULL ? error->message : sample);
  muster_ui_set_class (self->preview, "error", names == NULL);
  muster_dialog_set_acceptable (self, names != NULL);
}

static void
on_accepted (gpointer page, gpointer dialog)
{
  MusterPatternDialog *self = dialog;
  g_autoptr (GError) error = NULL;
  guint64 first;

  if (!read_first (self, &first, &error) ||
      !muster_waypoints_rename_selected (self->file, gtk_editable_get_text (self->pattern),
                                         (guint) first, &error))
    muster_ui_toast (page, error != NULL ? error->message : "");
}

static void
muster_pattern_dialog_finalize (GObject *object)
{
  g_clear_object (&MUSTER_PATTERN_DIALOG (object)->file);
  G_OBJECT_CLASS (muster_pattern_dialog_parent_class)->finalize (object);
}

static void
muster_pattern_dialog_class_init (MusterPatternDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = muster_pattern_dialog_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("waypoints/pattern-dialog"));
  gtk_widget_class_bind_template_child (widget_class, MusterPatternDialog, pattern);
  gtk_widget_class_bind_template_child (widget_class, MusterPatternDialog, first);
  gtk_widget_class_bind_template_child (widget_class, MusterPatternDialog, preview);
  gtk_widget_class_bind_template_callback (widget_class, update);
}

static void
muster_pattern_dialog_init (MusterPatternDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
muster_show_pattern_dialog (MusterPage *page)
{
  MusterPatternDialog *self = muster_dialog_new (
    MUSTER_TYPE_PATTERN_DIALOG, GTK_WIDGET (page), _ ("Rename by a Pattern"),
    _ ("A # stands for a number, ## for one of two digits, and * for the old name."));

  self->file = g_object_ref (MUSTER_WAYPOINT_FILE (muster_page_get_model (page)));
  muster_dialog_ask (self, _ ("_Rename"), ADW_RESPONSE_SUGGESTED, on_accepted);
  gtk_editable_set_text (self->pattern, "*_#");
  muster_dialog_present (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->pattern));
}
