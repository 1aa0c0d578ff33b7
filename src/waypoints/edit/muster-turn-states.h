/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-edit.h"
#include "muster-sidecar.h"

G_BEGIN_DECLS

/* The names of the states by which agents take turns. A lane has the state "lane", with a number if
 * that is taken, and a place in its queue is named after its waypoint. */

#define MUSTER_LANE_STATE "lane"

/* Returns: (transfer full): the state for a place at the waypoint called @waypoint. */
char *muster_state_name_place (const char *waypoint);
gboolean muster_state_is_for_lane (const char *state);
gboolean muster_state_is_for_place (const char *state);
/* Checks whether @state is named like either, and so says nothing about its agent. */
gboolean muster_state_is_for_turns (const char *state);

/* Renames the states of the places whose waypoints are in @new_names, which maps a MusterNode of
 * @geometry to its new name. Call it while the cues of @sidecar still have the old names. */
void muster_states_follow_places (MusterEdit *edit, MusterSidecar *sidecar,
                                  const MusterPathGeometry *geometry, GHashTable *new_names);

G_END_DECLS
