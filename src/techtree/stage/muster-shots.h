/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-script.h"
#include "muster-skill-art.h"

G_BEGIN_DECLS

/* A MusterShot is what one blow or spell sends at its target: a projectile, a splash and a
 * sound. */
typedef struct {
  const MusterParticleValues *projectile, *splash; /* both nullable */
  GPtrArray *sounds;                               /* of MusterAsset: those of the impact */
} MusterShot;

/* Reads a MusterShot for each event of @skill, whose element is @node. It is zeroed if the event is
 * not a shot. With @example (nullable), each projectile gets an emitter on that way.
 * Returns: (transfer full) */
GArray *muster_shots_read (MusterStageModel *stage_model, const MusterUnitType *type,
                           const MusterSkillSpec *skill, const MusterNode *node,
                           const MusterStrike *example);
/* Returns the flight of the shot for @strike. Its frames are 0 without a projectile. */
MusterFlight muster_shot_fly (const MusterShot *self, const MusterStrike *strike);
/* Schedules the shot's projectile and splash. Returns the frame of the impact, or MUSTER_NEVER. */
gint64 muster_shot_schedule (const MusterShot *self, MusterEffects *effects,
                             const MusterStrike *strike);
/* Adds the timeline marks for the flight of @strike, if it has one. */
void muster_strike_add_flight_marks (const MusterStrike *self, GArray *marks, MusterTimeSpan span);

G_END_DECLS
