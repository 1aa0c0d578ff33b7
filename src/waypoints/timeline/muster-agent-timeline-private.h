/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-agent-timeline.h"

G_BEGIN_DECLS

/* The declarations that the two source files of MusterAgentTimeline share. */

/* Lane 0 has the cues, and each later lane is an agent's whose path is not hidden. A mark's id is
 * the position of its cue, visit or conflict. */
#define CUE_LANE 0

struct _MusterAgentTimeline {
  MusterTimelineModel parent_instance;

  MusterWaypointFile *file;
  MusterRetimeMeans means;
  GArray *shown_agents;               /* of guint: the agent of each lane after the first */
  MusterPathGeometry *shown_geometry; /* nullable: what @shown_agents was listed from */
};

/* Returns the position in the geometry of the agent that has @lane. */
guint muster_agent_timeline_get_agent (MusterTimelineModel *model, guint lane);

/* muster-agent-timeline-edit.c */
void muster_agent_timeline_install_edits (MusterTimelineModelClass *klass);

G_END_DECLS
