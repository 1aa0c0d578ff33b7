/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-scenario.h"
#include "muster-stage-model.h"

G_BEGIN_DECLS

/* Returns: (transfer full) (nullable): the battle that is on the stage, or else a duel of its unit.
 * If there is no unit, it returns NULL and sets no error. */
MusterScenario *muster_stage_model_make_scenario (MusterStageModel *playing, GError **error);

G_END_DECLS
