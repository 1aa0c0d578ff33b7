/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-picking.h"
#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* What the pointer does on the canvas. A gesture is only an overlay until it ends, and then one
 * undo step. The fields are for the canvas to draw; those up to @snap_to_points are for it to set.
 */

typedef enum {
  MUSTER_TOOL_SELECT,
  MUSTER_TOOL_DRAW,
  MUSTER_TOOL_LINK,
  MUSTER_TOOL_ROTATE,
  MUSTER_TOOL_SCALE,
} MusterToolKind;

typedef enum {
  MUSTER_GESTURE_NONE,
  MUSTER_GESTURE_PRESS, /* on a point, and not yet far enough to be a drag */
  MUSTER_GESTURE_TRANSFORM,
  MUSTER_GESTURE_BAND,
  MUSTER_GESTURE_LINK,
} MusterGesture;

typedef enum {
  MUSTER_KEY_SHIFT = 1 << 0,   /* extends the selection; locks a drag to an axis or to 15° */
  MUSTER_KEY_CONTROL = 1 << 1, /* flips snapping to the grid */
} MusterKeys;

typedef struct {
  MusterWaypointFile *file; /* unowned */
  MusterCanvasTransform view;
  MusterToolKind kind;
  gboolean snap_to_grid, snap_to_points;

  MusterGesture gesture;
  MusterPoint origin, pointer;
  MusterPick grabbed;
  gboolean was_selected;
  MusterResolvedSelection moving;
  MusterTransform transform;

  GArray *draft;         /* of MusterPoint: the path that is being drawn */
  MusterElement *anchor; /* the end that it extends, whose position is the draft's first point */
} MusterTool;

MusterTool *muster_tool_new (MusterWaypointFile *file);
void muster_tool_free (MusterTool *self);

void muster_tool_press (MusterTool *self, MusterPixel pixel, MusterKeys keys, int n_presses);
void muster_tool_move (MusterTool *self, MusterPixel pixel, MusterKeys keys);
/* Fails, with the reason, on a link that cannot be made. */
gboolean muster_tool_release (MusterTool *self, MusterPixel pixel, MusterKeys keys, GError **error);
void muster_tool_cancel_gesture (MusterTool *self);
/* Adds a waypoint, as a double click there does. */
void muster_tool_add_at (MusterTool *self, MusterPixel pixel);
/* For a context menu: selects what is at @pixel, unless something there is selected already. */
void muster_tool_select_at (MusterTool *self, MusterPixel pixel);

/* These return FALSE if no path is being drawn. */
gboolean muster_tool_finish_draft (MusterTool *self);
gboolean muster_tool_drop_last_point (MusterTool *self);
gboolean muster_tool_cancel_draft (MusterTool *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterTool, muster_tool_free)

G_END_DECLS
