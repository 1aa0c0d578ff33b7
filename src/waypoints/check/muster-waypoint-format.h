/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* Opening a waypoint file with its format: the fields, the checks, renaming and descriptions. */

/* Returns: (transfer full) */
MusterWaypointFile *muster_waypoint_file_open (MusterDocument *document);
/* Has @file checked in a thread whenever it is large, with "problems-changed" when that is done. */
void muster_waypoint_file_check_in_background (MusterWaypointFile *file);

G_END_DECLS
