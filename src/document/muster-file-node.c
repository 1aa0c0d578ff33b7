/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-file-node.h"

#include <errno.h>
#include <sys/stat.h>

static gboolean
spots_equal (MusterFileSpot a, MusterFileSpot b)
{
  return a.folder == b.folder && a.name == b.name;
}

static MusterFileNode *
find_in (GHashTable *table, const char *name)
{
  return table != NULL ? g_hash_table_lookup (table, name) : NULL;
}

static void
put_in (GHashTable **table, const char *name, MusterFileNode *node)
{
  if (*table == NULL)
    *table = g_hash_table_new (g_str_hash, g_str_equal);
  if (node != NULL)
    g_hash_table_insert (*table, (gpointer) name, node);
  else
    g_hash_table_remove (*table, name);
}

static gboolean
is_arrival (const MusterFileNode *self)
{
  return self->planned.folder != NULL && !spots_equal (self->planned, self->on_disk);
}

static void
arrive (MusterFileNode *self)
{
  if (!is_arrival (self))
    return;
  self->covered = find_in (self->planned.folder->arrivals, self->planned.name);
  put_in (&self->planned.folder->arrivals, self->planned.name, self);
}

static void
depart (MusterFileNode *self)
{
  MusterFileNode *above =
    is_arrival (self) ? find_in (self->planned.folder->arrivals, self->planned.name) : NULL;

  if (above == self)
    put_in (&self->planned.folder->arrivals, self->planned.name, self->covered);
  for (; above != NULL && above != self; above = above->covered) {
    if (above->covered == self)
      above->covered = self->covered;
  }
  self->covered = NULL;
}

/* Takes @folder (nullable). */
static char *
join_path (char *folder, const char *name)
{
  g_autofree char *owned = folder;

  return folder != NULL ? g_build_filename (folder, name, NULL) : NULL;
}

static MusterFileKind
ask_disk (const char *path)
{
  struct stat status;

  if (lstat (path, &status) != 0)
    return errno == ENOENT || errno == ENOTDIR || errno == ENAMETOOLONG ? MUSTER_FILE_ABSENT
                                                                        : MUSTER_FILE_UNREADABLE;
  if (S_ISDIR (status.st_mode))
    return MUSTER_FILE_FOLDER;
  if (S_ISLNK (status.st_mode))
    return MUSTER_FILE_LINK;
  return S_ISREG (status.st_mode) ? MUSTER_FILE_REGULAR : MUSTER_FILE_SPECIAL;
}

static MusterFileKind
find_kind (const MusterFileLookup *found, gboolean is_last)
{
  const MusterFileNode *node = found->node;
  MusterFileKind kind;

  if (node != NULL && found->on_disk == NULL) {
    if (node->link != NULL)
      return MUSTER_FILE_LINK;
    return node->document != NULL || node->bytes_path != NULL ? MUSTER_FILE_REGULAR
                                                              : MUSTER_FILE_FOLDER;
  }
  if (found->on_disk == NULL)
    return MUSTER_FILE_ABSENT;
  if (!is_last && node != NULL && node->children_on_disk != NULL)
    return MUSTER_FILE_FOLDER;
  kind = ask_disk (found->on_disk);
  /* If another program deletes a folder, the unsaved files in it must stay in view. */
  return kind == MUSTER_FILE_ABSENT && node != NULL && muster_file_node_holds_changes (node)
           ? MUSTER_FILE_FOLDER
           : kind;
}

static void
step_into (MusterFileLookup *found, const char *name, gboolean is_last)
{
  const MusterFileNode *folder = found->node;
  MusterFileNode *child = folder != NULL ? muster_file_node_get_planned_child (folder, name) : NULL;
  const gboolean has_left =
    child == NULL && folder != NULL && muster_file_node_get_child_on_disk (folder, name) != NULL;

  found->path = join_path (found->path, name);
  found->node = child;
  if (has_left || (child != NULL && !muster_file_node_stays (child))) {
    g_free (found->on_disk);
    found->on_disk = child != NULL ? muster_file_node_dup_path_on_disk (child) : NULL;
    found->is_changed = TRUE;
  } else {
    found->on_disk = join_path (found->on_disk, name);
  }
  if (found->kind == MUSTER_FILE_FOLDER)
    found->kind = find_kind (found, is_last);
  else if (found->kind != MUSTER_FILE_UNREADABLE)
    found->kind = MUSTER_FILE_ABSENT;
}

/* Returns: (transfer full) (nullable): the path to walk instead, if a link or ".." is on the way.
 */
static char *
walk (MusterFileLookup *found, char *path, MusterLastLink last_link)
{
  for (char *rest = path; rest != NULL;) {
    const char *name = strsep (&rest, "/");
    g_autofree char *link = NULL;
    g_autofree char *folder = NULL;

    if (name[0] == '\0' || g_str_equal (name, "."))
      continue;
    if (!g_str_equal (name, "..")) {
      step_into (found, name, rest == NULL);
      if (found->kind != MUSTER_FILE_LINK || (rest == NULL && last_link == MUSTER_KEEP_LAST_LINK))
        continue;
      link = muster_file_lookup_read_link (found);
      if (link == NULL) {
        found->kind = MUSTER_FILE_UNREADABLE;
        continue;
      }
    }
    folder = g_path_get_dirname (found->path);
    return g_strconcat (link == NULL || !g_path_is_absolute (link) ? folder : "", "/",
                        link != NULL ? link : "", rest != NULL ? "/" : NULL, rest, NULL);
  }
  return NULL;
}

MusterFileNode *
muster_file_node_new (void)
{
  return g_new0 (MusterFileNode, 1);
}

void
muster_file_node_free (MusterFileNode *self)
{
  g_clear_pointer (&self->children_on_disk, g_hash_table_unref);
  g_clear_pointer (&self->arrivals, g_hash_table_unref);
  g_clear_object (&self->document);
  g_free (self->bytes_path);
  g_free (self->link);
  g_free (self->source);
  g_free (self->spelling);
  g_free (self);
}

gboolean
muster_file_node_is_on_disk (const MusterFileNode *self)
{
  return self->is_root || self->on_disk.folder != NULL;
}

gboolean
muster_file_node_stays (const MusterFileNode *self)
{
  return muster_file_node_is_on_disk (self) && spots_equal (self->planned, self->on_disk);
}

gboolean
muster_file_node_will_exist (const MusterFileNode *self)
{
  return self->is_root ||
         (self->planned.folder != NULL && muster_file_node_will_exist (self->planned.folder));
}

gboolean
muster_file_node_holds_changes (const MusterFileNode *self)
{
  GHashTableIter iter;
  gpointer child;

  if (self->arrivals != NULL && g_hash_table_size (self->arrivals) > 0)
    return TRUE;
  if (self->children_on_disk == NULL)
    return FALSE;
  g_hash_table_iter_init (&iter, self->children_on_disk);
  while (g_hash_table_iter_next (&iter, NULL, &child)) {
    if (muster_file_node_stays (child) && muster_file_node_holds_changes (child))
      return TRUE;
  }
  return FALSE;
}

char *
muster_file_node_dup_path_on_disk (const MusterFileNode *self)
{
  if (self->on_disk.folder == NULL)
    return self->is_root ? g_strdup ("/") : NULL;
  return join_path (muster_file_node_dup_path_on_disk (self->on_disk.folder), self->on_disk.name);
}

char *
muster_file_node_dup_planned_path (const MusterFileNode *self)
{
  if (self->planned.folder == NULL)
    return self->is_root ? g_strdup ("/") : NULL;
  return join_path (muster_file_node_dup_planned_path (self->planned.folder), self->planned.name);
}

MusterFileNode *
muster_file_node_get_child_on_disk (const MusterFileNode *self, const char *name)
{
  return find_in (self->children_on_disk, name);
}

MusterFileNode *
muster_file_node_get_planned_child (const MusterFileNode *self, const char *name)
{
  MusterFileNode *arrival = find_in (self->arrivals, name);
  MusterFileNode *resident = find_in (self->children_on_disk, name);

  if (arrival != NULL)
    return arrival;
  return resident != NULL && muster_file_node_stays (resident) ? resident : NULL;
}

void
muster_file_node_plan (MusterFileNode *self, MusterFileSpot spot)
{
  depart (self);
  self->planned = spot;
  arrive (self);
}

void
muster_file_node_set_on_disk (MusterFileNode *self, MusterFileSpot spot)
{
  const MusterFileSpot old = self->on_disk;

  depart (self);
  if (old.folder != NULL && find_in (old.folder->children_on_disk, old.name) == self)
    put_in (&old.folder->children_on_disk, old.name, NULL);
  self->on_disk = spot;
  if (spot.folder != NULL)
    put_in (&spot.folder->children_on_disk, spot.name, self);
  arrive (self);
}

MusterFileLookup
muster_file_node_look_up (MusterFileNode *root, const char *path, MusterLastLink last_link)
{
  g_autofree char *here = g_path_is_absolute (path) ? NULL : g_get_current_dir ();
  g_autofree char *next = here != NULL ? g_build_filename (here, path, NULL) : g_strdup (path);
  MusterFileLookup found = { 0 };

  /* Each ".." starts the walk anew too, and takes three bytes of the path. */
  for (gsize turns = MUSTER_MAX_LINKS + strlen (next) / 3; next != NULL && turns > 0; turns--) {
    g_autofree char *current = g_steal_pointer (&next);

    muster_file_lookup_clear (&found);
    found = (MusterFileLookup){ .kind = MUSTER_FILE_FOLDER,
                                .path = g_strdup ("/"),
                                .on_disk = g_strdup ("/"),
                                .node = root,
                                .is_changed = found.is_changed };
    next = walk (&found, current, last_link);
  }
  if (next != NULL)
    found.kind = MUSTER_FILE_ABSENT;
  return found;
}

void
muster_file_lookup_clear (MusterFileLookup *self)
{
  g_clear_pointer (&self->path, g_free);
  g_clear_pointer (&self->on_disk, g_free);
}

char *
muster_file_lookup_read_link (const MusterFileLookup *self)
{
  if (self->kind != MUSTER_FILE_LINK)
    return NULL;
  return self->on_disk != NULL ? g_file_read_link (self->on_disk, NULL)
                               : g_strdup (self->node->link);
}
