/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "editor.h"

#include "muster-tree-loader.h"
#include "muster-tree-save.h"

void
editor_start (Editor *self, Scratch *scratch)
{
  self->store = muster_store_new ();
  self->journal = muster_journal_new (scratch_path (scratch, "journal"));
  g_signal_connect_swapped (self->store, "added", G_CALLBACK (muster_journal_watch), self->journal);
  for (int i = 0; i < N_TREES; i++) {
    self->trees[i] =
      muster_tree_open (mods_get_tree_path (scratch, i, NULL), NULL,
                        &(MusterTreeOptions){ .engine = MUSTER_ENGINE_MEGAGLEST }, NULL);
    muster_tree_join_store (self->trees[i], self->store);
    muster_journal_watch_workspace (self->journal, muster_tree_get_workspace (self->trees[i]));
  }
}

void
editor_kill (Editor *self)
{
  muster_journal_close (self->journal);
  g_clear_object (&self->trees[TREE_A]);
  g_clear_object (&self->trees[TREE_B]);
  g_clear_object (&self->store);
  g_clear_object (&self->journal);
}

gboolean
editor_recover (Editor *self, GString *notes)
{
  g_autoptr (GPtrArray) found = muster_journal_list_recoveries (self->journal, notes);

  for (guint i = 0; i < found->len; i++) {
    MusterRecovery *recovery = g_ptr_array_index (found, i);
    MusterDocument *document = muster_store_lookup (self->store, recovery->path);

    if (!muster_recovery_is_of_workspace (recovery) &&
        (document == NULL || !muster_journal_recover (self->journal, recovery, document)))
      return FALSE;
  }
  for (guint i = 0; i < found->len; i++) {
    MusterRecovery *recovery = g_ptr_array_index (found, i);
    MusterTree *tree = self->trees[strstr (recovery->path, "/mods/b/") != NULL ? TREE_B : TREE_A];

    if (muster_recovery_is_of_workspace (recovery) &&
        !muster_journal_recover_workspace (self->journal, recovery,
                                           muster_tree_get_workspace (tree), NULL, NULL))
      return FALSE;
  }
  return TRUE;
}

MusterTree *
editor_get_tree (const Editor *self, const Unit *unit)
{
  return self->trees[unit_get_tree (unit)];
}

MusterTreeItem
editor_get_item (const Editor *self, const Unit *unit)
{
  MusterTree *tree = editor_get_tree (self, unit);

  return (MusterTreeItem){ .tree = tree,
                           .kind = MUSTER_TREE_ITEM_UNIT,
                           .faction = g_ptr_array_index (muster_tree_get_factions (tree),
                                                         unit->faction == A_G),
                           .name = unit->name };
}

gboolean
editor_save (Editor *self, MusterTree *only, int chances, GError **error)
{
  g_autoptr (MusterSave) save = muster_save_new ();
  g_autoptr (GPtrArray) open = g_ptr_array_new ();
  g_autoptr (GPtrArray) trees = NULL;
  const MusterSaveOptions options = { .journal = self->journal,
                                      .deletion = MUSTER_DELETE_FOR_GOOD,
                                      .should_stop = count_down,
                                      .stop_data = &chances };

  g_ptr_array_add (open, self->trees[TREE_A]);
  g_ptr_array_add (open, self->trees[TREE_B]);
  trees = only != NULL ? muster_tree_list_saved_together (only, open) : g_ptr_array_ref (open);
  for (guint i = 0; i < trees->len; i++)
    muster_tree_add_to_save (g_ptr_array_index (trees, i), save);
  return muster_save_run (save, &options, error);
}

gboolean
editor_has_shared_edits (const Editor *self)
{
  g_autoptr (GPtrArray) first = muster_tree_list_documents (self->trees[TREE_A]);
  g_autoptr (GPtrArray) second = muster_tree_list_documents (self->trees[TREE_B]);

  for (guint i = 0; i < first->len; i++) {
    if (muster_document_is_modified (first->pdata[i]) &&
        g_ptr_array_find (second, first->pdata[i], NULL))
      return TRUE;
  }
  return FALSE;
}

gboolean
count_down (gpointer chances)
{
  return --*(int *) chances == 0;
}
