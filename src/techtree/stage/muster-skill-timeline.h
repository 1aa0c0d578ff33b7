/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-gait.h"
#include "muster-skill-timing.h"
#include "muster-stage-model.h"

G_BEGIN_DECLS

/* One skill played on the engine's two clocks, with its target and its particles. It follows every
 * edit of the skill. */
#define MUSTER_TYPE_SKILL_TIMELINE (muster_skill_timeline_get_type ())
G_DECLARE_FINAL_TYPE (MusterSkillTimeline, muster_skill_timeline, MUSTER, SKILL_TIMELINE,
                      MusterStageModel)

MusterSkillTimeline *muster_skill_timeline_new (MusterStageSetup *setup);
/* @skill (nullable) is a MusterSkill. The job that it shows is the first of @command (nullable), a
 * MusterCommand that uses it, or else the first of any. */
void muster_skill_timeline_set_skill (MusterSkillTimeline *self, MusterElement *skill,
                                      MusterElement *command);
MusterElement *muster_skill_timeline_get_skill (MusterSkillTimeline *self);
MusterMoment muster_skill_timeline_get_moment (MusterSkillTimeline *self, double time);

/* Returns: (transfer none) (nullable): of the skill's last good state. */
const MusterSkillTiming *muster_skill_timeline_get_timing (MusterSkillTimeline *self);
/* Fails unless the skill is a move whose first model has loaded. */
gboolean muster_skill_timeline_get_gait (MusterSkillTimeline *self, MusterGait *gait);

G_END_DECLS
