/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-texture-set.h"

G_BEGIN_DECLS

/* Baking samples a clip of a source model into the frames of a G3D model. Any thread may do that.
 */

#define MUSTER_MAX_BAKED_FRAMES 1000
#define MUSTER_MAX_BAKED_HEIGHT 1000

/* What all clips of one model share, so that it has the same size and place in each. */
typedef struct {
  /* The height of the rest pose, in cells, which then stands on the origin. With 0, the model keeps
   * its size and place. */
  double height;
  double turn;               /* in degrees about the vertical axis, from +Z towards +X */
  const char *const *hidden; /* nullable: the names of the parts that are left out */
} MusterFit;

typedef struct {
  guint clip;     /* or MUSTER_RIG_NONE for the rest pose */
  guint n_frames; /* or 0 for a number that suits its length */
  gboolean
    is_once; /* the last frame is the clip's end, as for a death; else it blends into the first */
  gboolean is_held; /* the way that a loop travels is taken out of it */
} MusterTake;

guint muster_take_count_frames (const MusterRig *rig, MusterTake take);
/* Returns the anim-speed at which a cycle lasts as long as @clip, or 0 for the rest pose. */
int muster_clip_get_anim_speed (const MusterRig *rig, guint clip);
/* Finds the box of the rest pose, in the file's own units, without the @hidden (nullable) parts. */
void muster_rig_measure (const MusterRig *rig, const char *const *hidden, float min[3],
                         float max[3]);

/* @textures must be made from the model of @rig, with the same hidden parts. @cancellable is
 * nullable. Returns: (transfer full): a G3D file of version 4. */
GBytes *muster_bake (const MusterRig *rig, const MusterTextureSet *textures, MusterFit fit,
                     MusterTake take, GCancellable *cancellable, GError **error);

G_END_DECLS
