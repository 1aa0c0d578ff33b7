/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-build-orders.h"

#include "muster-walking.h"

static MusterPlacedUnit
get_square (const MusterOrder *order)
{
  MusterPlacedUnit square = { .unit = order->product->values,
                              .x = order->cell.x,
                              .z = order->cell.z };

  square.unit.cellmap = NULL;
  return square;
}

/* The ring is the positions from which a unit borders the site's whole square. */
static gboolean
is_on_ring (const MusterMatchUnit *unit, const MusterPlacedUnit *square, MusterCell cell)
{
  const int side = muster_unit_values_get_side (&unit->placed.unit);

  return muster_placed_unit_overlaps (square, (MusterCell){ cell.x - 1, cell.z - 1 }, side + 2) &&
         !muster_placed_unit_overlaps (square, cell, side);
}

static MusterCell
find_ring_cell (const MusterGround *ground, const MusterMatchUnit *unit,
                const MusterPlacedUnit *square)
{
  const MusterCell here = muster_placed_unit_get_cell (&unit->placed);
  const int own = muster_unit_values_get_side (&unit->placed.unit),
            side = muster_unit_values_get_side (&square->unit);
  MusterCell found = { square->x - own, square->z - own };
  double nearest = INFINITY;

  for (MusterCell cell = found; cell.x <= square->x + side; cell.x++) {
    for (cell.z = square->z - own; cell.z <= square->z + side; cell.z++) {
      if (muster_cell_distance (here, cell) < nearest && is_on_ring (unit, square, cell) &&
          muster_ground_is_free (ground, &unit->placed.unit, cell, unit)) {
        nearest = muster_cell_distance (here, cell);
        found = cell;
      }
    }
  }
  return found;
}

/* Returns: (transfer none) (nullable): what the order is for. */
static MusterMatchUnit *
find_site (const MusterGround *ground, const MusterOrder *order)
{
  for (guint i = 0; order->product != NULL && i < ground->units->len; i++) {
    MusterMatchUnit *unit = g_ptr_array_index (ground->units, i);

    if (unit->entrant.is_site &&
        muster_cell_equal (muster_placed_unit_get_cell (&unit->placed), order->cell))
      return unit;
  }
  return muster_ground_get (ground, order->target);
}

/* Returns: (transfer none) (nullable): the unit that is on its way to found the order's site. */
static MusterMatchUnit *
find_founder (const MusterGround *ground, const MusterOrder *order)
{
  for (guint i = 0; i < ground->units->len; i++) {
    MusterMatchUnit *unit = g_ptr_array_index (ground->units, i);
    const MusterOrder *other = muster_match_unit_get_order (unit);

    if (other != NULL && other->command.type == MUSTER_COMMAND_BUILD &&
        muster_cell_equal (other->cell, order->cell))
      return unit;
  }
  return NULL;
}

static gboolean
is_whole (const MusterMatchUnit *target)
{
  return !target->is_site && target->hp >= target->placed.unit.max_hp;
}

static gint64
get_gain (const MusterSkillValues *skill, const MusterUnitValues *target)
{
  if (skill->type != MUSTER_SKILL_REPAIR)
    return muster_timing_build_gain (target->max_hp, target->time);
  return muster_timing_repair_gain (target->engine, target->max_hp, target->time,
                                    skill->repair_amount, skill->repair_multiplier);
}

/* Credits a cycle of work. The cycle that passes the maximum is the last. */
static void
add_work (MusterMatchUnit *unit, const MusterOrder *order, MusterMatchUnit *target)
{
  const int maximum = target->placed.unit.max_hp;
  const gint64 hp =
    target->hp + MAX (get_gain (&order->command.work->base, &target->placed.unit), 0);

  if (hp <= maximum) {
    muster_match_unit_set_hp (target, hp);
    muster_match_unit_note_work (unit, (double) hp / MAX (maximum, 1));
    muster_match_unit_use (unit, order->command.work);
    return;
  }
  if (target->is_site)
    muster_match_unit_complete (target);
  else
    muster_match_unit_set_hp (target, maximum);
  muster_match_unit_end_with (unit, MUSTER_DEED_FINISHED);
}

static void
start_work (MusterMatchUnit *unit, const MusterOrder *order, const MusterMatchUnit *target)
{
  muster_match_unit_face (unit, target);
  muster_match_unit_note_work (unit, (double) target->hp / MAX (target->placed.unit.max_hp, 1));
  muster_match_unit_use (unit, order->command.work);
}

/* GAE waits for the square to clear, where MegaGlest drops the order. */
static void
found_site (MusterGround *ground, MusterMatchUnit *unit, const MusterOrder *order)
{
  MusterEntrant site = muster_entrant_make_site (order->product);

  site.team = unit->team;
  site.cell = order->cell;
  if (muster_ground_is_free (ground, &site.type->values, site.cell, NULL))
    start_work (unit, order, muster_ground_add (ground, &site));
  else if (muster_match_unit_is_megaglest (unit))
    muster_match_unit_end_with (unit, MUSTER_DEED_NO_ROOM);
  else
    muster_match_unit_stop (unit, MUSTER_PAUSE_BLOCKED);
}

/* Works on @target, or walks on until that is in reach. */
static void
work_on (MusterGround *ground, MusterMatchUnit *unit, const MusterOrder *order,
         MusterMatchUnit *target)
{
  const MusterSkillSpec *skill = order->command.work;
  const gboolean has_range =
    skill->base.type == MUSTER_SKILL_REPAIR && !muster_match_unit_is_megaglest (unit);
  const MusterGoal goal = { .cell = muster_placed_unit_get_aim (&target->placed, NULL),
                            .beside = &target->placed };

  if (!muster_match_unit_is_alive (target) || (unit->skill != skill && is_whole (target)))
    muster_match_unit_end_order (unit);
  else if (unit->skill == skill)
    add_work (unit, order, target);
  else if (muster_placed_unit_touches (&unit->placed, &target->placed) ||
           (has_range && muster_placed_unit_has_in_range (&unit->placed, &target->placed,
                                                          MAX (skill->base.max_range, 0) - 1)) ||
           muster_walk (ground, unit, order->command.move, goal) == MUSTER_WALK_ARRIVED)
    start_work (unit, order, target);
}

void
muster_choose_build (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order)
{
  MusterMatchUnit *site = find_site (ground, order);
  const MusterPlacedUnit square = get_square (order);

  if (site != NULL)
    work_on (ground, unit, order, site);
  else if ((!muster_match_unit_is_megaglest (unit) &&
            is_on_ring (unit, &square, muster_placed_unit_get_cell (&unit->placed))) ||
           muster_walk (ground, unit, order->command.move,
                        (MusterGoal){ .cell = find_ring_cell (ground, unit, &square) }) ==
             MUSTER_WALK_ARRIVED)
    found_site (ground, unit, order);
}

/* A helper that reaches the ring before the site exists swaps orders with the builder. */
static void
help_to_found (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order)
{
  MusterMatchUnit *founder = find_founder (ground, order);
  const MusterPlacedUnit square = get_square (order);

  if (founder == NULL) {
    muster_match_unit_end_order (unit);
  } else if (founder->type == unit->type &&
             is_on_ring (unit, &square, muster_placed_unit_get_cell (&unit->placed))) {
    const MusterOrder own = *order;

    *order = *muster_match_unit_get_order (founder);
    *muster_match_unit_get_order (founder) = own;
    g_array_set_size (unit->path, 0);
    g_array_set_size (founder->path, 0);
    found_site (ground, unit, order);
  } else if (muster_walk (ground, unit, order->command.move, (MusterGoal){ .cell = order->cell }) ==
             MUSTER_WALK_ARRIVED) {
    muster_match_unit_stop (unit, MUSTER_PAUSE_BLOCKED);
  }
}

void
muster_choose_repair (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order)
{
  MusterMatchUnit *target = find_site (ground, order);

  if (target != NULL)
    work_on (ground, unit, order, target);
  else
    help_to_found (ground, unit, order);
}

void
muster_choose_build_self (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order)
{
  if (unit->skill == order->command.work)
    add_work (unit, order, unit);
  else
    start_work (unit, order, unit);
}
