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
/* Calls @func for all that lies below @folder, but for real folders and hidden names. No link is
 * followed. */
typedef void (*MusterVisitFunc) (const char *path, gboolean is_link, gpointer data);
void muster_folder_walk (const char *folder, MusterVisitFunc func, gpointer data);
/* One level of that. The paths of the real folders are added to @subfolders. */
void muster_folder_visit (const char *folder, MusterVisitFunc func, gpointer data,
                          GPtrArray *subfolders);

/* Copies a file or a folder to the new @destination: writable, and with links resolved.
 * A failure leaves nothing behind. */
gboolean muster_file_copy (const char *source, const char *destination, GCancellable *cancellable,
                           GError **error);
/* Deletes a file, or a folder with all that is in it. Links are deleted, and never followed. */
gboolean muster_file_delete (const char *path, GError **error);
/* Fails with MUSTER_ERROR_NO_TRASH where there is none. */
gboolean muster_file_trash (const char *path, GError **error);
/* Makes, changes or removes the symbolic link at @path, atomically. Fails unless it holds @former.
 * NULL stands for no link, and nothing else in its place. */
gboolean muster_file_relink (const char *path, const char *former, const char *target,
                             GError **error);
/* Makes a folder, and those on the way to it. */
gboolean muster_folder_make (const char *path, GError **error);
/* Moves a file or a folder within its file system, and makes the folders on the way. It never
 * replaces anything. */
gboolean muster_file_move (const char *path, const char *destination, GError **error);

G_END_DECLS
