/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-path-dialogs.h"

#include "muster-preview-options.h"
#include "muster-simulation.h"
#include "muster-ui.h"
#include "muster-value.h"
#include "muster-waypoint-edit.h"

typedef gboolean (*Validator) (AdwMessageDialog *dialog);

static MusterWaypointFile *
file_of (gpointer page)
{
  return MUSTER_WAYPOINT_FILE (muster_page_get_model (page));
}

static const char *
get_text (AdwMessageDialog *dialog, const char *id)
{
  return gtk_editable_get_text (muster_ui_find_in_dialog (dialog, id));
}

static void
set_number (AdwMessageDialog *dialog, const char *id, double value)
{
  g_autofree char *text = muster_format_decimal (value, 6);

  gtk_editable_set_text (muster_ui_find_in_dialog (dialog, id), text);
}

static gboolean
mark (AdwMessageDialog *dialog, const char *id, gboolean valid)
{
  muster_ui_set_class (muster_ui_find_in_dialog (dialog, id), "error", !valid);
  return valid;
}

/* Marks the row unless it has a number of at least @least. */
static gboolean
read_number (AdwMessageDialog *dialog, const char *id, double least, double *value)
{
  return mark (dialog, id,
               muster_ui_read_number (muster_ui_find_in_dialog (dialog, id), value) &&
                 *value >= least);
}

static void
validate (AdwMessageDialog *dialog)
{
  adw_message_dialog_set_response_enabled (
    dialog, "accept", ((Validator) g_object_get_data (G_OBJECT (dialog), "validator")) (dialog));
}

static void
on_row_activated (AdwMessageDialog *dialog)
{
  if (adw_message_dialog_get_response_enabled (dialog, "accept"))
    gtk_widget_activate_default (GTK_WIDGET (dialog));
}

static void
present (AdwMessageDialog *dialog, Validator validator)
{
  GtkListBoxRow *row;

  g_object_set_data (G_OBJECT (dialog), "validator", (gpointer) validator);
  for (int i = 0;
       (row = gtk_list_box_get_row_at_index (muster_ui_find_in_dialog (dialog, "content"), i)) !=
       NULL;
       i++) {
    g_signal_connect_swapped (row, "changed", G_CALLBACK (validate), dialog);
    g_signal_connect_swapped (gtk_editable_get_delegate (GTK_EDITABLE (row)), "activate",
                              G_CALLBACK (on_row_activated), dialog);
  }
  validate (dialog);
  gtk_window_present (GTK_WINDOW (dialog));
}

static gboolean
read_cue (AdwMessageDialog *dialog, MusterCue *cue)
{
  const gboolean is_triggered =
    get_text (dialog, "when_agent")[0] != '\0' || get_text (dialog, "when_node")[0] != '\0';
  guint agent, waypoint, faults = 0;
  gboolean meets = TRUE;

  *cue = (MusterCue){ .agent = (char *) get_text (dialog, "agent"),
                      .state = (char *) get_text (dialog, "state") };
  if (is_triggered) {
    cue->when_agent = (char *) get_text (dialog, "when_agent");
    cue->when_node = (char *) get_text (dialog, "when_node");
    meets = muster_cue_find_trigger (
      cue, muster_waypoint_file_get_geometry (g_object_get_data (G_OBJECT (dialog), "file")),
      &agent, &waypoint);
  }
  gtk_widget_set_sensitive (muster_ui_find_in_dialog (dialog, "time"), !is_triggered);
  faults += !mark (dialog, "agent", cue->agent[0] != '\0');
  faults += !mark (dialog, "state", cue->state[0] != '\0');
  faults += !read_number (dialog, "level", -G_MAXDOUBLE, &cue->level);
  faults += !is_triggered && !read_number (dialog, "time", 0, &cue->time);
  faults += !mark (dialog, "when_agent", mark (dialog, "when_node", meets));
  return faults == 0;
}

static gboolean
validate_cue (AdwMessageDialog *dialog)
{
  return read_cue (dialog, &(MusterCue){ 0 });
}

static void
on_cue_accepted (gpointer page, AdwMessageDialog *dialog)
{
  g_autoptr (MusterSidecar) sidecar = muster_read_sidecar_for (page, file_of (page));
  MusterCue cue;

  if (sidecar == NULL || !read_cue (dialog, &cue))
    return;
  muster_sidecar_set_cue (sidecar, MUSTER_NONE, &cue);
  muster_waypoint_file_commit_sidecar (file_of (page), sidecar);
}

void
muster_show_cue_dialog (MusterPage *page, double time)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (file_of (page));
  AdwMessageDialog *dialog = muster_ui_ask (
    GTK_WIDGET (page), _ ("Add Cue"),
    _ (
      "A cue sets a state at a time, or when an agent reaches a waypoint. It is for the preview only."),
    _ ("_Add"), on_cue_accepted);

  muster_ui_fill_dialog (dialog, MUSTER_TEMPLATE ("waypoints/cue-dialog"));
  g_object_set_data_full (G_OBJECT (dialog), "file", g_object_ref (file_of (page)), g_object_unref);
  set_number (dialog, "time", muster_round (time * 100) / 100);
  if (geometry->n_conditions > 0) {
    gtk_editable_set_text (muster_ui_find_in_dialog (dialog, "agent"),
                           geometry->conditions[0].agent);
    gtk_editable_set_text (muster_ui_find_in_dialog (dialog, "state"),
                           geometry->conditions[0].state);
  }
  present (dialog, validate_cue);
}

static gboolean
read_backdrop (AdwMessageDialog *dialog, MusterBackdrop *backdrop)
{
  backdrop->file = g_object_get_data (G_OBJECT (dialog), "image");
  return read_number (dialog, "scale", 1e-6, &backdrop->scale) +
           read_number (dialog, "x", -G_MAXDOUBLE, &backdrop->x) +
           read_number (dialog, "z", -G_MAXDOUBLE, &backdrop->z) ==
         3;
}

static gboolean
validate_backdrop (AdwMessageDialog *dialog)
{
  return read_backdrop (dialog, &(MusterBackdrop){ 0 });
}

static void
on_backdrop_accepted (gpointer page, AdwMessageDialog *dialog)
{
  g_autoptr (MusterSidecar) sidecar = muster_read_sidecar_for (page, file_of (page));
  MusterBackdrop backdrop = { .scale = 0.1 };

  if (sidecar == NULL || (dialog != NULL && !read_backdrop (dialog, &backdrop)))
    return;
  muster_sidecar_set_backdrop (sidecar, backdrop);
  muster_waypoint_file_commit_sidecar (file_of (page), sidecar);
}

static void
on_backdrop_removed (MusterPage *page)
{
  on_backdrop_accepted (page, NULL);
}

/* Takes the backdrop's file. */
static void
ask_for_placement (MusterPage *page, MusterBackdrop backdrop, gboolean is_new)
{
  AdwMessageDialog *dialog =
    muster_ui_ask (GTK_WIDGET (page), _ ("Backdrop"),
                   _ ("Where the image lies under the paths. It is for the preview only."),
                   _ ("_Apply"), on_backdrop_accepted);

  muster_ui_fill_dialog (dialog, MUSTER_TEMPLATE ("waypoints/backdrop-dialog"));
  g_object_set_data_full (G_OBJECT (dialog), "image", backdrop.file, g_free);
  set_number (dialog, "scale", backdrop.scale);
  set_number (dialog, "x", backdrop.x);
  set_number (dialog, "z", backdrop.z);
  if (!is_new)
    adw_message_dialog_add_response (dialog, "remove", _ ("_Remove"));
  g_signal_connect_object (dialog, "response::remove", G_CALLBACK (on_backdrop_removed), page,
                           G_CONNECT_SWAPPED);
  present (dialog, validate_backdrop);
}

static void
on_image_chosen (gpointer page, const char *path)
{
  ask_for_placement (
    page,
    (MusterBackdrop){ .file = muster_waypoint_file_relativize (file_of (page), path),
                      .scale = 0.1 },
    TRUE);
}

void
muster_show_backdrop_dialog (MusterPage *page)
{
  g_autoptr (MusterSidecar) sidecar = muster_read_sidecar_for (GTK_WIDGET (page), file_of (page));
  const MusterBackdrop backdrop =
    sidecar != NULL ? muster_sidecar_get_backdrop (sidecar) : (MusterBackdrop){ 0 };

  if (backdrop.file != NULL)
    ask_for_placement (page, backdrop, FALSE);
  else if (sidecar != NULL)
    muster_ui_choose_file (GTK_WIDGET (page),
                           (MusterChooser){ .action = GTK_FILE_CHOOSER_ACTION_OPEN,
                                            .title = _ ("Backdrop"),
                                            .kind = _ ("Images"),
                                            .suffixes = "png jpg jpeg bmp tga" },
                           on_image_chosen);
}

static gboolean
read_transform (AdwMessageDialog *dialog, MusterTransform *transform)
{
  static const char *const ids[] = { "x", "y", "z", "angle", "factor" };
  double *values[] = { &transform->shift.x, &transform->shift.y, &transform->shift.z,
                       &transform->angle, &transform->factor };
  guint faults = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (ids); i++)
    faults += !read_number (dialog, ids[i], -G_MAXDOUBLE, values[i]);
  transform->angle *= G_PI / 180;
  return faults == 0;
}

static gboolean
validate_transform (AdwMessageDialog *dialog)
{
  return read_transform (dialog, &(MusterTransform){ 0 });
}

static void
on_transform_accepted (gpointer page, AdwMessageDialog *dialog)
{
  MusterTransform transform = { 0 };

  if (read_transform (dialog, &transform))
    muster_waypoints_transform_selection (file_of (page), transform);
}

void
muster_show_transform_dialog (MusterPage *page)
{
  AdwMessageDialog *dialog = muster_ui_ask (GTK_WIDGET (page), _ ("Transform Selection"), NULL,
                                            _ ("_Apply"), on_transform_accepted);

  muster_ui_fill_dialog (dialog, MUSTER_TEMPLATE ("waypoints/transform-dialog"));
  present (dialog, validate_transform);
}
