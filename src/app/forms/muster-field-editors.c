/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-field-editors.h"

#include "muster-color-value.h"
#include "muster-compat.h"
#include "muster-picker.h"
#include "muster-ui.h"
#include "muster-value.h"

/* Two flags whose names are as short as "land" fit side by side. */
#define MAX_SHORT_FLAG 5

/* The entry, which numbers, names and paths share. */

static void
on_entry_changed (GtkEditable *entry, MusterFieldValue *value)
{
  muster_field_value_type (value, gtk_editable_get_text (entry));
}

/* Commits the text. After a rename, "form.done" returns the focus to the widget that had it. */
static void
finish (GtkWidget *entry, MusterFieldValue *value)
{
  if (muster_field_value_commit (value))
    gtk_widget_activate_action (entry, "form.done", NULL);
}

static void
step (GtkWidget *entry, const MusterField *field, double amount)
{
  g_autofree char *text = NULL;
  double value = 0;

  if (!muster_ui_read_number (entry, &value) && !muster_parse_float (field->default_value, &value))
    value = 0;
  text = muster_format_decimal (value + amount * (field->type == MUSTER_VALUE_INT    ? 1
                                                  : field->type == MUSTER_VALUE_REAL ? 0.1
                                                                                     : 0.01),
                                6);
  gtk_editable_set_text (GTK_EDITABLE (entry), text);
  gtk_editable_set_position (GTK_EDITABLE (entry), -1);
}

static gboolean
on_key_pressed (GtkEventController *keys, guint key, guint code, GdkModifierType modifiers,
                MusterFieldValue *value)
{
  GtkWidget *entry = gtk_event_controller_get_widget (keys);

  if (value->subject == NULL)
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_Escape) {
    muster_field_value_cancel (value);
    finish (entry, value);
    return GDK_EVENT_STOP;
  }
  if ((key != GDK_KEY_Up && key != GDK_KEY_Down) || !muster_field_is_numeric (value->row->field))
    return GDK_EVENT_PROPAGATE;
  step (entry, value->row->field,
        (key == GDK_KEY_Up ? 1 : -1) * (modifiers & GDK_SHIFT_MASK ? 10 : 1));
  return GDK_EVENT_STOP;
}

GtkWidget *
muster_field_slots_add_entry (MusterFieldSlots *self, int width)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->control = g_object_new (GTK_TYPE_ENTRY, "width-chars", width, "max-width-chars", width,
                                "hexpand", self->is_wide, "enable-undo", FALSE, NULL);
  g_signal_connect (self->control, "changed", G_CALLBACK (on_entry_changed), self->value);
  g_signal_connect (self->control, "activate", G_CALLBACK (finish), self->value);
  muster_ui_add_controller (self->control, gtk_event_controller_focus_new (), "leave",
                            G_CALLBACK (muster_field_value_commit), self->value);
  g_signal_connect (keys, "key-pressed", G_CALLBACK (on_key_pressed), self->value);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (self->control, keys);
  gtk_box_append (self->box, self->control);
  return self->control;
}

void
muster_field_entry_show (gpointer entry, MusterFieldValue *value, const MusterShownValue *shown)
{
  const char *text = shown->text != NULL ? shown->text : "";

  gtk_entry_set_placeholder_text (entry, shown->absent);
  if (g_str_equal (gtk_editable_get_text (entry), text))
    return;
  gtk_editable_set_text (entry, text);
  gtk_editable_set_position (entry, -1);
}

GtkWidget *
muster_field_slots_add_button (MusterFieldSlots *self, GtkWidget *button, const char *tooltip)
{
  gtk_widget_set_tooltip_text (button, tooltip);
  muster_ui_name (button, tooltip);
  gtk_box_append (self->box, button);
  return button;
}

/* The editor for a list of flags. */

static gboolean
is_flag_list (const MusterFieldSlots *slots)
{
  return slots->value->row->kind == MUSTER_ROW_FLAGS;
}

static void
on_flag_toggled (GtkCheckButton *button, MusterFieldValue *value)
{
  const MusterNode *node = muster_field_value_get_node (value);

  if (node != NULL && muster_field_value_is_editable (value))
    muster_model_set_flag (value->model, node, value->row->key, gtk_check_button_get_label (button),
                           gtk_check_button_get_active (button));
}

static gpointer
build_flags (MusterFieldSlots *slots)
{
  g_autofree const char **choices = muster_field_list_choices (
    slots->value->row->field->children, muster_model_get_schema (slots->value->model).dialect);
  const gboolean few =
    g_strv_length ((char **) choices) <= 2 && strlen (choices[0]) <= MAX_SHORT_FLAG;

  slots->control = gtk_box_new (few ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL, 0);
  for (const char **choice = choices; *choice != NULL; choice++) {
    GtkWidget *button = gtk_check_button_new_with_label (*choice);

    g_signal_connect (button, "toggled", G_CALLBACK (on_flag_toggled), slots->value);
    gtk_box_append (GTK_BOX (slots->control), button);
  }
  gtk_box_append (slots->box, slots->control);
  return slots->control;
}

static void
show_flags (gpointer widget, MusterFieldValue *value, const MusterShownValue *shown)
{
  for (GtkWidget *button = gtk_widget_get_first_child (widget); button != NULL;
       button = gtk_widget_get_next_sibling (button))
    gtk_check_button_set_active (
      GTK_CHECK_BUTTON (button),
      muster_flag_list_find (value->row->field, shown->node,
                             gtk_check_button_get_label (GTK_CHECK_BUTTON (button))) != NULL);
}

/* The editor for true and false. */

static gboolean
is_boolean (const MusterFieldSlots *slots)
{
  return slots->value->row->field->type == MUSTER_VALUE_BOOL;
}

static void
on_switched (GtkSwitch *control, GParamSpec *pspec, MusterFieldValue *value)
{
  if (!muster_field_value_is_editable (value))
    return;
  muster_history_begin (muster_field_value_get_history (value), NULL);
  muster_field_value_pick (value, gtk_switch_get_active (control) ? "true" : "false");
  muster_history_end (muster_field_value_get_history (value));
}

static gpointer
build_switch (MusterFieldSlots *slots)
{
  slots->control = gtk_switch_new ();
  g_signal_connect (slots->control, "notify::active", G_CALLBACK (on_switched), slots->value);
  gtk_box_append (slots->box, slots->control);
  return slots->control;
}

static void
show_switch (gpointer widget, MusterFieldValue *value, const MusterShownValue *shown)
{
  const char *text = shown->text != NULL ? shown->text : value->row->field->default_value;

  gtk_switch_set_active (widget, g_strcmp0 (text, "true") == 0);
}

/* The editor for a number. */

static gboolean
is_number (const MusterFieldSlots *slots)
{
  return muster_field_is_numeric (slots->value->row->field);
}

static gpointer
build_number (MusterFieldSlots *slots)
{
  gtk_entry_set_alignment (GTK_ENTRY (muster_field_slots_add_entry (slots, 6)), 1);
  return slots->control;
}

/* The editor for a name or a text. */

static gboolean
has_value (const MusterFieldSlots *slots)
{
  return slots->value->row->field->type != MUSTER_VALUE_NONE;
}

static GStrv
list_names (MusterFieldValue *value)
{
  const MusterField *field = value->row->field;
  const MusterNode *node = muster_field_value_get_node (value);
  g_autofree const char **choices =
    muster_field_list_choices (field, muster_model_get_schema (value->model).dialect);

  if (choices[0] != NULL)
    return g_strdupv ((char **) choices);
  return node != NULL && field->role != 0 ? muster_model_list_names (value->model, field, node)
                                          : NULL;
}

static void
on_picker_opening (MusterFieldValue *value, MusterPicker *picker)
{
  muster_picker_set_names (picker, value->subject != NULL ? list_names (value) : NULL);
}

/* Builds a picker if the engine takes only known names. Otherwise builds an entry, with a picker
 * beside it if there are names to suggest. */
static gpointer
build_name (MusterFieldSlots *slots)
{
  g_auto (GStrv) names = list_names (slots->value);
  GtkWidget *button;

  if (names == NULL)
    return muster_field_slots_add_entry (slots, 13);
  button = gtk_menu_button_new ();
  slots->picker_button = GTK_MENU_BUTTON (button);
  muster_picker_install (slots->picker_button, G_CALLBACK (on_picker_opening),
                         G_CALLBACK (muster_field_value_pick), slots->value);
  if (slots->value->row->field->type == MUSTER_VALUE_TEXT) {
    muster_field_slots_add_entry (slots, 10);
    muster_field_slots_add_button (slots, button, _ ("Choose a Name"));
  } else {
    slots->control = button;
    gtk_widget_set_hexpand (button, slots->is_wide);
    gtk_box_append (slots->box, button);
  }
  return slots->control;
}

static void
show_name (gpointer widget, MusterFieldValue *value, const MusterShownValue *shown)
{
  const char *absent = shown->absent != NULL ? shown->absent : _ ("None");

  if (GTK_IS_ENTRY (widget))
    muster_field_entry_show (widget, value, shown);
  else
    muster_picker_show_choice (widget, shown->text != NULL ? shown->text : absent);
}

/* The swatch of a color. */

static gboolean
is_color (const MusterFieldSlots *slots)
{
  return muster_field_has (slots->value->row->field, MUSTER_FIELD_COLOR);
}

static void
on_color_set (GtkWidget *swatch, MusterFieldValue *value)
{
  g_autoptr (GPtrArray) nodes =
    value->subject != NULL ? muster_form_subject_list_nodes (value->subject) : NULL;
  const GdkRGBA rgba = muster_compat_get_chosen_color (swatch);

  if (nodes != NULL)
    muster_model_set_color (
      value->model, nodes, value->row->key,
      (MusterColorValue){ .color = { .red = rgba.red, .green = rgba.green, .blue = rgba.blue },
                          .alpha = rgba.alpha });
}

static gpointer
build_swatch (MusterFieldSlots *slots)
{
  const MusterScope scope = { .field = slots->value->row->field, .dialect = MUSTER_ALWAYS };
  GtkWidget *swatch = muster_compat_new_color_button (_ (scope.field->label),
                                                      muster_scope_find (scope, "@alpha") != NULL);

  muster_ui_name (gtk_widget_get_first_child (swatch), _ ("Pick a Color"));
  g_signal_connect (swatch, "color-set", G_CALLBACK (on_color_set), slots->value);
  gtk_box_insert_child_after (slots->top, swatch, slots->labels);
  return swatch;
}

static void
show_swatch (gpointer widget, MusterFieldValue *value, const MusterShownValue *shown)
{
  const MusterNode *node = shown->node;
  const MusterColorValue read = muster_color_value_read (node);

  gtk_widget_set_visible (widget,
                          node != NULL && muster_field_is_switched_on (value->row->field, node));
  g_object_set (widget, "rgba",
                &(GdkRGBA){ (float) read.color.red, (float) read.color.green,
                            (float) read.color.blue, (float) read.alpha },
                NULL);
}

const MusterFieldEditor muster_basic_field_editors[] = {
  { .suits = is_flag_list, .build = build_flags, .show = show_flags },
  { .suits = is_boolean, .build = build_switch, .show = show_switch },
  { .suits = is_number, .build = build_number, .show = muster_field_entry_show },
  { .suits = has_value, .build = build_name, .show = show_name },
  { .is_extra = TRUE, .suits = is_color, .build = build_swatch, .show = show_swatch },
  { 0 },
};
