/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-engine.h"
#include "muster-field.h"
#include "muster-file-view.h"
#include "muster-g3d.h"
#include "muster-role.h"

G_BEGIN_DECLS

/* The paths that files name, as the engines resolve them. */

typedef struct {
  MusterEngine engine;
  const char *folder;         /* what paths are relative to */
  const char *tech_folder;    /* nullable */
  const MusterFileView *view; /* nullable */
} MusterAssetBase;

/* Whether MegaGlest substitutes a variable in @value, and so skips its check of the characters. */
gboolean muster_asset_path_is_exempt (MusterEngine engine, const MusterField *field,
                                      const char *value);
/* The file that @value names; NULL if it depends on a variable that cannot be known here.
 * Returns: (transfer full) */
char *muster_asset_path_resolve (MusterAssetBase base, MusterRole role, const char *value);
/* The same, but where that file is on disk until the tree is saved. Empty if it is nowhere.
 * Returns: (transfer full) */
char *muster_asset_path_locate (MusterAssetBase base, MusterRole role, const char *value);
/* Where the texture of each mesh of that model is until the tree is saved, with "" for none.
 * Returns: (transfer full) (nullable): NULL if they lie beside the model, as they normally do. */
GStrv muster_asset_path_locate_textures (MusterAssetBase base, const char *value);
/* Returns: (transfer full) (nullable): the texture @name, as the model at @path will find it. */
char *muster_asset_path_find_texture (MusterAssetBase base, const char *path, const char *name);
MusterG3dDialect muster_asset_base_get_g3d_dialect (MusterAssetBase base);
/* The value that names @file: relative, or with $COMMONDATAPATH where that applies.
 * Returns: (transfer full) */
char *muster_asset_path_make (MusterAssetBase base, MusterRole role, const char *file);
/* The same for a file that the user chose. One that came alone through the portal is looked for in
 * the unit's folder and then in its tree, and is refused if it is in neither.
 * Returns: (transfer full) */
char *muster_asset_path_choose (MusterAssetBase base, MusterRole role, const char *file,
                                GError **error);
/* The file that the missing @path was meant to be: in another case, with another suffix, or
 * misspelt. Returns: (transfer full) (nullable) */
char *muster_asset_path_guess (const char *path, MusterRole role);

G_END_DECLS
