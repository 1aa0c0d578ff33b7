/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-turn-states.h"

#include <string.h>

#include "muster-layout.h"
#include "muster-name-pool.h"

#define PLACE_PREFIX "at_"

char *
muster_state_name_place (const char *waypoint)
{
  return g_strconcat (PLACE_PREFIX, waypoint, NULL);
}

gboolean
muster_state_is_for_lane (const char *state)
{
  return g_str_equal (state, MUSTER_LANE_STATE) ||
         (g_str_has_prefix (state, MUSTER_LANE_STATE "_") &&
          g_ascii_string_to_unsigned (state + strlen (MUSTER_LANE_STATE "_"), 10, 0, G_MAXUINT64,
                                      NULL, NULL));
}

gboolean
muster_state_is_for_place (const char *state)
{
  return g_str_has_prefix (state, PLACE_PREFIX);
}

gboolean
muster_state_is_for_turns (const char *state)
{
  return muster_state_is_for_lane (state) || muster_state_is_for_place (state);
}

static char *
make_key (const char *agent, const char *state)
{
  return g_strconcat (agent, "\x1f", state, NULL);
}

/* The author's own scripts may set a state that is merely named like a place, so a place is known
 * by its cues: anyone's arrival at its waypoint takes it, and their departure frees it.
 * Returns: (transfer full): the key of each place's state → the new name of its waypoint. */
static GHashTable *
find_renamed_places (const GArray *cues, const MusterPathGeometry *geometry, GHashTable *new_names)
{
  g_autoptr (GHashTable) taken_at = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GHashTable *places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < cues->len; i++) {
    const MusterCue *cue = &g_array_index (cues, MusterCue, i);
    g_autofree char *key = make_key (cue->agent, cue->state);
    guint agent, waypoint;
    gpointer name;

    if (cue->when_path == NULL || !muster_state_is_for_place (cue->state) ||
        !muster_cue_find_trigger (cue, geometry, &agent, &waypoint) ||
        (name = g_hash_table_lookup (new_names, geometry->waypoints[waypoint].node)) == NULL)
      continue;
    if (!cue->on_departure && cue->level == 1)
      g_hash_table_insert (taken_at, g_steal_pointer (&key), name);
    else if (cue->on_departure && cue->level == 0 && g_hash_table_lookup (taken_at, key) == name)
      g_hash_table_insert (places, g_steal_pointer (&key), name);
  }
  return places;
}

static const char *
look_up (GHashTable *by_key, const char *agent, const char *state)
{
  g_autofree char *key = make_key (agent, state);

  return g_hash_table_lookup (by_key, key);
}

/* The states of @places give up their names, so two waypoints may swap theirs. */
static MusterNamePool *
list_other_states (const GArray *cues, const MusterPathGeometry *geometry, GHashTable *places)
{
  MusterNamePool *states = muster_name_pool_new ();

  for (guint i = 0; i < cues->len; i++) {
    const MusterCue *cue = &g_array_index (cues, MusterCue, i);

    if (look_up (places, cue->agent, cue->state) == NULL)
      muster_name_pool_add (states, cue->state);
  }
  for (guint i = 0; i < geometry->n_conditions; i++) {
    if (look_up (places, geometry->conditions[i].agent, geometry->conditions[i].state) == NULL)
      muster_name_pool_add (states, geometry->conditions[i].state);
  }
  return states;
}

void
muster_states_follow_places (MusterEdit *edit, MusterSidecar *sidecar,
                             const MusterPathGeometry *geometry, GHashTable *new_names)
{
  g_autoptr (GArray) cues = muster_sidecar_list_cues (sidecar);
  g_autoptr (GHashTable) places = find_renamed_places (cues, geometry, new_names);
  g_autoptr (MusterNamePool) states = list_other_states (cues, geometry, places);
  g_autoptr (GHashTable) new_states = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < cues->len; i++) {
    MusterCue cue = g_array_index (cues, MusterCue, i);
    const char *waypoint = look_up (places, cue.agent, cue.state);
    g_autofree char *wanted = waypoint != NULL ? muster_state_name_place (waypoint) : NULL;

    if (wanted == NULL)
      continue;
    if (look_up (new_states, cue.agent, cue.state) == NULL)
      g_hash_table_insert (new_states, make_key (cue.agent, cue.state),
                           (gpointer) muster_name_pool_take (states, wanted));
    cue.state = (char *) look_up (new_states, cue.agent, cue.state);
    muster_sidecar_set_cue (sidecar, i, &cue);
  }
  for (guint i = 0; i < geometry->n_conditions; i++) {
    const MusterCondition *condition = &geometry->conditions[i];
    const char *state = look_up (new_states, condition->agent, condition->state);

    if (state != NULL)
      muster_edit_set_attribute (edit, condition->node, "state", state);
  }
}
