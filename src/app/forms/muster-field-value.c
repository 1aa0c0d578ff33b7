/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-field-value.h"

#include "muster-value.h"

G_DEFINE_FINAL_TYPE (MusterFieldValue, muster_field_value, G_TYPE_OBJECT)

static MusterAssignment
make_assignment (MusterFieldValue *self, const char *value)
{
  if (muster_field_is_numeric (self->row->field))
    return muster_assignment_from_input (self->row->key, value);
  return (
    MusterAssignment){ .key = self->row->key, .operation = MUSTER_OPERATION_SET, .operand = value };
}

static void
refuse (MusterFieldValue *self, const char *reason)
{
  g_free (self->refusal);
  self->refusal = g_strdup (reason);
  g_signal_emit_by_name (self, "refused");
}

/* Returns FALSE if @value is refused. In a numeric field, it may be a calculation. */
static gboolean
assign (MusterFieldValue *self, const char *value)
{
  g_autoptr (GPtrArray) nodes = NULL;
  g_autoptr (GError) error = NULL;
  MusterAssignment assignment;

  if (self->subject == NULL)
    return FALSE;
  nodes = muster_form_subject_list_nodes (self->subject);
  assignment = make_assignment (self, value);
  muster_model_assign (self->model, nodes, &assignment, &error);
  refuse (self, error != NULL ? error->message : NULL);
  return error == NULL;
}

static gboolean
is_optional (MusterFieldValue *self)
{
  const MusterField *field = self->row->field;

  return (field->required & muster_model_get_schema (self->model).dialect) == 0 &&
         field->children == NULL &&
         !muster_field_has (field, MUSTER_FIELD_IDENTIFIER | MUSTER_FIELD_REPEATS);
}

/* Puts back the value from before the typing. For example, typing "1.5" in an integer field applies
 * "1" first, and that must not remain when "1.5" is refused. */
static void
restore (MusterFieldValue *self)
{
  g_autofree char *reason = g_strdup (self->refusal);

  if (!self->can_restore || g_strcmp0 (self->applied, self->original) == 0)
    return;
  if (self->original != NULL)
    assign (self, self->original);
  else if (is_optional (self))
    muster_field_value_unset (self);
  refuse (self, reason);
}

static void
draft (MusterFieldValue *self, const char *typed)
{
  g_autoptr (GPtrArray) nodes = muster_form_subject_list_nodes (self->subject);
  const MusterAssignment assignment = make_assignment (self, typed);

  muster_model_draft (self->model, nodes, &assignment);
}

static void
end_typing (MusterFieldValue *self)
{
  muster_field_value_forget_typing (self);
  g_signal_emit_by_name (self, "typing-ended");
}

static void
muster_field_value_class_init (MusterFieldValueClass *klass)
{
  static const char *const signals[] = { "refused", "assigned", "typing-ended" };

  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_new (signals[i], MUSTER_TYPE_FIELD_VALUE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                  G_TYPE_NONE, 0);
}

static void
muster_field_value_init (MusterFieldValue *self)
{
}

MusterFieldValue *
muster_field_value_new (MusterFormSubject *subject, const MusterFormRow *row)
{
  MusterFieldValue *self = g_object_new (MUSTER_TYPE_FIELD_VALUE, NULL);

  self->subject = subject;
  self->model = muster_form_subject_get_model (subject);
  self->row = row;
  return self;
}

void
muster_field_value_detach (MusterFieldValue *self)
{
  muster_field_value_forget_typing (self);
  self->subject = NULL;
}

gboolean
muster_field_value_is_editable (MusterFieldValue *self)
{
  return self->subject != NULL && !self->is_being_shown;
}

const MusterNode *
muster_field_value_get_node (MusterFieldValue *self)
{
  g_autoptr (GPtrArray) nodes =
    self->subject != NULL ? muster_form_subject_list_nodes (self->subject) : NULL;

  return nodes != NULL && nodes->len > 0 ? g_ptr_array_index (nodes, 0) : NULL;
}

MusterHistory *
muster_field_value_get_history (MusterFieldValue *self)
{
  return muster_document_get_history (muster_model_get_document (self->model));
}

char *
muster_field_value_dup (MusterFieldValue *self)
{
  const MusterNode *node = muster_field_value_get_node (self);

  return node != NULL ? muster_key_dup (muster_model_get_schema (self->model), node, self->row->key)
                      : NULL;
}

void
muster_field_value_pick (MusterFieldValue *self, const char *value)
{
  muster_field_value_forget_typing (self);
  if (assign (self, value))
    g_signal_emit_by_name (self, "assigned");
}

void
muster_field_value_unset (MusterFieldValue *self)
{
  g_autoptr (GPtrArray) nodes =
    self->subject != NULL ? muster_form_subject_list_nodes (self->subject) : NULL;

  if (nodes != NULL)
    muster_model_unset (self->model, nodes, self->row->key);
}

void
muster_field_value_type (MusterFieldValue *self, const char *text)
{
  g_autoptr (GPtrArray) nodes = NULL;
  g_autofree char *typed = NULL;
  gboolean calculates;

  if (!muster_field_value_is_editable (self))
    return;
  if (self->typed == NULL) {
    nodes = muster_form_subject_list_nodes (self->subject);
    muster_field_value_forget_typing (self);
    muster_history_seal (muster_field_value_get_history (self));
    self->can_restore = nodes->len == 1;
    self->original = muster_field_value_dup (self);
    self->applied = g_strdup (self->original);
  }
  typed =
    muster_field_is_numeric (self->row->field) ? muster_number_from_input (text) : g_strdup (text);
  g_free (self->typed);
  self->typed = g_strdup (typed);
  refuse (self, NULL);
  if (!muster_field_is_numeric (self->row->field)) {
    draft (self, typed);
    return;
  }
  if (typed[0] == '\0' || g_str_equal (typed, "-") || g_str_equal (typed, "+"))
    return;

  /* A calculation starts from the value that was there before the typing. */
  calculates = make_assignment (self, typed).operation != MUSTER_OPERATION_SET;
  muster_history_begin (muster_field_value_get_history (self), self->subject);
  if (calculates || !assign (self, typed))
    restore (self);
  muster_history_end (muster_field_value_get_history (self));
  g_free (self->applied);
  self->applied = muster_field_value_dup (self);
  if (calculates)
    draft (self, typed);
}

gboolean
muster_field_value_commit (MusterFieldValue *self)
{
  g_autofree char *typed = g_strdup (self->typed);
  gboolean accepted = TRUE;

  if (typed == NULL)
    return TRUE;
  muster_history_begin (muster_field_value_get_history (self), self->subject);
  if (typed[0] == '\0' && is_optional (self))
    muster_field_value_unset (self);
  else if (typed[0] == '\0' && muster_field_is_numeric (self->row->field))
    restore (self);
  else
    accepted = assign (self, typed);
  muster_history_end (muster_field_value_get_history (self));
  if (accepted) {
    muster_history_seal (muster_field_value_get_history (self));
    end_typing (self);
  }
  return accepted;
}

void
muster_field_value_cancel (MusterFieldValue *self)
{
  muster_history_begin (muster_field_value_get_history (self), self->subject);
  restore (self);
  muster_history_end (muster_field_value_get_history (self));
  end_typing (self);
}

void
muster_field_value_forget_typing (MusterFieldValue *self)
{
  if (self->typed != NULL && self->subject != NULL)
    muster_history_drop_drafts (muster_field_value_get_history (self));
  g_clear_pointer (&self->typed, g_free);
  g_clear_pointer (&self->original, g_free);
  g_clear_pointer (&self->applied, g_free);
  g_clear_pointer (&self->refusal, g_free);
}
