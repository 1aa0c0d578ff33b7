/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tree-fields.h"

#include "muster-unit-fields-private.h"

/* clang-format off */
#define UNIT_LIST(name) { name, GROUP, CHILDREN ({ "unit", NAME, UNIT_NAMED (MENTION), .flags = REPEATS }) }

const MusterField muster_tech_file_field = {
  "tech-tree", GROUP, .flags = OPEN, CHILDREN (
    { "damage-multipliers", GROUP, CHILDREN (
      { "damage-multiplier", FLOAT, .flags = REPEATS,
        CHILDREN ({ "@attack", NAME, ROLE (ATTACK_TYPE) }, { "@armor", NAME, ROLE (ARMOR_TYPE) }) }) }),
};

const MusterField muster_resource_file_field = {
  "resource", GROUP, .flags = OPEN, CHILDREN (
    { "image", PATH, FILE_AT_PATH (IMAGE) },
    { "type", NAME, .flags = OPEN, CHILDREN (
      { "model", PATH, FILE_AT_PATH (MODEL), CHILDREN (
        { "particles", BOOL, .dialects = MG, .flags = SWITCH, .children = muster_particle_file_fields }) }) }),
};

const MusterField muster_faction_file_field = {
  "faction", GROUP, .flags = OPEN, CHILDREN (
    { "starting-resources", GROUP, .children = muster_cost_fields },
    { "starting-units", GROUP, CHILDREN ({ "unit", NAME, UNIT_NAMED (START), .flags = REPEATS }) },
    { "music", BOOL, .flags = SWITCH | OPEN, CHILDREN ({ "@path", PATH, ROLE (SOUND) }) },
    { "ai-behavior", GROUP, .dialects = MG, .flags = OPEN, CHILDREN (
      UNIT_LIST ("worker-units"), UNIT_LIST ("warrior-units"), UNIT_LIST ("resource-producer-units"),
      UNIT_LIST ("building-units"),
      { "upgrades", GROUP, CHILDREN ({ "upgrade", NAME, .attribute = "name", ROLE (UPGRADE), .flags = REPEATS }) }) }),
};

const MusterField muster_upgrade_file_field = {
  "upgrade", GROUP, .flags = OPEN, CHILDREN (
    { "image", PATH, FILE_AT_PATH (IMAGE) },
    { "image-cancel", PATH, FILE_AT_PATH (IMAGE) },
    { "time", INT, ROLE (TIME) },
    { "unit-requirements", GROUP, .children = muster_unit_requirement_fields },
    { "upgrade-requirements", GROUP, .children = muster_upgrade_requirement_fields },
    { "resource-requirements", GROUP, .children = muster_cost_fields },
    { "subfaction-restrictions", GROUP, .dialects = GAE, .children = muster_subfaction_fields },
    { "advances-to-subfaction", NAME, .attribute = "name", ROLE (SUBFACTION), .dialects = GAE },
    UNIT_LIST ("effects")),
};

const MusterField muster_particles_file_field = {
  "particle-system", GROUP, .flags = OPEN, CHILDREN (
    { "texture", BOOL, .flags = SWITCH | OPEN, CHILDREN ({ "@path", PATH, ROLE (IMAGE) }) },
    { "model", BOOL, .flags = SWITCH | OPEN, CHILDREN ({ "@path", PATH, ROLE (MODEL) }) },
    { "child-particles", BOOL, .dialects = MG, .flags = SWITCH, .children = muster_particle_file_fields }),
};
/* clang-format on */
