/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-bonuses-button.h"
#include "muster-stage-model.h"

G_BEGIN_DECLS

/* MusterStageBar is the bar above the stage, with what can be added and the view's controls.
 * Property: "model", a MusterStageModel. */
#define MUSTER_TYPE_STAGE_BAR (muster_stage_bar_get_type ())
G_DECLARE_FINAL_TYPE (MusterStageBar, muster_stage_bar, MUSTER, STAGE_BAR, GtkBox)

/* Shows or hides the button that leads from the form of a skill back to the command that plays,
 * or from an opening back to its faction. */
void muster_stage_bar_offer_way_back (MusterStageBar *self, gboolean is_offered);
/* Returns: (transfer none) */
MusterBonusesButton *muster_stage_bar_get_bonuses (MusterStageBar *self);

G_END_DECLS
