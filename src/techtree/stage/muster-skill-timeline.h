/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-asset.h"
#include "muster-gait.h"
#include "muster-skill-timing.h"
#include "muster-timeline-model.h"

G_BEGIN_DECLS

/* One skill played on the engine's two clocks: the model of its timeline, and what the preview
 * shows and sounds at any instant. It follows every edit of the skill. */
#define MUSTER_TYPE_SKILL_TIMELINE (muster_skill_timeline_get_type ())
G_DECLARE_FINAL_TYPE (MusterSkillTimeline, muster_skill_timeline, MUSTER, SKILL_TIMELINE,
                      MusterTimelineModel)

typedef struct {
  MusterAsset *model; /* unowned; NULL if the skill names none */
  double progress;    /* of the animation */
  MusterPlayMode mode;
  double alpha;
  double cells;             /* walked so far */
  double work;              /* from 0 to 1; negative if the skill has no job */
  const MusterEvent *event; /* the latest hit or launch, for a few frames; else NULL */
  gboolean sounding;        /* likewise for a sound */
} MusterMoment;

MusterSkillTimeline *muster_skill_timeline_new (void);
/* @skill (nullable) is a MusterSkill. The job that it shows is the first of @command (nullable), a
 * MusterCommand that uses it, or else the first of any. */
void muster_skill_timeline_set_skill (MusterSkillTimeline *self, MusterElement *skill,
                                      MusterElement *command);
MusterElement *muster_skill_timeline_get_skill (MusterSkillTimeline *self);
MusterMoment muster_skill_timeline_get_moment (MusterSkillTimeline *self, double time);
/* Returns: (transfer container): the MusterSound of each sound that starts in (@from, @to]. */
GPtrArray *muster_skill_timeline_list_sounds (MusterSkillTimeline *self, double from, double to);
/* Why a model or a sound of the skill cannot be loaded, or NULL. */
char *muster_skill_timeline_dup_problem (MusterSkillTimeline *self);

/* Returns: (transfer none) (nullable): of the skill's last good state. */
const MusterSkillTiming *muster_skill_timeline_get_timing (MusterSkillTimeline *self);
/* Fails unless the skill is a move whose first model has loaded. */
gboolean muster_skill_timeline_get_gait (MusterSkillTimeline *self, MusterGait *gait);

/* Returns: (transfer full) (nullable): the first model of @skill. */
MusterAsset *muster_skill_get_model (MusterUnit *unit, const MusterNode *skill);

G_END_DECLS
