/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Typing into a form's row, without its widgets. */

#include "../techtree/fixture.h"
#include "muster-field-value.h"

typedef struct {
  Outpost outpost;
  MusterFormSubject *subject;
  GArray *rows;
  MusterFieldValue *speed;
  char *before;
} Fixture;

static void
set_up (Fixture *self, gconstpointer data)
{
  MusterUnit *guard;
  const MusterNode *skill;

  self->outpost = outpost_open (MUSTER_ENGINE_MEGAGLEST);
  guard = outpost_get_unit (&self->outpost, "guard");
  skill = unit_skill (guard, "move_skill");
  muster_document_select (muster_unit_get_document (guard), skill);
  self->subject = muster_form_subject_new (MUSTER_MODEL (guard));
  muster_form_subject_follow_selection (self->subject, "skill");
  self->rows = muster_form_lay_out (muster_model_get_schema (MUSTER_MODEL (guard)), skill, FALSE);
  for (guint i = 0; self->speed == NULL; i++) {
    if (g_strcmp0 (g_array_index (self->rows, MusterFormRow, i).key, "speed") == 0)
      self->speed =
        muster_field_value_new (self->subject, &g_array_index (self->rows, MusterFormRow, i));
  }
  self->before = muster_field_value_dup (self->speed);
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  muster_field_value_detach (self->speed);
  g_object_unref (self->speed);
  g_array_unref (self->rows);
  g_object_unref (self->subject);
  g_free (self->before);
  outpost_close (&self->outpost);
}

static void
assert_speed (Fixture *self, const char *expected)
{
  g_autofree char *value = muster_field_value_dup (self->speed);

  g_assert_cmpstr (value, ==, expected);
}

static void
test_keys_are_one_step (Fixture *self, gconstpointer data)
{
  muster_field_value_type (self->speed, "4");
  assert_speed (self, "4");
  muster_field_value_type (self->speed, "42");
  g_assert_true (muster_field_value_commit (self->speed));
  assert_speed (self, "42");
  muster_history_undo (muster_field_value_get_history (self->speed), NULL);
  assert_speed (self, self->before);
}

static void
test_refusal_restores (Fixture *self, gconstpointer data)
{
  muster_field_value_type (self->speed, "1");
  muster_field_value_type (self->speed, "1.5");
  assert_speed (self, self->before);
  g_assert_false (muster_field_value_commit (self->speed));
  g_assert_nonnull (self->speed->refusal);
}

static void
test_calculation_waits (Fixture *self, gconstpointer data)
{
  muster_field_value_pick (self->speed, "100");
  muster_field_value_type (self->speed, "*2");
  assert_speed (self, "100");
  g_assert_true (muster_field_value_commit (self->speed));
  assert_speed (self, "200");
}

static void
test_cancel (Fixture *self, gconstpointer data)
{
  muster_field_value_type (self->speed, "7");
  muster_field_value_cancel (self->speed);
  assert_speed (self, self->before);
  g_assert_null (self->speed->typed);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/field-value/keys-are-one-step", Fixture, NULL, set_up, test_keys_are_one_step,
              tear_down);
  g_test_add ("/field-value/refusal-restores", Fixture, NULL, set_up, test_refusal_restores,
              tear_down);
  g_test_add ("/field-value/calculation-waits", Fixture, NULL, set_up, test_calculation_waits,
              tear_down);
  g_test_add ("/field-value/cancel", Fixture, NULL, set_up, test_cancel, tear_down);
  return g_test_run ();
}
