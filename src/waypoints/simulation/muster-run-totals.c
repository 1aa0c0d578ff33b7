/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-run-totals.h"

MusterRunTotals
muster_run_totals_compute (const MusterSimulation *simulation)
{
  const MusterPathGeometry *geometry = simulation->geometry;
  MusterRunTotals totals = { .duration = muster_simulation_get_last_stop (simulation),
                             .n_blocked = muster_simulation_count_blocked (simulation) };

  for (guint i = 0; i < geometry->n_paths; i++) {
    double length, duration;

    muster_path_measure (geometry, i, &length, &duration);
    totals.length += length;
  }
  for (guint i = 0; i < geometry->n_agents; i++)
    totals.n_running += simulation->journeys[i].outcome == MUSTER_OUTCOME_RUNNING;
  return totals;
}
