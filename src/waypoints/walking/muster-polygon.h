/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-point.h"

G_BEGIN_DECLS

/* A MusterPolygon is what is left of a triangle after it has been cut by planes. */

#define MUSTER_MAX_POLYGON_CORNERS 40

typedef struct {
  guint count;
  MusterPoint corners[MUSTER_MAX_POLYGON_CORNERS];
} MusterPolygon;

/* Keeps the part whose product with @direction is at most @limit. Returns FALSE if none is left. */
gboolean muster_polygon_cut (MusterPolygon *self, MusterPoint direction, double limit);
MusterPoint muster_polygon_get_middle (const MusterPolygon *self);
/* Seen from above, finds the point of the outline that is @nearest to the X axis from 0 to @length,
 * and returns its distance. Of points that are equally near, it takes the one with the least X. */
double muster_polygon_approach_axis (const MusterPolygon *self, double length,
                                     MusterPoint *nearest);

G_END_DECLS
