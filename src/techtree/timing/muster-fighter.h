/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-reach.h"
#include "muster-skill-timing.h"

G_BEGIN_DECLS

/* A MusterFighter holds all that a duel needs of a unit, as plain values that any thread may
 * use. */

typedef struct {
  MusterSkillTiming timing; /* with its trajectories */
  int unboosted_strength;
  guint32 offset; /* of its <skill> */
} MusterAttack;

typedef struct {
  MusterUnitValues unit; /* its armor type is the fighter's own copy */
  GArray *attacks;       /* of MusterAttack, in the order in which the engine would pick */
  gint64 pause;          /* the frames of its stop cycle, in which it waits for energy */
  gboolean is_rooted;
} MusterFighter;

/* Reads @unit with all its attacks, or with only @skill (nullable) if that is given. */
MusterFighter muster_fighter_read (MusterUnit *unit, const MusterNode *skill, MusterBasis basis);
void muster_fighter_clear (MusterFighter *self);
/* Returns: (transfer none) (nullable): the first attack that can hit @target's field. */
const MusterAttack *muster_fighter_find_attack (const MusterFighter *self,
                                                const MusterUnitValues *target);
/* Returns: (transfer none) (nullable): the skill that an order to attack uses first. */
const MusterNode *muster_unit_find_main_attack (MusterUnit *unit);

/* Returns the first attack skill that can hit @target, or the main attack if none can. */
const MusterNode *muster_unit_find_attack_on (MusterUnit *unit, MusterUnit *target);

/* A tree's damage multipliers, copied. */
typedef GHashTable MusterMultipliers;

/* Reads the damage multipliers of @tree. The table is empty if @tree is NULL.
 * Returns: (transfer full) */
MusterMultipliers *muster_multipliers_read (MusterTree *tree);
double muster_multipliers_get (MusterMultipliers *self, const MusterAttack *attack,
                               const MusterUnitValues *target);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MusterFighter, muster_fighter_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterMultipliers, g_hash_table_unref)

G_END_DECLS
