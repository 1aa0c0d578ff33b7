/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-asset.h"
#include "muster-box.h"
#include "muster-reach.h"

G_BEGIN_DECLS

/* A MusterStageState is what is on the stage at one instant, apart from particles. */

/* One instant of a unit's animation. */
typedef struct {
  MusterAsset *model; /* unowned; NULL if the skill names none */
  double progress;    /* of the animation */
  MusterPlayMode mode;
  double alpha;
  double work;              /* from 0 to 1; negative if the skill has no job */
  const MusterEvent *event; /* the latest hit or launch, for a few frames; else NULL */
  gboolean sounding;        /* TRUE for a few frames after a sound starts */
} MusterMoment;

typedef struct {
  const char *name;
  MusterUnit *unit; /* unowned; NULL for a stand-in or a deposit */
  int team;
  gboolean is_present; /* it has appeared, and is neither carried nor gone */
  gboolean is_deposit; /* its hit points are its amount */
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
  MUSTER_RING_BOOST, /* or an emanation */
  MUSTER_RING_SPOT,  /* a goal or a site */
  MUSTER_N_RING_KINDS
} MusterRingKind;

/* An area marked on the ground: a circle, clipped to a square. */
typedef struct {
  MusterRingKind kind;
  MusterPoint center;
  double radius;
  double half_side;
} MusterRing;

typedef struct {
  /* The stage model owns these two arrays, which its next state overwrites. */
  const MusterActor *actors; /* the first is the selected unit */
  const MusterRing *rings;
  guint n_actors, n_rings;
  const char *tallies;   /* nullable, and as short-lived: a line for each of the play's numbers */
  MusterPoint low, high; /* the corners of the box that the camera must show */
  gboolean is_overview;  /* the camera is to show the ground from above */
  MusterPoint walked;    /* by the first actor, whose emitters go with it */
} MusterStageState;

/* Widens the box that the camera must show to include @place, with @margin around it. */
void muster_stage_state_include (MusterStageState *self, MusterPoint place, double margin);
/* Widens the camera's box to include @actor. Its size comes from @model (nullable), and not from
 * the model of its current moment, so that the camera stays still. */
void muster_stage_state_include_actor (MusterStageState *self, const MusterActor *actor,
                                       MusterAsset *model);

G_END_DECLS
