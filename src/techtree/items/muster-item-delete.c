/* SPDX-License-Identifier: GPL-3.0-or-later */

/* This file deletes an item that has a folder, in such a way that the rest of the tree still
 * loads. */

#include "muster-item-actions-private.h"

#include "muster-mention-edit.h"

typedef struct {
  MusterTree *tree;
  const char *folder;
  char *heir; /* the folder that gets what is borrowed; NULL until somebody borrows */
  MusterCopySet *copies;
  MusterBatch *batch;
  GHashTable *seen; /* of MusterReference: a particle file is walked for each of its users */
} Deletion;

static gboolean
goes (const Deletion *self, const char *path)
{
  return muster_filename_is_within (path, self->folder);
}

static gboolean
is_by_borrower (const Deletion *self, const MusterAssetUse *use)
{
  const char *owner = muster_tree_file_get_path (use->owner);

  return !goes (self, owner) && muster_tree_holds (self->tree, owner);
}

static void
save_borrowed (const MusterAssetUse *use, gpointer data)
{
  Deletion *self = data;

  if (!is_by_borrower (self, use) || !goes (self, use->path))
    return;
  if (self->heir == NULL)
    self->heir = g_strdup (muster_tree_file_get_folder (use->owner));
  muster_copy_set_borrow_asset (self->copies, use, self->folder, self->heir);
}

static gboolean
leads_in (const Deletion *self, const MusterLink *link)
{
  return goes (self, link->target) && !goes (self, link->path);
}

static void
save_linked (Deletion *self, const MusterLink *link)
{
  MusterTreeFile *owner = muster_tree_find_owner (self->tree, link->path);

  if (self->heir == NULL)
    self->heir = owner != NULL ? g_strdup (muster_tree_file_get_folder (owner))
                               : g_path_get_dirname (link->path);
  muster_copy_set_borrow (self->copies, link->target, self->folder, self->heir);
}

static void
follow_borrowed (const MusterAssetUse *use, gpointer data)
{
  Deletion *self = data;
  g_autofree char *value = NULL;
  MusterEdit *edit;

  if (is_by_borrower (self, use) && (goes (self, use->path) || goes (self, use->document_path)))
    value = muster_copy_set_dup_value (self->copies, use, use->base);
  if (value == NULL || !g_hash_table_add (self->seen, (gpointer) use->reference))
    return;
  edit = goes (self, use->document_path)
           ? muster_copy_set_edit (self->copies, use->document_path, use->document)
           : muster_batch_edit (self->batch, use->document_path);
  muster_edit_set_reference (edit, use->reference, value);
}

static void
remove_mentions (Deletion *self, MusterTreeItem item)
{
  g_autoptr (GArray) mentions = muster_tree_item_list_mentions (item);

  for (guint next = 0; next < mentions->len;) {
    MusterTreeFile *file = g_array_index (mentions, MusterMention, next).file;
    g_autoptr (GPtrArray) references = muster_mentions_take_file (mentions, &next);

    if (!goes (self, muster_tree_file_get_path (file)))
      muster_edit_remove_references (muster_batch_edit_file (self->batch, file), references);
  }
}

static gboolean
follow_links (Deletion *self, GError **error)
{
  g_autoptr (GArray) links = muster_tree_list_links (self->tree);

  for (guint i = 0; i < links->len; i++) {
    const MusterLink *link = &g_array_index (links, MusterLink, i);
    g_autofree char *folder = g_path_get_dirname (link->path);
    g_autofree char *target = muster_copy_set_map (self->copies, link->target);
    g_autofree char *text = muster_filename_relative_to (target, folder);

    if (leads_in (self, link) && !goes (self, target) &&
        !muster_workspace_link (muster_tree_get_workspace (self->tree), link->path, text, error))
      return FALSE;
  }
  return TRUE;
}

gboolean
muster_tree_item_delete (MusterTreeItem self, GError **error)
{
  g_autofree char *folder = muster_tree_item_dup_folder (self);
  g_autoptr (MusterCopySet) copies =
    muster_copy_set_new (self.tree, muster_tree_get_workspace (self.tree));
  g_autoptr (MusterBatch) batch = muster_batch_new (self.tree);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) links = muster_tree_list_links (self.tree);
  Deletion deletion = {
    .tree = self.tree, .folder = folder, .copies = copies, .batch = batch, .seen = seen
  };

  muster_tree_prepare_for_edits (self.tree);
  if (!muster_tree_item_check_editable (self, error))
    return FALSE;
  g_return_val_if_fail (folder != NULL, FALSE);

  muster_tree_walk_assets (self.tree, MUSTER_FOR_ALL_ENGINES, save_borrowed, &deletion);
  for (guint i = 0; i < links->len; i++) {
    if (leads_in (&deletion, &g_array_index (links, MusterLink, i)))
      save_linked (&deletion, &g_array_index (links, MusterLink, i));
  }
  g_clear_pointer (&deletion.heir, g_free);
  muster_tree_walk_assets (self.tree, MUSTER_FOR_ALL_ENGINES, follow_borrowed, &deletion);
  remove_mentions (&deletion, self);

  muster_history_begin (muster_tree_get_history (self.tree), NULL);
  return muster_tree_finish_step (
    self.tree, muster_copy_set_apply (copies, error) && muster_batch_apply (batch, error) &&
                 follow_links (&deletion, error) &&
                 muster_workspace_delete (muster_tree_get_workspace (self.tree), folder, error));
}
