/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-ground.h"

G_BEGIN_DECLS

/* These are the commands produce, generate, upgrade and morph. Each function makes the choice of
 * @unit at the end of a skill cycle, for its @order. */

void muster_choose_produce (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order);
void muster_choose_upgrade (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order);
void muster_choose_morph (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order);

G_END_DECLS
