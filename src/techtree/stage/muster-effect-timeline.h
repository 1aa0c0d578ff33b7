/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-stage-model.h"

G_BEGIN_DECLS

/* A MusterEffectTimeline plays a particle file on its own, without a unit. */
#define MUSTER_TYPE_EFFECT_TIMELINE (muster_effect_timeline_get_type ())
G_DECLARE_FINAL_TYPE (MusterEffectTimeline, muster_effect_timeline, MUSTER, EFFECT_TIMELINE,
                      MusterStageModel)

MusterEffectTimeline *muster_effect_timeline_new (MusterStageSetup *setup);
/* @file is nullable. */
void muster_effect_timeline_set_file (MusterEffectTimeline *self, MusterTreeFile *file);

G_END_DECLS
