/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* The folder in which a workspace keeps the bytes that it has copied or made. From that moment its
 * steps depend on no other file. The folder lies beside the recovery journal. */
typedef struct _MusterKeptFiles MusterKeptFiles;

/* With a NULL @folder, nothing can be recovered, as on the command line. A source then stands for
 * itself, and only bytes that have no file go to a temporary folder. */
MusterKeptFiles *muster_kept_files_new (const char *folder);
/* Deletes the folder, unless it has been released. */
void muster_kept_files_free (MusterKeptFiles *self);
/* Leaves the folder to the next start, for recovery. */
void muster_kept_files_release (MusterKeptFiles *self);

/* All three return (transfer full) (nullable) the path of a file with those bytes, whose name ends
 * as that of @path does. */
char *muster_kept_files_copy (MusterKeptFiles *self, const char *path, GError **error);
/* @path is a file that was kept before, and so never changes. */
char *muster_kept_files_adopt (MusterKeptFiles *self, const char *path, GError **error);
char *muster_kept_files_write (MusterKeptFiles *self, const char *path, GBytes *contents,
                               GError **error);
/* Deletes the file at @path, if it is one of these. */
void muster_kept_files_drop (MusterKeptFiles *self, const char *path);

G_END_DECLS
