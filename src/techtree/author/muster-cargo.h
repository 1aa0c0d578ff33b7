/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-asset-uses.h"
#include "muster-batch.h"

G_BEGIN_DECLS

/* Files that are to be copied into a folder, with the edits that keep the paths in them right. */
typedef struct _MusterCargo MusterCargo;

/* The files are those of the tree @from, and the copies go into the workspace @to. */
MusterCargo *muster_cargo_new (MusterTree *from, MusterWorkspace *to);
void muster_cargo_free (MusterCargo *self);

/* Has the file or folder at @folder go to @destination, as real files. A link that is there gives
 * way, and so does a folder that is not empty. */
void muster_cargo_add_folder (MusterCargo *self, const char *folder, const char *destination);
/* Has one file in such a folder get another name. */
void muster_cargo_rename (MusterCargo *self, const char *path, const char *name);
/* Has the file at @path go into a subfolder of @heir that is called after @lender, the folder
 * around it. @heir may itself be a part of the cargo. The file keeps its place below that, so that
 * a model still finds its textures. */
void muster_cargo_borrow (MusterCargo *self, const char *path, const char *lender,
                          const char *heir);
/* The same for the file of @use, and for its textures. */
void muster_cargo_borrow_asset (MusterCargo *self, const MusterAssetUse *use, const char *lender,
                                const char *heir);

gboolean muster_cargo_has (MusterCargo *self, const char *path);
/* Returns: (transfer full): where @path goes; itself, if it is none of the cargo. */
char *muster_cargo_map (MusterCargo *self, const char *path);
/* Returns: (transfer none): the edit for the copy of @document, which is at @path. */
MusterEdit *muster_cargo_edit (MusterCargo *self, const char *path, MusterDocument *document);
/* Returns: (transfer full) (nullable): what the mention of @use must say, once the cargo has gone
 * and its paths start from @base; NULL if it is right as it is. */
char *muster_cargo_dup_value (MusterCargo *self, const MusterAssetUse *use, MusterAssetBase base);

/* Adds the copies to the workspace, within the caller's undo step. */
gboolean muster_cargo_ship (MusterCargo *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterCargo, muster_cargo_free)

G_END_DECLS
