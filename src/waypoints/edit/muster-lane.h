/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-conflicts.h"
#include "muster-resolved-selection.h"

G_BEGIN_DECLS

/* A lane is the legs that only one agent at a time may be on. It is a flag for each waypoint of a
 * geometry, which is set if the leg that ends there is in the lane. Both functions that make one
 * return (transfer full). */

/* Takes the legs to, between and from the selected waypoints. */
gboolean *muster_lane_from_selection (const MusterPathGeometry *geometry,
                                      const MusterResolvedSelection *selection);
/* Takes the legs on which @conflict happens, and as many more as the two ways lie side by side. */
gboolean *muster_lane_from_conflict (const MusterSimulation *simulation,
                                     const MusterConflict *conflict);

/* Checks whether an agent that stood at @waypoint would be in the way of those going the other way.
 */
gboolean muster_waypoint_has_oncoming_traffic (const MusterPathGeometry *geometry, guint waypoint);

G_END_DECLS
