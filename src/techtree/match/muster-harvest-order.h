/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-ground.h"

G_BEGIN_DECLS

/* This is the command harvest. The function makes the choice of @unit at the end of a skill cycle,
 * for its @order. */

void muster_choose_harvest (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order);

G_END_DECLS
