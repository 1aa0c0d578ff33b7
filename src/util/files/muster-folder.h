/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The folder functions list, copy, move and delete what is in folders. Errors give only the
 * cause: the caller names the file. */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Lists the names in @folder, sorted and without hidden ones. An unreadable folder gives none.
 * Returns: (transfer full) */
GStrv muster_folder_list (const char *folder);
/* Works like muster_folder_list(), but lists only the subfolders.
 * Returns: (transfer full) */
GStrv muster_folder_list_folders (const char *folder);
/* Lists all names in @folder, sorted and with the hidden ones. Fails if it cannot be read.
 * Returns: (transfer full) (nullable) */
GStrv muster_folder_read (const char *folder, GError **error);
/* muster_folder_walk() calls @func for every file and link below @folder, at any depth. It skips
 * hidden names, and follows no link. */
typedef void (*MusterVisitFunc) (const char *path, gboolean is_link, gpointer data);
void muster_folder_walk (const char *folder, MusterVisitFunc func, gpointer data);
/* Works like muster_folder_walk(), but adds the paths of subfolders to @subfolders instead of
 * entering them. */
void muster_folder_visit (const char *folder, MusterVisitFunc func, gpointer data,
                          GPtrArray *subfolders);

/* Copies a file or a folder to the new @destination: writable, with links resolved, and without
 * hidden files. */
gboolean muster_file_copy (const char *source, const char *destination, GCancellable *cancellable,
                           GError **error);
/* Makes @destination a hard link to @path, or a copy where a link cannot be made. */
gboolean muster_file_link_or_copy (const char *path, const char *destination, GError **error);
/* Deletes a file, or a folder with all that is in it. Links are deleted, and never followed. */
gboolean muster_file_delete (const char *path, GError **error);
/* Fails with MUSTER_ERROR_NO_TRASH if there is no trash for @path. */
gboolean muster_file_check_trash (const char *path, GError **error);
gboolean muster_file_trash (const char *path, GError **error);
/* Makes a folder and any missing parents. */
gboolean muster_folder_make (const char *path, GError **error);
/* Moves a file, a folder or a link within its file system. It never replaces anything. */
gboolean muster_file_move (const char *path, const char *destination, GError **error);

G_END_DECLS
