/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-picking.h"
#include "muster-sketch.h"
#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* A MusterTool handles the pointer on the canvas. A gesture is only an overlay until it ends, and
 * then becomes one undo step. The canvas sets the members up to @snap_to_points, and reads the
 * others for drawing. */

typedef enum {
  MUSTER_TOOL_SELECT,
  MUSTER_TOOL_DRAW,
  MUSTER_TOOL_LINK,
  MUSTER_TOOL_ROTATE,
  MUSTER_TOOL_SCALE,
  MUSTER_TOOL_RULER,
  MUSTER_TOOL_CALIBRATE, /* a ruler for two points of the backdrop, which never snaps */
  MUSTER_TOOL_BACKDROP,
} MusterToolKind;

typedef enum {
  MUSTER_GESTURE_NONE,
  MUSTER_GESTURE_PRESS, /* on a point, and not yet far enough to be a drag */
  MUSTER_GESTURE_TRANSFORM,
  MUSTER_GESTURE_BAND,
  MUSTER_GESTURE_LINK,
  MUSTER_GESTURE_MEASURE,
  MUSTER_GESTURE_MOVE_BACKDROP,
  MUSTER_GESTURE_TURN_BACKDROP,
} MusterGesture;

typedef enum {
  MUSTER_KEY_SHIFT = 1 << 0,   /* extends the selection; locks a drag to an axis or to 15° */
  MUSTER_KEY_CONTROL = 1 << 1, /* flips snapping to the grid */
} MusterKeys;

typedef struct {
  MusterWaypointFile *file; /* unowned */
  MusterCanvasTransform view;
  MusterToolKind kind;
  double time; /* of the playhead; a click on a conflict changes it */
  MusterPoint backdrop_middle;
  double ceiling; /* the height at which the plan is cut, or INFINITY */
  gboolean snap_to_grid, snap_to_scene, snap_to_points;

  MusterGesture gesture;
  MusterPoint origin, pointer;
  MusterPick grabbed;
  gboolean was_selected;
  MusterResolvedSelection moving;
  MusterTransform transform;

  gboolean has_ruler;
  MusterPoint ruler[2];
  MusterSketch *sketch;
} MusterTool;

MusterTool *muster_tool_new (MusterWaypointFile *file);
void muster_tool_free (MusterTool *self);

void muster_tool_press (MusterTool *self, MusterPixel pixel, MusterKeys keys, int n_presses);
void muster_tool_move (MusterTool *self, MusterPixel pixel, MusterKeys keys);
/* Ends the gesture and makes its edit. Fails if a link cannot be made, or if the backdrop was moved
 * and the sidecar is unusable. */
gboolean muster_tool_release (MusterTool *self, MusterPixel pixel, MusterKeys keys, GError **error);
void muster_tool_cancel_gesture (MusterTool *self);
/* Checks whether the backdrop is being moved or turned, in which case @transform applies to it. */
gboolean muster_tool_is_placing_backdrop (const MusterTool *self);
/* Adds a waypoint, as a double click there does. */
void muster_tool_add_at (MusterTool *self, MusterPixel pixel);
/* For a context menu: selects what is at @pixel, unless something there is selected already. */
void muster_tool_select_at (MusterTool *self, MusterPixel pixel);

/* Describes the pointer's coordinates, and the length and angle of what is being drawn, dragged or
 * measured.
 * Returns: (transfer full) */
char *muster_tool_describe (const MusterTool *self);
/* Scales the backdrop about the ruler's start, so that the ruler is @metres long on it. */
gboolean muster_tool_calibrate (MusterTool *self, double metres, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterTool, muster_tool_free)

G_END_DECLS
