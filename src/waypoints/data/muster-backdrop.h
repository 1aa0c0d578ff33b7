/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-box.h"
#include "muster-resolved-selection.h"

G_BEGIN_DECLS

/* A MusterBackdrop says where an image, such as a map, lies on the ground under the paths. */
typedef struct {
  char *file;   /* relative to the waypoint file; NULL if there is none */
  double scale; /* metres per pixel */
  double x, z;  /* of its top left corner */
  double angle; /* about that corner, in degrees clockwise */
  double opacity;
} MusterBackdrop;

#define MUSTER_DEFAULT_BACKDROP ((MusterBackdrop){ .scale = 0.1, .opacity = 0.7 })

/* Returns the point on the ground where the image's pixel (@x, @y) lies. */
MusterPoint muster_backdrop_locate (const MusterBackdrop *self, double x, double y);
/* Returns the box on the ground around an image of @width by @height pixels. */
MusterBox muster_backdrop_measure (const MusterBackdrop *self, int width, int height);
/* Scales and centres an image of @width by @height pixels so that it covers the area from @min to
 * @max. Does nothing if that area is a single point. */
void muster_backdrop_cover (MusterBackdrop *self, int width, int height, MusterPoint min,
                            MusterPoint max);
void muster_backdrop_transform (MusterBackdrop *self, const MusterTransform *transform);

G_END_DECLS
