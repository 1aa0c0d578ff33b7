/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-renderer.h"
#include "muster-stage-model.h"

G_BEGIN_DECLS

/* muster_stage_paint() draws one instant of a stage model, with the options in MusterStageLook. */

typedef struct {
  GdkRGBA team;
  gboolean shows_footprint, shows_height, shows_ranges;
} MusterStageLook;

void muster_stage_paint (MusterRenderer *renderer, MusterStageModel *model, double time,
                         const MusterStageLook *look, const MusterCamera *camera);

G_END_DECLS
