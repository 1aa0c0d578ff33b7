/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the files of MusterSkillTimeline share. */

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

  /* The last good state of the skill. The nodes in it are not valid. */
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

  /* The unit that it attacks, boosts or repairs. */
  struct {
    MusterUnit *unit; /* NULL if there is none */
    MusterPlacedUnit placed;
    int distance;
    MusterAnimation idle, death;
    MusterSideLog log;
  } target;
  GArray *shots; /* of MusterShot, for each event; zeroes for one that is none */

  double stride;       /* 0 if the model shows none */
  guint stride_serial; /* of the asset that it was measured in */
};

/* Returns: (transfer full): the frames (gint64) on which the event falls. */
GArray *muster_skill_timeline_list_frames (MusterSkillTimeline *self, guint event);

/* Returns: (transfer none): of MusterAsset: the files that the event plays, *@delay frames later.
 * That is MUSTER_NEVER for a projectile that does not arrive. */
const GPtrArray *muster_skill_timeline_get_sounds (MusterSkillTimeline *self, guint event,
                                                   gint64 *delay);

/* muster-skill-timeline-lanes.c */

void muster_skill_timeline_install_lanes (MusterTimelineModelClass *klass);

/* muster-skill-timeline-target.c */

/* Places the target and reads the shots at it, which the length of the timeline depends on. */
void muster_skill_timeline_read_target (MusterSkillTimeline *self, MusterUnit *unit,
                                        const MusterNode *skill);
/* Once there is a trace. */
void muster_skill_timeline_play_effects (MusterSkillTimeline *self, MusterUnit *unit,
                                         const MusterNode *skill);
void muster_skill_timeline_clear_target (MusterSkillTimeline *self);
/* The frame of the first cycle's last impact, or 0. */
gint64 muster_skill_timeline_find_last_impact (const MusterSkillTimeline *self);
void muster_skill_timeline_add_target (const MusterSkillTimeline *self, double frame,
                                       MusterStageState *state);
/* Returns: (transfer full) (nullable): why the target would not be hit. */
char *muster_skill_timeline_dup_miss (const MusterSkillTimeline *self);

G_END_DECLS
