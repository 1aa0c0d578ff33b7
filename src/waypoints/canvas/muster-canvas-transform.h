/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-path-geometry.h"

G_BEGIN_DECLS

/* The top view: +X is right and +Z is down. */
typedef struct {
  double x, z;  /* the metres at its top left corner */
  double scale; /* pixels a metre */
  int width, height;
} MusterCanvasTransform;

typedef struct {
  double x, y;
} MusterPixel;

static inline MusterPixel
muster_canvas_transform_project (const MusterCanvasTransform *self, MusterPoint point)
{
  return (MusterPixel){ (point.x - self->x) * self->scale, (point.z - self->z) * self->scale };
}

MusterPoint muster_canvas_transform_unproject (const MusterCanvasTransform *self,
                                               MusterPixel pixel);
/* Keeps what is at @fixed in its place. */
void muster_canvas_transform_zoom (MusterCanvasTransform *self, double factor, MusterPixel fixed);
void muster_canvas_transform_fit (MusterCanvasTransform *self, MusterPoint min, MusterPoint max);
/* The metres between grid lines. */
double muster_canvas_transform_get_grid_step (const MusterCanvasTransform *self);
/* Cuts a line to a little more than the view. Fails if none of it is left. */
gboolean muster_canvas_transform_clip (const MusterCanvasTransform *self, MusterPixel *from,
                                       MusterPixel *to);

G_END_DECLS
