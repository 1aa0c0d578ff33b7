/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-path-geometry.h"

G_BEGIN_DECLS

/* The top view: +X is right and +Z is down. */
typedef struct {
  double x, z;  /* the metres at its top left corner */
  double scale; /* pixels a metre */
  int width, height;
} MusterView;

typedef struct {
  double x, y;
} MusterPixel;

static inline MusterPixel
muster_view_project (const MusterView *self, MusterPoint point)
{
  return (MusterPixel){ (point.x - self->x) * self->scale, (point.z - self->z) * self->scale };
}

MusterPoint muster_view_unproject (const MusterView *self, MusterPixel pixel);
/* Keeps what is at @fixed in its place. */
void muster_view_zoom (MusterView *self, double factor, MusterPixel fixed);
void muster_view_fit (MusterView *self, MusterPoint min, MusterPoint max);
/* The metres between grid lines. */
double muster_view_get_grid_step (const MusterView *self);
/* Cuts a line to a little more than the view. Fails if none of it is left. */
gboolean muster_view_clip (const MusterView *self, MusterPixel *from, MusterPixel *to);

G_END_DECLS
