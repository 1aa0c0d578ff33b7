/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-ground.h"

G_BEGIN_DECLS

/* These are the commands that fight, and cast-spell. Each function makes the choice of @unit at the
 * end of a skill cycle, for its @order. */

void muster_choose_attack (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order);
void muster_choose_attack_stopped (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order);
void muster_choose_patrol (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order);
void muster_choose_guard (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order);
void muster_choose_spell (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order);
/* Has a unit without an order look round, and attack or flee from what it sees. */
void muster_choose_when_idle (MusterGround *ground, MusterMatchUnit *unit);

G_END_DECLS
