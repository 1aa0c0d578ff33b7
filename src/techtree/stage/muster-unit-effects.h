/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-script.h"
#include "muster-skill-art.h"

G_BEGIN_DECLS

/* These functions schedule the particle systems that run on a unit: those of its skill, its
 * wounds and its auras. */

/* An actor that particle systems run on. They follow its track. */
typedef struct {
  MusterStageModel *stage_model;
  const MusterScriptActor *actor;
  gint64 n_frames;       /* of the script */
  gboolean has_emitters; /* the user may drag its systems' offsets */
} MusterEffectHost;

/* One file among a skill's particles, and when it emits. */
typedef struct {
  char *name;
  guint number;   /* of its <particle-file>, from 1; 0 if the engine has no times for it */
  GArray *bursts; /* of MusterBurst */
} MusterSkillEffect;

typedef struct {
  gint64 cycle; /* the frame on which its animation cycle starts */
  gint64 start, end;
} MusterBurst;

/* Checks whether any particle system runs on the unit while it uses @skill. */
gboolean muster_skill_has_unit_effects (const MusterNode *skill, MusterEngine engine);
/* Checks whether any particle system on the unit during @skill depends on its hit points. */
gboolean muster_skill_effects_use_health (const MusterNode *skill, MusterEngine engine);

/* Schedules the particle systems of @skill, whose element is @node, for each of the actor's runs in
 * it. @model (nullable) has the meshes that systems may start from.
 * Returns: (transfer full): of MusterSkillEffect. */
GArray *muster_effect_host_play_skill (const MusterEffectHost *self, const MusterUnitType *type,
                                       const MusterSkillSpec *skill, const MusterNode *node,
                                       MusterAsset *model);
/* Schedules the systems that run whatever the skill: damage particles, GAE's emanations, and the
 * effects on the actor. */
void muster_effect_host_play_condition (const MusterEffectHost *self);
/* Reads the particle file that the element @naming (nullable) names in the text of @owner.
 * Returns: (transfer none) (nullable) */
const MusterParticleValues *muster_effect_host_read (const MusterEffectHost *self,
                                                     MusterUnit *owner, const MusterNode *naming);
/* Schedules @values (nullable) to emit from @start until @end. */
void muster_effect_host_play (const MusterEffectHost *self, const MusterParticleValues *values,
                              gint64 start, gint64 end);
/* Returns where the actor's systems start in @frame. */
MusterAnchor muster_effect_host_get_anchor (const MusterEffectHost *self, gint64 frame);

G_END_DECLS
