/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-file.h"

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
/* With more paths than this, flushing the whole file system is quicker than flushing each. */
#define MAX_SEPARATE_SYNCS 100
/* This is 2^64 divided by the golden ratio, which spreads each bit over all the higher ones. */
#define HASH_MULTIPLIER G_GUINT64_CONSTANT (0x9e3779b97f4a7c15)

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
inherit_permissions (int fd, const struct stat *old)
{
  /* Only root may change a file's owner, and some file systems have no owners or modes. */
  if (fchown (fd, old->st_uid, old->st_gid) != 0 && fchown (fd, (uid_t) -1, old->st_gid) != 0)
    g_debug ("The saved file belongs to this user: %s", g_strerror (errno));
  return fchmod (fd, old->st_mode & 07777) == 0 || errno == EPERM || errno == ENOTSUP ||
         errno == ENOSYS;
}

void
muster_file_sync_folder (const char *folder)
{
  const int fd = open (folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

  if (fd >= 0) {
    fsync (fd);
    close (fd);
  }
}

static gboolean
sync_path (const char *path, int (*flush) (int), GError **error)
{
  const int fd = open (path, O_RDONLY | O_CLOEXEC);
  /* Some file systems have nothing to flush for a folder, and say so with EINVAL. */
  const gboolean ok =
    (fd >= 0 && (flush (fd) == 0 || errno == EINVAL)) || muster_fail_with_errno (error);

  if (fd >= 0)
    close (fd);
  return ok;
}

gboolean
muster_files_sync (const GPtrArray *paths, GError **error)
{
  if (paths->len > MAX_SEPARATE_SYNCS)
    return sync_path (g_ptr_array_index (paths, 0), syncfs, error);
  for (guint i = 0; i < paths->len; i++) {
    if (!sync_path (g_ptr_array_index (paths, i), fsync, error))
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

MusterShortcut
muster_shortcut_open (const char *folder)
{
  const int fd = folder != NULL ? open (folder, O_PATH | O_DIRECTORY | O_CLOEXEC) : -1;

  if (fd < 0)
    return (MusterShortcut){ 0 };
  return (MusterShortcut){ .prefix = g_strconcat (folder, "/", NULL), .fd = fd };
}

void
muster_shortcut_close (MusterShortcut *self)
{
  if (self->prefix != NULL)
    close (self->fd);
  g_clear_pointer (&self->prefix, g_free);
}

int
muster_file_open (const char *path, MusterStamp *stamp, GError **error)
{
  return muster_file_open_by (NULL, path, stamp, error);
}

int
muster_file_open_by (const MusterShortcut *shortcut, const char *path, MusterStamp *stamp,
                     GError **error)
{
  int folder = AT_FDCWD;
  struct stat status;
  int fd;

  if (shortcut != NULL && shortcut->prefix != NULL && g_str_has_prefix (path, shortcut->prefix)) {
    const char *rest = path + strlen (shortcut->prefix);

    /* An empty rest names nothing, and one with a leading slash would start from the root. */
    if (rest[0] != '\0' && rest[0] != '/') {
      folder = shortcut->fd;
      path = rest;
    }
  }
  /* Merely opening a device can have side effects, so check the type first. */
  if (fstatat (folder, path, &status, 0) != 0) {
    muster_fail_with_errno (error);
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
  fd = openat (folder, path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
  if (fd < 0)
    muster_fail_with_errno (error);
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
    muster_fail_with_errno (error);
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
muster_file_write_all (int fd, GBytes *contents, GError **error)
{
  gsize left;
  const char *data = g_bytes_get_data (contents, &left);

  while (left > 0) {
    const gssize written = write (fd, data, left);

    if (written < 0 && errno != EINTR)
      return muster_fail_with_errno (error);
    data += MAX (written, 0);
    left -= (gsize) MAX (written, 0);
  }
  return TRUE;
}

gboolean
muster_file_create (const char *path, GBytes *contents, const char *like, GError **error)
{
  struct stat model;
  gboolean ok;
  int fd;

  if (like != NULL && stat (like, &model) != 0)
    return muster_fail_with_errno (error);
  fd = open (path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, like != NULL ? 0600 : 0666);
  if (fd < 0)
    return muster_fail_with_errno (error);
  ok = muster_file_write_all (fd, contents, error) &&
       (like == NULL || inherit_permissions (fd, &model) || muster_fail_with_errno (error));
  if (close (fd) != 0 && ok)
    ok = muster_fail_with_errno (error);
  return ok;
}

gboolean
muster_file_is_read_only (const char *path)
{
  struct stat status;

  /* Root passes every access check, but a file without write bits is still meant to be
   * read-only. */
  return stat (path, &status) == 0 && ((status.st_mode & 0222) == 0 || access (path, W_OK) != 0);
}

/* Works like realpath(), but also for a file that does not exist yet, even as a link's target. */
static char *
resolve (const char *path, guint *links_left)
{
  g_autofree char *resolved = realpath (path, NULL);
  const gboolean is_absent = resolved == NULL && errno == ENOENT;
  g_autofree char *parent = is_absent ? g_path_get_dirname (path) : NULL;
  g_autofree char *folder = NULL;
  g_autofree char *name = NULL;
  g_autofree char *link = NULL;

  if (resolved != NULL)
    return g_steal_pointer (&resolved);
  if (!is_absent || g_str_equal (parent, path))
    return g_canonicalize_filename (path, NULL);
  folder = resolve (parent, links_left);
  name = g_path_get_basename (path);
  link = *links_left > 0 ? g_file_read_link (path, NULL) : NULL;
  if (link == NULL)
    return g_canonicalize_filename (name, folder);
  --*links_left;
  resolved = g_canonicalize_filename (link, folder);
  return resolve (resolved, links_left);
}

char *
muster_file_resolve (const char *path)
{
  guint links_left = MUSTER_MAX_LINKS;

  return resolve (path, &links_left);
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

char *
muster_filename_rebase (const char *path, const char *folder, const char *new_folder)
{
  return g_build_filename (new_folder, path + strlen (folder), NULL);
}

guint
muster_filename_hash (gconstpointer path)
{
  const gsize length = strlen (path);
  guint64 hash = length;

  for (gsize at = 0; at < length; at += sizeof hash) {
    guint64 word = 0;

    if (length - at >= sizeof word)
      memcpy (&word, (const char *) path + at, sizeof word);
    else
      memcpy (&word, (const char *) path + at, length - at);
    hash = (hash ^ word) * HASH_MULTIPLIER;
    hash ^= hash >> 32;
  }
  return (guint) hash;
}

int
muster_filename_compare (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

gboolean
muster_is_sandboxed (void)
{
  return g_getenv ("FLATPAK_ID") != NULL;
}
