/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-flight.h"
#include "muster-tree.h"

G_BEGIN_DECLS

/* A unit and its skills as plain values, with the defaults filled in. Figures take their numbers
 * from these, so a caller may change them first, as an upgrade would. */

typedef struct {
  MusterEngine engine;
  int size, height;
  int target_height;           /* what shots aim by */
  gboolean has_flat_particles; /* they start at its feet; muster_unit_get_values() alone sets it */
  int max_hp, hp_regeneration;
  int max_ep, ep_regeneration;
  int hp, ep; /* that it has at the start: the maximum as it is written */
  int armor, sight;
  const char *armor_type; /* nullable; it lives as long as the text that was read */
  int time;
  gboolean has_time;
  gboolean flies;
} MusterUnitValues;

MusterUnitValues muster_unit_get_values (MusterUnit *unit);

typedef enum {
  MUSTER_EVENT_HIT,
  MUSTER_EVENT_LAUNCH,
  MUSTER_EVENT_SOUND,
  MUSTER_EVENT_SPELL,
  MUSTER_EVENT_SHAKE,
  MUSTER_EVENT_SPAWN,
} MusterEventKind;

#define MUSTER_NO_STRETCH 64

/* Something that happens once in each animation cycle. */
typedef struct {
  MusterEventKind kind;
  double start_time;
  int percentage; /* of the damage */
  /* Of a launch, once muster_skill_values_read_flights() has read its particle file. */
  gboolean has_trajectory;
  MusterTrajectory trajectory;

  /* Where it is written, for whoever edits or reports it. */
  char key[64];           /* of its start time, below the skill */
  const MusterNode *node; /* the sound or the projectile; else the skill */

  /* Set only in a MusterSkillTiming. */
  MusterTrigger trigger;
  gint64 frame; /* in the first animation cycle */
} MusterEvent;

typedef struct {
  MusterSkillType type;
  int speed, anim_speed, ep_cost;
  int stretch; /* of its frames, in 64ths: how GAE applies a bonus to the speed */
  gboolean is_progress_bound;
  GArray *events; /* of MusterEvent, in the order of the file */

  /* Of an attack. */
  int strength, variance, range;
  char *attack_type; /* nullable */
  gboolean hits_land, hits_air;
  gboolean has_splash, splash_hurts_all;
  int splash_radius;

  /* Of the types that have them. */
  int repair_amount;
  int repair_multiplier; /* in 4096ths */
  int max_range;
  gboolean fades;
} MusterSkillValues;

/* A NULL @skill gives zeroes. */
MusterSkillValues muster_skill_values_read (const MusterNode *skill, MusterEngine engine);
/* Sets the trajectory of each projectile, from its particle file. */
void muster_skill_values_read_flights (MusterSkillValues *self, MusterUnit *unit);
/* Only an attack's animation follows its speed. */
int muster_skill_values_get_animation_stretch (const MusterSkillValues *self);
void muster_skill_values_clear (MusterSkillValues *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MusterSkillValues, muster_skill_values_clear)

typedef struct {
  int max_load, hits_per_unit;
} MusterHarvestValues;

MusterHarvestValues muster_harvest_values_read (const MusterNode *command, MusterEngine engine);
/* The points in the <time> of an upgrade's root, or of a command's goods. Fails if there are none.
 */
gboolean muster_product_read_time (const MusterNode *product, int *time);
/* Returns: (transfer none) (nullable): the <attack-boost> that counts for @skill: its own, or the
 * shared one that this names. */
const MusterNode *muster_skill_find_boost (const MusterNode *skill, MusterEngine engine);
/* Whether an <animation> is for a range of hit points only. */
gboolean muster_animation_get_band (const MusterNode *animation, int *low, int *high);

G_END_DECLS
