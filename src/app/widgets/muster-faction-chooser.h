/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-tree.h"

G_BEGIN_DECLS

/* A drop-down of a tree's factions. The chosen one stays chosen for as long as the tree has it.
 *
 * Signal "chosen". */
#define MUSTER_TYPE_FACTION_CHOOSER (muster_faction_chooser_get_type ())
G_DECLARE_FINAL_TYPE (MusterFactionChooser, muster_faction_chooser, MUSTER, FACTION_CHOOSER, AdwBin)

/* It is called once. */
void muster_faction_chooser_follow (MusterFactionChooser *self, MusterTree *tree,
                                    gboolean offers_all);
/* Returns: (transfer none) (nullable): NULL for all of them, and if there is none. */
MusterFaction *muster_faction_chooser_get (MusterFactionChooser *self);
/* @faction is nullable. */
void muster_faction_chooser_set (MusterFactionChooser *self, const MusterFaction *faction);

G_END_DECLS
