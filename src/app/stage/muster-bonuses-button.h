/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-tree.h"

G_BEGIN_DECLS

/* MusterBonusesButton lets the user choose the upgrades, level and boosts to assume for each
 * faction of a tree. */
#define MUSTER_TYPE_BONUSES_BUTTON (muster_bonuses_button_get_type ())
G_DECLARE_FINAL_TYPE (MusterBonusesButton, muster_bonuses_button, MUSTER, BONUSES_BUTTON, AdwBin)

/* Connects the button to @tree. Call this only once. */
void muster_bonuses_button_follow (MusterBonusesButton *self, MusterTree *tree);
/* Preselects @faction (nullable) in the button's popover. */
void muster_bonuses_button_prefer (MusterBonusesButton *self, const MusterFaction *faction);

G_END_DECLS
