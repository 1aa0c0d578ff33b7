/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The part of the field table that describes a unit's <parameters>. */

#include "muster-unit-fields-private.h"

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

static gboolean
needs_energy (const MusterNode *cloak)
{
  return muster_node_has_value (cloak, "type", "energy");
}

gboolean
muster_color_lacks_digits (const MusterNode *color)
{
  return muster_node_attribute (color, "rgb") == NULL &&
         muster_node_attribute (color, "rgba") == NULL;
}

/* clang-format off */
const MusterFieldGroup muster_cost_group = { N_("Cost"), .rank = 5 };
const MusterFieldGroup muster_button_group = { N_("Button"), .rank = MUSTER_BLOCK_RANK + 1, .starts_folded = TRUE };
static const MusterFieldGroup body = { N_("Body"), .rank = MUSTER_BLOCK_RANK - 1, .starts_folded = TRUE };
static const MusterFieldGroup rules = { N_("Rules"), .rank = MUSTER_BLOCK_RANK + 2, .starts_folded = TRUE };

const MusterField muster_cost_fields[] = {
  { "resource", NAME, A_RESOURCE, "name", ROLE (RESOURCE), .flags = REPEATS,
    CHILDREN ({ "@amount", INT, N_("Amount"), N_("How much of it"), REQUIRED, .flags = BESIDE }) },
  { 0 },
};

const MusterField muster_light_fields[] = {
  RED_GREEN_BLUE,
  { "@rgb", TEXT, "RGB", N_("The color in hexadecimal digits"), .dialects = GAE, .flags = ADVANCED, .initial = "ffffff" },
  { 0 },
};

static const MusterField voice_fields[] = {
  { "sound", PATH, N_("Sound File"), N_("One is picked at random"), FILE_AT_PATH (SOUND), .flags = REPEATS },
  { 0 },
};

static const MusterField level_fields[] = {
  { "level", NAME, N_("Level"), N_("Each adds half the hit points, energy and armor, and a fifth of the sight"), "name",
    .flags = REPEATS, .forgiven = GAE, .initial = "elite",
    CHILDREN ({ "@kills", INT, N_("Kills"), N_("The kills that it takes"), REQUIRED, .flags = BESIDE, .initial = "5" },
              { "@defaults", BOOL, N_("Usual Bonus"), N_("Otherwise only what is listed here"), .dialects = GAE,
                .flags = ADVANCED, .default_value = "true" },
              ENHANCEMENT_ROWS (.dialects = GAE)) },
  { 0 },
};

#define LOOT(name, label, help) { name, INT, label, help, .default_value = "0" }

static const MusterField loot_fields[] = {
  { "resource", NAME, A_RESOURCE, "name", ROLE (RESOURCE), .flags = REPEATS, CHILDREN (
    LOOT ("@amount-value", N_("Gain"), N_("What the killer gets")),
    LOOT ("@amount-faction-percent", N_("Gain in Percent"), N_("A share of what this unit’s faction has")),
    LOOT ("@loss-value", N_("Loss"), N_("What this unit’s faction loses")),
    LOOT ("@loss-faction-percent", N_("Loss in Percent"), N_("A share of what this unit’s faction has")),
    { "@allow-negative", BOOL, N_("Debts"), N_("The loss may go below 0"), .default_value = "false" }) },
  { 0 },
};

static const MusterField damage_particle_fields[] = {
  { "particle-file", PATH, PARTICLE_FILE_LABELS, FILE_AT_PATH (PARTICLES), .flags = REPEATS | OPEN, CHILDREN (
    { "@minHp", INT, N_("Least Hit Points"), N_("Without a range, it shows below half health"), .flags = ADVANCED },
    { "@maxHp", INT, N_("Most Hit Points"), N_("Without a range, it shows below half health"), .flags = ADVANCED },
    { "@ispercentbased", BOOL, N_("Range in Percent"), N_("The hit point range is a share of full health"),
      .flags = ADVANCED }) },
  { 0 },
};

#define SOUND_AT(name, label) { name, PATH, label, N_("A WAV or Ogg file"), FILE_AT_PATH (SOUND), .flags = ADVANCED }
#define CLOAK_GROUP "group", NAME, N_("Cloak Group"), N_("A detector sees the cloaks of its groups"), .initial = "cloak"
#define ABILITY_ROWS \
  { "image", PATH, N_("Icon"), N_("The picture on its button"), FILE_AT_PATH (IMAGE), .flags = ADVANCED, FORGIVEN }, \
  { "unit-requirements", GROUP, N_("Required Units"), N_("The player must own these first"), \
    .flags = STRICT | ADVANCED, FORGIVEN, .children = muster_unit_requirement_fields }, \
  { "upgrade-requirements", GROUP, N_("Required Upgrades"), N_("The player must own these first"), \
    .flags = STRICT | ADVANCED, FORGIVEN, .children = muster_upgrade_requirement_fields }

static const MusterField cloak_fields[] = {
  { "@type", KEYWORD, N_("Type"), N_("What keeps it up"), REQUIRED, .flags = LOOSE,
    CHOICES ({ "permanent" }, { "effect" }, { "energy" }) },
  { "@cost", INT, N_("Energy Cost"), N_("For a cloak of the type energy"), REQUIRED, .is_needed = needs_energy, ROLE (EP) },
  { CLOAK_GROUP, REQUIRED },
  { "de-cloak", GROUP, N_("Revealed By"), N_("Using such a skill drops the cloak"), .flags = REPEATS, CHILDREN (
    { "@skill-name", NAME, N_("Skill"), N_("One of this unit’s skills"), ROLE (SKILL), .wanted_type = MUSTER_SKILL_UNKNOWN },
    { "@skill-class", NAME, N_("Type"), N_("Any skill of this type") }) },
  SOUND_AT ("cloak-sound", N_("Start Sound")),
  SOUND_AT ("de-cloak-sound", N_("End Sound")),
  { "ally-shader", BOOL, N_("Shader for Allies"), N_("How the cloaked unit is drawn"), .flags = SWITCH | ADVANCED,
    CHILDREN ({ "@dir", NAME, N_("Folder"), N_("Where the shader is"), REQUIRED },
              { "@name", NAME, N_("Name"), N_("Where the shader is"), REQUIRED }) },
  { "enemy-shader", BOOL, N_("Shader for Enemies"), N_("How the cloaked unit is drawn"), .flags = ADVANCED },
  ABILITY_ROWS,
  { 0 },
};

static const MusterField detector_fields[] = {
  { "@type", KEYWORD, N_("Type"), N_("What keeps it up"), REQUIRED, CHOICES ({ "permanent" }) },
  { CLOAK_GROUP },
  { "groups", GROUP, N_("Several Cloak Groups"), .flags = STRICT | ADVANCED, CHILDREN ({ CLOAK_GROUP, .flags = REPEATS }) },
  SOUND_AT ("detect-sound", N_("Sound on Detection")),
  SOUND_AT ("activate-sound", N_("Start Sound")),
  SOUND_AT ("deactivate-sound", N_("End Sound")),
  ABILITY_ROWS,
  { 0 },
};

#define START_VALUES \
  { "@start-value", INT, N_("At the Start"), N_("What a new unit begins with"), .dialects = MG, .flags = ADVANCED }, \
  { "@start-percentage", INT, N_("Share at the Start"), N_("What a new unit begins with"), .dialects = MG, \
    .flags = ADVANCED, ROLE (PERCENT) }
#define MOVES_ON N_("Moves On"), N_("Where the unit can be"), .group = &body
#define GAE_FIELDS CHOICES ({ "land" }, { "air" }, { "amphibious" }, { "any-water" }, { "deep-water" })
#define PROPERTIES "properties", GROUP, N_("Properties"), N_("A burnable unit is on fire below half health"), REQUIRED, .group = &body
#define MG_LENGTH(name, label, help) \
  name, INT, label, help, .dialects = MG, .flags = ADVANCED, .initial = "1", ROLE (CELLS), .group = &body
#define MG_RULE(name, label, help, usually) \
  { name, BOOL, label, help, .dialects = MG, .flags = ADVANCED, .default_value = (usually), .group = &rules }

const MusterField muster_parameter_fields[] = {
  { "size", INT, N_("Size"), N_("The side of the square that the unit covers"), REQUIRED, .initial = "1", ROLE (CELLS) },
  { "height", INT, N_("Height"), N_("Shots aim at half of it"), REQUIRED, .initial = "2", ROLE (CELLS) },
  { MG_LENGTH ("render-size", N_("Drawn Size"), N_("Of the selection circle; otherwise the size")) },
  { MG_LENGTH ("ai-build-size", N_("Room for the Computer"), N_("What computer players keep free; otherwise the size")) },
  { MG_LENGTH ("target-height", N_("Target Height"), N_("Shots aim by this instead of the height")) },
  { MG_LENGTH ("burn-height", N_("Fire Height"), N_("Read only together with a target height")), .required = MG,
    READ_IF (has_target_height, N_("It counts only together with <target-height>")) },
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
  { "time", INT, N_("Time"), N_("The work that it takes to produce, build or repair this unit"), REQUIRED, .initial = "50",
    ROLE (TIME), .group = &muster_cost_group },
  { "multi-selection", BOOL, N_("Selected in Groups"), N_("The player can select several at once"), REQUIRED, .group = &rules },
  { "max-unit-count", INT, N_("Limit"), N_("The most that a player can have; 0 for any number"), .dialects = MG,
    .default_value = "0", .group = &rules },
  { "multi-build", BOOL, N_("Built in Rows"), N_("The player can place several in one go"), .dialects = GAE,
    .default_value = "false", .group = &rules },
  MG_RULE ("uniform-selection", N_("Selected With Its Kind"), N_("A group holds only units of this type"), "false"),
  MG_RULE ("commandable", N_("Takes Orders"), N_("The player can command it"), "true"),
  MG_RULE ("rotationAllowed", N_("Can Be Turned"), N_("As it is placed"), "true"),
  MG_RULE ("count-in-victory-conditions", N_("Counts for Victory"), N_("Otherwise only if it has a be_built skill"), NULL),
  MG_RULE ("count-unit-death-in-stats", N_("Deaths Are Counted"), N_("In the statistics of a match"), "true"),
  MG_RULE ("count-unit-production-in-stats", N_("Production Is Counted"), N_("In the statistics of a match"), "true"),
  MG_RULE ("count-unit-kill-in-stats", N_("Counts as a Kill"), N_("In the statistics of a match"), "true"),
  MG_RULE ("count-kill-for-unit-upgrade", N_("Counts for Levels"), N_("Its killer comes nearer to the next level"), "true"),
  { "cellmap", BOOL, N_("Cell Map"), N_("Which of its cells a building blocks"), .flags = SWITCH | OPEN | MUSTER_FIELD_GRID,
    .required = MG, .group = &body,
    CHILDREN ({ "@allowEmpty", BOOL, N_("May Block Nothing"), N_("Every cell may be free"), .dialects = MG, .flags = ADVANCED,
                .default_value = "false" },
              { "row", NAME, .flags = REPEATS }) },
  { "levels", GROUP, N_("Levels"), N_("Reached in this order"), .flags = STRICT, .dialects = MG, REQUIRED,
    .children = level_fields },
  { "levels", GROUP, N_("Levels"), N_("Reached in this order"), .flags = STRICT, .forgiven = GM, .dialects = GAE,
    .children = level_fields },
  { "fields", GROUP, MOVES_ON, .flags = STRICT | FLAG_LIST, .dialects = MG, REQUIRED,
    CHILDREN ({ "field", KEYWORD, .flags = REPEATS, REQUIRED, CHOICES ({ "land" }, { "air" }) }) },
  { "fields", GROUP, MOVES_ON, .flags = BARE_FLAG_LIST, .dialects = GAE, REQUIRED, .unless = "field",
    CHILDREN ({ "field", KEYWORD, .flags = REPEATS | LOOSE | IN_TEMPLATE, GAE_FIELDS }) },
  { "field", KEYWORD, MOVES_ON, .flags = LOOSE | ADVANCED, .dialects = GM, GAE_FIELDS },
  { PROPERTIES, .flags = STRICT | FLAG_LIST, .dialects = MG,
    CHILDREN ({ "property", KEYWORD, .flags = REPEATS, CHOICES ({ "burnable" }, { "rotated_climb" }) }) },
  { PROPERTIES, .flags = BARE_FLAG_LIST, .dialects = GAE,
    CHILDREN ({ "property", KEYWORD, .flags = REPEATS | LOOSE, CHOICES ({ "burnable" }, { "rotated_climb" }, { "wall" }) }) },
  { "damage-particles", BOOL, N_("Damage Particles"), N_("Particle systems to show"), .dialects = MG,
    .flags = SWITCH | STRICT | ADVANCED, .initial = "true", .children = damage_particle_fields },
  { "light", BOOL, N_("Light"), N_("The unit lights up the night"), "enabled", .flags = SWITCH | COLOR, REQUIRED,
    .children = muster_light_fields, .group = &body },
  REQUIREMENT_ROWS,
  { "resources-stored", GROUP, N_("Storage"), N_("How much more the player can keep"), .flags = STRICT, .required = MG,
    .children = muster_cost_fields },
  { "resources-death", GROUP, N_("Loot"), N_("What changes hands as it dies"), .dialects = MG, .flags = STRICT | ADVANCED,
    .children = loot_fields },
  { "tags", GROUP, N_("Tags"), .dialects = MG | GM, .flags = STRICT | ADVANCED,
    CHILDREN ({ "tag", NAME, N_("Tag"), N_("Upgrades and boosts can pick units by it"), .flags = REPEATS, .initial = "tag",
                ROLE (TAG), .use = MUSTER_USE_BEAR }) },
  { "image", PATH, N_("Icon"), N_("The picture on its button"), FILE_AT_PATH (IMAGE), REQUIRED, .group = &muster_button_group },
  { "image-cancel", PATH, N_("Cancel Icon"), N_("The picture on its button"), FILE_AT_PATH (IMAGE), REQUIRED,
    .group = &muster_button_group },
  { "meeting-point", BOOL, N_("Meeting Point"), N_("New units walk to a place that the player sets"), .flags = SWITCH, REQUIRED,
    CHILDREN ({ "@image-path", PATH, N_("Icon"), N_("The picture on its button"), REQUIRED, ROLE (IMAGE) }) },
  { "selection-sounds", BOOL, N_("Sounds on Selection"), N_("Its answer to the player"), "enabled", .flags = SWITCH | STRICT,
    REQUIRED, .children = voice_fields },
  { "command-sounds", BOOL, N_("Sounds on an Order"), N_("Its answer to the player"), "enabled", .flags = SWITCH | STRICT,
    REQUIRED, .children = voice_fields },
  { "healthbar", GROUP, N_("Health Bar"), .dialects = MG, .flags = ADVANCED, CHILDREN (HEALTH_BAR_ROWS) },
  { "emanations", GROUP, N_("Emanations"), N_("Effects on the units nearby"), .flags = OPEN | ADVANCED, .dialects = GAE,
    CHILDREN ({ "emanation", GROUP, N_("Emanation"), .flags = REPEATS | IN_TEMPLATE, FORGIVEN,
                .children = muster_emanation_fields }) },
  { "cloak", GROUP, N_("Cloak"), N_("Hides the unit from enemies"), .flags = OPEN | ADVANCED, .dialects = GM,
    .children = cloak_fields },
  { "detector", GROUP, N_("Detector"), N_("Sees cloaked units"), .flags = OPEN | ADVANCED, .dialects = GM,
    .children = detector_fields },
  { 0 },
};
/* clang-format on */
