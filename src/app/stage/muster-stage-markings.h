/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-stage-painter.h"

G_BEGIN_DECLS

/* Draws the footprint, the rings and the other guides that are no part of what the game shows. */
void muster_stage_draw_markings (MusterRenderer *renderer, const MusterStageState *state,
                                 const MusterStageLook *look, const MusterCamera *camera);
/* Returns the markup that names the kinds of ring that are drawn, each in its color. */
char *muster_stage_dup_legend (const MusterStageState *state, const MusterStageLook *look);

G_END_DECLS
