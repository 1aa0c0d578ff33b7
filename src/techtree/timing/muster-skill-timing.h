/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-timing.h"
#include "muster-unit.h"

G_BEGIN_DECLS

/* What a skill in a file does and when: the arithmetic of muster-timing.h, applied to elements. */

typedef enum {
  MUSTER_EVENT_HIT,
  MUSTER_EVENT_LAUNCH,
  MUSTER_EVENT_SOUND,
  MUSTER_EVENT_SPELL,
  MUSTER_EVENT_SHAKE,
  MUSTER_EVENT_SPAWN,
} MusterEventKind;

typedef struct {
  MusterEventKind kind;
  gint64 frame; /* in the first animation cycle */
  char key[64]; /* of its start time, below the skill */
  MusterTrigger trigger;
  const MusterNode *node; /* the sound or the projectile; else the skill */
  int percentage;         /* of the damage */
} MusterEvent;

typedef struct {
  MusterEngine engine;
  MusterSkillType type;
  int anim_speed;
  gint64 cycle; /* of a move, the straight step */
  gint64 diagonal, animation;
  gint64 event_period;
  gboolean progress_bound;
  MusterEnergy energy;
  GArray *events; /* of MusterEvent, in the order of the file */
} MusterSkillTiming;

MusterSkillTiming muster_skill_timing_read (MusterUnit *unit, const MusterNode *skill);
void muster_skill_timing_clear (MusterSkillTiming *self);
const char *muster_event_get_label (MusterEventKind kind);
gboolean muster_event_is_blow (const MusterEvent *event);
/* Whether an <animation> is for a range of hit points only. */
gboolean muster_animation_get_band (const MusterNode *animation, int *low, int *high);

typedef struct {
  gboolean reaches; /* whether the target is in a field that the attack covers */
  double mean;      /* of one animation cycle */
  double per_second;
  gint64 frames_to_kill; /* from the full range */
} MusterDamage;

/* Without @target (nullable), there is no armor and nothing to kill. */
MusterDamage muster_skill_get_damage (MusterUnit *unit, const MusterNode *skill,
                                      MusterUnit *target);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MusterSkillTiming, muster_skill_timing_clear)

G_END_DECLS
