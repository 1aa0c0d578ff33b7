/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds deadlocks: rings of agents in which each waits for the next for ever. */

#include "muster-simulation.h"

typedef enum {
  UNSEEN,
  ON_TRAIL,
  DONE
} Mark;

typedef struct {
  guint agent;
  GArray *awaited; /* the agents that it waits for, and that are not yet searched */
} Stop;

/* Returns the next blocked agent of @path after @waiter, or MUSTER_NONE if one of the others can
 * still move. */
static guint
find_blocked_on (const MusterSimulation *self, guint path, guint waiter)
{
  guint found = MUSTER_NONE;

  for (guint i = 1; i < self->geometry->n_agents; i++) {
    const guint agent = (waiter + i) % self->geometry->n_agents;

    if (self->geometry->agents[agent].path != path)
      continue;
    if (self->journeys[agent].outcome == MUSTER_OUTCOME_RUNNING)
      return MUSTER_NONE;
    if (found == MUSTER_NONE && self->journeys[agent].outcome == MUSTER_OUTCOME_BLOCKED)
      found = agent;
  }
  return found;
}

/* Returns the agent that @condition depends on: the one that triggers its cue, or else the state's
 * owner. Returns MUSTER_NONE if a timed cue meets the condition after the end of the run. */
static guint
find_awaited (const MusterSimulation *self, guint waiter, const MusterCondition *condition)
{
  guint awaited = muster_path_geometry_find_agent (self->geometry, condition->agent);

  const GArray *cues = muster_simulation_list_cues_for (self, condition->agent, condition->state);

  for (guint i = 0; cues != NULL && i < cues->len; i++) {
    const MusterCue *cue = &g_array_index (self->cues, MusterCue, g_array_index (cues, guint, i));
    guint agent, waypoint;

    if (cue->level != condition->level)
      continue;
    if (!muster_cue_has_trigger (cue) && cue->time > self->until)
      return MUSTER_NONE;
    if (muster_cue_find_trigger (cue, self->geometry, &agent, &waypoint))
      awaited = agent != MUSTER_NONE
                  ? agent
                  : find_blocked_on (self, self->geometry->waypoints[waypoint].path, waiter);
  }
  return awaited;
}

static Stop
make_stop (const MusterSimulation *self, guint agent)
{
  const GArray *visits = self->journeys[agent].visits;
  g_autoptr (GPtrArray) unmet = muster_simulation_list_unmet (
    self, g_array_index (visits, MusterVisit, visits->len - 1).waypoint, self->until);
  Stop stop = { agent, g_array_new (FALSE, FALSE, sizeof (guint)) };

  for (guint i = 0; i < unmet->len; i++) {
    const guint other = find_awaited (self, agent, g_ptr_array_index (unmet, i));

    if (other != MUSTER_NONE && other != agent &&
        self->journeys[other].outcome == MUSTER_OUTCOME_BLOCKED)
      g_array_append_val (stop.awaited, other);
  }
  return stop;
}

static void
add_ring (MusterSimulation *self, const GArray *trail, guint first)
{
  GArray *ring = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < trail->len; i++) {
    const guint agent = g_array_index (trail, Stop, i).agent;

    if (agent != first && ring->len == 0)
      continue;
    g_array_append_val (ring, agent);
    self->journeys[agent].deadlock = self->deadlocks->len;
  }
  g_ptr_array_add (self->deadlocks, ring);
}

static void
follow_waits (MusterSimulation *self, guint start, Mark *marks)
{
  g_autoptr (GArray) trail = g_array_new (FALSE, FALSE, sizeof (Stop));
  guint next = start;

  do {
    Stop *last;

    if (next != MUSTER_NONE && marks[next] == UNSEEN) {
      const Stop stop = make_stop (self, next);

      marks[next] = ON_TRAIL;
      g_array_append_val (trail, stop);
    } else if (next != MUSTER_NONE && marks[next] == ON_TRAIL &&
               self->journeys[g_array_index (trail, Stop, trail->len - 1).agent].deadlock ==
                 MUSTER_NONE) {
      add_ring (self, trail, next);
    }
    last = &g_array_index (trail, Stop, trail->len - 1);
    if (last->awaited->len > 0) {
      next = g_array_index (last->awaited, guint, 0);
      g_array_remove_index (last->awaited, 0);
    } else {
      next = MUSTER_NONE;
      marks[last->agent] = DONE;
      g_array_unref (last->awaited);
      g_array_set_size (trail, trail->len - 1);
    }
  } while (trail->len > 0);
}

void
muster_simulation_find_deadlocks (MusterSimulation *self)
{
  g_autofree Mark *marks = g_new0 (Mark, self->geometry->n_agents + 1);

  for (guint agent = 0; agent < self->geometry->n_agents; agent++) {
    if (marks[agent] == UNSEEN && self->journeys[agent].outcome == MUSTER_OUTCOME_BLOCKED)
      follow_waits (self, agent, marks);
  }
}
