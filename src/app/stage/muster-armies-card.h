/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-player.h"

G_BEGIN_DECLS

/* MusterArmiesCard edits the armies of the battle on the stage, and is hidden while there is none.
 * Property: "player", a MusterPlayer. */
#define MUSTER_TYPE_ARMIES_CARD (muster_armies_card_get_type ())
G_DECLARE_FINAL_TYPE (MusterArmiesCard, muster_armies_card, MUSTER, ARMIES_CARD, GtkBox)

G_END_DECLS
