/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* MusterKeptFiles is the folder, beside the recovery journal, in which a workspace keeps the
 * bytes that it has copied or made. Its steps then do not depend on the original files. */
typedef struct _MusterKeptFiles MusterKeptFiles;

/* With a NULL @folder, as on the command line, nothing can be recovered. A source file is then
 * used in place and not copied, and only bytes that have no file go to a temporary folder. */
MusterKeptFiles *muster_kept_files_new (const char *folder);
/* Deletes the folder, unless it has been released. */
void muster_kept_files_free (MusterKeptFiles *self);
/* Keeps the folder from being deleted, so that the next start can recover from it. */
void muster_kept_files_release (MusterKeptFiles *self);

/* Copy, adopt and write each return (transfer full) (nullable) the path of a file that holds the
 * bytes, and whose name ends like that of @path. */
char *muster_kept_files_copy (MusterKeptFiles *self, const char *path, GError **error);
/* @path must be a file that was kept before. It never changes, so a hard link to it is enough. */
char *muster_kept_files_adopt (MusterKeptFiles *self, const char *path, GError **error);
char *muster_kept_files_write (MusterKeptFiles *self, const char *path, GBytes *contents,
                               GError **error);
/* Deletes the file at @path if it is a kept file, unless the folder has been released. */
void muster_kept_files_drop (MusterKeptFiles *self, const char *path);

G_END_DECLS
