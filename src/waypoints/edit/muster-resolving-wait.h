/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-approach.h"

G_BEGIN_DECLS

/* A MusterResolvingWait is the shortest wait that resolves a conflict between two agents' radii. It
 * is found by simulating waits at the last few waypoints that either agent passed. */

typedef struct {
  guint waypoint; /* MUSTER_NONE if no wait helps */
  double seconds; /* to add there, in whole hundredths */
} MusterResolvingWait;

/* Subtracts the visits that it simulates from *@budget, and gives up when that runs out. */
MusterResolvingWait muster_conflict_find_wait (const MusterConflict *conflict,
                                               const MusterSimulation *simulation, gint64 *budget);
/* Checks whether @self leaves the agents of @conflict with @count fewer conflicts in the whole
 * simulation. A wait that resolves one meeting need not resolve those of later laps. */
gboolean muster_resolving_wait_ends (MusterResolvingWait self, const MusterConflict *conflict,
                                     guint count, const MusterSimulation *simulation,
                                     gint64 *budget);

G_END_DECLS
