/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "muster-error.h"
#include "muster-memory.h"

#define NANOSECONDS G_GINT64_CONSTANT (1000000000)

static gboolean
fail_with_errno (GError **error)
{
  const int code = errno;

  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
  return FALSE;
}

static MusterStamp
stamp_of (const struct stat *status)
{
  return (MusterStamp){
    .device = status->st_dev,
    .inode = status->st_ino,
    .size = (guint64) status->st_size,
    .modified = status->st_mtim.tv_sec * NANOSECONDS + status->st_mtim.tv_nsec,
    .changed = status->st_ctim.tv_sec * NANOSECONDS + status->st_ctim.tv_nsec,
  };
}

static gboolean
write_all (int fd, GBytes *contents)
{
  gsize left;
  const char *data = g_bytes_get_data (contents, &left);

  while (left > 0) {
    const gssize written = write (fd, data, left);

    if (written < 0 && errno != EINTR)
      return FALSE;
    data += MAX (written, 0);
    left -= (gsize) MAX (written, 0);
  }
  return TRUE;
}

static gboolean
inherit_permissions (int fd, const struct stat *old)
{
  /* Only root may give a file away, and some file systems know no owners or modes. */
  if (fchown (fd, old->st_uid, old->st_gid) != 0 && fchown (fd, (uid_t) -1, old->st_gid) != 0)
    g_debug ("The saved file belongs to this user: %s", g_strerror (errno));
  return fchmod (fd, old->st_mode & 07777) == 0 || errno == EPERM || errno == ENOTSUP ||
         errno == ENOSYS;
}

static void
sync_folder (const char *folder)
{
  const int fd = open (folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

  if (fd >= 0) {
    fsync (fd);
    close (fd);
  }
}

/* A name beside @path that no engine reads, should a kill leave it behind. */
static char *
temporary_template (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);

  return g_build_filename (folder, ".muster-XXXXXX", NULL);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

static gboolean
entry_is_folder (DIR *dir, const struct dirent *entry)
{
  struct stat status;

  if (entry->d_type != DT_LNK && entry->d_type != DT_UNKNOWN)
    return entry->d_type == DT_DIR;
  return fstatat (dirfd (dir), entry->d_name, &status, 0) == 0 && S_ISDIR (status.st_mode);
}

static GStrv
list_folder (const char *folder, gboolean folders_only)
{
  GPtrArray *names = g_ptr_array_new ();
  DIR *dir = opendir (folder);

  if (dir != NULL) {
    for (const struct dirent *entry; (entry = readdir (dir)) != NULL;) {
      if (entry->d_name[0] != '.' && (!folders_only || entry_is_folder (dir, entry)))
        g_ptr_array_add (names, g_strdup (entry->d_name));
    }
    closedir (dir);
  }
  g_ptr_array_sort (names, compare_names);
  g_ptr_array_add (names, NULL);
  return (GStrv) g_ptr_array_free (names, FALSE);
}

static gboolean
copy_into (const char *source, const char *destination, const GSList *ancestors,
           GCancellable *cancellable, GError **error)
{
  g_autofree char *resolved = muster_file_resolve (source);
  const GSList here = { resolved, (GSList *) ancestors };
  g_auto (GStrv) names = NULL;

  if (g_file_test (resolved, G_FILE_TEST_IS_REGULAR)) {
    g_autoptr (GFile) from = g_file_new_for_path (resolved);
    g_autoptr (GFile) to = g_file_new_for_path (destination);

    return g_file_copy (from, to, G_FILE_COPY_TARGET_DEFAULT_PERMS, cancellable, NULL, NULL, error);
  }
  /* Dangling links, link loops, FIFOs and devices have nothing that could be copied. */
  if (!g_file_test (resolved, G_FILE_TEST_IS_DIR) ||
      g_slist_find_custom ((GSList *) ancestors, resolved, (GCompareFunc) strcmp) != NULL)
    return TRUE;
  if (access (resolved, R_OK | X_OK) != 0 || g_mkdir (destination, 0777) != 0)
    return fail_with_errno (error);

  names = muster_folder_list (resolved);
  for (guint i = 0; names[i] != NULL; i++) {
    g_autofree char *from = g_build_filename (resolved, names[i], NULL);
    g_autofree char *to = g_build_filename (destination, names[i], NULL);

    if (!copy_into (from, to, &here, cancellable, error))
      return FALSE;
  }
  return TRUE;
}

gboolean
muster_file_stamp (const char *path, MusterStamp *stamp)
{
  struct stat status;
  const gboolean regular = stat (path, &status) == 0 && S_ISREG (status.st_mode);

  *stamp = regular ? stamp_of (&status) : (MusterStamp){ 0 };
  return regular;
}

gboolean
muster_stamp_equal (const MusterStamp *a, const MusterStamp *b)
{
  return a->device == b->device && a->inode == b->inode && a->size == b->size &&
         a->modified == b->modified && a->changed == b->changed;
}

char *
muster_stamp_dup_identity (const MusterStamp *self)
{
  return g_strdup_printf ("%" G_GUINT64_FORMAT ":%" G_GUINT64_FORMAT, self->device, self->inode);
}

int
muster_file_open (const char *path, MusterStamp *stamp, GError **error)
{
  struct stat status;
  int fd;

  /* Opening a device can already have effects, so look first. */
  if (stat (path, &status) != 0) {
    fail_with_errno (error);
    return -1;
  }
  if (!S_ISREG (status.st_mode)) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE,
                         _ ("It is not a regular file"));
    return -1;
  }
  if ((guint64) status.st_size > MUSTER_MAX_FILE_SIZE) {
    muster_fail (error, MUSTER_ERROR_LIMIT, _ ("It is larger than the limit of 256 MB"));
    return -1;
  }
  fd = open (path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
  if (fd < 0)
    fail_with_errno (error);
  *stamp = stamp_of (&status);
  return fd;
}

char *
muster_file_read (const char *path, gsize *length, MusterStamp *stamp, GError **error)
{
  MusterStamp opened;
  const int fd = muster_file_open (path, &opened, error);
  g_autofree char *data = NULL;
  gssize count = 1;

  if (fd < 0)
    return NULL;
  data = g_try_malloc (opened.size + 1);
  muster_memory_expect_filling (data);
  for (*length = 0; data != NULL && *length < opened.size && count != 0;) {
    count = read (fd, data + *length, opened.size - *length);
    if (count < 0 && errno != EINTR)
      break;
    *length += (gsize) MAX (count, 0);
  }
  if (data == NULL || count < 0) {
    fail_with_errno (error);
    close (fd);
    return NULL;
  }
  close (fd);
  data[*length] = '\0';
  if (stamp != NULL)
    *stamp = opened;
  return g_steal_pointer (&data);
}

gboolean
muster_file_has_contents (const char *path, GBytes *contents)
{
  MusterStamp stamp;
  gsize left;
  const char *expected = g_bytes_get_data (contents, &left);
  const int fd = muster_file_open (path, &stamp, NULL);
  gboolean same = fd >= 0 && stamp.size == left;

  while (same && left > 0) {
    char block[64 * 1024];
    const gssize count = read (fd, block, MIN (sizeof block, left));

    same = count > 0 && memcmp (block, expected, (gsize) count) == 0;
    expected += MAX (count, 0);
    left -= (gsize) MAX (count, 0);
  }
  if (fd >= 0)
    close (fd);
  return same;
}

gboolean
muster_file_write (const char *path, GBytes *contents, GError **error)
{
  g_autofree char *target = muster_file_resolve (path);
  g_autofree char *folder = g_path_get_dirname (target);
  g_autofree char *temporary = temporary_template (target);
  struct stat old;
  const gboolean exists = lstat (target, &old) == 0;
  gboolean ok;
  int fd;

  if (exists && !S_ISREG (old.st_mode)) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE,
                         _ ("It is not a regular file"));
    return FALSE;
  }
  if (muster_file_is_read_only (target))
    return muster_fail (error, MUSTER_ERROR_READ_ONLY, _ ("It is read-only"));

  fd = g_mkstemp_full (temporary, O_WRONLY | O_CLOEXEC, exists ? 0600 : 0666);
  if (fd < 0 && errno == ENOENT) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                         _ ("Its folder does not exist any more"));
    return FALSE;
  }
  if (fd < 0)
    return fail_with_errno (error);
  ok =
    (write_all (fd, contents) && (!exists || inherit_permissions (fd, &old)) && fsync (fd) == 0) ||
    fail_with_errno (error);
  if (close (fd) != 0 && ok)
    ok = fail_with_errno (error);
  if (ok && rename (temporary, target) != 0)
    ok = fail_with_errno (error);

  if (ok)
    sync_folder (folder);
  else
    g_unlink (temporary);
  return ok;
}

gboolean
muster_file_is_read_only (const char *path)
{
  struct stat status;

  /* Root passes every access check, but a file without write bits is still meant to stay. */
  return stat (path, &status) == 0 && ((status.st_mode & 0222) == 0 || access (path, W_OK) != 0);
}

char *
muster_file_resolve (const char *path)
{
  g_autofree char *current = g_strdup (path);

  /* realpath() gives up on a file that is yet to be made, even at the end of a link. */
  for (guint i = 0; i < MUSTER_MAX_LINKS; i++) {
    g_autofree char *resolved = realpath (current, NULL);
    g_autofree char *parent = NULL;
    g_autofree char *folder = NULL;
    g_autofree char *link = NULL;
    g_autofree char *name = NULL;

    if (resolved != NULL)
      return g_steal_pointer (&resolved);
    parent = g_path_get_dirname (current);
    folder = realpath (parent, NULL);
    if (folder == NULL)
      break;
    name = g_path_get_basename (current);
    link = g_file_read_link (current, NULL);
    if (link == NULL)
      return g_build_filename (folder, name, NULL);
    g_free (current);
    current = g_canonicalize_filename (link, folder);
  }
  return g_canonicalize_filename (current, NULL);
}

GStrv
muster_folder_list (const char *folder)
{
  return list_folder (folder, FALSE);
}

GStrv
muster_folder_list_folders (const char *folder)
{
  return list_folder (folder, TRUE);
}

void
muster_folder_visit (const char *folder, MusterVisitFunc func, gpointer data, GPtrArray *subfolders)
{
  DIR *dir = opendir (folder);

  if (dir == NULL)
    return;
  for (const struct dirent *entry; (entry = readdir (dir)) != NULL;) {
    g_autofree char *path = g_strconcat (folder, "/", entry->d_name, NULL);
    const gboolean is_link =
      entry->d_type == DT_LNK ||
      (entry->d_type == DT_UNKNOWN && g_file_test (path, G_FILE_TEST_IS_SYMLINK));

    if (entry->d_name[0] == '.')
      continue;
    if (!is_link && entry_is_folder (dir, entry))
      g_ptr_array_add (subfolders, g_steal_pointer (&path));
    else
      func (path, is_link, data);
  }
  closedir (dir);
}

void
muster_folder_walk (const char *folder, MusterVisitFunc func, gpointer data)
{
  g_autoptr (GPtrArray) subfolders = g_ptr_array_new_with_free_func (g_free);

  muster_folder_visit (folder, func, data, subfolders);
  for (guint i = 0; i < subfolders->len; i++)
    muster_folder_walk (g_ptr_array_index (subfolders, i), func, data);
}

gboolean
muster_file_copy (const char *source, const char *destination, GCancellable *cancellable,
                  GError **error)
{
  g_autofree char *parent = g_path_get_dirname (destination);
  g_autofree char *staging = temporary_template (destination);
  g_autofree char *copy = NULL;
  gboolean ok;

  if (g_file_test (destination, G_FILE_TEST_EXISTS)) {
    errno = EEXIST;
    return fail_with_errno (error);
  }
  if (g_mkdir_with_parents (parent, 0777) != 0 || g_mkdtemp (staging) == NULL)
    return fail_with_errno (error);
  copy = g_build_filename (staging, "copy", NULL);
  ok = copy_into (source, copy, NULL, cancellable, error) &&
       (rename (copy, destination) == 0 || fail_with_errno (error));
  muster_file_delete (staging, NULL);
  return ok;
}

gboolean
muster_file_delete (const char *path, GError **error)
{
  g_autoptr (GDir) folder =
    g_file_test (path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open (path, 0, NULL);

  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;) {
    g_autofree char *child = g_build_filename (path, name, NULL);

    if (!muster_file_delete (child, error))
      return FALSE;
  }
  return g_remove (path) == 0 || fail_with_errno (error);
}

/* GIO calls the trash unsupported even when only the disk is full. */
static gboolean
has_trash (GFile *file)
{
  g_autofree char *trash = g_build_filename (g_get_user_data_dir (), "Trash", NULL);
  g_autoptr (GFileInfo) info = g_file_query_info (file, G_FILE_ATTRIBUTE_ACCESS_CAN_TRASH,
                                                  G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL, NULL);

  return info != NULL &&
         g_file_info_get_attribute_boolean (info, G_FILE_ATTRIBUTE_ACCESS_CAN_TRASH) &&
         g_file_test (trash, G_FILE_TEST_IS_DIR) && access (trash, W_OK) == 0;
}

gboolean
muster_file_trash (const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) cause = NULL;
  gboolean is_passing;

  if (g_file_trash (file, NULL, &cause))
    return TRUE;
  /* A full or failing disk is no reason to delete for good. */
  is_passing = cause->code == G_IO_ERROR_NO_SPACE || has_trash (file);
  return muster_fail (error, is_passing ? MUSTER_ERROR_REFUSED : MUSTER_ERROR_NO_TRASH,
                      _ ("It cannot be moved to the trash: %s"), cause->message);
}

gboolean
muster_file_relink (const char *path, const char *former, const char *target, GError **error)
{
  g_autofree char *current = g_file_read_link (path, NULL);
  g_autofree char *staging = temporary_template (path);
  g_autofree char *link = NULL;
  gboolean ok;

  if (g_strcmp0 (current, former) != 0)
    return muster_fail (error, MUSTER_ERROR_CHANGED_ON_DISK,
                        _ ("Another program has changed this link"));
  if (former == NULL)
    return symlink (target, path) == 0 || fail_with_errno (error);
  if (target == NULL)
    return g_unlink (path) == 0 || fail_with_errno (error);
  if (g_mkdtemp (staging) == NULL)
    return fail_with_errno (error);
  link = g_build_filename (staging, "link", NULL);
  ok = (symlink (target, link) == 0 && rename (link, path) == 0) || fail_with_errno (error);
  muster_file_delete (staging, NULL);
  return ok;
}

gboolean
muster_folder_make (const char *path, GError **error)
{
  return g_mkdir_with_parents (path, 0777) == 0 || fail_with_errno (error);
}

gboolean
muster_file_move (const char *path, const char *destination, GError **error)
{
  g_autofree char *parent = g_path_get_dirname (destination);
  g_autoptr (GFile) from = g_file_new_for_path (path);
  g_autoptr (GFile) to = g_file_new_for_path (destination);

  if (g_mkdir_with_parents (parent, 0777) != 0)
    return fail_with_errno (error);
  if (!g_file_move (from, to, G_FILE_COPY_NOFOLLOW_SYMLINKS | G_FILE_COPY_NO_FALLBACK_FOR_MOVE,
                    NULL, NULL, NULL, error))
    return FALSE;
  sync_folder (parent);
  return TRUE;
}

char *
muster_filename_relative_to (const char *path, const char *folder)
{
  g_autofree char *clean_path = g_canonicalize_filename (path, NULL);
  g_autofree char *clean_folder = g_canonicalize_filename (folder, NULL);
  g_auto (GStrv) to = g_strsplit (clean_path + 1, "/", -1);
  g_auto (GStrv) from = g_strsplit (clean_folder + 1, "/", -1);
  g_autofree char *rest = NULL;
  GString *result = g_string_new (NULL);
  guint shared = 0;

  while (to[shared] != NULL && g_strcmp0 (to[shared], from[shared]) == 0)
    shared++;
  for (guint i = shared; from[i] != NULL; i++)
    g_string_append (result, "../");
  rest = g_strjoinv ("/", to + shared);
  return g_string_free (g_string_append (result, rest), FALSE);
}

gboolean
muster_filename_is_within (const char *path, const char *folder)
{
  const gsize length = strlen (folder);
  const gboolean is_root = length == 1;

  return strncmp (path, folder, length) == 0 &&
         (path[length] == '/' || path[length] == '\0' || is_root);
}
