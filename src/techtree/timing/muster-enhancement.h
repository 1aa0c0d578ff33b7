/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-unit-values.h"

G_BEGIN_DECLS

/* A MusterEnhancement is what an upgrade, a level or a boost does to a unit's values.
 * docs/balance.md has the rules. */

typedef enum {
  MUSTER_STAT_MAX_HP,
  MUSTER_STAT_MAX_EP,
  MUSTER_STAT_HP_REGENERATION,
  MUSTER_STAT_EP_REGENERATION,
  MUSTER_STAT_SIGHT,
  MUSTER_STAT_ARMOR,
  /* The stats from here on belong to skills. */
  MUSTER_STAT_STRENGTH,
  MUSTER_STAT_RANGE,
  MUSTER_STAT_ATTACK_SPEED,
  MUSTER_STAT_MOVE_SPEED,
  MUSTER_STAT_PRODUCTION_SPEED,
  MUSTER_STAT_REPAIR_SPEED,
  MUSTER_STAT_HARVEST_SPEED,
  MUSTER_N_STATS
} MusterStat;

typedef struct {
  int value;
  gboolean is_percent; /* only in MegaGlest */
  int growth;          /* only in GAE: what its multiplier exceeds 1 by, in 64ths */
} MusterModifier;

/* One upgrade, level or boost. */
typedef struct {
  MusterModifier stats[MUSTER_N_STATS];
  int hp_gain, ep_gain; /* GAE's one-time gains */
} MusterEnhancement;

/* All enhancements of one unit, as arrays of MusterEnhancement. In MegaGlest every level has the
 * same effect, so only their number matters. In GAE, @boosts are the effects on the unit. */
typedef struct {
  GArray *upgrades, *levels, *boosts;
} MusterEnhancements;

MusterEnhancements muster_enhancements_new (void);
void muster_enhancements_clear (MusterEnhancements *self);
/* Changes @unit as if it had existed, with full hit points, before the upgrades were researched. */
void muster_enhancements_apply_to_unit (const MusterEnhancements *self, MusterUnitValues *unit);
void muster_enhancements_apply_to_skill (const MusterEnhancements *self, MusterEngine engine,
                                         MusterSkillValues *skill);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MusterEnhancements, muster_enhancements_clear)

G_END_DECLS
