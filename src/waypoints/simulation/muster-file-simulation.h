/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-conflicts.h"
#include "muster-simulation.h"
#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* The simulation of an open file, with the cues and the loop setting of its sidecar. */

/* The caller owns a reference to the options' cues. */
MusterSimulationOptions muster_simulation_options_of_file (MusterWaypointFile *file);
/* Returns: (transfer none): valid until the file's next "geometry-changed". */
const MusterSimulation *muster_simulation_of_file (MusterWaypointFile *file);

/* Returns: (transfer none): the conflicts by the agents' radii, valid as long as the simulation. */
const MusterConflicts *muster_conflicts_of_file (MusterWaypointFile *file);

/* Runs a simulation that the caller owns, so that it can be compared with one after an edit.
 * Returns: (transfer full) */
MusterSimulation *muster_simulation_new_for_file (MusterWaypointFile *file);

G_END_DECLS
