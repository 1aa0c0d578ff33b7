/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-engine.h"

G_BEGIN_DECLS

/* The muster_timing functions reproduce the engines' arithmetic, to the frame. docs/timing.md
 * explains the two clocks: the skill cycle and the animation cycle. */

#define MUSTER_FRAMES_PER_SECOND 40
/* GAE's fixed-point products overflow for values of this size or more. */
#define MUSTER_GAE_FIXED_LIMIT 8192
/* Used in place of a number of frames or cycles for something that never happens. */
#define MUSTER_NEVER (-1)

/* The kinds of event whose start times the engines treat a little differently. */
typedef enum {
  MUSTER_TRIGGER_PLAIN,
  MUSTER_TRIGGER_ATTACK,
  MUSTER_TRIGGER_MOVING,
  MUSTER_TRIGGER_DYING,
} MusterTrigger;

/* Truncates @value to six decimals, as MegaGlest does with most of its results. */
float muster_cut_to_six_decimals (float value);

/* Returns the frames of a skill cycle. */
gint64 muster_timing_cycle (MusterEngine engine, int speed);
/* Returns the frames of a step to the next cell. @drop is the height lost on the step before. */
gint64 muster_timing_step (MusterEngine engine, int speed, gboolean diagonal, double drop);
gint64 muster_timing_animation (MusterEngine engine, int anim_speed);
/* Returns the frames between repeats of a hit or a sound. */
gint64 muster_timing_event_period (MusterEngine engine, int anim_speed);
/* Checks whether an attack of @speed lands hits at all. In GAE, some speeds land none. */
gboolean muster_timing_can_hit (MusterEngine engine, int speed);
/* Returns the animation's progress, from 0 to 1. @frame may have a fraction, for slow motion. */
double muster_timing_progress (MusterEngine engine, int anim_speed, double frame);

/* Returns the frame on which a hit or a sound first falls, or MUSTER_NEVER. */
gint64 muster_timing_event (MusterEngine engine, int anim_speed, double start_time,
                            MusterTrigger trigger);
/* Returns the start time with the fewest digits that falls on @frame, or as near to it as any
 * does. Returns NULL if the event fires at no start time. */
char *muster_timing_dup_start_time (MusterEngine engine, int anim_speed, gint64 frame,
                                    MusterTrigger trigger);
/* The frame of MegaGlest's animation cycle in which a timed particle system starts or stops. */
gint64 muster_timing_particles (int anim_speed, double time);
/* Returns the particle time with the fewest digits that gives @frame, or the nearest possible. */
char *muster_timing_dup_particle_time (int anim_speed, gint64 frame);
/* The frames from the launch of a projectile of @speed cells a second to its impact. */
gint64 muster_timing_flight (MusterEngine engine, double distance, double speed);

/* The functions below measure work. A gain is in hit points a cycle, and cycles are the skill
 * cycles of one worker. */
gint64 muster_timing_build_gain (int max_hp, int time);
/* Returns the hit points with which a building is founded. */
int muster_timing_site_hp (int max_hp);
gint64 muster_timing_build_cycles (int max_hp, int time);
/* @multiplier is in 4096ths. */
gint64 muster_timing_repair_gain (MusterEngine engine, int max_hp, int time, int amount,
                                  int multiplier);
/* The first counts the cycles until the target has full hit points. The second counts those
 * until the worker stops, which may be one more. */
gint64 muster_timing_heal_cycles (gint64 missing, gint64 gain);
gint64 muster_timing_repair_cycles (gint64 missing, gint64 gain);
gint64 muster_timing_produce_cycles (MusterEngine engine, int time, gboolean is_upgrade);
gint64 muster_timing_harvest_cycles (MusterEngine engine, int max_load, int hits_per_unit);

typedef struct {
  gint64 last_moves; /* until the last passenger is aboard, or out */
  gint64 done;       /* until the carrier stops */
} MusterTransportCycles;

MusterTransportCycles muster_timing_load_cycles (guint passengers);
MusterTransportCycles muster_timing_unload_cycles (guint passengers);
/* Returns the frames that @cycles take when they are shared among @workers, or MUSTER_NEVER. */
gint64 muster_timing_total (gint64 cycles, gint64 cycle_frames, guint workers);

typedef struct {
  int strength, variance, armor;
  double multiplier;
  double distance; /* from the impact, for splash */
  int percentage;
} MusterBlow;

/* The first returns the damage without variance, and the second the mean over all random rolls. */
gint64 muster_timing_damage (MusterEngine engine, MusterBlow blow);
double muster_timing_mean_damage (MusterEngine engine, MusterBlow blow);

typedef struct {
  int cost, maximum, regeneration;
  gint64 lack; /* how far below the maximum it starts: an upgrade raises only the maximum */
} MusterEnergy;

/* Whether the energy at the start and its regeneration pay for @cycles in a row. */
gboolean muster_timing_can_afford (MusterEnergy energy, gint64 cycle, gint64 cycles);

G_END_DECLS
