/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-asset.h"
#include "muster-reach.h"

G_BEGIN_DECLS

/* A MusterStageState is what is on the stage at one instant, apart from particles. */

/* One instant of a unit's animation. */
typedef struct {
  MusterAsset *model; /* unowned; NULL if the skill names none */
  double progress;    /* of the animation */
  MusterPlayMode mode;
  double alpha;
  double cells;             /* walked so far */
  double work;              /* from 0 to 1; negative if the skill has no job */
  const MusterEvent *event; /* the latest hit or launch, for a few frames; else NULL */
  gboolean sounding;        /* TRUE for a few frames after a sound starts */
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

/* An area marked on the ground: a circle, clipped to a square. */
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
  gboolean uses_health;  /* whether the unit's hit points change what is shown */
  MusterPoint low, high; /* the corners of the box that the camera must show */
  const char *remarks;   /* nullable: extra text for the user; owned by the stage model */
} MusterStageState;

/* Returns an actor at @placed, with full hit points and a zeroed moment. */
MusterActor muster_actor_of (MusterUnit *unit, const MusterPlacedUnit *placed);
void muster_actor_face (MusterActor *self, MusterPoint place);
MusterRing muster_ring_of_range (const MusterPlacedUnit *placed, int range);

/* Widens the box that the camera must show to include @place, with @margin around it. */
void muster_stage_state_include (MusterStageState *self, MusterPoint place, double margin);
/* Widens the camera's box to include @actor. Its size comes from @model (nullable), and not from
 * the model of its current moment, so that the camera stays still. */
void muster_stage_state_include_actor (MusterStageState *self, const MusterActor *actor,
                                       MusterAsset *model);

G_END_DECLS
