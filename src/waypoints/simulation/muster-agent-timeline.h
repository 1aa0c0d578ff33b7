/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-retime.h"
#include "muster-timeline-model.h"
#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* A waypoint file's simulation as the timeline shows it: a lane of cues, and one for each agent.
 *
 * Signals "cue-chosen" and "conflict-chosen" (guint position): the user has gone to that one. */
#define MUSTER_TYPE_AGENT_TIMELINE (muster_agent_timeline_get_type ())
G_DECLARE_FINAL_TYPE (MusterAgentTimeline, muster_agent_timeline, MUSTER, AGENT_TIMELINE,
                      MusterTimelineModel)

MusterAgentTimeline *muster_agent_timeline_new (MusterWaypointFile *file);
/* What is solved for when an arrival is moved; at first the speeds. */
void muster_agent_timeline_set_means (MusterAgentTimeline *self, MusterRetimeMeans means);
/* Remarks on which other agents that moves. */
gboolean muster_agent_timeline_retime (MusterAgentTimeline *self, MusterArrival arrival,
                                       GError **error);

G_END_DECLS
