/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-reach.h"

/* A larger unit is treated as having this many cells along each side. */
#define MAX_SIDE 64

static int
get_size (const MusterUnitValues *unit)
{
  return CLAMP (unit->size, 1, MAX_SIDE);
}

MusterPlacedUnit
muster_placed_unit_facing (const MusterPlacedUnit *attacker, MusterUnitValues target, int distance)
{
  return (MusterPlacedUnit){ .unit = target,
                             .x = attacker->x + get_size (&attacker->unit) - 1 + distance,
                             .z = attacker->z +
                                  (get_size (&attacker->unit) - get_size (&target)) / 2 };
}

MusterPoint
muster_placed_unit_get_center (const MusterPlacedUnit *self)
{
  const double half = (get_size (&self->unit) - 1) / 2.0;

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
  const double side = get_size (&self->unit) / 2.0 + range;

  if (self->unit.engine != MUSTER_ENGINE_MEGAGLEST)
    return floor (hypot (other.x - own.x, other.z - own.z) -
                  (get_size (&self->unit) + get_size (&target->unit)) / 2.0) <= range;
  for (int row = 0; row < get_size (&target->unit); row++) {
    for (int column = 0; column < get_size (&target->unit); column++) {
      const double across = fabs (target->x + column - own.x),
                   along = fabs (target->z + row - own.z);

      if (across < side && along < side && hypot (across, along) < range + 2.0)
        return TRUE;
    }
  }
  return FALSE;
}

/* The distance is measured between the units' centre cells. */
gboolean
muster_placed_unit_is_within (const MusterPlacedUnit *self, const MusterPlacedUnit *other,
                              int radius)
{
  const int shift = get_size (&other->unit) / 2 - get_size (&self->unit) / 2;

  return hypot (other->x - self->x + shift, other->z - self->z + shift) <= radius;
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
muster_attack_list_hits (const MusterSkillValues *attack, const MusterPlacedUnit *target,
                         const MusterPlacedUnit *victim)
{
  const int side = victim->unit.flies == target->unit.flies ? get_size (&victim->unit) : 0;
  const int radius = attack->has_splash ? attack->splash_radius : 0;
  GArray *distances = g_array_new (FALSE, FALSE, sizeof (double));

  for (int cell = 0; cell < side * side; cell++) {
    const int column = cell % side, row = cell / side;
    const double distance = hypot (victim->x + column - target->x, victim->z + row - target->z);

    if (floor (distance) > radius)
      continue;
    if (victim->unit.engine == MUSTER_ENGINE_MEGAGLEST || distances->len == 0)
      g_array_append_val (distances, distance);
    else
      g_array_index (distances, double, 0) = MIN (g_array_index (distances, double, 0), distance);
  }
  return distances;
}
