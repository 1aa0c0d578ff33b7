/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-engine.h"
#include "muster-field.h"

G_BEGIN_DECLS

/* The field table of unit files. */

/* In the order of the table's keywords. */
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

/* What a value refers to or measures. */
typedef enum {
  MUSTER_ROLE_NONE,
  MUSTER_ROLE_SKILL, /* of the type in the field's target; any if that is MUSTER_SKILL_UNKNOWN */
  MUSTER_ROLE_SKILL_LIST,
  MUSTER_ROLE_UNIT,    /* the field's target is a MusterUse */
  MUSTER_ROLE_UPGRADE, /* likewise */
  MUSTER_ROLE_RESOURCE,
  MUSTER_ROLE_ATTACK_TYPE,
  MUSTER_ROLE_ARMOR_TYPE,
  MUSTER_ROLE_SUBFACTION,
  MUSTER_ROLE_EFFECT, /* the name that an effect or an emanation is given */

  MUSTER_ROLE_MODEL,
  MUSTER_ROLE_SOUND,
  MUSTER_ROLE_IMAGE,
  MUSTER_ROLE_PARTICLES,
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
} MusterRole;

/* What a reference does to the unit or upgrade that it names. */
typedef enum {
  MUSTER_USE_MENTION,
  MUSTER_USE_BUILD,
  MUSTER_USE_REPAIR,
  MUSTER_USE_PRODUCE,
  MUSTER_USE_RESEARCH,
  MUSTER_USE_SPAWN,
} MusterUse;

MusterSchema muster_unit_schema (MusterEngine engine);

/* With MUSTER_ENGINE_AUTOMATIC, these know the types of every engine. */
MusterSkillType muster_skill_type_from_name (const char *name, MusterEngine engine);
MusterSkillType muster_skill_type_of (const MusterNode *skill, MusterEngine engine);
MusterCommandType muster_command_type_of (const MusterNode *command, MusterEngine engine);
/* The keyword, or NULL if @engine has no such type. */
const char *muster_skill_type_get_name (MusterSkillType type, MusterEngine engine);
const char *muster_command_type_get_name (MusterCommandType type, MusterEngine engine);

typedef void (*MusterValueFunc) (const MusterField *field, const MusterNode *node,
                                 const char *value, gpointer data);

/* Calls @func for each value in @node whose role is from @first to @last. With @unread, also for
 * those in switched-off blocks and repeated elements. */
void muster_unit_fields_visit (MusterEngine engine, const MusterNode *node, MusterRole first,
                               MusterRole last, gboolean unread, MusterValueFunc func,
                               gpointer data);

G_END_DECLS
