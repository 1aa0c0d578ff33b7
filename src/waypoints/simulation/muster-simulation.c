/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-simulation.h"

#include <math.h>
#include <string.h>

#include "muster-leg.h"

/* Times that differ by rounding alone must not make a lap look as if it took time. */
#define NO_TIME 1e-9

/* After its end, a run may add max_visits divided by this, to see which held agents are
 * released. */
#define LOOK_AHEAD_DIVISOR 4

/* At one instant, all states are set before any condition is looked at. */
typedef enum {
  STEP_CUE,
  STEP_ARRIVE,
  STEP_TRY_TO_LEAVE,
} StepKind;

typedef struct {
  double time;
  StepKind kind;
  guint subject; /* a cue or an agent */
  double
    patience; /* how long the agent has been held: the one that has waited longest goes first */
} Step;

typedef struct {
  guint cue;
  guint agent; /* MUSTER_NONE for any */
} Trigger;

typedef struct {
  MusterSimulation *simulation;
  const MusterPathGeometry *geometry;
  gboolean loop;
  GSequence *agenda;
  GHashTable *triggers; /* a waypoint → a GArray of its Trigger */
  guint n_visits;
} Run;

static int
compare_steps (gconstpointer a, gconstpointer b, gpointer data)
{
  const Step *left = a, *right = b;

  if (left->time != right->time)
    return left->time < right->time ? -1 : 1;
  if (left->kind != right->kind)
    return left->kind < right->kind ? -1 : 1;
  if (left->patience != right->patience)
    return left->patience > right->patience ? -1 : 1;
  return (left->subject > right->subject) - (left->subject < right->subject);
}

static void
schedule (Run *self, Step step)
{
  if (isfinite (step.time))
    g_sequence_insert_sorted (self->agenda, g_memdup2 (&step, sizeof step), compare_steps, NULL);
}

static MusterVisit *
last_visit (const MusterJourney *journey)
{
  return &g_array_index (journey->visits, MusterVisit, journey->visits->len - 1);
}

static void
set_off (Run *self, guint agent, MusterVisit visit)
{
  const MusterLeg leg = muster_visit_get_leg (&visit, self->geometry, agent);

  visit.arrive = visit.start + muster_leg_get_duration (&leg);
  visit.ready = visit.arrive + self->geometry->waypoints[visit.waypoint].wait;
  visit.leave = INFINITY;
  g_array_append_val (self->simulation->journeys[agent].visits, visit);
  self->n_visits++;
  schedule (self, g_hash_table_contains (self->triggers, GUINT_TO_POINTER (visit.waypoint))
                    ? (Step){ .time = visit.arrive, .kind = STEP_ARRIVE, .subject = agent }
                    : (Step){ .time = visit.ready, .kind = STEP_TRY_TO_LEAVE, .subject = agent });
}

static void
fire_cue (Run *self, guint position, double time)
{
  const MusterCue *cue = &g_array_index (self->simulation->cues, MusterCue, position);
  MusterState *state = muster_state_table_find (self->simulation->states, cue->agent, cue->state);

  self->simulation->cue_times[position] = MIN (self->simulation->cue_times[position], time);
  muster_state_set_level (state, time, cue->level);
  g_array_append_vals (self->simulation->firings, &(MusterFiring){ time, position }, 1);
  for (guint i = 0; i < state->waiters->len; i++) {
    const guint agent = g_array_index (state->waiters, guint, i);

    schedule (self,
              (Step){ .time = time,
                      .kind = STEP_TRY_TO_LEAVE,
                      .subject = agent,
                      .patience = time - last_visit (&self->simulation->journeys[agent])->ready });
  }
  g_array_set_size (state->waiters, 0);
}

/* Fires or schedules the cues that the agent triggers by reaching or leaving its latest
 * waypoint. */
static void
trigger_cues (Run *self, guint agent, gboolean departs)
{
  const MusterVisit *visit = last_visit (&self->simulation->journeys[agent]);
  const double time = departs ? visit->leave : visit->arrive;
  const GArray *triggers = g_hash_table_lookup (self->triggers, GUINT_TO_POINTER (visit->waypoint));

  for (guint i = 0; triggers != NULL && i < triggers->len; i++) {
    const Trigger trigger = g_array_index (triggers, Trigger, i);
    const guint position = trigger.cue;
    const MusterCue *cue = &g_array_index (self->simulation->cues, MusterCue, position);

    if (cue->on_departure != departs || (trigger.agent != MUSTER_NONE && trigger.agent != agent))
      continue;
    if (cue->delay > 0)
      schedule (self, (Step){ .time = time + cue->delay, .kind = STEP_CUE, .subject = position });
    else
      fire_cue (self, position, time);
  }
}

static void
arrive (Run *self, guint agent)
{
  trigger_cues (self, agent, FALSE);
  schedule (self, (Step){ .time = last_visit (&self->simulation->journeys[agent])->ready,
                          .kind = STEP_TRY_TO_LEAVE,
                          .subject = agent });
}

static gboolean
must_stay (Run *self, guint agent, const MusterGeometryWaypoint *waypoint, double time)
{
  for (guint i = 0; i < waypoint->n_conditions; i++) {
    const MusterCondition *condition = &self->geometry->conditions[waypoint->first_condition + i];
    MusterState *state =
      muster_state_table_find (self->simulation->states, condition->agent, condition->state);

    if (muster_state_get_level (state, time) == condition->level)
      continue;
    if (state != NULL)
      g_array_append_val (state->waiters, agent);
    return TRUE;
  }
  return FALSE;
}

static void
try_to_leave (Run *self, guint agent, double time)
{
  MusterJourney *journey = &self->simulation->journeys[agent];
  MusterVisit *visit = last_visit (journey);
  const MusterGeometryPath *path = &self->geometry->paths[self->geometry->agents[agent].path];
  const gboolean at_end = visit->waypoint == path->first + path->count - 1;
  const gboolean loops = self->loop || path->loops;
  const MusterLeg leg = muster_visit_get_leg (visit, self->geometry, agent);

  journey->outcome = MUSTER_OUTCOME_BLOCKED;
  if (must_stay (self, agent, &self->geometry->waypoints[visit->waypoint], time))
    return;
  visit->leave = time;
  trigger_cues (self, agent, TRUE);
  journey->outcome = at_end && !loops ? MUSTER_OUTCOME_FINISHED : MUSTER_OUTCOME_RUNNING;
  journey->loops_in_no_time = at_end && loops && journey->visits->len > path->count &&
                              time - visit[1 - (gssize) path->count].start < NO_TIME;
  if (journey->outcome == MUSTER_OUTCOME_RUNNING && !journey->loops_in_no_time)
    set_off (self, agent,
             (MusterVisit){ .from = muster_leg_get_end (&leg),
                            .start = time,
                            .distance = visit->distance + leg.length - leg.remainder,
                            .waypoint = at_end ? path->first : visit->waypoint + 1,
                            .previous = visit->waypoint });
}

static void
add_trigger (Run *self, guint waypoint, Trigger trigger)
{
  GArray *triggers = g_hash_table_lookup (self->triggers, GUINT_TO_POINTER (waypoint));

  if (triggers == NULL) {
    triggers = g_array_new (FALSE, FALSE, sizeof (Trigger));
    g_hash_table_insert (self->triggers, GUINT_TO_POINTER (waypoint), triggers);
  }
  g_array_append_val (triggers, trigger);
}

static void
prepare_cue (Run *self, const MusterCue *cue, guint position)
{
  MusterSimulation *simulation = self->simulation;
  guint agent, waypoint;

  muster_cues_append (simulation->cues, cue);
  simulation->cue_times[position] = INFINITY;
  g_array_append_val (muster_state_table_ensure (simulation->states, cue->agent, cue->state)->cues,
                      position);

  if (!muster_cue_has_trigger (cue))
    schedule (self, (Step){ .time = cue->time, .kind = STEP_CUE, .subject = position });
  else if (muster_cue_find_trigger (cue, self->geometry, &agent, &waypoint))
    add_trigger (self, waypoint, (Trigger){ .cue = position, .agent = agent });
}

static void
prepare_agent (Run *self, guint position)
{
  const MusterGeometryAgent *agent = &self->geometry->agents[position];
  const gboolean moves = agent->active && agent->target != MUSTER_NONE;

  self->simulation->journeys[position] =
    (MusterJourney){ .visits = g_array_new (FALSE, FALSE, sizeof (MusterVisit)),
                     .outcome = moves ? MUSTER_OUTCOME_RUNNING : MUSTER_OUTCOME_PARKED,
                     .deadlock = MUSTER_NONE };
  if (moves)
    set_off (self, position,
             (MusterVisit){ .from = agent->start,
                            .start = 0,
                            .waypoint = agent->target,
                            .previous = agent->target > self->geometry->paths[agent->path].first
                                          ? agent->target - 1
                                          : MUSTER_NONE });
}

static const Step *
peek_step (const Run *self)
{
  return g_sequence_is_empty (self->agenda)
           ? NULL
           : g_sequence_get (g_sequence_get_begin_iter (self->agenda));
}

static Step
take_step (Run *self)
{
  const Step step = *peek_step (self);

  g_sequence_remove (g_sequence_get_begin_iter (self->agenda));
  if (step.kind == STEP_CUE)
    fire_cue (self, step.subject, step.time);
  else if (step.kind == STEP_ARRIVE)
    arrive (self, step.subject);
  else
    try_to_leave (self, step.subject, step.time);
  return step;
}

static void
work_off_agenda (Run *self, guint max_visits)
{
  MusterSimulation *simulation = self->simulation;

  while (peek_step (self) != NULL && peek_step (self)->time <= simulation->until) {
    if (self->n_visits >= max_visits) {
      simulation->cut_short = TRUE;
      simulation->until = simulation->end;
      return;
    }
    simulation->end = take_step (self).time;
  }
}

static gboolean
has_cue_for (const MusterSimulation *self, const MusterCondition *condition)
{
  const GArray *cues = muster_simulation_list_cues_for (self, condition->agent, condition->state);

  for (guint i = 0; cues != NULL && i < cues->len; i++) {
    if (g_array_index (self->cues, MusterCue, g_array_index (cues, guint, i)).level ==
        condition->level)
      return TRUE;
  }
  return FALSE;
}

static gboolean
may_be_released (const MusterSimulation *self, const MusterJourney *journey)
{
  g_autoptr (GPtrArray) unmet =
    muster_simulation_list_unmet (self, last_visit (journey)->waypoint, self->until);

  for (guint i = 0; i < unmet->len; i++) {
    if (!has_cue_for (self, g_ptr_array_index (unmet, i)))
      return FALSE;
  }
  return TRUE;
}

/* A journey as it was when the run ended. */
typedef struct {
  MusterJourney journey;
  guint n_visits;
  MusterVisit last;
  gboolean is_hopeful; /* the agent is held, but only by states that some cue could set */
} Ending;

static gboolean
has_moved_on (const Ending *self)
{
  return isfinite (g_array_index (self->journey.visits, MusterVisit, self->n_visits - 1).leave);
}

/* An agent that is held at the end counts as blocked only if it would stay held. The run goes on
 * for a while to find that out, and then the journeys and cue times are restored. */
static void
look_past_the_end (Run *self, guint max_visits)
{
  MusterSimulation *simulation = self->simulation;
  const guint n_agents = self->geometry->n_agents, n_firings = simulation->firings->len,
              limit = self->n_visits + max_visits / LOOK_AHEAD_DIVISOR;
  g_autofree Ending *endings = g_new0 (Ending, n_agents + 1);
  g_autofree double *cue_times =
    g_memdup2 (simulation->cue_times, simulation->cues->len * sizeof (double));
  guint n_hopeful = 0;

  for (guint i = 0; i < n_agents; i++) {
    const MusterJourney *journey = &simulation->journeys[i];

    if (journey->visits->len > 0)
      endings[i] = (Ending){ *journey, journey->visits->len, *last_visit (journey),
                             journey->outcome == MUSTER_OUTCOME_BLOCKED &&
                               may_be_released (simulation, journey) };
    n_hopeful += endings[i].is_hopeful;
  }
  while (n_hopeful > 0 && peek_step (self) != NULL && self->n_visits < limit) {
    const Step step = take_step (self);
    Ending *ending = step.kind == STEP_TRY_TO_LEAVE ? &endings[step.subject] : NULL;

    if (ending != NULL && ending->is_hopeful && has_moved_on (ending)) {
      ending->is_hopeful = FALSE;
      ending->journey.outcome = MUSTER_OUTCOME_RUNNING;
      n_hopeful--;
    }
  }
  for (guint i = 0; i < n_agents; i++) {
    if (endings[i].n_visits == 0)
      continue;
    simulation->journeys[i] = endings[i].journey;
    g_array_set_size (simulation->journeys[i].visits, endings[i].n_visits);
    *last_visit (&simulation->journeys[i]) = endings[i].last;
  }
  g_array_set_size (simulation->firings, n_firings);
  g_free (simulation->cue_times);
  simulation->cue_times = g_steal_pointer (&cue_times);
}

MusterSimulation *
muster_simulation_run (const MusterPathGeometry *geometry, const MusterSimulationOptions *options)
{
  const guint n_cues = options->cues != NULL ? options->cues->len : 0;
  MusterSimulation *self = g_new (MusterSimulation, 1);
  Run run = { .simulation = self,
              .geometry = geometry,
              .loop = options->loop,
              .agenda = g_sequence_new (g_free),
              .triggers =
                g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref) };

  *self = (MusterSimulation){ .geometry = muster_path_geometry_ref (geometry),
                              .journeys = g_new0 (MusterJourney, geometry->n_agents),
                              .until = options->until,
                              .cues = muster_cues_new (),
                              .cue_times = g_new (double, n_cues),
                              .firings = g_array_new (FALSE, FALSE, sizeof (MusterFiring)),
                              .deadlocks =
                                g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref),
                              .states = muster_state_table_new () };
  for (guint i = 0; i < n_cues; i++)
    prepare_cue (&run, &g_array_index (options->cues, MusterCue, i), i);
  for (guint i = 0; i < geometry->n_agents; i++)
    prepare_agent (&run, i);
  work_off_agenda (&run, options->max_visits);
  look_past_the_end (&run, options->max_visits);

  for (guint i = 0; i < geometry->n_agents; i++) {
    if (self->journeys[i].outcome == MUSTER_OUTCOME_RUNNING && !self->journeys[i].loops_in_no_time)
      self->end = self->until;
  }
  g_hash_table_unref (run.triggers);
  g_sequence_free (run.agenda);
  muster_simulation_find_deadlocks (self);
  return self;
}

void
muster_simulation_free (MusterSimulation *self)
{
  for (guint i = 0; i < self->geometry->n_agents; i++)
    g_array_unref (self->journeys[i].visits);
  g_free (self->journeys);
  g_free (self->cue_times);
  g_array_unref (self->firings);
  g_array_unref (self->cues);
  g_ptr_array_unref (self->deadlocks);
  muster_state_table_free (self->states);
  muster_path_geometry_unref (self->geometry);
  g_free (self);
}

MusterLeg
muster_visit_get_leg (const MusterVisit *self, const MusterPathGeometry *geometry, guint agent)
{
  return muster_leg_make (
    self->from, self->previous != MUSTER_NONE ? &geometry->waypoints[self->previous] : NULL,
    &geometry->waypoints[self->waypoint], geometry->agents[agent].tolerance);
}

double
muster_simulation_get_last_stop (const MusterSimulation *self)
{
  double stop = 0;

  for (guint i = 0; i < self->geometry->n_agents; i++) {
    const MusterJourney *journey = &self->journeys[i];

    if (journey->outcome == MUSTER_OUTCOME_BLOCKED)
      stop = MAX (stop, last_visit (journey)->ready);
    else if (journey->outcome != MUSTER_OUTCOME_PARKED)
      stop = MAX (stop, last_visit (journey)->leave);
  }
  return MIN (stop, self->until);
}

guint
muster_journey_find_visit (const MusterJourney *self, double time)
{
  guint low = 0, high = self->visits->len - 1;

  while (low < high) {
    const guint middle = low + (high - low) / 2;

    if (g_array_index (self->visits, MusterVisit, middle).leave <= time)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

MusterAgentPose
muster_simulation_get_pose (const MusterSimulation *self, guint agent, double time)
{
  const MusterJourney *journey = &self->journeys[agent];
  MusterAgentPose pose = { .position = self->geometry->agents[agent].start,
                           .heading = 0,
                           .activity = MUSTER_ACTIVITY_RESTING };
  const MusterVisit *visit;
  MusterLeg leg;

  if (journey->visits->len == 0)
    return pose;
  visit = &g_array_index (journey->visits, MusterVisit, muster_journey_find_visit (journey, time));
  leg = muster_visit_get_leg (visit, self->geometry, agent);
  pose.position = time < visit->arrive ? muster_leg_get_position (&leg, time - visit->start)
                                       : muster_leg_get_end (&leg);
  pose.heading = atan2 (leg.to.x - leg.from.x, leg.to.z - leg.from.z);
  pose.distance = visit->distance + muster_point_distance (leg.from, pose.position);
  if (time < visit->arrive)
    pose.activity = MUSTER_ACTIVITY_MOVING;
  else if (time < visit->ready)
    pose.activity = MUSTER_ACTIVITY_WAITING;
  else if (time < visit->leave)
    pose.activity = MUSTER_ACTIVITY_BLOCKED;
  return pose;
}

double
muster_simulation_get_level (const MusterSimulation *self, const MusterCondition *condition,
                             double time)
{
  return muster_state_get_level (
    muster_state_table_find (self->states, condition->agent, condition->state), time);
}

guint
muster_simulation_count_blocked (const MusterSimulation *self)
{
  guint count = 0;

  for (guint i = 0; i < self->geometry->n_agents; i++)
    count += self->journeys[i].outcome == MUSTER_OUTCOME_BLOCKED;
  return count;
}

GPtrArray *
muster_simulation_list_unmet (const MusterSimulation *self, guint waypoint, double time)
{
  GPtrArray *unmet = g_ptr_array_new ();

  for (guint i = 0; i < self->geometry->waypoints[waypoint].n_conditions; i++) {
    const MusterCondition *condition =
      &self->geometry->conditions[self->geometry->waypoints[waypoint].first_condition + i];

    if (muster_simulation_get_level (self, condition, time) != condition->level)
      g_ptr_array_add (unmet, (gpointer) condition);
  }
  return unmet;
}

const GArray *
muster_simulation_list_cues_for (const MusterSimulation *self, const char *agent, const char *state)
{
  const MusterState *found = muster_state_table_find (self->states, agent, state);

  return found != NULL ? found->cues : NULL;
}
