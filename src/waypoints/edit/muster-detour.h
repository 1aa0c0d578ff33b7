/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-edit.h"
#include "muster-path-geometry.h"
#include "muster-wayfinding.h"

G_BEGIN_DECLS

/* A detour is the waypoints that lead one leg round the obstacles of its scene. Each function takes
 * the @waypoint where that leg ends. */

/* Any thread may call this. @surfaces and @cancellable are nullable.
 * Returns: (transfer full): of MusterPoint; empty if the straight way is fine. */
GArray *muster_detour_find (const MusterSurfaces *surfaces, const MusterPathGeometry *geometry,
                            guint waypoint, const MusterWalker *walker, GCancellable *cancellable,
                            GError **error);
/* Inserts @points into the leg, with speeds that blend as those of its ends did. */
void muster_edit_insert_detour (MusterEdit *edit, const MusterPathGeometry *geometry,
                                guint waypoint, const GArray *points);

G_END_DECLS
