/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-agent-timeline.h"

G_BEGIN_DECLS

/* The declarations that the two source files of MusterAgentTimeline share. */

/* Lane 0 has the cues, and lane n + 1 is agent n's. A mark's id is the position of its cue, visit
 * or conflict. */
#define CUE_LANE 0

struct _MusterAgentTimeline {
  MusterTimelineModel parent_instance;

  MusterWaypointFile *file;
  MusterRetimeMeans means;
};

/* muster-agent-timeline-edit.c */
void muster_agent_timeline_install_edits (MusterTimelineModelClass *klass);

G_END_DECLS
