/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-tree.h"

G_BEGIN_DECLS

/* A file from elsewhere that is to be copied into a unit's folder, a model with its textures. */
typedef struct _MusterImport MusterImport;

/* Plans a copy of the file @source into the folder of @base, under a name that the engines allow. It
 * replaces nothing, and uses a copy that is there already. Any thread may, while nobody edits. */
MusterImport *muster_import_new (MusterTree *tree, MusterAssetBase base, MusterRole role,
                                 const char *source);
void muster_import_free (MusterImport *self);

/* Returns: (transfer none): where the copy will be. */
const char *muster_import_get_destination (const MusterImport *self);
/* Adds the copies to the tree's unsaved work, within the caller's undo step. It fails, and adds
 * nothing, if a file cannot be read or its place has been taken meanwhile. */
gboolean muster_import_run (const MusterImport *self, GError **error);

/* The value with which @user names the file at @path that the user chose. A file that would not go
 * with the tree to another computer is imported first. Returns: (transfer full) (nullable) */
char *muster_tree_file_take_asset (MusterTreeFile *user, MusterRole role, const char *path,
                                   GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterImport, muster_import_free)

G_END_DECLS
