/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-folder.h"

#include <dirent.h>
#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "muster-error.h"
#include "muster-file.h"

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
    return muster_fail_with_errno (error);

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
muster_file_copy (const char *source, const char *destination, GCancellable *cancellable,
                  GError **error)
{
  g_autofree char *parent = g_path_get_dirname (destination);
  g_autofree char *staging = muster_file_dup_staging_template (destination);
  g_autofree char *copy = NULL;
  gboolean ok;

  if (g_file_test (destination, G_FILE_TEST_EXISTS)) {
    errno = EEXIST;
    return muster_fail_with_errno (error);
  }
  if (g_mkdir_with_parents (parent, 0777) != 0 || g_mkdtemp (staging) == NULL)
    return muster_fail_with_errno (error);
  copy = g_build_filename (staging, "copy", NULL);
  ok = copy_into (source, copy, NULL, cancellable, error) &&
       (rename (copy, destination) == 0 || muster_fail_with_errno (error));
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
  return g_remove (path) == 0 || muster_fail_with_errno (error);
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
  g_autofree char *staging = muster_file_dup_staging_template (path);
  g_autofree char *link = NULL;
  gboolean ok;

  if (g_strcmp0 (current, former) != 0)
    return muster_fail (error, MUSTER_ERROR_CHANGED_ON_DISK,
                        _ ("Another program has changed this link"));
  if (former == NULL)
    return symlink (target, path) == 0 || muster_fail_with_errno (error);
  if (target == NULL)
    return g_unlink (path) == 0 || muster_fail_with_errno (error);
  if (g_mkdtemp (staging) == NULL)
    return muster_fail_with_errno (error);
  link = g_build_filename (staging, "link", NULL);
  ok = (symlink (target, link) == 0 && rename (link, path) == 0) || muster_fail_with_errno (error);
  muster_file_delete (staging, NULL);
  return ok;
}

gboolean
muster_folder_make (const char *path, GError **error)
{
  return g_mkdir_with_parents (path, 0777) == 0 || muster_fail_with_errno (error);
}

gboolean
muster_file_move (const char *path, const char *destination, GError **error)
{
  g_autofree char *parent = g_path_get_dirname (destination);
  g_autoptr (GFile) from = g_file_new_for_path (path);
  g_autoptr (GFile) to = g_file_new_for_path (destination);

  if (g_mkdir_with_parents (parent, 0777) != 0)
    return muster_fail_with_errno (error);
  if (!g_file_move (from, to, G_FILE_COPY_NOFOLLOW_SYMLINKS | G_FILE_COPY_NO_FALLBACK_FOR_MOVE,
                    NULL, NULL, NULL, error))
    return FALSE;
  muster_file_sync_folder (parent);
  return TRUE;
}
