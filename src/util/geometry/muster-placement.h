/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-box.h"

G_BEGIN_DECLS

/* A MusterPlacement says where something is in space, how it is turned, and how large it is. */

/* A MusterOrientation is a rotation, as a quaternion of length 1. */
typedef struct {
  double x, y, z, w;
} MusterOrientation;

#define MUSTER_UNTURNED ((MusterOrientation){ .w = 1 })

/* Returns @self scaled to length 1, or MUSTER_UNTURNED if its length is 0. */
MusterOrientation muster_orientation_normalize (MusterOrientation self);
/* Returns a rotation by @angle radians, anticlockwise as seen from the tip of @axis. */
MusterOrientation muster_orientation_about (MusterPoint axis, double angle);
/* Returns the rotation that applies @inner first, and then @outer. */
MusterOrientation muster_orientation_combine (MusterOrientation outer, MusterOrientation inner);
MusterPoint muster_orientation_apply (MusterOrientation self, MusterPoint point);

typedef struct {
  MusterPoint position;
  MusterOrientation orientation;
  MusterPoint scale;
} MusterPlacement;

#define MUSTER_UNPLACED ((MusterPlacement){ .orientation = MUSTER_UNTURNED, .scale = { 1, 1, 1 } })

/* Returns @point scaled, then turned, and then moved. */
MusterPoint muster_placement_apply (const MusterPlacement *self, MusterPoint point);
/* Returns the bounding box of @box after the placement is applied to it. */
MusterBox muster_placement_apply_to_box (const MusterPlacement *self, MusterBox box);
/* Returns @self moved up or down, so that the bottom of @box comes to the height of its position.
 * An empty box leaves it as it is. */
MusterPlacement muster_placement_stand (const MusterPlacement *self, MusterBox box);
/* Returns the placement of a child @inner of @outer. As in OGRE, the scales multiply axis by
 * axis, so nothing is ever sheared. */
MusterPlacement muster_placement_nest (const MusterPlacement *outer, const MusterPlacement *inner);
gboolean muster_placement_is_mirrored (const MusterPlacement *self);

G_END_DECLS
