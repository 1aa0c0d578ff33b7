/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-file-change.h"
#include "muster-file-node.h"

G_BEGIN_DECLS

/* The file system as it will be after the next save: the disk, with the nodes of a workspace laid
 * over it. Checks and previews read through it, on any thread while nobody edits. Only its
 * MusterWorkspace changes it. */
typedef struct {
  MusterFileNode *root;
  GHashTable *unsettled; /* the nodes whose place on disk is not their planned one */
} MusterFileView;

/* Whether a save would have nothing to do. */
gboolean muster_file_view_is_as_disk (const MusterFileView *self);
/* Returns: (transfer full): of MusterFileChange, in the order in which they were made. If @nodes is
 * given, it receives the node of each. */
GPtrArray *muster_file_view_list_changes (const MusterFileView *self, GPtrArray *nodes);

/* What @path will lead to, through any links. */
MusterFileKind muster_file_view_get_kind (const MusterFileView *self, const char *path);
/* A link that leads nowhere exists too. */
gboolean muster_file_view_exists (const MusterFileView *self, const char *path);
/* Returns: (transfer full): the real path that @path will lead to. */
char *muster_file_view_resolve (const MusterFileView *self, const char *path);
/* Returns: (transfer full) (nullable): what the symbolic link at @path will hold. */
char *muster_file_view_read_link (const MusterFileView *self, const char *path);
/* Returns: (transfer full) (nullable): where the contents that @path will have can be read now.
 * That is @path itself if nothing on its way changes, and NULL for a new folder, a new document or
 * a path that is given up. */
char *muster_file_view_locate (const MusterFileView *self, const char *path);
/* Returns: (transfer none) (nullable): the document from which the file at @path will be made. */
MusterDocument *muster_file_view_find_created (const MusterFileView *self, const char *path);

/* Both return (transfer full) (nullable) where something will be, or NULL if it will be deleted.
 * @path is where it is on disk now. */
char *muster_file_view_follow (const MusterFileView *self, const char *path);
char *muster_file_view_follow_document (const MusterFileView *self, MusterDocument *document);

/* Returns: (transfer full) (nullable): the sorted names that will be in @folder, without hidden
 * ones. A folder that is absent is empty, but one that cannot be read is an error. */
GStrv muster_file_view_read_folder (const MusterFileView *self, const char *folder, GError **error);
/* The same with no errors, for all names and for those of folders. Returns: (transfer full) */
GStrv muster_file_view_list (const MusterFileView *self, const char *folder);
GStrv muster_file_view_list_folders (const MusterFileView *self, const char *folder);

G_END_DECLS
