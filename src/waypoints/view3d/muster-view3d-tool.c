/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-view3d-tool.h"

#include "muster-file-simulation.h"
#include "muster-file-world.h"
#include "muster-waypoint-edit.h"

/* In pixels. */
#define DRAG_THRESHOLD 4.0
#define WAYPOINT_REACH 10.0
#define AGENT_REACH 14.0
#define LINE_REACH 7.0

/* In metres. */
#define AGENT_HEIGHT 1.2
#define SAME_PLACE 0.05

static const MusterPathGeometry *
geometry_of (const MusterView3dTool *self)
{
  return muster_waypoint_file_get_geometry (self->file);
}

static MusterDocument *
document_of (const MusterView3dTool *self)
{
  return muster_waypoint_file_get_document (self->file);
}

static double
measure_to_segment (MusterPixel pixel, MusterPixel from, MusterPixel to)
{
  const double dx = to.x - from.x, dy = to.y - from.y;
  const double along =
    ((pixel.x - from.x) * dx + (pixel.y - from.y) * dy) / fmax (dx * dx + dy * dy, 1e-9);

  return hypot (from.x + dx * CLAMP (along, 0, 1) - pixel.x,
                from.y + dy * CLAMP (along, 0, 1) - pixel.y);
}

/* Returns the distance in pixels to the line, or infinity if either end is behind the camera. */
static double
measure_to_line (const MusterLens *lens, MusterPixel pixel, MusterPoint from, MusterPoint to)
{
  MusterPixel start, end;

  if (!muster_lens_project (lens, from, &start.x, &start.y) ||
      !muster_lens_project (lens, to, &end.x, &end.y))
    return INFINITY;
  return measure_to_segment (pixel, start, end);
}

/* Returns the waypoint at @pixel, or MUSTER_NONE. With @of_legs, it looks for a leg there instead,
 * and returns the waypoint that the leg leads to. */
static guint
pick_waypoint (const MusterView3dTool *self, MusterPixel pixel, gboolean of_legs)
{
  const MusterPathGeometry *geometry = geometry_of (self);
  const MusterLens lens = muster_camera_get_lens (&self->camera);
  double nearest = of_legs ? LINE_REACH : WAYPOINT_REACH;
  guint found = MUSTER_NONE;

  for (guint i = 0; i < geometry->n_waypoints; i++) {
    const MusterGeometryWaypoint *to = &geometry->waypoints[i];
    const MusterGeometryWaypoint *from =
      of_legs && i > geometry->paths[to->path].first ? to - 1 : to;
    const double distance = measure_to_line (&lens, pixel, from->position, to->position);

    if (distance < nearest && muster_path_is_pickable (geometry, to->path)) {
      nearest = distance;
      found = i;
    }
  }
  return found;
}

static const MusterNode *
pick_agent (const MusterView3dTool *self, MusterPixel pixel)
{
  const MusterSimulation *simulation = muster_simulation_of_file (self->file);
  const MusterLens lens = muster_camera_get_lens (&self->camera);
  const MusterNode *found = NULL;
  double nearest = INFINITY;

  for (guint i = 0; i < simulation->geometry->n_agents; i++) {
    const MusterGeometryAgent *agent = &simulation->geometry->agents[i];
    const MusterPoint foot = muster_simulation_get_pose (simulation, i, self->time).position;
    const double distance =
      measure_to_line (&lens, pixel, foot, muster_point_step (foot, MUSTER_UP, AGENT_HEIGHT));
    const double reach =
      fmax (AGENT_REACH, AGENT_HEIGHT / 3 / muster_lens_get_pixel_size (&lens, foot));

    if (distance < fmin (reach, nearest) &&
        muster_path_is_pickable (simulation->geometry, agent->path)) {
      nearest = distance;
      found = agent->node;
    }
  }
  return found;
}

/* Moves the playhead to the conflict whose pin is at @pixel, and selects its first agent. Returns
 * FALSE if no pin is there. */
static gboolean
go_to_conflict (MusterView3dTool *self, MusterPixel pixel)
{
  const GArray *conflicts = muster_conflicts_of_file (self->file)->list;
  const MusterLens lens = muster_camera_get_lens (&self->camera);
  const MusterConflict *found = NULL;

  for (guint i = 0; i < conflicts->len && (found == NULL || found->time <= self->time); i++) {
    const MusterConflict *conflict = &g_array_index (conflicts, MusterConflict, i);
    MusterPixel at;

    if (muster_lens_project (
          &lens, muster_conflict_get_place (conflict, muster_simulation_of_file (self->file)),
          &at.x, &at.y) &&
        muster_pin_is_at (at, pixel) && (found == NULL || conflict->time > self->time))
      found = conflict;
  }
  if (found == NULL)
    return FALSE;
  self->time = found->time;
  muster_document_select (document_of (self), geometry_of (self)->agents[found->agents[0]].node);
  return TRUE;
}

static gboolean
is_on_handle (const MusterView3dTool *self, guint waypoint, MusterPixel pixel)
{
  MusterPixel at;

  return waypoint != MUSTER_NONE &&
         muster_camera_project (&self->camera, geometry_of (self)->waypoints[waypoint].position,
                                &at.x, &at.y) &&
         measure_to_segment (pixel, (MusterPixel){ at.x, at.y - WAYPOINT_REACH - LINE_REACH },
                             (MusterPixel){ at.x, at.y - MUSTER_LIFT_HANDLE }) <= LINE_REACH;
}

static void
select_node (MusterView3dTool *self, const MusterNode *node, MusterKeys keys)
{
  if (keys & MUSTER_KEY_SHIFT)
    muster_document_toggle_selected (document_of (self), node->start);
  else
    muster_document_select (document_of (self), node);
}

static void
begin_drag (MusterView3dTool *self, MusterView3dGesture gesture)
{
  const MusterSurfaces *surfaces = muster_world_of_file (self->file)->surfaces;
  const MusterPoint eye = muster_camera_get_eye (&self->camera);
  const MusterPoint place = geometry_of (self)->waypoints[self->grabbed].position;
  MusterPoint foot = place, seen;

  self->gesture = gesture;
  self->moving = muster_resolved_selection_new (geometry_of (self), document_of (self), TRUE);
  self->clearance = NAN;
  self->is_covered = FALSE;
  if (surfaces == NULL || !muster_surfaces_find_ground (surfaces, place, &foot.y))
    return;
  self->clearance = place.y - foot.y;
  self->is_covered =
    muster_surfaces_find_floor (surfaces,
                                (MusterRay){ muster_point_step (eye, MUSTER_UP, -self->clearance),
                                             muster_point_subtract (place, eye) },
                                &seen) &&
    muster_point_distance (seen, foot) > SAME_PLACE && seen.y > foot.y;
}

/* Rounds @value so that it has no more decimals than one pixel can resolve. */
static double
round_to_pixel (double value, double pixel_size)
{
  const double step = pow (10, floor (log10 (pixel_size)));

  return round (value / step) * step;
}

/* Finds where the dragged waypoint goes, at the same height above the ground. Under a roof the
 * pointer's ray would hit the roof, so the waypoint moves on its own horizontal plane instead. */
static gboolean
find_place (const MusterView3dTool *self, MusterPixel pixel, MusterPoint from, MusterPoint *place)
{
  const MusterSurfaces *surfaces = muster_world_of_file (self->file)->surfaces;
  const double clearance = isnan (self->clearance) ? 0 : self->clearance;
  MusterRay ray = muster_camera_get_ray (&self->camera, pixel.x, pixel.y);

  ray.origin.y -= clearance;
  if (surfaces == NULL || self->is_covered || !muster_surfaces_find_floor (surfaces, ray, place))
    return muster_camera_find_on_level (&self->camera, pixel.x, pixel.y, from.y, place);
  place->y += clearance;
  return TRUE;
}

static void
slide (MusterView3dTool *self, MusterPixel pixel)
{
  const MusterWorld *world = muster_world_of_file (self->file);
  const MusterPoint from = geometry_of (self)->waypoints[self->grabbed].position;
  const double clearance = isnan (self->clearance) ? 0 : self->clearance;
  MusterPoint to;
  MusterPixel at;
  double size, ground;

  if (!muster_camera_project (&self->camera, from, &at.x, &at.y) ||
      !find_place (
        self, (MusterPixel){ at.x + pixel.x - self->origin.x, at.y + pixel.y - self->origin.y },
        from, &to))
    return;
  size = muster_camera_get_pixel_size (&self->camera, to);
  if (!self->snap_to_scene || !muster_world_snap (world, &to, MUSTER_SNAP_REACH * size)) {
    to.x = round_to_pixel (to.x, size);
    to.z = round_to_pixel (to.z, size);
  }
  if (world->surfaces != NULL &&
      muster_surfaces_find_ground (world->surfaces, muster_point_step (to, MUSTER_UP, -clearance),
                                   &ground))
    to.y = ground + clearance;
  self->shift = muster_point_subtract (to, from);
}

static void
lift (MusterView3dTool *self, MusterPixel pixel)
{
  const MusterPoint from = geometry_of (self)->waypoints[self->grabbed].position;
  const double size = muster_camera_get_pixel_size (&self->camera, from);
  /* Seen from straight above, the vertical axis has no length, so the divisor has a lower limit. */
  const double rise = (self->origin.y - pixel.y) * size / fmax (cos (self->camera.pitch), 0.3);

  self->shift.y =
    fabs (self->origin.y - pixel.y) < 1 ? 0 : round_to_pixel (from.y + rise, size) - from.y;
}

guint
muster_view3d_tool_find_handle (const MusterView3dTool *self)
{
  const MusterPathGeometry *geometry = geometry_of (self);
  const GArray *offsets = muster_document_get_selection (document_of (self));

  for (guint i = 0; i < offsets->len; i++) {
    const guint waypoint = muster_path_geometry_waypoint_of (
      geometry, muster_index_node_at (muster_document_get_index (document_of (self)),
                                      g_array_index (offsets, guint32, i)));

    if (waypoint != MUSTER_NONE &&
        muster_path_is_pickable (geometry, geometry->waypoints[waypoint].path))
      return waypoint;
  }
  return MUSTER_NONE;
}

gboolean
muster_view3d_tool_press (MusterView3dTool *self, MusterPixel pixel, MusterKeys keys)
{
  const MusterNode *node;

  muster_view3d_tool_cancel (self);
  self->origin = pixel;
  if (muster_document_get_root (document_of (self)) == NULL)
    return FALSE;
  self->grabbed = muster_view3d_tool_find_handle (self);
  if (is_on_handle (self, self->grabbed, pixel)) {
    begin_drag (self, MUSTER_VIEW3D_LIFT);
    return TRUE;
  }

  self->grabbed = pick_waypoint (self, pixel, FALSE);
  if (self->grabbed == MUSTER_NONE && go_to_conflict (self, pixel))
    return TRUE;
  node = self->grabbed != MUSTER_NONE ? geometry_of (self)->waypoints[self->grabbed].node
                                      : pick_agent (self, pixel);
  if (node == NULL)
    return FALSE;
  self->was_selected = muster_document_is_selected (document_of (self), node->start);
  if (!self->was_selected || self->grabbed == MUSTER_NONE)
    select_node (self, node, keys);
  self->gesture = self->grabbed != MUSTER_NONE ? MUSTER_VIEW3D_PRESS : MUSTER_VIEW3D_IDLE;
  return TRUE;
}

void
muster_view3d_tool_move (MusterView3dTool *self, MusterPixel pixel)
{
  if (self->gesture == MUSTER_VIEW3D_PRESS &&
      hypot (pixel.x - self->origin.x, pixel.y - self->origin.y) >= DRAG_THRESHOLD)
    begin_drag (self, MUSTER_VIEW3D_SLIDE);
  if (self->gesture == MUSTER_VIEW3D_SLIDE)
    slide (self, pixel);
  else if (self->gesture == MUSTER_VIEW3D_LIFT)
    lift (self, pixel);
}

void
muster_view3d_tool_release (MusterView3dTool *self, MusterPixel pixel, MusterKeys keys)
{
  g_auto (MusterResolvedSelection) moving = { 0 };
  MusterTransform transform = { .factor = 1 };
  gboolean is_click;

  muster_view3d_tool_move (self, pixel);
  is_click = self->gesture == MUSTER_VIEW3D_PRESS;
  transform.shift = self->shift;
  /* End the gesture first, so that the edit's signal handlers do not see it in progress. */
  moving = self->moving;
  self->moving = (MusterResolvedSelection){ 0 };
  muster_view3d_tool_cancel (self);
  if (is_click && self->was_selected)
    select_node (self, geometry_of (self)->waypoints[self->grabbed].node, keys);
  else if (moving.waypoints != NULL)
    muster_waypoints_transform (self->file, &moving, &transform);
}

void
muster_view3d_tool_cancel (MusterView3dTool *self)
{
  self->gesture = MUSTER_VIEW3D_IDLE;
  self->shift = (MusterPoint){ 0 };
  muster_resolved_selection_clear (&self->moving);
}

void
muster_view3d_tool_click (MusterView3dTool *self, MusterPixel pixel)
{
  const MusterPathGeometry *geometry = geometry_of (self);
  const guint leg = pick_waypoint (self, pixel, TRUE);

  if (muster_document_get_root (document_of (self)) != NULL)
    muster_document_select (document_of (self),
                            leg != MUSTER_NONE ? geometry->paths[geometry->waypoints[leg].path].node
                                               : NULL);
}
