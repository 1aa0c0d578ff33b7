/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-conflicts.h"
#include "muster-problem.h"
#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* Gives @problem, the latest of @report, the fix that lets the agents of @conflict take turns. Any
 * thread may call this, while @file exists. */
void muster_report_offer_turns (MusterReport *report, MusterProblem *problem,
                                MusterWaypointFile *file, const MusterSimulation *simulation,
                                const MusterConflict *conflict);

G_END_DECLS
