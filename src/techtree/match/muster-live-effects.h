/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-ground.h"

G_BEGIN_DECLS

/* These functions put GAE's effects on units, and let them act and wear off. */

/* Applies @effects (of MusterEffectType) of @source to @unit, which is @distance from the impact.
 */
void muster_apply_effects (MusterGround *ground, MusterMatchUnit *source, const GPtrArray *effects,
                           MusterMatchUnit *unit, double distance);
/* Applies the emanations of @source to all units within their radii. */
void muster_emanate (MusterGround *ground, MusterMatchUnit *source);
/* Does what happens to @unit once a second: it regenerates, and its effects wear off. */
void muster_tick (MusterGround *ground, MusterMatchUnit *unit);
/* Checks whether its effects are costing @unit hit points. */
gboolean muster_match_unit_is_poisoned (const MusterMatchUnit *unit);

G_END_DECLS
