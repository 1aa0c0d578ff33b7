/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-box.h"
#include "muster-resolved-selection.h"

G_BEGIN_DECLS

/* Where an image lies under the paths. */
typedef struct {
  char *file;   /* relative to the waypoint file; NULL if there is none */
  double scale; /* metres a pixel */
  double x, z;  /* of its top left corner */
  double angle; /* about that corner, in degrees clockwise */
  double opacity;
} MusterBackdrop;

#define MUSTER_DEFAULT_BACKDROP ((MusterBackdrop){ .scale = 0.1, .opacity = 0.7 })

/* Where the image's pixel (@x, @y) is on the ground. */
MusterPoint muster_backdrop_locate (const MusterBackdrop *self, double x, double y);
/* Around an image of that many pixels. */
MusterBox muster_backdrop_measure (const MusterBackdrop *self, int width, int height);
/* Puts an image of that many pixels under all from @min to @max. For a mere point it does nothing.
 */
void muster_backdrop_cover (MusterBackdrop *self, int width, int height, MusterPoint min,
                            MusterPoint max);
void muster_backdrop_transform (MusterBackdrop *self, const MusterTransform *transform);

G_END_DECLS
