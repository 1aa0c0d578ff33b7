/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-simulation.h"

G_BEGIN_DECLS

/* MusterRunTotals sums up a simulation and the paths that it ran on. */
typedef struct {
  double length;   /* of all paths, each from its first waypoint to its last */
  double duration; /* until the last agent stops, or the run ends */
  guint n_blocked; /* the agents that are held for good */
  guint n_running; /* the agents that are still on their way when the run ends */
} MusterRunTotals;

MusterRunTotals muster_run_totals_compute (const MusterSimulation *simulation);

G_END_DECLS
