/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Steps that create, move and delete files. */

#include <glib/gstdio.h>
#include <string.h>

#include "muster-error.h"
#include "muster-file-operation.h"
#include "muster-file-plan.h"
#include "support.h"

typedef struct {
  Scratch *scratch;
  MusterHistory *history;
  MusterFilePlan *plan;
} Fixture;

static const char *
at (Fixture *self, const char *name)
{
  return scratch_path (self->scratch, name);
}

static void
set_up (Fixture *self, gconstpointer data)
{
  self->scratch = scratch_new ();
  self->history = muster_history_new ();
  self->plan = muster_file_plan_new (at (self, "t"), self->history);
  scratch_write (self->scratch, "t/a/a.xml", "a");
  scratch_write (self->scratch, "t/a/icon.png", "icon");
  scratch_write (self->scratch, "t/old/old.xml", "old");
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  g_object_unref (self->plan);
  g_object_unref (self->history);
  scratch_free (self->scratch);
}

/* @expected has "name=contents " for each file on disk. */
static void
assert_disk (Fixture *self, const char *expected)
{
  g_autoptr (GPtrArray) paths = support_list_files (at (self, "t"), "");
  g_autoptr (GString) found = g_string_new (NULL);

  for (guint i = 0; i < paths->len; i++) {
    const char *path = g_ptr_array_index (paths, i);
    g_autofree char *text = NULL;

    if (g_file_get_contents (path, &text, NULL, NULL))
      g_string_append_printf (found, "%s=%s ", path + strlen (at (self, "t/")), text);
  }
  g_assert_cmpstr (found->str, ==, expected);
}

static void
assert_folders (Fixture *self, const char *expected)
{
  g_auto (GStrv) names = muster_file_plan_list_folders (self->plan, at (self, "t"));
  g_autofree char *joined = g_strjoinv (" ", names);

  g_assert_cmpstr (joined, ==, expected);
}

#define BEFORE "a/a.xml=a a/icon.png=icon old/old.xml=old "
#define AFTER "a/a.xml=new b/b.xml=a b/icon.png=icon "

/* Renames a to b, makes a new a, and deletes old. */
static void
plan_all (Fixture *self)
{
  g_autoptr (MusterDocument) created = muster_document_new ("draft");

  muster_history_begin (self->history, NULL);
  g_assert_true (muster_file_plan_move (self->plan, at (self, "t/a"), at (self, "t/b"), NULL));
  g_assert_true (
    muster_file_plan_move (self->plan, at (self, "t/b/a.xml"), at (self, "t/b/b.xml"), NULL));
  g_assert_true (muster_file_plan_create (self->plan, at (self, "t/a/a.xml"), created, NULL));
  g_assert_true (muster_file_plan_delete (self->plan, at (self, "t/old"), NULL));
  muster_history_end (self->history);
  muster_document_set_text (created, "new");
}

static void
test_nothing_happens_before_the_save (Fixture *self, gconstpointer data)
{
  g_autofree char *origin = NULL;

  plan_all (self);
  origin = muster_file_plan_locate (self->plan, at (self, "t/b/b.xml"));
  g_assert_cmpstr (origin, ==, at (self, "t/a/a.xml"));
  g_assert_false (muster_file_plan_will_exist (self->plan, at (self, "t/a/icon.png")));
  assert_folders (self, "a b");
  assert_disk (self, BEFORE);

  muster_history_undo (self->history, NULL);
  assert_folders (self, "a old");
  g_assert_false (muster_document_is_modified (muster_file_plan_get_record (self->plan)));
  muster_history_redo (self->history, NULL);
  g_assert_true (muster_file_plan_carry_out (self->plan, NULL, MUSTER_DELETE_FOR_GOOD, NULL));
  assert_disk (self, AFTER);
  g_assert_false (muster_history_can_undo (self->history));
}

static void
test_discard (Fixture *self, gconstpointer data)
{
  plan_all (self);
  muster_file_plan_discard (self->plan);
  g_assert_true (muster_file_plan_carry_out (self->plan, NULL, MUSTER_DELETE_FOR_GOOD, NULL));
  assert_disk (self, BEFORE);
}

static void
test_refusals (Fixture *self, gconstpointer data)
{
  g_autoptr (MusterDocument) document = muster_document_new ("");

  g_assert_false (muster_file_plan_move (self->plan, at (self, "t/a"), at (self, "t/old"), NULL));
  g_assert_false (muster_file_plan_move (self->plan, at (self, "t/a"), at (self, "t/a/in"), NULL));
  g_assert_false (muster_file_plan_delete (self->plan, at (self, "t/none"), NULL));
  g_assert_false (muster_file_plan_create (self->plan, at (self, "t/a/a.xml"), document, NULL));
  g_assert_false (muster_history_can_undo (self->history));
}

static void
test_undo_after_the_save (Fixture *self, gconstpointer data)
{
  g_assert_true (muster_file_plan_move (self->plan, at (self, "t/a"), at (self, "t/b"), NULL));
  g_assert_true (muster_file_plan_carry_out (self->plan, NULL, MUSTER_DELETE_FOR_GOOD, NULL));
  muster_history_undo (self->history, NULL);
  assert_folders (self, "a old");
  g_assert_true (muster_file_plan_carry_out (self->plan, NULL, MUSTER_DELETE_FOR_GOOD, NULL));
  assert_disk (self, BEFORE);
}

/* As the next start does. */
static void
recover_and_save (Fixture *self)
{
  g_autoptr (MusterJournal) journal = muster_journal_new (at (self, "journal"));
  g_autoptr (GPtrArray) found = muster_journal_list_recoveries (journal);
  g_autoptr (GError) error = NULL;

  g_object_unref (self->plan);
  self->plan = muster_file_plan_new (at (self, "t"), self->history);
  g_assert_cmpuint (found->len, ==, 1);
  muster_file_plan_restore (self->plan, ((MusterRecovery *) g_ptr_array_index (found, 0))->text,
                            &error);
  g_assert_no_error (error);
  g_assert_true (muster_file_plan_carry_out (self->plan, NULL, MUSTER_DELETE_FOR_GOOD, NULL));
  assert_disk (self, AFTER);
}

static void
test_save_that_fails_half_way (Fixture *self, gconstpointer data)
{
  MusterJournal *journal = muster_journal_new (at (self, "journal"));

  muster_journal_watch (journal, muster_file_plan_get_record (self->plan));
  plan_all (self);
  scratch_write (self->scratch, "t/a/b.xml", "obstacle");
  g_assert_false (muster_file_plan_carry_out (self->plan, journal, MUSTER_DELETE_FOR_GOOD, NULL));
  assert_disk (self, "b/a.xml=a b/b.xml=obstacle b/icon.png=icon old/old.xml=old ");
  g_object_unref (journal);

  g_assert_no_errno (g_unlink (at (self, "t/b/b.xml")));
  recover_and_save (self);
}

static void
test_kill_before_the_journal_knows (Fixture *self, gconstpointer data)
{
  MusterJournal *journal = muster_journal_new (at (self, "journal"));

  muster_journal_watch (journal, muster_file_plan_get_record (self->plan));
  plan_all (self);
  g_object_unref (journal);
  g_assert_no_errno (g_rename (at (self, "t/a"), at (self, "t/b")));
  recover_and_save (self);
}

static char *
read_sample (const char *name)
{
  char *text = NULL;

  g_assert_true (g_file_get_contents (g_test_get_filename (G_TEST_DIST, "formats", name, NULL),
                                      &text, NULL, NULL));
  return text;
}

/* The second starts with the operations of the first. */
static void
test_samples (void)
{
  g_autofree char *first = read_sample ("plan-1");
  g_autofree char *second = read_sample ("plan-2");
  g_autoptr (GPtrArray) old = muster_file_operations_parse (first, NULL);
  g_autoptr (GPtrArray) new = muster_file_operations_parse (second, NULL);
  g_autofree char *old_again = muster_file_operations_serialize (old);
  g_autofree char *new_again = muster_file_operations_serialize (new);
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (old->len, ==, 3);
  g_assert_true (g_str_has_prefix (second, old_again));
  g_assert_cmpstr (new_again, ==, second);
  g_assert_null (muster_file_operations_parse ("[Plan]\nVersion=3\n", &error));
  g_assert_error (error, MUSTER_ERROR, MUSTER_ERROR_NEWER_VERSION);
  g_assert_null (muster_file_operations_parse ("[Operation 1]\nMove=file:///a\n", NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/plan/nothing-before-the-save", Fixture, NULL, set_up,
              test_nothing_happens_before_the_save, tear_down);
  g_test_add ("/plan/discard", Fixture, NULL, set_up, test_discard, tear_down);
  g_test_add ("/plan/refusals", Fixture, NULL, set_up, test_refusals, tear_down);
  g_test_add ("/plan/undo-after-the-save", Fixture, NULL, set_up, test_undo_after_the_save,
              tear_down);
  g_test_add ("/plan/fails-half-way", Fixture, NULL, set_up, test_save_that_fails_half_way,
              tear_down);
  g_test_add ("/plan/kill", Fixture, NULL, set_up, test_kill_before_the_journal_knows, tear_down);
  g_test_add_func ("/plan/samples", test_samples);
  return g_test_run ();
}
