/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-conflicts.h"
#include "muster-sidecar.h"
#include "muster-world.h"

G_BEGIN_DECLS

/* A MusterWaypointPreview holds what follows from a waypoint file's geometry and settings: its
 * simulation, its conflicts and its world. Each is worked out when it is first asked for.
 *
 * Signal "world-changed": a thread has loaded another world. */
#define MUSTER_TYPE_WAYPOINT_PREVIEW (muster_waypoint_preview_get_type ())
G_DECLARE_FINAL_TYPE (MusterWaypointPreview, muster_waypoint_preview, MUSTER, WAYPOINT_PREVIEW,
                      GObject)

/* Starts over with @geometry and @sidecar (nullable). Takes ownership of @sidecar, and of @places,
 * whose list of meshes it fills in itself. */
void muster_waypoint_preview_set (MusterWaypointPreview *self, const MusterPathGeometry *geometry,
                                  MusterSidecar *sidecar, MusterWorldRequest places);
/* After this call the world is loaded in a thread, and again whenever one of its files changes.
 * Until "world-changed", the getters return the previous world. */
void muster_waypoint_preview_watch_world (MusterWaypointPreview *self);

/* The caller owns a reference to the options' cues. */
MusterSimulationOptions muster_waypoint_preview_dup_options (MusterWaypointPreview *self);
/* Returns: (transfer full): a simulation that can be compared with the one after an edit. */
MusterSimulation *muster_waypoint_preview_simulate (MusterWaypointPreview *self);
/* The results of these getters are valid until the preview is set again, or its world changes. */
const MusterSimulation *muster_waypoint_preview_get_simulation (MusterWaypointPreview *self);
/* The conflicts go by the agents' radii. */
const MusterConflicts *muster_waypoint_preview_get_conflicts (MusterWaypointPreview *self);
const MusterWorld *muster_waypoint_preview_get_world (MusterWaypointPreview *self);
/* Returns the result of muster_world_list_props(). */
const GArray *muster_waypoint_preview_get_props (MusterWaypointPreview *self);
/* Returns the box around the paths, the props and the scene. */
MusterBox muster_waypoint_preview_measure (MusterWaypointPreview *self);

G_END_DECLS
