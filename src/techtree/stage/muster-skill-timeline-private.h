/* SPDX-License-Identifier: GPL-3.0-or-later */

/* This header declares what the source files of MusterSkillTimeline share. */

#pragma once

#include "muster-duel.h"
#include "muster-shots.h"
#include "muster-skill-timeline.h"
#include "muster-unit-effects.h"

G_BEGIN_DECLS

struct _MusterSkillTimeline {
  MusterStageModel parent_instance;

  MusterElement *skill, *command;
  GSignalGroup *unit_signals;

  /* The skill as it was last read from a well-formed text. Do not use the nodes in these
   * members, which may be stale. */
  MusterSkillTiming timing; /* its events are NULL while there is no skill */
  MusterTrace trace;
  gint64 n_frames;
  gint64 job_frames; /* 0 without a job */
  char *job;

  MusterAnimation animation;
  MusterAnimation idle; /* while it waits for energy */
  GPtrArray *sounds;    /* for each event, an array of MusterAsset */
  GArray *effects;      /* of MusterSkillEffect */
  MusterPlacedUnit placed;
  int hp;
  gboolean uses_health;
  int boost_radius; /* negative without a boost */

  /* The unit that the skill attacks, boosts or repairs. */
  struct {
    MusterUnit *unit; /* NULL if there is none */
    MusterPlacedUnit placed;
    int distance;
    MusterAnimation idle, death;
    MusterSideLog log;
  } target;
  GArray *shots; /* of MusterShot, for each event; zeroed if the event is not a shot */

  double stride;       /* 0 if the model shows none */
  guint stride_serial; /* of the asset that @stride was measured in */
};

/* Returns: (transfer full): the frames (gint64) on which the event falls. */
GArray *muster_skill_timeline_list_frames (MusterSkillTimeline *self, guint event);

/* Returns: (transfer none): of MusterAsset: the sound files that play *@delay frames after the
 * event. The delay is MUSTER_NEVER for a projectile that does not arrive. */
const GPtrArray *muster_skill_timeline_get_sounds (MusterSkillTimeline *self, guint event,
                                                   gint64 *delay);

/* muster-skill-timeline-lanes.c */

void muster_skill_timeline_install_lanes (MusterTimelineModelClass *klass);

/* muster-skill-timeline-target.c */

/* Places the target and reads the shots at it, which the length of the timeline depends on. */
void muster_skill_timeline_read_target (MusterSkillTimeline *self, MusterUnit *unit,
                                        const MusterNode *skill);
/* Schedules the particles on both units, and traces the target's hit points. Call it once the
 * timeline's trace is made. */
void muster_skill_timeline_play_effects (MusterSkillTimeline *self, MusterUnit *unit,
                                         const MusterNode *skill);
void muster_skill_timeline_clear_target (MusterSkillTimeline *self);
/* Returns the frame of the first cycle's last impact, or 0. */
gint64 muster_skill_timeline_find_last_impact (const MusterSkillTimeline *self);
void muster_skill_timeline_add_target (const MusterSkillTimeline *self, double frame,
                                       MusterStageState *state);
/* Returns: (transfer full) (nullable): why the target would not be hit. */
char *muster_skill_timeline_dup_miss (const MusterSkillTimeline *self);

G_END_DECLS
