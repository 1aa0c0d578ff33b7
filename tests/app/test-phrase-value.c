/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Typing a translation, without its widgets. */

#include "../techtree/fixture.h"
#include "muster-phrase-value.h"
#include "muster-tree-save.h"

static const MusterPhrase guard = { .key = (char *) "UnitTypeName_guard" };

typedef struct {
  Outpost outpost;
  MusterPhraseValue *value;
} Fixture;

static void
set_up (Fixture *self, gconstpointer data)
{
  self->outpost = outpost_open (MUSTER_ENGINE_MEGAGLEST);
  self->value = muster_phrase_value_new (self->outpost.tree, &guard, "german");
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  g_object_unref (self->value);
  outpost_close (&self->outpost);
}

static MusterDocument *
find_german (Fixture *self)
{
  g_autoptr (MusterLexicon) lexicon = muster_lexicon_new (self->outpost.tree);
  MusterTreeFile *file = muster_lexicon_find_file (lexicon, NULL, "german");

  return file != NULL ? muster_tree_file_get_document (file) : NULL;
}

static void
assert_bytes (GBytes *bytes, const char *expected)
{
  g_assert_nonnull (bytes);
  g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), expected,
                   strlen (expected));
}

static void
test_draft (Fixture *self, gconstpointer data)
{
  g_assert_true (muster_phrase_value_commit (self->value, "Wache", NULL));
  muster_phrase_value_type (self->value, "Posten");
  assert_bytes (muster_document_get_draft (find_german (self)), "UnitTypeName_guard=Posten\n");
  muster_phrase_value_cancel (self->value);
  g_assert_null (muster_document_get_draft (find_german (self)));
  assert_bytes (muster_document_get_index (find_german (self))->bytes,
                "UnitTypeName_guard=Wache\n");
}

static void
test_cancelling_leaves_no_file (Fixture *self, gconstpointer data)
{
  muster_phrase_value_type (self->value, "W");
  muster_phrase_value_type (self->value, "Wa");
  assert_bytes (muster_document_get_draft (find_german (self)), "UnitTypeName_guard=Wa\n");
  muster_phrase_value_cancel (self->value);
  g_assert_null (find_german (self));
  g_assert_false (muster_tree_is_modified (self->outpost.tree));
}

static void
test_a_first_text_is_one_step (Fixture *self, gconstpointer data)
{
  MusterHistory *history = muster_tree_get_history (self->outpost.tree);

  muster_phrase_value_type (self->value, "W");
  g_assert_true (muster_phrase_value_commit (self->value, "Wache", NULL));
  assert_bytes (muster_document_get_index (find_german (self))->bytes,
                "UnitTypeName_guard=Wache\n");
  muster_history_undo (history, NULL);
  g_assert_null (find_german (self));
  g_assert_false (muster_history_can_undo (history));
}

static void
test_cancelling_keeps_a_later_step (Fixture *self, gconstpointer data)
{
  muster_phrase_value_type (self->value, "W");
  g_assert_true (muster_tree_translate (
    self->outpost.tree, &(MusterPhrase){ .key = (char *) "Other" }, "german", "Anders", NULL));
  muster_phrase_value_cancel (self->value);
  assert_bytes (muster_document_get_index (find_german (self))->bytes, "Other=Anders\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/phrase-value/draft", Fixture, NULL, set_up, test_draft, tear_down);
  g_test_add ("/phrase-value/cancelling-leaves-no-file", Fixture, NULL, set_up,
              test_cancelling_leaves_no_file, tear_down);
  g_test_add ("/phrase-value/a-first-text-is-one-step", Fixture, NULL, set_up,
              test_a_first_text_is_one_step, tear_down);
  g_test_add ("/phrase-value/cancelling-keeps-a-later-step", Fixture, NULL, set_up,
              test_cancelling_keeps_a_later_step, tear_down);
  return g_test_run ();
}
