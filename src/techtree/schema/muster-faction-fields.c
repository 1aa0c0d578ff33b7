/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The field table of a faction's file. */

#include "muster-tree-fields.h"
#include "muster-unit-fields-private.h"

enum {
  OWN_FACTION = 1 << 0,
  LINK = 1 << 1,
};

static guint32
faction_variant (const MusterNode *root, guint dialect)
{
  return dialect == MG && muster_node_is (root, "link") ? LINK : OWN_FACTION;
}

static gboolean
has_play_list (const MusterNode *music)
{
  return muster_node_has_value (music, "play-list", "true");
}

static gboolean
lacks_play_list (const MusterNode *music)
{
  return !has_play_list (music);
}

static gboolean
omits_play_list (const MusterNode *music)
{
  return muster_node_attribute (music, "play-list") == NULL;
}

static gboolean
lacks_number (const MusterNode *setting)
{
  return muster_node_attribute (setting, "type") == NULL;
}

/* clang-format off */
#define OWN .variants = OWN_FACTION
#define MUSIC_FILE "@path", PATH, N_("Sound File"), N_("A WAV or Ogg file"), REQUIRED, ROLE (SOUND)

static const MusterField music_fields[] = {
  { MUSIC_FILE, .dialects = MG },
  { MUSIC_FILE, .dialects = GM, .is_read = omits_play_list },
  { MUSIC_FILE, .dialects = G3, .is_read = lacks_play_list },
  { "@play-list", BOOL, N_("Play List"), N_("Several files instead of one"), .dialects = GAE, .flags = ADVANCED },
  { "@shuffle", BOOL, N_("Shuffle"), N_("In a random order"), .dialects = GAE, .flags = ADVANCED },
  { "music-file", PATH, N_("Sound File"), N_("A WAV or Ogg file"), FILE_AT_PATH (SOUND), .dialects = GAE, .flags = REPEATS,
    REQUIRED, READ_IF (has_play_list, N_("It counts only with play-list=\"true\"")) },
  { 0 },
};

static const MusterField notice_fields[] = {
  { "@min-delay", INT, N_("Least Pause"), N_("Between two of them"), REQUIRED, .initial = "30", ROLE (SECONDS) },
  { "sound-file", PATH, N_("Sound File"), N_("One is picked at random"), FILE_AT_PATH (SOUND), .flags = REPEATS, REQUIRED },
  { 0 },
};

static const MusterField wanted_unit_fields[] = {
  { "unit", NAME, A_UNIT, UNIT_NAMED (MENTION), .flags = REPEATS,
    CHILDREN ({ "@minimum", INT, N_("At Least"), N_("How many it wants"), REQUIRED, .flags = BESIDE, .initial = "1" }) },
  { 0 },
};

#define WANTED(name, label) { name, GROUP, label, .flags = STRICT | ADVANCED, .children = wanted_unit_fields }

static const MusterField behavior_fields[] = {
  { "@min-static-resource-count", INT, N_("Least Stock"), N_("Of each static resource"), .flags = ADVANCED },
  WANTED ("worker-units", N_("Workers")),
  WANTED ("warrior-units", N_("Warriors")),
  WANTED ("resource-producer-units", N_("Resource Producers")),
  WANTED ("building-units", N_("Buildings")),
  { "upgrades", GROUP, N_("Upgrades"), .flags = STRICT | ADVANCED,
    CHILDREN ({ "upgrade", NAME, AN_UPGRADE, "name", ROLE (UPGRADE), .flags = REPEATS }) },
  { "static-values", GROUP, N_("Settings"), .flags = STRICT | ADVANCED, CHILDREN (
    { "static", INT, N_("Setting"), N_("Takes the place of one of the computer player’s own numbers"), .flags = REPEATS,
      CHILDREN ({ "@type", INT, N_("Number"), N_("Its place among the names, from 0; read instead of the name"), .flags = ADVANCED },
                { "@type-name", KEYWORD, N_("Name"), N_("Which number it is"), REQUIRED, .is_read = lacks_number, CHOICES (
                  { "MaxBuildRadius" }, { "MinMinWarriors" }, { "MinMinWarriorsExpandCpuEasy" },
                  { "MinMinWarriorsExpandCpuMega" }, { "MinMinWarriorsExpandCpuUltra" }, { "MinMinWarriorsExpandCpuNormal" },
                  { "MaxMinWarriors" }, { "MaxExpansions" }, { "VillageRadius" }, { "MinStaticResourceCount" },
                  { "ScoutResourceRange" }, { "MinWorkerAttackersHarvesting" }, { "MinBuildSpacing" }) }) }) },
  { 0 },
};

#define BAR_TEXTURE(name, label) \
  { name, BOOL, label, N_("Drawn with a texture"), "enabled", .flags = SWITCH | ADVANCED, \
    CHILDREN ({ "@path", PATH, N_("Texture"), N_("Otherwise the game’s own"), ROLE (IMAGE) }) }
#define LOGO(name, label) { name, PATH, label, N_("An image"), FILE_AT_PATH (IMAGE), .flags = ADVANCED }

const MusterField muster_faction_file_field = {
  "faction", GROUP, N_("Faction"), .variant_of = faction_variant, CHILDREN (
    { "techtree", NAME, N_("Linked Tech Tree"), N_("The faction of this name in that tree is used"), "name", REQUIRED,
      .variants = LINK },
    { "starting-resources", GROUP, N_("Starting Resources"), N_("No more than the starting units can store"), OWN,
      .flags = STRICT, REQUIRED, .children = muster_cost_fields },
    { "starting-units", GROUP, N_("Starting Units"), N_("What a player begins with"), OWN, .flags = STRICT, REQUIRED,
      CHILDREN ({ "unit", NAME, A_UNIT, UNIT_NAMED (START), .flags = REPEATS,
                  CHILDREN ({ "@amount", INT, N_("Amount"), N_("How many appear"), REQUIRED, .flags = BESIDE, .initial = "1" }) }) },
    { "music", BOOL, N_("Music"), N_("Plays during a match"), OWN, .flags = SWITCH, REQUIRED, .children = music_fields },
    { "subfactions", GROUP, N_("Subfactions"), N_("The one called base is always there"), .dialects = GAE,
      .flags = STRICT | ADVANCED,
      CHILDREN ({ "subfaction", NAME, N_("Name"), N_("A subfaction of this faction"), "name", .flags = REPEATS,
                  .initial = "subfaction" }) },
    { "attack-notice", BOOL, N_("Alarm on an Attack"), N_("Warns the player"), "enabled", .dialects = GAE,
      .flags = SWITCH | STRICT | ADVANCED, .children = notice_fields },
    { "enemy-notice", BOOL, N_("Alarm on Seeing an Enemy"), N_("Warns the player"), "enabled", .dialects = GAE,
      .flags = SWITCH | STRICT | ADVANCED, .children = notice_fields },
    { "logo", BOOL, N_("Logo"), N_("Shown in the game’s interface"), .dialects = GAE, .flags = SWITCH | ADVANCED, FORGIVEN,
      CHILDREN (LOGO ("team-colour", N_("In the Team Color")), LOGO ("rgba-colour", N_("In Its Own Colors"))) },
    LOADING_SCREEN,
    { "flat-particle-positions", BOOL, N_("Flat Particle Positions"), N_("Particles start on the ground, whatever a unit’s height"),
      OWN, .dialects = MG, .flags = ADVANCED, .default_value = "false" },
    { "healthbar", GROUP, N_("Health Bar"), OWN, .dialects = MG, .flags = ADVANCED, CHILDREN (
      HEALTH_BAR_ROWS,
      BAR_TEXTURE ("borderTexture", N_("Border")),
      BAR_TEXTURE ("backgroundTexture", N_("Background")),
      { "lineBorder", BOOL, N_("Outline"), N_("A line around the bar"), "enabled", .flags = ADVANCED }) },
    { "ai-behavior", GROUP, N_("Computer Player"), N_("What it builds first"), OWN, .dialects = MG, .flags = ADVANCED,
      .children = behavior_fields }),
};
/* clang-format on */
