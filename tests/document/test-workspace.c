/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Steps that create, move and delete files. */

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "muster-error.h"
#include "muster-folder.h"
#include "muster-save.h"
#include "muster-workspace-format.h"
#include "support.h"

typedef struct {
  Scratch *scratch;
  MusterHistory *history;
  MusterWorkspace *workspace;
} Fixture;

static const char *
at (Fixture *self, const char *name)
{
  return scratch_path (self->scratch, name);
}

static const MusterFileView *
view_of (Fixture *self)
{
  return muster_workspace_get_view (self->workspace);
}

static gboolean
save (Fixture *self, GError **error)
{
  g_autoptr (MusterSave) save = muster_save_new ();

  muster_save_add_workspace (save, self->workspace);
  return muster_save_run (save, &(MusterSaveOptions){ .deletion = MUSTER_DELETE_FOR_GOOD }, error);
}

static void
set_up (Fixture *self, gconstpointer data)
{
  self->scratch = scratch_new ();
  self->history = muster_history_new ();
  self->workspace = muster_workspace_new (at (self, "t"), self->history);
  muster_workspace_keep_files_in (self->workspace, at (self, "kept"));
  scratch_write (self->scratch, "t/a/a.xml", "a");
  scratch_write (self->scratch, "t/a/icon.png", "icon");
  scratch_write (self->scratch, "t/old/old.xml", "old");
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  g_object_unref (self->workspace);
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
  g_auto (GStrv) names = muster_file_view_list_folders (view_of (self), at (self, "t"));
  g_autofree char *joined = g_strjoinv (" ", names);

  g_assert_cmpstr (joined, ==, expected);
}

#define BEFORE "a/a.xml=a a/icon.png=icon old/old.xml=old "
#define AFTER "a/a.xml=new b/b.xml=a b/icon.png=icon "

/* Renames a to b, makes a new a, and deletes old. */
static void
change_all (Fixture *self)
{
  g_autoptr (MusterDocument) created = muster_document_new ("draft");

  muster_history_begin (self->history, NULL);
  g_assert_true (muster_workspace_move (self->workspace, at (self, "t/a"), at (self, "t/b"), NULL));
  g_assert_true (
    muster_workspace_move (self->workspace, at (self, "t/b/a.xml"), at (self, "t/b/b.xml"), NULL));
  g_assert_true (muster_workspace_create (self->workspace, at (self, "t/a/a.xml"), created, NULL));
  g_assert_true (muster_workspace_delete (self->workspace, at (self, "t/old"), NULL));
  muster_history_end (self->history);
  muster_document_set_text (created, "new");
}

static void
test_nothing_happens_before_the_save (Fixture *self, gconstpointer data)
{
  g_autofree char *origin = NULL;

  change_all (self);
  origin = muster_file_view_locate (view_of (self), at (self, "t/b/b.xml"));
  g_assert_cmpstr (origin, ==, at (self, "t/a/a.xml"));
  g_assert_false (muster_file_view_exists (view_of (self), at (self, "t/a/icon.png")));
  assert_folders (self, "a b");
  assert_disk (self, BEFORE);

  muster_history_undo (self->history, NULL);
  assert_folders (self, "a old");
  g_assert_true (muster_workspace_is_empty (self->workspace));
  muster_history_redo (self->history, NULL);
  g_assert_true (save (self, NULL));
  assert_disk (self, AFTER);
  g_assert_false (muster_history_can_undo (self->history));
}

static void
test_discard (Fixture *self, gconstpointer data)
{
  change_all (self);
  muster_workspace_discard (self->workspace);
  g_assert_true (save (self, NULL));
  assert_disk (self, BEFORE);
}

static void
test_refusals (Fixture *self, gconstpointer data)
{
  g_autoptr (MusterDocument) document = muster_document_new ("");

  g_assert_false (
    muster_workspace_move (self->workspace, at (self, "t/a"), at (self, "t/old"), NULL));
  g_assert_false (
    muster_workspace_move (self->workspace, at (self, "t/a"), at (self, "t/a/in"), NULL));
  g_assert_false (muster_workspace_delete (self->workspace, at (self, "t/none"), NULL));
  g_assert_false (
    muster_workspace_create (self->workspace, at (self, "t/a/a.xml"), document, NULL));
  g_assert_false (muster_history_can_undo (self->history));
}

static void
test_undo_after_the_save (Fixture *self, gconstpointer data)
{
  g_assert_true (muster_workspace_move (self->workspace, at (self, "t/a"), at (self, "t/b"), NULL));
  g_assert_true (save (self, NULL));
  muster_history_undo (self->history, NULL);
  assert_folders (self, "a old");
  g_assert_true (save (self, NULL));
  assert_disk (self, BEFORE);
}

/* The samples speak of the folder "/mods". */
static char *
read_sample (Fixture *self, const char *name)
{
  g_autoptr (GBytes) bytes =
    support_read (g_test_get_filename (G_TEST_DIST, "formats", name, NULL));
  GString *text = g_string_new (g_bytes_get_data (bytes, NULL));

  g_string_replace (text, "/mods/", at (self, "t/"), 0);
  return g_string_free (text, FALSE);
}

static void
test_obstacle_stops_all (Fixture *self, gconstpointer data)
{
  g_autoptr (GError) error = NULL;

  change_all (self);
  scratch_write (self->scratch, "t/a/b.xml", "obstacle");
  g_assert_false (save (self, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS);
  assert_disk (self, "a/a.xml=a a/b.xml=obstacle a/icon.png=icon old/old.xml=old ");

  g_assert_no_errno (g_unlink (at (self, "t/a/b.xml")));
  g_assert_true (save (self, NULL));
  assert_disk (self, AFTER);
}

static void
test_swap (Fixture *self, gconstpointer data)
{
  g_assert_true (muster_workspace_move (self->workspace, at (self, "t/a"), at (self, "t/x"), NULL));
  g_assert_true (
    muster_workspace_move (self->workspace, at (self, "t/old"), at (self, "t/a"), NULL));
  g_assert_true (
    muster_workspace_move (self->workspace, at (self, "t/x"), at (self, "t/old"), NULL));
  g_assert_true (save (self, NULL));
  assert_disk (self, "a/old.xml=old old/a.xml=a old/icon.png=icon ");
}

static void
test_copy_owns_its_bytes (Fixture *self, gconstpointer data)
{
  g_assert_true (muster_workspace_copy (self->workspace, at (self, "t/a/icon.png"),
                                        at (self, "t/new/icon.png"), NULL));
  g_assert_true (muster_file_delete (at (self, "t/a"), NULL));
  g_assert_true (save (self, NULL));
  assert_disk (self, "new/icon.png=icon old/old.xml=old ");
  g_assert_cmpuint (support_count_entries (at (self, "kept")), ==, 0);
}

static void
test_replacing_spares_later_work (Fixture *self, gconstpointer data)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static ("ours", 4);
  g_autoptr (GError) error = NULL;

  g_assert_true (muster_workspace_write (self->workspace, at (self, "t/a/icon.png"), bytes, NULL));
  scratch_write (self->scratch, "t/a/icon.png", "theirs");
  g_assert_false (save (self, &error));
  g_assert_error (error, MUSTER_ERROR, MUSTER_ERROR_CHANGED_ON_DISK);
  assert_disk (self, "a/a.xml=a a/icon.png=theirs old/old.xml=old ");
}

static void
test_new_file_outlives_its_folder (Fixture *self, gconstpointer data)
{
  g_autoptr (MusterDocument) document = muster_document_new ("new");

  g_assert_true (muster_workspace_create (self->workspace, at (self, "t/a/n.xml"), document, NULL));
  g_assert_true (muster_file_delete (at (self, "t/a"), NULL));
  g_assert_true (muster_file_view_find_created (view_of (self), at (self, "t/a/n.xml")) ==
                 document);
  g_assert_true (save (self, NULL));
  assert_disk (self, "a/n.xml=new old/old.xml=old ");
}

static void
test_revert_one_change (Fixture *self, gconstpointer data)
{
  change_all (self);
  g_assert_false (muster_workspace_revert (self->workspace, 0, NULL));
  g_assert_true (muster_workspace_revert (self->workspace, 4, NULL));
  g_assert_true (save (self, NULL));
  assert_disk (self, AFTER "old/old.xml=old ");
}

/* Both samples make the same changes. */
static void
test_sample (Fixture *self, gconstpointer name)
{
  g_autofree char *text = read_sample (self, name);
  g_autoptr (GString) failures = g_string_new (NULL);

  scratch_write (self->scratch, "t/a/models/m.g3d", "model");
  scratch_write (self->scratch, "t/a/my icon.png", "mine");
  scratch_write (self->scratch, "t/d.xml", "d");
  g_assert_no_errno (symlink ("a/my icon.png", at (self, "t/f.png")));
  g_assert_no_errno (symlink ("d.xml", at (self, "t/g.xml")));
  g_assert_true (muster_workspace_restore (self->workspace, text, failures, NULL));
  g_assert_cmpstr (failures->str, ==, "");
  g_assert_true (save (self, NULL));
  assert_disk (self, "b/a.xml=a b/icon.png=icon b/models/m.g3d=model b/my icon.png=mine c.xml=<c/> "
                     "e/models/m.g3d=model f.png=mine old/old.xml=old ");
  g_assert_false (g_file_test (at (self, "t/g.xml"), G_FILE_TEST_IS_SYMLINK));
}

static void
test_lost_source_costs_only_its_copy (Fixture *self, gconstpointer data)
{
  g_autofree char *text = read_sample (self, "plan-2");
  g_autoptr (GString) failures = g_string_new (NULL);

  g_assert_true (muster_workspace_restore (self->workspace, text, failures, NULL));
  g_assert_true (g_str_has_suffix (failures->str, "/t/b/models\n"));
  g_assert_true (save (self, NULL));
  assert_disk (self, "b/a.xml=a b/icon.png=icon c.xml=<c/> old/old.xml=old ");
}

static void
test_unfit_texts (Fixture *self, gconstpointer data)
{
  static const char *const damaged[] = {
    "", "[Plan]\nVersion=3\n[Change 1]\nKind=move\nPath=/a\nShown=/a\n",
    "[Plan]\nVersion=3\n[Change 1]\nKind=create\nPath=/a\nShown=/a\nLength=9\n\n[Text of /a]\ncut"
  };
  g_autoptr (GError) error = NULL;

  g_assert_false (muster_workspace_restore (self->workspace, "[Plan]\nVersion=4\n", NULL, &error));
  g_assert_error (error, MUSTER_ERROR, MUSTER_ERROR_NEWER_VERSION);
  for (gsize i = 0; i < G_N_ELEMENTS (damaged); i++)
    g_assert_false (muster_workspace_restore (self->workspace, damaged[i], NULL, NULL));
  g_assert_true (muster_workspace_is_empty (self->workspace));
}

static void
add_test (const char *name, void (*test) (Fixture *, gconstpointer), gconstpointer data)
{
  g_autofree char *path = g_strconcat ("/workspace/", name, NULL);

  g_test_add (path, Fixture, data, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  g_autoptr (Scratch) home = scratch_new ();

  /* G_TEST_OPTION_ISOLATE_DIRS would keep the user's trash out of it too, but it leaks. */
  g_setenv ("XDG_DATA_HOME", scratch_path (home, "data"), TRUE);
  g_setenv ("XDG_CACHE_HOME", scratch_path (home, "cache"), TRUE);
  g_test_init (&argc, &argv, NULL);
  add_test ("nothing-before-the-save", test_nothing_happens_before_the_save, NULL);
  add_test ("discard", test_discard, NULL);
  add_test ("refusals", test_refusals, NULL);
  add_test ("undo-after-the-save", test_undo_after_the_save, NULL);
  add_test ("obstacle", test_obstacle_stops_all, NULL);
  add_test ("swap", test_swap, NULL);
  add_test ("copy-owns-its-bytes", test_copy_owns_its_bytes, NULL);
  add_test ("replacing-spares-later-work", test_replacing_spares_later_work, NULL);
  add_test ("new-file-outlives-its-folder", test_new_file_outlives_its_folder, NULL);
  add_test ("revert-one-change", test_revert_one_change, NULL);
  add_test ("sample-2", test_sample, "plan-2");
  add_test ("sample-3", test_sample, "plan-3");
  add_test ("lost-source", test_lost_source_costs_only_its_copy, NULL);
  add_test ("unfit-texts", test_unfit_texts, NULL);
  return g_test_run ();
}
