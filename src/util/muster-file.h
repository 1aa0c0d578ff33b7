/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reads and writes whole files, so that a failed write leaves the old file as it was. Errors
 * give the cause alone: the caller names the file. */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* The longest chain of symbolic links that is followed. */
#define MUSTER_MAX_LINKS 40
#define MUSTER_MAX_FILE_SIZE ((gsize) 256 * 1024 * 1024)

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

/* A template for a temporary name beside @path. No engine reads it, should a kill leave it behind.
 */
char *muster_file_dup_staging_template (const char *path);
/* Makes a change of the names in @folder outlast a power cut. */
void muster_file_sync_folder (const char *folder);

/* @path as seen from @folder, with ".." where needed. Both are absolute.
 * Returns: (transfer full) */
char *muster_filename_relative_to (const char *path, const char *folder);
/* Whether @path is @folder or lies below it. Both are absolute and canonical. */
gboolean muster_filename_is_within (const char *path, const char *folder);

G_END_DECLS
