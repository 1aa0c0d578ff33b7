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

/* Returns: (transfer full): an empty array of MusterShot. */
GArray *muster_shots_new (void);
/* Adds one for each event of @skill, with zeroes for those that are no shot. Each projectile's
 * offset gets an emitter. */
void muster_shots_read (GArray *shots, MusterStageModel *stage_model, MusterUnit *unit,
                        const MusterNode *skill, const MusterSkillValues *values,
                        const MusterPlacedUnit *placed, const MusterPlacedUnit *target);
/* Has the camera take in their flights. */
void muster_shots_frame (const GArray *shots, MusterStageState *state);
/* The marks for a flight from @launch. One that misses lasts until @end. */
void muster_shot_add_marks (const MusterShot *self, GArray *marks, gint64 launch, gint64 end,
                            MusterTimeSpan span);
/* Has its effects play from a launch in @frame. */
void muster_shot_schedule (const MusterShot *self, MusterEffects *effects, gint64 frame);
gboolean muster_event_is_shot (const MusterEvent *event);

G_END_DECLS
