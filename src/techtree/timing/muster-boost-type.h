/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-upgrades.h"

G_BEGIN_DECLS

/* A MusterBoostType is the <attack-boost> of a MegaGlest skill, as plain values. */

typedef struct {
  /* The interned "faction/unit/name". Boosts with the same key count once, unless they add up. */
  const char *key;
  int radius;
  gboolean adds_up;
  gboolean reaches_self, reaches_friends, reaches_foes;
  GStrv unit_names, tags; /* if both are empty, it is for any unit */
  MusterEnhancement enhancement;
} MusterBoostType;

/* Returns: (transfer full) (nullable): the boost of @skill (nullable), which is one of @unit's. */
MusterBoostType *muster_boost_type_read (MusterUnit *unit, const MusterNode *skill);
void muster_boost_type_free (MusterBoostType *self);
/* Checks whether the boost is for a unit with this @name and these @tags. */
gboolean muster_boost_type_is_for (const MusterBoostType *self, const char *name, GStrv tags);
/* Returns: (transfer full): the keys of the boosts that @bonuses (nullable) assume for @unit. */
GStrv muster_bonuses_list_boost_keys (const MusterBonuses *bonuses, MusterUnit *unit);

G_END_DECLS
