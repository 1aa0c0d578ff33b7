/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-ground.h"

G_BEGIN_DECLS

/* These are the commands build and repair. An order with a product is for the site at its cell,
 * even before that exists. Each function makes the choice of @unit at the end of a skill cycle, for
 * its @order. */

void muster_choose_build (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order);
void muster_choose_repair (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order);
void muster_choose_build_self (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order);

G_END_DECLS
