/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-attack-orders.h"

#include "muster-live-effects.h"
#include "muster-walking.h"

/* An idle unit acts on what it sees after REACTION_FRAMES, or after one stop cycle if it has last
 * done so within ALERT_FRAMES. */
#define REACTION_FRAMES 13
#define ALERT_FRAMES 160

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

/* A unit picks the enemy of the lowest rank, and of equals the one with the first cell. That is the
 * nearest that can attack. Among the others, MegaGlest does not heed the distance. */
static gint64
rank_enemy (const MusterMatchUnit *unit, const MusterMatchUnit *enemy)
{
  const gint64 distance = muster_cell_square_distance (enemy->mid, unit->mid);

  if (enemy->type->attacks->len > 0)
    return distance;
  return G_MAXINT64 / 2 + (muster_match_unit_is_megaglest (unit) ? 0 : distance);
}

static gboolean
has_earlier_cell (const MusterMatchUnit *a, const MusterMatchUnit *b)
{
  return a->placed.x != b->placed.x ? a->placed.x < b->placed.x : a->placed.z < b->placed.z;
}

/* Finds the enemy within @range that @attack can hit, or with a NULL @attack any enemy.
 * Returns: (transfer none) (nullable) */
static MusterMatchUnit *
find_enemy (const MusterGround *ground, MusterMatchUnit *unit, const MusterSkillSpec *attack,
            int range)
{
  const gint64 own_reach = (gint64) range + MAX (unit->placed.unit.size, 1) + 1;
  MusterMatchUnit *found = NULL;
  gint64 best = G_MAXINT64;

  for (guint i = 0; i < ground->units->len; i++) {
    MusterMatchUnit *other = g_ptr_array_index (ground->units, i);
    gint64 rank;

    if (other->team == unit->team || other->hp == 0 ||
        MAX (ABS (other->mid.x - unit->mid.x), ABS (other->mid.z - unit->mid.z)) >
          own_reach + other->placed.unit.size)
      continue;
    rank = rank_enemy (unit, other);
    if ((rank < best || (found != NULL && rank == best && has_earlier_cell (other, found))) &&
        muster_match_unit_is_alive (other) && !other->type->is_deposit &&
        (attack == NULL || muster_attack_hits_field (&attack->base, &other->placed.unit)) &&
        is_within (unit, other, range)) {
      found = other;
      best = rank;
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

/* Attacks an enemy in range, or else walks towards one within @sight. Returns FALSE if there is
 * none. */
static gboolean
engage (MusterGround *ground, MusterMatchUnit *unit, const MusterOrder *order, int sight)
{
  MusterMatchUnit *enemy = find_enemy (ground, unit, order->command.work, get_range (unit, order));

  if (enemy != NULL) {
    fight (unit, order, enemy);
    return TRUE;
  }
  enemy = sight >= 0 ? find_enemy (ground, unit, order->command.work, sight) : NULL;
  if (enemy != NULL)
    approach (ground, unit, order, enemy, muster_placed_unit_get_cell (&enemy->placed));
  return enemy != NULL;
}

static void
attack_ground (MusterGround *ground, MusterMatchUnit *unit, const MusterOrder *order)
{
  const MusterGoal goal = { .cell = order->cell };
  /* Looking for enemies in sight is slow in a crowd, and only serves to choose a goal. */
  const int sight = muster_walk_heeds_goal (ground, unit, goal) ? unit->placed.unit.sight : -1;

  if (!engage (ground, unit, order, sight) &&
      muster_walk (ground, unit, order->command.move, goal) == MUSTER_WALK_ARRIVED)
    muster_match_unit_end_with (unit, MUSTER_DEED_ARRIVED);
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
      (!engage (ground, unit, order, unit->placed.unit.sight) &&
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
    attack_ground (ground, unit, order);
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
  MusterMatchUnit *enemy = find_enemy (ground, unit, order->command.work, get_range (unit, order));

  if (enemy != NULL)
    fight (unit, order, enemy);
  else
    muster_match_unit_use (unit, order->command.stop);
}

/* Returns FALSE unless the unit sees an enemy that @command attacks, or flees from. */
static gboolean
react (const MusterGround *ground, MusterMatchUnit *unit, const MusterCommandSpec *command)
{
  const gboolean is_armed = unit->type->attacks->len > 0;
  const gboolean suits = is_armed ? command->type == MUSTER_COMMAND_ATTACK ||
                                      command->type == MUSTER_COMMAND_ATTACK_STOPPED
                                  : command->type == MUSTER_COMMAND_MOVE;
  const MusterMatchUnit *enemy =
    suits && muster_command_spec_is_playable (command)
      ? find_enemy (ground, unit, is_armed ? command->work : NULL, unit->placed.unit.sight)
      : NULL;
  MusterOrder order = { .command = *command, .target = MUSTER_NOBODY };

  if (enemy == NULL)
    return FALSE;
  order.cell = muster_placed_unit_get_cell (&enemy->placed);
  if (!is_armed)
    order.cell =
      (MusterCell){ 2 * unit->placed.x - order.cell.x, 2 * unit->placed.z - order.cell.z };
  muster_match_unit_add_order (unit, &order);
  if (ground->frame - unit->last_reaction >= ALERT_FRAMES) {
    unit->next_choice = ground->frame + REACTION_FRAMES;
    unit->last_reaction = ground->frame;
  }
  return TRUE;
}

void
muster_choose_when_idle (MusterGround *ground, MusterMatchUnit *unit)
{
  muster_match_unit_stop (unit, MUSTER_PAUSE_NONE);
  for (guint i = 0; i < unit->type->commands->len; i++) {
    if (react (ground, unit, &g_array_index (unit->type->commands, MusterCommandSpec, i)))
      return;
  }
}

/* The unit's progress counts its arrivals. After an odd number it is on its way back. */
void
muster_choose_patrol (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order)
{
  const MusterGoal goal = { .cell = unit->progress % 2 == 0 ? order->cell : unit->entrant.cell };

  if (!engage (ground, unit, order, unit->placed.unit.sight) &&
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
  if (engage (ground, unit, order, unit->placed.unit.sight))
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
