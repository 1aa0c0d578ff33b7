/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tree-scan.h"

#include "muster-folder.h"
#include "muster-parallel.h"
#include "muster-tree-filling.h"
#include "muster-tree-formats.h"
#include "muster-tree-locate.h"

/* An Entry is a file that the engine will look for. */
typedef struct {
  MusterTreeFileKind kind;
  char *path;
  MusterTreeContainer *container;

  /* Reading sets either @file, which the tree already has, or else @document. */
  MusterTreeFile *file;
  MusterDocument *document;
  char *failure;
} Entry;

typedef struct {
  MusterTree *tree;
  MusterProgress *progress; /* nullable */
  GPtrArray *entries;
  GHashTable *by_path; /* on disk → a MusterDocument that is open already */
  /* These two tables give all symbolic links to a file the same document. Resolving real paths is
   * slow, so it is done only for files that have the same inode. */
  GHashTable *by_inode;  /* → the first MusterDocument */
  GHashTable *by_target; /* a real path → MusterDocument */
} Scan;

static void
entry_free (gpointer data)
{
  Entry *self = data;

  g_clear_object (&self->file);
  g_clear_object (&self->document);
  g_free (self->path);
  g_free (self->failure);
  g_free (self);
}

static gboolean
is_document_of (MusterDocument *document, const char *on_disk)
{
  g_autofree char *real = NULL;

  if (on_disk == NULL || muster_document_get_path (document) == NULL)
    return FALSE;
  if (g_str_equal (muster_document_get_path (document), on_disk) ||
      muster_document_get_disk_state (document) == MUSTER_DISK_GONE)
    return TRUE;
  real = muster_file_resolve (on_disk);
  return muster_document_is_at (document, real);
}

/* Checks whether the document of @file is still the one that will be at its path after a save. */
static gboolean
is_current (MusterTree *tree, MusterTreeFile *file)
{
  MusterDocument *document = muster_tree_file_get_document (file);
  const char *path = muster_tree_file_get_path (file);
  g_autofree char *on_disk = muster_file_view_locate (muster_tree_get_view (tree), path);

  return !muster_document_is_abandoned (document) &&
         (muster_file_view_find_created (muster_tree_get_view (tree), path) == document ||
          is_document_of (document, on_disk));
}

static gboolean
has_work (MusterTreeFile *file)
{
  MusterDocument *document = muster_tree_file_get_document (file);

  return muster_document_is_modified (document) ||
         muster_history_can_redo_in (muster_document_get_history (document),
                                     MUSTER_UNDOABLE (document));
}

/* Any thread may run this. */
static void
read_entry (const Scan *scan, Entry *entry)
{
  MusterTreeFile *before = muster_tree_find_file (scan->tree, entry->path);
  MusterDocument *open =
    muster_file_view_find_created (muster_tree_get_view (scan->tree), entry->path);
  g_autofree char *on_disk =
    muster_file_view_locate (muster_tree_get_view (scan->tree), entry->path);
  g_autoptr (GError) error = NULL;

  if (before != NULL && !is_current (scan->tree, before))
    before = NULL;
  if (before != NULL && (muster_tree_file_get_failure (before) == NULL || has_work (before))) {
    entry->file = g_object_ref (before);
    return;
  }

  if (open == NULL && on_disk != NULL)
    open = g_hash_table_lookup (scan->by_path, on_disk);
  if (open != NULL) {
    entry->document = g_object_ref (open);
    return;
  }
  entry->document = muster_document_load (on_disk != NULL ? on_disk : "", &error);
  if (entry->document != NULL)
    return;

  if (before != NULL) {
    entry->file = g_object_ref (before);
  } else {
    entry->document = muster_document_new_for_path (on_disk != NULL ? on_disk : entry->path);
    entry->failure = g_strdup (error->message);
  }
}

static void
read_nth_entry (guint position, gpointer data)
{
  const Scan *scan = data;
  Entry *entry = g_ptr_array_index (scan->entries, position);

  if (entry->file == NULL && !muster_progress_is_cancelled (scan->progress))
    read_entry (scan, entry);
  if (scan->progress != NULL)
    g_atomic_int_inc (&scan->progress->total);
}

/* Returns: (transfer none): the first document that was noted with the real path of @document. */
static MusterDocument *
note_target (Scan *scan, MusterDocument *document)
{
  const char *target = muster_document_get_target (document);

  if (!g_hash_table_contains (scan->by_target, target))
    g_hash_table_insert (scan->by_target, g_strdup (target), g_object_ref (document));
  return g_hash_table_lookup (scan->by_target, target);
}

/* Returns: (transfer none): the first document of this scan for the same file as @document. */
static MusterDocument *
share_document (Scan *scan, MusterDocument *document)
{
  const guint64 *inode = &muster_document_get_stamp (document)->inode;
  MusterDocument *first = g_hash_table_lookup (scan->by_inode, inode);

  if (*inode == 0 || first == document)
    return document;
  if (first == NULL) {
    g_hash_table_insert (scan->by_inode, g_memdup2 (inode, sizeof *inode), g_object_ref (document));
    return document;
  }
  note_target (scan, first);
  first = note_target (scan, document);
  if (first != document)
    muster_document_prefer_path_of (first, document);
  return first;
}

static void
finish_entry (Scan *scan, Entry *entry)
{
  if (entry->file == NULL && entry->document != NULL)
    entry->file = muster_tree_make_file (scan->tree, share_document (scan, entry->document),
                                         (MusterTreePlace){ .kind = entry->kind,
                                                            .path = entry->path,
                                                            .container = entry->container,
                                                            .failure = entry->failure });
}

/* Takes ownership of @path. Returns: (transfer none) */
static Entry *
add_entry (Scan *scan, MusterTreeFileKind kind, gpointer container, char *path)
{
  Entry *entry = g_new0 (Entry, 1);

  entry->kind = kind;
  entry->path = path;
  entry->container = container;
  g_ptr_array_add (scan->entries, entry);
  return entry;
}

/* Adds an entry for the file NAME/NAME.xml of each folder in @parent/@list.
 * Returns: (transfer full): the names of those folders. */
static GStrv
add_entries_in_list (Scan *scan, MusterTreeFileKind kind, gpointer container, const char *parent,
                     const char *list)
{
  g_autofree char *folder = g_build_filename (parent, list, NULL);
  GStrv names = muster_file_view_list_folders (muster_tree_get_view (scan->tree), folder);

  for (char **name = names; *name != NULL; name++) {
    g_autofree char *child = g_build_filename (folder, *name, NULL);

    add_entry (scan, kind, container, muster_tree_dup_file_in (child));
  }
  return names;
}

/* Adds the .lng files in @parent/lang. The tree holds them because a rename edits them. */
static void
add_translations (Scan *scan, gpointer container, const char *parent)
{
  g_autofree char *folder = g_build_filename (parent, "lang", NULL);
  g_auto (GStrv) names = muster_file_view_list (muster_tree_get_view (scan->tree), folder);

  for (char **name = names; *name != NULL; name++) {
    if (g_str_has_suffix (*name, ".lng"))
      add_entry (scan, MUSTER_TREE_FILE_TEXT, container, g_build_filename (folder, *name, NULL));
  }
}

/* Follows a linked faction to the folder that has its files, and sets that as its home. Returns
 * FALSE if a link leads nowhere or the links form a cycle. */
static gboolean
follow_links (Scan *scan, MusterFaction *faction)
{
  g_autoptr (GHashTable) visited = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *home = g_strdup (faction->folder);
  g_autofree char *tree = muster_tree_get_layout (scan->tree) == MUSTER_TREE_WHOLE
                            ? g_strdup (muster_tree_get_folder (scan->tree))
                            : NULL;

  while (home != NULL && g_hash_table_add (visited, g_strdup (home))) {
    Entry *entry =
      add_entry (scan, MUSTER_TREE_FILE_FACTION, faction, muster_tree_dup_file_in (home));
    g_autofree char *name = NULL;
    const MusterNode *root;

    read_entry (scan, entry);
    finish_entry (scan, entry);
    g_set_object (&faction->file, entry->file);
    g_free (faction->home);
    g_free (faction->tech_folder);
    faction->home = g_steal_pointer (&home);
    faction->tech_folder = g_steal_pointer (&tree);

    root = muster_tree_file_get_root (faction->file);
    if (!muster_node_is (root, "link"))
      return TRUE;
    name = muster_node_dup (muster_node_child (root, "techtree"), "name");
    tree =
      name != NULL ? muster_tree_locate_linked (muster_tree_get_folder (scan->tree), name) : NULL;
    home = tree != NULL ? g_build_filename (tree, "factions", faction->name, NULL) : NULL;
    if (home != NULL && !g_file_test (home, G_FILE_TEST_IS_DIR))
      return FALSE;
  }
  return FALSE;
}

static void
scan_faction (Scan *scan, const char *folder)
{
  g_autofree char *name = g_path_get_basename (folder);
  MusterFaction *faction = muster_tree_ensure_faction (scan->tree, name, folder);

  if (!follow_links (scan, faction))
    return;
  g_strfreev (faction->upgrade_names);
  g_strfreev (faction->unit_names);
  faction->upgrade_names =
    add_entries_in_list (scan, MUSTER_TREE_FILE_UPGRADE, faction, faction->home, "upgrades");
  faction->unit_names =
    add_entries_in_list (scan, MUSTER_TREE_FILE_UNIT, faction, faction->home, "units");
  add_translations (scan, faction, faction->home);
}

/* Returns: (transfer none) (nullable) */
static MusterDocument *
get_tech_document (MusterTree *tree)
{
  MusterTreeFile *file = muster_tree_get_tech_file (tree);

  return file != NULL ? muster_tree_file_get_document (file) : NULL;
}

/* Returns the path of the tech file. The engines want NAME/NAME.xml, but a renamed copy or a
 * checkout may lack that, so any XML file with <attack-types> is accepted in its place. It then
 * stays the tech file while an edit has broken its text. */
static char *
dup_tech_path (MusterTree *tree)
{
  g_autofree char *expected = muster_tree_dup_file_in (muster_tree_get_folder (tree));
  g_auto (GStrv) names =
    muster_file_view_exists (muster_tree_get_view (tree), expected)
      ? NULL
      : muster_file_view_list (muster_tree_get_view (tree), muster_tree_get_folder (tree));

  for (char **name = names; name != NULL && *name != NULL; name++) {
    g_autofree char *path = g_build_filename (muster_tree_get_folder (tree), *name, NULL);
    g_autoptr (MusterDocument) document =
      g_str_has_suffix (path, ".xml") ? muster_tree_read_document (tree, path, NULL) : NULL;

    if (document != NULL &&
        (document == get_tech_document (tree) ||
         muster_node_child (muster_document_get_root (document), "attack-types") != NULL))
      return g_steal_pointer (&path);
  }
  return g_steal_pointer (&expected);
}

static void
scan_whole_tree (Scan *scan)
{
  MusterTree *tree = scan->tree;
  g_autofree char *factions = g_build_filename (muster_tree_get_folder (tree), "factions", NULL);
  g_auto (GStrv) names = muster_file_view_list_folders (muster_tree_get_view (tree), factions);

  add_entry (scan, MUSTER_TREE_FILE_TECH, tree, dup_tech_path (tree));
  add_translations (scan, tree, muster_tree_get_folder (tree));
  muster_tree_take_resource_names (tree, add_entries_in_list (scan, MUSTER_TREE_FILE_RESOURCE, tree,
                                                              muster_tree_get_folder (tree),
                                                              "resources"));
  for (char **name = names; *name != NULL; name++) {
    g_autofree char *folder = g_build_filename (factions, *name, NULL);

    scan_faction (scan, folder);
  }
}

static void
note_open_document (Scan *scan, MusterDocument *document)
{
  const char *path = muster_document_get_path (document);

  if (path != NULL && muster_document_get_stamp (document)->inode != 0 &&
      !muster_document_is_abandoned (document)) {
    g_hash_table_insert (scan->by_path, g_strdup (path), g_object_ref (document));
    share_document (scan, document);
  }
}

static void
note_open_documents (Scan *scan)
{
  GPtrArray *set_aside = muster_tree_get_set_aside (scan->tree);
  const GPtrArray *files = muster_tree_get_files (scan->tree);

  for (guint i = 0; i < files->len; i++) {
    MusterTreeFile *file = g_ptr_array_index (files, i);

    if (muster_tree_file_get_failure (file) == NULL)
      note_open_document (scan, muster_tree_file_get_document (file));
  }
  for (guint i = 0; i < set_aside->len; i++)
    note_open_document (scan, muster_tree_file_get_document (g_ptr_array_index (set_aside, i)));
}

/* Checks whether @file stays in the tree although the scan did not find it. */
static gboolean
stays (MusterTree *tree, MusterTreeFile *file)
{
  /* A unit that was opened outside any tree always stays, as no scan would replace it. */
  if (muster_tree_get_layout (tree) == MUSTER_TREE_LOOSE && MUSTER_IS_UNIT (file))
    return TRUE;
  return is_current (tree, file) && (has_work (file) || muster_tree_file_get_place (file).is_extra);
}

/* Returns: (transfer full): the files that the tree is to have. */
static GPtrArray *
collect_files (Scan *scan)
{
  const GPtrArray *own_files = muster_tree_get_files (scan->tree);
  g_autoptr (GHashTable) found = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < scan->entries->len; i++) {
    Entry *entry = g_ptr_array_index (scan->entries, i);

    finish_entry (scan, entry);
    if (entry->file != NULL && g_hash_table_add (found, entry->path))
      g_ptr_array_add (files, g_object_ref (entry->file));
  }
  for (guint i = 0; i < own_files->len; i++) {
    MusterTreeFile *file = g_ptr_array_index (own_files, i);

    if (!g_hash_table_contains (found, muster_tree_file_get_path (file)) &&
        stays (scan->tree, file))
      g_ptr_array_add (files, g_object_ref (file));
  }
  return files;
}

void
muster_tree_scan (MusterTree *tree, MusterDocument *known, MusterProgress *progress)
{
  g_autoptr (GPtrArray) entries = g_ptr_array_new_with_free_func (entry_free);
  g_autoptr (GHashTable) by_path =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  g_autoptr (GHashTable) by_inode =
    g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, g_object_unref);
  g_autoptr (GHashTable) by_target =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  g_autoptr (GPtrArray) files = NULL;
  Scan scan = { .tree = tree,
                .progress = progress,
                .entries = entries,
                .by_path = by_path,
                .by_inode = by_inode,
                .by_target = by_target };

  if (known != NULL)
    share_document (&scan, known);
  note_open_documents (&scan);
  if (muster_tree_get_layout (tree) == MUSTER_TREE_WHOLE)
    scan_whole_tree (&scan);
  else if (muster_tree_get_layout (tree) == MUSTER_TREE_FACTION)
    scan_faction (&scan, muster_tree_get_folder (tree));

  muster_parallel_for (entries->len, read_nth_entry, &scan);
  files = collect_files (&scan);
  muster_tree_set_files (tree, files);
}

/* Trees that share a document share their history too. */
MusterTreeFile *
muster_tree_make_file (MusterTree *tree, MusterDocument *document, MusterTreePlace place)
{
  MusterDocument *created =
    muster_workspace_ensure_document (muster_tree_get_workspace (tree), place.path);
  g_autoptr (MusterDocument) shared = NULL;

  if (created != NULL)
    document = created;
  shared = muster_tree_get_store (tree) != NULL && muster_document_get_path (document) != NULL
             ? muster_store_add (muster_tree_get_store (tree), document)
             : g_object_ref (document);
  if (shared == document)
    muster_document_set_history (shared, muster_tree_get_history (tree));
  else
    muster_history_join (muster_tree_get_history (tree), muster_document_get_history (shared));
  return muster_tree_file_open (shared, place);
}
