/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-picking.h"
#include "muster-wayfinding.h"

G_BEGIN_DECLS

/* A MusterSketch is the path that the Draw tool has begun, on the canvas or in the 3D view. It
 * becomes waypoints, as one undo step, when it is finished.
 *
 * Signal "changed": its points are others.
 * Signal "goal-set": the handler must find the way for muster_sketch_get_request(), and then call
 * muster_sketch_reach_goal(). Until then, the sketch takes no clicks. */
#define MUSTER_TYPE_SKETCH (muster_sketch_get_type ())
G_DECLARE_FINAL_TYPE (MusterSketch, muster_sketch, MUSTER, SKETCH, GObject)

MusterSketch *muster_sketch_new (MusterWaypointFile *file);

/* While a sketch routes, a click only sets a goal, and the path finds its own way there. */
gboolean muster_sketch_get_routes (MusterSketch *self);
void muster_sketch_set_routes (MusterSketch *self, gboolean routes);

/* Returns: (transfer none): of MusterPoint. */
const GArray *muster_sketch_get_points (MusterSketch *self);

typedef struct {
  const MusterPointer *pointer;
  MusterPoint place; /* on the canvas its height is NAN, and the sketch chooses one */
  double ceiling;    /* the height at which the plan is cut, or INFINITY */
  gboolean is_double;
} MusterSketchClick;

/* Adds a point. A click on the end of a path extends that, one on the sketch's other end closes a
 * loop, and a double click on its last point finishes it. */
void muster_sketch_click (MusterSketch *self, const MusterSketchClick *click);

/* Returns: (transfer none) */
const MusterWayRequest *muster_sketch_get_request (MusterSketch *self);
/* @points is from muster_way_find(), or NULL if there is no way. */
void muster_sketch_reach_goal (MusterSketch *self, const GArray *points);
/* Ends the search like muster_sketch_reach_goal(), but leaves the sketch as it is. */
void muster_sketch_forget_goal (MusterSketch *self);

/* These return FALSE if no path is being drawn. */
gboolean muster_sketch_finish (MusterSketch *self);
gboolean muster_sketch_take_back_click (MusterSketch *self);
gboolean muster_sketch_cancel (MusterSketch *self);

G_END_DECLS
