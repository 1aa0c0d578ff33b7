/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-skill-art.h"

G_BEGIN_DECLS

/* What a skill sends at its target: for each blow or spell, a projectile, a splash and a sound. */
typedef struct {
  const MusterParticleValues *projectile, *splash; /* both nullable */
  MusterFlight flight;                             /* its frames are 0 without a projectile */
  MusterPoint mark;
  GPtrArray *sounds; /* of MusterAsset: those of the impact */
} MusterShot;

/* For @event of @skill, from @stand to @target. Its offset gets an emitter. */
MusterShot muster_shot_read (MusterStageModel *keeper, MusterUnit *unit, const MusterNode *skill,
                             const MusterEvent *event, const MusterStand *stand,
                             const MusterStand *target);
void muster_shot_clear (MusterShot *self);
/* Has its effects play from a launch in @frame. */
void muster_shot_schedule (const MusterShot *self, MusterEffects *effects, gint64 frame);
gboolean muster_event_is_shot (const MusterEvent *event);

G_END_DECLS
