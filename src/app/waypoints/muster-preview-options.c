/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-preview-options.h"

#include "muster-context.h"
#include "muster-picker.h"
#include "muster-preview-edit.h"
#include "muster-property.h"
#include "muster-rig-reader.h"
#include "muster-tree.h"
#include "muster-ui.h"
#include "muster-value-entry.h"

struct _MusterPreviewOptions {
  AdwBin parent_instance;

  GtkWidget *loops_row, *radius_row, *costume_row, *scale_row, *turn_row;
  GtkSwitch *loops;
  MusterValueEntry *radius, *scale, *turn;
  GtkMenuButton *costume;

  MusterWaypointFile *file;
  gboolean showing;
  guint update_source;
};

G_DEFINE_FINAL_TYPE (MusterPreviewOptions, muster_preview_options, ADW_TYPE_BIN)

static char *
dup_full_name (MusterUnit *unit)
{
  g_autofree char *tree = g_path_get_basename (muster_tree_get_folder (muster_tree_of (unit)));
  g_autofree char *name =
    g_strjoin ("/", tree, muster_faction_of (unit)->name, muster_unit_get_name (unit), NULL);

  return g_utf8_make_valid (name, -1);
}

/* Shows @error (nullable) to the user. Returns TRUE if there is no error. */
static gboolean
tell_of (GtkWidget *near, const GError *error)
{
  if (error != NULL)
    muster_ui_alert (near, _ ("Preview Settings Cannot Be Changed"), error->message);
  return error == NULL;
}

static void
show_number (MusterValueEntry *entry, double value)
{
  muster_value_entry_show_number (entry, value, 6);
  gtk_entry_set_placeholder_text (GTK_ENTRY (entry), isnan (value) ? _ ("mixed") : NULL);
}

static void
show_costume (MusterPreviewOptions *self, const MusterSharedSettings *settings)
{
  const MusterCostume *costume = &settings->costume;
  const char *file = costume->mesh != NULL ? costume->mesh : costume->unit;
  g_autofree char *name = file != NULL ? g_filename_display_basename (file) : g_strdup (_ ("None"));

  muster_picker_show_choice (self->costume, settings->costumes_differ ? _ ("mixed") : name);
  gtk_widget_set_visible (self->scale_row, costume->mesh != NULL);
  gtk_widget_set_visible (self->turn_row, costume->mesh != NULL);
  show_number (self->scale, costume->scale);
  show_number (self->turn, costume->turn);
}

static void
update (gpointer data)
{
  MusterPreviewOptions *self = data;
  g_auto (MusterSharedSettings) settings = muster_shared_settings_read (self->file);

  gtk_widget_set_visible (data, settings.n_paths + settings.n_agents > 0);
  gtk_widget_set_visible (self->loops_row, settings.n_paths > 0);
  gtk_widget_set_visible (self->radius_row, settings.n_agents > 0);
  gtk_widget_set_visible (self->costume_row, settings.n_agents > 0);
  show_number (self->radius, settings.radius);
  self->showing = TRUE;
  gtk_switch_set_active (self->loops, settings.loops);
  self->showing = FALSE;
  show_costume (self, &settings);
}

static void
queue_update (MusterPreviewOptions *self)
{
  muster_ui_queue (&self->update_source, update, self);
}

static void
on_loops_switched (MusterPreviewOptions *self)
{
  g_autoptr (GError) error = NULL;

  if (!self->showing)
    muster_selected_paths_set_flag (self->file, MUSTER_PATH_LOOPS,
                                    gtk_switch_get_active (self->loops), &error);
  tell_of (GTK_WIDGET (self), error);
}

static gboolean
on_radius_entered (MusterPreviewOptions *self, const char *text)
{
  g_autoptr (GError) error = NULL;
  double radius = 0;

  if (self->file == NULL)
    return TRUE;
  if (text[0] != '\0' && !muster_value_entry_read_number (self->radius, 0, &radius))
    return FALSE;
  muster_selected_agents_set_radius (self->file, radius, &error);
  return tell_of (GTK_WIDGET (self), error);
}

static gboolean
on_fit_entered (MusterPreviewOptions *self, const char *text, MusterValueEntry *entry)
{
  const gboolean is_scale = entry == self->scale;
  g_autoptr (GError) error = NULL;
  double value = is_scale ? 1 : 0;

  if (self->file == NULL)
    return TRUE;
  if (text[0] != '\0' && !muster_value_entry_read_number (entry, is_scale ? 1e-6 : -360, &value))
    return FALSE;
  muster_selected_agents_fit_mesh (self->file, is_scale ? value : NAN, is_scale ? NAN : value,
                                   &error);
  return tell_of (GTK_WIDGET (self), error);
}

static void
turn_mesh (MusterPreviewOptions *self, double degrees)
{
  g_autoptr (GError) error = NULL;

  muster_selected_agents_turn_mesh (self->file, degrees, &error);
  tell_of (GTK_WIDGET (self), error);
}

static void
on_turn_left_clicked (MusterPreviewOptions *self)
{
  turn_mesh (self, -90);
}

static void
on_turn_right_clicked (MusterPreviewOptions *self)
{
  turn_mesh (self, 90);
}

static void
on_costume_opening (MusterPreviewOptions *self, MusterPicker *picker)
{
  g_autoptr (GPtrArray) units = muster_context_list_units (muster_context_get_default ());
  g_auto (GStrv) meshes = muster_waypoint_file_list_meshes (self->file);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  g_strv_builder_add (names, _ ("None"));
  g_strv_builder_add (names, _ ("Other File…"));
  g_strv_builder_addv (names, (const char **) meshes);
  for (guint i = 0; i < units->len; i++) {
    g_autofree char *name = dup_full_name (g_ptr_array_index (units, i));

    g_strv_builder_add (names, name);
  }
  muster_picker_set_names (picker, g_strv_builder_end (names));
}

static void
on_body_chosen (gpointer self, const char *path)
{
  g_autoptr (GError) error = NULL;

  muster_selected_agents_dress_as_file (MUSTER_PREVIEW_OPTIONS (self)->file, path, &error);
  tell_of (self, error);
}

static void
on_costume_picked (MusterPreviewOptions *self, const char *picked)
{
  g_autoptr (GPtrArray) units = muster_context_list_units (muster_context_get_default ());
  g_autofree char *unit = NULL;
  g_autoptr (GError) error = NULL;

  if (g_str_equal (picked, _ ("Other File…"))) {
    muster_ui_choose_file (GTK_WIDGET (self),
                           (MusterChooser){ .action = GTK_FILE_CHOOSER_ACTION_OPEN,
                                            .title = _ ("Choose a Body"),
                                            .kind = _ ("Meshes and Models"),
                                            .suffixes = "mesh " MUSTER_RIG_SUFFIXES },
                           on_body_chosen);
    return;
  }
  for (guint i = 0; i < units->len && unit == NULL; i++) {
    g_autofree char *name = dup_full_name (g_ptr_array_index (units, i));

    if (g_str_equal (name, picked))
      unit = muster_waypoint_file_relativize (self->file,
                                              muster_unit_get_path (g_ptr_array_index (units, i)));
  }
  if (unit == NULL && !g_str_equal (picked, _ ("None")))
    muster_selected_agents_dress_as_mesh (self->file, picked, &error);
  else
    muster_selected_agents_dress (self->file, (MusterCostume){ .unit = unit, .scale = 1 }, &error);
  tell_of (GTK_WIDGET (self), error);
}

static void
muster_preview_options_dispose (GObject *object)
{
  g_clear_handle_id (&MUSTER_PREVIEW_OPTIONS (object)->update_source, g_source_remove);
  g_clear_object (&MUSTER_PREVIEW_OPTIONS (object)->file);
  G_OBJECT_CLASS (muster_preview_options_parent_class)->dispose (object);
}

static void
set_file (MusterPreviewOptions *self, MusterWaypointFile *file)
{
  g_return_if_fail (self->file == NULL);

  self->file = g_object_ref (file);
  g_signal_connect_object (file, "geometry-changed", G_CALLBACK (queue_update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (muster_waypoint_file_get_document (file), "selection-changed",
                           G_CALLBACK (queue_update), self, G_CONNECT_SWAPPED);
}

static void
muster_preview_options_class_init (MusterPreviewOptionsClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = muster_preview_options_dispose;
  muster_property_install (object_class, "file", MUSTER_TYPE_WAYPOINT_FILE, MusterPreviewOptions,
                           file, set_file);

  g_type_ensure (MUSTER_TYPE_VALUE_ENTRY);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("waypoints/preview-options"));
  gtk_widget_class_bind_template_child (widget_class, MusterPreviewOptions, costume_row);
  gtk_widget_class_bind_template_child (widget_class, MusterPreviewOptions, costume);
  gtk_widget_class_bind_template_child (widget_class, MusterPreviewOptions, loops_row);
  gtk_widget_class_bind_template_child (widget_class, MusterPreviewOptions, loops);
  gtk_widget_class_bind_template_child (widget_class, MusterPreviewOptions, radius_row);
  gtk_widget_class_bind_template_child (widget_class, MusterPreviewOptions, radius);
  gtk_widget_class_bind_template_child (widget_class, MusterPreviewOptions, scale_row);
  gtk_widget_class_bind_template_child (widget_class, MusterPreviewOptions, scale);
  gtk_widget_class_bind_template_child (widget_class, MusterPreviewOptions, turn_row);
  gtk_widget_class_bind_template_child (widget_class, MusterPreviewOptions, turn);
  gtk_widget_class_bind_template_callback (widget_class, on_fit_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_radius_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_loops_switched);
  gtk_widget_class_bind_template_callback (widget_class, on_turn_left_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_turn_right_clicked);
}

static void
muster_preview_options_init (MusterPreviewOptions *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_ui_name_by_tooltips (GTK_WIDGET (self));
  muster_picker_install (self->costume, G_CALLBACK (on_costume_opening),
                         G_CALLBACK (on_costume_picked), self);
}

MusterSidecar *
muster_read_sidecar_for (GtkWidget *near, MusterWaypointFile *file)
{
  g_autoptr (GError) error = NULL;
  MusterSidecar *sidecar = muster_waypoint_file_read_sidecar (file, &error);

  tell_of (near, error);
  return sidecar;
}
