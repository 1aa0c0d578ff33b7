/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-skill-timing.h"

G_BEGIN_DECLS

/* Whether a move's animation keeps pace with the ground. */

typedef enum {
  MUSTER_GAIT_UNKNOWN, /* the model shows no stride, or the unit does not move */
  MUSTER_GAIT_GRIPS,
  MUSTER_GAIT_GLIDES, /* the ground passes faster than the feet */
  MUSTER_GAIT_SPINS,  /* the feet go faster than the ground */
} MusterGaitKind;

typedef struct {
  MusterGaitKind kind;
  double ratio;   /* the feet's pace over the ground's */
  int anim_speed; /* the one that matches best */
} MusterGait;

/* @stride is in cells for one animation cycle; 0 if there is none. */
MusterGait muster_gait_compute (const MusterSkillTiming *move, double stride);
/* Returns: (transfer full) */
char *muster_gait_describe (MusterGait self);

G_END_DECLS
