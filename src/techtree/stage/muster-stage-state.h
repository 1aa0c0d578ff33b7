/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-asset.h"
#include "muster-reach.h"

G_BEGIN_DECLS

/* What stands on the stage at one instant, particles aside. */

typedef struct {
  MusterAsset *model; /* unowned; NULL if the skill names none */
  double progress;    /* of the animation */
  MusterPlayMode mode;
  double alpha;
  double cells;             /* walked so far */
  double work;              /* from 0 to 1; negative if the skill has no job */
  const MusterEvent *event; /* the latest hit or launch, for a few frames; else NULL */
  gboolean sounding;        /* likewise for a sound */
} MusterMoment;

typedef struct {
  MusterUnit *unit; /* unowned */
  MusterMoment moment;
  MusterPoint position;
  double heading;
  int size, height;
  int hp, max_hp;
  gboolean shows_hp;
} MusterActor;

typedef enum {
  MUSTER_RING_RANGE,
  MUSTER_RING_SPLASH,
  MUSTER_RING_BOOST,
  MUSTER_N_RING_KINDS
} MusterRingKind;

/* On the ground: a circle, cut off by a square. */
typedef struct {
  MusterPoint center;
  double radius; /* 0 for none */
  double half_side;
} MusterRing;

typedef struct {
  MusterActor actors[2]; /* the unit, and its target */
  guint n_actors;
  MusterRing rings[MUSTER_N_RING_KINDS];
  int distance;          /* to the target; 0 without one */
  gboolean uses_health;  /* whether fewer hit points would show anything else */
  MusterPoint low, high; /* the corners of what the camera takes in */
  const char *remarks;   /* nullable: what else is to be said of it; the model's */
} MusterStageState;

/* At its place, with full hit points and no moment. */
MusterActor muster_actor_of (MusterUnit *unit, const MusterPlacedUnit *placed);
void muster_actor_face (MusterActor *self, MusterPoint place);
MusterRing muster_ring_of_range (const MusterPlacedUnit *placed, int range);

/* Both widen what the camera takes in. */
void muster_stage_state_include (MusterStageState *self, MusterPoint place, double margin);
/* By @model (nullable) and not that of the moment, so that the camera stays still. */
void muster_stage_state_include_actor (MusterStageState *self, const MusterActor *actor,
                                       MusterAsset *model);

G_END_DECLS
