/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-file-view.h"

#include "muster-folder.h"

typedef char *(*ResolveFunc) (const MusterFileView *self, const char *path);

static MusterFileLookup
look_up (const MusterFileView *self, const char *path)
{
  return muster_file_node_look_up (self->root, path, MUSTER_FOLLOW_LAST_LINK);
}

/* Checks whether nothing is planned, which is the usual case. The disk can then be read
 * directly. */
static gboolean
is_bare (const MusterFileView *self)
{
  return g_hash_table_size (self->unsettled) == 0;
}

static char *
resolve_on_disk (const MusterFileView *self, const char *path)
{
  return muster_file_resolve (path);
}

/* Rewrites the @real path to go through the same links as @model (nullable), for the folders
 * that both share. Returns: (transfer full) */
static char *
respell (const MusterFileView *self, const char *real, const char *model, ResolveFunc resolve)
{
  g_autofree char *folder = model != NULL ? g_canonicalize_filename (model, NULL) : NULL;

  for (char *slash; folder != NULL && (slash = strrchr (folder, '/')) != folder;) {
    g_autofree char *real_folder = NULL;

    *slash = '\0';
    real_folder = resolve (self, folder);
    if (muster_filename_is_within (real, real_folder))
      return muster_filename_rebase (real, real_folder, folder);
  }
  return g_strdup (real);
}

/* Checks whether the save must act on the unsettled @node. A node inside a deleted folder needs
 * no action, since it goes with the folder. */
static gboolean
counts (const MusterFileNode *node)
{
  return muster_file_node_will_exist (node) ||
         (node->on_disk.folder != NULL && muster_file_node_will_exist (node->on_disk.folder));
}

/* Returns: (transfer none) (nullable): the link, or the earlier version of a file, that the new
 * @node takes the place of. */
static const MusterFileNode *
find_replaced (const MusterFileNode *node)
{
  const MusterFileNode *old =
    !muster_file_node_is_on_disk (node) && node->planned.folder != NULL
      ? muster_file_node_get_child_on_disk (node->planned.folder, node->planned.name)
      : NULL;

  if (old == NULL || muster_file_node_will_exist (old))
    return NULL;
  return (old->link != NULL && node->link != NULL) ||
             (old->is_version && old->bytes_path != NULL && node->bytes_path != NULL)
           ? old
           : NULL;
}

static gboolean
is_replaced (const MusterFileNode *node)
{
  const MusterFileNode *successor =
    node->on_disk.folder != NULL
      ? muster_file_node_get_planned_child (node->on_disk.folder, node->on_disk.name)
      : NULL;

  return successor != NULL && find_replaced (successor) == node;
}

static MusterFileChangeKind
classify (const MusterFileNode *node)
{
  if (!muster_file_node_will_exist (node))
    return node->link != NULL ? MUSTER_FILE_RELINK : MUSTER_FILE_DELETE;
  if (muster_file_node_is_on_disk (node))
    return MUSTER_FILE_MOVE;
  if (node->link != NULL)
    return MUSTER_FILE_RELINK;
  if (node->bytes_path != NULL)
    return find_replaced (node) != NULL ? MUSTER_FILE_REPLACE : MUSTER_FILE_COPY;
  return node->document != NULL ? MUSTER_FILE_CREATE : MUSTER_FILE_MAKE_FOLDER;
}

/* Returns: (transfer full): where @node, which is on disk, would be if only its folders moved. */
static char *
dup_former_path (const MusterFileNode *node)
{
  g_autofree char *folder = muster_file_node_dup_planned_path (node->on_disk.folder);

  return folder != NULL ? g_build_filename (folder, node->on_disk.name, NULL)
                        : muster_file_node_dup_path_on_disk (node);
}

static void
add_change (const MusterFileView *self, GPtrArray *changes, const MusterFileNode *node)
{
  MusterFileChange *change = muster_file_changes_add (changes, classify (node));
  const gboolean goes = !muster_file_node_will_exist (node);
  const MusterFileNode *old = muster_file_node_is_on_disk (node) ? node : find_replaced (node);

  change->path = goes ? dup_former_path (node) : muster_file_node_dup_planned_path (node);
  change->shown_path = respell (self, change->path, node->spelling, muster_file_view_resolve);
  if (old != NULL)
    change->on_disk = muster_file_node_dup_path_on_disk (old);
  if (change->kind == MUSTER_FILE_MOVE) {
    g_autofree char *former = dup_former_path (node);

    change->shown_source = respell (self, former, node->spelling, muster_file_view_resolve);
  } else if (change->kind == MUSTER_FILE_RELINK) {
    change->link = goes ? NULL : g_strdup (node->link);
    change->former_link = old != NULL ? g_strdup (old->link) : NULL;
  } else if (!goes) {
    g_set_object (&change->document, node->document);
    change->bytes_path = g_strdup (node->bytes_path);
    change->former_bytes_path = old != NULL ? g_strdup (old->bytes_path) : NULL;
    change->shown_source = node->bytes_path != NULL ? g_strdup (node->source) : NULL;
  }
  change->is_in_new_folder = !goes && !muster_file_node_is_on_disk (node->planned.folder);
}

static int
compare_serials (gconstpointer a, gconstpointer b)
{
  const guint left = (*(MusterFileNode *const *) a)->serial;
  const guint right = (*(MusterFileNode *const *) b)->serial;

  return (left > right) - (left < right);
}

/* Returns: (transfer full) (nullable): the same as muster_file_view_follow(), for a real path. */
static char *
follow_real (const MusterFileView *self, const char *real)
{
  const MusterFileNode *node = self->root;
  g_autofree char *planned = NULL;
  const char *rest = real;

  while (*rest == '/') {
    g_autofree char *name = g_strndup (rest + 1, strcspn (rest + 1, "/"));
    const MusterFileNode *child = muster_file_node_get_child_on_disk (node, name);

    if (child == NULL)
      break;
    node = child;
    rest += 1 + strlen (name);
  }
  planned = muster_file_node_dup_planned_path (node);
  return planned != NULL ? g_build_filename (planned, rest, NULL) : NULL;
}

gboolean
muster_file_view_is_as_disk (const MusterFileView *self)
{
  GHashTableIter iter;
  gpointer node;

  for (g_hash_table_iter_init (&iter, self->unsettled);
       g_hash_table_iter_next (&iter, &node, NULL);) {
    if (counts (node))
      return FALSE;
  }
  return TRUE;
}

GPtrArray *
muster_file_view_list_changes (const MusterFileView *self, GPtrArray *nodes)
{
  g_autoptr (GPtrArray) listed = nodes != NULL ? g_ptr_array_ref (nodes) : g_ptr_array_new ();
  GPtrArray *changes = muster_file_changes_new ();
  GHashTableIter iter;
  gpointer node;

  for (g_hash_table_iter_init (&iter, self->unsettled);
       g_hash_table_iter_next (&iter, &node, NULL);) {
    if (counts (node) && !is_replaced (node))
      g_ptr_array_add (listed, node);
  }
  g_ptr_array_sort (listed, compare_serials);
  for (guint i = 0; i < listed->len; i++)
    add_change (self, changes, g_ptr_array_index (listed, i));
  return changes;
}

MusterFileKind
muster_file_view_get_kind (const MusterFileView *self, const char *path)
{
  g_auto (MusterFileLookup) found = look_up (self, path);

  return found.kind;
}

gboolean
muster_file_view_exists (const MusterFileView *self, const char *path)
{
  g_auto (MusterFileLookup) found = { 0 };

  if (is_bare (self))
    return g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
  found = muster_file_node_look_up (self->root, path, MUSTER_KEEP_LAST_LINK);
  return found.kind != MUSTER_FILE_ABSENT;
}

char *
muster_file_view_resolve (const MusterFileView *self, const char *path)
{
  g_auto (MusterFileLookup) found = look_up (self, path);

  return g_steal_pointer (&found.path);
}

char *
muster_file_view_read_link (const MusterFileView *self, const char *path)
{
  g_auto (MusterFileLookup) found = { 0 };

  if (is_bare (self))
    return g_file_read_link (path, NULL);
  found = muster_file_node_look_up (self->root, path, MUSTER_KEEP_LAST_LINK);
  return muster_file_lookup_read_link (&found);
}

char *
muster_file_view_locate (const MusterFileView *self, const char *path)
{
  g_auto (MusterFileLookup) found = is_bare (self) ? (MusterFileLookup){ 0 } : look_up (self, path);

  if (!found.is_changed)
    return g_strdup (path);
  if (found.on_disk == NULL)
    return found.node != NULL ? g_strdup (found.node->bytes_path) : NULL;
  return respell (self, found.on_disk, g_str_equal (found.path, path) ? NULL : path,
                  resolve_on_disk);
}

MusterDocument *
muster_file_view_find_created (const MusterFileView *self, const char *path)
{
  g_auto (MusterFileLookup) found = is_bare (self) ? (MusterFileLookup){ 0 } : look_up (self, path);

  return found.node != NULL && found.on_disk == NULL ? found.node->document : NULL;
}

char *
muster_file_view_follow (const MusterFileView *self, const char *path)
{
  g_autofree char *parent = NULL;
  g_autofree char *folder = NULL;
  g_autofree char *name = NULL;
  g_autofree char *real = NULL;
  g_autofree char *planned = NULL;

  if (is_bare (self))
    return g_canonicalize_filename (path, NULL);
  parent = g_path_get_dirname (path);
  folder = muster_file_resolve (parent);
  name = g_path_get_basename (path);
  real = g_build_filename (folder, name, NULL);
  planned = follow_real (self, real);
  if (planned == NULL)
    return NULL;
  return respell (self, planned, g_str_equal (real, path) ? NULL : path, muster_file_view_resolve);
}

char *
muster_file_view_follow_document (const MusterFileView *self, MusterDocument *document)
{
  const char *path = muster_document_get_path (document);
  GHashTableIter iter;
  gpointer item;

  if (path != NULL)
    return muster_file_view_follow (self, path);
  for (g_hash_table_iter_init (&iter, self->unsettled);
       g_hash_table_iter_next (&iter, &item, NULL);) {
    const MusterFileNode *node = item;
    g_autofree char *planned =
      node->document == document ? muster_file_node_dup_planned_path (node) : NULL;

    if (planned != NULL)
      return respell (self, planned, node->spelling, muster_file_view_resolve);
  }
  return NULL;
}

GStrv
muster_file_view_read_folder (const MusterFileView *self, const char *folder, GError **error)
{
  g_auto (MusterFileLookup) found = look_up (self, folder);
  const MusterFileNode *node = found.node;
  g_autoptr (GError) cause = NULL;
  g_auto (GStrv) on_disk =
    found.on_disk != NULL ? muster_folder_read (found.on_disk, &cause) : NULL;
  g_autoptr (GList) arrivals =
    node != NULL && node->arrivals != NULL ? g_hash_table_get_keys (node->arrivals) : NULL;
  GPtrArray *names;

  if (cause != NULL && !g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND)) {
    g_propagate_error (error, g_steal_pointer (&cause));
    return NULL;
  }
  names = g_ptr_array_new ();
  for (char **name = on_disk; name != NULL && *name != NULL; name++) {
    const MusterFileNode *resident =
      node != NULL ? muster_file_node_get_child_on_disk (node, *name) : NULL;

    if (**name != '.' &&
        (node == NULL || muster_file_node_get_planned_child (node, *name) == resident))
      g_ptr_array_add (names, g_strdup (*name));
  }
  for (const GList *name = arrivals; name != NULL; name = name->next)
    g_ptr_array_add (names, g_strdup (name->data));
  g_ptr_array_sort (names, muster_filename_compare);
  g_ptr_array_add (names, NULL);
  return (GStrv) g_ptr_array_free (names, FALSE);
}

GStrv
muster_file_view_list (const MusterFileView *self, const char *folder)
{
  GStrv names = is_bare (self) ? muster_folder_list (folder)
                               : muster_file_view_read_folder (self, folder, NULL);

  return names != NULL ? names : g_new0 (char *, 1);
}

GStrv
muster_file_view_list_folders (const MusterFileView *self, const char *folder)
{
  g_autoptr (GStrvBuilder) folders = NULL;
  g_auto (GStrv) names = NULL;

  if (is_bare (self))
    return muster_folder_list_folders (folder);
  folders = g_strv_builder_new ();
  names = muster_file_view_list (self, folder);
  for (char **name = names; *name != NULL; name++) {
    g_autofree char *path = g_build_filename (folder, *name, NULL);

    if (muster_file_view_get_kind (self, path) == MUSTER_FILE_FOLDER)
      g_strv_builder_add (folders, *name);
  }
  return g_strv_builder_end (folders);
}
