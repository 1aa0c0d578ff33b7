/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tree-field-editors.h"

#include "muster-cell-grid.h"
#include "muster-cellmap.h"
#include "muster-file-choices.h"
#include "muster-icon.h"
#include "muster-import.h"
#include "muster-media-field.h"
#include "muster-media.h"
#include "muster-model-dialog.h"
#include "muster-picker.h"
#include "muster-rig-reader.h"
#include "muster-speaker.h"
#include "muster-tree.h"
#include "muster-ui.h"

#define THUMBNAIL_SIZE 28

static MusterTreeFile *
file_of (MusterFieldValue *value)
{
  return MUSTER_TREE_FILE (value->model);
}

/* The editor for the path of a file. */

static gboolean
names_file (const MusterFieldSlots *slots)
{
  const MusterField *field = slots->value->row->field;

  return muster_role_traits[field->role].reach == MUSTER_REACH_DISK;
}

/* Returns: (transfer full) (nullable): the path on disk of the file that @value names. */
static char *
dup_asset (MusterFieldValue *value)
{
  const MusterNode *node = muster_field_value_get_node (value);

  return node != NULL ? muster_tree_file_dup_asset (file_of (value), node, value->row->key) : NULL;
}

/* Returns: (transfer full) (nullable): the canonical path that the file of @value will have once
 * the tree is saved. */
static char *
dup_planned_path (MusterFieldValue *value)
{
  g_autofree char *text = muster_field_value_dup (value);
  g_autofree char *path = NULL;

  if (text != NULL && text[0] != '\0')
    path = muster_asset_path_resolve (muster_tree_file_get_asset_base (file_of (value)),
                                      value->row->field->role, text);
  return path != NULL ? g_canonicalize_filename (path, NULL) : NULL;
}

static void
activate_for_path (GtkWidget *near, MusterFieldValue *value, const char *action)
{
  g_autofree char *path = dup_planned_path (value);

  if (path != NULL)
    gtk_widget_activate_action (near, action, "^ay", path);
  else
    muster_ui_toast (near, _ ("No file has been chosen here"));
}

static gboolean
is_model_of_skill (MusterFieldValue *value)
{
  return value->row->field->role == MUSTER_ROLE_MODEL &&
         muster_node_is (muster_field_value_get_node (value), "skill");
}

static void
on_file_chosen (gpointer data, const char *path)
{
  MusterFieldValue *value = data;
  MusterTree *tree = value->subject != NULL ? muster_tree_of (file_of (value)) : NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;

  if (tree == NULL)
    return;
  if (is_model_of_skill (value) && muster_is_rig_file (path)) {
    muster_model_dialog_show_for_skill (GTK_WIDGET (gtk_application_get_active_window (
                                          GTK_APPLICATION (g_application_get_default ()))),
                                        MUSTER_UNIT (value->model),
                                        muster_field_value_get_node (value), path);
    return;
  }
  muster_history_begin (muster_tree_get_history (tree), NULL);
  text = muster_tree_file_take_asset (file_of (value), value->row->field->role, path, &error);
  if (text != NULL)
    muster_field_value_pick (value, text);
  muster_history_end (muster_tree_get_history (tree));
  if (text == NULL)
    muster_ui_alert (GTK_WIDGET (gtk_application_get_active_window (
                       GTK_APPLICATION (g_application_get_default ()))),
                     _ ("Could Not Use This File"), error->message);
}

/* Returns: (transfer full): the nearest ancestor folder of @path that exists on disk. The folders
 * of an unsaved unit do not exist yet. */
static char *
dup_folder_on_disk (const char *path)
{
  char *folder = g_path_get_dirname (path);

  while (!g_file_test (folder, G_FILE_TEST_IS_DIR)) {
    g_autofree char *absent = folder;

    folder = g_path_get_dirname (absent);
  }
  return folder;
}

static void
on_choose_file (MusterFieldValue *value, GtkWidget *picker)
{
  const MusterField *field = value->row->field;
  g_autofree char *current = dup_planned_path (value);
  g_autofree char *folder =
    dup_folder_on_disk (current != NULL ? current : muster_tree_file_get_path (file_of (value)));

  if (muster_field_names_media (field)) {
    muster_media_field_choose (picker, folder);
    return;
  }
  muster_ui_choose_file (picker,
                         (MusterChooser){ .action = GTK_FILE_CHOOSER_ACTION_OPEN,
                                          .title = _ (field->label),
                                          .folder = folder,
                                          .kind = _ (field->label),
                                          .suffixes = is_model_of_skill (value)
                                                        ? "g3d " MUSTER_RIG_SUFFIXES
                                                        : muster_role_traits[field->role].suffixes,
                                          .owner = value },
                         on_file_chosen);
}

static void
on_find_uses (MusterFieldValue *value, GtkWidget *picker)
{
  activate_for_path (picker, value, "tree.find-uses");
}

static char *
locate_image (gpointer data, const char *text)
{
  MusterFieldValue *value = data;

  if (value->subject == NULL)
    return NULL;
  return muster_asset_path_locate (muster_tree_file_get_asset_base (file_of (value)),
                                   value->row->field->role, text);
}

static void
on_picker_opening (MusterFieldValue *value, MusterPicker *picker)
{
  if (value->row->field->role == MUSTER_ROLE_IMAGE)
    muster_picker_show_thumbnails (picker, locate_image, value);
  muster_picker_offer_file_actions (picker, G_CALLBACK (on_choose_file), G_CALLBACK (on_find_uses),
                                    value);
  muster_picker_set_names (picker, value->subject != NULL ? muster_tree_file_list_choices (
                                                              file_of (value), value->row->field)
                                                          : NULL);
}

static void
on_listen_clicked (GtkWidget *button, MusterFieldValue *value)
{
  g_autofree char *path = dup_asset (value);
  g_autoptr (GError) error = NULL;
  g_autoptr (MusterSound) sound = path != NULL ? muster_sound_load (path, &error) : NULL;

  if (sound != NULL)
    muster_speaker_play (sound, 1);
  else if (error != NULL)
    muster_ui_toast (button, error->message);
}

static void
on_edit_clicked (GtkWidget *button, MusterFieldValue *value)
{
  activate_for_path (button, value, "tree.show-file");
}

static void
add_tool (MusterFieldSlots *slots, const char *icon, const char *tooltip, GCallback handler)
{
  g_signal_connect (
    muster_field_slots_add_button (slots, gtk_button_new_from_icon_name (icon), tooltip), "clicked",
    handler, slots->value);
}

static gpointer
build_path (MusterFieldSlots *slots)
{
  const MusterRole role = slots->value->row->field->role;

  if (role == MUSTER_ROLE_SOUND)
    add_tool (slots, "media-playback-start-symbolic", _ ("Listen"), G_CALLBACK (on_listen_clicked));
  else if (role == MUSTER_ROLE_PARTICLES)
    add_tool (slots, "document-edit-symbolic", _ ("Edit the Particle File"),
              G_CALLBACK (on_edit_clicked));
  muster_field_slots_add_entry (slots, 8);
  /* The entry shows only the end of a long path. */
  g_object_bind_property (slots->control, "text", slots->control, "tooltip-text",
                          G_BINDING_DEFAULT);
  slots->picker_button = GTK_MENU_BUTTON (
    muster_field_slots_add_button (slots, gtk_menu_button_new (), _ ("Choose a File")));
  muster_picker_install (slots->picker_button, G_CALLBACK (on_picker_opening),
                         G_CALLBACK (muster_field_value_pick), slots->value);
  return slots->control;
}

/* The thumbnail of an image, or of something that has an icon. */

static gboolean
has_picture (const MusterFieldSlots *slots)
{
  const MusterRole role = slots->value->row->field->role;

  return slots->picker_button != NULL &&
         (role == MUSTER_ROLE_IMAGE || role == MUSTER_ROLE_UNIT || role == MUSTER_ROLE_UPGRADE ||
          role == MUSTER_ROLE_RESOURCE);
}

static gpointer
build_thumbnail (MusterFieldSlots *slots)
{
  GtkImage *image = g_object_new (GTK_TYPE_IMAGE, "pixel-size", THUMBNAIL_SIZE, NULL);

  muster_ui_name (image, _ ("Thumbnail"));
  gtk_box_prepend (slots->lead, GTK_WIDGET (image));
  return muster_icon_new (image);
}

static void
show_thumbnail (gpointer icon, MusterFieldValue *value, const MusterShownValue *shown)
{
  MusterTree *tree = muster_tree_of (value->model);
  const MusterRole role = value->row->field->role;
  g_autofree char *path = NULL;

  if (role == MUSTER_ROLE_IMAGE)
    path = dup_asset (value);
  else if (tree != NULL && shown->text != NULL)
    path = muster_tree_file_dup_icon (
      muster_tree_find_named (tree, muster_faction_of (value->model), role, shown->text));
  muster_icon_show_file (icon, path, "image-x-generic-symbolic");
}

/* The grid of a cell map. */

static gboolean
is_cell_map (const MusterFieldSlots *slots)
{
  return muster_field_has (slots->value->row->field, MUSTER_FIELD_GRID);
}

static gpointer
build_cells (MusterFieldSlots *slots)
{
  GtkWidget *cells = g_object_new (MUSTER_TYPE_CELL_GRID, "halign", GTK_ALIGN_START, NULL);

  g_signal_connect_swapped (slots->value, "assigned", G_CALLBACK (muster_unit_fit_cellmap),
                            slots->value->model);
  gtk_box_insert_child_after (slots->row, cells, GTK_WIDGET (slots->below));
  return cells;
}

static void
show_cells (gpointer cells, MusterFieldValue *value, const MusterShownValue *shown)
{
  muster_cell_grid_show (cells, MUSTER_UNIT (value->model), shown->node);
}

const MusterFieldEditor muster_tree_field_editors[] = {
  { .is_wide = TRUE, .suits = names_file, .build = build_path, .show = muster_field_entry_show },
  { .is_extra = TRUE, .suits = has_picture, .build = build_thumbnail, .show = show_thumbnail },
  { .is_extra = TRUE, .suits = is_cell_map, .build = build_cells, .show = show_cells },
  { 0 },
};
