/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Lists and changes what is in a folder. Errors give the cause alone: the caller names the file. */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* The sorted names in @folder, without hidden ones; empty if it cannot be read.
 * Returns: (transfer full) */
GStrv muster_folder_list (const char *folder);
/* The same for its subfolders alone.
 * Returns: (transfer full) */
GStrv muster_folder_list_folders (const char *folder);
/* All names in @folder, sorted. It is for a caller that must not take an error for an empty folder.
 * Returns: (transfer full) (nullable) */
GStrv muster_folder_read (const char *folder, GError **error);
/* Calls @func for all that lies below @folder, but for real folders and hidden names. No link is
 * followed. */
typedef void (*MusterVisitFunc) (const char *path, gboolean is_link, gpointer data);
void muster_folder_walk (const char *folder, MusterVisitFunc func, gpointer data);
/* One level of that. The paths of the real folders are added to @subfolders. */
void muster_folder_visit (const char *folder, MusterVisitFunc func, gpointer data,
                          GPtrArray *subfolders);

/* Copies a file or a folder to the new @destination: writable, with links resolved, and without
 * hidden files. */
gboolean muster_file_copy (const char *source, const char *destination, GCancellable *cancellable,
                           GError **error);
/* Gives the file at @path a second name, or copies it where that cannot be done. */
gboolean muster_file_link_or_copy (const char *path, const char *destination, GError **error);
/* Deletes a file, or a folder with all that is in it. Links are deleted, and never followed. */
gboolean muster_file_delete (const char *path, GError **error);
/* Fails with MUSTER_ERROR_NO_TRASH if there is no trash for @path. */
gboolean muster_file_check_trash (const char *path, GError **error);
gboolean muster_file_trash (const char *path, GError **error);
/* Makes a folder, and those on the way to it. */
gboolean muster_folder_make (const char *path, GError **error);
/* Moves a file, a folder or a link within its file system. It never replaces anything. */
gboolean muster_file_move (const char *path, const char *destination, GError **error);

G_END_DECLS
