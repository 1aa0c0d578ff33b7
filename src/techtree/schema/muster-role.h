/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A MusterRole says what a field's value refers to or measures. */

typedef enum {
  MUSTER_ROLE_NONE,

  MUSTER_ROLE_SKILL, /* of the field's wanted_type; of any if that is MUSTER_SKILL_UNKNOWN */
  MUSTER_ROLE_SKILL_LIST,
  MUSTER_ROLE_UNIT,    /* the field's use is a MusterUse */
  MUSTER_ROLE_UPGRADE, /* likewise */
  MUSTER_ROLE_RESOURCE,
  MUSTER_ROLE_ATTACK_TYPE,
  MUSTER_ROLE_ARMOR_TYPE,
  MUSTER_ROLE_SUBFACTION,
  MUSTER_ROLE_EFFECT, /* the name that an effect or an emanation is given */
  MUSTER_ROLE_TAG,    /* the field's use says whether a unit has it, or is selected by it */

  MUSTER_ROLE_MODEL,
  MUSTER_ROLE_SOUND,
  MUSTER_ROLE_IMAGE,
  MUSTER_ROLE_PARTICLES, /* the field's wanted_type is a MusterParticleKind */

  MUSTER_ROLE_SPEED,
  MUSTER_ROLE_ANIM_SPEED,
  MUSTER_ROLE_START_TIME,
  MUSTER_ROLE_EP_COST,
  MUSTER_ROLE_STRENGTH,
  MUSTER_ROLE_VARIANCE,
  MUSTER_ROLE_REPAIR,
  MUSTER_ROLE_LOAD,
  MUSTER_ROLE_TIME,
  MUSTER_ROLE_REGENERATION,
  MUSTER_ROLE_ARMOR,
  MUSTER_ROLE_CELLS,
  MUSTER_ROLE_HP,
  MUSTER_ROLE_EP,
  MUSTER_ROLE_UNITS,
  MUSTER_ROLE_PERCENT,
  MUSTER_ROLE_SECONDS,
  MUSTER_ROLE_FRAMES,
  MUSTER_ROLE_FACTOR,
  MUSTER_N_ROLES
} MusterRole;

/* These values say what a reference does to the unit or upgrade that it names. */
typedef enum {
  MUSTER_USE_MENTION,
  MUSTER_USE_REQUIRE,
  MUSTER_USE_BUILD,
  MUSTER_USE_REPAIR,
  MUSTER_USE_PRODUCE,
  MUSTER_USE_RESEARCH,
  MUSTER_USE_SPAWN,
  MUSTER_USE_START, /* a faction starts with it */
  MUSTER_USE_BEAR,  /* a unit has this tag */
} MusterUse;

/* The place where a particle file is named decides how it is read. */
typedef enum {
  MUSTER_PARTICLES_UNIT,
  MUSTER_PARTICLES_PROJECTILE,
  MUSTER_PARTICLES_SPLASH,
  MUSTER_N_PARTICLE_KINDS
} MusterParticleKind;

/* Where the thing that a value names is looked for. */
typedef enum {
  MUSTER_REACH_NONE, /* the value names nothing */
  MUSTER_REACH_FILE,
  MUSTER_REACH_FACTION,
  MUSTER_REACH_TREE,
  MUSTER_REACH_DISK, /* the value is a path */
} MusterReach;

typedef struct {
  MusterReach reach;
  const char *suffixes; /* of the files that it may name, separated by spaces */
  gboolean is_amount;   /* a number that can be put into words */
  gboolean needs_skill; /* that wording depends on the enclosing skill */
} MusterRoleTraits;

extern const MusterRoleTraits muster_role_traits[MUSTER_N_ROLES];

/* Whether a field of @role may name a file whose name ends in @suffix, which has no dot. */
gboolean muster_role_takes_suffix (MusterRole role, const char *suffix);
/* Checks whether @use is that of a command which makes the unit or the upgrade. */
gboolean muster_use_provides (MusterUse use);

G_END_DECLS
