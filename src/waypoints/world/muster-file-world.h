/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-waypoint-file.h"
#include "muster-world.h"

G_BEGIN_DECLS

/* The world of an open file, as its markers and its sidecar ask for it. */

/* From now on the world is loaded in a thread, and again whenever one of its files changes. Until
 * the file's "world-changed", the functions below give the one before. */
void muster_waypoint_file_watch_world (MusterWaypointFile *file);

/* These return (transfer none), valid until "geometry-changed" or "world-changed". */
const MusterWorld *muster_world_of_file (MusterWaypointFile *file);
/* What muster_world_list_props() gives. */
const GArray *muster_props_of_file (MusterWaypointFile *file);

/* Around the paths, the props and the scene. */
MusterBox muster_waypoint_file_measure (MusterWaypointFile *file);

G_END_DECLS
