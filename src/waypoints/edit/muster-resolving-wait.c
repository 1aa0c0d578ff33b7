/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-resolving-wait.h"

#include <math.h>

#define WAYPOINTS_TRIED 3
/* Waits are counted in hundredths of a second. */
#define PER_SECOND 100.0
#define LONGEST_WAIT 60000
#define LEAST_STEP 5
/* Each wait that is tried is a tenth longer than the last. */
#define STEP_DIVISOR 10

typedef struct {
  const MusterSimulation *simulation;
  const MusterConflict *conflict;
  MusterPathGeometry *candidate;
  double horizon;    /* after the conflict, and before the pair's next */
  guint n_conflicts; /* a wait must leave the pair with fewer than this until then */
  gint64 *budget;
} Solver;

/* Returns: (transfer full): of MusterConflict, those between the agents of @conflict. */
static GArray *
list_pair (const MusterSimulation *simulation, const MusterConflict *conflict)
{
  const MusterGeometryAgent *agents = simulation->geometry->agents;
  MusterApproach approach = { .simulation = simulation,
                              .agents = { conflict->agents[0], conflict->agents[1] },
                              .clearance = agents[conflict->agents[0]].radius +
                                           agents[conflict->agents[1]].radius,
                              .conflicts = g_array_new (FALSE, FALSE, sizeof (MusterConflict)),
                              .latest = MUSTER_NONE };

  muster_approach_search (&approach, 0, muster_simulation_get_last_stop (simulation));
  return approach.conflicts;
}

static void
spend (Solver *self, const MusterSimulation *simulation)
{
  for (guint i = 0; i < simulation->geometry->n_agents; i++)
    *self->budget -= 1 + simulation->journeys[i].visits->len;
}

static void
set_horizon (Solver *self)
{
  g_autoptr (GArray) conflicts = list_pair (self->simulation, self->conflict);

  spend (self, self->simulation);
  self->horizon = self->simulation->until;
  for (self->n_conflicts = 0; self->n_conflicts < conflicts->len; self->n_conflicts++) {
    const double from = g_array_index (conflicts, MusterConflict, self->n_conflicts).from;

    if (from > self->conflict->to) {
      self->horizon = (self->conflict->to + from) / 2;
      return;
    }
  }
}

static gboolean
resolves (Solver *self, guint waypoint, guint hundredths)
{
  const double wait = self->simulation->geometry->waypoints[waypoint].wait;
  g_autoptr (MusterSimulation) simulation = NULL;
  g_autoptr (GArray) conflicts = NULL;

  self->candidate->waypoints[waypoint].wait = wait + hundredths / PER_SECOND;
  simulation = muster_simulation_run (
    self->candidate, &(MusterSimulationOptions){ .until = self->horizon,
                                                 .cues = self->simulation->cues,
                                                 .max_visits = MUSTER_MAX_VISITS });
  conflicts = list_pair (simulation, self->conflict);
  self->candidate->waypoints[waypoint].wait = wait;
  spend (self, simulation);
  return conflicts->len < self->n_conflicts;
}

/* Returns the shortest wait at @waypoint, up to @longest, that resolves the conflict, or else 0. A
 * longer wait may bring the conflict back, so this steps upwards before it bisects. */
static guint
find_least (Solver *self, guint waypoint, guint longest)
{
  guint failing = 0, helping;

  do {
    if (failing >= longest || *self->budget <= 0)
      return 0;
    helping = MIN (failing + MAX (failing / STEP_DIVISOR, LEAST_STEP), longest);
    if (resolves (self, waypoint, helping))
      break;
    failing = helping;
  } while (TRUE);

  while (helping - failing > 1) {
    const guint middle = (failing + helping) / 2;

    if (resolves (self, waypoint, middle))
      helping = middle;
    else
      failing = middle;
  }
  return helping;
}

/* Returns the last waypoint that @agent reached before the conflict begins, or the one @back visits
 * earlier, or MUSTER_NONE. */
static guint
find_waypoint_before (const Solver *self, guint agent, guint back)
{
  const MusterJourney *journey = &self->simulation->journeys[agent];
  guint n_reached;

  if (journey->visits->len == 0)
    return MUSTER_NONE;
  n_reached = muster_journey_find_visit (journey, self->conflict->from);
  if (g_array_index (journey->visits, MusterVisit, n_reached).arrive <= self->conflict->from)
    n_reached++;
  return back < n_reached
           ? g_array_index (journey->visits, MusterVisit, n_reached - 1 - back).waypoint
           : MUSTER_NONE;
}

MusterResolvingWait
muster_conflict_find_wait (const MusterConflict *conflict, const MusterSimulation *simulation,
                           gint64 *budget)
{
  g_autoptr (MusterPathGeometry) candidate = NULL;
  Solver self = { .simulation = simulation, .conflict = conflict };
  MusterResolvingWait best = { .waypoint = MUSTER_NONE };
  guint longest;

  if (*budget <= 0)
    return best;
  candidate = muster_path_geometry_new_candidate (simulation->geometry);
  self.candidate = candidate;
  self.budget = budget;
  set_horizon (&self);

  /* A wait that only postpones the conflict beyond the horizon does not resolve it. */
  longest = (guint) fmin (fmin (self.horizon - conflict->to, simulation->end + 1) * PER_SECOND,
                          LONGEST_WAIT);
  for (guint i = 0; i < 2 * WAYPOINTS_TRIED; i++) {
    const guint waypoint = find_waypoint_before (&self, conflict->agents[i % 2], i / 2);
    const guint least = waypoint != MUSTER_NONE ? find_least (&self, waypoint, longest) : 0;

    if (least > 0) {
      best = (MusterResolvingWait){ waypoint, least / PER_SECOND };
      longest = least - 1;
    }
  }
  /* If the budget ran out, some waits were not tried, so @best may not be the shortest. */
  return *budget > 0 ? best : (MusterResolvingWait){ .waypoint = MUSTER_NONE };
}

gboolean
muster_resolving_wait_ends (MusterResolvingWait self, const MusterConflict *conflict, guint count,
                            const MusterSimulation *simulation, gint64 *budget)
{
  g_autoptr (MusterPathGeometry) candidate =
    muster_path_geometry_new_candidate (simulation->geometry);
  g_autoptr (GArray) before = list_pair (simulation, conflict);
  Solver solver = { .simulation = simulation,
                    .conflict = conflict,
                    .candidate = candidate,
                    .horizon = simulation->until };

  solver.budget = budget;
  solver.n_conflicts = before->len + 1 - MIN (count, before->len);
  return resolves (&solver, self.waypoint, (guint) round (self.seconds * PER_SECOND));
}
