/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-canvas-transform.h"
#include "muster-conflicts.h"
#include "muster-resolved-selection.h"

G_BEGIN_DECLS

/* Picking finds what is under the pointer. Hidden and locked paths are never picked. */

gboolean muster_path_is_pickable (const MusterPathGeometry *geometry, guint path);

typedef struct {
  const MusterNode *node;
  guint waypoint, agent; /* one of them is MUSTER_NONE */
  MusterPoint position;
  double distance;       /* in pixels */
  gboolean is_under_way; /* an agent at its simulated position, which cannot be dragged */
} MusterPick;

/* Returns: (transfer full): of MusterPick: the waypoints at @pixel, and then the agents' starts
 * there, each sorted nearest first. */
GArray *muster_pick_points (const MusterPathGeometry *geometry, const MusterCanvasTransform *view,
                            MusterPixel pixel);
/* Appends the agents that are at @pixel at @time, except those whose starts are there too. */
void muster_pick_agents (const MusterSimulation *simulation, double time,
                         const MusterCanvasTransform *view, MusterPixel pixel, GArray *picks);

/* In pixels: how near a point must come to a scene's node to snap to it. */
#define MUSTER_SNAP_REACH 8.0
/* The head of a conflict's pin is drawn above the conflict's place, so it hides no waypoint
 * there. */
#define MUSTER_PIN_HEIGHT 26
#define MUSTER_PIN_RADIUS 9
/* Whether the head of the pin for @place is at @pixel. */
gboolean muster_pin_is_at (MusterPixel place, MusterPixel pixel);
/* Returns: (transfer none) (nullable): the first conflict after @time whose pin is at @pixel,
 * wrapping round to the earliest one there. */
const MusterConflict *muster_pick_conflict (const MusterConflicts *conflicts,
                                            const MusterSimulation *simulation, double time,
                                            const MusterCanvasTransform *view, MusterPixel pixel);

/* Returns the waypoint that the leg at @pixel starts from, or MUSTER_NONE. Sets *@point to the spot
 * on the leg. */
guint muster_pick_leg (const MusterPathGeometry *geometry, const MusterCanvasTransform *view,
                       MusterPixel pixel, MusterPoint *point);
/* Appends the text offsets (guint32) of the waypoints and agents in the rectangle. */
void muster_pick_rectangle (const MusterPathGeometry *geometry, const MusterCanvasTransform *view,
                            MusterPixel corner, MusterPixel opposite, GArray *offsets);

G_END_DECLS
