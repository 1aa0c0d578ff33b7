/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-stage-model.h"

G_BEGIN_DECLS

/* A skill's models and sounds. The stage model that reads them keeps the assets. */

/* Returns: (transfer full) (nullable): the first model of @skill. */
MusterAsset *muster_skill_get_model (MusterUnit *unit, const MusterNode *skill);

typedef struct {
  MusterAsset *asset;
  gboolean banded;
  int low, high;
} MusterBandedModel;

/* The engine picks at random among the models that apply. Here they take turns.
 * Returns: (transfer none) (nullable) */
MusterAsset *muster_models_pick (const GArray *models, double hp, guint repetition);
/* Returns: (transfer container): a MusterAsset for each file of @sound (nullable), if that is on.
 */
GPtrArray *muster_sound_read_files (MusterStageModel *stage_model, MusterUnit *unit,
                                    const MusterNode *sound);
/* These take turns too. Returns: (transfer none) (nullable): NULL also until it has loaded. */
const MusterSound *muster_sounds_pick (const GPtrArray *files, guint repetition);

/* A skill's models, and the pace at which they play. */
typedef struct {
  MusterEngine engine;
  GArray *models;
  int anim_speed, stretch;
  gboolean is_death, fades;
} MusterAnimation;

/* It follows the faction's bonuses. */
MusterAnimation muster_animation_read (MusterStageModel *stage_model, MusterUnit *unit,
                                       const MusterNode *skill);
/* The same for the unit's first skill of @type. */
MusterAnimation muster_animation_read_first (MusterStageModel *stage_model, MusterUnit *unit,
                                             MusterSkillType type);
void muster_animation_clear (MusterAnimation *self);
/* @frame counts from the start of the skill. */
MusterMoment muster_animation_get_moment (const MusterAnimation *self, double frame, double hp);

G_END_DECLS
