/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-unit-values.h"

G_BEGIN_DECLS

/* A MusterPlacedUnit is a unit on the map. These functions say what its attack can reach. */

/* The height above the ground at which both engines keep flying units. */
#define MUSTER_AIR_HEIGHT 5
/* A map's tiles, which is where deposits lie, have this many cells along each side. */
#define MUSTER_TILE_SIDE 2

typedef struct {
  int x, z;
} MusterCell;

static inline gboolean
muster_cell_equal (MusterCell a, MusterCell b)
{
  return a.x == b.x && a.z == b.z;
}

static inline gint64
muster_cell_square_distance (MusterCell a, MusterCell b)
{
  const gint64 dx = a.x - b.x, dz = a.z - b.z;

  return dx * dx + dz * dz;
}

typedef struct {
  MusterUnitValues unit;
  int x, z; /* its position: the cell with its lowest coordinates */
} MusterPlacedUnit;

/* Returns @target, placed along +X from @attacker. At a @distance of 1 they touch. */
MusterPlacedUnit muster_placed_unit_facing (const MusterPlacedUnit *attacker,
                                            MusterUnitValues target, int distance);
/* Returns the side of the unit's square, which is limited to 64 cells. */
int muster_unit_values_get_side (const MusterUnitValues *self);
MusterCell muster_placed_unit_get_cell (const MusterPlacedUnit *self);
/* Returns the cell that others walk towards, and that distances between units are measured from. */
MusterCell muster_placed_unit_get_mid (const MusterPlacedUnit *self);
/* Returns the cell that blows at the unit go to. In GAE it depends on @attacker (nullable). */
MusterCell muster_placed_unit_get_aim (const MusterPlacedUnit *self,
                                       const MusterPlacedUnit *attacker);
/* Checks whether the unit blocks any cell of the square of @side cells at @corner. */
gboolean muster_placed_unit_overlaps (const MusterPlacedUnit *self, MusterCell corner, int side);
/* Checks whether a cell that @other blocks borders the unit's square. */
gboolean muster_placed_unit_touches (const MusterPlacedUnit *self, const MusterPlacedUnit *other);
double muster_cell_distance (MusterCell a, MusterCell b);

/* Returns the middle of the unit's cells, at the height of its feet. */
MusterPoint muster_placed_unit_get_center (const MusterPlacedUnit *self);
/* The anchor is where the unit's own particles start. The mark is where shots at it end. */
MusterPoint muster_placed_unit_get_anchor (const MusterPlacedUnit *self);
MusterPoint muster_placed_unit_get_mark (const MusterPlacedUnit *self);

gboolean muster_attack_hits_field (const MusterSkillValues *attack, const MusterUnitValues *target);
gboolean muster_placed_unit_has_in_range (const MusterPlacedUnit *self,
                                          const MusterPlacedUnit *target, int range);
/* Returns the distance between the units' middles below which a passenger boards or gets off. */
double muster_carrier_get_range (const MusterUnitValues *carrier, const MusterSkillValues *skill);
/* Returns the frames from @blow to its impact: 0 without a projectile, and MUSTER_NEVER if the
 * projectile flies past. */
gint64 muster_blow_count_flight (const MusterEvent *blow, const MusterPlacedUnit *attacker,
                                 const MusterPlacedUnit *target);
/* A blow lands on the cell @impact, and a splash can hit a large unit several times.
 * Returns: (transfer full): of double: for each hit on @victim, its distance from the impact. */
GArray *muster_attack_list_hits (const MusterSkillValues *attack, MusterCell impact,
                                 const MusterPlacedUnit *victim);

G_END_DECLS
