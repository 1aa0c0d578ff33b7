/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-cargo.h"

#include "muster-name-pool.h"

/* Links can make a folder endless. */
#define MAX_DEPTH 16

struct _MusterCargo {
  MusterTree *from, *to;
  char *folder, *destination; /* both NULL unless a whole folder goes */
  GHashTable *renamed;        /* a path in that folder → where it goes */
  GHashTable *homes;          /* a lender's folder → the new one for the files from it */
  GPtrArray *borrowed;        /* their paths, in order */
  GHashTable *places;         /* one of those → where it goes */
  GHashTable *edits;          /* a path → MusterEdit */
  MusterNamePool *home_names; /* NULL until there is a home */
};

static GHashTable *
new_path_table (GDestroyNotify free_value)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_value);
}

static void
take_names (MusterNamePool *pool, MusterTree *tree, const char *folder)
{
  g_auto (GStrv) entries = muster_file_plan_list (muster_tree_get_plan (tree), folder);

  for (char **entry = entries; *entry != NULL; entry++)
    muster_name_pool_add (pool, *entry);
}

/* Returns: (transfer none) */
static const char *
ensure_home (MusterCargo *self, const char *lender, const char *heir)
{
  g_autofree char *lower = g_ascii_strdown (strrchr (lender, '/') + 1, -1);
  g_autofree char *wanted =
    g_strconcat ("from_", g_strcanon (lower, G_CSET_a_2_z G_CSET_DIGITS, '_'), NULL);

  if (self->home_names == NULL) {
    self->home_names = muster_name_pool_new ();
    take_names (self->home_names, self->to, heir);
    if (self->folder != NULL)
      take_names (self->home_names, self->from, self->folder);
  }
  if (!g_hash_table_contains (self->homes, lender))
    g_hash_table_insert (
      self->homes, g_strdup (lender),
      g_build_filename (heir, muster_name_pool_take (self->home_names, wanted), NULL));
  return g_hash_table_lookup (self->homes, lender);
}

/* A copy of such a file is a document of its own at once, which can be edited before it is saved.
 */
static gboolean
is_text (const char *name)
{
  return g_str_has_suffix (name, ".xml") || g_str_has_suffix (name, ".lng");
}

static gboolean
holds_texts (MusterCargo *self, const char *path, guint depth)
{
  MusterFilePlan *plan = muster_tree_get_plan (self->from);
  g_auto (GStrv) entries = NULL;

  if (depth == MAX_DEPTH || !muster_file_plan_will_be_folder (plan, path))
    return is_text (path) || g_hash_table_contains (self->edits, path);
  entries = muster_file_plan_list (plan, path);
  for (char **entry = entries; *entry != NULL; entry++) {
    g_autofree char *child = g_build_filename (path, *entry, NULL);

    if (holds_texts (self, child, depth + 1))
      return TRUE;
  }
  return FALSE;
}

static gboolean
ship_path (MusterCargo *self, const char *path, guint depth, GError **error)
{
  MusterFilePlan *from = muster_tree_get_plan (self->from), *to = muster_tree_get_plan (self->to);
  g_autofree char *destination = muster_cargo_map (self, path);
  g_autofree char *on_disk = muster_file_plan_locate (from, path);
  g_autoptr (MusterDocument) source = NULL;
  g_autoptr (MusterDocument) copy = NULL;
  g_auto (GStrv) entries = NULL;

  /* A link that leads nowhere has nothing to copy. */
  if (muster_file_plan_find_created (from, path) == NULL && on_disk != NULL &&
      !muster_file_plan_will_be_folder (from, path) &&
      !g_file_test (on_disk, G_FILE_TEST_IS_REGULAR))
    return TRUE;
  if (on_disk != NULL && !holds_texts (self, path, depth))
    return muster_file_plan_copy (to, from == to ? path : on_disk, destination, error);
  if (!muster_file_plan_will_be_folder (from, path)) {
    source = muster_tree_read_document (self->from, path, error);
    copy = source != NULL
             ? muster_document_copy_with (source, g_hash_table_lookup (self->edits, path), error)
             : NULL;
    if (copy == NULL)
      g_prefix_error (error, "%s: ", path);
    return copy != NULL && muster_file_plan_create (to, destination, copy, error);
  }
  if (!muster_file_plan_make_folder (to, destination, error))
    return FALSE;
  entries = muster_file_plan_list (from, path);
  for (char **entry = entries; *entry != NULL; entry++) {
    g_autofree char *child = g_build_filename (path, *entry, NULL);

    if (!ship_path (self, child, depth + 1, error))
      return FALSE;
  }
  return TRUE;
}

MusterCargo *
muster_cargo_new (MusterTree *from, MusterTree *to)
{
  MusterCargo *self = g_new (MusterCargo, 1);

  *self = (MusterCargo){ .from = from,
                         .to = to,
                         .renamed = new_path_table (g_free),
                         .homes = new_path_table (g_free),
                         .borrowed = g_ptr_array_new_with_free_func (g_free),
                         .places = new_path_table (g_free),
                         .edits = new_path_table ((GDestroyNotify) muster_edit_free) };
  return self;
}

void
muster_cargo_free (MusterCargo *self)
{
  g_clear_pointer (&self->home_names, muster_name_pool_free);
  g_hash_table_unref (self->edits);
  g_hash_table_unref (self->places);
  g_ptr_array_unref (self->borrowed);
  g_hash_table_unref (self->homes);
  g_hash_table_unref (self->renamed);
  g_free (self->folder);
  g_free (self->destination);
  g_free (self);
}

void
muster_cargo_add_folder (MusterCargo *self, const char *folder, const char *destination)
{
  g_return_if_fail (self->folder == NULL);
  self->folder = g_strdup (folder);
  self->destination = g_strdup (destination);
}

void
muster_cargo_rename (MusterCargo *self, const char *path, const char *name)
{
  g_autofree char *mapped = muster_cargo_map (self, path);
  g_autofree char *parent = g_path_get_dirname (mapped);

  g_hash_table_insert (self->renamed, g_strdup (path), g_build_filename (parent, name, NULL));
}

void
muster_cargo_borrow (MusterCargo *self, const char *path, const char *lender, const char *heir)
{
  if (g_hash_table_contains (self->places, path) || !muster_filename_is_within (path, lender) ||
      !muster_file_plan_will_exist (muster_tree_get_plan (self->from), path))
    return;
  g_ptr_array_add (self->borrowed, g_strdup (path));
  g_hash_table_insert (
    self->places, g_strdup (path),
    g_strconcat (ensure_home (self, lender, heir), path + strlen (lender), NULL));
}

void
muster_cargo_borrow_asset (MusterCargo *self, const MusterAssetUse *use, const char *lender,
                           const char *heir)
{
  g_auto (GStrv) textures = muster_asset_use_list_textures (use);

  muster_cargo_borrow (self, use->path, lender, heir);
  for (char **texture = textures; *texture != NULL; texture++)
    muster_cargo_borrow (self, *texture, lender, heir);
}

char *
muster_cargo_map (MusterCargo *self, const char *path)
{
  if (g_hash_table_contains (self->renamed, path))
    return g_strdup (g_hash_table_lookup (self->renamed, path));
  if (g_hash_table_contains (self->places, path))
    return g_strdup (g_hash_table_lookup (self->places, path));
  if (self->folder != NULL && muster_filename_is_within (path, self->folder))
    return g_strconcat (self->destination, path + strlen (self->folder), NULL);
  return g_strdup (path);
}

MusterEdit *
muster_cargo_edit (MusterCargo *self, const char *path, MusterDocument *document)
{
  if (!g_hash_table_contains (self->edits, path))
    g_hash_table_insert (self->edits, g_strdup (path), muster_document_new_edit (document));
  return g_hash_table_lookup (self->edits, path);
}

char *
muster_cargo_dup_value (MusterCargo *self, const MusterAssetUse *use, MusterAssetBase base)
{
  g_autofree char *document_path = muster_cargo_map (self, use->document_path);
  g_autofree char *wanted = muster_cargo_map (self, use->path);
  g_autofree char *folder = use->is_in_child_system ? g_path_get_dirname (document_path)
                                                    : muster_cargo_map (self, use->base.folder);
  g_autofree char *resolved = NULL;
  g_autofree char *named = NULL;

  base.folder = folder;
  resolved = muster_asset_path_resolve (base, use->reference->role, use->reference->target);
  named = resolved != NULL ? g_canonicalize_filename (resolved, NULL) : NULL;
  /* A path that leads nowhere is better left as it was written. */
  if (g_strcmp0 (named, wanted) == 0 || !muster_file_plan_will_exist (use->base.plan, use->path))
    return NULL;
  return muster_filename_relative_to (wanted, folder);
}

gboolean
muster_cargo_ship (MusterCargo *self, GError **error)
{
  MusterFilePlan *plan = muster_tree_get_plan (self->to);
  g_autoptr (GList) homes = g_hash_table_get_values (self->homes);

  if (self->folder != NULL && !ship_path (self, self->folder, 0, error))
    return FALSE;
  for (const GList *home = homes; home != NULL; home = home->next) {
    if (!muster_file_plan_make_folder (plan, home->data, error))
      return FALSE;
  }
  for (guint i = 0; i < self->borrowed->len; i++) {
    const char *path = g_ptr_array_index (self->borrowed, i);

    /* It may lie in a folder that is borrowed whole. */
    if (!muster_file_plan_will_exist (plan, g_hash_table_lookup (self->places, path)) &&
        !ship_path (self, path, 0, error))
      return FALSE;
  }
  return TRUE;
}
