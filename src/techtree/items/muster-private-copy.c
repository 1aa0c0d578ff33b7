/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-private-copy.h"

#include <glib/gi18n.h>

#include "muster-error.h"
#include "muster-other-trees.h"
#include "muster-tree-loader.h"

typedef struct {
  MusterTree *tree;
  MusterCopySet *copies;
  MusterAssetBase base; /* of the copies */
  GHashTable *seen;     /* of MusterReference: a particle file is walked for each of its users */

  /* The members below are NULL when the whole tree is copied. */
  MusterBatch *batch;
  const char *const *wanted;
  GPtrArray *originals; /* the real paths of what is copied */
} Copying;

static gboolean
holds_wanted (const Copying *self, const char *real)
{
  for (const char *const *path = self->wanted; *path != NULL; path++) {
    if (muster_filename_is_within (*path, real))
      return TRUE;
  }
  return FALSE;
}

static void
bring_borrowed (const MusterAssetUse *use, gpointer data)
{
  Copying *self = data;
  g_autofree char *real = NULL;
  g_autofree char *lender = g_path_get_dirname (use->path);

  if (muster_tree_holds (self->tree, use->path) || muster_copy_set_has (self->copies, use->path))
    return;
  real = muster_file_view_resolve (use->base.view, use->path);
  if (self->wanted != NULL && g_strv_contains (self->wanted, real))
    g_ptr_array_add (self->originals, g_steal_pointer (&real));
  else if (!muster_copy_set_has (self->copies, muster_tree_file_get_path (use->owner)) ||
           muster_asset_path_is_game_data (use->base.engine, use->reference->target))
    return;
  muster_copy_set_borrow_asset (self->copies, use, lender,
                                muster_tree_file_get_folder (use->owner));
}

static void
follow_path (const MusterAssetUse *use, gpointer data)
{
  Copying *self = data;
  const gboolean is_copied = muster_copy_set_has (self->copies, use->document_path);
  g_autofree char *value = is_copied || muster_copy_set_has (self->copies, use->path)
                             ? muster_copy_set_dup_value (self->copies, use, self->base)
                             : NULL;

  if (value == NULL || (!is_copied && self->batch == NULL) ||
      !g_hash_table_add (self->seen, (gpointer) use->reference))
    return;
  muster_edit_set_reference (
    is_copied ? muster_copy_set_edit (self->copies, use->document_path, use->document)
              : muster_batch_edit (self->batch, use->document_path),
    use->reference, value);
}

static gboolean
is_linked (const MusterFaction *faction)
{
  return faction->folder != NULL && !g_str_equal (faction->home, faction->folder) &&
         !muster_node_is (muster_tree_file_get_root (faction->file), "link");
}

static void
add_assets (Copying *self)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  self->seen = seen;
  muster_tree_prepare_for_edits (self->tree);
  muster_tree_walk_assets (self->tree, MUSTER_FOR_ALL_ENGINES, bring_borrowed, self);
  muster_tree_walk_assets (self->tree, MUSTER_FOR_ALL_ENGINES, follow_path, self);
  self->seen = NULL;
}

static void
add_if_wanted (Copying *self, const char *path, const char *destination)
{
  g_autofree char *real = muster_file_view_resolve (muster_tree_get_view (self->tree), path);

  if (!holds_wanted (self, real))
    return;
  muster_copy_set_add_folder (self->copies, path, destination);
  g_ptr_array_add (self->originals, g_steal_pointer (&real));
}

static void
add_links (Copying *self)
{
  const GPtrArray *factions = muster_tree_get_factions (self->tree);
  g_auto (GStrv) links = muster_tree_list_links_out (self->tree);

  for (char **link = links; *link != NULL; link++)
    add_if_wanted (self, *link, *link);
  for (guint i = 0; i < factions->len; i++) {
    const MusterFaction *faction = g_ptr_array_index (factions, i);

    if (is_linked (faction))
      add_if_wanted (self, faction->home, faction->folder);
  }
}

static void
revert_original (MusterTree *tree, const GPtrArray *documents, const char *real)
{
  for (guint i = 0; i < documents->len; i++) {
    MusterDocument *document = g_ptr_array_index (documents, i);

    if (muster_filename_is_within (muster_document_get_target (document), real))
      muster_document_revert (document);
  }
  muster_workspace_revert_below (muster_tree_get_workspace (tree), real);
}

gboolean
muster_tree_make_private_copies (MusterTree *tree, const char *const *paths, char **shown,
                                 GError **error)
{
  g_autoptr (MusterCopySet) copies = muster_copy_set_new (tree, muster_tree_get_workspace (tree));
  g_autoptr (MusterBatch) batch = muster_batch_new (tree);
  g_autoptr (GPtrArray) originals = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) documents = NULL;
  Copying copying = { .tree = tree,
                      .copies = copies,
                      .base = muster_tree_container_get_asset_base (MUSTER_TREE_CONTAINER (tree)),
                      .batch = batch,
                      .wanted = paths,
                      .originals = originals };

  add_links (&copying);
  add_assets (&copying);
  if (originals->len == 0)
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("Nothing in this tree leads to “%s”, so a copy would have no place"),
                        paths[0]);
  documents = muster_tree_list_documents (tree);
  muster_history_begin (muster_tree_get_history (tree), NULL);
  if (!muster_copy_set_apply (copies, error) || !muster_batch_apply (batch, error))
    return muster_tree_finish_step (tree, FALSE);
  for (guint i = 0; i < originals->len; i++)
    revert_original (tree, documents, g_ptr_array_index (originals, i));
  if (shown != NULL) {
    g_autofree char *original = *shown;

    *shown = muster_copy_set_map (copies, original);
  }
  return muster_tree_finish_step (tree, TRUE);
}

void
muster_copy_set_add_whole_tree (MusterCopySet *copies, MusterTree *tree, const char *destination)
{
  const GPtrArray *factions = muster_tree_get_factions (tree);
  Copying copying = { .tree = tree,
                      .copies = copies,
                      .base = { .engine = muster_tree_get_engine (tree),
                                .tech_folder = destination } };

  muster_copy_set_add_folder (copies, muster_tree_get_folder (tree), destination);
  for (guint i = 0; i < factions->len; i++) {
    const MusterFaction *faction = g_ptr_array_index (factions, i);
    g_autofree char *place =
      is_linked (faction) ? muster_copy_set_map (copies, faction->folder) : NULL;

    if (place != NULL)
      muster_copy_set_add_folder (copies, faction->home, place);
  }
  add_assets (&copying);
}
