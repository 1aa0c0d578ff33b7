/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-produce-orders.h"

/* Further products of one order are left out. */
#define MAX_BATCH 16

/* Counts the cycle that has ended, and starts the next if any is left. Returns whether the job is
 * done. */
static gboolean
count_cycle (MusterMatchUnit *unit, const MusterOrder *order)
{
  const gint64 cycles = muster_timing_produce_cycles (
    unit->placed.unit.engine, order->product != NULL ? order->product->values.time : order->time,
    order->command.type == MUSTER_COMMAND_UPGRADE);

  unit->progress = unit->skill == order->command.work ? unit->progress + 1 : 0;
  muster_match_unit_note_work (unit, (double) unit->progress / (double) cycles);
  if (unit->progress < cycles)
    muster_match_unit_use (unit, order->command.work);
  return unit->progress >= cycles;
}

/* Returns FALSE if there is no room. The product walks to the order's cell, the meeting point. */
static gboolean
release_product (MusterGround *ground, const MusterMatchUnit *unit, const MusterOrder *order)
{
  const MusterUnitValues *values = &order->product->values;
  const MusterCommandSpec *move =
    muster_unit_type_find_command (order->product, MUSTER_COMMAND_MOVE, NULL);
  MusterEntrant entrant = { .type = order->product,
                            .team = unit->team,
                            .hp = MAX (values->born_hp, 1),
                            .ep = values->born_ep };
  MusterMatchUnit *product;

  if (!muster_ground_find_room (ground, values, unit, &entrant.cell))
    return FALSE;
  product = muster_ground_add (ground, &entrant);
  if (move != NULL && move->move != NULL)
    muster_match_unit_add_order (
      product, &(MusterOrder){ .command = *move, .target = MUSTER_NOBODY, .cell = order->cell });
  return TRUE;
}

void
muster_choose_produce (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order)
{
  gboolean has_room = TRUE;

  if (!count_cycle (unit, order))
    return;
  for (int i = 0; order->product != NULL && i < MIN (order->command.batch, MAX_BATCH); i++)
    has_room &= release_product (ground, unit, order);
  muster_match_unit_end_with (unit, has_room ? MUSTER_DEED_FINISHED : MUSTER_DEED_NO_ROOM);
}

void
muster_choose_upgrade (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order)
{
  if (!count_cycle (unit, order))
    return;
  muster_match_unit_end_with (unit, MUSTER_DEED_FINISHED);
  for (guint i = 0; i < ground->units->len; i++) {
    MusterMatchUnit *other = g_ptr_array_index (ground->units, i);
    const MusterUnitType *upgraded = other->entrant.upgraded;

    if (upgraded != NULL && other->team == unit->team && muster_match_unit_is_alive (other)) {
      muster_match_unit_become (other, upgraded,
                                other->hp + upgraded->values.hp - other->type->values.hp);
      muster_match_unit_note (other, MUSTER_DEED_UPGRADED, 0);
    }
  }
}

void
muster_choose_morph (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order)
{
  const MusterUnitType *next = order->product;

  if (unit->skill != order->command.work &&
      !muster_ground_is_free (ground, &next->values, muster_placed_unit_get_cell (&unit->placed),
                              unit)) {
    muster_match_unit_end_with (unit, MUSTER_DEED_NO_ROOM);
  } else if (count_cycle (unit, order)) {
    muster_match_unit_end_with (unit, MUSTER_DEED_FINISHED);
    muster_match_unit_become (unit, next, unit->hp + next->base.max_hp - unit->type->base.max_hp);
  }
}
