/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-flight.h"
#include "muster-tree.h"

G_BEGIN_DECLS

/* MusterUnitValues and MusterSkillValues hold a unit and a skill as plain values, with the
 * defaults filled in. Figures are computed from them, so a caller may change them first, as an
 * upgrade would. */

typedef struct {
  MusterEngine engine;
  int size, height;
  int target_height;           /* shots at the unit aim at half of this */
  gboolean has_flat_particles; /* they start at its feet; set only by muster_unit_get_values() */
  int max_hp, hp_regeneration;
  int max_ep, ep_regeneration;
  int hp, ep;           /* at the start; the written maximum until enhancements apply */
  int born_hp, born_ep; /* what a new unit has, without enhancements */
  int armor, sight;
  const char *armor_type; /* nullable; it lives as long as the text that was read */
  const char *cellmap; /* nullable, and lives as long; '1' for each cell that it blocks, by rows */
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
  /* Set for a launch, once muster_skill_values_read_flights() has read its particle file. */
  gboolean has_trajectory;
  MusterTrajectory trajectory;

  /* Where the event is written in the XML, for code that edits or reports it. */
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

  /* Set only for an attack skill. */
  int strength, variance, range;
  char *attack_type; /* nullable */
  gboolean hits_land, hits_air;
  gboolean has_splash, splash_hurts_all;
  int splash_radius;

  /* Each of these is set only for the skill types that have it. */
  int repair_amount;
  int repair_multiplier; /* in 4096ths */
  int max_range;
  gboolean fades;
} MusterSkillValues;

/* A NULL @skill gives zeroes. */
MusterSkillValues muster_skill_values_read (const MusterNode *skill, MusterEngine engine);
/* Sets the trajectory of each projectile, from its particle file. */
void muster_skill_values_read_flights (MusterSkillValues *self, MusterUnit *unit);
MusterSkillValues muster_skill_values_copy (const MusterSkillValues *self);
/* Returns the stretch of the animation. A speed bonus stretches only an attack's animation. */
int muster_skill_values_get_animation_stretch (const MusterSkillValues *self);
void muster_skill_values_clear (MusterSkillValues *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MusterSkillValues, muster_skill_values_clear)

typedef struct {
  int max_load, hits_per_unit;
} MusterHarvestValues;

MusterHarvestValues muster_harvest_values_read (const MusterNode *command, MusterEngine engine);
/* Reads the <time> child of @product, such as an upgrade's root or a unit's <parameters>.
 * Returns FALSE if it is missing or not an integer. */
gboolean muster_product_read_time (const MusterNode *product, int *time);
/* Returns: (transfer none) (nullable): the <attack-boost> that counts for @skill: the shared one
 * that its own names, or else its own. */
const MusterNode *muster_skill_find_boost (const MusterNode *skill, MusterEngine engine);
/* Checks whether an <animation> is limited to a range of hit points, and reads that range. */
gboolean muster_animation_get_band (const MusterNode *animation, int *low, int *high);

G_END_DECLS
