/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* Adding and changing a file's cues. Each edit is one undo step. */

/* A NULL @cue removes it. */
gboolean muster_waypoints_set_cue (MusterWaypointFile *self, guint position, const MusterCue *cue,
                                   GError **error);
/* At @time, for a state that an agent waits for if there is one. It becomes the last. */
gboolean muster_waypoints_add_cue (MusterWaypointFile *self, double time, GError **error);
/* Adds the cues that let @agent go on from where it ends blocked. Each fires as the awaited agent
 * arrives at its waypoint nearest to there, or at a fixed time if that would not do. */
gboolean muster_waypoints_release (MusterWaypointFile *self, guint agent, GError **error);

/* Returns: (transfer full): the states of @agent that waitstates or cues name. */
GStrv muster_waypoints_list_states (MusterWaypointFile *self, const char *agent);

/* Returns: (transfer full): the names of the waypoints on the path of @agent. */
GStrv muster_waypoints_list_stops (MusterWaypointFile *self, const char *agent);

G_END_DECLS
