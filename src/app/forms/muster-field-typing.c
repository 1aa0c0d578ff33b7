/* SPDX-License-Identifier: GPL-3.0-or-later */

/* This file handles typing in a MusterFieldRow. A number takes effect with each key that leaves it
 * valid, and all those keys are one undo step. Text, or a calculation such as "*1.1", takes effect
 * on Enter or when the focus leaves, and until then is a draft that the journal keeps. */

#include "muster-field-row-private.h"

#include "muster-value.h"

static MusterHistory *
history_of (MusterFieldRow *self)
{
  return muster_document_get_history (
    muster_model_get_document (muster_form_subject_get_model (self->subject)));
}

static char *
dup_current (MusterFieldRow *self)
{
  g_autoptr (GPtrArray) nodes = muster_form_subject_list_nodes (self->subject);

  return nodes->len > 0 ? muster_key_dup (
                            muster_model_get_schema (muster_form_subject_get_model (self->subject)),
                            g_ptr_array_index (nodes, 0), self->plan->key)
                        : NULL;
}

static char *
dup_typed (MusterFieldRow *self)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->editor));

  return muster_field_is_numeric (self->plan->field) ? muster_number_from_input (text)
                                                     : g_strdup (text);
}

static gboolean
is_optional (MusterFieldRow *self)
{
  const MusterField *field = self->plan->field;

  return (field->required &
          muster_model_get_schema (muster_form_subject_get_model (self->subject)).dialect) == 0 &&
         field->children == NULL &&
         !muster_field_has (field, MUSTER_FIELD_IDENTIFIER | MUSTER_FIELD_REPEATS);
}

/* Puts back the value from before the typing. For example, typing "1.5" in an integer field applies
 * "1" first, and that must not remain when "1.5" is refused. */
static void
restore (MusterFieldRow *self)
{
  g_autofree char *reason = g_strdup (self->refusal);

  if (!self->can_restore || g_strcmp0 (self->applied, self->original) == 0)
    return;
  if (self->original != NULL)
    muster_field_row_assign (self, self->original);
  else if (is_optional (self))
    muster_field_row_unset (self);
  muster_field_row_refuse (self, reason);
}

static void
draft (MusterFieldRow *self, const char *typed)
{
  g_autoptr (GPtrArray) nodes = muster_form_subject_list_nodes (self->subject);
  const MusterAssignment assignment = muster_field_row_make_assignment (self, typed);

  muster_model_draft (muster_form_subject_get_model (self->subject), nodes, &assignment);
}

static void
on_changed (MusterFieldRow *self)
{
  g_autoptr (GPtrArray) nodes = NULL;
  g_autofree char *typed = NULL;
  gboolean calculates;

  if (self->showing || self->subject == NULL)
    return;
  if (!self->typing) {
    nodes = muster_form_subject_list_nodes (self->subject);
    muster_field_row_forget_typing (self);
    muster_history_seal (history_of (self));
    self->typing = TRUE;
    self->can_restore = nodes->len == 1;
    self->original = dup_current (self);
    self->applied = g_strdup (self->original);
  }
  typed = dup_typed (self);
  muster_field_row_refuse (self, NULL);
  if (!muster_field_is_numeric (self->plan->field)) {
    draft (self, typed);
    return;
  }
  if (typed[0] == '\0' || g_str_equal (typed, "-") || g_str_equal (typed, "+"))
    return;

  /* A calculation starts from the value that was there before the typing. */
  calculates = muster_field_row_make_assignment (self, typed).operation != MUSTER_OPERATION_SET;
  muster_history_begin (history_of (self), self->subject);
  if (calculates || !muster_field_row_assign (self, typed))
    restore (self);
  muster_history_end (history_of (self));
  g_free (self->applied);
  self->applied = dup_current (self);
  if (calculates)
    draft (self, typed);
}

static gboolean
commit (MusterFieldRow *self)
{
  g_autofree char *typed = self->typing && self->subject != NULL ? dup_typed (self) : NULL;
  gboolean accepted = TRUE;

  if (typed == NULL)
    return TRUE;
  muster_history_begin (history_of (self), self->subject);
  if (typed[0] == '\0' && is_optional (self))
    muster_field_row_unset (self);
  else if (typed[0] == '\0' && muster_field_is_numeric (self->plan->field))
    restore (self);
  else
    accepted = muster_field_row_assign (self, typed);
  muster_history_end (history_of (self));
  if (accepted) {
    g_autoptr (GPtrArray) nodes = muster_form_subject_list_nodes (self->subject);

    muster_field_row_forget_typing (self);
    muster_history_seal (history_of (self));
    if (nodes->len > 0)
      muster_field_row_refresh (self, nodes);
  }
  return accepted;
}

/* Commits the text. After a rename, "form.done" returns the focus to the widget that had it. */
static void
finish (MusterFieldRow *self)
{
  if (commit (self))
    gtk_widget_activate_action (GTK_WIDGET (self), "form.done", NULL);
}

static void
step (MusterFieldRow *self, double amount)
{
  const MusterField *field = self->plan->field;
  g_autofree char *text = NULL;
  double value = 0;

  if (!muster_ui_read_number (self->editor, &value) &&
      !muster_parse_float (field->default_value, &value))
    value = 0;
  text = muster_format_decimal (value + amount * (field->type == MUSTER_VALUE_INT    ? 1
                                                  : field->type == MUSTER_VALUE_REAL ? 0.1
                                                                                     : 0.01),
                                6);
  gtk_editable_set_text (GTK_EDITABLE (self->editor), text);
  gtk_editable_set_position (GTK_EDITABLE (self->editor), -1);
}

static gboolean
on_key_pressed (MusterFieldRow *self, guint key, guint code, GdkModifierType modifiers)
{
  if (self->subject == NULL)
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_Escape) {
    g_autoptr (GPtrArray) nodes = NULL;

    muster_history_begin (history_of (self), self->subject);
    restore (self);
    muster_history_end (history_of (self));
    muster_field_row_forget_typing (self);
    nodes = muster_form_subject_list_nodes (self->subject);
    if (nodes->len > 0)
      muster_field_row_refresh (self, nodes);
    finish (self);
    return GDK_EVENT_STOP;
  }
  if ((key != GDK_KEY_Up && key != GDK_KEY_Down) || !muster_field_is_numeric (self->plan->field))
    return GDK_EVENT_PROPAGATE;
  step (self, (key == GDK_KEY_Up ? 1 : -1) * (modifiers & GDK_SHIFT_MASK ? 10 : 1));
  return GDK_EVENT_STOP;
}

void
muster_field_row_connect_entry (MusterFieldRow *self, GtkWidget *entry)
{
  GtkEventController *focus = gtk_event_controller_focus_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  gtk_editable_set_enable_undo (GTK_EDITABLE (entry), FALSE);
  g_signal_connect_swapped (entry, "changed", G_CALLBACK (on_changed), self);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (finish), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (commit), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (entry, focus);
  gtk_widget_add_controller (entry, keys);
}

void
muster_field_row_forget_typing (MusterFieldRow *self)
{
  if (self->typing && self->subject != NULL)
    muster_history_drop_drafts (history_of (self));
  self->typing = FALSE;
  g_clear_pointer (&self->original, g_free);
  g_clear_pointer (&self->applied, g_free);
  g_clear_pointer (&self->refusal, g_free);
}

void
muster_field_row_resume (MusterFieldRow *self)
{
  if (GTK_IS_ENTRY (self->editor))
    gtk_editable_set_position (GTK_EDITABLE (self->editor), -1);
}

gboolean
muster_field_row_confirm (MusterTyping *typing)
{
  MusterFieldRow *self = MUSTER_FIELD_ROW (typing);

  if (commit (self))
    return TRUE;
  muster_ui_toast (GTK_WIDGET (self), self->refusal);
  return FALSE;
}
