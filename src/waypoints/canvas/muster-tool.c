/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tool.h"

#include <glib/gi18n.h>
#include <math.h>

#include "muster-error.h"
#include "muster-value.h"
#include "muster-waypoint-edit.h"

#define DRAG_THRESHOLD 4.0
#define ANGLE_STEP (G_PI / 12)

static const MusterPathGeometry *
scene_of (const MusterTool *self)
{
  return muster_waypoint_file_get_geometry (self->file);
}

static MusterDocument *
document_of (const MusterTool *self)
{
  return muster_waypoint_file_get_document (self->file);
}

static double
measure_pixels (const MusterTool *self, MusterPoint a, MusterPoint b)
{
  return hypot (a.x - b.x, a.z - b.z) * self->view.scale;
}

static double
round_to (double value, double step)
{
  return round (value / step) * step;
}

/* Without snapping, a coordinate still gets no more decimals than a pixel is worth. */
static double
get_step (const MusterTool *self, MusterKeys keys)
{
  return !self->snap_to_grid != !(keys & MUSTER_KEY_CONTROL)
           ? muster_canvas_transform_get_grid_step (&self->view)
           : pow (10, floor (log10 (1 / self->view.scale)));
}

static MusterPoint
snap (const MusterTool *self, MusterPoint point, MusterKeys keys)
{
  g_autoptr (GArray) picks =
    self->snap_to_points ? muster_pick_points (scene_of (self), &self->view,
                                               muster_canvas_transform_project (&self->view, point))
                         : NULL;

  for (guint i = 0; picks != NULL && i < picks->len; i++) {
    const MusterPick *pick = &g_array_index (picks, MusterPick, i);

    if (pick->waypoint != MUSTER_NONE &&
        !muster_resolved_selection_holds (self->moving.waypoints, pick->waypoint))
      return (MusterPoint){ pick->position.x, point.y, pick->position.z };
  }
  return (MusterPoint){ round_to (point.x, get_step (self, keys)), point.y,
                        round_to (point.z, get_step (self, keys)) };
}

static void
toggle_selected (MusterDocument *document, guint32 offset)
{
  g_autoptr (GArray) offsets = g_array_copy ((GArray *) muster_document_get_selection (document));
  guint position = 0;

  while (position < offsets->len && g_array_index (offsets, guint32, position) < offset)
    position++;
  if (muster_document_is_selected (document, offset))
    g_array_remove_index (offsets, position);
  else
    g_array_insert_val (offsets, position, offset);
  muster_document_select_offsets (document, offsets);
}

static void
insert_point (MusterTool *self, const MusterNode *neighbour, MusterPoint point)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (MusterPoint));

  g_array_append_val (points, point);
  muster_waypoints_insert (self->file, neighbour, FALSE, points);
}

/* On a leg it inserts a waypoint, and anywhere else it adds one after the selection. */
static void
double_click (MusterTool *self, MusterPixel pixel, MusterKeys keys)
{
  const MusterPathGeometry *geometry = scene_of (self);
  MusterPoint point = muster_canvas_transform_unproject (&self->view, pixel);
  const guint leg = muster_pick_leg (geometry, &self->view, pixel, &point);
  const MusterNode *path = muster_waypoints_get_current_path (self->file);

  if (leg != MUSTER_NONE)
    insert_point (self, geometry->waypoints[leg].node, snap (self, point, keys));
  else if (path == NULL ||
           !(geometry->paths[muster_path_geometry_path_of (geometry, path)].locked ||
             geometry->paths[muster_path_geometry_path_of (geometry, path)].hidden))
    insert_point (self, path, snap (self, point, keys));
}

static void
press_to_select (MusterTool *self, const GArray *picks, MusterPixel pixel, MusterKeys keys,
                 int n_presses)
{
  MusterDocument *document = document_of (self);

  if (picks->len == 0 && n_presses == 2) {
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
    toggle_selected (document, self->grabbed.node->start);
  else
    muster_document_select (document, self->grabbed.node);
}

static void
press_to_draw (MusterTool *self, const GArray *picks, MusterKeys keys, int n_presses)
{
  const MusterPick *pick = picks->len > 0 ? &g_array_index (picks, MusterPick, 0) : NULL;
  MusterPoint point = snap (self, self->pointer, keys);

  if (self->draft->len > 0 &&
      measure_pixels (self, self->pointer,
                      g_array_index (self->draft, MusterPoint, self->draft->len - 1)) <
        DRAG_THRESHOLD + n_presses * DRAG_THRESHOLD) {
    if (n_presses > 1)
      muster_tool_finish_draft (self);
    return;
  }
  if (self->draft->len == 0 && pick != NULL && pick->waypoint != MUSTER_NONE &&
      (muster_node_next (pick->node, "node") == NULL ||
       muster_node_previous (pick->node, "node") == NULL)) {
    self->anchor = muster_model_get_element (MUSTER_MODEL (self->file), pick->node);
    point = pick->position;
  }
  g_array_append_val (self->draft, point);
}

static void
begin_transform (MusterTool *self)
{
  MusterPoint min, max;

  self->moving = muster_resolved_selection_new (scene_of (self), document_of (self), TRUE);
  self->gesture = MUSTER_GESTURE_TRANSFORM;
  if (muster_resolved_selection_get_bounds (&self->moving, scene_of (self), &min, &max))
    self->transform =
      (MusterTransform){ .factor = 1, .center = muster_point_blend (min, max, 0.5) };
  else
    muster_tool_cancel_gesture (self);
}

static void
update_shift (MusterTool *self, MusterKeys keys)
{
  const MusterPoint from = self->grabbed.position;
  const double dx = self->pointer.x - self->origin.x, dz = self->pointer.z - self->origin.z;
  const MusterPoint to = snap (self, (MusterPoint){ from.x + dx, from.y, from.z + dz }, keys);
  const gboolean locked = (keys & MUSTER_KEY_SHIFT) != 0;
  const gboolean exact = !self->snap_to_grid == !(keys & MUSTER_KEY_CONTROL);

  /* An axis along which the pointer has not moved keeps its number. */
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
  const double factor = measure_pixels (self, self->pointer, center) /
                        MAX (measure_pixels (self, self->origin, center), 1);

  if (self->kind == MUSTER_TOOL_ROTATE)
    self->transform.angle = keys & MUSTER_KEY_SHIFT ? round_to (angle, ANGLE_STEP) : angle;
  else if (self->kind == MUSTER_TOOL_SCALE)
    self->transform.factor = keys & MUSTER_KEY_SHIFT ? round_to (factor, 0.25) : factor;
  else
    update_shift (self, keys);
}

/* A click on what is selected already goes on to the point under it. */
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
    toggle_selected (document, self->grabbed.node->start);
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
  const MusterPathGeometry *geometry = scene_of (self);
  g_autoptr (GArray) offsets =
    keys & MUSTER_KEY_SHIFT
      ? g_array_copy ((GArray *) muster_document_get_selection (document_of (self)))
      : g_array_new (FALSE, FALSE, sizeof (guint32));
  MusterPoint point;
  guint leg;

  if (measure_pixels (self, self->origin, self->pointer) >= DRAG_THRESHOLD) {
    muster_pick_rectangle (geometry, &self->view,
                           muster_canvas_transform_project (&self->view, self->origin), pixel,
                           offsets);
  } else {
    leg = muster_pick_leg (geometry, &self->view, pixel, &point);
    if (leg != MUSTER_NONE)
      g_array_append_val (offsets, geometry->paths[geometry->waypoints[leg].path].node->start);
  }
  muster_document_select_offsets (document_of (self), offsets);
}

static gboolean
finish_link (MusterTool *self, MusterPick from, const GArray *picks, GError **error)
{
  const gboolean is_click = measure_pixels (self, self->origin, self->pointer) < DRAG_THRESHOLD;
  const guint selected = muster_path_geometry_agent_of (
    scene_of (self), muster_document_get_selected (document_of (self)));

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

  *self = (MusterTool){ .file = file,
                        .view = { .scale = 20 },
                        .draft = g_array_new (FALSE, FALSE, sizeof (MusterPoint)) };
  return self;
}

void
muster_tool_free (MusterTool *self)
{
  muster_tool_cancel_gesture (self);
  g_clear_object (&self->anchor);
  g_array_unref (self->draft);
  g_free (self);
}

void
muster_tool_press (MusterTool *self, MusterPixel pixel, MusterKeys keys, int n_presses)
{
  g_autoptr (GArray) picks = muster_pick_points (scene_of (self), &self->view, pixel);

  muster_tool_cancel_gesture (self);
  self->origin = self->pointer = muster_canvas_transform_unproject (&self->view, pixel);
  if (muster_document_get_root (document_of (self)) == NULL)
    return;
  if (self->kind == MUSTER_TOOL_DRAW) {
    press_to_draw (self, picks, keys, n_presses);
  } else if (self->kind == MUSTER_TOOL_LINK && picks->len > 0) {
    self->grabbed = g_array_index (picks, MusterPick, 0);
    self->gesture = MUSTER_GESTURE_LINK;
  } else if (self->kind >= MUSTER_TOOL_ROTATE &&
             muster_document_get_selection (document_of (self))->len > 0) {
    begin_transform (self);
  } else {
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
  g_autoptr (GArray) picks = muster_pick_points (scene_of (self), &self->view, pixel);

  if (muster_document_get_root (document_of (self)) != NULL)
    press_to_select (self, picks, pixel, 0, 1);
  muster_tool_cancel_gesture (self);
}

void
muster_tool_move (MusterTool *self, MusterPixel pixel, MusterKeys keys)
{
  self->pointer = muster_canvas_transform_unproject (&self->view, pixel);
  if (self->gesture == MUSTER_GESTURE_PRESS &&
      measure_pixels (self, self->origin, self->pointer) >= DRAG_THRESHOLD)
    begin_transform (self);
  if (self->gesture == MUSTER_GESTURE_TRANSFORM)
    update_transform (self, keys);
}

gboolean
muster_tool_release (MusterTool *self, MusterPixel pixel, MusterKeys keys, GError **error)
{
  g_autoptr (GArray) picks = muster_pick_points (scene_of (self), &self->view, pixel);
  g_auto (MusterResolvedSelection) moving = { 0 };
  MusterGesture gesture;

  muster_tool_move (self, pixel, keys);
  /* The gesture is over before its edit is announced. */
  gesture = self->gesture;
  moving = self->moving;
  self->moving = (MusterResolvedSelection){ 0 };
  self->gesture = MUSTER_GESTURE_NONE;
  if (gesture == MUSTER_GESTURE_PRESS)
    finish_click (self, picks, keys);
  else if (gesture == MUSTER_GESTURE_BAND)
    finish_band (self, pixel, keys);
  else if (gesture == MUSTER_GESTURE_TRANSFORM &&
           measure_pixels (self, self->origin, self->pointer) > 0)
    muster_waypoints_transform (self->file, &moving, &self->transform);
  return gesture != MUSTER_GESTURE_LINK || finish_link (self, self->grabbed, picks, error);
}

void
muster_tool_cancel_gesture (MusterTool *self)
{
  self->gesture = MUSTER_GESTURE_NONE;
  muster_resolved_selection_clear (&self->moving);
}

gboolean
muster_tool_finish_draft (MusterTool *self)
{
  g_autoptr (GArray) points = g_array_copy (self->draft);
  const MusterNode *neighbour =
    self->anchor != NULL ? muster_element_get_node (self->anchor) : NULL;
  const MusterNode *path = muster_waypoints_get_current_path (self->file);
  const gboolean before = neighbour != NULL && muster_node_next (neighbour, "node") != NULL;

  if (!muster_tool_cancel_draft (self))
    return FALSE;
  if (neighbour != NULL)
    g_array_remove_index (points, 0);
  else if (muster_node_child (path, "node") == NULL)
    neighbour = path;
  for (guint i = 0; before && i < points->len / 2; i++) {
    const MusterPoint point = g_array_index (points, MusterPoint, i);

    g_array_index (points, MusterPoint, i) =
      g_array_index (points, MusterPoint, points->len - 1 - i);
    g_array_index (points, MusterPoint, points->len - 1 - i) = point;
  }
  if (points->len > 0)
    muster_waypoints_insert (self->file, neighbour, before, points);
  return TRUE;
}

gboolean
muster_tool_drop_last_point (MusterTool *self)
{
  if (self->draft->len <= 1)
    return muster_tool_cancel_draft (self);
  g_array_set_size (self->draft, self->draft->len - 1);
  return TRUE;
}

gboolean
muster_tool_cancel_draft (MusterTool *self)
{
  const gboolean was_drawing = self->draft->len > 0;

  g_array_set_size (self->draft, 0);
  g_clear_object (&self->anchor);
  return was_drawing;
}
