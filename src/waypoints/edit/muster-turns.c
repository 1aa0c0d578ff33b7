/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-turns.h"

#include <glib/gi18n.h>

#include "muster-error.h"
#include "muster-name-pool.h"
#include "muster-waypoint-markup.h"

struct _MusterTurns {
  MusterPathGeometry *geometry;
  const char *owner;  /* the agent whose states these are */
  GArray *conditions; /* of MusterCondition, in the order of their waypoints once all are there */
  GArray *cues;       /* those that the file has, and then the new ones */
  guint n_old_cues;
  MusterNamePool *states;
  /* These have a flag for each waypoint. */
  gboolean *is_in_lane; /* the leg to it is in this lane or an earlier one */
  gboolean *is_guarded; /* it is a place for one agent */
};

static const MusterGeometryPath *
path_of (const MusterTurns *self, guint waypoint)
{
  return &self->geometry->paths[self->geometry->waypoints[waypoint].path];
}

static gboolean
is_in (const MusterTurns *self, const gboolean *legs, guint waypoint)
{
  const guint next = muster_path_geometry_find_next (self->geometry, waypoint);

  return legs[waypoint] && next != MUSTER_NONE && legs[next];
}

static void
add_cue (MusterTurns *self, const char *state, double level, guint waypoint, gboolean on_departure)
{
  g_autofree char *node = muster_path_geometry_dup_name (self->geometry, waypoint);

  muster_cues_append (self->cues,
                      &(MusterCue){ .agent = (char *) self->owner,
                                    .state = (char *) state,
                                    .level = level,
                                    .when_path = (char *) path_of (self, waypoint)->name,
                                    .when_node = node,
                                    .on_departure = on_departure });
}

/* Agents wait at @waypoint until @state is free, and take it as they leave. */
static void
add_gate (MusterTurns *self, guint waypoint, const char *state)
{
  g_array_append_vals (
    self->conditions,
    &(MusterCondition){ .agent = self->owner, .state = state, .waypoint = waypoint }, 1);
  add_cue (self, state, 1, waypoint, TRUE);
}

/* Takes @state from the start if an agent starts beyond @gate and before @end, and so never passes
 * that gate. */
static void
add_head_start (MusterTurns *self, guint gate, guint end, const char *state)
{
  for (guint at = gate; at != end;) {
    at = muster_path_geometry_find_next (self->geometry, at);
    for (guint i = 0; i < self->geometry->n_agents; i++) {
      const MusterGeometryAgent *agent = &self->geometry->agents[i];

      if (agent->active && agent->target == at &&
          (at != end || muster_point_distance (
                          agent->start, self->geometry->waypoints[at].position) > agent->radius)) {
        muster_cues_append (
          self->cues,
          &(MusterCue){ .agent = (char *) self->owner, .state = (char *) state, .level = 1 });
        return;
      }
    }
  }
}

/* Returns the waypoint where the stretch of @lane that starts at @entry ends. */
static guint
find_exit (const MusterTurns *self, const gboolean *lane, guint entry)
{
  guint at = muster_path_geometry_find_next (self->geometry, entry);

  while (is_in (self, lane, at))
    at = muster_path_geometry_find_next (self->geometry, at);
  return at;
}

static gboolean
is_entry (const MusterTurns *self, const gboolean *lane, guint waypoint)
{
  const guint next = muster_path_geometry_find_next (self->geometry, waypoint);

  return !lane[waypoint] && next != MUSTER_NONE && lane[next];
}

/* Returns the nearest waypoint before @place where another agent can stand, or MUSTER_NONE. */
static guint
find_place_behind (const MusterTurns *self, guint place, double spacing)
{
  for (guint at = muster_path_geometry_find_previous (self->geometry, place);
       at != MUSTER_NONE && at != place;
       at = muster_path_geometry_find_previous (self->geometry, at)) {
    if (!is_in (self, self->is_in_lane, at) &&
        muster_node_attribute (self->geometry->waypoints[at].node, "name") != NULL &&
        muster_point_distance (self->geometry->waypoints[at].position,
                               self->geometry->waypoints[place].position) >= spacing &&
        !muster_waypoint_has_oncoming_traffic (self->geometry, at))
      return at;
  }
  return MUSTER_NONE;
}

/* The arrival takes the place too, for an agent that starts there. */
static void
guard_place (MusterTurns *self, guint place, guint behind)
{
  g_autofree char *name = muster_path_geometry_dup_name (self->geometry, place);
  g_autofree char *wanted = muster_state_name_place (name);
  const char *state = muster_name_pool_take (self->states, wanted);

  self->is_guarded[place] = TRUE;
  add_gate (self, behind, state);
  add_cue (self, state, 1, place, FALSE);
  add_cue (self, state, 0, place, TRUE);
  add_head_start (self, behind, place, state);
}

static gboolean
is_stop (const MusterTurns *self, guint waypoint)
{
  return self->geometry->waypoints[waypoint].wait > 0 ||
         self->geometry->waypoints[waypoint].n_conditions > 0;
}

/* The queue before @entry gets one place more than the path's agents need, for the next to be
 * added. A place where they stop for another reason has such a queue of its own. */
static void
add_queue (MusterTurns *self, guint entry)
{
  guint n_agents = 0, place = entry;
  double spacing = 0;

  for (guint i = 0; i < self->geometry->n_agents; i++) {
    const MusterGeometryAgent *agent = &self->geometry->agents[i];

    if (agent->path != self->geometry->waypoints[entry].path || !agent->active)
      continue;
    n_agents++;
    spacing = fmax (spacing, 2 * agent->radius + muster_point_length (agent->tolerance));
  }
  for (guint n_left = n_agents, i = 0;
       n_agents > 1 && n_left > 0 && i < path_of (self, entry)->count; i++) {
    const guint behind = find_place_behind (self, place, spacing);

    if (behind == MUSTER_NONE)
      return;
    if (!self->is_guarded[place])
      guard_place (self, place, behind);
    place = behind;
    n_left = is_stop (self, place) ? n_agents : n_left - 1;
  }
}

/* Reads the lanes and places that earlier turns have left, by the names of their states. */
static void
read_earlier_turns (MusterTurns *self)
{
  for (guint i = 0; i < self->geometry->n_conditions; i++)
    muster_name_pool_add (self->states, self->geometry->conditions[i].state);
  for (guint i = 0; i < self->cues->len; i++) {
    const MusterCue *cue = &g_array_index (self->cues, MusterCue, i);
    guint agent, at;

    muster_name_pool_add (self->states, cue->state);
    if (cue->when_path == NULL || cue->level != 0 ||
        !muster_cue_find_trigger (cue, self->geometry, &agent, &at))
      continue;
    self->is_guarded[at] |= muster_state_is_for_place (cue->state);
    for (guint n = muster_state_is_for_lane (cue->state) ? path_of (self, at)->count : 0;
         n > 0 && at != MUSTER_NONE; n--) {
      self->is_in_lane[at] = TRUE;
      at = muster_path_geometry_find_previous (self->geometry, at);
      if (at != MUSTER_NONE && self->geometry->waypoints[at].n_conditions > 0)
        break;
    }
  }
}

/* A waitstate must name an agent. One of another path is best, as deleting it deletes its states,
 * and the agents in the lane are those that the user will add and remove. */
static const char *
choose_owner (const MusterPathGeometry *geometry, const gboolean *lane)
{
  g_autofree gboolean *is_involved = g_new0 (gboolean, geometry->n_paths + 1);
  const char *owner = NULL;

  for (guint i = 0; i < geometry->n_waypoints; i++)
    is_involved[geometry->waypoints[i].path] |= lane[i];
  for (guint i = 0; i < geometry->n_agents; i++) {
    if (geometry->agents[i].name[0] != '\0' && !is_involved[geometry->agents[i].path])
      return geometry->agents[i].name;
    if (geometry->agents[i].name[0] != '\0' && owner == NULL)
      owner = geometry->agents[i].name;
  }
  return owner;
}

static gboolean
add_lane (MusterTurns *self, const gboolean *lane, GError **error)
{
  const char *state = muster_name_pool_take (self->states, MUSTER_LANE_STATE);
  gboolean has_legs = FALSE, has_new_legs = FALSE;

  for (guint i = 0; i < self->geometry->n_waypoints; i++) {
    has_legs |= lane[i];
    has_new_legs |= lane[i] && !self->is_in_lane[i];
    self->is_in_lane[i] |= lane[i];
    if (!is_entry (self, lane, i))
      continue;
    add_gate (self, i, state);
    add_cue (self, state, 0, find_exit (self, lane, i), FALSE);
    add_head_start (self, i, find_exit (self, lane, i), state);
  }
  if (!has_legs)
    return muster_fail (
      error, MUSTER_ERROR_REFUSED,
      _ ("There is no leg to take turns on. Select the waypoints of a stretch, or move a start"));
  if (!has_new_legs)
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("Agents already take turns on that stretch"));
  return self->conditions->len > 0 ||
         muster_fail (
           error, MUSTER_ERROR_REFUSED,
           _ ("The stretch is the whole loop, so there is no waypoint before it to wait at"));
}

static gboolean
check_triggers (const MusterTurns *self, GError **error)
{
  for (guint i = self->n_old_cues; i < self->cues->len; i++) {
    const MusterCue *cue = &g_array_index (self->cues, MusterCue, i);

    if (cue->when_node != NULL && cue->when_node[0] == '\0')
      return muster_fail (error, MUSTER_ERROR_REFUSED,
                          _ ("The waypoints before and after the stretch need names first"));
  }
  return TRUE;
}

static int
compare_conditions (gconstpointer a, gconstpointer b)
{
  const MusterCondition *left = a, *right = b;

  return (left->waypoint > right->waypoint) - (left->waypoint < right->waypoint);
}

static gboolean
check_flow (const MusterTurns *self, const MusterSimulation *before, GError **error)
{
  g_autoptr (MusterPathGeometry) candidate = muster_path_geometry_new_candidate (self->geometry);
  g_autoptr (GArray) all = g_array_copy (self->conditions);
  g_autoptr (MusterSimulation) after = NULL;

  g_array_append_vals (all, self->geometry->conditions, self->geometry->n_conditions);
  g_array_sort (all, compare_conditions);
  candidate->conditions = (MusterCondition *) (gpointer) all->data;
  candidate->n_conditions = all->len;
  for (guint i = 0, n = 0; i < candidate->n_waypoints; i++) {
    candidate->waypoints[i].first_condition = n;
    while (n < all->len && candidate->conditions[n].waypoint == i)
      n++;
    candidate->waypoints[i].n_conditions = n - candidate->waypoints[i].first_condition;
  }
  after = muster_simulation_run (
    candidate, &(MusterSimulationOptions){ .until = before->until,
                                           .cues = self->cues,
                                           .max_visits = MUSTER_MAX_PREVIEW_VISITS });
  return muster_simulation_count_blocked (after) <= muster_simulation_count_blocked (before) ||
         muster_fail (
           error, MUSTER_ERROR_REFUSED,
           _ (
             "Taking turns there would block agents for ever. Add waypoints outside the stretch, so that there are more places to wait than agents"));
}

MusterTurns *
muster_turns_plan (const MusterSimulation *simulation, const gboolean *lane, GError **error)
{
  const MusterPathGeometry *geometry = simulation->geometry;
  g_autoptr (MusterTurns) self = g_new (MusterTurns, 1);

  *self = (MusterTurns){ .geometry = muster_path_geometry_ref (geometry),
                         .owner = choose_owner (geometry, lane),
                         .conditions = g_array_new (FALSE, FALSE, sizeof (MusterCondition)),
                         .cues = muster_cues_new (),
                         .n_old_cues = simulation->cues->len,
                         .states = muster_name_pool_new (),
                         .is_in_lane = g_new0 (gboolean, geometry->n_waypoints + 1),
                         .is_guarded = g_new0 (gboolean, geometry->n_waypoints + 1) };
  if (self->owner == NULL) {
    muster_fail (error, MUSTER_ERROR_REFUSED,
                 _ ("A cue sets an agent’s state: add an agent first"));
    return NULL;
  }
  for (guint i = 0; i < simulation->cues->len; i++)
    muster_cues_append (self->cues, &g_array_index (simulation->cues, MusterCue, i));
  read_earlier_turns (self);
  if (!add_lane (self, lane, error))
    return NULL;
  for (guint i = 0; i < geometry->n_waypoints; i++) {
    if (is_entry (self, lane, i))
      add_queue (self, i);
  }
  g_array_sort (self->conditions, compare_conditions);
  return check_triggers (self, error) && check_flow (self, simulation, error)
           ? g_steal_pointer (&self)
           : NULL;
}

void
muster_turns_free (MusterTurns *self)
{
  muster_path_geometry_unref (self->geometry);
  g_array_unref (self->conditions);
  g_array_unref (self->cues);
  muster_name_pool_free (self->states);
  g_free (self->is_in_lane);
  g_free (self->is_guarded);
  g_free (self);
}

gboolean
muster_turns_apply (const MusterTurns *self, MusterWaypointFile *file, GError **error)
{
  MusterDocument *document = muster_waypoint_file_get_document (file);
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (file, error);
  g_autoptr (MusterEdit) edit = muster_document_new_edit (document);

  if (sidecar == NULL)
    return FALSE;
  if (muster_waypoint_file_get_geometry (file) != self->geometry ||
      muster_document_get_root (document) == NULL)
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("The file has changed meanwhile, or is not well-formed"));
  for (guint i = 0; i < self->conditions->len;) {
    const guint waypoint = g_array_index (self->conditions, MusterCondition, i).waypoint;
    g_auto (MusterMarkup) markup = muster_markup_new (edit);

    for (; i < self->conditions->len &&
           g_array_index (self->conditions, MusterCondition, i).waypoint == waypoint;
         i++)
      muster_markup_add_condition (&markup, self->owner,
                                   g_array_index (self->conditions, MusterCondition, i).state, 0);
    muster_edit_add_conditions (edit, self->geometry->waypoints[waypoint].node, &markup);
  }
  for (guint i = self->n_old_cues; i < self->cues->len; i++)
    muster_sidecar_set_cue (sidecar, MUSTER_NONE, &g_array_index (self->cues, MusterCue, i));
  muster_waypoint_file_apply (file, edit, sidecar);
  return TRUE;
}

char *
muster_turns_describe (const MusterTurns *self)
{
  return g_strdup_printf (
    _ ("Agents now take turns, by states of “%s”. Waitstates added: %u, cues: %u"), self->owner,
    self->conditions->len, self->cues->len - self->n_old_cues);
}
