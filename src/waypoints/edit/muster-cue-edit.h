/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* Adding and changing a file's cues. Each edit is one undo step. */

/* Replaces the cue at @position, or adds one if that is past the last. A NULL @cue removes it. */
gboolean muster_waypoints_set_cue (MusterWaypointFile *self, guint position, const MusterCue *cue,
                                   GError **error);
/* Appends a cue at @time. It sets the state of the file's first <waitstate>, if there is one. */
gboolean muster_waypoints_add_cue (MusterWaypointFile *self, double time, GError **error);
/* Adds the cues that release @agent from the waypoint where it ends blocked. Each fires when the
 * awaited agent reaches its own waypoint nearest to that one, or else at a fixed time. Further cues
 * take the states back when it leaves. */
gboolean muster_waypoints_release (MusterWaypointFile *self, guint agent, GError **error);

/* Returns: (transfer full): the states of @agent that waitstates or cues name. */
GStrv muster_waypoints_list_states (MusterWaypointFile *self, const char *agent);

/* Returns: (transfer full): the names of the waypoints that could trigger @cue, which names an
 * agent or a path. */
GStrv muster_waypoints_list_stops (MusterWaypointFile *self, const MusterCue *cue);

G_END_DECLS
