/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-surfaces.h"
#include "muster-walker.h"

G_BEGIN_DECLS

/* A MusterCorridor is the part of a scene that a walker passes on one leg. It tells exactly where
 * the leg meets a wall or leaves the ground. One corridor serves for leg after leg, on one thread.
 */
typedef struct _MusterCorridor MusterCorridor;

/* @surfaces must outlast the corridor. */
MusterCorridor *muster_corridor_new (const MusterSurfaces *surfaces);
void muster_corridor_free (MusterCorridor *self);
/* Moves on to the leg of @walker, whose feet go from @from to @to. */
void muster_corridor_lay (MusterCorridor *self, const MusterWalker *walker, MusterPoint from,
                          MusterPoint to);

typedef struct {
  MusterPoint place; /* on the leg */
  MusterPoint wall;  /* the nearest point of the wall, at the height of @place */
  double distance;   /* between the two; 0 if the leg goes through the wall */
} MusterWallContact;

/* Finds where the leg comes nearest to a wall or a low ceiling. Returns FALSE if it keeps the
 * walker's radius from all. */
gboolean muster_corridor_find_wall (const MusterCorridor *self, MusterWallContact *contact);
/* Finds a @place where the leg is deep within something solid. */
gboolean muster_corridor_find_inside (const MusterCorridor *self, MusterPoint *place);
/* Finds the @place where the leg is farthest off the ground, and its @height above that, which is
 * NAN where the ground ends. Returns FALSE if the leg keeps to the ground. */
gboolean muster_corridor_find_gap (MusterCorridor *self, MusterPoint *place, double *height);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterCorridor, muster_corridor_free)

G_END_DECLS
