/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The file functions read and create whole files, and work with paths. Errors give only the
 * cause: the caller names the file. A user's file is changed only through a MusterTransaction. */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* The longest chain of symbolic links that is followed. */
#define MUSTER_MAX_LINKS 40
#define MUSTER_MAX_FILE_SIZE ((gsize) 256 * 1024 * 1024)

/* A MusterStamp identifies the file at a path and its version, so that changes can be noticed.
 * It is all zeroes when there is no file. */
typedef struct {
  guint64 device, inode, size;
  gint64 modified, changed; /* nanoseconds */
} MusterStamp;

/* Fills @stamp, and returns whether @path is a regular file. */
gboolean muster_file_stamp (const char *path, MusterStamp *stamp);
gboolean muster_stamp_equal (const MusterStamp *a, const MusterStamp *b);

/* A MusterShortcut holds a folder open, so that the kernel need not walk the whole path to each
 * file below it. It would follow the folder through a rename, so it is for one short job. One that
 * is all zeroes, as for a missing folder, shortens nothing. */
typedef struct {
  char *prefix; /* the folder's path and a slash */
  int fd;
} MusterShortcut;

/* @folder is nullable. */
MusterShortcut muster_shortcut_open (const char *folder);
void muster_shortcut_close (MusterShortcut *self);

/* Opens a regular file of at most MUSTER_MAX_FILE_SIZE, and never blocks on a FIFO or a device.
 * Returns: a descriptor to close, or -1. */
int muster_file_open (const char *path, MusterStamp *stamp, GError **error);
/* Works like muster_file_open(), and takes @shortcut (nullable) if @path starts with its folder. */
int muster_file_open_by (const MusterShortcut *shortcut, const char *path, MusterStamp *stamp,
                         GError **error);
/* Returns: (transfer full): the contents, NUL-terminated. @stamp is optional. */
char *muster_file_read (const char *path, gsize *length, MusterStamp *stamp, GError **error);
gboolean muster_file_has_contents (const char *path, GBytes *contents);
gboolean muster_file_write_all (int fd, GBytes *contents, GError **error);
/* Creates a file, and fails if one exists. It gets the owner and mode of @like (nullable). */
gboolean muster_file_create (const char *path, GBytes *contents, const char *like, GError **error);
gboolean muster_file_is_read_only (const char *path);
/* Returns @path made absolute, with every link resolved. The end of the path need not exist. */
char *muster_file_resolve (const char *path);

/* Whether Muster runs as a Flatpak, and so sees only some of the user's files. */
gboolean muster_is_sandboxed (void);

/* Flushes the files and folders in @paths to disk, so that they survive a power cut. */
gboolean muster_files_sync (const GPtrArray *paths, GError **error);
/* Flushes @folder to disk, so that new, renamed and deleted entries survive a power cut. */
void muster_file_sync_folder (const char *folder);

/* Makes @path relative to @folder, with ".." where needed. Both must be absolute.
 * Returns: (transfer full) */
char *muster_filename_relative_to (const char *path, const char *folder);
/* Whether @path is @folder or lies below it. Both are absolute and canonical. */
gboolean muster_filename_is_within (const char *path, const char *folder);
/* Returns: (transfer full): @path, which is within @folder, at the same place in @new_folder. */
char *muster_filename_rebase (const char *path, const char *folder, const char *new_folder);
/* Hashes a word at a time. Paths are long, and g_str_hash() takes a byte at a time. */
guint muster_filename_hash (gconstpointer path);
/* For sorting a GPtrArray of paths. */
int muster_filename_compare (gconstpointer a, gconstpointer b);

G_END_DECLS
