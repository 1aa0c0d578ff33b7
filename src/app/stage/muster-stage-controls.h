/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-stage-model.h"

G_BEGIN_DECLS

/* MusterStageControls edits a MusterStageSetup. It shows only the controls that affect what is on
 * the stage. */
#define MUSTER_TYPE_STAGE_CONTROLS (muster_stage_controls_get_type ())
G_DECLARE_FINAL_TYPE (MusterStageControls, muster_stage_controls, MUSTER, STAGE_CONTROLS, GtkBox)

void muster_stage_controls_show (MusterStageControls *self, MusterStageModel *model);

G_END_DECLS
