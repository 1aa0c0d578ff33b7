/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-enhancement.h"

G_BEGIN_DECLS

/* These functions read upgrades, levels and boosts from their files. Any thread may call them,
 * as long as nothing is being edited. */

/* Which values a figure is computed from. */
typedef enum {
  MUSTER_AS_WRITTEN,
  MUSTER_UPGRADED, /* with the bonuses of the unit's faction */
} MusterBasis;

/* Returns: (transfer none) (nullable): the child of @holder, an upgrade or a boost, that gives
 * @stat in MegaGlest. */
const MusterNode *muster_stat_find (const MusterNode *holder, MusterStat stat);
MusterEnhancement muster_megaglest_enhancement_read (const MusterNode *holder);
/* Reads the modifiers, multipliers and gains in @holder, such as a level or an effect. */
MusterEnhancement muster_gae_enhancement_read (const MusterNode *holder);
/* Checks whether @upgrade, which may be NULL, applies to @unit. */
gboolean muster_upgrade_affects (MusterTreeFile *upgrade, MusterUnit *unit);
/* Appends to @list the MusterEnhancement, or several, that @upgrade (nullable) gives @unit. */
void muster_upgrade_add_enhancements (MusterTreeFile *upgrade, MusterUnit *unit, GArray *list);

typedef struct {
  int kills;
  MusterEnhancement enhancement; /* only for GAE */
} MusterLevel;

/* Returns: (transfer full): of MusterLevel. */
GArray *muster_unit_read_levels (MusterUnit *unit);
guint muster_unit_count_levels (MusterUnit *unit);

/* Returns: (transfer full): "faction/unit/skill" for each boost that can reach a unit of @faction.
 */
GStrv muster_faction_list_boosts (const MusterFaction *faction, MusterTree *tree);
/* Returns: (transfer none) (nullable): the <attack-boost> that @name, a "faction/unit/skill",
 * refers to. */
const MusterNode *muster_tree_find_boost (MusterTree *tree, const char *name);

/* Reads the enhancements that @bonuses name. Leaves out any that are unknown or not for @unit. */
MusterEnhancements muster_unit_read_enhancements (MusterUnit *unit, const MusterBonuses *bonuses);
/* Returns the enhancements from the bonuses of @unit's faction, or none for MUSTER_AS_WRITTEN. */
MusterEnhancements muster_unit_get_enhancements (MusterUnit *unit, MusterBasis basis);
gboolean muster_unit_has_bonuses (MusterUnit *unit);
MusterUnitValues muster_unit_get_values_on (MusterUnit *unit, MusterBasis basis);

G_END_DECLS
