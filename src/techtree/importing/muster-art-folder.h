/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-art-record.h"
#include "muster-texture-set.h"
#include "muster-unit.h"

G_BEGIN_DECLS

/* A MusterArtFolder puts baked models and their textures into a unit's folder, as unsaved work
 * within the caller's undo step, and keeps the unit's art record. It never replaces a different
 * file, except one that Muster itself made for a model that is imported again. */
typedef struct _MusterArtFolder MusterArtFolder;

/* Fails if the record cannot be read, since writing it would then lose what it says. */
MusterArtFolder *muster_art_folder_open (MusterUnit *unit, GError **error);
void muster_art_folder_free (MusterArtFolder *self);

/* Lets the files that were made for @model be replaced. Fails if one of them has been changed
 * since, and then they all stay, even a texture that a released model shares. Call it before
 * anything is added. */
gboolean muster_art_folder_release (MusterArtFolder *self, const char *model, GError **error);
/* Writes @textures, after giving numbers to those whose names are taken. Call it before the models
 * that have them. */
gboolean muster_art_folder_add_textures (MusterArtFolder *self, MusterTextureSet *textures,
                                         GError **error);
/* Writes @baked, which names the textures as they were called before, and takes ownership of
 * @origin. Unless that names its model, it gets a free name like @stem. Returns: (transfer none)
 * (nullable): the model's path from the unit's folder. */
const char *muster_art_folder_add_model (MusterArtFolder *self, const char *stem, GBytes *baked,
                                         MusterModelOrigin *origin, GError **error);
/* Writes the record, for a unit that will be in @folder of the tree at @tree_folder. */
gboolean muster_art_folder_close (MusterArtFolder *self, const char *folder,
                                  const char *tree_folder, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterArtFolder, muster_art_folder_free)

G_END_DECLS
