/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-canvas-transform.h"
#include "muster-conflicts.h"
#include "muster-resolved-selection.h"

G_BEGIN_DECLS

/* What is under the pointer. Hidden and locked paths never are. */

gboolean muster_path_is_pickable (const MusterPathGeometry *geometry, guint path);

typedef struct {
  const MusterNode *node;
  guint waypoint, agent; /* one of them is MUSTER_NONE */
  MusterPoint position;
  double distance;       /* in pixels */
  gboolean is_under_way; /* an agent where the playhead has it, which cannot be dragged */
} MusterPick;

/* Returns: (transfer full): of MusterPick: the waypoints and agents' starts, the nearest first. */
GArray *muster_pick_points (const MusterPathGeometry *geometry, const MusterCanvasTransform *view,
                            MusterPixel pixel);
/* Appends the agents that are there at @time, and are not among @picks by their starts. */
void muster_pick_agents (const MusterSimulation *simulation, double time,
                         const MusterCanvasTransform *view, MusterPixel pixel, GArray *picks);

/* In pixels: how near a point must come to a scene's node to snap to it. */
#define MUSTER_SNAP_REACH 8.0
/* A conflict's pin has its head above the place, where it hides no waypoint. */
#define MUSTER_PIN_HEIGHT 26
#define MUSTER_PIN_RADIUS 9
/* Whether the head of the pin for @place is at @pixel. */
gboolean muster_pin_is_at (MusterPixel place, MusterPixel pixel);
/* Returns: (transfer none) (nullable): of the pins at @pixel, the next after @time, going round. */
const MusterConflict *muster_pick_conflict (const MusterConflicts *conflicts,
                                            const MusterSimulation *simulation, double time,
                                            const MusterCanvasTransform *view, MusterPixel pixel);

/* The waypoint that the leg at @pixel starts from, or MUSTER_NONE. @point is the spot on the leg.
 */
guint muster_pick_leg (const MusterPathGeometry *geometry, const MusterCanvasTransform *view,
                       MusterPixel pixel, MusterPoint *point);
/* Appends the offsets (guint32) of all that is in the rectangle. */
void muster_pick_rectangle (const MusterPathGeometry *geometry, const MusterCanvasTransform *view,
                            MusterPixel corner, MusterPixel opposite, GArray *offsets);

G_END_DECLS
