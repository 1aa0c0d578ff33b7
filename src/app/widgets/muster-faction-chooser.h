/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-tree.h"

G_BEGIN_DECLS

/* MusterFactionChooser is a drop-down of a tree's factions. It keeps its choice for as long as the
 * tree has that faction.
 * Signal "chosen": the choice or the list of factions has changed. */
#define MUSTER_TYPE_FACTION_CHOOSER (muster_faction_chooser_get_type ())
G_DECLARE_FINAL_TYPE (MusterFactionChooser, muster_faction_chooser, MUSTER, FACTION_CHOOSER, AdwBin)

/* Lists the factions of @tree and keeps the list up to date. @offers_all adds the entry "All
 * Factions". Call this only once. */
void muster_faction_chooser_follow (MusterFactionChooser *self, MusterTree *tree,
                                    gboolean offers_all);
/* Returns: (transfer none) (nullable): the chosen faction, or NULL if "All Factions" is chosen or
 * the tree has no factions. */
MusterFaction *muster_faction_chooser_get (MusterFactionChooser *self);
/* @faction is nullable. */
void muster_faction_chooser_set (MusterFactionChooser *self, const MusterFaction *faction);

G_END_DECLS
