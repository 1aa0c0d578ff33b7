/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-asset-uses.h"
#include "muster-batch.h"

G_BEGIN_DECLS

/* A MusterCopySet collects files to be copied, with the edits that keep the paths in them right. */
typedef struct _MusterCopySet MusterCopySet;

/* The files are those of the tree @from, and the copies go into the workspace @to, which may be
 * NULL if they are only listed. */
MusterCopySet *muster_copy_set_new (MusterTree *from, MusterWorkspace *to);
void muster_copy_set_free (MusterCopySet *self);

/* Adds the file or folder @folder, to be copied to @destination as real files. A link or a
 * non-empty folder that is already at @destination is replaced. */
void muster_copy_set_add_folder (MusterCopySet *self, const char *folder, const char *destination);
/* Sets the name of the copy of @path, which is a file in a folder that was added. */
void muster_copy_set_rename (MusterCopySet *self, const char *path, const char *name);
/* Adds the file @path, which is below the folder @lender. Its copy goes into a subfolder
 * "from_LENDER" of @heir, or of the copy of @heir if that is in the set. It keeps its path relative
 * to @lender, so that a model still finds its textures. */
void muster_copy_set_borrow (MusterCopySet *self, const char *path, const char *lender,
                             const char *heir);
/* Calls muster_copy_set_borrow() for the file that @use names, and for its textures. */
void muster_copy_set_borrow_asset (MusterCopySet *self, const MusterAssetUse *use,
                                   const char *lender, const char *heir);

gboolean muster_copy_set_has (MusterCopySet *self, const char *path);
/* Returns: (transfer full): the path of the copy of @path; @path itself if it is not in the set. */
char *muster_copy_set_map (MusterCopySet *self, const char *path);
/* Returns: (transfer none): the edit for the copy of @document, which is at @path. */
MusterEdit *muster_copy_set_edit (MusterCopySet *self, const char *path, MusterDocument *document);
/* Returns: (transfer full) (nullable): the path to write in the mention @use, so that it resolves
 * with @base once the set is copied; NULL if the mention needs no change. */
char *muster_copy_set_dup_value (MusterCopySet *self, const MusterAssetUse *use,
                                 MusterAssetBase base);

/* One new file or folder. With neither a document nor a source, it is a folder. */
typedef struct {
  char *original, *destination;
  MusterDocument *document;
  char *source;
  gboolean is_temporary; /* @source goes when the tree that it is copied from does */
} MusterNewFile;

/* Returns: (transfer full) (nullable): of MusterNewFile: the copies, each folder before its files.
 */
GArray *muster_copy_set_list (MusterCopySet *self, GError **error);

/* Adds the copies to the workspace, within the caller's undo step. */
gboolean muster_copy_set_apply (MusterCopySet *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterCopySet, muster_copy_set_free)

G_END_DECLS
