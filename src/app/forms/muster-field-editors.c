/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The control that each type of field gets. */

#include "muster-field-row-private.h"

#include "muster-file-choices.h"
#include "muster-picker.h"
#include "muster-speaker.h"
#include "muster-template.h"
#include "muster-tree-file.h"

#define THUMBNAIL_SIZE 28

static MusterModel *
model_of (MusterFieldRow *self)
{
  return muster_form_subject_get_model (self->subject);
}

static GStrv
list_names (MusterFieldRow *self)
{
  g_autoptr (GPtrArray) nodes = muster_form_subject_list_nodes (self->subject);
  g_autofree const char **choices = muster_field_list_choices (
    self->plan->field, muster_model_get_schema (model_of (self)).dialect);

  if (choices[0] != NULL)
    return g_strdupv ((char **) choices);
  return nodes->len > 0 && self->plan->field->role != 0
           ? muster_model_list_names (model_of (self), self->plan->field,
                                      g_ptr_array_index (nodes, 0))
           : NULL;
}

static void
on_picker_opening (MusterFieldRow *self, MusterPicker *picker)
{
  muster_picker_set_names (picker, self->subject != NULL ? list_names (self) : NULL);
}

static void
on_picked (MusterFieldRow *self, const char *name)
{
  muster_field_row_forget_typing (self);
  muster_field_row_assign (self, name);
}

static void
on_switched (MusterFieldRow *self)
{
  if (!self->showing)
    muster_field_row_assign (self,
                             gtk_switch_get_active (GTK_SWITCH (self->editor)) ? "true" : "false");
}

static void
on_flag_toggled (MusterFieldRow *self, GtkCheckButton *button)
{
  g_autoptr (GPtrArray) nodes =
    !self->showing && self->subject != NULL ? muster_form_subject_list_nodes (self->subject) : NULL;

  if (nodes != NULL && nodes->len > 0)
    muster_model_set_flag (model_of (self), g_ptr_array_index (nodes, 0), self->plan->key,
                           gtk_check_button_get_label (button),
                           gtk_check_button_get_active (button));
}

static char *
dup_asset (MusterFieldRow *self)
{
  g_autoptr (GPtrArray) nodes =
    self->subject != NULL ? muster_form_subject_list_nodes (self->subject) : NULL;

  return nodes != NULL && nodes->len > 0
           ? muster_tree_file_dup_asset (MUSTER_TREE_FILE (model_of (self)),
                                         g_ptr_array_index (nodes, 0), self->plan->key)
           : NULL;
}

static void
on_file_chosen (gpointer row, const char *path)
{
  MusterFieldRow *self = row;
  g_autoptr (GError) error = NULL;
  g_autofree char *value =
    self->subject != NULL ? muster_asset_path_choose (
                              muster_tree_file_get_asset_base (MUSTER_TREE_FILE (model_of (self))),
                              self->plan->field->role, path, &error)
                          : NULL;

  if (value != NULL)
    on_picked (self, value);
  else if (error != NULL)
    muster_ui_alert (row, _ ("Could Not Use This File"), error->message);
}

static void
on_file_picker_opening (MusterFieldRow *self, MusterPicker *picker)
{
  muster_picker_offer_chooser (picker, "field.choose-file");
  muster_picker_set_names (picker, self->subject != NULL
                                     ? muster_tree_file_list_choices (
                                         MUSTER_TREE_FILE (model_of (self)), self->plan->field)
                                     : NULL);
}

void
muster_field_row_choose_file (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterFieldRow *self = MUSTER_FIELD_ROW (widget);

  const MusterField *field = self->plan->field;
  g_autofree char *current = dup_asset (self);
  g_autofree char *folder =
    current != NULL ? g_path_get_dirname (current)
                    : g_strdup (muster_tree_file_get_folder (MUSTER_TREE_FILE (model_of (self))));

  muster_ui_choose_file (GTK_WIDGET (self),
                         (MusterChooser){ .action = GTK_FILE_CHOOSER_ACTION_OPEN,
                                          .title = _ (field->label),
                                          .folder = folder,
                                          .name = NULL,
                                          .kind = _ (field->label),
                                          .suffixes = muster_role_traits[field->role].suffixes },
                         on_file_chosen);
}

static void
on_listen_clicked (MusterFieldRow *self)
{
  g_autofree char *path = dup_asset (self);
  g_autoptr (GError) error = NULL;
  g_autoptr (MusterSound) sound = path != NULL ? muster_sound_load (path, &error) : NULL;

  if (sound != NULL)
    muster_speaker_play (sound, 1);
  else if (error != NULL)
    muster_ui_toast (GTK_WIDGET (self), error->message);
}

static GtkWidget *
add_button (GtkBox *box, GtkWidget *button, const char *tooltip)
{
  gtk_widget_set_tooltip_text (button, tooltip);
  muster_ui_name (button, tooltip);
  gtk_box_append (box, button);
  return button;
}

/* Where the editor goes: a path and an item of a list get a line of their own. */
static GtkBox *
add_editor_box (MusterFieldRow *self)
{
  const MusterRowShape shape = self->plan->shape;
  GtkWidget *box;

  if (self->plan->field->type != MUSTER_VALUE_PATH && shape != MUSTER_SHAPE_FIRST_ITEM &&
      shape != MUSTER_SHAPE_ITEM)
    return self->editors;
  box = g_object_new (GTK_TYPE_BOX, "hexpand", TRUE, NULL);
  gtk_widget_add_css_class (box, "linked");
  gtk_box_append (self->below, box);
  gtk_widget_show (GTK_WIDGET (self->below));
  return GTK_BOX (box);
}

static GtkWidget *
make_entry (MusterFieldRow *self, GtkBox *box, int width)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "width-chars", width, "max-width-chars", width,
                                   "hexpand", box != self->editors, NULL);

  muster_field_row_connect_entry (self, entry);
  gtk_box_append (box, entry);
  return entry;
}

static void
show_thumbnail (MusterFieldRow *self)
{
  GdkPixbuf *image = muster_asset_get_image (self->image);

  if (image != NULL)
    gtk_image_set_from_pixbuf (self->thumbnail, image);
  else
    gtk_image_set_from_icon_name (self->thumbnail, "image-x-generic-symbolic");
}

static void
load_thumbnail (MusterFieldRow *self)
{
  g_autofree char *path = dup_asset (self);

  if (self->image != NULL && g_strcmp0 (muster_asset_get_path (self->image), path) == 0)
    return;
  g_clear_object (&self->image);
  self->image = path != NULL ? muster_asset_get (MUSTER_ASSET_IMAGE, path) : NULL;
  if (self->image != NULL)
    g_signal_connect_object (self->image, "loaded", G_CALLBACK (show_thumbnail), self,
                             G_CONNECT_SWAPPED);
  show_thumbnail (self);
}

static void
build_path_editor (MusterFieldRow *self, GtkBox *box)
{
  GtkWidget *button = gtk_menu_button_new ();

  if (self->plan->field->role == MUSTER_ROLE_IMAGE) {
    self->thumbnail = g_object_new (GTK_TYPE_IMAGE, "pixel-size", THUMBNAIL_SIZE, NULL);
    muster_ui_name (self->thumbnail, _ ("Thumbnail"));
    gtk_box_prepend (self->below, GTK_WIDGET (self->thumbnail));
  }
  if (self->plan->field->role == MUSTER_ROLE_SOUND)
    g_signal_connect_swapped (
      add_button (box, gtk_button_new_from_icon_name ("media-playback-start-symbolic"),
                  _ ("Listen")),
      "clicked", G_CALLBACK (on_listen_clicked), self);
  self->editor = make_entry (self, box, 8);
  muster_picker_install (GTK_MENU_BUTTON (button), G_CALLBACK (on_file_picker_opening),
                         G_CALLBACK (on_picked), self);
  add_button (box, button, _ ("Choose a File"));
}

static void
build_flags_editor (MusterFieldRow *self)
{
  g_autofree const char **choices = muster_field_list_choices (
    self->plan->field->children, muster_model_get_schema (model_of (self)).dialect);
  const gboolean few = g_strv_length ((char **) choices) <= 2;

  self->editor = gtk_box_new (few ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL, 0);
  for (const char **choice = choices; *choice != NULL; choice++) {
    GtkWidget *button = gtk_check_button_new_with_label (*choice);

    g_signal_connect_swapped (button, "toggled", G_CALLBACK (on_flag_toggled), self);
    gtk_box_append (GTK_BOX (self->editor), button);
  }
  gtk_box_append (self->editors, self->editor);
}

/* Where the engine takes only known names they are picked, and elsewhere they can be typed too. */
static void
build_name_editor (MusterFieldRow *self, GtkBox *box)
{
  g_auto (GStrv) names = list_names (self);
  GtkWidget *button;

  if (names == NULL || self->plan->field->type == MUSTER_VALUE_TEXT)
    self->editor = make_entry (self, box, names != NULL ? 10 : 13);
  if (names == NULL)
    return;
  button = gtk_menu_button_new ();
  muster_picker_install (GTK_MENU_BUTTON (button), G_CALLBACK (on_picker_opening),
                         G_CALLBACK (on_picked), self);
  if (self->editor != NULL) {
    add_button (box, button, _ ("Choose a Name"));
    return;
  }
  self->editor = button;
  gtk_widget_set_hexpand (button, box != self->editors);
  gtk_box_append (box, button);
}

void
muster_field_row_build_editor (MusterFieldRow *self)
{
  const MusterField *field = self->plan->field;
  GtkBox *box = add_editor_box (self);

  if (self->plan->kind == MUSTER_ROW_FLAGS) {
    build_flags_editor (self);
  } else if (field->type == MUSTER_VALUE_BOOL) {
    self->editor = gtk_switch_new ();
    g_signal_connect_swapped (self->editor, "notify::active", G_CALLBACK (on_switched), self);
    gtk_box_append (box, self->editor);
  } else if (field->type == MUSTER_VALUE_PATH) {
    build_path_editor (self, box);
  } else if (muster_field_is_numeric (field)) {
    self->editor = make_entry (self, box, 6);
    gtk_entry_set_alignment (GTK_ENTRY (self->editor), 1);
  } else if (field->type != MUSTER_VALUE_NONE) {
    build_name_editor (self, box);
  }
}

void
muster_field_row_show_value (MusterFieldRow *self, const MusterTarget *target, const char *value,
                             gboolean mixed)
{
  const MusterField *field = self->plan->field;
  const char *absent = mixed ? _ ("mixed") : field->default_value;

  if (self->thumbnail != NULL)
    load_thumbnail (self);
  if (GTK_IS_ENTRY (self->editor)) {
    gtk_entry_set_placeholder_text (GTK_ENTRY (self->editor), absent);
    if (g_str_equal (gtk_editable_get_text (GTK_EDITABLE (self->editor)),
                     value != NULL ? value : ""))
      return;
    gtk_editable_set_text (GTK_EDITABLE (self->editor), value != NULL ? value : "");
    gtk_editable_set_position (GTK_EDITABLE (self->editor), -1);
  } else if (GTK_IS_SWITCH (self->editor)) {
    gtk_switch_set_active (GTK_SWITCH (self->editor),
                           g_strcmp0 (value != NULL ? value : field->default_value, "true") == 0);
  } else if (GTK_IS_MENU_BUTTON (self->editor)) {
    muster_picker_show_choice (GTK_MENU_BUTTON (self->editor), value != NULL    ? value
                                                               : absent != NULL ? absent
                                                                                : _ ("None"));
  } else if (self->editor != NULL) {
    for (GtkWidget *button = gtk_widget_get_first_child (self->editor); button != NULL;
         button = gtk_widget_get_next_sibling (button))
      gtk_check_button_set_active (
        GTK_CHECK_BUTTON (button),
        muster_flag_list_find (field, target->node,
                               gtk_check_button_get_label (GTK_CHECK_BUTTON (button))) != NULL);
  }
}
