/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The field tables of the tech file and of a resource's file. */

#include "muster-tree-fields.h"

#include "muster-unit-fields-private.h"

enum {
  TECH = 1 << 0,
  TILESET = 1 << 1,
  STATIC = 1 << 2,
  CONSUMABLE = 1 << 3,
};

/* The keywords are in the order of the variant bits above. */
static const MusterChoice resource_types[] = {
  { "tech" }, { "tileset" }, { "static" }, { "consumable" }, { 0 }
};

static guint32
resource_variant (const MusterNode *type, guint dialect)
{
  for (guint i = 0; resource_types[i].name != NULL; i++) {
    if (muster_node_has_value (type, "value", resource_types[i].name))
      return 1U << i;
  }
  return type == NULL ? TECH : 0;
}

/* clang-format off */
#define DECLARED(item, label, first) \
  CHILDREN ({ item, NAME, label, N_("Renaming it changes every file that names it"), "name", .flags = REPEATS | IDENTIFIER, \
              .initial = (first) })
#define MULTIPLIER(type) \
  "damage-multiplier", type, N_("Multiplier"), N_("Of one attack type against one armor type"), .flags = REPEATS, \
  .initial = "1", .children = multiplier_fields

static const MusterField multiplier_fields[] = {
  { "@attack", NAME, N_("Attack Type"), N_("Picks the tech tree’s damage multipliers"), REQUIRED, ROLE (ATTACK_TYPE) },
  { "@armor", NAME, N_("Armor Type"), N_("Picks the tech tree’s damage multipliers"), REQUIRED, ROLE (ARMOR_TYPE) },
  { 0 },
};

const MusterField muster_tech_file_field = {
  "tech-tree", GROUP, N_("Tech Tree"), CHILDREN (
    { "description", TEXT, .flags = VALUE_OPTIONAL | OPEN },
    { "attack-types", GROUP, N_("Attack Types"), .flags = STRICT, REQUIRED, .forgiven = GM,
      DECLARED ("attack-type", N_("Attack Type"), "attack") },
    { "armor-types", GROUP, N_("Armor Types"), .flags = STRICT, REQUIRED, .forgiven = GM,
      DECLARED ("armor-type", N_("Armor Type"), "armor") },
    { "damage-multipliers", GROUP, N_("Damage Multipliers"), .flags = STRICT | HIDDEN, REQUIRED, .forgiven = GAE,
      CHILDREN ({ MULTIPLIER (FLOAT), .dialects = MG }, { MULTIPLIER (FIXED), .dialects = GAE }) },
    LOADING_SCREEN),
};

#define DEPOSIT "model", PATH, N_("Model"), N_("What a deposit looks like"), FILE_AT_PATH (MODEL), .variants = TECH, REQUIRED

static const MusterField resource_type_fields[] = {
  { DEPOSIT, .dialects = MG,
    CHILDREN ({ "particles", BOOL, N_("Particles"), N_("Particle systems to show"), .flags = SWITCH | STRICT | ADVANCED,
                .initial = "true", .children = muster_particle_file_fields }) },
  { DEPOSIT, .dialects = GAE, FORGIVEN },
  { "default-amount", INT, N_("Amount"), N_("In each deposit"), .variants = TECH | TILESET, REQUIRED, .initial = "1000" },
  { "resource-number", INT, N_("Number"), N_("Maps place it by this; one resource must have the number 1"),
    .variants = TECH, REQUIRED, .initial = "1" },
  { "tileset-object", INT, N_("Tileset Object"), N_("The kind of object that yields it, from 1 to 10"), .variants = TILESET,
    REQUIRED, .initial = "1" },
  { "interval", INT, N_("Interval"), N_("How often it is consumed"), .variants = CONSUMABLE, REQUIRED, .initial = "30",
    ROLE (SECONDS) },
  { "damage", GROUP, N_("Damage by Hunger"), N_("Otherwise a third of the hit points"), .variants = CONSUMABLE, .dialects = GM,
    .flags = ADVANCED,
    CHILDREN ({ "@absolute", INT, N_("Hit Points"), N_("Lost at each interval"), .default_value = "0" },
              { "@percent", INT, N_("In Percent"), N_("Lost at each interval"), .default_value = "0", ROLE (PERCENT) }) },
  { "recoup_cost", BOOL, N_("Given Back"), N_("When the unit that cost it dies"), .variants = STATIC, .default_value = "true" },
  { 0 },
};

const MusterField muster_resource_file_field = {
  "resource", GROUP, N_("Resource"), CHILDREN (
    { "image", PATH, N_("Icon"), N_("Shown beside its amount"), FILE_AT_PATH (IMAGE), REQUIRED },
    { "type", KEYWORD, N_("Type"), N_("Where it comes from"), REQUIRED, .choices = resource_types,
      .variant_of = resource_variant, .children = resource_type_fields, .group = &muster_main_group },
    { "display", BOOL, N_("Shown"), N_("Whether the player sees it"), .default_value = "true" },
    { "infinite-store", BOOL, N_("Needs No Storage"), N_("A player can keep any amount"), .dialects = GM,
      .default_value = "false" }),
};
/* clang-format on */
