/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-reach.h"
#include "muster-skill-timing.h"

G_BEGIN_DECLS

/* All that a duel needs of a unit, as plain values that any thread may use. */

typedef struct {
  MusterSkillTiming timing; /* with its trajectories */
  int unboosted_strength;
  guint32 offset; /* of its <skill> */
} MusterAttack;

typedef struct {
  MusterUnitValues unit; /* its armor type is the fighter's own copy */
  GArray *attacks;       /* of MusterAttack, in the order in which the engine would pick */
  gint64 pause;          /* the cycle in which it waits for energy */
  gboolean is_rooted;
} MusterFighter;

/* With @skill (nullable), that is its only attack. */
MusterFighter muster_fighter_read (MusterUnit *unit, const MusterNode *skill, MusterBasis basis);
void muster_fighter_clear (MusterFighter *self);
/* Returns: (transfer none) (nullable): the first that can hit @target's field. */
const MusterAttack *muster_fighter_find_attack (const MusterFighter *self,
                                                const MusterUnitValues *target);
/* Returns: (transfer none) (nullable): the skill that an order to attack uses first. */
const MusterNode *muster_unit_find_main_attack (MusterUnit *unit);

/* The same against @target; the main attack if none can hit that. */
const MusterNode *muster_unit_find_attack_on (MusterUnit *unit, MusterUnit *target);

/* A tree's damage multipliers, copied. */
typedef GHashTable MusterMultipliers;

/* @tree is nullable. Returns: (transfer full) */
MusterMultipliers *muster_multipliers_read (MusterTree *tree);
double muster_multipliers_get (MusterMultipliers *self, const MusterAttack *attack,
                               const MusterUnitValues *target);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MusterFighter, muster_fighter_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterMultipliers, g_hash_table_unref)

G_END_DECLS
