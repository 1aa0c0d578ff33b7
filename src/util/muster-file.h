/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reads and writes whole files, so that a failed write leaves the old file as it was. */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* The longest chain of symbolic links that is followed. */
#define MUSTER_MAX_LINKS 40
#define MUSTER_MAX_FILE_SIZE ((gsize) 256 * 1024 * 1024)

/* Reading, writing and listing files safely. Errors of these functions give the cause alone: the
 * caller names the file. */

/* Which file a path leads to, and which state of it. All zeroes when there is none. */
typedef struct {
  guint64 device, inode, size;
  gint64 modified, changed; /* nanoseconds */
} MusterStamp;

/* A key that all paths to one file share. */
char *muster_stamp_dup_identity (const MusterStamp *self);

/* Returns whether @path is a regular file. */
gboolean muster_file_stamp (const char *path, MusterStamp *stamp);
gboolean muster_stamp_equal (const MusterStamp *a, const MusterStamp *b);

/* Opens a regular file of a sane size, without ever blocking on a FIFO or a device.
 * Returns: a descriptor to close, or -1. */
int muster_file_open (const char *path, MusterStamp *stamp, GError **error);
/* Returns: (transfer full): the contents, NUL-terminated. @stamp is optional. */
char *muster_file_read (const char *path, gsize *length, MusterStamp *stamp, GError **error);
gboolean muster_file_has_contents (const char *path, GBytes *contents);
/* Replaces the file that @path leads to, atomically and durably, keeping its mode. */
gboolean muster_file_write (const char *path, GBytes *contents, GError **error);
gboolean muster_file_is_read_only (const char *path);
/* The absolute path with every link resolved, as far as it exists. */
char *muster_file_resolve (const char *path);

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

/* @path as seen from @folder, with ".." where needed. Both are absolute.
 * Returns: (transfer full) */
char *muster_filename_relative_to (const char *path, const char *folder);
/* Whether @path is @folder or lies below it. Both are absolute and canonical. */
gboolean muster_filename_is_within (const char *path, const char *folder);

G_END_DECLS
