/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-ground.h"

G_BEGIN_DECLS

/* These are the commands stop and move. Each function makes the choice of @unit at the end of a
 * skill cycle, for its @order. */

void muster_choose_stop (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order);
void muster_choose_move (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order);

G_END_DECLS
