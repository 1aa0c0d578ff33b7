/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A tree whose folders change while it is open. */

#include <glib/gstdio.h>
#include <string.h>

#include "fixture.h"
#include "muster-tree-watcher.h"

#define UNITS "outpost/factions/settlers/units/"

static void
move (Outpost *outpost, const char *from, const char *to)
{
  g_assert_no_errno (
    g_rename (scratch_path (outpost->scratch, from), scratch_path (outpost->scratch, to)));
}

static void
test_unedited_unit_leaves (void)
{
  g_autoptr (MusterStore) store = muster_store_new ();
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  g_autoptr (MusterTreeWatcher) watcher = muster_tree_watcher_new (outpost.tree);
  guint changes = 0;

  muster_tree_join_store (outpost.tree, store);
  g_signal_connect_swapped (outpost.tree, "changed", G_CALLBACK (support_count), &changes);
  move (&outpost, UNITS "cart", "cart");
  support_wait_for (&changes, 1);
  g_assert_null (outpost_get_unit (&outpost, "cart"));
  move (&outpost, UNITS "hall/hall.xml", "hall.xml");
  support_wait_for (&changes, changes + 1);
  g_assert_null (outpost_get_unit (&outpost, "hall"));

  save_tree (outpost.tree);
  g_assert_false (
    g_file_test (scratch_path (outpost.scratch, UNITS "hall/hall.xml"), G_FILE_TEST_EXISTS));

  move (&outpost, "hall.xml", UNITS "hall/hall.xml");
  support_wait_for (&changes, changes + 1);
  g_assert_nonnull (outpost_get_unit (&outpost, "hall"));
}

static void
test_edited_unit_stays_and_blocks_nothing (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  MusterUnit *cart = outpost_get_unit (&outpost, "cart");
  MusterUnit *guard = outpost_get_unit (&outpost, "guard");
  g_autoptr (MusterSave) save = muster_save_new ();
  g_autoptr (GPtrArray) gone = NULL;

  unit_replace (cart, "<skills>", "<skills> ");
  unit_replace (guard, "<skills>", "<skills> ");
  move (&outpost, UNITS "cart", "cart");
  muster_tree_refresh (outpost.tree);
  g_assert_true (outpost_get_unit (&outpost, "cart") == cart);

  muster_tree_add_to_save (outpost.tree, save);
  gone = muster_save_take_gone (save);
  g_assert_cmpuint (gone->len, ==, 1);
  g_assert_true (muster_save_run (save, NULL, NULL));
  support_assert_file (muster_unit_get_path (guard), unit_text (guard));

  muster_document_revive (muster_unit_get_document (cart));
  g_assert_true (save_document (muster_unit_get_document (cart), NULL));
  support_assert_file (muster_unit_get_path (cart), unit_text (cart));
}

static void
test_undone_edit_keeps_a_gone_unit (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);

  unit_replace (outpost_get_unit (&outpost, "cart"), "<skills>", "<skills> ");
  move (&outpost, UNITS "cart", "cart");
  muster_history_undo (muster_tree_get_history (outpost.tree), NULL);
  muster_tree_refresh (outpost.tree);
  muster_history_redo (muster_tree_get_history (outpost.tree), NULL);
  g_assert_nonnull (strstr (unit_text (outpost_get_unit (&outpost, "cart")), "<skills> "));
}

static void
test_faction_leaves (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);

  move (&outpost, "outpost/factions/settlers", "settlers");
  muster_tree_refresh (outpost.tree);
  g_assert_cmpuint (muster_tree_get_factions (outpost.tree)->len, ==, 0);
}

static void
test_choosing_the_engine (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  MusterModel *cart = MUSTER_MODEL (outpost_get_unit (&outpost, "cart"));

  g_assert_cmpuint (muster_model_get_problems (cart)->len, ==, 0);
  muster_tree_choose_engine (outpost.tree, MUSTER_ENGINE_MEGAGLEST);
  g_assert_cmpint (muster_tree_get_detected_engine (outpost.tree), ==, MUSTER_ENGINE_GAE);
  g_assert_cmpuint (
    muster_problems_count (muster_model_get_problems (cart), MUSTER_SEVERITY_LOAD_ERROR), >, 0);
  muster_tree_choose_engine (outpost.tree, MUSTER_ENGINE_AUTOMATIC);
  g_assert_cmpuint (muster_model_get_problems (cart)->len, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/tree/unedited-unit-leaves", test_unedited_unit_leaves);
  g_test_add_func ("/tree/edited-unit-stays", test_edited_unit_stays_and_blocks_nothing);
  g_test_add_func ("/tree/faction-leaves", test_faction_leaves);
  g_test_add_func ("/tree/choosing-the-engine", test_choosing_the_engine);
  g_test_add_func ("/tree/undone-edit", test_undone_edit_keeps_a_gone_unit);
  return g_test_run ();
}
