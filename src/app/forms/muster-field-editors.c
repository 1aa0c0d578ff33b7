/* SPDX-License-Identifier: GPL-3.0-or-later */

/* This file builds a MusterFieldRow's editor for each type of field, and shows values in it. */

#include "muster-field-row-private.h"

#include "muster-cellmap.h"
#include "muster-color-value.h"
#include "muster-compat.h"
#include "muster-icon.h"
#include "muster-picker.h"
#include "muster-template.h"
#include "muster-tree-file.h"
#include "muster-tree.h"

#define THUMBNAIL_SIZE 28
/* Two flags whose names are as short as "land" fit side by side. */
#define MAX_SHORT_FLAG 5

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

void
muster_field_row_pick (MusterFieldRow *self, const char *name)
{
  muster_field_row_forget_typing (self);
  muster_field_row_assign (self, name);
}

static void
on_switched (MusterFieldRow *self)
{
  MusterHistory *history;

  if (self->showing || self->subject == NULL)
    return;
  history = muster_document_get_history (muster_model_get_document (model_of (self)));
  muster_history_begin (history, NULL);
  muster_field_row_assign (self,
                           gtk_switch_get_active (GTK_SWITCH (self->editor)) ? "true" : "false");
  if (self->cells != NULL)
    muster_unit_fit_cellmap (MUSTER_UNIT (model_of (self)));
  muster_history_end (history);
}

static void
on_color_set (MusterFieldRow *self)
{
  g_autoptr (GPtrArray) nodes =
    self->subject != NULL ? muster_form_subject_list_nodes (self->subject) : NULL;
  const GdkRGBA rgba = muster_compat_get_chosen_color (self->swatch);

  if (nodes != NULL)
    muster_model_set_color (
      model_of (self), nodes, self->plan->key,
      (MusterColorValue){ .color = { .red = rgba.red, .green = rgba.green, .blue = rgba.blue },
                          .alpha = rgba.alpha });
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

GtkWidget *
muster_field_row_add_button (GtkBox *box, GtkWidget *button, const char *tooltip)
{
  gtk_widget_set_tooltip_text (button, tooltip);
  muster_ui_name (button, tooltip);
  gtk_box_append (box, button);
  return button;
}

static gboolean
names_file (MusterFieldRow *self)
{
  return MUSTER_IS_TREE_FILE (model_of (self)) &&
         muster_role_traits[self->plan->field->role].reach == MUSTER_REACH_DISK;
}

/* Returns the box for the editor. A path or a list item gets a new box on a line of its own. */
static GtkBox *
add_editor_box (MusterFieldRow *self)
{
  const MusterRowShape shape = self->plan->shape;
  GtkWidget *box;

  if (!names_file (self) && shape != MUSTER_SHAPE_FIRST_ITEM && shape != MUSTER_SHAPE_ITEM)
    return self->editors;
  box = g_object_new (GTK_TYPE_BOX, "hexpand", TRUE, NULL);
  gtk_widget_add_css_class (box, "linked");
  gtk_box_append (self->below, box);
  gtk_widget_set_visible (GTK_WIDGET (self->below), TRUE);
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

void
muster_field_row_add_thumbnail (MusterFieldRow *self, GtkBox *box)
{
  self->thumbnail = g_object_new (GTK_TYPE_IMAGE, "pixel-size", THUMBNAIL_SIZE, NULL);
  muster_ui_name (self->thumbnail, _ ("Thumbnail"));
  gtk_box_prepend (box, GTK_WIDGET (self->thumbnail));
}

static gboolean
names_something_with_an_icon (MusterFieldRow *self)
{
  const MusterRole role =
    MUSTER_IS_TREE_FILE (model_of (self)) ? self->plan->field->role : MUSTER_ROLE_NONE;

  return role == MUSTER_ROLE_UNIT || role == MUSTER_ROLE_UPGRADE || role == MUSTER_ROLE_RESOURCE;
}

static void
show_thumbnail (MusterFieldRow *self, const char *value)
{
  MusterTree *tree = muster_tree_of (model_of (self));
  const MusterRole role = self->plan->field->role;
  g_autofree char *path = NULL;

  if (role == MUSTER_ROLE_IMAGE)
    path = muster_field_row_dup_asset (self);
  else if (tree != NULL && value != NULL)
    path = muster_tree_file_dup_icon (
      muster_tree_find_named (tree, muster_faction_of (model_of (self)), role, value));
  muster_image_show_file (self->thumbnail, path, "image-x-generic-symbolic");
}

static void
show_swatch (MusterFieldRow *self, const MusterNode *node)
{
  const MusterColorValue value = muster_color_value_read (node);

  gtk_widget_set_visible (self->swatch,
                          node != NULL && muster_field_is_switched_on (self->plan->field, node));
  g_object_set (self->swatch, "rgba",
                &(GdkRGBA){ (float) value.color.red, (float) value.color.green,
                            (float) value.color.blue, (float) value.alpha },
                NULL);
}

static void
build_swatch (MusterFieldRow *self)
{
  const MusterScope scope = { .field = self->plan->field, .dialect = MUSTER_ALWAYS };

  self->swatch = muster_compat_new_color_button (_ (self->plan->field->label),
                                                 muster_scope_find (scope, "@alpha") != NULL);
  muster_ui_name (gtk_widget_get_first_child (self->swatch), _ ("Pick a Color"));
  g_signal_connect_swapped (self->swatch, "color-set", G_CALLBACK (on_color_set), self);
  gtk_box_insert_child_after (self->top, self->swatch, GTK_WIDGET (self->labels));
}

static void
build_flags_editor (MusterFieldRow *self)
{
  g_autofree const char **choices = muster_field_list_choices (
    self->plan->field->children, muster_model_get_schema (model_of (self)).dialect);
  const gboolean few =
    g_strv_length ((char **) choices) <= 2 && strlen (choices[0]) <= MAX_SHORT_FLAG;

  self->editor = gtk_box_new (few ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL, 0);
  for (const char **choice = choices; *choice != NULL; choice++) {
    GtkWidget *button = gtk_check_button_new_with_label (*choice);

    g_signal_connect_swapped (button, "toggled", G_CALLBACK (on_flag_toggled), self);
    gtk_box_append (GTK_BOX (self->editor), button);
  }
  gtk_box_append (self->editors, self->editor);
}

/* Builds a picker if the engine takes only known names. Otherwise builds an entry, with a picker
 * beside it if there are names to suggest. */
static void
build_name_editor (MusterFieldRow *self, GtkBox *box)
{
  g_auto (GStrv) names = list_names (self);
  GtkWidget *button;

  if (names == NULL || self->plan->field->type == MUSTER_VALUE_TEXT)
    self->editor = make_entry (self, box, names != NULL ? 10 : 13);
  if (names == NULL)
    return;
  if (names_something_with_an_icon (self))
    muster_field_row_add_thumbnail (self, box == self->editors ? box : self->below);
  button = gtk_menu_button_new ();
  self->picker_button = GTK_MENU_BUTTON (button);
  muster_picker_install (self->picker_button, G_CALLBACK (on_picker_opening),
                         G_CALLBACK (muster_field_row_pick), self);
  if (self->editor != NULL) {
    muster_field_row_add_button (box, button, _ ("Choose a Name"));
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

  if (muster_field_has (field, MUSTER_FIELD_COLOR))
    build_swatch (self);
  if (muster_field_has (field, MUSTER_FIELD_GRID)) {
    self->cells = g_object_new (MUSTER_TYPE_CELL_GRID, "halign", GTK_ALIGN_START, NULL);
    gtk_box_insert_child_after (GTK_BOX (self), GTK_WIDGET (self->cells), GTK_WIDGET (self->below));
  }
  if (self->plan->kind == MUSTER_ROW_FLAGS) {
    build_flags_editor (self);
  } else if (field->type == MUSTER_VALUE_BOOL) {
    self->editor = gtk_switch_new ();
    g_signal_connect_swapped (self->editor, "notify::active", G_CALLBACK (on_switched), self);
    gtk_box_append (box, self->editor);
  } else if (names_file (self)) {
    muster_field_row_add_file_tool (self, box);
    self->editor = make_entry (self, box, 8);
    muster_field_row_add_file_picker (self, box);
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
    show_thumbnail (self, value);
  if (self->swatch != NULL)
    show_swatch (self, target->node);
  if (self->cells != NULL)
    muster_cell_grid_show (self->cells, MUSTER_UNIT (model_of (self)), target->node);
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
