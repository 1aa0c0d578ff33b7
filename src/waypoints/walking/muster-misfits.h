/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-path-geometry.h"
#include "muster-surfaces.h"

G_BEGIN_DECLS

/* A MusterMisfit is a place where a leg does not fit its scene. */

typedef enum {
  MUSTER_MISFIT_WALL,   /* @amount is its distance from the wall, or 0 if it goes through */
  MUSTER_MISFIT_INSIDE, /* it is within something solid */
  MUSTER_MISFIT_GROUND, /* @amount is its height above the ground, or NAN where that ends */
} MusterMisfitKind;

typedef struct {
  MusterMisfitKind kind;
  guint waypoint; /* where the leg ends */
  MusterPoint place;
  double amount;
} MusterMisfit;

/* Checks every leg, on all processors. A leg has at most one misfit with a wall and one with the
 * ground. Returns: (transfer full): of MusterMisfit, in the order of the waypoints. */
GArray *muster_misfits_find (const MusterSurfaces *surfaces, const MusterPathGeometry *geometry);

G_END_DECLS
