/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-corner-check.h"

#include <glib/gi18n.h>

#include "muster-corridor.h"
#include "muster-leg.h"
#include "muster-waypoint-markup.h"

/* In metres: only an agent's middle is followed, since brushing a corner does no harm. */
#define THIN 0.01
/* Following every agent all the way would take the product of agents and waypoints. Their tracks
 * soon run together, so all but one of a path are followed for only this many legs. */
#define FEW_LEGS 8

/* Returns a tolerance with which no agent's middle can reach a wall from a clear leg of @path. */
static double
get_safe_tolerance (const MusterGeometryPath *path)
{
  return MAX (floor (50 * path->walker.radius), 1) / 100;
}

/* An axis at 0 is ignored, so the agent may turn from any distance along it. */
static double
get_reach (const MusterGeometryAgent *agent)
{
  const MusterPoint tolerance = agent->tolerance;

  if (tolerance.x > 0 && tolerance.z > 0)
    return fmax (tolerance.x, tolerance.z);
  return tolerance.x > 0 || tolerance.y > 0 || tolerance.z > 0 ? INFINITY : 0;
}

static gboolean
cuts_corners (const MusterPathGeometry *geometry, const MusterGeometryAgent *agent)
{
  return agent->target != MUSTER_NONE &&
         get_reach (agent) > get_safe_tolerance (&geometry->paths[agent->path]);
}

/* Returns: (transfer full): for each path, the agent to follow all the way: that with the widest
 * tolerance, or of those the one with most legs ahead. NULL if none cuts corners. */
static const MusterGeometryAgent **
choose_agents (const MusterPathGeometry *geometry)
{
  const MusterGeometryAgent **chosen = g_new0 (const MusterGeometryAgent *, geometry->n_paths);

  for (guint i = 0; i < geometry->n_agents; i++) {
    const MusterGeometryAgent *agent = &geometry->agents[i], *best = chosen[agent->path];

    if (cuts_corners (geometry, agent) &&
        (best == NULL || get_reach (agent) > get_reach (best) ||
         (get_reach (agent) == get_reach (best) && agent->target < best->target)))
      chosen[agent->path] = agent;
  }
  return chosen;
}

static MusterPoint
find_arrival (const MusterPathGeometry *geometry, const MusterGeometryAgent *agent,
              MusterPoint from, guint waypoint)
{
  const MusterLeg leg =
    muster_leg_make (from, NULL, &geometry->waypoints[waypoint], agent->tolerance);

  return muster_leg_get_end (&leg);
}

/* Follows @agent for at most @n_legs. Returns the waypoint that it is heading for when it meets a
 * wall, or MUSTER_NONE. */
static guint
follow (MusterCorridor *corridor, const MusterPathGeometry *geometry,
        const MusterGeometryAgent *agent, guint n_legs, MusterWallContact *contact)
{
  MusterPoint from = find_arrival (geometry, agent, agent->start, agent->target);
  MusterWalker middle = geometry->paths[agent->path].walker;
  guint waypoint = agent->target;

  middle.radius = THIN;
  for (guint i = 0; i < n_legs &&
                    (waypoint = muster_path_geometry_find_next (geometry, waypoint)) != MUSTER_NONE;
       i++) {
    const MusterPoint to = find_arrival (geometry, agent, from, waypoint);

    muster_corridor_lay (corridor, &middle, from, to);
    if (muster_corridor_find_wall (corridor, contact))
      return waypoint;
    from = to;
  }
  return MUSTER_NONE;
}

static void
offer_to_lower (MusterReport *report, const MusterPathGeometry *geometry, guint path)
{
  const double safe = get_safe_tolerance (&geometry->paths[path]);
  MusterEdit *edit =
    muster_report_offer_fix (report, MUSTER_FIX_GUESS, _ ("Lower the Tolerance to %g m"), safe);

  for (guint i = 0; i < geometry->n_agents; i++) {
    const MusterGeometryAgent *agent = &geometry->agents[i];
    const MusterPoint old = agent->tolerance;

    if (agent->path == path && cuts_corners (geometry, agent))
      muster_edit_move_point (edit, agent->node, "tolerance", old,
                              (MusterPoint){ old.x > 0 ? fmin (old.x, safe) : safe, old.y,
                                             old.z > 0 ? fmin (old.z, safe) : safe });
  }
}

void
muster_corners_check (MusterReport *report, const MusterRule *rule, const MusterSurfaces *surfaces,
                      const MusterPathGeometry *geometry, const GArray *misfits)
{
  g_autofree const MusterGeometryAgent **agents = choose_agents (geometry);
  g_autoptr (MusterCorridor) corridor = muster_corridor_new (surfaces);

  for (guint i = 0; i < misfits->len; i++) {
    const MusterMisfit *misfit = &g_array_index (misfits, MusterMisfit, i);

    if (misfit->kind != MUSTER_MISFIT_GROUND)
      agents[geometry->waypoints[misfit->waypoint].path] = NULL;
  }
  for (guint i = 0;
       i < geometry->n_agents && report->counts[MUSTER_SEVERITY_WARNING] <= MUSTER_MAX_PROBLEMS;
       i++) {
    const MusterGeometryAgent *agent = &geometry->agents[i];
    /* On a loop, an agent comes to its first corners anew from the last waypoint. */
    const guint n_legs =
      FEW_LEGS + (agent == agents[agent->path] ? geometry->paths[agent->path].count : 0);
    MusterWallContact contact;
    const guint waypoint = agents[agent->path] != NULL && cuts_corners (geometry, agent)
                             ? follow (corridor, geometry, agent, n_legs, &contact)
                             : MUSTER_NONE;
    g_autofree char *name = NULL;

    if (waypoint == MUSTER_NONE)
      continue;
    name = muster_path_geometry_dup_name (geometry, waypoint);
    muster_report_add (
      report, rule, MUSTER_SEVERITY_WARNING, geometry->waypoints[waypoint].node->start,
      _ ("With its tolerance, “%s” turns early, and goes through a wall on its way to “%s”"),
      agent->name != NULL ? agent->name : "", name)
      ->place = contact.place;
    offer_to_lower (report, geometry, agent->path);
    agents[agent->path] = NULL;
  }
}
