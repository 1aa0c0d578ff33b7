/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-lane.h"

/* The legs of one path from the waypoint @entry to @exit. */
typedef struct {
  guint entry, exit;
} Stretch;

static void
mark (gboolean *lane, const MusterPathGeometry *geometry, guint waypoint)
{
  if (waypoint != MUSTER_NONE &&
      muster_path_geometry_find_previous (geometry, waypoint) != MUSTER_NONE)
    lane[waypoint] = TRUE;
}

/* Two waypoints of one path that are far apart are the ends of a stretch. Near each other, they are
 * where the path meets itself. */
static gboolean
are_ends (const MusterPathGeometry *geometry, const GArray *waypoints)
{
  const MusterGeometryWaypoint *first, *last;

  if (waypoints->len != 2)
    return FALSE;
  first = &geometry->waypoints[g_array_index (waypoints, guint, 0)];
  last = &geometry->waypoints[g_array_index (waypoints, guint, 1)];
  return first->path == last->path &&
         muster_path_geometry_find_next (geometry, g_array_index (waypoints, guint, 1)) !=
           g_array_index (waypoints, guint, 0) &&
         muster_point_distance (first->position, last->position) >
           2 * geometry->paths[first->path].walker.radius;
}

gboolean *
muster_lane_from_selection (const MusterPathGeometry *geometry,
                            const MusterResolvedSelection *selection)
{
  const GArray *waypoints = selection->waypoints;
  gboolean *lane = g_new0 (gboolean, geometry->n_waypoints + 1);

  for (guint i = 0; i < waypoints->len; i++) {
    mark (lane, geometry, g_array_index (waypoints, guint, i));
    mark (lane, geometry,
          muster_path_geometry_find_next (geometry, g_array_index (waypoints, guint, i)));
  }
  if (are_ends (geometry, waypoints)) {
    for (guint i = g_array_index (waypoints, guint, 0); i < g_array_index (waypoints, guint, 1);
         i++)
      mark (lane, geometry, i);
  }
  return lane;
}

static Stretch
find_stretch (const MusterSimulation *simulation, guint agent, const MusterConflict *conflict)
{
  const MusterJourney *journey = &simulation->journeys[agent];
  const MusterVisit *visit;
  guint next;

  if (journey->visits->len == 0)
    return (Stretch){ MUSTER_NONE, MUSTER_NONE };
  visit = &g_array_index (journey->visits, MusterVisit,
                          muster_journey_find_visit (journey, conflict->time));
  next = muster_path_geometry_find_next (simulation->geometry, visit->waypoint);
  /* An agent that stands at its waypoint is in the way until it has left that. */
  return (Stretch){ .entry = visit->previous != MUSTER_NONE ? visit->previous : visit->waypoint,
                    .exit = conflict->time >= visit->arrive && next != MUSTER_NONE
                              ? next
                              : visit->waypoint };
}

static gboolean
passes (const MusterPathGeometry *geometry, Stretch stretch, guint waypoint, double clearance)
{
  const MusterPoint place = geometry->waypoints[waypoint].position;

  for (guint at = stretch.entry; at != stretch.exit;) {
    const guint next = muster_path_geometry_find_next (geometry, at);
    const MusterPoint from = geometry->waypoints[at].position,
                      to = geometry->waypoints[next].position,
                      way = muster_point_subtract (to, from);
    const double share = muster_point_dot (muster_point_subtract (place, from), way) /
                         fmax (muster_point_dot (way, way), 1e-12);

    if (at != waypoint && next != waypoint &&
        muster_point_distance (place, muster_point_blend (from, to, CLAMP (share, 0, 1))) <
          clearance)
      return TRUE;
    at = next;
  }
  return FALSE;
}

/* Moves an end of @self outwards if an agent that stood there would be in the way on @other. */
static gboolean
widen (const MusterPathGeometry *geometry, Stretch *self, Stretch other, double clearance)
{
  const guint before = muster_path_geometry_find_previous (geometry, self->entry),
              after = muster_path_geometry_find_next (geometry, self->exit);

  if (before != MUSTER_NONE && before != self->exit &&
      passes (geometry, other, self->entry, clearance))
    self->entry = before;
  else if (after != MUSTER_NONE && after != self->entry &&
           passes (geometry, other, self->exit, clearance))
    self->exit = after;
  else
    return FALSE;
  return TRUE;
}

gboolean *
muster_lane_from_conflict (const MusterSimulation *simulation, const MusterConflict *conflict)
{
  const MusterPathGeometry *geometry = simulation->geometry;
  const double clearance =
    geometry->agents[conflict->agents[0]].radius + geometry->agents[conflict->agents[1]].radius;
  Stretch stretches[] = { find_stretch (simulation, conflict->agents[0], conflict),
                          find_stretch (simulation, conflict->agents[1], conflict) };
  gboolean *lane = g_new0 (gboolean, geometry->n_waypoints + 1);

  if (stretches[0].entry == MUSTER_NONE || stretches[1].entry == MUSTER_NONE)
    return lane;
  while (widen (geometry, &stretches[0], stretches[1], clearance) ||
         widen (geometry, &stretches[1], stretches[0], clearance))
    continue;
  for (gsize i = 0; i < G_N_ELEMENTS (stretches); i++) {
    for (guint at = stretches[i].entry; at != stretches[i].exit;) {
      at = muster_path_geometry_find_next (geometry, at);
      mark (lane, geometry, at);
    }
  }
  return lane;
}

gboolean
muster_waypoint_has_oncoming_traffic (const MusterPathGeometry *geometry, guint waypoint)
{
  const MusterGeometryWaypoint *waypoints = geometry->waypoints;
  const guint before = muster_path_geometry_find_previous (geometry, waypoint),
              after = muster_path_geometry_find_next (geometry, waypoint);
  const MusterPoint heading =
    muster_point_subtract (waypoints[after != MUSTER_NONE ? after : waypoint].position,
                           waypoints[before != MUSTER_NONE ? before : waypoint].position);

  for (guint i = 0; i < geometry->n_waypoints; i++) {
    const Stretch leg = { muster_path_geometry_find_previous (geometry, i), i };

    if (leg.entry != MUSTER_NONE &&
        muster_point_dot (heading, muster_point_subtract (waypoints[i].position,
                                                          waypoints[leg.entry].position)) < 0 &&
        passes (geometry, leg, waypoint,
                geometry->paths[waypoints[i].path].walker.radius +
                  geometry->paths[waypoints[waypoint].path].walker.radius))
      return TRUE;
  }
  return FALSE;
}
