/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-agent-timeline.h"

G_BEGIN_DECLS

/* When each agent first comes to the selected waypoint. A time that is typed there is solved for.
 */
#define MUSTER_TYPE_ARRIVAL_LIST (muster_arrival_list_get_type ())
G_DECLARE_FINAL_TYPE (MusterArrivalList, muster_arrival_list, MUSTER, ARRIVAL_LIST, GtkBox)

/* It is called once. @timeline is that of @file. */
void muster_arrival_list_follow (MusterArrivalList *self, MusterWaypointFile *file,
                                 MusterAgentTimeline *timeline);

G_END_DECLS
