/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-approach.h"

G_BEGIN_DECLS

/* The shortest wait that resolves a conflict between two radii, found by simulating waits at the
 * last few waypoints of either agent. */

typedef struct {
  guint waypoint; /* MUSTER_NONE if no wait helps */
  double seconds; /* to add there, in whole hundredths */
} MusterResolvingWait;

/* The visits that it simulates are taken off *@budget, and it gives up when none are left. */
MusterResolvingWait muster_conflict_find_wait (const MusterConflict *conflict,
                                               const MusterSimulation *simulation, gint64 *budget);

G_END_DECLS
