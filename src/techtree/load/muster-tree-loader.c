/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finding a tree on disk, and reading its folders as the engines do. */

#include "muster-tree-private.h"

#include <stdint.h>
#include <string.h>
#include <sys/stat.h>

#include "muster-parallel.h"

/* How far below a folder a search goes. Each folder is entered once, so links cannot loop. */
#define MAX_SEARCH_DEPTH 12
/* A file is at most this far below its faction: units/NAME/NAME.xml, or a folder deeper. */
#define MAX_FACTION_DEPTH 4

typedef struct {
  MusterTree *tree;
  GHashTable *documents; /* by identity, so that linked unit files are one document */
} Scan;

typedef struct {
  const MusterTreeOptions *options; /* nullable */
  const MusterFaction *faction;
  MusterDocument **documents; /* for each of its unit names; NULL where none was read */
} UnitFiles;

static gboolean
has_folder (const char *parent, const char *name)
{
  g_autofree char *path = g_build_filename (parent, name, NULL);

  return g_file_test (path, G_FILE_TEST_IS_DIR);
}

static gboolean
is_called (const char *path, const char *name)
{
  g_autofree char *base = g_path_get_basename (path);

  return g_str_equal (base, name);
}

static char *
locate_lexically (const char *path)
{
  g_autofree char *folder = g_strdup (path);

  if (has_folder (path, "factions"))
    return g_strdup (path);
  for (guint depth = 0; depth <= MAX_FACTION_DEPTH; depth++) {
    char *parent = g_path_get_dirname (folder);
    g_autofree char *units = g_build_filename (folder, "units", NULL);
    g_autofree char *previous = g_steal_pointer (&folder);

    folder = parent;
    if (is_called (previous, "factions") && depth <= 1 && g_file_test (path, G_FILE_TEST_IS_DIR))
      return g_strdup (parent);
    if (g_file_test (units, G_FILE_TEST_IS_DIR) &&
        (depth == 0 || muster_filename_is_within (path, units)))
      return is_called (parent, "factions") ? g_path_get_dirname (parent) : g_strdup (previous);
  }
  return NULL;
}

static MusterTreeFile *
add_file (MusterTree *self, MusterTreeFileKind kind, const MusterFaction *faction, const char *path)
{
  MusterTreeFile *file = g_new0 (MusterTreeFile, 1);
  g_autoptr (GError) error = NULL;

  *file = (MusterTreeFile){ kind, g_strdup (path), faction, muster_document_load (path, &error) };
  if (error != NULL)
    file->failure = g_strdup (error->message);
  g_ptr_array_add (self->files, file);
  g_hash_table_insert (self->files_by_path, file->path, file);
  return file;
}

static MusterTreeFile *
add_file_in (MusterTree *self, MusterTreeFileKind kind, const MusterFaction *faction,
             const char *folder)
{
  g_autofree char *path = muster_tree_dup_file_in (folder);

  return add_file (self, kind, faction, path);
}

/* Returns the names of the folders in @parent/@list, whose files are added. */
static GStrv
add_files_in_list (MusterTree *self, MusterTreeFileKind kind, const MusterFaction *faction,
                   const char *parent, const char *list)
{
  g_autofree char *folder = g_build_filename (parent, list, NULL);
  GStrv names = muster_folder_list_folders (folder);

  for (char **name = names; *name != NULL; name++) {
    g_autofree char *child = g_build_filename (folder, *name, NULL);

    add_file_in (self, kind, faction, child);
  }
  return names;
}

static const MusterNode *
root_of (const MusterTreeFile *file)
{
  return file != NULL && file->document != NULL ? muster_document_get_root (file->document) : NULL;
}

/* MegaGlest looks beside the linking tree, among the user's mods and in its own data. */
static char *
find_linked_tree (const char *from, const char *name, const char *faction)
{
  g_autofree char *beside = g_path_get_dirname (from);
  g_autofree char *mods = muster_engine_dup_mod_folder ();
  g_autofree char *data = muster_engine_dup_data_folder ();
  g_autofree char *shipped = data != NULL ? g_build_filename (data, "techs", NULL) : NULL;

  for (const char *const *parent = (const char *const[]){ beside, mods, shipped, NULL };
       *parent != NULL; parent++) {
    g_autofree char *factions = g_build_filename (*parent, name, "factions", NULL);

    if (has_folder (factions, faction))
      return g_build_filename (*parent, name, NULL);
  }
  return NULL;
}

/* Sets where the faction's files are. Fails on a link that leads nowhere. */
static gboolean
follow_links (MusterTree *self, MusterFaction *faction)
{
  g_free (faction->home);
  g_free (faction->tech_folder);
  faction->home = g_strdup (faction->folder);
  faction->tech_folder = self->has_factions_folder ? g_strdup (self->folder) : NULL;

  for (;;) {
    MusterTreeFile *file = add_file_in (self, MUSTER_TREE_FILE_FACTION, faction, faction->home);
    g_autofree char *name = NULL;
    g_autofree char *tree = NULL;
    g_autofree char *home = NULL;

    if (!muster_node_is (root_of (file), "link"))
      return TRUE;
    name = muster_node_dup (muster_node_child (root_of (file), "techtree"), "name");
    tree = name != NULL ? find_linked_tree (self->folder, name, faction->name) : NULL;
    home = tree != NULL ? g_build_filename (tree, "factions", faction->name, NULL) : NULL;
    if (home == NULL || muster_tree_find_root (self, home) != NULL) {
      file->failure = g_strdup (name != NULL ? name : "");
      return FALSE;
    }
    g_free (faction->home);
    g_free (faction->tech_folder);
    faction->home = g_steal_pointer (&home);
    faction->tech_folder = g_steal_pointer (&tree);
  }
}

/* Returns: (transfer none): the first document of this scan that is of @document's file. */
static MusterDocument *
share_document (Scan *scan, MusterDocument *document)
{
  g_autofree char *identity = muster_stamp_dup_identity (muster_document_get_stamp (document));
  MusterDocument *first = g_hash_table_lookup (scan->documents, identity);

  if (first == NULL)
    g_hash_table_insert (scan->documents, g_steal_pointer (&identity), g_object_ref (document));
  return first != NULL ? first : document;
}

static char *
dup_unit_path (const MusterFaction *faction, const char *name)
{
  g_autofree char *folder = g_build_filename (faction->home, "units", name, NULL);

  return muster_tree_dup_file_in (folder);
}

static void
read_nth_unit (guint position, gpointer data)
{
  UnitFiles *self = data;
  const char *name = self->faction->unit_names[position];
  g_autofree char *path = dup_unit_path (self->faction, name);

  if (self->options != NULL && g_cancellable_is_cancelled (self->options->cancellable))
    return;
  if (muster_faction_find_unit (self->faction, name) == NULL)
    self->documents[position] = muster_document_load (path, NULL);
  if (self->options != NULL && self->options->progress != NULL)
    g_atomic_int_inc (&self->options->progress->total);
}

static void
scan_units (Scan *scan, MusterFaction *faction)
{
  const MusterTreeOptions *options = scan->tree->options;
  const guint count = g_strv_length (faction->unit_names);
  g_autofree MusterDocument **documents = g_new0 (MusterDocument *, count);

  muster_parallel_for (count, read_nth_unit, &(UnitFiles){ options, faction, documents });
  for (guint i = 0; i < count; i++) {
    g_autoptr (MusterDocument) document = documents[i];
    const char *name = faction->unit_names[i];
    g_autofree char *path = dup_unit_path (faction, name);

    if (document != NULL)
      muster_tree_add_unit (scan->tree, faction, name, path, share_document (scan, document));
    else if (muster_faction_find_unit (faction, name) == NULL &&
             (options == NULL || !g_cancellable_is_cancelled (options->cancellable)))
      add_file (scan->tree, MUSTER_TREE_FILE_UNIT, faction, path);
  }
}

static void
scan_faction (Scan *scan, const char *folder)
{
  g_autofree char *name = g_path_get_basename (folder);
  g_autofree char *units = NULL;
  MusterFaction *faction = muster_tree_ensure_faction (scan->tree, name, folder);

  if (!follow_links (scan->tree, faction))
    return;
  units = g_build_filename (faction->home, "units", NULL);
  g_strfreev (faction->unit_names);
  g_strfreev (faction->upgrade_names);
  faction->unit_names = muster_folder_list_folders (units);
  faction->upgrade_names =
    add_files_in_list (scan->tree, MUSTER_TREE_FILE_UPGRADE, faction, faction->home, "upgrades");
  scan_units (scan, faction);
}

/* The engines want NAME/NAME.xml. A renamed copy or a checkout still has its types in some file. */
static const MusterNode *
add_tech_file (MusterTree *self)
{
  g_autofree char *expected = muster_tree_dup_file_in (self->folder);
  g_auto (GStrv) names =
    g_file_test (expected, G_FILE_TEST_EXISTS) ? NULL : muster_folder_list (self->folder);

  for (char **name = names; name != NULL && *name != NULL; name++) {
    g_autofree char *path = g_build_filename (self->folder, *name, NULL);
    g_autoptr (MusterDocument) document =
      g_str_has_suffix (path, ".xml") ? muster_document_load (path, NULL) : NULL;

    if (document != NULL &&
        muster_node_child (muster_document_get_root (document), "attack-types") != NULL)
      return root_of (add_file (self, MUSTER_TREE_FILE_TECH, NULL, path));
  }
  return root_of (add_file (self, MUSTER_TREE_FILE_TECH, NULL, expected));
}

static void
search (const char *folder, guint depth, GHashTable *seen, GPtrArray *trees, GPtrArray *files)
{
  g_auto (GStrv) names = NULL;
  struct stat status;

  if (depth > MAX_SEARCH_DEPTH || stat (folder, &status) != 0 ||
      !g_hash_table_add (
        seen, g_strdup_printf ("%ju:%ju", (uintmax_t) status.st_dev, (uintmax_t) status.st_ino)))
    return;
  if (has_folder (folder, "factions") || has_folder (folder, "units")) {
    g_ptr_array_add (trees, g_strdup (folder));
    return;
  }
  names = muster_folder_list (folder);
  for (char **name = names; *name != NULL; name++) {
    g_autofree char *path = g_build_filename (folder, *name, NULL);
    const char *extension = strrchr (*name, '.');

    if (g_file_test (path, G_FILE_TEST_IS_DIR))
      search (path, depth + 1, seen, trees, files);
    else if (extension != NULL &&
             (g_ascii_strcasecmp (extension, ".xml") == 0 ||
              g_ascii_strncasecmp (extension, ".waypoint", 9) == 0) &&
             g_file_test (path, G_FILE_TEST_IS_REGULAR))
      g_ptr_array_add (files, g_steal_pointer (&path));
  }
}

void
muster_tree_scan (MusterTree *self, MusterDocument *known)
{
  g_autoptr (GHashTable) documents =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  g_autofree char *factions = g_build_filename (self->folder, "factions", NULL);
  g_auto (GStrv) names = muster_folder_list_folders (factions);
  Scan scan = { self, documents };

  if (known != NULL)
    share_document (&scan, known);
  g_hash_table_remove_all (self->files_by_path);
  g_ptr_array_set_size (self->files, 0);
  g_clear_pointer (&self->resource_names, g_strfreev);
  self->tech_root = NULL;

  if (!self->has_factions_folder) {
    scan_faction (&scan, self->folder);
    return;
  }

  self->tech_root = add_tech_file (self);
  self->resource_names =
    add_files_in_list (self, MUSTER_TREE_FILE_RESOURCE, NULL, self->folder, "resources");
  for (char **name = names; *name != NULL; name++) {
    g_autofree char *folder = g_build_filename (factions, *name, NULL);

    scan_faction (&scan, folder);
  }
}

void
muster_tree_file_free (MusterTreeFile *self)
{
  g_clear_object (&self->document);
  g_free (self->path);
  g_free (self->failure);
  g_free (self);
}

char *
muster_tree_dup_file_in (const char *folder)
{
  g_autofree char *name = g_path_get_basename (folder);

  return g_strconcat (folder, "/", name, ".xml", NULL);
}

const MusterNode *
muster_tree_find_root (MusterTree *self, const char *folder)
{
  g_autofree char *path = muster_tree_dup_file_in (folder);

  return root_of (g_hash_table_lookup (self->files_by_path, path));
}

char *
muster_tree_locate (const char *path)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *resolved = NULL;
  char *folder = locate_lexically (absolute);

  if (folder != NULL)
    return folder;
  resolved = muster_file_resolve (absolute);
  return locate_lexically (resolved);
}

void
muster_tree_search (const char *folder, GPtrArray *trees, GPtrArray *files)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  search (folder, 0, seen, trees, files);
}
