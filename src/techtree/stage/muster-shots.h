/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-skill-art.h"

G_BEGIN_DECLS

/* A MusterShot is what one blow or spell sends at its target: a projectile, a splash and a
 * sound. */
typedef struct {
  const MusterParticleValues *projectile, *splash; /* both nullable */
  MusterFlight flight;                             /* its frames are 0 without a projectile */
  MusterPoint mark;
  GPtrArray *sounds; /* of MusterAsset: those of the impact */
} MusterShot;

/* Returns: (transfer full): an empty array of MusterShot. */
GArray *muster_shots_new (void);
/* Appends a MusterShot to @shots for each event of @skill, zeroed if the event is not a shot.
 * Also adds an emitter for each projectile's offset. */
void muster_shots_read (GArray *shots, MusterStageModel *stage_model, MusterUnit *unit,
                        const MusterNode *skill, const MusterSkillValues *values,
                        const MusterPlacedUnit *placed, const MusterPlacedUnit *target);
/* Widens the camera's view in @state to include the flights of @shots. */
void muster_shots_frame (const GArray *shots, MusterStageState *state);
/* Adds the timeline marks for a flight that starts at @launch. A miss lasts until @end. */
void muster_shot_add_marks (const MusterShot *self, GArray *marks, gint64 launch, gint64 end,
                            MusterTimeSpan span);
/* Schedules the shot's projectile and splash for a launch in @frame. */
void muster_shot_schedule (const MusterShot *self, MusterEffects *effects, gint64 frame);
gboolean muster_event_is_shot (const MusterEvent *event);

G_END_DECLS
