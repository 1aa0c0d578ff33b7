/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tree-save.h"

#include "muster-asset-uses.h"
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

/* Returns the position of the first deletion of @path or a folder above it that lies within
 * @folder. Without @path, any deletion there will do. Returns -1 if there is none. */
static int
find_deletion (MusterWorkspace *workspace, const char *folder, const char *path)
{
  const MusterFileView *view = muster_workspace_get_view (workspace);
  g_autoptr (GPtrArray) changes = muster_workspace_list_changes (workspace);
  g_autofree char *real_folder = muster_file_view_resolve (view, folder);
  g_autofree char *real = path != NULL && real_folder != NULL
                            ? g_strconcat (real_folder, path + strlen (folder), NULL)
                            : NULL;

  for (guint i = 0; real_folder != NULL && i < changes->len; i++) {
    const MusterFileChange *change = g_ptr_array_index (changes, i);

    if (change->kind == MUSTER_FILE_DELETE && !g_str_equal (change->path, real_folder) &&
        muster_filename_is_within (change->path, real_folder) &&
        (real == NULL || muster_filename_is_within (real, change->path)))
      return (int) i;
  }
  return -1;
}

/* Undoing a saved import plans to delete its files. If the text that names them then comes back, by
 * Revert or from another program, nothing in that folder is deleted: a model needs its textures. */
static void
keep_if_named (const MusterAssetUse *use, gpointer workspace)
{
  const char *folder = muster_tree_file_get_folder (use->owner);
  int position;

  if (!muster_filename_is_within (use->path, folder) ||
      muster_file_view_exists (muster_workspace_get_view (workspace), use->path))
    return;
  position = find_deletion (workspace, folder, use->path);
  while (position >= 0 && muster_workspace_revert (workspace, (guint) position, NULL))
    position = find_deletion (workspace, folder, NULL);
}

static gboolean
deletes_anything (MusterWorkspace *workspace)
{
  g_autoptr (GPtrArray) changes = muster_workspace_list_changes (workspace);

  for (guint i = 0; i < changes->len; i++) {
    if (((const MusterFileChange *) changes->pdata[i])->kind == MUSTER_FILE_DELETE)
      return TRUE;
  }
  return FALSE;
}

/* The step's end makes the tree look at its folders again, so it must come after the walk. */
static void
keep_named_files (MusterTree *tree)
{
  if (!deletes_anything (muster_tree_get_workspace (tree)))
    return;
  muster_history_begin (muster_tree_get_history (tree), NULL);
  muster_tree_walk_assets (tree, MUSTER_FOR_ALL_ENGINES, keep_if_named,
                           muster_tree_get_workspace (tree));
  muster_history_end (muster_tree_get_history (tree));
}

void
muster_tree_add_to_save (MusterTree *tree, MusterSave *save)
{
  g_autoptr (GPtrArray) documents = NULL;

  keep_named_files (tree);
  documents = muster_tree_list_documents (tree);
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
