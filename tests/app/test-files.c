/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Opening, saving and watching files, as the window does but without it. */

#include <glib/gstdio.h>
#include <unistd.h>

#include "../techtree/fixture.h"
#include "muster-file-opening.h"
#include "muster-saver.h"
#include "muster-watch.h"

#define GUARD "outpost/factions/settlers/units/guard/guard.xml"

static MusterSaverOutcome
save (MusterSaver *saver, MusterTree *tree)
{
  g_autoptr (GPtrArray) trees = g_ptr_array_new ();
  g_autoptr (GPtrArray) documents = muster_tree_list_documents (tree);
  g_auto (MusterSaverResult) result = { 0 };

  g_ptr_array_add (trees, tree);
  result = muster_saver_run (
    saver, &(MusterSaveJob){ .trees = trees, .documents = documents, .open_trees = trees });
  return result.outcome;
}

static void
test_opening (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  g_auto (MusterFileOpening) unit = { .path = g_strdup (scratch_path (outpost.scratch, GUARD)) };
  g_auto (MusterFileOpening) again = { .path = g_strdup (unit.path), .has_tree = TRUE };
  g_auto (MusterFileOpening) folder = { .path = g_strdup (outpost.scratch->folder) };
  g_auto (MusterFileOpening)
    other = { .path = g_strdup (scratch_write (outpost.scratch, "a.xml", "<html/>")) };
  g_autoptr (GError) error = NULL;

  g_assert_true (muster_file_opening_read (&unit, NULL));
  g_assert_true (MUSTER_IS_UNIT (muster_tree_find_file (unit.tree, unit.path)));
  g_assert_true (muster_file_opening_read (&again, NULL));
  g_assert_null (again.tree);
  scratch_write (outpost.scratch, "paths.xml", "<waypoints/>");
  g_assert_true (muster_file_opening_read (&folder, NULL));
  g_assert_cmpuint (folder.others->len, ==, 2);
  g_assert_false (muster_file_opening_read (&other, &error));
  g_assert_nonnull (error);
}

static void
test_saver_outcomes (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  g_autoptr (MusterSaver) saver = muster_saver_new (NULL);
  MusterUnit *guard = outpost_get_unit (&outpost, "guard");
  const char *path = scratch_path (outpost.scratch, GUARD);

  unit_replace (guard, "<unit>", "<unit> ");
  g_assert_cmpint (save (saver, outpost.tree), ==, MUSTER_SAVER_DONE);
  support_assert_file (path, unit_text (guard));

  unit_replace (guard, "<unit>", "<unit> ");
  scratch_write (outpost.scratch, GUARD, "<unit/>");
  g_assert_cmpint (save (saver, outpost.tree), ==, MUSTER_SAVER_CONFLICT);
  support_assert_file (path, "<unit/>");

  g_assert_no_errno (g_unlink (path));
  muster_document_check_disk (muster_unit_get_document (guard));
  g_assert_cmpint (save (saver, outpost.tree), ==, MUSTER_SAVER_GONE);
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
}

static void
test_saver_asks_before_changing_a_lender (void)
{
  g_auto (Outpost) lender = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  g_autoptr (MusterSaver) saver = muster_saver_new (NULL);
  const char *folder = scratch_path (lender.scratch, "other");
  const char *factions = scratch_path (lender.scratch, "other/factions");
  g_autoptr (MusterTree) tree = NULL;
  g_autofree char *owner = NULL;
  MusterUnit *guard;

  g_assert_true (muster_file_copy (muster_tree_get_folder (lender.tree), folder, NULL, NULL));
  g_assert_true (muster_file_delete (factions, NULL));
  g_assert_no_errno (symlink (scratch_path (lender.scratch, "outpost/factions"), factions));
  tree = muster_tree_open (folder, NULL, &(MusterTreeOptions){ 0 }, NULL);
  guard = muster_tree_find_by_full_name (tree, "settlers/guard");
  unit_replace (guard, "<unit>", "<unit> ");
  muster_saver_note_edit (saver, muster_unit_get_document (guard), tree);
  g_assert_cmpint (save (saver, tree), ==, MUSTER_SAVER_CHANGES_OTHER);
  support_assert_file (scratch_path (lender.scratch, GUARD),
                       unit_text (outpost_get_unit (&lender, "guard")));

  owner = muster_tree_dup_lender (tree, muster_unit_get_document (guard));
  muster_tree_allow_editing_other (tree, owner);
  g_assert_cmpint (save (saver, tree), ==, MUSTER_SAVER_DONE);
  support_assert_file (scratch_path (lender.scratch, GUARD), unit_text (guard));
}

static void
test_watch (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (GArray) sources = muster_sources_new ();
  guint calls = 0;
  MusterWatch *watch = muster_watch_new ((GSourceOnceFunc) support_count, &calls);

  scratch_write (scratch, "folder/old", "");
  muster_sources_add (sources, scratch_path (scratch, "folder"));
  muster_sources_add (sources, scratch_path (scratch, "missing"));
  /* This change comes before any monitor, so only its stamp can tell. */
  scratch_write (scratch, "missing", "1");
  muster_watch_set_sources (watch, sources);
  support_wait_for (&calls, 1);
  scratch_write (scratch, "missing", "2");
  support_wait_for (&calls, 2);
  scratch_write (scratch, "folder/new", "");
  support_wait_for (&calls, 3);
  muster_watch_free (watch);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/files/opening", test_opening);
  g_test_add_func ("/files/saver-outcomes", test_saver_outcomes);
  g_test_add_func ("/files/saver-asks-before-changing-a-lender",
                   test_saver_asks_before_changing_a_lender);
  g_test_add_func ("/files/watch", test_watch);
  return g_test_run ();
}
