/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-tree.h"

G_BEGIN_DECLS

/* Sets the upgrades, the level and the boosts that each faction of a tree is supposed to have. */
#define MUSTER_TYPE_BONUSES_BUTTON (muster_bonuses_button_get_type ())
G_DECLARE_FINAL_TYPE (MusterBonusesButton, muster_bonuses_button, MUSTER, BONUSES_BUTTON, AdwBin)

/* It is called once. */
void muster_bonuses_button_follow (MusterBonusesButton *self, MusterTree *tree);
/* Has it open with @faction (nullable). */
void muster_bonuses_button_prefer (MusterBonusesButton *self, const MusterFaction *faction);

G_END_DECLS
