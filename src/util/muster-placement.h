/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-box.h"

G_BEGIN_DECLS

/* Where something is in space, how it is turned, and how large it is. */

/* A quaternion of length 1. */
typedef struct {
  double x, y, z, w;
} MusterOrientation;

#define MUSTER_UNTURNED ((MusterOrientation){ .w = 1 })

/* What has no length is not turned. */
MusterOrientation muster_orientation_normalize (MusterOrientation self);
/* @angle is in radians, anticlockwise as seen from the tip of @axis. */
MusterOrientation muster_orientation_about (MusterPoint axis, double angle);
/* First @inner, and then @outer. */
MusterOrientation muster_orientation_combine (MusterOrientation outer, MusterOrientation inner);
MusterPoint muster_orientation_apply (MusterOrientation self, MusterPoint point);

typedef struct {
  MusterPoint position;
  MusterOrientation orientation;
  MusterPoint scale;
} MusterPlacement;

#define MUSTER_UNPLACED ((MusterPlacement){ .orientation = MUSTER_UNTURNED, .scale = { 1, 1, 1 } })

/* Scales, turns, and then moves. */
MusterPoint muster_placement_apply (const MusterPlacement *self, MusterPoint point);
/* A box around all of @box, once that is placed. */
MusterBox muster_placement_apply_to_box (const MusterPlacement *self, MusterBox box);
/* As in OGRE, the scales multiply axis by axis, so nothing is ever sheared. */
MusterPlacement muster_placement_nest (const MusterPlacement *outer, const MusterPlacement *inner);
gboolean muster_placement_is_mirrored (const MusterPlacement *self);

G_END_DECLS
