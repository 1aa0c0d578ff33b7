/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-path-geometry.h"

G_BEGIN_DECLS

/* A MusterCanvasTransform maps the world to the pixels of the top view: +X is right, +Z is down. */
typedef struct {
  double x, z;  /* the world position of the top left corner, in metres */
  double scale; /* pixels per metre */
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
/* Zooms by @factor, keeping the point under the pixel @fixed in place. */
void muster_canvas_transform_zoom (MusterCanvasTransform *self, double factor, MusterPixel fixed);
void muster_canvas_transform_fit (MusterCanvasTransform *self, MusterPoint min, MusterPoint max);
/* Returns the distance between grid lines, in metres. */
double muster_canvas_transform_get_grid_step (const MusterCanvasTransform *self);
/* Clips a line to the view plus a small margin. Returns FALSE if none of it is left. */
gboolean muster_canvas_transform_clip (const MusterCanvasTransform *self, MusterPixel *from,
                                       MusterPixel *to);

G_END_DECLS
