/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* The waypoint format gives a waypoint file its fields, checks, renaming and descriptions. */

/* Returns: (transfer full) */
MusterWaypointFile *muster_waypoint_file_open (MusterDocument *document);
/* Makes @file run its checks in a thread whenever it is large, and emit "problems-changed" when
 * they are done. */
void muster_waypoint_file_check_in_background (MusterWaypointFile *file);

G_END_DECLS
