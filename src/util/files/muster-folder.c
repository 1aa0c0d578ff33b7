/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-folder.h"

#include <dirent.h>
#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "muster-error.h"
#include "muster-file.h"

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
  g_ptr_array_sort (names, muster_filename_compare);
  g_ptr_array_add (names, NULL);
  return (GStrv) g_ptr_array_free (names, FALSE);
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

GStrv
muster_folder_read (const char *folder, GError **error)
{
  struct dirent **entries = NULL;
  const int count = scandir (folder, &entries, NULL, NULL);
  GPtrArray *names;

  if (count < 0) {
    muster_fail_with_errno (error);
    return NULL;
  }
  names = g_ptr_array_new ();
  for (int i = 0; i < count; i++) {
    if (!g_str_equal (entries[i]->d_name, ".") && !g_str_equal (entries[i]->d_name, ".."))
      g_ptr_array_add (names, g_strdup (entries[i]->d_name));
    free (entries[i]);
  }
  free (entries);
  g_ptr_array_sort (names, muster_filename_compare);
  g_ptr_array_add (names, NULL);
  return (GStrv) g_ptr_array_free (names, FALSE);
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

static gboolean
copy_into (const char *source, const char *destination, const GSList *ancestors,
           GCancellable *cancellable, GError **error)
{
  g_autofree char *resolved = muster_file_resolve (source);
  const GSList here = { resolved, (GSList *) ancestors };
  g_auto (GStrv) names = NULL;
  struct stat status;

  /* Dangling links, link loops, FIFOs and devices in a folder have nothing that could be copied. */
  if (stat (resolved, &status) != 0)
    return (ancestors != NULL && (errno == ENOENT || errno == ELOOP)) ||
           muster_fail_with_errno (error);
  if (S_ISREG (status.st_mode)) {
    g_autoptr (GFile) from = g_file_new_for_path (resolved);
    g_autoptr (GFile) to = g_file_new_for_path (destination);

    return g_file_copy (from, to, G_FILE_COPY_TARGET_DEFAULT_PERMS, cancellable, NULL, NULL, error);
  }
  if (!S_ISDIR (status.st_mode) ||
      g_slist_find_custom ((GSList *) ancestors, resolved, (GCompareFunc) strcmp) != NULL)
    return TRUE;
  names = muster_folder_read (resolved, error);
  if (names == NULL)
    return FALSE;
  if (g_mkdir (destination, 0777) != 0)
    return muster_fail_with_errno (error);

  for (char **name = names; *name != NULL; name++) {
    g_autofree char *from = g_build_filename (resolved, *name, NULL);
    g_autofree char *to = g_build_filename (destination, *name, NULL);

    if (**name != '.' && !copy_into (from, to, &here, cancellable, error))
      return FALSE;
  }
  return TRUE;
}

gboolean
muster_file_copy (const char *source, const char *destination, GCancellable *cancellable,
                  GError **error)
{
  return copy_into (source, destination, NULL, cancellable, error);
}

gboolean
muster_file_link_or_copy (const char *path, const char *destination, GError **error)
{
  g_autoptr (GFile) from = g_file_new_for_path (path);
  g_autoptr (GFile) to = g_file_new_for_path (destination);

  /* FAT and the document portal have no hard links. */
  return link (path, destination) == 0 ||
         g_file_copy (from, to, G_FILE_COPY_ALL_METADATA, NULL, NULL, NULL, error);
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
  return g_remove (path) == 0 || muster_fail_with_errno (error);
}

static gboolean
fail_without_trash (GError **error)
{
  return muster_fail (error, MUSTER_ERROR_NO_TRASH, _ ("There is no trash for it"));
}

/* Checks that the home trash is writable, which GIO assumes without checking. */
static gboolean
check_home_trash (GError **error)
{
  g_autofree char *trash = g_build_filename (g_get_user_data_dir (), "Trash/", NULL);

  if (access (trash, W_OK) == 0 || (errno == ENOENT && g_mkdir_with_parents (trash, 0700) == 0))
    return TRUE;
  /* A full or failing disk must not count as "no trash", which leads to permanent deletion. */
  return errno == ENOSPC || errno == EDQUOT || errno == EIO ? muster_fail_with_errno (error)
                                                            : fail_without_trash (error);
}

gboolean
muster_file_check_trash (const char *path, GError **error)
{
  g_autofree char *parent = g_path_get_dirname (path);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info = NULL;
  struct stat home = { 0 }, own;

  if (lstat (path, &own) != 0 || access (parent, W_OK) != 0 ||
      (stat (g_get_home_dir (), &home) != 0 && errno != ENOENT && errno != EACCES))
    return muster_fail_with_errno (error);
  /* The trash of a sandbox is behind a portal, which cannot be asked in advance. */
  if (muster_is_sandboxed ())
    return TRUE;
  if (own.st_dev == home.st_dev)
    return check_home_trash (error);
  info = g_file_query_info (file, G_FILE_ATTRIBUTE_ACCESS_CAN_TRASH,
                            G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL, error);
  return info != NULL &&
         (g_file_info_get_attribute_boolean (info, G_FILE_ATTRIBUTE_ACCESS_CAN_TRASH) ||
          fail_without_trash (error));
}

gboolean
muster_file_trash (const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return g_file_trash (file, NULL, error);
}

gboolean
muster_folder_make (const char *path, GError **error)
{
  return g_mkdir_with_parents (path, 0777) == 0 || muster_fail_with_errno (error);
}

gboolean
muster_file_move (const char *path, const char *destination, GError **error)
{
  struct stat status;

  if (lstat (destination, &status) == 0)
    errno = EEXIST;
  return (errno == ENOENT && rename (path, destination) == 0) || muster_fail_with_errno (error);
}
