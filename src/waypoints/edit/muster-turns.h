/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-lane.h"
#include "muster-turn-states.h"
#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* MusterTurns is the waitstates and cues that let agents through a lane one at a time.
 *
 * Agents wait before the lane until its state is 0. Whoever goes in sets it to 1, and takes it back
 * at the far end. Those who queue behind must not run into the one who waits, so the waypoints
 * before a lane are places for one agent each, which have such a state too. */
typedef struct _MusterTurns MusterTurns;

/* Plans the turns for @lane, and checks that they leave nobody blocked. Any thread may call this.
 * Returns: (transfer full) */
MusterTurns *muster_turns_plan (const MusterSimulation *simulation, const gboolean *lane,
                                GError **error);
void muster_turns_free (MusterTurns *self);

/* Writes them as one undo step. Fails if @file has changed since they were planned. */
gboolean muster_turns_apply (const MusterTurns *self, MusterWaypointFile *file, GError **error);
/* Returns: (transfer full): what has been added, for the user. */
char *muster_turns_describe (const MusterTurns *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterTurns, muster_turns_free)

G_END_DECLS
