/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-new-unit.h"

G_BEGIN_DECLS

/* MusterMakerChooser asks which unit of a faction is to make a new one. */
#define MUSTER_TYPE_MAKER_CHOOSER (muster_maker_chooser_get_type ())
G_DECLARE_FINAL_TYPE (MusterMakerChooser, muster_maker_chooser, MUSTER, MAKER_CHOOSER, GtkBox)

/* Offers the units that could make @blank, and chooses the likeliest. */
void muster_maker_chooser_offer (MusterMakerChooser *self, const MusterFaction *faction,
                                 MusterBlank blank);
/* Returns: (nullable): the name of the chosen unit, or NULL for nobody. */
const char *muster_maker_chooser_get_name (MusterMakerChooser *self);

G_END_DECLS
