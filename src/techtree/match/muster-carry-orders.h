/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-ground.h"

G_BEGIN_DECLS

/* These are GAE's commands load and unload. A passenger has a load order too, whose target is its
 * carrier. Each function makes the choice of @unit at the end of a skill cycle, for its @order. */

void muster_choose_load (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order);
void muster_choose_unload (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order);

G_END_DECLS
