/* SPDX-License-Identifier: GPL-3.0-or-later */

/* This file renames an item, together with its folder and the paths that lead into that. */

#include "muster-item-actions-private.h"

#include "muster-asset-uses.h"
#include "muster-rename-mentions.h"

typedef struct {
  MusterBatch *batch;
  const char *folder, *name;
  GHashTable *seen; /* of MusterReference: a particle file is walked for each of its users */
} Renaming;

/* A ResolveFunc returns the canonical path that @value names, or NULL. */
typedef char *(*ResolveFunc) (const char *value, gconstpointer data);

/* Returns the path @value with @name for each component that resolves to @old_path. The rest keeps
 * its spelling, so that renaming back restores @value exactly. */
static char *
rename_steps (const char *value, const char *old_path, const char *name, ResolveFunc resolve,
              gconstpointer data)
{
  const char *old_name = strrchr (old_path, '/') + 1;
  g_auto (GStrv) steps = g_strsplit (value, "/", -1);
  gsize length = 0;

  for (char **step = steps; *step != NULL; step++) {
    g_autofree char *so_far = g_strndup (value, length + strlen (*step));
    g_autofree char *path = g_str_equal (*step, old_name) ? resolve (so_far, data) : NULL;

    length += strlen (*step) + 1;
    if (g_strcmp0 (path, old_path) == 0) {
      g_free (*step);
      *step = g_strdup (name);
    }
  }
  return g_strjoinv ("/", steps);
}

static char *
resolve_asset (const char *value, gconstpointer data)
{
  const MusterAssetUse *use = data;
  g_autofree char *path = muster_asset_path_resolve (use->base, use->reference->role, value);

  return path != NULL ? g_canonicalize_filename (path, NULL) : NULL;
}

static char *
resolve_link (const char *value, gconstpointer folder)
{
  return g_canonicalize_filename (value, folder);
}

static void
rename_in_path (const MusterAssetUse *use, gpointer data)
{
  const Renaming *self = data;
  const MusterReference *reference = use->reference;
  g_autofree char *value =
    rename_steps (reference->target, self->folder, self->name, resolve_asset, use);

  if (!g_str_equal (value, reference->target) &&
      g_hash_table_add (self->seen, (gpointer) reference))
    muster_edit_set_reference (muster_batch_edit (self->batch, use->document_path), reference,
                               value);
}

/* Renames the file or folder at @path to @name, and updates the tree's symbolic links to it. */
static gboolean
move_with_links (MusterTree *tree, const char *path, const char *name, GError **error)
{
  MusterWorkspace *workspace = muster_tree_get_workspace (tree);
  g_autoptr (GArray) links = muster_tree_list_links (tree);
  g_autofree char *parent = g_path_get_dirname (path);
  g_autofree char *destination = g_build_filename (parent, name, NULL);

  if (!muster_workspace_move (workspace, path, destination, error))
    return FALSE;
  for (guint i = 0; i < links->len; i++) {
    const MusterLink *link = &g_array_index (links, MusterLink, i);
    g_autofree char *folder = g_path_get_dirname (link->path);
    g_autofree char *text = rename_steps (link->text, path, name, resolve_link, folder);
    g_autofree char *moved = muster_filename_is_within (link->path, path)
                               ? g_strconcat (destination, link->path + strlen (path), NULL)
                               : g_strdup (link->path);

    if (!g_str_equal (text, link->text) && !muster_workspace_link (workspace, moved, text, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
move_translations (MusterTreeItem old, const char *folder, const char *name, GError **error)
{
  g_autofree char *lang = g_build_filename (folder, "lang", NULL);
  g_auto (GStrv) entries = muster_file_view_list (muster_tree_get_view (old.tree), lang);

  for (char **entry = entries; *entry != NULL; entry++) {
    g_autofree char *path = g_build_filename (lang, *entry, NULL);
    g_autofree char *renamed = muster_translation_dup_file_name (*entry, old.name, name);

    if (renamed != NULL && !move_with_links (old.tree, path, renamed, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
move_files (MusterTreeItem old, MusterTreeItem new, GError **error)
{
  g_autofree char *old_folder = muster_tree_item_dup_folder (old);
  g_autofree char *folder = muster_tree_item_dup_folder (new);
  g_autofree char *own_file = g_strdup_printf ("%s/%s.xml", folder, old.name);
  g_autofree char *file_name = g_strconcat (new.name, ".xml", NULL);

  if (!move_with_links (old.tree, old_folder, new.name, error))
    return FALSE;
  if (muster_file_view_exists (muster_tree_get_view (old.tree), own_file) &&
      !move_with_links (old.tree, own_file, file_name, error))
    return FALSE;
  return old.kind != MUSTER_TREE_ITEM_FACTION || move_translations (old, folder, new.name, error);
}

char *
muster_translation_dup_file_name (const char *entry, const char *old_name, const char *name)
{
  const gsize length = strlen (old_name);

  if (strncmp (entry, old_name, length) != 0 || entry[length] != '_' ||
      !g_str_has_suffix (entry, ".lng"))
    return NULL;
  return g_strconcat (name, entry + length, NULL);
}

gboolean
muster_tree_item_rename (MusterTreeItem self, const char *name, GError **error)
{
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
                                    (folder == NULL || move_files (self, renamed, error)));
}
