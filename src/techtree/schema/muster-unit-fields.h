/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-engine.h"
#include "muster-field.h"
#include "muster-role.h"

G_BEGIN_DECLS

/* This header declares the field table of unit files, and the types of skills and commands. */

/* The values are in the order of the keywords in muster_skill_types[]. */
typedef enum {
  MUSTER_SKILL_UNKNOWN = -1,
  MUSTER_SKILL_STOP,
  MUSTER_SKILL_MOVE,
  MUSTER_SKILL_ATTACK,
  MUSTER_SKILL_BUILD,
  MUSTER_SKILL_HARVEST,
  MUSTER_SKILL_REPAIR,
  MUSTER_SKILL_BE_BUILT,
  MUSTER_SKILL_PRODUCE,
  MUSTER_SKILL_UPGRADE,
  MUSTER_SKILL_MORPH,
  MUSTER_SKILL_LOAD,
  MUSTER_SKILL_UNLOAD,
  MUSTER_SKILL_DIE,
  MUSTER_SKILL_CAST_SPELL,
  MUSTER_SKILL_BUILD_SELF,
  MUSTER_SKILL_FOG_OF_WAR,
  MUSTER_N_SKILL_TYPES
} MusterSkillType;

typedef enum {
  MUSTER_COMMAND_UNKNOWN = -1,
  MUSTER_COMMAND_STOP,
  MUSTER_COMMAND_MOVE,
  MUSTER_COMMAND_ATTACK,
  MUSTER_COMMAND_ATTACK_STOPPED,
  MUSTER_COMMAND_BUILD,
  MUSTER_COMMAND_HARVEST,
  MUSTER_COMMAND_REPAIR,
  MUSTER_COMMAND_PRODUCE,
  MUSTER_COMMAND_UPGRADE,
  MUSTER_COMMAND_MORPH,
  MUSTER_COMMAND_GUARD,
  MUSTER_COMMAND_PATROL,
  MUSTER_COMMAND_GENERATE,
  MUSTER_COMMAND_LOAD,
  MUSTER_COMMAND_UNLOAD,
  MUSTER_COMMAND_CAST_SPELL,
  MUSTER_COMMAND_TELEPORT,
  MUSTER_COMMAND_TRANSFORM,
  MUSTER_COMMAND_BUILD_SELF,
  MUSTER_N_COMMAND_TYPES /* the engines' internal types follow: accepted, but never offered */
} MusterCommandType;

/* The row of a unit's root element. */
extern const MusterField muster_unit_file_field;

MusterSchema muster_unit_schema (MusterEngine engine);
/* Returns: (transfer none) (nullable): the unit's <attack-boost> that a skill's @boost (nullable)
 * names, and that replaces it. */
const MusterNode *muster_boost_find_shared (const MusterNode *boost);

/* With MUSTER_ENGINE_AUTOMATIC, these functions accept the types of every engine. */
MusterSkillType muster_skill_type_from_name (const char *name, MusterEngine engine);
MusterSkillType muster_skill_type_of (const MusterNode *skill, MusterEngine engine);
MusterCommandType muster_command_type_of (const MusterNode *command, MusterEngine engine);
/* These return the type's keyword in the XML, or NULL if @engine has no such type. */
const char *muster_skill_type_get_name (MusterSkillType type, MusterEngine engine);
const char *muster_command_type_get_name (MusterCommandType type, MusterEngine engine);

/* These return the type's translated name. */
const char *muster_skill_type_get_label (MusterSkillType type);
const char *muster_command_type_get_label (MusterCommandType type);

G_END_DECLS
