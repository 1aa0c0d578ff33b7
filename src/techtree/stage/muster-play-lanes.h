/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-play-art.h"

G_BEGIN_DECLS

/* A MusterLane is a row of the timeline of a play. A close-up has lanes for the two clocks of its
 * skill, with the markers to drag. An opening has a lane for each producer, with a bar for each
 * step. Any other play has a lane for each actor, with a bar for each skill. */

typedef enum {
  MUSTER_LANE_CYCLE,
  MUSTER_LANE_ANIMATION,
  MUSTER_LANE_HITS,
  MUSTER_LANE_SOUNDS,
  MUSTER_LANE_ENERGY,
  MUSTER_LANE_PROGRESS,
  MUSTER_LANE_HIT_POINTS,
  MUSTER_LANE_PARTICLES,
  MUSTER_LANE_ACTOR,
  MUSTER_LANE_EFFECT,
  MUSTER_LANE_TALLY,
  MUSTER_LANE_PRODUCER,
} MusterLaneKind;

typedef struct {
  MusterLaneKind kind;
  const MusterScriptActor *actor;
  const MusterSkillEffect *particles;
  const MusterEffectType *effect;
  const MusterTally *tally;
  char *label;
} MusterLane;

/* Returns: (transfer full): of MusterLane. */
GArray *muster_play_list_lanes (const MusterPlay *play, const MusterPlayArt *art);
/* Appends the marks of @self that reach into @span. A bar in an actor's lane has the position of
 * its run as its id. */
void muster_lane_list_marks (const MusterLane *self, const MusterPlay *play,
                             const MusterPlayArt *art, MusterTimeSpan span, GArray *marks);

G_END_DECLS
