/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-track.h"
#include "muster-unit-type.h"

G_BEGIN_DECLS

/* A MusterScript is what happened in a match, as plain data. It points to the unit types of that
 * match. All its arrays are in the order of time. */

/* The end of something that has not ended. */
#define MUSTER_FAR_FUTURE (G_MAXINT64 / 4)

/* Why a unit is in a stop skill. */
typedef enum {
  MUSTER_PAUSE_NONE,
  MUSTER_PAUSE_ENERGY,
  MUSTER_PAUSE_BLOCKED,
} MusterPause;

/* A stretch of time in which a unit keeps using one skill, with its animation at one pace. */
typedef struct {
  gint64 start, end;
  const MusterUnitType *type;
  const MusterSkillSpec *skill; /* NULL while the unit is carried, or dead without a die skill */
  int stretch;                  /* of the animation, in 64ths */
  MusterPause pause;
} MusterSkillRun;

/* A number that holds from @frame on. */
typedef struct {
  gint64 frame;
  double value;
} MusterSample;

/* The time in which an effect is on a unit. Copies that overlap have one span. */
typedef struct {
  gint64 start, end;
  const MusterEffectType *effect;
  const MusterUnitType *source;
} MusterEffectSpan;

typedef enum {
  MUSTER_DEED_DELIVERY,
  MUSTER_DEED_FINISHED, /* a building, a repair, a product, an upgrade or a morph */
  MUSTER_DEED_BOARDED,
  MUSTER_DEED_RELEASED,
  MUSTER_DEED_ARRIVED,
  MUSTER_DEED_UPGRADED,
  MUSTER_DEED_PROMOTED,
  /* The deeds from here on end an order without success. */
  MUSTER_DEED_NO_ENERGY,
  MUSTER_DEED_NO_WAY,
  MUSTER_DEED_NO_ROOM,
  MUSTER_DEED_NO_STORE,
} MusterDeedKind;

static inline gboolean
muster_deed_is_failure (MusterDeedKind kind)
{
  return kind >= MUSTER_DEED_NO_ENERGY;
}

typedef struct {
  gint64 frame;
  MusterDeedKind kind;
  int amount; /* of a delivery */
} MusterDeed;

/* One blow or spell. */
typedef struct {
  gint64 frame;
  const MusterUnitType *type;
  const MusterSkillSpec *skill;
  guint event;          /* its position among the skill's events */
  MusterPoint from, to; /* the attacker's anchor and the target's mark */
  gint64 flight;        /* 0 without a projectile, and MUSTER_NEVER if that flies past */
} MusterStrike;

typedef struct {
  const MusterUnitType *type; /* the first */
  int team;
  gint64 death; /* the frame of its last turn, or MUSTER_NEVER */
  GArray *runs; /* of MusterSkillRun; the first starts when the actor appears */
  GArray *track;
  GArray *hp, *max_hp, *ep; /* of MusterSample */
  GArray *work;             /* likewise: the share of its job that is done, or −1 without a job */
  GArray *effects, *deeds, *strikes;
} MusterScriptActor;

typedef struct {
  GPtrArray *actors; /* of MusterScriptActor, in the order of their turns */
  gint64 n_frames;
} MusterScript;

MusterScript *muster_script_new (void);
void muster_script_free (MusterScript *self);
/* Returns: (transfer none) */
MusterScriptActor *muster_script_add_actor (MusterScript *self, const MusterUnitType *type,
                                            int team);

/* Returns: (transfer none) (nullable): the run in @frame; NULL before the actor appears. */
const MusterSkillRun *muster_script_actor_find_run (const MusterScriptActor *self, double frame);
/* Returns the frame of the first deed of @kind, or MUSTER_NEVER. */
gint64 muster_script_actor_find_deed (const MusterScriptActor *self, MusterDeedKind kind);
/* Returns the frame in which the actor first uses a skill of @type, or MUSTER_NEVER. */
gint64 muster_script_actor_find_start (const MusterScriptActor *self, MusterSkillType type);

/* Converts @frames of the skill's own animation timing to the pace of this run. */
gint64 muster_skill_run_scale (const MusterSkillRun *self, gint64 frames);

/* Notes @value from @frame on, unless that is the last value already. */
void muster_samples_set (GArray *samples, gint64 frame, double value);
/* Returns the value in @frame, or the first value before that. @samples must not be empty. */
double muster_samples_get (const GArray *samples, double frame);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterScript, muster_script_free)

G_END_DECLS
