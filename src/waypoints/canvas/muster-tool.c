/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tool-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "muster-error.h"
#include "muster-value.h"
#include "muster-waypoint-edit.h"

#define ANGLE_STEP (G_PI / 12)

#define POINTER_AT(tool, place) (&(MusterPointer){ .pixel = (place), .canvas = &(tool)->view })

static const MusterPathGeometry *
geometry_of (const MusterTool *self)
{
  return muster_waypoint_file_get_geometry (self->file);
}

static MusterDocument *
document_of (const MusterTool *self)
{
  return muster_waypoint_file_get_document (self->file);
}

double
muster_tool_measure_pixels (const MusterTool *self, MusterPoint a, MusterPoint b)
{
  return hypot (a.x - b.x, a.z - b.z) * self->view.scale;
}

static double
round_to (double value, double step)
{
  return round (value / step) * step;
}

/* Returns the step to round coordinates to: the grid's if snapping, or else about one pixel. */
static double
get_step (const MusterTool *self, MusterKeys keys)
{
  return !self->snap_to_grid != !(keys & MUSTER_KEY_CONTROL)
           ? muster_canvas_transform_get_grid_step (&self->view)
           : pow (10, floor (log10 (1 / self->view.scale)));
}

MusterPoint
muster_tool_snap (const MusterTool *self, MusterPoint point, MusterKeys keys)
{
  g_autoptr (GArray) picks =
    self->snap_to_points
      ? muster_pick_points (geometry_of (self),
                            POINTER_AT (self, muster_canvas_transform_project (&self->view, point)))
      : NULL;

  for (guint i = 0; picks != NULL && i < picks->len; i++) {
    const MusterPick *near = &g_array_index (picks, MusterPick, i);

    if (near->waypoint != MUSTER_NONE &&
        !muster_resolved_selection_holds (self->moving.waypoints, near->waypoint))
      return (MusterPoint){ near->position.x, point.y, near->position.z };
  }
  if (self->snap_to_scene && muster_world_snap (muster_waypoint_file_get_world (self->file), &point,
                                                MUSTER_SNAP_REACH / self->view.scale))
    return point;
  return (MusterPoint){ round_to (point.x, get_step (self, keys)), point.y,
                        round_to (point.z, get_step (self, keys)) };
}

/* Returns: (transfer full): of MusterPick. Only the select tool picks agents at their simulated
 * positions. */
static GArray *
pick (const MusterTool *self, MusterPixel pixel)
{
  GArray *picks = muster_pick_points (geometry_of (self), POINTER_AT (self, pixel));

  if (self->kind == MUSTER_TOOL_SELECT)
    muster_pick_agents (muster_waypoint_file_get_simulation (self->file), self->time,
                        POINTER_AT (self, pixel), picks);
  return picks;
}

static void
insert_point (MusterTool *self, const MusterNode *neighbour, MusterPoint point)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (MusterPoint));

  point.y = NAN;
  g_array_append_val (points, point);
  muster_waypoints_insert (self->file, neighbour, FALSE, points);
}

/* Inserts a waypoint in the leg at @pixel, or else adds one at the end of the current path. */
static void
double_click (MusterTool *self, MusterPixel pixel, MusterKeys keys)
{
  const MusterPathGeometry *geometry = geometry_of (self);
  MusterPoint point = muster_canvas_transform_unproject (&self->view, pixel);
  const guint leg = muster_pick_leg (geometry, POINTER_AT (self, pixel), &point);
  const MusterNode *path = muster_waypoints_get_current_path (self->file);

  if (leg != MUSTER_NONE)
    insert_point (self, geometry->waypoints[leg].node, muster_tool_snap (self, point, keys));
  else if (path == NULL ||
           !(geometry->paths[muster_path_geometry_path_of (geometry, path)].locked ||
             geometry->paths[muster_path_geometry_path_of (geometry, path)].hidden))
    insert_point (self, path, muster_tool_snap (self, point, keys));
}

static void
press_to_select (MusterTool *self, const GArray *picks, MusterPixel pixel, MusterKeys keys,
                 int n_presses)
{
  MusterDocument *document = document_of (self);

  if (n_presses == 2 && (picks->len == 0 || g_array_index (picks, MusterPick, 0).is_under_way)) {
    double_click (self, pixel, keys);
    return;
  }
  self->gesture = picks->len > 0 ? MUSTER_GESTURE_PRESS : MUSTER_GESTURE_BAND;
  self->was_selected = FALSE;
  for (guint i = 0; i < picks->len && !self->was_selected; i++) {
    self->grabbed = g_array_index (picks, MusterPick, i);
    self->was_selected = muster_document_is_selected (document, self->grabbed.node->start);
  }
  if (picks->len == 0 || self->was_selected)
    return;
  self->grabbed = g_array_index (picks, MusterPick, 0);
  if (keys & MUSTER_KEY_SHIFT)
    muster_document_toggle_selected (document, self->grabbed.node->start);
  else
    muster_document_select (document, self->grabbed.node);
}

static void
press_to_draw (MusterTool *self, MusterPixel pixel, MusterKeys keys, int n_presses)
{
  const MusterPoint place = muster_tool_snap (self, self->pointer, keys);

  muster_sketch_click (self->sketch, &(MusterSketchClick){ .pointer = POINTER_AT (self, pixel),
                                                           .place = { place.x, NAN, place.z },
                                                           .ceiling = self->ceiling,
                                                           .is_double = n_presses > 1 });
}

static void
begin_transform (MusterTool *self)
{
  MusterPoint min, max;

  self->moving = muster_resolved_selection_new (geometry_of (self), document_of (self), TRUE);
  self->gesture = MUSTER_GESTURE_TRANSFORM;
  if (muster_resolved_selection_get_bounds (&self->moving, geometry_of (self), &min, &max))
    self->transform =
      (MusterTransform){ .factor = 1, .center = muster_point_blend (min, max, 0.5) };
  else
    muster_tool_cancel_gesture (self);
}

static gboolean
is_on_scene_node (const MusterTool *self, MusterPoint point)
{
  return self->snap_to_scene &&
         muster_world_snap (muster_waypoint_file_get_world (self->file), &point, 0);
}

static void
update_shift (MusterTool *self, MusterKeys keys)
{
  const MusterPoint from = self->grabbed.position;
  const double dx = self->pointer.x - self->origin.x, dz = self->pointer.z - self->origin.z;
  const MusterPoint to =
    muster_tool_snap (self, (MusterPoint){ from.x + dx, from.y, from.z + dz }, keys);
  const gboolean locked = (keys & MUSTER_KEY_SHIFT) != 0;
  const gboolean exact =
    !self->snap_to_grid == !(keys & MUSTER_KEY_CONTROL) && !is_on_scene_node (self, to);

  /* A coordinate stays unchanged if the pointer has not moved along its axis. */
  self->transform.shift.x =
    (locked && fabs (dx) < fabs (dz)) || (exact && fabs (dx) * self->view.scale < 0.5)
      ? 0
      : to.x - from.x;
  self->transform.shift.z =
    (locked && fabs (dx) >= fabs (dz)) || (exact && fabs (dz) * self->view.scale < 0.5)
      ? 0
      : to.z - from.z;
}

static void
update_transform (MusterTool *self, MusterKeys keys)
{
  const MusterPoint center = self->transform.center;
  const double angle = atan2 (self->pointer.z - center.z, self->pointer.x - center.x) -
                       atan2 (self->origin.z - center.z, self->origin.x - center.x);
  const double factor = muster_tool_measure_pixels (self, self->pointer, center) /
                        MAX (muster_tool_measure_pixels (self, self->origin, center), 1);

  if (self->gesture == MUSTER_GESTURE_MOVE_BACKDROP)
    self->transform.shift = muster_point_subtract (self->pointer, self->origin);
  else if (self->gesture == MUSTER_GESTURE_TURN_BACKDROP)
    self->transform.angle = angle;
  else if (self->kind == MUSTER_TOOL_ROTATE)
    self->transform.angle = keys & MUSTER_KEY_SHIFT ? round_to (angle, ANGLE_STEP) : angle;
  else if (self->kind == MUSTER_TOOL_SCALE)
    self->transform.factor = keys & MUSTER_KEY_SHIFT ? round_to (factor, 0.25) : factor;
  else
    update_shift (self, keys);
}

/* A click on an already selected point selects the next of the points that overlap there. */
static void
finish_click (MusterTool *self, const GArray *picks, MusterKeys keys)
{
  MusterDocument *document = document_of (self);
  guint position = 0;

  if (!self->was_selected || picks->len == 0)
    return;
  while (position < picks->len - 1 &&
         g_array_index (picks, MusterPick, position).node != self->grabbed.node)
    position++;
  if (keys & MUSTER_KEY_SHIFT)
    muster_document_toggle_selected (document, self->grabbed.node->start);
  else
    muster_document_select (
      document,
      g_array_index (picks, MusterPick,
                     (position + (muster_document_get_selection (document)->len == 1)) % picks->len)
        .node);
}

static void
finish_band (MusterTool *self, MusterPixel pixel, MusterKeys keys)
{
  const MusterPathGeometry *geometry = geometry_of (self);
  g_autoptr (GArray) offsets =
    keys & MUSTER_KEY_SHIFT
      ? g_array_copy ((GArray *) muster_document_get_selection (document_of (self)))
      : g_array_new (FALSE, FALSE, sizeof (guint32));
  MusterPoint point;
  guint leg;

  if (muster_tool_measure_pixels (self, self->origin, self->pointer) >= DRAG_THRESHOLD) {
    muster_pick_rectangle (geometry, &self->view,
                           muster_canvas_transform_project (&self->view, self->origin), pixel,
                           offsets);
  } else {
    leg = muster_pick_leg (geometry, POINTER_AT (self, pixel), &point);
    if (leg != MUSTER_NONE)
      g_array_append_val (offsets, geometry->paths[geometry->waypoints[leg].path].node->start);
  }
  muster_document_select_offsets (document_of (self), offsets);
}

static gboolean
finish_link (MusterTool *self, MusterPick from, const GArray *picks, GError **error)
{
  const gboolean is_click =
    muster_tool_measure_pixels (self, self->origin, self->pointer) < DRAG_THRESHOLD;
  const guint selected = muster_path_geometry_agent_of (
    geometry_of (self), muster_document_get_selected (document_of (self)));

  if (is_click && from.waypoint != MUSTER_NONE && selected != MUSTER_NONE)
    return muster_waypoints_set_target (self->file, selected, from.waypoint, error);
  if (is_click) {
    muster_document_select (document_of (self), from.node);
    return TRUE;
  }
  for (guint i = 0; i < picks->len; i++) {
    const MusterPick *to = &g_array_index (picks, MusterPick, i);

    if (from.waypoint != MUSTER_NONE && to->agent != MUSTER_NONE)
      return muster_waypoints_add_condition (self->file, from.waypoint, to->agent, error);
    if (from.agent != MUSTER_NONE && to->waypoint != MUSTER_NONE)
      return muster_waypoints_set_target (self->file, from.agent, to->waypoint, error);
  }
  return muster_fail (error, MUSTER_ERROR_REFUSED,
                      _ ("Drag from a waypoint to an agent, or from an agent to a waypoint"));
}

MusterTool *
muster_tool_new (MusterWaypointFile *file)
{
  MusterTool *self = g_new (MusterTool, 1);

  *self = (MusterTool){
    .file = file, .view = { .scale = 20 }, .ceiling = INFINITY, .sketch = muster_sketch_new (file)
  };
  return self;
}

void
muster_tool_free (MusterTool *self)
{
  muster_tool_cancel_gesture (self);
  g_object_unref (self->sketch);
  g_free (self);
}

void
muster_tool_press (MusterTool *self, MusterPixel pixel, MusterKeys keys, int n_presses)
{
  g_autoptr (GArray) picks = pick (self, pixel);

  muster_tool_cancel_gesture (self);
  self->origin = self->pointer = muster_canvas_transform_unproject (&self->view, pixel);
  if (muster_document_get_root (document_of (self)) == NULL)
    return;
  if (self->kind == MUSTER_TOOL_DRAW) {
    press_to_draw (self, pixel, keys, n_presses);
  } else if (self->kind == MUSTER_TOOL_RULER || self->kind == MUSTER_TOOL_CALIBRATE) {
    muster_tool_press_to_measure (self, keys);
  } else if (self->kind == MUSTER_TOOL_BACKDROP) {
    self->gesture =
      keys & MUSTER_KEY_SHIFT ? MUSTER_GESTURE_TURN_BACKDROP : MUSTER_GESTURE_MOVE_BACKDROP;
    self->transform = (MusterTransform){ .factor = 1, .center = self->backdrop_middle };
  } else if (self->kind == MUSTER_TOOL_LINK && picks->len > 0) {
    self->grabbed = g_array_index (picks, MusterPick, 0);
    self->gesture = MUSTER_GESTURE_LINK;
  } else if ((self->kind == MUSTER_TOOL_ROTATE || self->kind == MUSTER_TOOL_SCALE) &&
             muster_document_get_selection (document_of (self))->len > 0) {
    begin_transform (self);
  } else if (picks->len > 0 ||
             !muster_pick_conflict (self->file, POINTER_AT (self, pixel), &self->time)) {
    press_to_select (self, picks, pixel, keys, n_presses);
  }
}

void
muster_tool_add_at (MusterTool *self, MusterPixel pixel)
{
  double_click (self, pixel, 0);
}

void
muster_tool_select_at (MusterTool *self, MusterPixel pixel)
{
  g_autoptr (GArray) picks = pick (self, pixel);

  if (muster_document_get_root (document_of (self)) != NULL)
    press_to_select (self, picks, pixel, 0, 1);
  muster_tool_cancel_gesture (self);
}

void
muster_tool_move (MusterTool *self, MusterPixel pixel, MusterKeys keys)
{
  self->pointer = muster_canvas_transform_unproject (&self->view, pixel);
  if (self->gesture == MUSTER_GESTURE_PRESS && !self->grabbed.is_under_way &&
      muster_tool_measure_pixels (self, self->origin, self->pointer) >= DRAG_THRESHOLD)
    begin_transform (self);
  if (self->gesture == MUSTER_GESTURE_TRANSFORM || muster_tool_is_placing_backdrop (self))
    update_transform (self, keys);
  else if (self->gesture == MUSTER_GESTURE_MEASURE)
    muster_tool_move_ruler (self, keys);
}

gboolean
muster_tool_release (MusterTool *self, MusterPixel pixel, MusterKeys keys, GError **error)
{
  g_autoptr (GArray) picks = pick (self, pixel);
  g_auto (MusterResolvedSelection) moving = { 0 };
  const gboolean places_backdrop = muster_tool_is_placing_backdrop (self);
  MusterGesture gesture;

  muster_tool_move (self, pixel, keys);
  /* End the gesture first, so that the edit's signal handlers do not see it in progress. */
  gesture = self->gesture;
  moving = self->moving;
  self->moving = (MusterResolvedSelection){ 0 };
  self->gesture = MUSTER_GESTURE_NONE;
  if (gesture == MUSTER_GESTURE_PRESS)
    finish_click (self, picks, keys);
  else if (gesture == MUSTER_GESTURE_BAND)
    finish_band (self, pixel, keys);
  else if (gesture == MUSTER_GESTURE_TRANSFORM &&
           muster_tool_measure_pixels (self, self->origin, self->pointer) > 0)
    muster_waypoints_transform (self->file, &moving, &self->transform);
  else if (places_backdrop && muster_tool_measure_pixels (self, self->origin, self->pointer) > 0)
    return muster_tool_transform_backdrop (self, &self->transform, error);
  return gesture != MUSTER_GESTURE_LINK || finish_link (self, self->grabbed, picks, error);
}

void
muster_tool_cancel_gesture (MusterTool *self)
{
  self->gesture = MUSTER_GESTURE_NONE;
  muster_resolved_selection_clear (&self->moving);
}

gboolean
muster_tool_is_placing_backdrop (const MusterTool *self)
{
  return self->gesture == MUSTER_GESTURE_MOVE_BACKDROP ||
         self->gesture == MUSTER_GESTURE_TURN_BACKDROP;
}
