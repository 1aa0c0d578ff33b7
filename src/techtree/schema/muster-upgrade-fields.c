/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The field table of an upgrade's file. */

#include "muster-tree-fields.h"
#include "muster-unit-fields-private.h"

static gboolean
lacks_enhancements (const MusterNode *upgrade)
{
  return muster_node_child (upgrade, "enhancements") == NULL;
}

/* clang-format off */
static const MusterFieldGroup modifiers = { N_("Bonuses"), .rank = MUSTER_BLOCK_RANK + 1 };
static const MusterFieldGroup button = { N_("Button"), .rank = MUSTER_BLOCK_RANK + 2, .starts_folded = TRUE };

#define IF_PLAIN READ_IF (lacks_enhancements, N_("It reads <enhancements> instead"))
#define AFFECTED_UNIT { "unit", NAME, A_UNIT, UNIT_NAMED (MENTION), .flags = REPEATS }
#define AFFECTED_TAG { "tag", NAME, N_("Tag"), N_("All units with this tag"), "name", .flags = REPEATS, .initial = "tag", ROLE (TAG) }
#define AFFECTED(name) name, GROUP, N_("Affected Units"), N_("Whom it acts on")

static const MusterField modifier_fields[] = {
  { "resource", NAME, A_RESOURCE, "name", ROLE (RESOURCE), .flags = REPEATS,
    CHILDREN ({ "@addition", INT, N_("Addition"), N_("Added to the target’s own value"), .default_value = "0" },
              { "@multiplier", FIXED, N_("Multiplier"), N_("Multiplies the target’s own value"), .default_value = "1",
                ROLE (FACTOR) }) },
  { 0 },
};

static const MusterField enhancement_fields[] = {
  { AFFECTED ("affects"), .flags = STRICT, REQUIRED, CHILDREN (AFFECTED_UNIT, AFFECTED_TAG) },
  { "effects", GROUP, N_("Bonuses"), REQUIRED, CHILDREN (
    ENHANCEMENT_ROWS (.dialects = GM),
    { "cost-modifiers", GROUP, N_("Costs"), .flags = ADVANCED, .children = modifier_fields },
    { "store-modifiers", GROUP, N_("Storage"), .flags = ADVANCED, .children = modifier_fields }) },
  { 0 },
};

#define BONUS(name, label) name, INT, label, N_("Added to the target’s own value"), .default_value = "0", .group = &modifiers
#define BONUS_ROWS(name, label, fields) \
  { BONUS (name, label), .dialects = MG, .children = (fields) }, \
  { BONUS (name, label), .dialects = GM, IF_PLAIN }, \
  { BONUS (name, label), .dialects = G3 }
#define ICON(name, label) \
  { name, TEXT, label, N_("MegaGlest shows the icon of the command instead"), FILE_AT_PATH (IMAGE), .dialects = MG, \
    .flags = VALUE_OPTIONAL | MUSTER_FIELD_IGNORED, .group = &button }, \
  { name, PATH, label, N_("The picture on its button"), FILE_AT_PATH (IMAGE), .dialects = GAE, REQUIRED, .group = &button }

const MusterField muster_upgrade_file_field = {
  "upgrade", GROUP, N_("Upgrade"), CHILDREN (
    ICON ("image", N_("Icon")),
    ICON ("image-cancel", N_("Cancel Icon")),
    { "time", INT, N_("Time"), N_("The work that it takes to research"), REQUIRED, .initial = "50", ROLE (TIME),
      .group = &muster_cost_group },
    REQUIREMENT_ROWS,
    { AFFECTED ("effects"), .dialects = MG, REQUIRED, CHILDREN (AFFECTED_UNIT, AFFECTED_TAG) },
    { AFFECTED ("effects"), .dialects = GM, .flags = STRICT, IF_PLAIN, CHILDREN (AFFECTED_UNIT) },
    { AFFECTED ("effects"), .dialects = G3, .flags = STRICT, CHILDREN (AFFECTED_UNIT) },
    BONUS_ROWS ("max-hp", N_("Hit Points"), muster_pool_modifier_fields),
    BONUS_ROWS ("max-ep", N_("Energy Points"), muster_pool_modifier_fields),
    BONUS_ROWS ("sight", N_("Sight"), muster_modifier_fields),
    { BONUS ("attack-strenght", N_("Strength")), .alias = "attack-strength", .dialects = MG, .children = muster_modifier_fields },
    { BONUS ("attack-strenght", N_("Strength")), .alias = "attack-strength", .dialects = GM, IF_PLAIN },
    { BONUS ("attack-strength", N_("Strength")), .dialects = G3 },
    BONUS_ROWS ("attack-range", N_("Range"), muster_modifier_fields),
    BONUS_ROWS ("armor", N_("Armor"), muster_modifier_fields),
    BONUS_ROWS ("move-speed", N_("Move Speed"), muster_modifier_fields),
    BONUS_ROWS ("production-speed", N_("Production Speed"), muster_modifier_fields),
    { BONUS ("attack-speed", N_("Attack Speed")), .dialects = MG, .children = muster_modifier_fields },
    ENHANCEMENT_ROWS (.dialects = GM, IF_PLAIN),
    ENHANCEMENT_ROWS (.dialects = G3),
    { "enhancements", GROUP, N_("Enhancements"), N_("Read instead of the affected units and the bonuses"), .dialects = GM,
      .flags = STRICT | ADVANCED,
      CHILDREN ({ "enhancement", GROUP, N_("Enhancement"), .flags = REPEATS | IN_TEMPLATE, .children = enhancement_fields }) }),
};
/* clang-format on */
