/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-file-change.h"
#include "muster-file-node.h"

G_BEGIN_DECLS

/* A MusterFileView is the file system as it will be after the next save: the disk, with the
 * nodes of a workspace laid over it. Checks and previews read through it, on any thread while
 * nobody edits. Only its MusterWorkspace changes it. */
typedef struct {
  MusterFileNode *root;
  GHashTable *unsettled; /* the nodes whose place on disk is not their planned one */
} MusterFileView;

/* Whether a save would have nothing to do. */
gboolean muster_file_view_is_as_disk (const MusterFileView *self);
/* Returns: (transfer full): of MusterFileChange, in the order in which they were made. If @nodes is
 * given, it receives the node of each. */
GPtrArray *muster_file_view_list_changes (const MusterFileView *self, GPtrArray *nodes);

/* Returns the kind of file that @path will lead to, following links. */
MusterFileKind muster_file_view_get_kind (const MusterFileView *self, const char *path);
/* Checks whether anything will be at @path. A dangling link counts. */
gboolean muster_file_view_exists (const MusterFileView *self, const char *path);
/* Returns: (transfer full): the real path that @path will lead to. */
char *muster_file_view_resolve (const MusterFileView *self, const char *path);
/* Returns: (transfer full) (nullable): what the symbolic link at @path will hold. */
char *muster_file_view_read_link (const MusterFileView *self, const char *path);
/* Finds where the contents that @path will have can be read before the save.
 * Returns: (transfer full) (nullable): @path itself if unsaved work does not affect it; NULL for
 * a new folder, a new document, or a path whose file is deleted or moved away. */
char *muster_file_view_locate (const MusterFileView *self, const char *path);
/* Returns: (transfer none) (nullable): the document from which the file at @path will be made. */
MusterDocument *muster_file_view_find_created (const MusterFileView *self, const char *path);

/* Both return (transfer full) (nullable) the path that a file will have after the save, or NULL
 * if it will be deleted. @path is its current path on disk. */
char *muster_file_view_follow (const MusterFileView *self, const char *path);
char *muster_file_view_follow_document (const MusterFileView *self, MusterDocument *document);

/* Returns: (transfer full) (nullable): the sorted names that will be in @folder, without hidden
 * ones. A folder that is absent is empty, but one that cannot be read is an error. */
GStrv muster_file_view_read_folder (const MusterFileView *self, const char *folder, GError **error);
/* These work like muster_file_view_read_folder(), but an unreadable folder is empty. The second
 * lists only subfolders. Returns: (transfer full) */
GStrv muster_file_view_list (const MusterFileView *self, const char *folder);
GStrv muster_file_view_list_folders (const MusterFileView *self, const char *folder);

G_END_DECLS
