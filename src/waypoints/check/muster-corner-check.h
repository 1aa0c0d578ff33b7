/* SPDX-License-Identifier: GPL-3.0-or-later */

/* An agent turns for the next waypoint as soon as it is within its tolerance, and so cuts each
 * corner. This check finds where that leads it through a wall, though the legs are clear. */

#pragma once

#include "muster-misfits.h"
#include "muster-problem.h"

G_BEGIN_DECLS

/* Reports the first such place of each path as a problem of @rule. A path that has one of @misfits
 * with a wall is left out, since that must be mended first. */
void muster_corners_check (MusterReport *report, const MusterRule *rule,
                           const MusterSurfaces *surfaces, const MusterPathGeometry *geometry,
                           const GArray *misfits);

G_END_DECLS
