/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-cue-edit.h"

#include <glib/gi18n.h>
#include <math.h>

#include "muster-error.h"
#include "muster-turn-states.h"

/* Returns: (nullable): of the arrivals that @agent makes after @earliest, the nearest to @place. */
static const MusterVisit *
find_nearest_arrival (const MusterSimulation *simulation, guint agent, MusterPoint place,
                      double earliest)
{
  const GArray *visits = simulation->journeys[agent].visits;
  const MusterVisit *nearest = NULL;
  double least = INFINITY;

  for (guint i = 0; i < visits->len; i++) {
    const MusterVisit *visit = &g_array_index (visits, MusterVisit, i);
    const MusterGeometryWaypoint *waypoint = &simulation->geometry->waypoints[visit->waypoint];
    const double distance = muster_point_distance (waypoint->position, place);

    if (visit->arrive > earliest && visit->arrive <= simulation->until && distance < least &&
        muster_node_attribute (waypoint->node, "name") != NULL) {
      least = distance;
      nearest = visit;
    }
  }
  return nearest;
}

/* Returns the latest time at which a cue for the condition's state first takes effect, or -1. A new
 * cue must come later, or that one could undo it. */
static double
get_last_setting (const MusterSimulation *simulation, const MusterCondition *condition)
{
  const GArray *cues =
    muster_simulation_list_cues_for (simulation, condition->agent, condition->state);
  double last = -1;

  for (guint i = 0; cues != NULL && i < cues->len; i++) {
    const double time = simulation->cue_times[g_array_index (cues, guint, i)];

    last = isfinite (time) ? MAX (last, time) : last;
  }
  return last;
}

static void
add_releasing_cue (MusterSidecar *sidecar, const MusterSimulation *simulation, guint agent,
                   const MusterCondition *condition)
{
  const MusterPathGeometry *geometry = simulation->geometry;
  const GArray *visits = simulation->journeys[agent].visits;
  const guint awaited = muster_path_geometry_find_agent (geometry, condition->agent);
  const double last_setting = get_last_setting (simulation, condition);
  const MusterVisit *arrival =
    awaited != MUSTER_NONE && awaited != agent
      ? find_nearest_arrival (simulation, awaited,
                              geometry->waypoints[condition->waypoint].position, last_setting)
      : NULL;
  g_autofree char *node =
    arrival != NULL ? muster_path_geometry_dup_name (geometry, arrival->waypoint) : NULL;

  muster_sidecar_set_cue (
    sidecar, MUSTER_NONE,
    &(MusterCue){
      .agent = (char *) condition->agent,
      .state = (char *) condition->state,
      .level = condition->level,
      /* Fire a little after the agent is blocked, so that the block still shows. */
      .time =
        ceil (MAX (g_array_index (visits, MusterVisit, visits->len - 1).ready, last_setting) + 1),
      .when_agent = arrival != NULL ? (char *) condition->agent : NULL,
      .when_node = node,
    });
}

static guint
count_blocked_with (const MusterSimulation *like, MusterSidecar *sidecar, const MusterCue *extra)
{
  g_autoptr (GArray) cues = muster_sidecar_list_cues (sidecar);
  g_autoptr (MusterSimulation) simulation = NULL;

  if (extra != NULL)
    muster_cues_append (cues, extra);
  simulation = muster_simulation_run (
    like->geometry, &(MusterSimulationOptions){ .until = MUSTER_DEFAULT_UNTIL,
                                                .cues = cues,
                                                .max_visits = MUSTER_MAX_PREVIEW_VISITS });
  return muster_simulation_count_blocked (simulation);
}

/* Whoever leaves the waypoint takes the state back, so that the next to come waits too. That is
 * left out if nothing would set the state again for them. */
static void
add_resetting_cue (MusterSidecar *sidecar, const MusterSimulation *simulation,
                   const MusterCondition *condition)
{
  const MusterPathGeometry *geometry = simulation->geometry;
  g_autofree char *node = muster_path_geometry_dup_name (geometry, condition->waypoint);
  const MusterCue cue = {
    .agent = (char *) condition->agent,
    .state = (char *) condition->state,
    .level = muster_simulation_get_level (simulation, condition, simulation->until),
    .when_path = (char *) geometry->paths[geometry->waypoints[condition->waypoint].path].name,
    .when_node = node,
    .on_departure = TRUE,
  };

  if (node[0] != '\0' && count_blocked_with (simulation, sidecar, &cue) <=
                           count_blocked_with (simulation, sidecar, NULL))
    muster_sidecar_set_cue (sidecar, MUSTER_NONE, &cue);
}

gboolean
muster_waypoints_set_cue (MusterWaypointFile *self, guint position, const MusterCue *cue,
                          GError **error)
{
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (self, error);

  if (sidecar == NULL)
    return FALSE;
  muster_sidecar_set_cue (sidecar, position, cue);
  muster_waypoint_file_commit_sidecar (self, sidecar);
  return TRUE;
}

gboolean
muster_waypoints_add_cue (MusterWaypointFile *self, double time, GError **error)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self);
  MusterCue cue = { .state = (char *) "ready", .level = 1, .time = round (time * 100) / 100 };
  guint first = 0;

  /* One more cue for a state of the turns would stop the traffic. */
  while (first < geometry->n_conditions &&
         muster_state_is_for_turns (geometry->conditions[first].state))
    first++;
  if (first < geometry->n_conditions) {
    cue.agent = (char *) geometry->conditions[first].agent;
    cue.state = (char *) geometry->conditions[first].state;
  } else if (geometry->n_agents > 0) {
    cue.agent = (char *) geometry->agents[0].name;
  } else {
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("A cue sets an agent’s state: add an agent first"));
  }
  return muster_waypoints_set_cue (self, MUSTER_NONE, &cue, error);
}

gboolean
muster_waypoints_release (MusterWaypointFile *self, guint agent, GError **error)
{
  const MusterSimulation *simulation = muster_waypoint_file_get_simulation (self);
  const MusterJourney *journey = &simulation->journeys[agent];
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (self, error);
  g_autoptr (GPtrArray) unmet = NULL;

  if (sidecar == NULL)
    return FALSE;
  if (journey->outcome != MUSTER_OUTCOME_BLOCKED)
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("The agent is not blocked"));
  unmet = muster_simulation_list_unmet (
    simulation, g_array_index (journey->visits, MusterVisit, journey->visits->len - 1).waypoint,
    simulation->until);
  for (guint i = 0; i < unmet->len; i++) {
    const MusterCondition *condition = g_ptr_array_index (unmet, i);

    if (!isfinite (condition->level))
      return muster_fail (error, MUSTER_ERROR_REFUSED,
                          _ ("No cue can release it: the level “%s” is no number"),
                          condition->level_text);
    add_releasing_cue (sidecar, simulation, agent, condition);
  }
  for (guint i = 0; i < unmet->len; i++)
    add_resetting_cue (sidecar, simulation, g_ptr_array_index (unmet, i));
  muster_waypoint_file_commit_sidecar (self, sidecar);
  return TRUE;
}

GStrv
muster_waypoints_list_states (MusterWaypointFile *self, const char *agent)
{
  const MusterSimulation *simulation = muster_waypoint_file_get_simulation (self);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GStrvBuilder) states = g_strv_builder_new ();

  for (guint i = 0; i < simulation->geometry->n_conditions; i++) {
    const MusterCondition *condition = &simulation->geometry->conditions[i];

    if (g_str_equal (condition->agent, agent) &&
        g_hash_table_add (seen, (gpointer) condition->state))
      g_strv_builder_add (states, condition->state);
  }
  for (guint i = 0; i < simulation->cues->len; i++) {
    const MusterCue *cue = &g_array_index (simulation->cues, MusterCue, i);

    if (g_str_equal (cue->agent, agent) && g_hash_table_add (seen, cue->state))
      g_strv_builder_add (states, cue->state);
  }
  return g_strv_builder_end (states);
}

static guint
find_triggering_path (const MusterPathGeometry *geometry, const MusterCue *cue)
{
  guint agent;

  if (cue->when_agent == NULL)
    return muster_path_geometry_find_path (geometry, cue->when_path);
  agent = muster_path_geometry_find_agent (geometry, cue->when_agent);
  return agent != MUSTER_NONE ? geometry->agents[agent].path : MUSTER_NONE;
}

GStrv
muster_waypoints_list_stops (MusterWaypointFile *self, const MusterCue *cue)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self);
  const guint position = find_triggering_path (geometry, cue);
  const MusterGeometryPath *path = position != MUSTER_NONE ? &geometry->paths[position] : NULL;
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; path != NULL && i < path->count; i++) {
    g_autofree char *name = muster_node_dup (geometry->waypoints[path->first + i].node, "name");

    if (name != NULL && name[0] != '\0')
      g_strv_builder_add (names, name);
  }
  return g_strv_builder_end (names);
}
