/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A MusterAsset is a 3D model, an image or a sound that is loaded from a file. */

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

/* The file is decoded off the main thread, and again whenever it or one of its textures changes.
 * Dropping the last reference cancels the work.
 *
 * Signal "loaded": a load has ended, whether or not it succeeded. */
#define MUSTER_TYPE_ASSET (muster_asset_get_type ())
G_DECLARE_FINAL_TYPE (MusterAsset, muster_asset, MUSTER, ASSET, GObject)

/* Returns: (transfer full): shared with whoever else holds the same file. */
MusterAsset *muster_asset_get (MusterAssetKind kind, const char *path);
/* Works like muster_asset_get(), for a model whose textures are not in its folder. @textures
 * (nullable) has a path for each mesh. */
MusterAsset *muster_asset_get_with_textures (MusterAssetKind kind, const char *path,
                                             const char *const *textures);

const char *muster_asset_get_path (MusterAsset *self);
/* Returns 0 until the first load ends, and then a number that is unique to each load of any
 * asset. */
guint muster_asset_get_serial (MusterAsset *self);
/* Returns why the file or one of a model's textures could not be loaded, or NULL if none failed. */
const char *muster_asset_get_problem (MusterAsset *self);

/* All return (transfer none) (nullable), and accept a NULL asset. */
const MusterG3d *muster_asset_get_model (MusterAsset *self);
GdkPixbuf *muster_asset_get_texture (MusterAsset *self, guint mesh);
const MusterSound *muster_asset_get_sound (MusterAsset *self);
GdkPixbuf *muster_asset_get_image (MusterAsset *self);

G_END_DECLS
