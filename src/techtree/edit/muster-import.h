/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-tree.h"

G_BEGIN_DECLS

/* A MusterImport is a plan to copy an outside file into a unit's folder. A model's textures are
 * copied with it. */
typedef struct _MusterImport MusterImport;

/* Plans a copy of the file @source into the folder of @base, under a name that the engines allow.
 * It overwrites nothing, and reuses an identical file that is already there. Any thread may call
 * this while nobody edits. */
MusterImport *muster_import_new (MusterTree *tree, MusterAssetBase base, MusterRole role,
                                 const char *source);
void muster_import_free (MusterImport *self);

/* Returns: (transfer none): where the copy will be. */
const char *muster_import_get_destination (const MusterImport *self);
/* Adds the copies to the tree's unsaved work, within the caller's undo step. It fails, and adds
 * nothing, if a file cannot be read or its place has been taken meanwhile. */
gboolean muster_import_run (const MusterImport *self, GError **error);

/* Returns: (transfer full): the last part of @path, in the characters that the engines allow. */
char *muster_import_dup_allowed_name (const char *path);
/* Fails if files cannot be added to the folder of @user. */
gboolean muster_tree_file_can_take_assets (MusterTreeFile *user, GError **error);
/* Returns: (transfer full) (nullable): the value that @user needs in order to name the chosen file
 * @path. The file is imported first if it would be missing when the tree is installed elsewhere. */
char *muster_tree_file_take_asset (MusterTreeFile *user, MusterRole role, const char *path,
                                   GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterImport, muster_import_free)

G_END_DECLS
