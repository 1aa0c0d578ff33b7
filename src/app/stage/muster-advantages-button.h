/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-tree.h"

G_BEGIN_DECLS

/* Sets the upgrades, the level and the boosts that each faction of a tree is supposed to have. */
#define MUSTER_TYPE_ADVANTAGES_BUTTON (muster_advantages_button_get_type ())
G_DECLARE_FINAL_TYPE (MusterAdvantagesButton, muster_advantages_button, MUSTER, ADVANTAGES_BUTTON,
                      AdwBin)

/* It is called once. */
void muster_advantages_button_follow (MusterAdvantagesButton *self, MusterTree *tree);
/* Has it open with @faction (nullable). */
void muster_advantages_button_prefer (MusterAdvantagesButton *self, const MusterFaction *faction);

G_END_DECLS
