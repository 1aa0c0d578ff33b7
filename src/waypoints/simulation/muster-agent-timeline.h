/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-timeline-model.h"
#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* A waypoint file's simulation as the timeline shows it: a lane of cues, and one for each agent. */
#define MUSTER_TYPE_AGENT_TIMELINE (muster_agent_timeline_get_type ())
G_DECLARE_FINAL_TYPE (MusterAgentTimeline, muster_agent_timeline, MUSTER, AGENT_TIMELINE,
                      MusterTimelineModel)

MusterAgentTimeline *muster_agent_timeline_new (MusterWaypointFile *file);
/* Adds the cues that let @agent go on from where it ends blocked. Fails if none could. */
gboolean muster_agent_timeline_release (MusterAgentTimeline *self, guint agent, GError **error);

G_END_DECLS
