/* SPDX-License-Identifier: GPL-3.0-or-later */

/* This file renames an item, together with its folder and the paths that lead into that. */

#include "muster-item-actions-private.h"

#include "muster-asset-uses.h"
#include "muster-command-names.h"
#include "muster-phrases.h"
#include "muster-rename-files.h"
#include "muster-rename-mentions.h"
#include "muster-translations.h"

typedef struct {
  MusterBatch *batch;
  const char *folder, *name;
  GHashTable *seen; /* of MusterReference: a particle file is walked for each of its users */
} Renaming;

static char *
resolve_asset (const char *value, gconstpointer data)
{
  const MusterAssetUse *use = data;
  g_autofree char *path = muster_asset_path_resolve (use->base, use->reference->role, value);

  return path != NULL ? g_canonicalize_filename (path, NULL) : NULL;
}

static void
rename_in_path (const MusterAssetUse *use, gpointer data)
{
  const Renaming *self = data;
  const MusterReference *reference = use->reference;
  g_autofree char *value =
    muster_path_rename_steps (reference->target, self->folder, self->name, resolve_asset, use);

  if (!g_str_equal (value, reference->target) &&
      g_hash_table_add (self->seen, (gpointer) reference))
    muster_edit_set_reference (muster_batch_edit (self->batch, use->document_path), reference,
                               value);
}

static gboolean
move_files (MusterTreeItem old, MusterTreeItem new, GError **error)
{
  g_autofree char *old_folder = muster_tree_item_dup_folder (old);
  g_autofree char *folder = muster_tree_item_dup_folder (new);
  g_autofree char *own_file = g_strdup_printf ("%s/%s.xml", folder, old.name);
  g_autofree char *file_name = g_strconcat (new.name, ".xml", NULL);

  if (!muster_tree_rename_file (old.tree, old_folder, new.name, error))
    return FALSE;
  if (muster_file_view_exists (muster_tree_get_view (old.tree), own_file) &&
      !muster_tree_rename_file (old.tree, own_file, file_name, error))
    return FALSE;
  return old.kind != MUSTER_TREE_ITEM_FACTION ||
         muster_tree_rename_language_files (old.tree, folder, old.name, new.name, error);
}

static gboolean
rename_extras (MusterTreeItem renamed, const char *old_name, MusterRenameExtras extras,
               GError **error)
{
  return ((extras & MUSTER_RENAME_TEXTS) == 0 ||
          muster_tree_item_respell_texts (
            renamed, muster_tree_item_kind_get_key_prefix (renamed.kind), old_name, error)) &&
         ((extras & MUSTER_RENAME_COMMANDS) == 0 ||
          muster_tree_item_rename_commands (renamed, old_name, error));
}

gboolean
muster_tree_item_rename_with (MusterTreeItem self, const char *name, MusterRenameExtras extras,
                              GError **error)
{
  g_autofree char *old_name = g_strdup (self.name);
  g_autofree char *folder = muster_tree_item_dup_folder (self);
  g_autoptr (MusterBatch) batch = muster_batch_new (self.tree);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  Renaming renaming = { .batch = batch, .folder = folder, .name = name, .seen = seen };
  MusterTreeItem renamed = self;

  renamed.name = name;
  muster_tree_prepare_for_edits (self.tree);
  if (!muster_tree_item_check_editable (self, error) ||
      !muster_tree_item_check_free (renamed, error))
    return FALSE;
  if (self.kind == MUSTER_TREE_ITEM_FACTION &&
      muster_node_is (muster_tree_file_get_root (muster_tree_item_find_file (self)), "link"))
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("A link must have the name of the faction that it leads to"));

  muster_batch_rename_mentions (batch, self, name);
  if (folder != NULL)
    muster_tree_walk_assets (self.tree, MUSTER_FOR_ALL_ENGINES, rename_in_path, &renaming);
  muster_history_begin (muster_tree_get_history (self.tree), NULL);
  return muster_tree_finish_step (self.tree,
                                  muster_batch_apply (batch, error) &&
                                    (folder == NULL || move_files (self, renamed, error)) &&
                                    rename_extras (renamed, old_name, extras, error));
}

gboolean
muster_tree_item_rename (MusterTreeItem self, const char *name, GError **error)
{
  return muster_tree_item_rename_with (self, name, 0, error);
}
