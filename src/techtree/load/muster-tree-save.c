/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tree-save.h"

#include "muster-tree-locate.h"

/* Returns: (transfer container) */
static GPtrArray *
list_modified (MusterTree *tree)
{
  g_autoptr (GPtrArray) documents = muster_tree_list_documents (tree);
  GPtrArray *modified = g_ptr_array_new ();

  for (guint i = 0; i < documents->len; i++) {
    if (muster_document_is_modified (g_ptr_array_index (documents, i)))
      g_ptr_array_add (modified, g_ptr_array_index (documents, i));
  }
  return modified;
}

static gboolean
share_an_edit (MusterTree *a, MusterTree *b)
{
  g_autoptr (GPtrArray) first = list_modified (a);
  g_autoptr (GPtrArray) second = list_modified (b);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  g_ptr_array_extend (first, second, NULL, NULL);
  for (guint i = 0; i < first->len; i++) {
    if (!g_hash_table_add (seen, g_ptr_array_index (first, i)))
      return TRUE;
  }
  return FALSE;
}

void
muster_tree_add_to_save (MusterTree *tree, MusterSave *save)
{
  g_autoptr (GPtrArray) documents = muster_tree_list_documents (tree);

  muster_save_add_workspace (save, muster_tree_get_workspace (tree));
  for (guint i = 0; i < documents->len; i++) {
    MusterDocument *document = g_ptr_array_index (documents, i);
    g_autofree char *owner = muster_document_is_modified (document)
                               ? muster_tree_locate_owner (muster_document_get_target (document))
                               : NULL;

    muster_save_add_document (save, document);
    /* If the save is interrupted, its record must also be found when the owning tree is opened. */
    if (owner != NULL)
      muster_save_add_home (save, owner);
  }
}

gboolean
muster_tree_will_write (MusterTree *tree, MusterDocument *document)
{
  g_autofree char *path =
    muster_document_is_modified (document)
      ? muster_file_view_follow (muster_tree_get_view (tree), muster_document_get_target (document))
      : NULL;

  return path != NULL;
}

gboolean
muster_tree_is_modified (MusterTree *tree)
{
  g_autoptr (GPtrArray) modified = list_modified (tree);

  return modified->len > 0 || !muster_workspace_is_empty (muster_tree_get_workspace (tree));
}

GPtrArray *
muster_tree_list_saved_together (MusterTree *tree, const GPtrArray *open)
{
  GPtrArray *trees = g_ptr_array_new ();

  g_ptr_array_add (trees, tree);
  for (guint known = 0; known < trees->len; known++) {
    for (guint i = 0; i < open->len; i++) {
      if (!g_ptr_array_find (trees, open->pdata[i], NULL) &&
          share_an_edit (trees->pdata[known], open->pdata[i]))
        g_ptr_array_add (trees, open->pdata[i]);
    }
  }
  return trees;
}
