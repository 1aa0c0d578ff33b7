/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-unit-values.h"

G_BEGIN_DECLS

/* A unit on the map, and what its attack does to another there. */

/* How high above the ground both engines keep what flies. */
#define MUSTER_AIR_HEIGHT 5

typedef struct {
  MusterUnitValues unit;
  int x, z; /* its position, which is the least corner of its cells */
} MusterPlacedUnit;

/* @target in a line along +X from @attacker. A @distance of 1 has them touch. */
MusterPlacedUnit muster_placed_unit_facing (const MusterPlacedUnit *attacker,
                                            MusterUnitValues target, int distance);
/* The middle of its cells, at its feet. */
MusterPoint muster_placed_unit_get_center (const MusterPlacedUnit *self);
/* Where its own particles start, and where shots at it end. */
MusterPoint muster_placed_unit_get_anchor (const MusterPlacedUnit *self);
MusterPoint muster_placed_unit_get_mark (const MusterPlacedUnit *self);

gboolean muster_attack_hits_field (const MusterSkillValues *attack, const MusterUnitValues *target);
gboolean muster_placed_unit_has_in_range (const MusterPlacedUnit *self,
                                          const MusterPlacedUnit *target, int range);
/* Whether a boost of @radius reaches @other. */
gboolean muster_placed_unit_is_within (const MusterPlacedUnit *self, const MusterPlacedUnit *other,
                                       int radius);
/* The frames from @blow to its impact: 0 unless it flies, and MUSTER_NEVER if it flies past. */
gint64 muster_blow_count_flight (const MusterEvent *blow, const MusterPlacedUnit *attacker,
                                 const MusterPlacedUnit *target);
/* A blow at @target lands on its position, and a splash can hit a large unit several times.
 * Returns: (transfer full): of double: for each hit on @victim, its distance from the impact. */
GArray *muster_attack_list_hits (const MusterSkillValues *attack, const MusterPlacedUnit *target,
                                 const MusterPlacedUnit *victim);

G_END_DECLS
