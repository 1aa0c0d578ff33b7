/* SPDX-License-Identifier: GPL-3.0-or-later */

/* This file has the root rows of the unit's field table, and the look-ups of skill and command
 * types. */

#include "muster-unit-fields-private.h"

static guint32
skill_variant (const MusterNode *node, guint dialect)
{
  const MusterSkillType type = muster_skill_type_of (node, dialect);

  return type == MUSTER_SKILL_UNKNOWN ? 0 : 1U << type;
}

static guint32
command_variant (const MusterNode *node, guint dialect)
{
  const MusterCommandType type = muster_command_type_of (node, dialect);

  return type == MUSTER_COMMAND_UNKNOWN ? 0 : 1U << type;
}

static const char *
label_skill (const MusterNode *node, guint dialect)
{
  return muster_skill_type_get_label (muster_skill_type_of (node, dialect));
}

static const char *
label_command (const MusterNode *node, guint dialect)
{
  return muster_command_type_get_label (muster_command_type_of (node, dialect));
}

/* clang-format off */
const MusterFieldGroup muster_naming_group = { N_("Name and Type"), .rank = 100, .starts_folded = TRUE };

#define SKILL_ITEMS CHILDREN ({ "skill", GROUP, N_("Skill"), .flags = REPEATS, .variant_of = skill_variant, \
                                .label_variant = label_skill, .children = muster_skill_fields })
#define COMMAND_ITEMS CHILDREN ({ "command", GROUP, N_("Command"), .flags = REPEATS, .forgiven = G3, .variant_of = command_variant, \
                                  .label_variant = label_command, .children = muster_command_fields })

const MusterField muster_unit_file_field = {
  "unit", GROUP,
  CHILDREN (
    { "parameters", GROUP, N_("Parameters"), REQUIRED, .children = muster_parameter_fields },
    { "attack-boosts", GROUP, N_("Shared Boosts"), N_("Boosts that skills take by name"), .dialects = MG,
      .flags = STRICT, READ_IF (muster_unit_names_a_boost, N_("No skill names a shared boost")),
      CHILDREN ({ "attack-boost", GROUP, N_("Boost"), .flags = REPEATS, .children = muster_boost_fields }) },
    { "skills", GROUP, .dialects = MG, .flags = STRICT | HIDDEN, REQUIRED, SKILL_ITEMS },
    { "skills", GROUP, .dialects = GAE, .flags = HIDDEN, REQUIRED, SKILL_ITEMS },
    { "commands", GROUP, .dialects = MG, .flags = STRICT | HIDDEN, REQUIRED, COMMAND_ITEMS },
    { "commands", GROUP, .dialects = GAE, .flags = HIDDEN, REQUIRED, COMMAND_ITEMS }),
};
/* clang-format on */

static int
find_type (const MusterChoice *types, const char *name, MusterEngine engine)
{
  const MusterField field = { .choices = types, .flags = engine == MG ? 0 : LOOSE };
  const MusterChoice *choice = muster_field_find_choice (
    &field, engine != MUSTER_ENGINE_AUTOMATIC ? engine : MUSTER_ALWAYS, name);

  return choice != NULL ? (int) (choice - types) : -1;
}

static const char *
get_type_name (const MusterChoice *type, MusterEngine engine)
{
  return engine == MUSTER_ENGINE_AUTOMATIC || type->dialects == 0 || (type->dialects & engine) != 0
           ? type->name
           : NULL;
}

MusterSchema
muster_unit_schema (MusterEngine engine)
{
  return (MusterSchema){ .root = &muster_unit_file_field, .dialect = engine };
}

MusterSkillType
muster_skill_type_from_name (const char *name, MusterEngine engine)
{
  return find_type (muster_skill_types, name, engine);
}

MusterSkillType
muster_skill_type_of (const MusterNode *skill, MusterEngine engine)
{
  g_autofree char *name = muster_node_dup (muster_node_child (skill, "type"), "value");

  return find_type (muster_skill_types, name, engine);
}

MusterCommandType
muster_command_type_of (const MusterNode *command, MusterEngine engine)
{
  g_autofree char *name = muster_node_dup (muster_node_child (command, "type"), "value");

  return find_type (muster_command_types, name, engine);
}

const char *
muster_skill_type_get_name (MusterSkillType type, MusterEngine engine)
{
  return type == MUSTER_SKILL_UNKNOWN ? NULL : get_type_name (&muster_skill_types[type], engine);
}

const char *
muster_command_type_get_name (MusterCommandType type, MusterEngine engine)
{
  return type == MUSTER_COMMAND_UNKNOWN ? NULL
                                        : get_type_name (&muster_command_types[type], engine);
}

const char *
muster_skill_type_get_label (MusterSkillType type)
{
  static const char *const labels[MUSTER_N_SKILL_TYPES] = {
    N_ ("Stop"),    N_ ("Move"),       N_ ("Attack"),       N_ ("Build"),
    N_ ("Harvest"), N_ ("Repair"),     N_ ("Be Built"),     N_ ("Produce"),
    N_ ("Upgrade"), N_ ("Morph"),      N_ ("Load"),         N_ ("Unload"),
    N_ ("Die"),     N_ ("Cast Spell"), N_ ("Build Itself"), N_ ("Fog of War")
  };

  return type != MUSTER_SKILL_UNKNOWN ? _ (labels[type]) : _ ("Unknown Type");
}

const char *
muster_command_type_get_label (MusterCommandType type)
{
  static const char *const labels[MUSTER_N_COMMAND_TYPES] = {
    N_ ("Stop"),       N_ ("Move"),     N_ ("Attack"),    N_ ("Hold Position"), N_ ("Build"),
    N_ ("Harvest"),    N_ ("Repair"),   N_ ("Produce"),   N_ ("Upgrade"),       N_ ("Morph"),
    N_ ("Guard"),      N_ ("Patrol"),   N_ ("Generate"),  N_ ("Load"),          N_ ("Unload"),
    N_ ("Cast Spell"), N_ ("Teleport"), N_ ("Transform"), N_ ("Build Itself")
  };

  return type != MUSTER_COMMAND_UNKNOWN && type < MUSTER_N_COMMAND_TYPES ? _ (labels[type])
                                                                         : _ ("Unknown Type");
}
