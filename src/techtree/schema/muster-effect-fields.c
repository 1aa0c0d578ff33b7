/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The part of the field table that describes GAE's effects and MegaGlest's attack boosts. */

#include "muster-unit-fields-private.h"

/* Finds the entry of <attack-boosts> that has the name of @boost, and so replaces it. */
const MusterNode *
muster_boost_find_shared (const MusterNode *boost)
{
  g_autofree char *name = muster_node_dup (boost, "name");

  if (name == NULL || name[0] == '\0')
    return NULL;
  MUSTER_FOREACH_NAMED (shared,
                        muster_node_child (muster_index_get_root (boost->index), "attack-boosts"),
                        "attack-boost") {
    if (muster_node_has_value (shared, "name", name))
      return shared;
  }
  return NULL;
}

static gboolean
is_boost_read (const MusterNode *boost)
{
  if (!muster_node_is (muster_node_parent (boost), "attack-boosts"))
    return muster_boost_find_shared (boost) == NULL;
  MUSTER_FOREACH_NAMED (skill, muster_node_child (muster_index_get_root (boost->index), "skills"),
                        "skill") {
    if (muster_boost_find_shared (muster_node_child (skill, "attack-boost")) == boost)
      return TRUE;
  }
  return FALSE;
}

gboolean
muster_unit_names_a_boost (const MusterNode *unit)
{
  MUSTER_FOREACH_NAMED (skill, muster_node_child (unit, "skills"), "skill") {
    if (muster_node_attribute (muster_node_child (skill, "attack-boost"), "name") != NULL)
      return TRUE;
  }
  return FALSE;
}

/* clang-format off */
#define STATISTICS(ROW) \
  ROW ("max-hp", N_("Hit Points")), ROW ("max-ep", N_("Energy Points")), \
  ROW ("hp-regeneration", N_("Hit Point Regeneration")), ROW ("ep-regeneration", N_("Energy Regeneration")), \
  ROW ("sight", N_("Sight")), ROW ("armor", N_("Armor")), ROW ("attack-strength", N_("Strength")), \
  ROW ("effect-strength", N_("Effect Strength")), ROW ("attack-percent-stolen", N_("Life Stolen")), \
  ROW ("attack-range", N_("Range")), ROW ("move-speed", N_("Move Speed")), ROW ("attack-speed", N_("Attack Speed")), \
  ROW ("production-speed", N_("Production Speed")), ROW ("repair-speed", N_("Repair Speed")), \
  ROW ("harvest-speed", N_("Harvest Speed"))
#define ADDED(name, label) { name, INT, label, N_("Added to the target’s own value"), .flags = ADVANCED }
#define MULTIPLIED(name, label) \
  { name, FIXED, label, N_("Multiplies the target’s own value"), .flags = ADVANCED, .initial = "1", ROLE (FACTOR) }

const MusterField muster_addition_fields[] = { STATISTICS (ADDED), { 0 } };
const MusterField muster_multiplier_fields[] = { STATISTICS (MULTIPLIED), { 0 } };
const MusterField muster_gain_fields[] = { ADDED ("hp-boost", N_("Hit Points")), ADDED ("ep-boost", N_("Energy Points")), { 0 } };

/* An emanation has the rows of an effect, preceded by this many rows of its own. */
#define N_EMANATION_ROWS 2

const MusterField muster_emanation_fields[] = {
  { "@radius", INT, N_("Radius"), N_("How far the target may be"), REQUIRED, .initial = "5", ROLE (CELLS) },
  { "source-particle-systems", GROUP, N_("On This Unit"), N_("Particle systems to show"), .dialects = GM,
    .flags = STRICT | ADVANCED, .children = muster_particle_file_fields },

  { "@name", NAME, N_("Name"), N_("Effects of one name stack by the rule below"), REQUIRED, .initial = "effect",
    ROLE (EFFECT) },
  { "@bias", KEYWORD, N_("Bias"), N_("Whether it helps or harms"), .flags = LOOSE, REQUIRED,
    CHOICES ({ "detrimental" }, { "neutral" }, { "beneficial" }, { "benificial" }) },
  { "@stacking", KEYWORD, N_("Stacking"), N_("What happens if the target has it already"), .flags = LOOSE, REQUIRED,
    CHOICES ({ "stack" }, { "extend" }, { "overwrite" }, { "reject" }) },
  { "@duration", INT, N_("Duration"), N_("How long it lasts"), REQUIRED, .initial = "5", ROLE (SECONDS) },
  { "@target", KEYWORD, N_("Target"), N_("Whom it acts on"), .flags = LOOSE, .default_value = "all",
    CHOICES ({ "ally" }, { "foe" }, { "pet" }, { "all" }) },
  { "@chance", FIXED, N_("Probability"), N_("The chance that it takes hold"), .default_value = "100", ROLE (PERCENT) },
  { "@damage-type", NAME, N_("Attack Type"), N_("Only with a negative hit point regeneration"), .flags = ADVANCED,
    ROLE (ATTACK_TYPE) },
  { "@display", BOOL, N_("Shown"), N_("Whether the player sees it"), .flags = ADVANCED, .default_value = "true" },
  { "@image", PATH, N_("Icon"), N_("The picture on its button"), .flags = ADVANCED, ROLE (IMAGE) },
  { "flags", GROUP, N_("Flags"), N_("Further rules"), .flags = BARE_FLAG_LIST | FATAL | ADVANCED,
    CHILDREN ({ "flag", KEYWORD, .flags = REPEATS | LOOSE, CHOICES (
      { "ally" }, { "foe" }, { "pets-only" }, { "scale-splash-strength" }, { "ends-with-source" },
      { "recourse-ends-with-root" }, { "permanent" }, { "tick-immediately" }, { "causes-cloak", GM },
      { "no-normal-units", G3 }, { "buildings", G3 }, { "non-living", G3 }, { "ai-damaged", G3 }, { "ai-ranged", G3 },
      { "ai-melee", G3 }, { "ai-worker", G3 }, { "ai-building", G3 }, { "ai-heavy", G3 }, { "ai-scout", G3 },
      { "ai-combat", G3 }, { "ai-use-sparingly", G3 }, { "ai-use-liberally", G3 }) }) },
  ENHANCEMENT_ROWS (.dialects = GAE),
  { "light", BOOL, N_("Light"), N_("The target glows"), "enabled", .flags = SWITCH | ADVANCED | COLOR,
    .children = muster_light_fields },
  { "particle-systems", GROUP, N_("Particle Systems"), .flags = STRICT | ADVANCED, .children = muster_particle_file_fields },
  { "sound", BOOL, N_("Sound"), N_("Plays on the target"), "enabled", .flags = SWITCH | ADVANCED,
    CHILDREN ({ "@start-time", FLOAT, N_("Start Time"), N_("Plays on the target"), REQUIRED },
              { "@loop", BOOL, N_("Loop"), N_("Repeats while the effect lasts"), REQUIRED },
              { "@path", PATH, N_("Sound File"), N_("A WAV or Ogg file"), REQUIRED, ROLE (SOUND) }) },
  { "recourse-effects", GROUP, N_("Effects on the Caster"), .flags = STRICT | ADVANCED, .children = muster_effect_list_fields },
  { "affect", NAME, N_("Tag"), N_("Only units with this tag"), .dialects = GM, .flags = ADVANCED | FATAL, ROLE (TAG) },
  { 0 },
};

const MusterField muster_effect_list_fields[] = {
  { "effect", GROUP, N_("Effect"), .flags = REPEATS | IN_TEMPLATE, FORGIVEN,
    .children = &muster_emanation_fields[N_EMANATION_ROWS] },
  { 0 },
};

#define IN_PERCENT \
  { "@value-percent-multiplier", BOOL, N_("In Percent"), N_("The value is a share of the target’s own"), \
    .flags = ADVANCED, .default_value = "false", .initial = "true" }

const MusterField muster_modifier_fields[] = { IN_PERCENT, { 0 } };

const MusterField muster_pool_modifier_fields[] = {
  IN_PERCENT,
  { "@regeneration", INT, N_("Regeneration"), N_("Added once a second"), .flags = ADVANCED, .default_value = "0",
    ROLE (REGENERATION) },
  { 0 },
};

#define IF_IN_USE READ_IF (is_boost_read, N_("A shared boost counts only if a skill names it, and then replaces that skill’s own"))
#define BOOSTED(name, label, fields) \
  name, INT, label, N_("Added to the target’s own value"), .flags = ADVANCED, IF_IN_USE, .children = fields

const MusterField muster_boost_fields[] = {
  { "@name", NAME, N_("Name"), N_("A shared boost of this name replaces the rest"), .flags = ADVANCED },
  { "allow-multiple-boosts", BOOL, N_("Stacks"), N_("Several units can boost one target"), .default_value = "false",
    IF_IN_USE },
  { "radius", INT, N_("Radius"), N_("How far the target may be"), REQUIRED, .initial = "5", IF_IN_USE,
    ROLE (CELLS) },
  { "target", KEYWORD, N_("Target"), N_("Whom it acts on"), REQUIRED, IF_IN_USE,
    CHOICES ({ "ally" }, { "foe" }, { "faction" }, { "unit-types" }, { "all" }),
    CHILDREN ({ "@include-self", BOOL, N_("Itself Too"), N_("The unit can be its own target"), .default_value = "false" },
              { "unit-type", NAME, N_("Unit"), N_("A unit of this faction"), UNIT_NAMED (MENTION), .flags = REPEATS },
              { "tag", NAME, N_("Tag"), N_("Only units with this tag"), "name", .flags = REPEATS | ADVANCED, ROLE (TAG) }) },
  { BOOSTED ("max-hp", N_("Hit Points"), muster_pool_modifier_fields) },
  { BOOSTED ("max-ep", N_("Energy Points"), muster_pool_modifier_fields) },
  { BOOSTED ("sight", N_("Sight"), muster_modifier_fields) },
  { BOOSTED ("attack-strenght", N_("Strength"), muster_modifier_fields), .alias = "attack-strength" },
  { BOOSTED ("attack-range", N_("Range"), muster_modifier_fields) },
  { BOOSTED ("armor", N_("Armor"), muster_modifier_fields) },
  { BOOSTED ("move-speed", N_("Move Speed"), muster_modifier_fields) },
  { BOOSTED ("production-speed", N_("Production Speed"), muster_modifier_fields) },
  { BOOSTED ("attack-speed", N_("Attack Speed"), muster_modifier_fields) },
  { "particles", BOOL, N_("Particles"), N_("Particle systems to show"), .flags = SWITCH | ADVANCED, .initial = "true",
    IF_IN_USE,
    CHILDREN ({ "originator-particle-file", PATH, N_("On This Unit"), N_("Particle systems to show"),
                FILE_AT_PATH (PARTICLES), .flags = OPEN },
              { "affected-particle-file", PATH, N_("Particles on the Target"), N_("Particle systems to show"),
                FILE_AT_PATH (PARTICLES), .flags = OPEN }) },
  { 0 },
};
/* clang-format on */
