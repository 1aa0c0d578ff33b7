/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-engine.h"
#include "muster-field.h"
#include "muster-file-view.h"
#include "muster-g3d.h"
#include "muster-role.h"

G_BEGIN_DECLS

/* These functions resolve the paths in a tree's files as the engines do. A MusterAssetBase holds
 * what that depends on. */

typedef struct {
  MusterEngine engine;
  const char *folder;         /* what paths are relative to */
  const char *tech_folder;    /* nullable: the tree that is played */
  const char *lender;         /* nullable: the tree that a linked faction's files are in */
  gboolean is_in_resource;    /* the paths are read before the engine knows its tree's folder */
  gboolean is_in_particles;   /* the paths are in a particle file */
  const MusterFileView *view; /* nullable */
} MusterAssetBase;

/* Whether MegaGlest substitutes a variable in @value, and so skips its check of the characters. */
gboolean muster_asset_path_is_exempt (MusterEngine engine, const MusterField *field,
                                      const char *value);
/* Returns: (transfer full): the path of the file that @value names; NULL if that depends on a
 * variable whose value Muster cannot know. */
char *muster_asset_path_resolve (MusterAssetBase base, MusterRole role, const char *value);
/* If a variable in @value does not expand as its author would expect, this returns the file that
 * was probably meant, and sets *@reason to a translated explanation.
 * Returns: (transfer full) (nullable) */
char *muster_asset_path_resolve_as_meant (MusterAssetBase base, MusterRole role, const char *value,
                                          const char **reason);
/* Works like muster_asset_path_resolve(), but returns where the file is on disk before unsaved
 * moves are saved; "" if it is not on disk. Returns: (transfer full) */
char *muster_asset_path_locate (MusterAssetBase base, MusterRole role, const char *value);
/* Finds, for each mesh of the model that @value names, where its texture is on disk before the tree
 * is saved, with "" for none.
 * Returns: (transfer full) (nullable): NULL if the textures are beside the model, as is normal. */
GStrv muster_asset_path_locate_textures (MusterAssetBase base, const char *value);
/* Returns: (transfer full) (nullable): the texture @name, as the model at @path will find it. */
char *muster_asset_path_find_texture (MusterAssetBase base, const char *path, const char *name);
MusterG3dDialect muster_asset_base_get_g3d_dialect (MusterAssetBase base);
/* Returns: (transfer full): the value that names @file: a relative path, or one that starts with
 * $COMMONDATAPATH where that applies. */
char *muster_asset_path_make (MusterAssetBase base, MusterRole role, const char *file);
/* Works like muster_asset_path_make(), for a file that the user chose. If the sandbox's portal gave
 * access to that file alone, it is looked for in the unit's folder and then in its tree.
 * Returns: (transfer full) (nullable): NULL if it is in neither. */
char *muster_asset_path_choose (MusterAssetBase base, MusterRole role, const char *file);
/* Whether @value starts from the game's own data, and so is right on every computer. */
gboolean muster_asset_path_is_game_data (MusterEngine engine, const char *value);
/* Guesses which file the missing @path means: one whose name differs in letter case, in its suffix
 * or by a typo. With a NULL @view, it looks on disk. Returns: (transfer full) (nullable) */
char *muster_asset_path_guess (const MusterFileView *view, const char *path, MusterRole role);

G_END_DECLS
