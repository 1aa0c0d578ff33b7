/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-play.h"
#include "muster-shots.h"
#include "muster-unit-effects.h"

G_BEGIN_DECLS

/* MusterPlayArt is the models, sounds and particles of a play. Making it schedules the particle
 * systems of every actor in the stage model's effects. */

/* The art of one skill of one type. */
typedef struct {
  MusterAnimation animation;
  GPtrArray *sounds; /* for each event, an array of MusterAsset */
  GArray *shots;     /* of MusterShot, for each event */
  int boost_radius;  /* negative without a boost */
} MusterSkillArt;

/* A sound that starts in @frame. */
typedef struct {
  gint64 frame;
  const GPtrArray *files;
  guint repetition;
  gboolean is_impact;
} MusterSoundCue;

typedef struct {
  GHashTable *skills;    /* MusterSkillSpec → MusterSkillArt */
  GArray *cues;          /* of MusterSoundCue, in the order of time */
  GArray *shown_effects; /* of MusterSkillEffect: those of the skill of a close-up; nullable */
  gboolean uses_health;  /* the selected unit's hit points change what that close-up shows */
} MusterPlayArt;

/* Call this from the read() of @stage_model, while the play's files are as it read them. */
MusterPlayArt *muster_play_art_new (MusterStageModel *stage_model, const MusterPlay *play);
void muster_play_art_free (MusterPlayArt *self);
/* Returns: (transfer none): the art of a skill that the play uses or shows. */
const MusterSkillArt *muster_play_art_get (const MusterPlayArt *self, const MusterSkillSpec *skill);

/* Calls @func with each frame up to @end in which @event of the run's skill falls. */
void muster_skill_run_visit_event (const MusterSkillRun *self, guint event, gint64 end,
                                   void (*func) (gint64 frame, gpointer data), gpointer data);

G_END_DECLS
