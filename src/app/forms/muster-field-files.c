/* SPDX-License-Identifier: GPL-3.0-or-later */

/* This file has the buttons and actions of a MusterFieldRow whose value is the path of a file. */

#include "muster-field-row-private.h"

#include <glib/gi18n.h>

#include "muster-file-choices.h"
#include "muster-import.h"
#include "muster-picker.h"
#include "muster-speaker.h"
#include "muster-ui.h"

static MusterTreeFile *
file_of (MusterFieldRow *self)
{
  return MUSTER_TREE_FILE (muster_form_subject_get_model (self->subject));
}

/* Returns: (transfer full) (nullable): the canonical path that the row's file will have once the
 * tree is saved. */
static char *
dup_planned_path (MusterFieldRow *self)
{
  g_autoptr (GPtrArray) nodes =
    self->subject != NULL ? muster_form_subject_list_nodes (self->subject) : NULL;
  g_autofree char *value = NULL;
  g_autofree char *path = NULL;

  if (nodes != NULL && nodes->len > 0)
    value = muster_key_dup (muster_model_get_schema (MUSTER_MODEL (file_of (self))),
                            g_ptr_array_index (nodes, 0), self->plan->key);
  if (value != NULL && value[0] != '\0')
    path = muster_asset_path_resolve (muster_tree_file_get_asset_base (file_of (self)),
                                      self->plan->field->role, value);
  return path != NULL ? g_canonicalize_filename (path, NULL) : NULL;
}

static void
activate_for_path (MusterFieldRow *self, const char *action)
{
  g_autofree char *path = dup_planned_path (self);

  if (path != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), action, "^ay", path);
  else
    muster_ui_toast (GTK_WIDGET (self), _ ("No file has been chosen here"));
}

static void
on_file_chosen (gpointer row, const char *path)
{
  g_autoptr (MusterFieldRow) self = g_object_ref (row);
  MusterTree *tree = self->subject != NULL ? muster_tree_of (file_of (self)) : NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *value = NULL;

  if (tree == NULL)
    return;
  muster_history_begin (muster_tree_get_history (tree), NULL);
  value = muster_tree_file_take_asset (file_of (self), self->plan->field->role, path, &error);
  if (value != NULL)
    muster_field_row_pick (self, value);
  muster_history_end (muster_tree_get_history (tree));
  if (value == NULL)
    muster_ui_alert (row, _ ("Could Not Use This File"), error->message);
}

static void
on_picker_opening (MusterFieldRow *self, MusterPicker *picker)
{
  muster_picker_offer_file_actions (picker, "field.choose-file", "field.find-uses");
  muster_picker_set_names (picker, self->subject != NULL ? muster_tree_file_list_choices (
                                                             file_of (self), self->plan->field)
                                                         : NULL);
}

static void
on_listen_clicked (MusterFieldRow *self)
{
  g_autofree char *path = muster_field_row_dup_asset (self);
  g_autoptr (GError) error = NULL;
  g_autoptr (MusterSound) sound = path != NULL ? muster_sound_load (path, &error) : NULL;

  if (sound != NULL)
    muster_speaker_play (sound, 1);
  else if (error != NULL)
    muster_ui_toast (GTK_WIDGET (self), error->message);
}

static void
on_edit_clicked (MusterFieldRow *self)
{
  activate_for_path (self, "tree.show-file");
}

static void
add_tool (MusterFieldRow *self, GtkBox *box, const char *icon, const char *tooltip,
          GCallback handler)
{
  g_signal_connect_swapped (
    muster_field_row_add_button (box, gtk_button_new_from_icon_name (icon), tooltip), "clicked",
    handler, self);
}

void
muster_field_row_add_file_tool (MusterFieldRow *self, GtkBox *box)
{
  const MusterRole role = self->plan->field->role;

  if (role == MUSTER_ROLE_IMAGE)
    muster_field_row_add_thumbnail (self, self->below);
  else if (role == MUSTER_ROLE_SOUND)
    add_tool (self, box, "media-playback-start-symbolic", _ ("Listen"),
              G_CALLBACK (on_listen_clicked));
  else if (role == MUSTER_ROLE_PARTICLES)
    add_tool (self, box, "document-edit-symbolic", _ ("Edit the Particle File"),
              G_CALLBACK (on_edit_clicked));
}

void
muster_field_row_add_file_picker (MusterFieldRow *self, GtkBox *box)
{
  self->picker_button = GTK_MENU_BUTTON (
    muster_field_row_add_button (box, gtk_menu_button_new (), _ ("Choose a File")));
  muster_picker_install (self->picker_button, G_CALLBACK (on_picker_opening),
                         G_CALLBACK (muster_field_row_pick), self);
}

char *
muster_field_row_dup_asset (MusterFieldRow *self)
{
  g_autoptr (GPtrArray) nodes =
    self->subject != NULL ? muster_form_subject_list_nodes (self->subject) : NULL;

  return nodes != NULL && nodes->len > 0
           ? muster_tree_file_dup_asset (file_of (self), g_ptr_array_index (nodes, 0),
                                         self->plan->key)
           : NULL;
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

void
muster_field_row_choose_file (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterFieldRow *self = MUSTER_FIELD_ROW (widget);
  const MusterField *field = self->plan->field;
  g_autofree char *current = dup_planned_path (self);
  g_autofree char *folder =
    dup_folder_on_disk (current != NULL ? current : muster_tree_file_get_path (file_of (self)));

  muster_ui_choose_file (widget,
                         (MusterChooser){ .action = GTK_FILE_CHOOSER_ACTION_OPEN,
                                          .title = _ (field->label),
                                          .folder = folder,
                                          .kind = _ (field->label),
                                          .suffixes = muster_role_traits[field->role].suffixes },
                         on_file_chosen);
}

void
muster_field_row_find_uses (GtkWidget *widget, const char *action, GVariant *parameter)
{
  activate_for_path (MUSTER_FIELD_ROW (widget), "tree.find-uses");
}
