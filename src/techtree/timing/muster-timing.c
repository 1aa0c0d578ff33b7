/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-timing.h"

#include <math.h>

#include "muster-value.h"

/* A cycle at speed 1 takes this many frames. */
#define BASE_FRAMES 4000
#define GAE_MAX_FRAMES 4095
/* MegaGlest's progress counters are full at MG_FULL, and gain MG_GAIN a frame per point of
 * speed. */
#define MG_FULL 100000
#define MG_GAIN 25
/* If the variance allows more rolls than this, the mean is taken over evenly spaced ones. */
#define MAX_ROLLS 20001

static const float gae_rate = (1.0F / 100) / MUSTER_FRAMES_PER_SECOND;

static gint64
divide_up (gint64 dividend, gint64 divisor)
{
  return (dividend + divisor - 1) / divisor;
}

static gint64
truncate_safely (double value)
{
  return isnan (value) ? 0 : (gint64) CLAMP (value, -1e15, 1e15);
}

float
muster_cut_to_six_decimals (float value)
{
  return truncf (value * 1e6F) / 1e6F;
}

/* MegaGlest's progress after @steps frames, as it is compared with a start time. */
static float
mg_progress (gint64 steps, int anim_speed, MusterTrigger trigger)
{
  const float progress = (float) (steps * MG_GAIN * anim_speed) / MG_FULL;

  return trigger == MUSTER_TRIGGER_ATTACK ? muster_cut_to_six_decimals (progress) : progress;
}

/* Returns the number of whole animation steps before @start_time. */
static gint64
count_steps (MusterEngine engine, int anim_speed, double start_time, MusterTrigger trigger)
{
  const double hundredths = round (start_time * 100);
  float time = (float) start_time;
  gint64 steps;

  /* For whole hundredths and these speeds, the engines' floats are known to give the exact
   * result. */
  if (hundredths / 100 == start_time && hundredths >= 0 && hundredths <= 100 && anim_speed <= 1000)
    return (gint64) hundredths * BASE_FRAMES / 100 / anim_speed;
  if (engine != MUSTER_ENGINE_MEGAGLEST)
    return truncate_safely (time / ((float) anim_speed * gae_rate));

  if (trigger == MUSTER_TRIGGER_ATTACK)
    time = muster_cut_to_six_decimals (time);
  steps = truncate_safely (start_time * BASE_FRAMES / anim_speed) + 1;
  while (steps > 0 && mg_progress (steps, anim_speed, trigger) > time)
    steps--;
  return steps;
}

gint64
muster_timing_cycle (MusterEngine engine, int speed)
{
  if (engine == MUSTER_ENGINE_MEGAGLEST)
    return speed > 0 ? divide_up (BASE_FRAMES, speed) : MUSTER_NEVER;
  if (speed <= 0)
    return 1;
  return MAX (BASE_FRAMES / speed, 1);
}

gint64
muster_timing_step (MusterEngine engine, int speed, gboolean diagonal, double drop)
{
  gint64 frames;

  if (engine == MUSTER_ENGINE_MEGAGLEST)
    return diagonal && speed > 0 ? divide_up (MG_FULL, (gint64) speed * 71 / 4)
                                 : muster_timing_cycle (engine, speed);

  speed = MAX (speed, 1);
  if (drop == 0) {
    frames = diagonal ? (gint64) BASE_FRAMES * 100 / ((gint64) speed * 71) : BASE_FRAMES / speed;
  } else {
    const float slope = CLAMP (1 + (float) drop / 5, 0.2F, 5.0F);

    frames =
      truncate_safely (1.0000001F / ((float) speed * gae_rate * (diagonal ? 0.71F : 1.0F) * slope));
  }
  return MIN (frames + 1, GAE_MAX_FRAMES);
}

gint64
muster_timing_animation (MusterEngine engine, int anim_speed)
{
  if (anim_speed <= 0)
    return anim_speed == 0 && engine != MUSTER_ENGINE_MEGAGLEST ? 1 : MUSTER_NEVER;
  return BASE_FRAMES / anim_speed + (engine == MUSTER_ENGINE_MEGAGLEST ? 1 : 0);
}

gint64
muster_timing_event_period (MusterEngine engine, int anim_speed)
{
  if (engine == MUSTER_ENGINE_GAE && anim_speed > BASE_FRAMES)
    return 1;
  return muster_timing_animation (engine, anim_speed);
}

gboolean
muster_timing_can_hit (MusterEngine engine, int speed)
{
  return engine == MUSTER_ENGINE_MEGAGLEST || (speed > 0 && speed < MUSTER_GAE_FIXED_LIMIT);
}

double
muster_timing_progress (MusterEngine engine, int anim_speed, double frame)
{
  const double period = (double) muster_timing_animation (engine, anim_speed);

  if (anim_speed <= 0 || period <= 0)
    return 0;
  if (engine == MUSTER_ENGINE_MEGAGLEST)
    return MIN (fmod (frame, period) * anim_speed / BASE_FRAMES, 1);
  return fmod (engine == MUSTER_ENGINE_GAE_0_3_2 ? MAX (frame - 1, 0) : frame, period) / period;
}

gint64
muster_timing_event (MusterEngine engine, int anim_speed, double start_time, MusterTrigger trigger)
{
  const gint64 period = muster_timing_event_period (engine, anim_speed);
  gint64 steps;

  if (anim_speed <= 0 || period <= 0 || isnan (start_time))
    return MUSTER_NEVER;
  if (engine == MUSTER_ENGINE_MEGAGLEST && (start_time < 0 || start_time >= 1))
    return MUSTER_NEVER;
  steps = count_steps (engine, anim_speed, start_time, trigger);

  if (engine == MUSTER_ENGINE_MEGAGLEST)
    return trigger == MUSTER_TRIGGER_DYING || steps < period - 1 ? steps + 2 : MUSTER_NEVER;
  if (engine == MUSTER_ENGINE_GAE_0_3_2)
    return steps < 0 || steps > period ? MUSTER_NEVER
                                       : MAX (steps, 1) + (trigger == MUSTER_TRIGGER_DYING ? 0 : 1);
  if (trigger == MUSTER_TRIGGER_MOVING)
    return MAX (steps, 1);
  if (period == 1)
    return steps == 0 || anim_speed > BASE_FRAMES ? 1 : MUSTER_NEVER;
  return CLAMP (steps, 1, period - 1);
}

char *
muster_timing_dup_start_time (MusterEngine engine, int anim_speed, gint64 frame,
                              MusterTrigger trigger)
{
  gint64 best_error = G_MAXINT64;
  double best = 0;

  /* A cycle has at most 4,001 frames, so four decimals reach every one. */
  for (int scale = 1; scale <= 10000 && best_error > 0; scale *= 10) {
    for (int digits = 0; digits < scale && best_error > 0; digits++) {
      const gint64 found =
        muster_timing_event (engine, anim_speed, (double) digits / scale, trigger);

      if (found != MUSTER_NEVER && ABS (found - frame) < best_error) {
        best_error = ABS (found - frame);
        best = (double) digits / scale;
      }
    }
  }
  return best_error == G_MAXINT64 ? NULL : muster_format_decimal (best, 4);
}

gint64
muster_timing_particles (int anim_speed, double time)
{
  /* The margin keeps 0.07, which no float holds exactly, from counting as a little more. */
  const gint64 steps =
    anim_speed > 0 ? truncate_safely (ceil (MAX (time, 0) * BASE_FRAMES / anim_speed - 1e-9)) : 0;

  return anim_speed > 0 && steps <= BASE_FRAMES / anim_speed ? steps + 1 : MUSTER_NEVER;
}

char *
muster_timing_dup_particle_time (int anim_speed, gint64 frame)
{
  const double exact = CLAMP ((double) (frame - 1) * anim_speed / BASE_FRAMES, 0, 0.99);
  double time = exact;

  for (int scale = 10000; scale >= 10; scale /= 10) {
    const double shorter = floor (exact * scale + 1e-9) / scale;

    if (muster_timing_particles (anim_speed, shorter) ==
        muster_timing_particles (anim_speed, exact))
      time = shorter;
  }
  return muster_format_decimal (time, 4);
}

gint64
muster_timing_flight (MusterEngine engine, double distance, double speed)
{
  const double step = speed / MUSTER_FRAMES_PER_SECOND;
  const gint64 frames = step > 0 ? truncate_safely (MAX (distance - 0.5, 0) / step) : 0;

  if (engine != MUSTER_ENGINE_MEGAGLEST)
    return CLAMP (frames, 1, 255);
  /* In MegaGlest, a projectile arrives only if a frame ends within half a cell of the target. */
  return fabs (distance - (double) (frames + 1) * step) < 0.5 ? frames : MUSTER_NEVER;
}

gint64
muster_timing_build_gain (int max_hp, int time)
{
  return time != 0 ? (gint64) max_hp / time + 1 : 0;
}

int
muster_timing_site_hp (int max_hp)
{
  return max_hp / 20;
}

gint64
muster_timing_build_cycles (int max_hp, int time)
{
  const gint64 gain = muster_timing_build_gain (max_hp, time);

  return gain > 0 && max_hp >= 0 ? (max_hp - muster_timing_site_hp (max_hp)) / gain + 1
                                 : MUSTER_NEVER;
}

gint64
muster_timing_repair_gain (MusterEngine engine, int max_hp, int time, int amount, int multiplier)
{
  if (engine == MUSTER_ENGINE_MEGAGLEST)
    return muster_timing_build_gain (max_hp, time);
  return (amount != 0 ? amount : muster_timing_build_gain (max_hp, time)) * (multiplier / 64) / 64;
}

gint64
muster_timing_heal_cycles (gint64 missing, gint64 gain)
{
  return gain > 0 && missing >= 0 ? divide_up (missing, gain) : MUSTER_NEVER;
}

gint64
muster_timing_repair_cycles (gint64 missing, gint64 gain)
{
  return muster_timing_heal_cycles (missing + 1, gain);
}

gint64
muster_timing_produce_cycles (MusterEngine engine, int time, gboolean is_upgrade)
{
  return MAX ((gint64) time + (is_upgrade && engine != MUSTER_ENGINE_MEGAGLEST ? 0 : 1), 1);
}

gint64
muster_timing_harvest_cycles (MusterEngine engine, int max_load, int hits_per_unit)
{
  return (gint64) MAX (hits_per_unit, 1) * MAX (max_load, engine == MUSTER_ENGINE_GAE ? 1 : 0);
}

/* A passenger boards as a cycle starts. */
MusterTransportCycles
muster_timing_load_cycles (guint passengers)
{
  return (MusterTransportCycles){ .last_moves = MAX (passengers, 1) - 1, .done = passengers };
}

/* A passenger leaves as a cycle ends. */
MusterTransportCycles
muster_timing_unload_cycles (guint passengers)
{
  return (MusterTransportCycles){ .last_moves = passengers, .done = (gint64) passengers + 1 };
}

gint64
muster_timing_total (gint64 cycles, gint64 cycle_frames, guint workers)
{
  if (cycles == MUSTER_NEVER || cycle_frames == MUSTER_NEVER ||
      cycles > G_MAXINT64 / 2 / MAX (cycle_frames, 1))
    return MUSTER_NEVER;
  return divide_up (cycles, MAX (workers, 1)) * cycle_frames;
}

gint64
muster_timing_damage (MusterEngine engine, MusterBlow blow)
{
  double damage;

  if (engine == MUSTER_ENGINE_MEGAGLEST) {
    const float felt =
      (float) blow.strength / (muster_cut_to_six_decimals ((float) blow.distance) + 1) -
      (float) blow.armor;

    damage =
      muster_cut_to_six_decimals (felt * muster_cut_to_six_decimals ((float) blow.multiplier)) *
      (float) blow.percentage / 100;
  } else if (blow.strength >= MUSTER_GAE_FIXED_LIMIT) {
    damage = 0; /* the fixed point overflows */
  } else {
    const double felt =
      floor (blow.strength * 262144.0 / floor (64 * (blow.distance + 1))) - 4096.0 * blow.armor;

    damage = floor (floor (felt / 64) * floor (64 * blow.multiplier) / 4096);
  }
  return MAX (truncate_safely (damage), 1);
}

double
muster_timing_mean_damage (MusterEngine engine, MusterBlow blow)
{
  const gint64 spread = ABS ((gint64) blow.variance), lowest = blow.strength - spread;
  const gint64 rolls = MIN (2 * spread + 1, MAX_ROLLS);
  double sum = 0;

  for (gint64 i = 0; i < rolls; i++) {
    const gint64 rolled = lowest + (rolls > 1 ? i * 2 * spread / (rolls - 1) : 0);

    blow.strength = (int) CLAMP (rolled, G_MININT, G_MAXINT);
    sum += (double) muster_timing_damage (engine, blow);
  }
  return sum / (double) rolls;
}

static gint64
add_energy (MusterEnergy energy, gint64 level, gint64 amount)
{
  return CLAMP (level + amount, G_MININT, energy.maximum);
}

gboolean
muster_timing_can_afford (MusterEnergy energy, gint64 cycle, gint64 cycles)
{
  /* Long enough for any real store of energy to run dry, if it ever does. */
  const gint64 enough = 100000;
  gint64 level = energy.maximum - energy.lack;

  for (gint64 i = 0; energy.cost > 0 && cycle > 0 && i < MIN (cycles, enough); i++) {
    const gint64 seconds =
      (i + 1) * cycle / MUSTER_FRAMES_PER_SECOND - i * cycle / MUSTER_FRAMES_PER_SECOND;

    if (level < energy.cost)
      return FALSE;
    level = add_energy (energy, level, seconds * energy.regeneration - energy.cost);
  }
  return TRUE;
}
