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
  const char *tech_folder;    /* nullable: the tree that is played */
  const char *lender;         /* nullable: the tree that a linked faction's files are in */
  gboolean is_in_resource;    /* the paths are read before the engine knows its tree's folder */
  gboolean is_in_particles;   /* the paths stand in a particle file */
  const MusterFileView *view; /* nullable */
} MusterAssetBase;

/* Whether MegaGlest substitutes a variable in @value, and so skips its check of the characters. */
gboolean muster_asset_path_is_exempt (MusterEngine engine, const MusterField *field,
                                      const char *value);
/* The file that @value names; NULL if it depends on a variable that cannot be known here.
 * Returns: (transfer full) */
char *muster_asset_path_resolve (MusterAssetBase base, MusterRole role, const char *value);
/* Where a variable in @value does not mean what it seems to, the file that it seems to name.
 * *@reason then receives a translated sentence that says why. Returns: (transfer full) (nullable)
 */
char *muster_asset_path_resolve_as_meant (MusterAssetBase base, MusterRole role, const char *value,
                                          const char **reason);
/* Like muster_asset_path_resolve(), but where that file is on disk until the tree is saved. Empty
 * if it is nowhere. Returns: (transfer full) */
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
 * the unit's folder and then in its tree. Returns: (transfer full) (nullable): NULL if it is in
 * neither. */
char *muster_asset_path_choose (MusterAssetBase base, MusterRole role, const char *file);
/* Whether @value starts from the game's own data, and so is right on every computer. */
gboolean muster_asset_path_is_game_data (MusterEngine engine, const char *value);
/* The file that the missing @path was meant to be: in another case, with another suffix, or
 * misspelt. With a NULL @view, it is looked for on disk. Returns: (transfer full) (nullable) */
char *muster_asset_path_guess (const MusterFileView *view, const char *path, MusterRole role);

G_END_DECLS
