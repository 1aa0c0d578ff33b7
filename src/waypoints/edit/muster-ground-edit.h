/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* The ground edit puts selected points on the surfaces of the scene. */

/* Sets the heights of the selected waypoints and agent starts from the scene's surfaces, as one
 * undo step. Fails if a point has no surface above or below it, but still moves the other
 * points. */
gboolean muster_waypoints_drop_to_ground (MusterWaypointFile *self, GError **error);

G_END_DECLS
