/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-view3d-tool.h"

#include "muster-waypoint-edit.h"

/* In pixels. */
#define DRAG_THRESHOLD 4.0
#define HANDLE_REACH 7.0
#define HANDLE_START 17.0

/* In metres. */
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

static MusterPointer
point_at (const MusterView3dTool *self, MusterPixel pixel)
{
  return (MusterPointer){ .pixel = pixel, .lens = muster_camera_get_lens (&self->camera) };
}

static gboolean
is_on_handle (const MusterView3dTool *self, guint waypoint, MusterPixel pixel)
{
  MusterPixel at;

  return waypoint != MUSTER_NONE &&
         muster_camera_project (&self->camera, geometry_of (self)->waypoints[waypoint].position,
                                &at.x, &at.y) &&
         hypot (pixel.x - at.x, pixel.y - CLAMP (pixel.y, at.y - MUSTER_LIFT_HANDLE,
                                                 at.y - HANDLE_START)) <= HANDLE_REACH;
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
  const MusterSurfaces *surfaces = muster_waypoint_file_get_world (self->file)->surfaces;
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
  const MusterSurfaces *surfaces = muster_waypoint_file_get_world (self->file)->surfaces;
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
  const MusterWorld *world = muster_waypoint_file_get_world (self->file);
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
  const MusterPointer pointer = point_at (self, pixel);
  g_autoptr (GArray) picks = NULL;
  const MusterNode *node;

  muster_view3d_tool_cancel (self);
  self->origin = pixel;
  if (muster_document_get_root (document_of (self)) == NULL || self->sketch != NULL)
    return FALSE;
  self->grabbed = muster_view3d_tool_find_handle (self);
  if (is_on_handle (self, self->grabbed, pixel)) {
    begin_drag (self, MUSTER_VIEW3D_LIFT);
    return TRUE;
  }

  picks = muster_pick_points (geometry_of (self), &pointer);
  if (picks->len == 0 && muster_pick_conflict (self->file, &pointer, &self->time))
    return TRUE;
  muster_pick_agents (muster_waypoint_file_get_simulation (self->file), self->time, &pointer,
                      picks);
  if (picks->len == 0)
    return FALSE;
  self->grabbed = g_array_index (picks, MusterPick, 0).waypoint;
  node = g_array_index (picks, MusterPick, 0).node;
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

/* Off the scene, the point lies level with the last one. */
static void
draw_at (MusterView3dTool *self, const MusterPointer *pointer)
{
  const MusterWorld *world = muster_waypoint_file_get_world (self->file);
  const GArray *points = muster_sketch_get_points (self->sketch);
  const MusterPixel pixel = pointer->pixel;
  MusterPoint place;
  double size;

  if ((world->surfaces == NULL ||
       !muster_surfaces_find_floor (
         world->surfaces, muster_camera_get_ray (&self->camera, pixel.x, pixel.y), &place)) &&
      !muster_camera_find_on_level (
        &self->camera, pixel.x, pixel.y,
        points->len > 0 ? g_array_index (points, MusterPoint, points->len - 1).y : 0, &place))
    return;
  size = muster_camera_get_pixel_size (&self->camera, place);
  if (!self->snap_to_scene || !muster_world_snap (world, &place, MUSTER_SNAP_REACH * size))
    place =
      (MusterPoint){ round_to_pixel (place.x, size), place.y, round_to_pixel (place.z, size) };
  if (world->surfaces != NULL)
    muster_surfaces_find_ground (world->surfaces, place, &place.y);
  muster_sketch_click (
    self->sketch, &(MusterSketchClick){
                    .pointer = pointer,
                    .place = place,
                    .ceiling = INFINITY,
                    .is_double = points->len > 0 &&
                                 muster_pointer_measure (
                                   pointer, g_array_index (points, MusterPoint, points->len - 1)) <
                                   HANDLE_REACH });
}

void
muster_view3d_tool_click (MusterView3dTool *self, MusterPixel pixel)
{
  const MusterPathGeometry *geometry = geometry_of (self);
  const MusterPointer pointer = point_at (self, pixel);
  const guint leg = muster_pick_leg (geometry, &pointer, &(MusterPoint){ 0 });

  if (muster_document_get_root (document_of (self)) == NULL)
    return;
  if (self->sketch != NULL)
    draw_at (self, &pointer);
  else
    muster_document_select (document_of (self),
                            leg != MUSTER_NONE ? geometry->paths[geometry->waypoints[leg].path].node
                                               : NULL);
}
