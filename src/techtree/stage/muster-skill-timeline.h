/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-gait.h"
#include "muster-skill-timing.h"
#include "muster-stage-model.h"

G_BEGIN_DECLS

/* A MusterSkillTimeline plays one skill on the engine's two clocks, the skill cycle and the
 * animation cycle, with its target and its particles. It follows every edit of the skill. */
#define MUSTER_TYPE_SKILL_TIMELINE (muster_skill_timeline_get_type ())
G_DECLARE_FINAL_TYPE (MusterSkillTimeline, muster_skill_timeline, MUSTER, SKILL_TIMELINE,
                      MusterStageModel)

MusterSkillTimeline *muster_skill_timeline_new (MusterStageSetup *setup);
/* @skill (nullable) is a MusterSkill. The timeline shows the progress of the first job of
 * @command (nullable), a MusterCommand that uses the skill, or without one the skill's first
 * job. */
void muster_skill_timeline_set_skill (MusterSkillTimeline *self, MusterElement *skill,
                                      MusterElement *command);
MusterElement *muster_skill_timeline_get_skill (MusterSkillTimeline *self);
MusterMoment muster_skill_timeline_get_moment (MusterSkillTimeline *self, double time);

/* Returns: (transfer none) (nullable): the timing as last read from a well-formed text. */
const MusterSkillTiming *muster_skill_timeline_get_timing (MusterSkillTimeline *self);
/* Returns FALSE unless the skill is a move whose first model has loaded. */
gboolean muster_skill_timeline_get_gait (MusterSkillTimeline *self, MusterGait *gait);

G_END_DECLS
