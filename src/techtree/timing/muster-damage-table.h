/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-tree.h"

G_BEGIN_DECLS

/* MusterMultipliers is a copy of a tree's damage multipliers, which any thread may use. */
typedef GHashTable MusterMultipliers;

/* Reads the damage multipliers of @tree. The table is empty if @tree is NULL.
 * Returns: (transfer full) */
MusterMultipliers *muster_multipliers_read (MusterTree *tree);
/* Both types are nullable. */
double muster_multipliers_get (MusterMultipliers *self, const char *attack_type,
                               const char *armor_type);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterMultipliers, g_hash_table_unref)

G_END_DECLS
