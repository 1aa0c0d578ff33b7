/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The part of the field table that describes a <command>. */

#include "muster-unit-fields-private.h"

#define OF(type) (1U << MUSTER_COMMAND_##type)
#define ATTACKING (OF (ATTACK) | OF (ATTACK_STOPPED) | OF (GUARD) | OF (PATROL))
#define MORPHING (OF (MORPH) | OF (TRANSFORM))

/* clang-format off */
const MusterChoice muster_command_types[] = {
  { "stop" }, { "move" }, { "attack" }, { "attack_stopped" }, { "build" }, { "harvest" }, { "repair" }, { "produce" },
  { "upgrade" }, { "morph" }, { "guard", GAE }, { "patrol", GAE }, { "generate", GAE }, { "load", GAE },
  { "unload", GAE }, { "cast-spell", GAE }, { "teleport", GM }, { "transform", GM }, { "build-self", GM },
  { "be-loaded", GAE }, { "set-meeting-point", GAE }, { "switch_team", MG }, { "harvest_return", MG }, { 0 },
};

#define SKILL(name, label, type) \
  name, NAME, label, N_("One of this unit’s skills of that type"), ROLE (SKILL), .wanted_type = MUSTER_SKILL_##type
#define TYPE "type", KEYWORD, N_("Type"), N_("What the unit does"), REQUIRED, .choices = muster_command_types, NAMING
#define PRODUCED_UNIT \
  "produced-unit", NAME, A_UNIT, UNIT_NAMED (PRODUCE), \
  CHILDREN ({ "@number", INT, N_("Amount"), N_("How many appear"), .dialects = GM, .default_value = "1", ROLE (UNITS) })
#define RESEARCHED .attribute = "name", ROLE (UPGRADE), .use = MUSTER_USE_RESEARCH

const MusterField muster_unit_requirement_fields[] = {
  { "unit", NAME, A_UNIT, UNIT_NAMED (REQUIRE), .flags = REPEATS },
  { 0 },
};

const MusterField muster_upgrade_requirement_fields[] = {
  { "upgrade", NAME, AN_UPGRADE, "name", ROLE (UPGRADE), .use = MUSTER_USE_REQUIRE, .flags = REPEATS },
  { 0 },
};

const MusterField muster_subfaction_fields[] = {
  { "subfaction", NAME, N_("Name"), N_("A subfaction of this faction"), "name", ROLE (SUBFACTION), .flags = REPEATS },
  { 0 },
};

static const MusterField attack_skill_list_fields[] = {
  { SKILL ("attack-skill", N_("Attack Skill"), ATTACK), .flags = REPEATS | IN_TEMPLATE, .required = G3,
    CHILDREN ({ "flags", GROUP, N_("Flags"), N_("When the unit prefers this skill"), .flags = BARE_FLAG_LIST,
                CHILDREN ({ "flag", KEYWORD, .flags = REPEATS | LOOSE,
                            CHOICES ({ "whenever-possible" }, { "at-max-range" }, { "when-damaged" },
                                     { "on-large", G3 }, { "on-building", G3 }) }) }) },
  { 0 },
};

static const MusterField generated_fields[] = {
  { "@name", NAME, N_("Name"), N_("What the player sees it called"), .flags = IN_TEMPLATE, .initial = "goods" },
  { "time", INT, N_("Time"), N_("The production points that it takes"), REQUIRED, .initial = "50", ROLE (TIME) },
  { "image", PATH, N_("Icon"), N_("The picture on its button"), FILE_AT_PATH (IMAGE), REQUIRED },
  { "image-cancel", PATH, N_("Cancel Icon"), N_("The picture on its button"), FILE_AT_PATH (IMAGE), REQUIRED },
  { "resource-requirements", GROUP, N_("Costs"), N_("A negative amount is a gain"), .flags = STRICT,
    .children = muster_cost_fields },
  { "unit-requirements", GROUP, N_("Required Units"), N_("The player must own these first"), .flags = STRICT | ADVANCED,
    .children = muster_unit_requirement_fields },
  { "upgrade-requirements", GROUP, N_("Required Upgrades"), N_("The player must own these first"),
    .flags = STRICT | ADVANCED, .children = muster_upgrade_requirement_fields },
  { 0 },
};

static const MusterFieldGroup button = { N_("Button"), .rank = MUSTER_BLOCK_RANK + 1 };
static const MusterFieldGroup requirements = { N_("Requirements"), .rank = MUSTER_BLOCK_RANK + 2, .starts_folded = TRUE };

/* GAE 0.3.2 only logs most faults in a command. The fatal rows are those that it refuses or crashes on. */
const MusterField muster_command_fields[] = {
  { TYPE, .dialects = MG },
  { TYPE, .dialects = GAE, .flags = LOOSE | FATAL },
  { "name", NAME, N_("Name"), N_("What the player sees it called"), REQUIRED, NAMING, .flags = FATAL,
    CHILDREN ({ "@tip", NAME, N_("Tooltip"), N_("A key of the language file"), .dialects = GAE, .flags = ADVANCED },
              { "@sub-header", NAME, N_("Tooltip Heading"), N_("A key of the language file"), .dialects = GM,
                .flags = ADVANCED }) },
  { "image", PATH, N_("Icon"), N_("The picture on its button"), FILE_AT_PATH (IMAGE), REQUIRED, .group = &button },
  { "unit-requirements", GROUP, N_("Required Units"), N_("The player must own these first"), .flags = STRICT,
    .required = MG, .children = muster_unit_requirement_fields, .group = &requirements },
  { "upgrade-requirements", GROUP, N_("Required Upgrades"), N_("The player must own these first"), .flags = STRICT,
    .required = MG, .children = muster_upgrade_requirement_fields, .group = &requirements },
  { "subfaction-restrictions", GROUP, N_("Subfactions"), N_("Only these have the command"), .dialects = GAE,
    .flags = STRICT | ADVANCED, .children = muster_subfaction_fields },
  { "ep-cost", INT, N_("Energy Cost"), N_("Charged once for the order"), .dialects = GM, .flags = ADVANCED,
    .default_value = "0", ROLE (EP) },
  { "display", BOOL, N_("Shown"), N_("Whether the player sees it"), .dialects = GM, .flags = ADVANCED, .default_value = "true" },
  { SKILL ("fog-of-war-skill", N_("Fog of War Skill"), FOG_OF_WAR), .dialects = MG, .flags = ADVANCED,
    CHILDREN ({ "@skill-attachments", TEXT, N_("Together With"), N_("Skill names, separated by commas alone"), REQUIRED,
                ROLE (SKILL_LIST) }) },

  { SKILL ("stop-skill", N_("Stop Skill"), STOP), .variants = OF (STOP), REQUIRED, .flags = FATAL },
  { SKILL ("stop-skill", N_("Stop Skill"), STOP), .variants = OF (ATTACK_STOPPED), REQUIRED },
  { SKILL ("move-skill", N_("Move Skill"), MOVE), REQUIRED,
    .variants = OF (MOVE) | OF (TELEPORT) | OF (ATTACK) | OF (GUARD) | OF (PATROL) | OF (BUILD) | OF (HARVEST) | OF (TRANSFORM) },
  { SKILL ("move-skill", N_("Move Skill"), MOVE), .variants = OF (REPAIR), .required = GAE, .flags = FATAL },
  { SKILL ("move-skill", N_("Move Skill"), MOVE), .variants = OF (LOAD) | OF (UNLOAD) },

  { SKILL ("attack-skill", N_("Attack Skill"), ATTACK), .variants = ATTACKING, REQUIRED, .unless = "attack-skills" },
  { "attack-skills", GROUP, N_("Several Attack Skills"), N_("The unit picks one for each target"), .variants = ATTACKING,
    .dialects = GAE, .flags = STRICT | ADVANCED, .children = attack_skill_list_fields },
  { "max-distance", INT, N_("Largest Distance"), N_("How far the unit strays to attack"), .variants = OF (GUARD) | OF (PATROL),
    REQUIRED, .initial = "4", ROLE (CELLS) },

  { SKILL ("build-skill", N_("Build Skill"), BUILD), .variants = OF (BUILD), REQUIRED },
  { "buildings", GROUP, N_("Buildings"), N_("Each needs a be_built skill"), .variants = OF (BUILD), .flags = STRICT, REQUIRED,
    CHILDREN ({ "building", NAME, A_UNIT, UNIT_NAMED (BUILD), .flags = REPEATS }) },
  { "start-sound", BOOL, N_("Start Sound"), N_("Plays as the work begins"), SOUND_BLOCK, .variants = OF (BUILD),
    .flags = SWITCH | STRICT, REQUIRED },
  { "built-sound", BOOL, N_("End Sound"), N_("Plays when the work is done"), SOUND_BLOCK, .variants = OF (BUILD),
    .flags = SWITCH | STRICT, REQUIRED },

  { SKILL ("harvest-skill", N_("Harvest Skill"), HARVEST), .variants = OF (HARVEST), REQUIRED },
  { SKILL ("move-loaded-skill", N_("Move Skill When Loaded"), MOVE), .variants = OF (HARVEST), REQUIRED },
  { SKILL ("stop-loaded-skill", N_("Stop Skill When Loaded"), STOP), .variants = OF (HARVEST), REQUIRED },
  { "harvested-resources", GROUP, N_("Resources"), N_("What the unit gathers"), .variants = OF (HARVEST), .flags = STRICT,
    REQUIRED, CHILDREN ({ "resource", NAME, N_("Resource"), N_("A resource of the tech tree"), "name", ROLE (RESOURCE),
                          .flags = REPEATS }) },
  { "max-load", INT, N_("Full Load"), N_("How much the unit carries home"), .variants = OF (HARVEST), REQUIRED,
    .initial = "20", ROLE (LOAD) },
  { "hits-per-unit", INT, N_("Strokes a Piece"), N_("The skill cycles that one piece takes"), .variants = OF (HARVEST),
    REQUIRED, .initial = "1", ROLE (LOAD) },

  { SKILL ("repair-skill", N_("Repair Skill"), REPAIR), .variants = OF (REPAIR), REQUIRED, .flags = FATAL },
  { "repaired-units", GROUP, N_("Repaired Units"), N_("What the unit can mend"), .variants = OF (REPAIR), .flags = STRICT,
    REQUIRED, CHILDREN ({ "unit", NAME, A_UNIT, UNIT_NAMED (REPAIR), .flags = REPEATS }) },

  { SKILL ("produce-skill", N_("Produce Skill"), PRODUCE), .variants = OF (PRODUCE) | OF (GENERATE), REQUIRED, .flags = FATAL },
  { PRODUCED_UNIT, .variants = OF (PRODUCE), REQUIRED, .unless = "produced-units" },
  { "produced-units", GROUP, N_("Several Units"), N_("The player picks one"), .variants = OF (PRODUCE), .dialects = GAE,
    .flags = STRICT | ADVANCED, CHILDREN ({ PRODUCED_UNIT, .flags = REPEATS }) },
  { "produced", GROUP, N_("Product"), N_("Something that is no unit, such as resources"), .variants = OF (GENERATE),
    .flags = OPEN, REQUIRED, .children = generated_fields },

  { SKILL ("upgrade-skill", N_("Upgrade Skill"), UPGRADE), .variants = OF (UPGRADE), REQUIRED, .flags = FATAL },
  { "produced-upgrade", NAME, N_("Researches"), N_("An upgrade of this faction"), RESEARCHED,
    .variants = OF (UPGRADE), REQUIRED, .unless = "produced-upgrades", .flags = FATAL },
  { "produced-upgrades", GROUP, N_("Several Upgrades"), N_("The player picks one"), .variants = OF (UPGRADE), .dialects = GM,
    .flags = ADVANCED, CHILDREN ({ "upgrade", NAME, AN_UPGRADE, RESEARCHED, .flags = REPEATS }) },

  { SKILL ("morph-skill", N_("Morph Skill"), MORPH), .variants = MORPHING, REQUIRED },
  { "morph-unit", NAME, A_UNIT, UNIT_NAMED (PRODUCE), .variants = MORPHING, REQUIRED, .unless = "morph-units" },
  { "morph-units", GROUP, N_("Several Units"), N_("The player picks one"), .variants = MORPHING, .dialects = GAE,
    .flags = STRICT | ADVANCED, CHILDREN ({ "morph-unit", NAME, A_UNIT, UNIT_NAMED (PRODUCE), .flags = REPEATS }) },
  { "discount", INT, N_("Discount"), N_("Taken off the new unit’s costs"), .variants = MORPHING, .required = MG | G3,
    .default_value = "0", ROLE (PERCENT) },
  { "cost-modifier", GROUP, N_("Discount and Refund"), N_("Read instead of the plain discount"), .variants = MORPHING,
    .dialects = GM, .flags = ADVANCED,
    CHILDREN ({ "@discount", INT, N_("Discount"), N_("Taken off the new unit’s costs"), .default_value = "0", ROLE (PERCENT) },
              { "@refund", INT, N_("Refund"), N_("Given back of the old unit’s costs"), .default_value = "0", ROLE (PERCENT) }) },
  { "ignore-resource-requirements", BOOL, N_("Free of Charge"), N_("The new unit’s costs are not paid"),
    .variants = OF (MORPH), .dialects = MG, .default_value = "false" },
  { "position", GROUP, N_("Position"), N_("Where the unit stands within the new one"), .variants = OF (TRANSFORM), REQUIRED,
    CHILDREN ({ "@x", INT, "X", N_("An offset"), REQUIRED, ROLE (CELLS) },
              { "@y", INT, "Y", N_("An offset"), REQUIRED, ROLE (CELLS) }) },
  { "hp-policy", KEYWORD, N_("Health"), N_("What becomes of the hit points"), .variants = OF (TRANSFORM), .flags = LOOSE,
    REQUIRED, CHOICES ({ "set-to-one" }, { "reset" }, { "maintain" }) },
  { "rotation", FLOAT, N_("Rotation"), N_("The way that the unit faces, in degrees"), .variants = OF (TRANSFORM), .default_value = "0" },
  { "finished-sound", BOOL, N_("End Sound"), N_("Plays when the work is done"), SOUND_BLOCK, .dialects = GAE,
    .variants = OF (PRODUCE) | OF (GENERATE) | OF (UPGRADE) | MORPHING, .flags = SWITCH | STRICT },

  { SKILL ("load-skill", N_("Load Skill"), LOAD), .variants = OF (LOAD), REQUIRED },
  { "units-carried", GROUP, N_("Carried Units"), N_("Who may board"), .variants = OF (LOAD), .flags = STRICT, REQUIRED,
    CHILDREN ({ "unit", NAME, A_UNIT, ROLE (UNIT), .flags = REPEATS }) },
  { "load-capacity", INT, N_("Capacity"), N_("How many fit in"), .variants = OF (LOAD), REQUIRED, .initial = "4", ROLE (UNITS) },
  { "allow-projectiles", BOOL, N_("Passengers Shoot"), N_("Carried units can attack from inside"), .variants = OF (LOAD),
    .flags = SWITCH,
    CHILDREN ({ "horizontal-offset", FLOAT, N_("Sideways"), N_("An offset"), REQUIRED, ROLE (CELLS) },
              { "vertical-offset", FLOAT, N_("Upwards"), N_("An offset"), REQUIRED, ROLE (CELLS) }) },
  { SKILL ("unload-skill", N_("Unload Skill"), UNLOAD), .variants = OF (UNLOAD), REQUIRED },

  { SKILL ("cast-spell-skill", N_("Spell Skill"), CAST_SPELL), .variants = OF (CAST_SPELL), REQUIRED,
    CHILDREN ({ "cycle", BOOL, N_("Loop"), N_("Casts again and again"), .default_value = "false" }) },
  { "affect", KEYWORD, N_("Target"), N_("Whom it acts on"), .variants = OF (CAST_SPELL), .flags = LOOSE, REQUIRED,
    CHOICES ({ "self" }, { "target", GM }),
    CHILDREN ({ "@start", KEYWORD, .dialects = G3, .flags = HIDDEN, CHOICES ({ "instant" }) }) },
  { SKILL ("build-self-skill", N_("Self-Build Skill"), BUILD_SELF), .variants = OF (BUILD_SELF), REQUIRED },
  { "allow-repair", BOOL, N_("Others May Help"), N_("Repairs speed up the building"), .variants = OF (BUILD_SELF),
    .default_value = "true" },
  { 0 },
};
/* clang-format on */
