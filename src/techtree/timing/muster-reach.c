/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-reach.h"

/* A larger unit is treated as having this many cells along each side. */
#define MAX_SIDE 64

int
muster_unit_values_get_side (const MusterUnitValues *self)
{
  return CLAMP (self->size, 1, MAX_SIDE);
}

static gboolean
blocks (const MusterPlacedUnit *self, int column, int row)
{
  return self->unit.cellmap == NULL || self->unit.cellmap[row * self->unit.size + column] == '1';
}

MusterCell
muster_placed_unit_get_cell (const MusterPlacedUnit *self)
{
  return (MusterCell){ self->x, self->z };
}

MusterCell
muster_placed_unit_get_mid (const MusterPlacedUnit *self)
{
  return (MusterCell){ self->x + muster_unit_values_get_side (&self->unit) / 2,
                       self->z + muster_unit_values_get_side (&self->unit) / 2 };
}

/* Of equally near cells, the engines take the one with the lowest x, and then the lowest z. */
MusterCell
muster_placed_unit_get_aim (const MusterPlacedUnit *self, const MusterPlacedUnit *attacker)
{
  const gboolean aims_near = self->unit.engine != MUSTER_ENGINE_MEGAGLEST && attacker != NULL;
  const MusterCell wanted =
    aims_near ? muster_placed_unit_get_cell (attacker) : muster_placed_unit_get_mid (self);
  const int side =
    aims_near || self->unit.cellmap != NULL ? muster_unit_values_get_side (&self->unit) : 0;
  MusterCell aim = muster_placed_unit_get_cell (self);
  double nearest = INFINITY;

  for (int i = 0; i < side * side; i++) {
    const MusterCell cell = { self->x + i / side, self->z + i % side };

    if (blocks (self, i / side, i % side) && muster_cell_distance (cell, wanted) < nearest) {
      nearest = muster_cell_distance (cell, wanted);
      aim = cell;
    }
  }
  return aim;
}

gboolean
muster_placed_unit_overlaps (const MusterPlacedUnit *self, MusterCell corner, int side)
{
  const int columns = MIN (corner.x + side - self->x, muster_unit_values_get_side (&self->unit)),
            rows = MIN (corner.z + side - self->z, muster_unit_values_get_side (&self->unit));

  for (int column = MAX (corner.x - self->x, 0); column < columns; column++) {
    for (int row = MAX (corner.z - self->z, 0); row < rows; row++) {
      if (blocks (self, column, row))
        return TRUE;
    }
  }
  return FALSE;
}

gboolean
muster_placed_unit_touches (const MusterPlacedUnit *self, const MusterPlacedUnit *other)
{
  return muster_placed_unit_overlaps (other, (MusterCell){ self->x - 1, self->z - 1 },
                                      muster_unit_values_get_side (&self->unit) + 2);
}

double
muster_cell_distance (MusterCell a, MusterCell b)
{
  const double dx = a.x - b.x, dz = a.z - b.z;

  return sqrt (dx * dx + dz * dz);
}

MusterPlacedUnit
muster_placed_unit_facing (const MusterPlacedUnit *attacker, MusterUnitValues target, int distance)
{
  return (MusterPlacedUnit){
    .unit = target,
    .x = attacker->x + muster_unit_values_get_side (&attacker->unit) - 1 + distance,
    .z = attacker->z +
         (muster_unit_values_get_side (&attacker->unit) - muster_unit_values_get_side (&target)) / 2
  };
}

MusterPoint
muster_placed_unit_get_center (const MusterPlacedUnit *self)
{
  const double half = (muster_unit_values_get_side (&self->unit) - 1) / 2.0;

  return (MusterPoint){ .x = self->x + half,
                        .y = self->unit.flies ? MUSTER_AIR_HEIGHT : 0,
                        .z = self->z + half };
}

MusterPoint
muster_placed_unit_get_anchor (const MusterPlacedUnit *self)
{
  return muster_point_step (muster_placed_unit_get_center (self), MUSTER_UP,
                            self->unit.has_flat_particles ? 0 : self->unit.height / 2.0);
}

MusterPoint
muster_placed_unit_get_mark (const MusterPlacedUnit *self)
{
  return muster_point_step (muster_placed_unit_get_center (self), MUSTER_UP,
                            self->unit.target_height / 2.0);
}

gboolean
muster_attack_hits_field (const MusterSkillValues *attack, const MusterUnitValues *target)
{
  return target->flies ? attack->hits_air : attack->hits_land;
}

gboolean
muster_placed_unit_has_in_range (const MusterPlacedUnit *self, const MusterPlacedUnit *target,
                                 int range)
{
  const MusterPoint own = muster_placed_unit_get_center (self),
                    other = muster_placed_unit_get_center (target);
  const double side = muster_unit_values_get_side (&self->unit) / 2.0 + range;

  if (self->unit.engine != MUSTER_ENGINE_MEGAGLEST)
    return floor (hypot (other.x - own.x, other.z - own.z) -
                  (muster_unit_values_get_side (&self->unit) +
                   muster_unit_values_get_side (&target->unit)) /
                    2.0) <= range;
  for (int row = 0; row < muster_unit_values_get_side (&target->unit); row++) {
    for (int column = 0; column < muster_unit_values_get_side (&target->unit); column++) {
      const double across = fabs (target->x + column - own.x),
                   along = fabs (target->z + row - own.z);

      if (blocks (target, column, row) && across < side && along < side &&
          hypot (across, along) < range + 2.0)
        return TRUE;
    }
  }
  return FALSE;
}

double
muster_carrier_get_range (const MusterUnitValues *carrier, const MusterSkillValues *skill)
{
  return (double) skill->max_range + (carrier->engine == MUSTER_ENGINE_GAE ? carrier->size : 0);
}

gint64
muster_blow_count_flight (const MusterEvent *blow, const MusterPlacedUnit *attacker,
                          const MusterPlacedUnit *target)
{
  if (!blow->has_trajectory)
    return 0;
  return muster_flight_compute (attacker->unit.engine, blow->trajectory,
                                muster_placed_unit_get_anchor (attacker),
                                muster_placed_unit_get_mark (target))
    .frames;
}

/* GAE hits each unit once, at its nearest cell. */
GArray *
muster_attack_list_hits (const MusterSkillValues *attack, MusterCell impact,
                         const MusterPlacedUnit *victim)
{
  const int side = muster_unit_values_get_side (&victim->unit);
  const int radius = attack->has_splash ? attack->splash_radius : 0;
  GArray *distances = g_array_new (FALSE, FALSE, sizeof (double));

  for (int cell = 0; cell < side * side; cell++) {
    const int column = cell % side, row = cell / side;
    const double distance =
      muster_cell_distance ((MusterCell){ victim->x + column, victim->z + row }, impact);

    if (floor (distance) > radius || !blocks (victim, column, row))
      continue;
    if (victim->unit.engine == MUSTER_ENGINE_MEGAGLEST || distances->len == 0)
      g_array_append_val (distances, distance);
    else
      g_array_index (distances, double, 0) = MIN (g_array_index (distances, double, 0), distance);
  }
  return distances;
}
