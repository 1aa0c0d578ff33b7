/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-picking.h"

#include <math.h>

#define WAYPOINT_REACH 8.0
/* An agent's start is drawn as a ring. Its reach is larger than a waypoint's, so that it can be
 * grabbed even with a waypoint in its middle. */
#define AGENT_REACH 14.0
#define MOVING_AGENT_REACH 11.0
#define LEG_REACH 7.0

gboolean
muster_path_is_pickable (const MusterPathGeometry *geometry, guint path)
{
  return !geometry->paths[path].hidden && !geometry->paths[path].locked;
}

static int
compare_picks (gconstpointer a, gconstpointer b)
{
  const MusterPick *left = a, *right = b;

  if ((left->agent == MUSTER_NONE) != (right->agent == MUSTER_NONE))
    return left->agent == MUSTER_NONE ? -1 : 1;
  return (left->distance > right->distance) - (left->distance < right->distance);
}

static inline gboolean
is_near (MusterPoint a, MusterPoint b, double reach)
{
  return fabs (a.x - b.x) <= reach && fabs (a.z - b.z) <= reach;
}

static void
consider (GArray *picks, const MusterCanvasTransform *view, MusterPoint pointer, double reach,
          MusterPick pick)
{
  pick.distance = hypot (pick.position.x - pointer.x, pick.position.z - pointer.z) * view->scale;
  if (pick.distance <= reach)
    g_array_append_val (picks, pick);
}

GArray *
muster_pick_points (const MusterPathGeometry *geometry, const MusterCanvasTransform *view,
                    MusterPixel pixel)
{
  const MusterPoint pointer = muster_canvas_transform_unproject (view, pixel);
  const double reach = WAYPOINT_REACH / view->scale;
  GArray *picks = g_array_new (FALSE, FALSE, sizeof (MusterPick));

  for (guint i = 0; i < geometry->n_waypoints; i++) {
    const MusterGeometryWaypoint *waypoint = &geometry->waypoints[i];

    if (is_near (waypoint->position, pointer, reach) &&
        muster_path_is_pickable (geometry, waypoint->path))
      consider (picks, view, pointer, WAYPOINT_REACH,
                (MusterPick){ .node = waypoint->node,
                              .waypoint = i,
                              .agent = MUSTER_NONE,
                              .position = waypoint->position });
  }
  for (guint i = 0; i < geometry->n_agents; i++) {
    if (muster_path_is_pickable (geometry, geometry->agents[i].path))
      consider (picks, view, pointer, AGENT_REACH,
                (MusterPick){ .node = geometry->agents[i].node,
                              .waypoint = MUSTER_NONE,
                              .agent = i,
                              .position = geometry->agents[i].start });
  }
  g_array_sort (picks, compare_picks);
  return picks;
}

void
muster_pick_agents (const MusterSimulation *simulation, double time,
                    const MusterCanvasTransform *view, MusterPixel pixel, GArray *picks)
{
  const MusterPathGeometry *geometry = simulation->geometry;
  const MusterPoint pointer = muster_canvas_transform_unproject (view, pixel);

  for (guint i = 0; i < geometry->n_agents; i++) {
    const MusterGeometryAgent *agent = &geometry->agents[i];

    if (muster_path_is_pickable (geometry, agent->path) &&
        hypot (agent->start.x - pointer.x, agent->start.z - pointer.z) * view->scale > AGENT_REACH)
      consider (picks, view, pointer, MOVING_AGENT_REACH,
                (MusterPick){ .node = agent->node,
                              .waypoint = MUSTER_NONE,
                              .agent = i,
                              .position = muster_simulation_get_pose (simulation, i, time).position,
                              .is_under_way = TRUE });
  }
}

gboolean
muster_pin_is_at (MusterPixel place, MusterPixel pixel)
{
  return hypot (place.x - pixel.x, place.y - MUSTER_PIN_HEIGHT - pixel.y) <= MUSTER_PIN_RADIUS + 1;
}

const MusterConflict *
muster_pick_conflict (const MusterConflicts *conflicts, const MusterSimulation *simulation,
                      double time, const MusterCanvasTransform *view, MusterPixel pixel)
{
  const MusterConflict *first = NULL;

  for (guint i = 0; i < conflicts->list->len; i++) {
    const MusterConflict *conflict = &g_array_index (conflicts->list, MusterConflict, i);
    const MusterPixel at =
      muster_canvas_transform_project (view, muster_conflict_get_place (conflict, simulation));

    if (!muster_pin_is_at (at, pixel))
      continue;
    if (conflict->time > time)
      return conflict;
    first = first != NULL ? first : conflict;
  }
  return first;
}

guint
muster_pick_leg (const MusterPathGeometry *geometry, const MusterCanvasTransform *view,
                 MusterPixel pixel, MusterPoint *point)
{
  const MusterPoint pointer = muster_canvas_transform_unproject (view, pixel);
  double nearest = LEG_REACH / view->scale;
  guint found = MUSTER_NONE;

  for (guint i = 0; i + 1 < geometry->n_waypoints; i++) {
    const MusterGeometryWaypoint *from = &geometry->waypoints[i], *to = from + 1;
    const double dx = to->position.x - from->position.x, dz = to->position.z - from->position.z;
    const double share =
      ((pointer.x - from->position.x) * dx + (pointer.z - from->position.z) * dz) /
      (dx * dx + dz * dz);
    const MusterPoint foot = muster_point_blend (from->position, to->position, share);

    if (from->path != to->path || !muster_path_is_pickable (geometry, from->path) ||
        !(share > 0 && share < 1) || hypot (foot.x - pointer.x, foot.z - pointer.z) > nearest)
      continue;
    nearest = hypot (foot.x - pointer.x, foot.z - pointer.z);
    *point = foot;
    found = i;
  }
  return found;
}

void
muster_pick_rectangle (const MusterPathGeometry *geometry, const MusterCanvasTransform *view,
                       MusterPixel corner, MusterPixel opposite, GArray *offsets)
{
  const MusterPoint a = muster_canvas_transform_unproject (view, corner),
                    b = muster_canvas_transform_unproject (view, opposite);

  for (guint i = 0; i < geometry->n_waypoints + geometry->n_agents; i++) {
    const MusterGeometryAgent *agent =
      i >= geometry->n_waypoints ? &geometry->agents[i - geometry->n_waypoints] : NULL;
    const MusterPoint point = agent != NULL ? agent->start : geometry->waypoints[i].position;

    if ((point.x - a.x) * (point.x - b.x) <= 0 && (point.z - a.z) * (point.z - b.z) <= 0 &&
        muster_path_is_pickable (geometry,
                                 agent != NULL ? agent->path : geometry->waypoints[i].path))
      g_array_append_val (offsets,
                          (agent != NULL ? agent->node : geometry->waypoints[i].node)->start);
  }
}
