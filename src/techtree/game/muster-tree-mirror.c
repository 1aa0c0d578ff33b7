/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tree-mirror.h"

#include <glib/gi18n.h>

#include "muster-error.h"
#include "muster-file.h"
#include "muster-folder.h"
#include "muster-portal.h"
#include "muster-rename-files.h"

/* These limits stop the endless descent through a link to one of its own parent folders. */
#define MAX_DEPTH 16
#define MAX_FILES 200000

typedef struct {
  char *path;          /* within the folder of all trees */
  char *source;        /* nullable: the file on disk to link to or copy */
  GBytes *contents;    /* nullable: the bytes to write; with neither, it is a folder */
  gboolean is_unsaved; /* the next save takes @source away, so a link to it would not last */
} Entry;

struct _MusterTreeMirror {
  char *tree_folder, *name;
  GHashTable *changes;
  GArray *entries;
  /* The name of each tree that it may borrow from → its folder, or NULL if it is among the entries.
   */
  GHashTable *links;
};

static void
entry_clear (gpointer data)
{
  Entry *self = data;

  g_free (self->path);
  g_free (self->source);
  g_clear_pointer (&self->contents, g_bytes_unref);
}

static gboolean
add_file (MusterTreeMirror *self, MusterTree *tree, const char *path, const char *inner,
          GError **error)
{
  MusterTreeFile *file = muster_tree_find_file (tree, path);
  MusterDocument *document = muster_file_view_find_created (muster_tree_get_view (tree), path);
  g_autofree char *on_disk = muster_file_view_locate (muster_tree_get_view (tree), path);
  GBytes *changed = g_hash_table_lookup (self->changes, path);
  Entry entry = { 0 };

  if (document == NULL && file != NULL &&
      muster_document_is_modified (muster_tree_file_get_document (file)))
    document = muster_tree_file_get_document (file);
  if (changed != NULL)
    entry.contents = g_bytes_ref (changed);
  else if (document != NULL)
    entry.contents = muster_document_encode (document, error);
  else if (on_disk != NULL && g_file_test (on_disk, G_FILE_TEST_IS_REGULAR))
    entry.source = g_steal_pointer (&on_disk);
  if (entry.contents != NULL || entry.source != NULL) {
    entry.path = g_strdup (inner);
    entry.is_unsaved = g_strcmp0 (entry.source, path) != 0;
    g_array_append_val (self->entries, entry);
  }
  return document == NULL || entry.contents != NULL;
}

static gboolean
has_changes_in (MusterTreeMirror *self, const char *folder)
{
  GHashTableIter iter;
  gpointer path;

  g_hash_table_iter_init (&iter, self->changes);
  while (g_hash_table_iter_next (&iter, &path, NULL)) {
    if (muster_filename_is_within (path, folder) && !g_str_equal (path, folder))
      return TRUE;
  }
  return FALSE;
}

/* Returns: (transfer full): the names in @folder, with those that the changes add. */
static GPtrArray *
list_folder (MusterTreeMirror *self, MusterTree *tree, const char *folder)
{
  g_autofree GStrv own = muster_file_view_list (muster_tree_get_view (tree), folder);
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);
  GHashTableIter iter;
  gpointer path;

  for (char **name = own; *name != NULL; name++)
    g_ptr_array_add (names, *name);
  g_hash_table_iter_init (&iter, self->changes);
  while (g_hash_table_iter_next (&iter, &path, NULL)) {
    g_autofree char *name = NULL;
    const char *rest;

    if (!muster_filename_is_within (path, folder) || g_str_equal (path, folder))
      continue;
    rest = (const char *) path + strlen (folder) + 1;
    name = g_strndup (rest, strcspn (rest, "/"));
    if (!g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
      g_ptr_array_add (names, g_steal_pointer (&name));
  }
  return names;
}

static gboolean
add_folder (MusterTreeMirror *self, MusterTree *tree, const char *folder, const char *inner,
            guint depth, GError **error)
{
  g_autoptr (GPtrArray) names = list_folder (self, tree, folder);

  if (depth > MAX_DEPTH || self->entries->len > MAX_FILES)
    return muster_fail (
      error, MUSTER_ERROR_REFUSED,
      _ ("The tree has too many files, or a link that leads in a circle, at “%s”"), inner);
  g_array_append_vals (self->entries, &(Entry){ .path = g_strdup (inner) }, 1);
  for (guint i = 0; i < names->len; i++) {
    g_autofree char *path = g_build_filename (folder, names->pdata[i], NULL);
    g_autofree char *renamed = muster_tree_dup_name_after_folder (tree, path);
    g_autofree char *below =
      g_build_filename (inner, renamed != NULL ? renamed : names->pdata[i], NULL);

    if (!(muster_file_view_get_kind (muster_tree_get_view (tree), path) == MUSTER_FILE_FOLDER ||
              has_changes_in (self, path)
            ? add_folder (self, tree, path, below, depth + 1, error)
            : add_file (self, tree, path, below, error)))
      return FALSE;
  }
  return TRUE;
}

static void
link_neighbours (MusterTreeMirror *self, const char *folder)
{
  g_autofree char *parent = g_path_get_dirname (folder);
  g_auto (GStrv) names = muster_folder_list_folders (parent);

  for (char **name = names; *name != NULL; name++) {
    g_autofree char *other = g_build_filename (parent, *name, NULL);
    g_autofree char *tech_file = muster_tree_dup_file_in (other);

    if (!g_hash_table_contains (self->links, *name) &&
        g_file_test (tech_file, G_FILE_TEST_IS_REGULAR))
      g_hash_table_insert (self->links, g_strdup (*name), g_steal_pointer (&other));
  }
}

static gboolean
has_unsaved_work_in (MusterTree *tree, const char *folder)
{
  const GPtrArray *files = muster_tree_get_files (tree);

  for (guint i = 0; i < files->len; i++) {
    MusterTreeFile *file = g_ptr_array_index (files, i);

    if (muster_filename_is_within (muster_tree_file_get_path (file), folder) &&
        muster_tree_file_is_unsaved (file))
      return TRUE;
  }
  return FALSE;
}

/* Adds the tree in @folder, as it is in the editor. */
static gboolean
add_tree (MusterTreeMirror *self, MusterTree *tree, const char *folder, GError **error)
{
  g_autofree char *name = g_path_get_basename (folder);

  g_hash_table_insert (self->links, g_strdup (name), NULL);
  return add_folder (self, tree, folder, name, 0, error);
}

/* The game runs with another home than the user's. So each tree that a faction links to is put
 * beside the copy, wherever it was found. */
static gboolean
add_trees (MusterTreeMirror *self, MusterTree *tree, GError **error)
{
  const GPtrArray *files = muster_tree_get_files (tree);
  g_autoptr (GPtrArray) unpacked = g_ptr_array_new_with_free_func (g_free);

  if (!add_tree (self, tree, self->tree_folder, error))
    return FALSE;
  for (guint i = 0; i < files->len; i++) {
    MusterTreeFile *file = g_ptr_array_index (files, i);
    g_autofree char *lender = NULL;
    g_autofree char *name = NULL;

    if (muster_tree_file_get_kind (file) != MUSTER_TREE_FILE_FACTION)
      continue;
    lender = g_canonicalize_filename ("../..", muster_tree_file_get_folder (file));
    name = g_path_get_basename (lender);
    if (g_hash_table_contains (self->links, name))
      continue;
    if (!has_unsaved_work_in (tree, lender) && !has_changes_in (self, lender))
      g_hash_table_insert (self->links, g_steal_pointer (&name), g_steal_pointer (&lender));
    else if (add_tree (self, tree, lender, error))
      g_ptr_array_add (unpacked, g_steal_pointer (&lender));
    else
      return FALSE;
  }
  link_neighbours (self, self->tree_folder);
  for (guint i = 0; i < unpacked->len; i++)
    link_neighbours (self, g_ptr_array_index (unpacked, i));
  return TRUE;
}

static void
add_link (MusterTransaction *transaction, const char *path, const char *target)
{
  /* The game follows the link from outside Muster's sandbox, so it needs the host's path. */
  g_autofree char *on_host = muster_portal_dup_host_path (target);

  muster_transaction_add_link (transaction, path, on_host != NULL ? on_host : target);
}

static void
add_entry (MusterTransaction *transaction, const Entry *entry, const char *folder,
           MusterMirrorFiles files)
{
  g_autofree char *path = g_build_filename (folder, entry->path, NULL);

  if (entry->contents != NULL)
    muster_transaction_add_file (transaction, path, entry->contents);
  else if (entry->source == NULL)
    muster_transaction_add_folder (transaction, path);
  else if (files == MUSTER_MIRROR_LINKED && !entry->is_unsaved)
    add_link (transaction, path, entry->source);
  else
    muster_transaction_add_copy (transaction, path, entry->source);
}

/* Returns: (transfer full) (nullable): what the tree's @path becomes for @name, if it is the tech
 * file or one of its translations. */
static char *
dup_renamed (const MusterTreeMirror *self, const char *path, const char *name)
{
  g_autofree char *tech_file = g_strdup_printf ("%s/%s.xml", self->name, self->name);
  g_autofree char *translation = g_strdup_printf ("%s/lang/%s_", self->name, self->name);

  if (g_str_equal (path, tech_file))
    return g_strdup_printf ("%s/%s.xml", self->name, name);
  return g_str_has_prefix (path, translation)
           ? g_strdup_printf ("%s/lang/%s_%s", self->name, name, path + strlen (translation))
           : NULL;
}

/* The game looks for a tech file and its translations by the name of their folder. This renames
 * them to @name, and leaves out any file that was in their way. */
static void
rename_own_files (MusterTreeMirror *self, const char *name)
{
  g_autoptr (GHashTable) renamed = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < self->entries->len; i++) {
    Entry *entry = &g_array_index (self->entries, Entry, i);
    char *path = dup_renamed (self, entry->path, name);

    if (path == NULL)
      continue;
    g_free (entry->path);
    entry->path = path;
    g_hash_table_add (renamed, path);
  }
  for (guint i = self->entries->len; i > 0; i--) {
    const char *path = g_array_index (self->entries, Entry, i - 1).path;

    if (g_hash_table_contains (renamed, path) && g_hash_table_lookup (renamed, path) != path)
      g_array_remove_index (self->entries, i - 1);
  }
}

MusterTreeMirror *
muster_tree_mirror_new (MusterTree *tree, GHashTable *changes, GError **error)
{
  g_autoptr (MusterTreeMirror) self = g_new (MusterTreeMirror, 1);

  *self =
    (MusterTreeMirror){ .tree_folder = g_strdup (muster_tree_get_folder (tree)),
                        .name = g_path_get_basename (muster_tree_get_folder (tree)),
                        .changes = g_hash_table_ref (changes),
                        .entries = g_array_new (FALSE, FALSE, sizeof (Entry)),
                        .links = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free) };
  g_array_set_clear_func (self->entries, entry_clear);
  if (!add_trees (self, tree, error))
    return NULL;
  return g_steal_pointer (&self);
}

void
muster_tree_mirror_free (MusterTreeMirror *self)
{
  g_free (self->tree_folder);
  g_free (self->name);
  g_hash_table_unref (self->changes);
  g_array_unref (self->entries);
  g_hash_table_unref (self->links);
  g_free (self);
}

void
muster_tree_mirror_rename (MusterTreeMirror *self, const char *name)
{
  if (g_str_equal (name, self->name))
    return;
  rename_own_files (self, name);
  for (guint i = 0; i < self->entries->len; i++) {
    Entry *entry = &g_array_index (self->entries, Entry, i);
    g_autofree char *old = NULL;

    if (!muster_filename_is_within (entry->path, self->name))
      continue;
    old = entry->path;
    entry->path = g_strconcat (name, old + strlen (self->name), NULL);
  }
  g_hash_table_insert (self->links, g_strdup (name), NULL);
  g_hash_table_insert (self->links, self->name, g_strdup (name));
  self->name = g_strdup (name);
}

const char *
muster_tree_mirror_get_name (const MusterTreeMirror *self)
{
  return self->name;
}

gboolean
muster_tree_mirror_is_read_from (const MusterTreeMirror *self, const char *folder,
                                 const char *real_folder)
{
  g_autofree char *real = muster_file_resolve (self->tree_folder);
  gboolean is_inside = muster_filename_is_within (self->tree_folder, folder) ||
                       muster_filename_is_within (real, real_folder);

  for (guint i = 0; i < self->entries->len && !is_inside; i++) {
    const char *source = g_array_index (self->entries, Entry, i).source;
    g_autofree char *real_source = source != NULL ? muster_file_resolve (source) : NULL;

    is_inside = source != NULL && muster_filename_is_within (real_source, real_folder);
  }
  return is_inside;
}

void
muster_tree_mirror_write (const MusterTreeMirror *self, MusterTransaction *transaction,
                          const char *folder, MusterMirrorFiles files)
{
  GHashTableIter iter;
  gpointer name, target;

  for (guint i = 0; i < self->entries->len; i++)
    add_entry (transaction, &g_array_index (self->entries, Entry, i), folder, files);
  g_hash_table_iter_init (&iter, self->links);
  while (g_hash_table_iter_next (&iter, &name, &target)) {
    g_autofree char *path = g_build_filename (folder, name, NULL);

    if (target != NULL)
      add_link (transaction, path, target);
  }
}
