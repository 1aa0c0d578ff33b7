/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-ground.h"

G_BEGIN_DECLS

/* In MegaGlest, a skill can boost the units around its user. */

/* Gives each unit the boosts that reach it now, and takes away those that no longer do. */
void muster_update_boosts (MusterGround *ground);

G_END_DECLS
