/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-surfaces.h"
#include "muster-walker.h"

G_BEGIN_DECLS

/* A trail turns the rough way over a walkable surface into a few waypoints, which lie on the
 * scene's own ground and keep clear of its own walls. */

/* @bends is of MusterPoint. Its first and last are exact, and the others within about @grain.
 * Returns: (transfer full) (nullable): of MusterPoint: the waypoints between those two, or NULL if
 * the way cannot be walked after all. */
GArray *muster_trail_make (const MusterSurfaces *surfaces, const MusterWalker *walker,
                           const GArray *bends, double grain);

G_END_DECLS
