/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The root of the table, a unit's parameters, and look-ups in the whole. */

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

static gboolean
has_energy (const MusterNode *max_ep)
{
  g_autofree char *value = muster_node_dup (max_ep, "value");

  return value == NULL || g_ascii_strtoll (value, NULL, 10) != 0;
}

static gboolean
has_target_height (const MusterNode *parameters)
{
  return muster_node_child (parameters, "target-height") != NULL;
}

/* clang-format off */
const MusterFieldGroup muster_naming_group = { N_("Name and Type"), .rank = 100, .starts_folded = TRUE };

const MusterField muster_cost_fields[] = {
  { "resource", NAME, N_("Resource"), N_("A resource of the tech tree"), "name", ROLE (RESOURCE), .flags = REPEATS,
    CHILDREN ({ "@amount", INT, N_("Amount"), N_("How much of it"), REQUIRED }) },
  { 0 },
};

static const MusterField voice_fields[] = {
  { "sound", PATH, FILE_AT_PATH (SOUND), .flags = REPEATS },
  { 0 },
};

#define START_VALUES \
  { "@start-value", INT, N_("At the Start"), N_("What a new unit begins with"), .dialects = MG, .flags = ADVANCED }, \
  { "@start-percentage", INT, N_("Share at the Start"), N_("What a new unit begins with"), .dialects = MG, \
    .flags = ADVANCED, ROLE (PERCENT) }

const MusterField muster_parameter_fields[] = {
  { "size", INT, N_("Size"), N_("The side of the square that the unit covers"), REQUIRED, .initial = "1", ROLE (CELLS) },
  { "height", INT, .flags = HIDDEN, REQUIRED, .initial = "2" },
  { "target-height", INT, .flags = HIDDEN, .dialects = MG },
  { "burn-height", INT, .flags = HIDDEN, .dialects = MG, .required = MG, .is_needed = has_target_height },
  { "max-hp", INT, N_("Hit Points"), N_("The damage that the unit can take"), REQUIRED, .initial = "100", ROLE (HP),
    CHILDREN ({ "@regeneration", INT, N_("Hit Point Regeneration"), N_("Added once a second; a negative value can kill"),
                REQUIRED, ROLE (REGENERATION) },
              START_VALUES) },
  { "max-ep", INT, N_("Energy Points"), N_("What skills are paid from"), REQUIRED, ROLE (EP),
    CHILDREN ({ "@regeneration", INT, N_("Energy Regeneration"), N_("Added once a second"), .required = MG | G3,
                .is_needed = has_energy, .default_value = "0", ROLE (REGENERATION) },
              START_VALUES) },
  { "armor", INT, N_("Armor"), N_("Taken off the strength of every hit"), REQUIRED, ROLE (ARMOR) },
  { "armor-type", NAME, N_("Armor Type"), N_("Picks the tech tree’s damage multipliers"), REQUIRED, ROLE (ARMOR_TYPE) },
  { "sight", INT, N_("Sight"), N_("How far the unit sees"), REQUIRED, .initial = "10", ROLE (CELLS) },
  { "time", INT, N_("Time"), N_("The work that it takes to produce, build or repair this unit"), REQUIRED,
    .initial = "50", ROLE (TIME) },
  { "multi-selection", BOOL, .flags = HIDDEN, REQUIRED },
  { "cellmap", BOOL, .flags = HIDDEN | SWITCH | OPEN, .required = MG,
    CHILDREN ({ "row", NAME, .flags = REPEATS, .dialects = MG }) },
  { "levels", GROUP, .flags = HIDDEN | STRICT, .dialects = MG, REQUIRED,
    CHILDREN ({ "level", NAME, .attribute = "name", .flags = REPEATS, CHILDREN ({ "@kills", INT, REQUIRED }) }) },
  { "fields", GROUP, .flags = HIDDEN | STRICT, .dialects = MG, REQUIRED,
    CHILDREN ({ "field", KEYWORD, .flags = REPEATS, REQUIRED, CHOICES ({ "land" }, { "air" }) }) },
  { "fields", GROUP, .flags = HIDDEN | BARE_FLAG_LIST, .dialects = GAE, REQUIRED, .unless = "field",
    CHILDREN ({ "field", KEYWORD, .flags = REPEATS | LOOSE | IN_TEMPLATE,
                CHOICES ({ "land" }, { "air" }, { "amphibious" }, { "any-water" }, { "deep-water" }) }) },
  { "field", KEYWORD, .flags = HIDDEN | LOOSE, .dialects = GM,
    CHOICES ({ "land" }, { "air" }, { "amphibious" }, { "any-water" }, { "deep-water" }) },
  { "properties", GROUP, .flags = HIDDEN | STRICT, .dialects = MG, REQUIRED,
    CHILDREN ({ "property", KEYWORD, .flags = REPEATS, CHOICES ({ "burnable" }, { "rotated_climb" }) }) },
  { "properties", GROUP, .flags = HIDDEN | OPEN, .dialects = GAE, REQUIRED },
  { "damage-particles", BOOL, .flags = HIDDEN | SWITCH | STRICT, .children = muster_particle_file_fields },
  { "light", BOOL, .attribute = "enabled", .flags = HIDDEN | SWITCH, REQUIRED,
    CHILDREN ({ "@red", FLOAT, REQUIRED }, { "@green", FLOAT, REQUIRED }, { "@blue", FLOAT, REQUIRED }) },
  { "unit-requirements", GROUP, .flags = HIDDEN | STRICT, .required = MG, .children = muster_unit_requirement_fields },
  { "upgrade-requirements", GROUP, .flags = HIDDEN | STRICT, .required = MG,
    .children = muster_upgrade_requirement_fields },
  { "resource-requirements", GROUP, .flags = HIDDEN | STRICT, .required = MG, .children = muster_cost_fields },
  { "resources-stored", GROUP, .flags = HIDDEN | STRICT, .required = MG, .children = muster_cost_fields },
  { "image", PATH, N_("Icon"), N_("The picture on its button"), FILE_AT_PATH (IMAGE), REQUIRED },
  { "image-cancel", PATH, .flags = HIDDEN, FILE_AT_PATH (IMAGE), REQUIRED },
  { "meeting-point", BOOL, .flags = HIDDEN | SWITCH, REQUIRED,
    CHILDREN ({ "@image-path", PATH, REQUIRED, ROLE (IMAGE) }) },
  { "selection-sounds", BOOL, .attribute = "enabled", .flags = HIDDEN | SWITCH | STRICT, REQUIRED,
    .children = voice_fields },
  { "command-sounds", BOOL, .attribute = "enabled", .flags = HIDDEN | SWITCH | STRICT, REQUIRED,
    .children = voice_fields },
  { "subfaction-restrictions", GROUP, .flags = HIDDEN | STRICT, .dialects = GAE, .children = muster_subfaction_fields },
  { "advances-to-subfaction", NAME, .attribute = "name", ROLE (SUBFACTION), .flags = HIDDEN, .dialects = GAE,
    CHILDREN ({ "@is-immediate", BOOL, REQUIRED }) },
  { "emanations", GROUP, .flags = HIDDEN | OPEN, .dialects = GAE,
    CHILDREN ({ "emanation", GROUP, .flags = REPEATS | OPEN | MUSTER_FIELD_FORGIVEN,
                CHILDREN ({ "@name", NAME, ROLE (EFFECT) },
                          { "recourse-effects", GROUP, .flags = STRICT, .children = muster_effect_list_fields }) }) },
  { "cloak", GROUP, .flags = HIDDEN | OPEN, .dialects = GM,
    CHILDREN ({ "de-cloak", GROUP, .flags = REPEATS,
                CHILDREN ({ "@skill-name", NAME, ROLE (SKILL), .wanted_type = MUSTER_SKILL_UNKNOWN }) }) },
  { 0 },
};

#define SKILL_ITEMS CHILDREN ({ "skill", GROUP, N_("Skill"), .flags = REPEATS, .variant_of = skill_variant, \
                                .label_variant = label_skill, .children = muster_skill_fields })
#define COMMAND_ITEMS CHILDREN ({ "command", GROUP, N_("Command"), .flags = REPEATS, .variant_of = command_variant, \
                                  .label_variant = label_command, .children = muster_command_fields })

const MusterField muster_unit_file_field = {
  "unit", GROUP,
  CHILDREN (
    { "parameters", GROUP, N_("Parameters"), .flags = OPEN, REQUIRED, .children = muster_parameter_fields },
    { "attack-boosts", GROUP, N_("Shared Boosts"), N_("Boosts that skills take by name"), .dialects = MG,
      .flags = STRICT, .is_read = muster_unit_names_a_boost,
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
