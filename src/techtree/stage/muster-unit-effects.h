/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-skill-art.h"
#include "muster-skill-timing.h"

G_BEGIN_DECLS

/* These functions schedule the particle systems that run on a unit: those of its skill, its
 * wounds and its auras. */

/* A unit on the stage that particle systems run on. */
typedef struct {
  MusterStageModel *stage_model;
  MusterUnit *unit;
  MusterAnchor anchor;
  int hp, max_hp;
} MusterEffectHost;

/* Returns a host at @placed that faces @other, unless that is NULL. */
MusterEffectHost muster_effect_host_facing (MusterStageModel *stage_model, MusterUnit *unit,
                                            const MusterPlacedUnit *placed,
                                            const MusterPlacedUnit *other);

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

/* Schedules the particle systems of @skill. @runs is of MusterRun, and @model (nullable) has the
 * meshes that systems may start from.
 * Returns: (transfer full): of MusterSkillEffect. */
GArray *muster_effect_host_play_skill (const MusterEffectHost *self, const MusterNode *skill,
                                       const MusterSkillTiming *timing, const GArray *runs,
                                       MusterAsset *model);
/* Schedules the systems that run whatever the skill: damage particles, and GAE's emanations. */
void muster_effect_host_play_condition (const MusterEffectHost *self);
/* Schedules the particle file that the element @naming (nullable) names, from @frame on. @naming
 * is in the text of @owner. */
void muster_effect_host_play_file (const MusterEffectHost *self, MusterUnit *owner,
                                   const MusterNode *naming, gint64 frame);

G_END_DECLS
