/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-canvas-transform.h"
#include "muster-resolved-selection.h"

G_BEGIN_DECLS

/* What is under the pointer. Hidden and locked paths never are. */

typedef struct {
  const MusterNode *node;
  guint waypoint, agent; /* one of them is MUSTER_NONE */
  MusterPoint position;
  double distance; /* in pixels */
} MusterPick;

/* Returns: (transfer full): of MusterPick: the waypoints and agents' starts, the nearest first. */
GArray *muster_pick_points (const MusterPathGeometry *geometry, const MusterCanvasTransform *view,
                            MusterPixel pixel);
/* The waypoint that the leg at @pixel starts from, or MUSTER_NONE. @point is the spot on the leg.
 */
guint muster_pick_leg (const MusterPathGeometry *geometry, const MusterCanvasTransform *view,
                       MusterPixel pixel, MusterPoint *point);
/* Appends the offsets (guint32) of all that is in the rectangle. */
void muster_pick_rectangle (const MusterPathGeometry *geometry, const MusterCanvasTransform *view,
                            MusterPixel corner, MusterPixel opposite, GArray *offsets);

G_END_DECLS
