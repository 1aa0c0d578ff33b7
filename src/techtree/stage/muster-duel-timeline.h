/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-stage-model.h"

G_BEGIN_DECLS

/* A MusterDuelTimeline plays a unit's duel with the setup's target, without random damage. The
 * duel is fought again after any edit. */
#define MUSTER_TYPE_DUEL_TIMELINE (muster_duel_timeline_get_type ())
G_DECLARE_FINAL_TYPE (MusterDuelTimeline, muster_duel_timeline, MUSTER, DUEL_TIMELINE,
                      MusterStageModel)

MusterDuelTimeline *muster_duel_timeline_new (MusterStageSetup *setup);
/* @skill (nullable) is the attack of the first side. */
void muster_duel_timeline_set_skill (MusterDuelTimeline *self, MusterElement *skill);
/* Returns: (transfer none) (nullable): how the duel ends, in words. */
const char *muster_duel_timeline_get_verdict (MusterDuelTimeline *self);

G_END_DECLS
