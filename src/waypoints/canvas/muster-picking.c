/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-picking.h"

#include <math.h>

/* In pixels. */
#define WAYPOINT_REACH 8.0
#define WAYPOINT_REACH_3D 10.0
/* An agent's start is drawn as a ring. Its reach is larger than a waypoint's, so that it can be
 * grabbed even with a waypoint in its middle. */
#define AGENT_REACH 14.0
#define MOVING_AGENT_REACH 11.0
#define LEG_REACH 7.0
/* In metres. The reach around a line of this height takes in a person's head. */
#define AGENT_HEIGHT 1.5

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

/* Returns FALSE if @point is behind the camera. */
static inline gboolean
project (const MusterPointer *pointer, MusterPoint point, MusterPixel *pixel)
{
  if (pointer->canvas == NULL)
    return muster_lens_project (&pointer->lens, point, &pixel->x, &pixel->y);
  *pixel = muster_canvas_transform_project (pointer->canvas, point);
  return TRUE;
}

/* Returns the distance in pixels to the line, or infinity if either end is behind the camera. Sets
 * *@share (optional) to how far along the line its nearest point is, from 0 to 1. */
static double
measure (const MusterPointer *pointer, MusterPoint from, MusterPoint to, double *share)
{
  MusterPixel start, end;
  double dx, dy, x, y, along;

  if (!project (pointer, from, &start) || !project (pointer, to, &end))
    return INFINITY;
  dx = end.x - start.x;
  dy = end.y - start.y;
  x = pointer->pixel.x - start.x;
  y = pointer->pixel.y - start.y;
  along = dx != 0 || dy != 0 ? CLAMP ((x * dx + y * dy) / (dx * dx + dy * dy), 0, 1) : 0;
  if (share != NULL)
    *share = along;
  x -= dx * along;
  y -= dy * along;
  return sqrt (x * x + y * y);
}

double
muster_pointer_measure (const MusterPointer *self, MusterPoint place)
{
  return measure (self, place, place, NULL);
}

GArray *
muster_pick_points (const MusterPathGeometry *geometry, const MusterPointer *pointer)
{
  const double reach = pointer->canvas != NULL ? WAYPOINT_REACH : WAYPOINT_REACH_3D;
  GArray *picks = g_array_new (FALSE, FALSE, sizeof (MusterPick));

  for (guint i = 0; i < geometry->n_waypoints; i++) {
    const MusterGeometryWaypoint *waypoint = &geometry->waypoints[i];
    const MusterPick pick = { .node = waypoint->node,
                              .waypoint = i,
                              .agent = MUSTER_NONE,
                              .position = waypoint->position,
                              .distance =
                                measure (pointer, waypoint->position, waypoint->position, NULL) };

    if (pick.distance <= reach && muster_path_is_pickable (geometry, waypoint->path))
      g_array_append_val (picks, pick);
  }
  for (guint i = 0; i < geometry->n_agents && pointer->canvas != NULL; i++) {
    const MusterGeometryAgent *agent = &geometry->agents[i];
    const MusterPick pick = { .node = agent->node,
                              .waypoint = MUSTER_NONE,
                              .agent = i,
                              .position = agent->start,
                              .distance = measure (pointer, agent->start, agent->start, NULL) };

    if (pick.distance <= AGENT_REACH && muster_path_is_pickable (geometry, agent->path))
      g_array_append_val (picks, pick);
  }
  g_array_sort (picks, compare_picks);
  return picks;
}

/* Returns how near in pixels the pointer must be to an agent that is under way at @foot. */
static double
get_agent_reach (const MusterPointer *pointer, const MusterGeometryAgent *agent, MusterPoint foot)
{
  if (pointer->canvas == NULL)
    return fmax (AGENT_REACH, AGENT_HEIGHT / 3 / muster_lens_get_pixel_size (&pointer->lens, foot));
  return measure (pointer, agent->start, agent->start, NULL) > AGENT_REACH ? MOVING_AGENT_REACH
                                                                           : -1;
}

void
muster_pick_agents (const MusterSimulation *simulation, double time, const MusterPointer *pointer,
                    GArray *picks)
{
  const MusterPathGeometry *geometry = simulation->geometry;
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (MusterPick));

  for (guint i = 0; i < geometry->n_agents; i++) {
    const MusterGeometryAgent *agent = &geometry->agents[i];
    const MusterPoint foot = muster_simulation_get_pose (simulation, i, time).position;
    const MusterPick pick = {
      .node = agent->node,
      .waypoint = MUSTER_NONE,
      .agent = i,
      .position = foot,
      .distance = measure (pointer, foot, muster_point_step (foot, MUSTER_UP, AGENT_HEIGHT), NULL),
      .is_under_way = TRUE
    };

    if (pick.distance <= get_agent_reach (pointer, agent, foot) &&
        muster_path_is_pickable (geometry, agent->path))
      g_array_append_val (found, pick);
  }
  g_array_sort (found, compare_picks);
  g_array_append_vals (picks, found->data, found->len);
}

gboolean
muster_pick_conflict (MusterWaypointFile *file, const MusterPointer *pointer, double *time)
{
  const MusterSimulation *simulation = muster_waypoint_file_get_simulation (file);
  const GArray *conflicts =
    muster_waypoint_preview_get_conflicts (muster_waypoint_file_get_preview (file))->list;
  const MusterConflict *found = NULL;

  for (guint i = 0; i < conflicts->len && (found == NULL || found->time <= *time); i++) {
    const MusterConflict *conflict = &g_array_index (conflicts, MusterConflict, i);
    MusterPixel at;

    if (project (pointer, muster_conflict_get_place (conflict, simulation), &at) &&
        hypot (at.x - pointer->pixel.x, at.y - MUSTER_PIN_HEIGHT - pointer->pixel.y) <=
          MUSTER_PIN_RADIUS + 1 &&
        (found == NULL || conflict->time > *time))
      found = conflict;
  }
  if (found == NULL)
    return FALSE;
  *time = found->time;
  muster_document_select (muster_waypoint_file_get_document (file),
                          simulation->geometry->agents[found->agents[0]].node);
  return TRUE;
}

guint
muster_pick_leg (const MusterPathGeometry *geometry, const MusterPointer *pointer,
                 MusterPoint *point)
{
  double nearest = LEG_REACH;
  guint found = MUSTER_NONE;

  for (guint i = 0; i + 1 < geometry->n_waypoints; i++) {
    const MusterGeometryWaypoint *from = &geometry->waypoints[i], *to = from + 1;
    double share = 0;
    const double distance = measure (pointer, from->position, to->position, &share);

    if (distance <= nearest && share > 0 && share < 1 && from->path == to->path &&
        muster_path_is_pickable (geometry, from->path)) {
      nearest = distance;
      *point = muster_point_blend (from->position, to->position, share);
      found = i;
    }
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
