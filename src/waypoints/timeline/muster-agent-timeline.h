/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-retime.h"
#include "muster-timeline-model.h"
#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* A MusterAgentTimeline is a waypoint file's simulation as the timeline shows it: a lane of cues,
 * and a lane for each agent whose path is not hidden.
 *
 * Signals "cue-chosen" and "conflict-chosen" (guint position): the user has activated that cue or
 * conflict.
 * Signal "no-wait-found" (guint position): the user has asked for a wait that resolves that
 * conflict, and there is none. */
#define MUSTER_TYPE_AGENT_TIMELINE (muster_agent_timeline_get_type ())
G_DECLARE_FINAL_TYPE (MusterAgentTimeline, muster_agent_timeline, MUSTER, AGENT_TIMELINE,
                      MusterTimelineModel)

MusterAgentTimeline *muster_agent_timeline_new (MusterWaypointFile *file);
/* Chooses whether moving an arrival changes the speeds, which is the default, or a wait. */
void muster_agent_timeline_set_means (MusterAgentTimeline *self, MusterRetimeMeans means);
/* Calls muster_waypoints_retime(), and emits a remark that names the other agents that it
 * affects. */
gboolean muster_agent_timeline_retime (MusterAgentTimeline *self, MusterArrival arrival,
                                       GError **error);

G_END_DECLS
