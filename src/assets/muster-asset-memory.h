/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-asset.h"

G_BEGIN_DECLS

/* An asset can also be a model that has no file yet. It counts as loaded, and never changes. */

/* Takes ownership of @model and of @textures, which has a GdkPixbuf or NULL for each mesh. */
MusterAsset *muster_asset_new_for_model (MusterG3d *model, GPtrArray *textures);

G_END_DECLS
