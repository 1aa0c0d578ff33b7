/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-asset.h"
#include "muster-unit.h"

G_BEGIN_DECLS

/* MusterClipPreview plays a baked clip in 3D, beside a unit for scale. */
#define MUSTER_TYPE_CLIP_PREVIEW (muster_clip_preview_get_type ())
G_DECLARE_FINAL_TYPE (MusterClipPreview, muster_clip_preview, MUSTER, CLIP_PREVIEW, AdwBin)

/* Puts @unit beside the clip. Until then, a box of a person's size stands there. */
void muster_clip_preview_compare_with (MusterClipPreview *self, MusterUnit *unit);
/* Plays @model (nullable) over and over, in @seconds each time. */
void muster_clip_preview_play (MusterClipPreview *self, MusterAsset *model, double seconds,
                               MusterPlayMode mode);
/* Renders the first frame of @model alone, from the angle that the user has chosen.
 * Returns: (transfer full) (nullable): NULL without OpenGL. */
GdkPixbuf *muster_clip_preview_render_icon (MusterClipPreview *self, MusterAsset *model);

G_END_DECLS
