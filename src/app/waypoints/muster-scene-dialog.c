/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-scene-dialog.h"

#include "muster-portal.h"
#include "muster-preview-options.h"
#include "muster-rig-reader.h"
#include "muster-ui.h"

struct _MusterSceneDialog {
  AdwPreferencesWindow parent_instance;

  AdwActionRow *scene_row;
  GtkWidget *remove_button;
  AdwPreferencesGroup *folder_group;

  MusterWaypointFile *file;
  GPtrArray *folder_rows; /* unowned */
  guint update_source;
};

G_DEFINE_FINAL_TYPE (MusterSceneDialog, muster_scene_dialog, ADW_TYPE_PREFERENCES_WINDOW)

static char *
describe_scene (const MusterWorld *world)
{
  const MusterSolid *ground = muster_world_get_ground (world);
  g_autoptr (GHashTable) lacking = g_hash_table_new (g_str_hash, g_str_equal);

  if (world->scene == NULL)
    return g_strdup (world->scene_failure != NULL ? world->scene_failure : "");
  for (guint i = 0; i < world->scene->props->list->len; i++) {
    const char *name = g_array_index (world->scene->props->list, MusterProp, i).mesh;

    if (name != NULL && muster_world_find_mesh (world, name)->solid == NULL)
      g_hash_table_add (lacking, (gpointer) name);
  }
  return g_strdup_printf (_ ("Nodes: %u, triangles: %u, meshes that are missing or damaged: %u"),
                          world->scene->props->spots->len,
                          ground != NULL ? ground->triangles->len : 0, g_hash_table_size (lacking));
}

static void
add_folder_row (MusterSceneDialog *self, const char *folder)
{
  g_autofree char *path = muster_waypoint_file_resolve (self->file, folder);
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *place = muster_portal_describe (path);
  g_autofree char *removal = g_strdup_printf (_ ("Remove: %s"), name);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);
  GtkWidget *button =
    g_object_new (GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic", "valign", GTK_ALIGN_CENTER,
                  "has-frame", FALSE, "tooltip-text", removal, "action-target",
                  g_variant_new_string (folder), "action-name", "scene.remove-folder", NULL);

  g_object_set (row, "title", name, "subtitle",
                g_file_test (path, G_FILE_TEST_IS_DIR) ? place : _ ("Not found"), NULL);
  muster_ui_name (button, removal);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
  adw_preferences_group_add (self->folder_group, row);
  g_ptr_array_add (self->folder_rows, row);
}

static void
update (gpointer data)
{
  MusterSceneDialog *self = data;
  const MusterWorld *world = muster_waypoint_file_get_world (self->file);
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (self->file, NULL);
  g_auto (GStrv) folders = sidecar != NULL ? muster_sidecar_list_mesh_folders (sidecar) : NULL;
  g_autofree char *description = describe_scene (world);

  g_object_set (self->scene_row, "title",
                world->scene_name != NULL ? world->scene_name : _ ("None"), "subtitle", description,
                NULL);
  gtk_widget_set_visible (self->remove_button, world->scene_name != NULL);
  for (guint i = 0; i < self->folder_rows->len; i++)
    adw_preferences_group_remove (self->folder_group, g_ptr_array_index (self->folder_rows, i));
  g_ptr_array_set_size (self->folder_rows, 0);
  for (char **folder = folders; folder != NULL && *folder != NULL; folder++)
    add_folder_row (self, *folder);
}

static void
queue_update (MusterSceneDialog *self)
{
  muster_ui_queue (&self->update_source, update, self);
}

/* Returns: (transfer full) (nullable): @path as the sidecar stores it, or NULL after telling the
 * user that it is not valid UTF-8. */
static char *
name_chosen (MusterSceneDialog *self, const char *path)
{
  g_autofree char *name = muster_waypoint_file_relativize (self->file, path);

  if (g_utf8_validate (name, -1, NULL))
    return g_steal_pointer (&name);
  muster_ui_alert (GTK_WIDGET (self), _ ("Could Not Use This File"),
                   _ ("Its path is not valid UTF-8"));
  return NULL;
}

static void
set_scene (MusterSceneDialog *self, const char *name)
{
  g_autoptr (MusterSidecar) sidecar = muster_read_sidecar_for (GTK_WIDGET (self), self->file);

  if (sidecar == NULL)
    return;
  muster_sidecar_set_scene (sidecar, name);
  muster_waypoint_file_commit_sidecar (self->file, sidecar);
}

static void
use_folder (MusterSceneDialog *self, const char *name, gboolean is_used)
{
  g_autoptr (MusterSidecar) sidecar = muster_read_sidecar_for (GTK_WIDGET (self), self->file);

  if (sidecar == NULL)
    return;
  muster_sidecar_use_mesh_folder (sidecar, name, is_used);
  muster_waypoint_file_commit_sidecar (self->file, sidecar);
}

static void
on_scene_chosen (gpointer self, const char *path)
{
  g_autofree char *name = name_chosen (self, path);

  if (name != NULL)
    set_scene (self, name);
}

static void
on_folder_chosen (gpointer self, const char *path)
{
  g_autofree char *name = name_chosen (self, path);

  if (name != NULL)
    use_folder (self, name[0] != '\0' ? name : ".", TRUE);
}

static void
on_choose (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autofree char *folder = muster_waypoint_file_resolve (MUSTER_SCENE_DIALOG (widget)->file, ".");

  muster_ui_choose_file (widget,
                         (MusterChooser){ .action = GTK_FILE_CHOOSER_ACTION_OPEN,
                                          .title = _ ("Choose a Scene"),
                                          .folder = folder,
                                          .kind = _ ("Scenes"),
                                          .suffixes = "scene mesh " MUSTER_RIG_SUFFIXES },
                         on_scene_chosen);
}

static void
on_remove (GtkWidget *widget, const char *action, GVariant *parameter)
{
  set_scene (MUSTER_SCENE_DIALOG (widget), NULL);
}

static void
on_add_folder (GtkWidget *widget, const char *action, GVariant *parameter)
{
  muster_ui_choose_file (widget,
                         (MusterChooser){ .action = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                          .title = _ ("Add a Mesh Folder") },
                         on_folder_chosen);
}

static void
on_remove_folder (GtkWidget *widget, const char *action, GVariant *folder)
{
  use_folder (MUSTER_SCENE_DIALOG (widget), g_variant_get_string (folder, NULL), FALSE);
}

static void
muster_scene_dialog_dispose (GObject *object)
{
  MusterSceneDialog *self = MUSTER_SCENE_DIALOG (object);

  if (self->file != NULL)
    g_signal_handlers_disconnect_by_data (self->file, self);
  g_clear_handle_id (&self->update_source, g_source_remove);
  g_clear_pointer (&self->folder_rows, g_ptr_array_unref);
  g_clear_object (&self->file);
  G_OBJECT_CLASS (muster_scene_dialog_parent_class)->dispose (object);
}

static void
muster_scene_dialog_class_init (MusterSceneDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = muster_scene_dialog_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("waypoints/scene-dialog"));
  gtk_widget_class_bind_template_child (widget_class, MusterSceneDialog, scene_row);
  gtk_widget_class_bind_template_child (widget_class, MusterSceneDialog, remove_button);
  gtk_widget_class_bind_template_child (widget_class, MusterSceneDialog, folder_group);
  gtk_widget_class_install_action (widget_class, "scene.choose", NULL, on_choose);
  gtk_widget_class_install_action (widget_class, "scene.remove", NULL, on_remove);
  gtk_widget_class_install_action (widget_class, "scene.add-folder", NULL, on_add_folder);
  gtk_widget_class_install_action (widget_class, "scene.remove-folder", "s", on_remove_folder);
}

static void
muster_scene_dialog_init (MusterSceneDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_ui_name_by_tooltips (GTK_WIDGET (self));
  self->folder_rows = g_ptr_array_new ();
}

void
muster_show_scene_dialog (GtkWidget *near, MusterWaypointFile *file)
{
  MusterSceneDialog *self =
    g_object_new (MUSTER_TYPE_SCENE_DIALOG, "transient-for", gtk_widget_get_root (near), NULL);

  self->file = g_object_ref (file);
  g_signal_connect_swapped (file, "geometry-changed", G_CALLBACK (queue_update), self);
  g_signal_connect_swapped (file, "world-changed", G_CALLBACK (queue_update), self);
  update (self);
  gtk_window_present (GTK_WINDOW (self));
}
