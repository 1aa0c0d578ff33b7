/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-waypoint-file.h"
#include "muster-world.h"

G_BEGIN_DECLS

/* These functions load and cache an open waypoint file's MusterWorld: the scene and the meshes
 * that the file and its sidecar name. */

/* After this call the world is loaded in a thread, and again whenever one of its files changes.
 * Until @file emits "world-changed", the functions below return the previous world. */
void muster_waypoint_file_watch_world (MusterWaypointFile *file);

/* These return (transfer none), valid until "geometry-changed" or "world-changed". */
const MusterWorld *muster_world_of_file (MusterWaypointFile *file);
/* Returns the cached result of muster_world_list_props(). */
const GArray *muster_props_of_file (MusterWaypointFile *file);

/* Returns the box around the paths, the props and the scene. */
MusterBox muster_waypoint_file_measure (MusterWaypointFile *file);

G_END_DECLS
