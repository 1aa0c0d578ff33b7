/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-asset-uses.h"
#include "muster-batch.h"

G_BEGIN_DECLS

/* Files that are to be copied into a folder, with the edits that keep the paths in them right. */
typedef struct _MusterCopySet MusterCopySet;

/* The files are those of the tree @from, and the copies go into the workspace @to. */
MusterCopySet *muster_copy_set_new (MusterTree *from, MusterWorkspace *to);
void muster_copy_set_free (MusterCopySet *self);

/* Has the file or folder at @folder go to @destination, as real files. A link that is there gives
 * way, and so does a folder that is not empty. */
void muster_copy_set_add_folder (MusterCopySet *self, const char *folder, const char *destination);
/* Has one file in such a folder get another name. */
void muster_copy_set_rename (MusterCopySet *self, const char *path, const char *name);
/* Has the file at @path go into a subfolder of @heir that is called after @lender, the folder
 * around it. @heir may itself be a part of the set. The file keeps its place below that, so that
 * a model still finds its textures. */
void muster_copy_set_borrow (MusterCopySet *self, const char *path, const char *lender,
                             const char *heir);
/* The same for the file of @use, and for its textures. */
void muster_copy_set_borrow_asset (MusterCopySet *self, const MusterAssetUse *use,
                                   const char *lender, const char *heir);

gboolean muster_copy_set_has (MusterCopySet *self, const char *path);
/* Returns: (transfer full): where @path goes; itself, if it is not in the set. */
char *muster_copy_set_map (MusterCopySet *self, const char *path);
/* Returns: (transfer none): the edit for the copy of @document, which is at @path. */
MusterEdit *muster_copy_set_edit (MusterCopySet *self, const char *path, MusterDocument *document);
/* Returns: (transfer full) (nullable): what the mention of @use must say, once the set is copied
 * and its paths start from @base; NULL if it is right as it is. */
char *muster_copy_set_dup_value (MusterCopySet *self, const MusterAssetUse *use,
                                 MusterAssetBase base);

/* Adds the copies to the workspace, within the caller's undo step. */
gboolean muster_copy_set_apply (MusterCopySet *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterCopySet, muster_copy_set_free)

G_END_DECLS
