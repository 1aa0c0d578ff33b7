/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-carry-orders.h"

#include "muster-walking.h"

/* Returns: (transfer none) (nullable): the nearest unit that wants to board @carrier. */
static MusterMatchUnit *
find_passenger (const MusterGround *ground, const MusterMatchUnit *carrier, double *distance)
{
  MusterMatchUnit *found = NULL;

  *distance = INFINITY;
  for (guint i = 0; i < ground->units->len; i++) {
    MusterMatchUnit *unit = g_ptr_array_index (ground->units, i);
    const MusterOrder *order = muster_match_unit_get_order (unit);
    const double away = muster_cell_distance (muster_placed_unit_get_mid (&unit->placed),
                                              muster_placed_unit_get_mid (&carrier->placed));

    if (order != NULL && order->command.type == MUSTER_COMMAND_LOAD &&
        order->target == carrier->id && away < *distance) {
      *distance = away;
      found = unit;
    }
  }
  return found;
}

/* Returns how many units @carrier holds, and sets *@first to one of them or to NULL. */
static int
count_aboard (const MusterGround *ground, const MusterMatchUnit *carrier, MusterMatchUnit **first)
{
  int count = 0;

  *first = NULL;
  for (guint i = ground->units->len; i > 0; i--) {
    if (muster_ground_get (ground, (int) i - 1)->carrier == carrier) {
      *first = muster_ground_get (ground, (int) i - 1);
      count++;
    }
  }
  return count;
}

static void
walk_up_to (MusterGround *ground, MusterMatchUnit *unit, const MusterOrder *order,
            const MusterMatchUnit *other, gboolean is_patient)
{
  const MusterGoal goal = { .cell = muster_placed_unit_get_mid (&other->placed),
                            .beside = &other->placed,
                            .is_patient = is_patient };

  /* The other unit walks too, so the way is planned anew at each step. */
  g_array_set_size (unit->path, 0);
  if (order->command.move == NULL || muster_placed_unit_touches (&unit->placed, &other->placed) ||
      muster_walk (ground, unit, order->command.move, goal) == MUSTER_WALK_ARRIVED)
    muster_match_unit_stop (unit, MUSTER_PAUSE_NONE);
}

void
muster_choose_load (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order)
{
  const MusterUnitValues *values = &unit->placed.unit;
  MusterMatchUnit *passenger, *aboard;
  double distance;

  if (order->target != MUSTER_NOBODY) {
    walk_up_to (ground, unit, order, muster_ground_get (ground, order->target), TRUE);
    return;
  }
  passenger = find_passenger (ground, unit, &distance);
  if (passenger == NULL || count_aboard (ground, unit, &aboard) >= order->command.capacity) {
    muster_match_unit_end_with (unit, MUSTER_DEED_FINISHED);
  } else if (order->ignores_range ||
             distance < muster_carrier_get_range (values, &order->command.work->base)) {
    muster_match_unit_board (passenger, unit);
    muster_match_unit_note (unit, MUSTER_DEED_BOARDED, 0);
    muster_match_unit_use (unit, order->command.work);
  } else {
    walk_up_to (ground, unit, order, passenger, FALSE);
  }
}

/* The unit's first unload skill sets the pace, whichever the command names. */
static void
start_unloading (MusterMatchUnit *unit, const MusterOrder *order)
{
  const MusterSkillSpec *first = muster_unit_type_find_skill (unit->type, MUSTER_SKILL_UNLOAD);

  if (muster_match_unit_use (unit, order->command.work))
    unit->next_choice = *unit->frame + muster_match_unit_time (unit, first)->cycle;
}

/* The unit's progress is 1 once it has arrived. */
void
muster_choose_unload (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order)
{
  MusterMatchUnit *passenger;
  MusterCell cell;

  if (unit->progress == 0 && order->command.move != NULL &&
      muster_walk (ground, unit, order->command.move, (MusterGoal){ .cell = order->cell }) !=
        MUSTER_WALK_ARRIVED)
    return;
  unit->progress = 1;
  count_aboard (ground, unit, &passenger);
  if (passenger == NULL) {
    muster_match_unit_end_with (unit, MUSTER_DEED_FINISHED);
  } else if (unit->skill != order->command.work) {
    start_unloading (unit, order);
  } else if (muster_ground_find_room (ground, &passenger->placed.unit, unit, &cell)) {
    muster_match_unit_alight (passenger, cell);
    muster_match_unit_note (unit, MUSTER_DEED_RELEASED, 0);
    start_unloading (unit, order);
  } else {
    muster_match_unit_stop (unit, MUSTER_PAUSE_BLOCKED);
  }
}
