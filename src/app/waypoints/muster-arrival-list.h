/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-agent-timeline.h"

G_BEGIN_DECLS

/* MusterArrivalList shows when each agent first reaches the selected waypoint. Typing another time
 * changes the speeds or waits so that the agent arrives then. */
#define MUSTER_TYPE_ARRIVAL_LIST (muster_arrival_list_get_type ())
G_DECLARE_FINAL_TYPE (MusterArrivalList, muster_arrival_list, MUSTER, ARRIVAL_LIST, GtkBox)

/* Connects the list to @file and its @timeline. Call it only once. */
void muster_arrival_list_follow (MusterArrivalList *self, MusterWaypointFile *file,
                                 MusterAgentTimeline *timeline);

G_END_DECLS
