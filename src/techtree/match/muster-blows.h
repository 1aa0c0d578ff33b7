/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-ground.h"

G_BEGIN_DECLS

/* These functions deal blows and cast spells, and land projectiles. */

/* Carries out @event of the skill that @unit is using, on its victim. */
void muster_strike (MusterGround *ground, MusterMatchUnit *unit, guint event);
/* Lands the projectiles that arrive in this frame. */
void muster_land_projectiles (MusterGround *ground);

G_END_DECLS
