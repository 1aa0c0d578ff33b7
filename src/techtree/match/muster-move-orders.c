/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-move-orders.h"

#include "muster-walking.h"

/* The skill of a stop order may be of any type, so that it can be shown on its own. */
void
muster_choose_stop (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order)
{
  muster_match_unit_use (unit, order->command.stop);
}

void
muster_choose_move (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order)
{
  if (muster_walk (ground, unit, order->command.move, (MusterGoal){ .cell = order->cell }) ==
      MUSTER_WALK_ARRIVED)
    muster_match_unit_end_with (unit, MUSTER_DEED_ARRIVED);
}
