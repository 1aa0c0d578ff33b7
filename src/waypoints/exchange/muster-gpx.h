/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-route.h"

G_BEGIN_DECLS

/* Reads a GPX file, whose element is @root: its tracks, or else its routes, or else its waypoints.
 * The times of a track give its speeds and waits. Returns: (transfer full): a route in degrees. */
MusterRoute *muster_route_read_gpx (const MusterNode *root, GError **error);

G_END_DECLS
