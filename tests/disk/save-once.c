/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Saves a tree as the window does, with a recovery journal.
 *
 * Usage: save-once TREE JOURNAL [OLD NEW]
 * It recovers whatever the journal has. With two names, it also renames that unit and makes a new
 * one of the old name. */

#include <signal.h>

#include "muster-item-actions.h"
#include "muster-tree-loader.h"
#include "muster-tree-save.h"
#include "muster-unfinished-save.h"

static void
recover (MusterJournal *journal, const GPtrArray *found, MusterStore *store, MusterTree *tree)
{
  for (guint i = 0; i < found->len; i++) {
    MusterRecovery *recovery = g_ptr_array_index (found, i);

    g_assert_false (recovery->file_changed);
    if (muster_recovery_is_of_workspace (recovery))
      g_assert_true (muster_journal_recover_workspace (
        journal, recovery, muster_tree_get_workspace (tree), NULL, NULL));
    else
      g_assert_true (
        muster_journal_recover (journal, recovery, muster_store_lookup (store, recovery->path)));
  }
}

static void
edit (MusterTree *tree, const char *old_name, const char *name)
{
  const MusterTreeItem unit = { .tree = tree,
                                .kind = MUSTER_TREE_ITEM_UNIT,
                                .faction = g_ptr_array_index (muster_tree_get_factions (tree), 0),
                                .name = old_name };

  g_assert_true (muster_tree_item_rename (unit, name, NULL));
  g_assert_true (muster_tree_item_create (unit, NULL));
}

int
main (int argc, char **argv)
{
  g_autoptr (GString) notes = g_string_new (NULL);
  g_autoptr (MusterJournal) journal = muster_journal_new (argv[2]);
  g_autoptr (GPtrArray) found = muster_journal_list_recoveries (journal, notes);
  g_autoptr (MusterStore) store = muster_store_new ();
  g_autoptr (MusterTree) tree = NULL;
  g_autoptr (MusterSave) save = muster_save_new ();

  g_assert_true (muster_unfinished_saves_settle_around (argv[1], notes, NULL));
  tree = muster_tree_open (argv[1], NULL, &(MusterTreeOptions){ 0 }, NULL);
  g_signal_connect_swapped (store, "added", G_CALLBACK (muster_journal_watch), journal);
  muster_tree_join_store (tree, store);
  muster_journal_watch_workspace (journal, muster_tree_get_workspace (tree));
  recover (journal, found, store, tree);
  if (argc == 5)
    edit (tree, argv[3], argv[4]);
  muster_journal_flush (journal);

  /* This call marks the start of the save for whoever traces it, as it does in muster-cli. */
  (void) signal (SIGINT, SIG_DFL);
  muster_tree_add_to_save (tree, save);
  return muster_save_run (save, &(MusterSaveOptions){ .journal = journal }, NULL) ? 0 : 1;
}
