/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-route.h"
#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* These two functions bring a route into a waypoint file, one after the other. */

/* Turns degrees into metres, and shifts far coordinates, about the origin that @file keeps. If it
 * has none yet, that is the route's first point. Heights stay as they are. Call it only once. */
gboolean muster_route_localize (MusterRoute *self, MusterWaypointFile *file, GError **error);

/* Adds the route's first line to the end of the path called @name, which is created if needed, and
 * any other lines as new paths, all as one undo step. A waypoint whose name is taken gets a higher
 * number, and *@n_renamed counts those waypoints. */
gboolean muster_waypoints_import (MusterWaypointFile *self, const MusterRoute *route,
                                  const char *name, guint *n_renamed, GError **error);

G_END_DECLS
