/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* Sets the heights of the selected waypoints and starts from the scene's surfaces, as one undo
 * step. Fails, with the reason, if any has none above or below it. The others are dropped all the
 * same. */
gboolean muster_waypoints_drop_to_ground (MusterWaypointFile *self, GError **error);

G_END_DECLS
