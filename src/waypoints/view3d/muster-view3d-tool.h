/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-camera.h"
#include "muster-tool.h"

G_BEGIN_DECLS

/* A MusterView3dTool handles the pointer in the 3D view. A drag is only an overlay until it ends,
 * and then becomes one undo step. The view sets the members up to @snap_to_scene, and reads the
 * others for drawing. */

typedef enum {
  MUSTER_VIEW3D_IDLE,
  MUSTER_VIEW3D_PRESS, /* on a waypoint, and not yet far enough to be a drag */
  MUSTER_VIEW3D_SLIDE, /* along the ground */
  MUSTER_VIEW3D_LIFT,
} MusterView3dGesture;

typedef struct {
  MusterWaypointFile *file; /* unowned */
  MusterCamera camera;
  double time;          /* of the playhead; a click on a conflict changes it */
  MusterSketch *sketch; /* the view owns it; NULL unless the Draw tool is chosen */
  gboolean snap_to_scene;

  MusterView3dGesture gesture;
  MusterPixel origin;
  guint grabbed; /* a waypoint */
  gboolean was_selected;
  double clearance;    /* the waypoint's height above the ground; NAN if no ground */
  gboolean is_covered; /* a roof or the like is between the waypoint and the camera */
  MusterResolvedSelection moving;
  MusterPoint shift;
} MusterView3dTool;

/* The handle that lifts the selection reaches this many pixels up from a waypoint. */
#define MUSTER_LIFT_HANDLE 46

/* Returns the waypoint that has the lift handle, or MUSTER_NONE. */
guint muster_view3d_tool_find_handle (const MusterView3dTool *self);

/* Selects what is at @pixel. Returns FALSE if nothing is there, so the drag may move the camera. */
gboolean muster_view3d_tool_press (MusterView3dTool *self, MusterPixel pixel, MusterKeys keys);
void muster_view3d_tool_move (MusterView3dTool *self, MusterPixel pixel);
void muster_view3d_tool_release (MusterView3dTool *self, MusterPixel pixel, MusterKeys keys);
void muster_view3d_tool_cancel (MusterView3dTool *self);
/* Handles a click whose press hit nothing: selects the path with a leg at @pixel, or else clears
 * the selection. While drawing, it adds a point on the ground there instead, and a click on the
 * last point finishes. */
void muster_view3d_tool_click (MusterView3dTool *self, MusterPixel pixel);

G_END_DECLS
