/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-retime.h"

#include <glib/gi18n.h>
#include <math.h>

#include "muster-error.h"
#include "muster-waypoint-markup.h"

/* In seconds: how near the solver aims, and how far off a result may be. */
#define AIM 1e-3
#define TOLERANCE 1e-2
#define MAX_SPEED 1000.0
#define MIN_DECIMALS 3
#define MAX_BISECTIONS 60
/* The seconds to simulate, roughly at most, in search of an agent's earliest possible arrival. */
#define LONGEST_RUN 1e6

/* The solver searches for an "amount", which delays the arrival as it grows: the wait, or the
 * logarithm of the factor by which the speeds are divided. */
typedef struct {
  const MusterPathGeometry *geometry;
  MusterPathGeometry *candidate;
  MusterSimulationOptions options;
  MusterArrival arrival;
  MusterRetimeMeans means;
  guint n_legs;       /* the legs before the one that leads to the arrival */
  GArray *changing;   /* of guint: the waypoints */
  guint held_at;      /* the last earlier waypoint where a state held the agent, or MUSTER_NONE */
  double least, most; /* the bounds of the amount */
} Solver;

static void
solver_clear (Solver *self)
{
  muster_path_geometry_unref (self->candidate);
  g_array_unref (self->options.cues);
  g_array_unref (self->changing);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Solver, solver_clear)

/* Returns the waypoint of the agent's visit number @visit. */
static guint
get_stop (const Solver *self, guint visit)
{
  const MusterGeometryAgent *agent = &self->geometry->agents[self->arrival.agent];
  const MusterGeometryPath *path = &self->geometry->paths[agent->path];

  return path->first + (agent->target - path->first + visit) % path->count;
}

static void
choose_speeds (Solver *self)
{
  const MusterGeometryAgent *agent = &self->geometry->agents[self->arrival.agent];
  const MusterGeometryPath *path = &self->geometry->paths[agent->path];
  double slowest = INFINITY, fastest = 0;

  for (guint visit = 0; visit <= self->n_legs; visit++)
    g_array_append_vals (self->changing, &(guint){ get_stop (self, visit) }, 1);
  /* On the way to its first target, an agent blends from the speed of the waypoint before that, so
   * that speed must change too. */
  if (agent->target > path->first && self->changing->len < path->count &&
      muster_point_distance (agent->start, self->geometry->waypoints[agent->target].position) > 0)
    g_array_append_vals (self->changing, &(guint){ agent->target - 1 }, 1);

  for (guint i = 0; i < self->changing->len; i++) {
    const double speed = self->geometry->waypoints[g_array_index (self->changing, guint, i)].speed;

    slowest = MIN (slowest, speed);
    fastest = MAX (fastest, speed);
  }
  self->least = fmin (log (fastest / MAX_SPEED), 0);
  self->most = log (slowest / MUSTER_MIN_SPEED);
}

static void
set_amount (Solver *self, double amount, int decimals)
{
  const double per_unit = pow (10, decimals);

  for (guint i = 0; i < self->changing->len; i++) {
    const guint waypoint = g_array_index (self->changing, guint, i);
    const double speed = self->geometry->waypoints[waypoint].speed;

    if (self->means == MUSTER_RETIME_BY_WAIT)
      self->candidate->waypoints[waypoint].wait = round (amount * per_unit) / per_unit;
    else
      self->candidate->waypoints[waypoint].speed =
        fmax (round (speed / exp (amount) * per_unit) / per_unit, MUSTER_MIN_SPEED);
  }
}

/* Returns the arrival time in the candidate, or infinity if the agent is not on its last leg by
 * @until. */
static double
simulate_arrival (Solver *self, double until)
{
  g_autoptr (MusterSimulation) simulation = NULL;
  const GArray *visits;

  self->options.until = until;
  simulation = muster_simulation_run (self->candidate, &self->options);
  visits = simulation->journeys[self->arrival.agent].visits;
  self->held_at = MUSTER_NONE;
  for (guint i = 0; i < MIN (self->n_legs, visits->len); i++) {
    if (g_array_index (visits, MusterVisit, i).leave > g_array_index (visits, MusterVisit, i).ready)
      self->held_at = g_array_index (visits, MusterVisit, i).waypoint;
  }
  return visits->len > self->n_legs ? g_array_index (visits, MusterVisit, self->n_legs).arrive
                                    : INFINITY;
}

/* Returns how many seconds late the agent arrives with @amount. */
static double
try_amount (Solver *self, double amount, int decimals)
{
  set_amount (self, amount, decimals);
  return simulate_arrival (self, self->arrival.time + 1) - self->arrival.time;
}

static gboolean
refuse_as_too_early (Solver *self, const char *agent, const char *waypoint, GError **error)
{
  double earliest = INFINITY, until = self->arrival.time + 1;

  set_amount (self, self->least, MUSTER_EXACT_DECIMALS);
  /* Try short runs first, since a fast loop makes very many visits. */
  while (isinf (earliest) && until < LONGEST_RUN) {
    until *= 8;
    earliest = simulate_arrival (self, until);
  }
  if (isinf (earliest))
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("%s is blocked before it reaches %s"),
                        agent, waypoint);
  if (self->held_at != MUSTER_NONE) {
    g_autofree char *stop = muster_path_geometry_dup_name (self->geometry, self->held_at);

    return muster_fail (
      error, MUSTER_ERROR_REFUSED,
      _ ("%s waits for a state at %s, and so reaches %s at %.2f s at the earliest"), agent, stop,
      waypoint, earliest);
  }
  return muster_fail (error, MUSTER_ERROR_REFUSED,
                      self->means == MUSTER_RETIME_BY_WAIT
                        ? _ ("Even without the wait, %s reaches %s at %.2f s at the earliest")
                        : _ ("Even at the highest speed, %s reaches %s at %.2f s at the earliest"),
                      agent, waypoint, earliest);
}

/* Narrows the amounts down, and returns the one that comes nearest. */
static double
bisect (Solver *self)
{
  for (guint i = 0; i < MAX_BISECTIONS; i++) {
    const double middle = (self->least + self->most) / 2;
    const double late = try_amount (self, middle, MUSTER_EXACT_DECIMALS);

    if (fabs (late) < AIM / 100)
      return middle;
    if (late > 0)
      self->most = middle;
    else
      self->least = middle;
  }
  return fabs (try_amount (self, self->least, MUSTER_EXACT_DECIMALS)) < TOLERANCE ? self->least
                                                                                  : self->most;
}

/* Solves for the arrival time, and leaves the resulting speeds or wait in the candidate
 * geometry. */
static gboolean
solve (Solver *self, const char *agent, const char *waypoint, GError **error)
{
  const double time = self->arrival.time;
  double amount, late;

  if (try_amount (self, self->least, MUSTER_EXACT_DECIMALS) >= TOLERANCE)
    return refuse_as_too_early (self, agent, waypoint, error);
  late = try_amount (self, self->most, MUSTER_EXACT_DECIMALS);
  if (late <= -TOLERANCE)
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("Even at the lowest speed, %s reaches %s at %.2f s at the latest"),
                        agent, waypoint, time + late);

  amount = bisect (self);
  for (int decimals = MIN_DECIMALS; decimals <= MUSTER_EXACT_DECIMALS; decimals++) {
    late = try_amount (self, amount, decimals);
    if (fabs (late) < AIM)
      break;
  }
  if (fabs (late) < TOLERANCE)
    return TRUE;
  return muster_fail (
    error, MUSTER_ERROR_REFUSED,
    _ (
      "A state that it waits for keeps %s from reaching %s then. The nearest time before that is %.2f s"),
    agent, waypoint, time + try_amount (self, self->least, MUSTER_EXACT_DECIMALS));
}

static void
write_solution (const Solver *self, MusterDocument *document)
{
  g_autoptr (MusterEdit) edit = muster_document_new_edit (document);

  for (guint i = 0; i < self->changing->len; i++) {
    const guint position = g_array_index (self->changing, guint, i);
    const MusterGeometryWaypoint *solved = &self->candidate->waypoints[position];

    if (solved->speed != self->geometry->waypoints[position].speed)
      muster_edit_set_speed (edit, solved->node, solved->speed);
    if (solved->wait != self->geometry->waypoints[position].wait)
      muster_edit_set_wait (edit, solved->node, solved->wait);
  }
  muster_document_apply (document, edit);
}

guint
muster_path_geometry_count_legs (const MusterPathGeometry *self, guint agent, guint waypoint)
{
  const MusterGeometryAgent *walker = &self->agents[agent];
  const MusterGeometryPath *path = &self->paths[walker->path];

  if (!walker->active || self->waypoints[waypoint].path != walker->path)
    return MUSTER_NONE;
  if (waypoint >= walker->target)
    return waypoint - walker->target;
  return path->loops ? waypoint + path->count - walker->target : MUSTER_NONE;
}

gboolean
muster_waypoints_retime (MusterWaypointFile *self, MusterArrival arrival, MusterRetimeMeans means,
                         GError **error)
{
  MusterDocument *document = muster_waypoint_file_get_document (self);
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self);
  const char *agent = geometry->agents[arrival.agent].name;
  g_autofree char *waypoint = muster_path_geometry_dup_name (geometry, arrival.waypoint);
  g_auto (Solver) solver = {
    .geometry = geometry,
    .candidate = muster_path_geometry_new_candidate (geometry),
    .options = muster_waypoint_preview_dup_options (muster_waypoint_file_get_preview (self)),
    .arrival = arrival,
    .means = means,
    .n_legs = muster_path_geometry_count_legs (geometry, arrival.agent, arrival.waypoint),
    .changing = g_array_new (FALSE, FALSE, sizeof (guint))
  };

  solver.options.max_visits = MUSTER_MAX_VISITS;
  if (muster_document_get_root (document) == NULL)
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("Mend the source first"));
  if (solver.n_legs == MUSTER_NONE)
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        geometry->agents[arrival.agent].active
                          ? _ ("%s never comes to %s: it starts further on")
                          : _ ("%s never comes to %s: it is not active"),
                        agent, waypoint);
  if (fabs (simulate_arrival (&solver, arrival.time + 1) - arrival.time) < AIM)
    return TRUE;

  if (means == MUSTER_RETIME_BY_SPEED) {
    choose_speeds (&solver);
  } else if (solver.n_legs > 0) {
    g_array_append_vals (solver.changing, &(guint){ get_stop (&solver, solver.n_legs - 1) }, 1);
    solver.most = arrival.time;
  } else {
    return muster_fail (
      error, MUSTER_ERROR_REFUSED,
      _ ("%s heads for %s first, so there is no wait before it. Solve for the speed instead"),
      agent, waypoint);
  }
  if (!solve (&solver, agent, waypoint, error))
    return FALSE;
  write_solution (&solver, document);
  return TRUE;
}

static gboolean
has_same_times (const GArray *before, const GArray *after)
{
  if (before->len != after->len)
    return FALSE;
  for (guint i = 0; i < before->len; i++) {
    const MusterVisit *old = &g_array_index (before, MusterVisit, i);
    const MusterVisit *new = &g_array_index (after, MusterVisit, i);

    if (fabs (old->arrive - new->arrive) > AIM ||
        (old->leave != new->leave &&fabs (old->leave - new->leave) > AIM))
      return FALSE;
  }
  return TRUE;
}

GStrv
muster_simulation_list_moved (const MusterSimulation *before, const MusterSimulation *after,
                              guint except)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; i < after->geometry->n_agents; i++) {
    if (i != except && !has_same_times (before->journeys[i].visits, after->journeys[i].visits))
      g_strv_builder_add (names, after->geometry->agents[i].name);
  }
  return g_strv_builder_end (names);
}
