/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-ground.h"

G_BEGIN_DECLS

/* These functions walk a unit towards a goal, one step at each choice. MegaGlest searches greedily,
 * and GAE for the shortest way. */

typedef enum {
  MUSTER_WALK_ARRIVED, /* it stands on the goal, and has not chosen a skill yet */
  MUSTER_WALK_GOES_ON, /* it has stepped, or stops for a cycle since it is blocked */
  MUSTER_WALK_ENDED,   /* its order is dropped, for want of a way or of energy */
} MusterWalk;

typedef struct {
  MusterCell cell;
  const MusterPlacedUnit *beside; /* nullable: in GAE, any position that touches this will do */
  gboolean is_patient;            /* it never gives up */
} MusterGoal;

/* Returns FALSE if the unit's next move would be the same with any other goal as with @goal. */
gboolean muster_walk_heeds_goal (const MusterGround *ground, const MusterMatchUnit *unit,
                                 MusterGoal goal);
MusterWalk muster_walk (MusterGround *ground, MusterMatchUnit *unit, const MusterSkillSpec *skill,
                        MusterGoal goal);

G_END_DECLS
