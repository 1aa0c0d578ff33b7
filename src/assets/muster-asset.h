/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A model, image or sound that is decoded off the main thread, and again when its file changes. */

#pragma once

#include "muster-g3d.h"
#include "muster-image.h"
#include "muster-sound.h"

G_BEGIN_DECLS

typedef enum {
  MUSTER_ASSET_GAE_MODEL,
  MUSTER_ASSET_MEGAGLEST_MODEL,
  MUSTER_ASSET_SOUND,
  MUSTER_ASSET_IMAGE,
} MusterAssetKind;

/* A file that is decoded off the main thread, and again whenever it or a texture of it changes.
 * Dropping the last reference cancels the work.
 *
 * Signal "loaded". */
#define MUSTER_TYPE_ASSET (muster_asset_get_type ())
G_DECLARE_FINAL_TYPE (MusterAsset, muster_asset, MUSTER, ASSET, GObject)

/* Returns: (transfer full): shared with whoever else holds the same file. */
MusterAsset *muster_asset_get (MusterAssetKind kind, const char *path);
/* The same for a model whose textures are not beside it. @textures (nullable) has a path for each
 * mesh. */
MusterAsset *muster_asset_get_with_textures (MusterAssetKind kind, const char *path,
                                             const char *const *textures);

const char *muster_asset_get_path (MusterAsset *self);
/* 0 until the first load ends, and then different for every load of any asset. */
guint muster_asset_get_serial (MusterAsset *self);
/* Why the file, or one of a model's textures, could not be loaded; NULL if all is well. */
const char *muster_asset_get_problem (MusterAsset *self);

/* All return (transfer none) (nullable), and accept a NULL asset. */
const MusterG3d *muster_asset_get_model (MusterAsset *self);
GdkPixbuf *muster_asset_get_texture (MusterAsset *self, guint mesh);
const MusterSound *muster_asset_get_sound (MusterAsset *self);
GdkPixbuf *muster_asset_get_image (MusterAsset *self);

G_END_DECLS
