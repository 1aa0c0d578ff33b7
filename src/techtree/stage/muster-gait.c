/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-gait.h"

#include <glib/gi18n.h>
#include <math.h>

/* A pace within this fraction counts as matching. A stride cannot be measured more exactly, and
 * the eye does not notice so small a difference. */
#define TOLERANCE 0.15
/* At this speed, an animation cycle takes a single frame. */
#define MAX_ANIM_SPEED 4000

/* Returns the middle one of the animation speeds whose cycle comes nearest to @frames. */
static int
find_anim_speed (MusterEngine engine, double frames)
{
  double least = INFINITY;
  int first = 1, last = 1;

  for (int speed = 1; speed <= MAX_ANIM_SPEED; speed++) {
    const gint64 cycle = muster_timing_animation (engine, speed);
    const double miss = cycle > 0 ? fabs ((double) cycle - frames) : INFINITY;

    if (miss < least)
      first = speed;
    if (miss <= least)
      last = speed;
    least = MIN (least, miss);
  }
  return (first + last) / 2;
}

MusterGait
muster_gait_compute (const MusterSkillTiming *move, double stride)
{
  const double frames = stride * (double) move->cycle;
  MusterGait gait = { .kind = MUSTER_GAIT_UNKNOWN };

  if (frames <= 0 || move->unit.flies)
    return gait;
  gait.anim_speed = find_anim_speed (move->unit.engine, frames);
  gait.ratio = move->animation > 0 ? frames / (double) move->animation : 0;
  if (fabs (gait.ratio - 1) <= TOLERANCE || gait.anim_speed == move->skill.anim_speed)
    gait.kind = MUSTER_GAIT_GRIPS;
  else
    gait.kind = gait.ratio < 1 ? MUSTER_GAIT_GLIDES : MUSTER_GAIT_SPINS;
  return gait;
}

char *
muster_gait_describe (MusterGait self)
{
  switch (self.kind) {
  case MUSTER_GAIT_GRIPS:
    return g_strdup (_ ("The feet keep pace with the ground"));
  case MUSTER_GAIT_GLIDES:
    return g_strdup_printf (_ ("The feet slide: %.0f%% too slow"), (1 - self.ratio) * 100);
  case MUSTER_GAIT_SPINS:
    return g_strdup_printf (_ ("The feet slide: %.0f%% too fast"), (self.ratio - 1) * 100);
  case MUSTER_GAIT_UNKNOWN:
  default:
    return g_strdup (_ ("The model shows no stride to match"));
  }
}
