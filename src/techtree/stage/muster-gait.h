/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-skill-timing.h"

G_BEGIN_DECLS

/* A MusterGait says whether the feet in a move's animation keep pace with the ground. */

typedef enum {
  MUSTER_GAIT_UNKNOWN, /* the model shows no stride, or the unit does not move */
  MUSTER_GAIT_GRIPS,
  MUSTER_GAIT_GLIDES, /* the ground passes faster than the feet */
  MUSTER_GAIT_SPINS,  /* the feet go faster than the ground */
} MusterGaitKind;

typedef struct {
  MusterGaitKind kind;
  double ratio;   /* the feet's pace over the ground's */
  int anim_speed; /* the animation speed that matches best */
} MusterGait;

/* @stride is the cells that the feet cover in one animation cycle, or 0 if the model shows none. */
MusterGait muster_gait_compute (const MusterSkillTiming *move, double stride);
/* Returns: (transfer full) */
char *muster_gait_describe (MusterGait self);

G_END_DECLS
