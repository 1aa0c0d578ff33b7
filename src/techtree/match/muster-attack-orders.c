/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-attack-orders.h"

#include "muster-live-effects.h"
#include "muster-walking.h"

static gboolean
is_within (MusterMatchUnit *unit, const MusterMatchUnit *other, int range)
{
  return muster_placed_unit_has_in_range (&unit->placed, &other->placed, range);
}

static int
get_range (MusterMatchUnit *unit, const MusterOrder *order)
{
  return muster_match_unit_time (unit, order->command.work)->skill.range;
}

/* Finds the nearest enemy within @range that the order's skill can hit. One that can attack is
 * preferred to any that cannot.
 * Returns: (transfer none) (nullable) */
static MusterMatchUnit *
find_enemy (const MusterGround *ground, MusterMatchUnit *unit, const MusterOrder *order, int range)
{
  const MusterCell mid = muster_placed_unit_get_mid (&unit->placed);
  MusterMatchUnit *found = NULL;
  double best = INFINITY;

  for (guint i = 0; i < ground->units->len; i++) {
    MusterMatchUnit *other = g_ptr_array_index (ground->units, i);
    const double rank = muster_cell_distance (mid, muster_placed_unit_get_mid (&other->placed)) +
                        (other->type->attacks->len > 0 ? 0 : 1e9);

    if (rank < best && other->team != unit->team && muster_match_unit_is_alive (other) &&
        !other->type->is_deposit &&
        muster_attack_hits_field (&order->command.work->base, &other->placed.unit) &&
        is_within (unit, other, range)) {
      best = rank;
      found = other;
    }
  }
  return found;
}

/* An attack that lacks the energy waits for it, and keeps its order. */
static void
fight (MusterMatchUnit *unit, const MusterOrder *order, MusterMatchUnit *enemy)
{
  unit->victim = enemy;
  muster_match_unit_face (unit, enemy);
  if (unit->ep >= order->command.work->base.ep_cost)
    muster_match_unit_use (unit, order->command.work);
  else
    muster_match_unit_stop (unit, MUSTER_PAUSE_ENERGY);
}

static void
approach (MusterGround *ground, MusterMatchUnit *unit, const MusterOrder *order,
          MusterMatchUnit *enemy, MusterCell cell)
{
  if (muster_walk (ground, unit, order->command.move,
                   (MusterGoal){ .cell = cell, .beside = &enemy->placed }) == MUSTER_WALK_ARRIVED)
    muster_match_unit_stop (unit, MUSTER_PAUSE_BLOCKED);
}

/* Attacks an enemy in range, or else walks towards one in sight. Returns FALSE if there is none. */
static gboolean
engage (MusterGround *ground, MusterMatchUnit *unit, const MusterOrder *order)
{
  MusterMatchUnit *enemy = find_enemy (ground, unit, order, get_range (unit, order));

  if (enemy != NULL) {
    fight (unit, order, enemy);
    return TRUE;
  }
  enemy = find_enemy (ground, unit, order, unit->placed.unit.sight);
  if (enemy != NULL)
    approach (ground, unit, order, enemy, muster_placed_unit_get_cell (&enemy->placed));
  return enemy != NULL;
}

/* GAE master stops where it is. The other engines go on to the corpse, and so leave the cell that
 * the enemy's last projectiles fly to. */
static void
go_on_after_kill (MusterGround *ground, MusterMatchUnit *unit, const MusterOrder *order,
                  const MusterMatchUnit *dead)
{
  const gboolean walks = unit->placed.unit.engine != MUSTER_ENGINE_GAE && !unit->type->is_rooted;

  unit->evades = walks && order->holds_ground;
  if (!walks || unit->orders->len > 1 || order->command.move == NULL ||
      (!engage (ground, unit, order) &&
       muster_walk (ground, unit, order->command.move,
                    (MusterGoal){ .cell = muster_placed_unit_get_mid (&dead->placed) }) ==
         MUSTER_WALK_ARRIVED))
    muster_match_unit_end_order (unit);
}

void
muster_choose_attack (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order)
{
  MusterMatchUnit *target = muster_ground_get (ground, order->target);

  if (target == NULL) {
    if (!engage (ground, unit, order) &&
        muster_walk (ground, unit, order->command.move, (MusterGoal){ .cell = order->cell }) ==
          MUSTER_WALK_ARRIVED)
      muster_match_unit_end_with (unit, MUSTER_DEED_ARRIVED);
  } else if (target->hp == 0 && !order->is_endless) {
    go_on_after_kill (ground, unit, order, target);
  } else if (order->ignores_range || is_within (unit, target, get_range (unit, order))) {
    fight (unit, order, target);
  } else if (order->holds_ground) {
    muster_match_unit_stop (unit, MUSTER_PAUSE_NONE);
  } else {
    approach (ground, unit, order, target, muster_placed_unit_get_mid (&target->placed));
  }
}

void
muster_choose_attack_stopped (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order)
{
  MusterMatchUnit *enemy = find_enemy (ground, unit, order, get_range (unit, order));

  if (enemy != NULL)
    fight (unit, order, enemy);
  else
    muster_match_unit_use (unit, order->command.stop);
}

/* The unit's progress counts its arrivals. After an odd number it is on its way back. */
void
muster_choose_patrol (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order)
{
  const MusterGoal goal = { .cell = unit->progress % 2 == 0 ? order->cell : unit->entrant.cell };

  if (!engage (ground, unit, order) &&
      muster_walk (ground, unit, order->command.move, goal) == MUSTER_WALK_ARRIVED) {
    unit->progress++;
    muster_match_unit_note (unit, MUSTER_DEED_ARRIVED, 0);
    muster_match_unit_stop (unit, MUSTER_PAUSE_NONE);
  }
}

/* The unit's progress is 1 while it stands at its post. */
void
muster_choose_guard (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order)
{
  const MusterMatchUnit *ward = muster_ground_get (ground, order->target);
  const MusterCell post = ward != NULL ? muster_placed_unit_get_mid (&ward->placed) : order->cell;
  const gboolean was_there = unit->progress != 0;

  unit->progress = 0;
  if (engage (ground, unit, order))
    return;
  if (floor (muster_cell_distance (muster_placed_unit_get_mid (&unit->placed), post)) >
        order->command.max_distance &&
      (ward == NULL || !muster_placed_unit_touches (&unit->placed, &ward->placed)) &&
      muster_walk (ground, unit, order->command.move,
                   (MusterGoal){ .cell = post, .is_patient = TRUE }) != MUSTER_WALK_ARRIVED)
    return;
  unit->progress = 1;
  if (!was_there)
    muster_match_unit_note (unit, MUSTER_DEED_ARRIVED, 0);
  muster_match_unit_stop (unit, MUSTER_PAUSE_NONE);
}

/* GAE 0.3.2 applies a spell at the end of each skill cycle, and GAE master at its start time. */
void
muster_choose_spell (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order)
{
  const MusterSkillSpec *skill = order->command.work;
  const gboolean has_cast = unit->progress++ > 0;

  unit->victim = order->target != MUSTER_NOBODY ? muster_ground_get (ground, order->target) : unit;
  if (has_cast && unit->placed.unit.engine == MUSTER_ENGINE_GAE_0_3_2)
    muster_apply_effects (ground, unit, skill->effects, unit->victim, 0);
  if (unit->is_gone)
    return;
  muster_match_unit_face (unit, unit->victim);
  if (has_cast && (!order->command.repeats || unit->ep < skill->base.ep_cost))
    muster_match_unit_end_with (unit, MUSTER_DEED_FINISHED);
  else
    muster_match_unit_use (unit, skill);
}
