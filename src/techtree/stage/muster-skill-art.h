/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-stage-model.h"
#include "muster-unit-type.h"

G_BEGIN_DECLS

/* These functions read a skill's art: its models and sounds. The MusterStageModel that is passed
 * to them keeps the assets. */

/* Returns: (transfer full) (nullable): the first model of @skill. */
MusterAsset *muster_skill_get_model (MusterUnit *unit, const MusterNode *skill);

/* Returns: (transfer full) (nullable): the model of a deposit of @resource, which is nullable too.
 */
MusterAsset *muster_resource_get_model (MusterTreeFile *resource);

typedef struct {
  MusterAsset *asset;
  gboolean banded;
  int low, high;
} MusterBandedModel;

/* Picks a model for @hp. The engine picks at random among the models that apply, but here they
 * take turns, by @repetition.
 * Returns: (transfer none) (nullable) */
MusterAsset *muster_models_pick (const GArray *models, double hp, guint repetition);
/* Returns: (transfer container): a MusterAsset for each file of @sound (nullable). The array is
 * empty unless the sound is enabled. */
GPtrArray *muster_sound_read_files (MusterStageModel *stage_model, MusterUnit *unit,
                                    const MusterNode *sound);
/* Picks one of @files in turn, by @repetition.
 * Returns: (transfer none) (nullable): NULL if there is no file, or it has not loaded. */
const MusterSound *muster_sounds_pick (const GPtrArray *files, guint repetition);

/* A skill's models, and the pace at which they play. */
typedef struct {
  MusterEngine engine;
  GArray *models;
  int anim_speed, stretch;
  gboolean is_death, fades;
} MusterAnimation;

/* @node (nullable) is the element of @skill. */
MusterAnimation muster_animation_read (MusterStageModel *stage_model, const MusterUnitType *type,
                                       const MusterSkillSpec *skill, const MusterNode *node);
void muster_animation_clear (MusterAnimation *self);
/* @frame counts from the start of the skill. */
MusterMoment muster_animation_get_moment (const MusterAnimation *self, double frame, double hp);

G_END_DECLS
