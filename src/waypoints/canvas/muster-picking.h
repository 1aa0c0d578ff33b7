/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-camera.h"
#include "muster-canvas-transform.h"
#include "muster-resolved-selection.h"
#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* Picking finds what is under the pointer, on the canvas or in the 3D view. Hidden and locked paths
 * are never picked. */

/* The pointer's place in a view. */
typedef struct {
  MusterPixel pixel;
  const MusterCanvasTransform *canvas; /* NULL in the 3D view */
  MusterLens lens;                     /* of the 3D view */
} MusterPointer;

/* Returns how many pixels @place is from the pointer, which is infinite behind the camera. */
double muster_pointer_measure (const MusterPointer *self, MusterPoint place);

gboolean muster_path_is_pickable (const MusterPathGeometry *geometry, guint path);

typedef struct {
  const MusterNode *node;
  guint waypoint, agent; /* one of them is MUSTER_NONE */
  MusterPoint position;
  double distance;       /* in pixels */
  gboolean is_under_way; /* an agent at its simulated position, which cannot be dragged */
} MusterPick;

/* Returns: (transfer full): of MusterPick: the waypoints at @pointer, and then on the canvas the
 * agents' starts there, each sorted nearest first. */
GArray *muster_pick_points (const MusterPathGeometry *geometry, const MusterPointer *pointer);
/* Appends the agents that are at @pointer at @time, nearest first. It leaves out those that
 * muster_pick_points() finds by their starts. */
void muster_pick_agents (const MusterSimulation *simulation, double time,
                         const MusterPointer *pointer, GArray *picks);

/* In pixels: how near a point must come to a scene's node to snap to it. */
#define MUSTER_SNAP_REACH 8.0
/* The head of a conflict's pin is drawn above the conflict's place, so it hides no waypoint
 * there. */
#define MUSTER_PIN_HEIGHT 26
#define MUSTER_PIN_RADIUS 9
/* Goes to the first conflict after *@time whose pin is at @pointer, or else to the earliest one
 * there: sets *@time, and selects the conflict's first agent. Returns FALSE if no pin is there. */
gboolean muster_pick_conflict (MusterWaypointFile *file, const MusterPointer *pointer,
                               double *time);

/* Returns the waypoint that the leg at @pointer starts from, or MUSTER_NONE. Sets *@point to the
 * spot on the leg. */
guint muster_pick_leg (const MusterPathGeometry *geometry, const MusterPointer *pointer,
                       MusterPoint *point);
/* Appends the text offsets (guint32) of the waypoints and agents in the rectangle. */
void muster_pick_rectangle (const MusterPathGeometry *geometry, const MusterCanvasTransform *view,
                            MusterPixel corner, MusterPixel opposite, GArray *offsets);

G_END_DECLS
