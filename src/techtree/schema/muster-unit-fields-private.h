/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib/gi18n.h>

#include "muster-field-shorthand.h"
#include "muster-unit-fields.h"

G_BEGIN_DECLS

/* This private header has the macros and rows that the field tables of a tree's files share. */

#define MG MUSTER_ENGINE_MEGAGLEST
#define GM MUSTER_ENGINE_GAE
#define G3 MUSTER_ENGINE_GAE_0_3_2
#define GAE (GM | G3)

#define ROLE(name) .role = MUSTER_ROLE_##name
#define FILE_AT_PATH(kind) .attribute = "path", ROLE (kind)
#define UNIT_NAMED(purpose) .attribute = "name", ROLE (UNIT), .use = MUSTER_USE_##purpose
#define SOUND_BLOCK .attribute = "enabled", .children = muster_sound_file_fields
#define NAMING .group = (&muster_naming_group)

/* clang-format off */
#define A_UNIT N_("Unit"), N_("A unit of this faction")
#define AN_UPGRADE N_("Upgrade"), N_("An upgrade of this faction")
#define A_RESOURCE N_("Resource"), N_("A resource of the tech tree")
#define PARTICLE_FILE_LABELS N_("Particle File"), N_("The paths inside it are relative to the unit’s folder")
#define FROM_0_TO_1 N_("From 0 to 1"), WITHIN (0, 1)

/* These rows describe how GAE's effects, levels and upgrades change a unit's values. */
#define ENHANCEMENT_ROWS(...) \
  { "static-modifiers", GROUP, N_("Additions"), .flags = STRICT | ADVANCED, .children = muster_addition_fields, __VA_ARGS__ }, \
  { "multipliers", GROUP, N_("Multipliers"), .flags = STRICT | ADVANCED, .children = muster_multiplier_fields, __VA_ARGS__ }, \
  { "point-boosts", GROUP, N_("One-Time Gains"), .flags = ADVANCED, .children = muster_gain_fields, __VA_ARGS__ }

/* These rows describe the requirements and costs of a unit or an upgrade. */
#define REQUIREMENT_ROWS \
  { "unit-requirements", GROUP, N_("Required Units"), N_("The player must own these first"), .flags = STRICT, \
    .required = MG, .children = muster_unit_requirement_fields }, \
  { "upgrade-requirements", GROUP, N_("Required Upgrades"), N_("The player must own these first"), .flags = STRICT, \
    .required = MG, .children = muster_upgrade_requirement_fields }, \
  { "resource-requirements", GROUP, N_("Costs"), N_("A negative amount is a gain"), .flags = STRICT, .required = MG, \
    .children = muster_cost_fields, .group = &muster_cost_group }, \
  { "subfaction-restrictions", GROUP, N_("Subfactions"), N_("Only these can have it"), .dialects = GAE, \
    .flags = STRICT | ADVANCED, .children = muster_subfaction_fields }, \
  { "advances-to-subfaction", NAME, N_("Leads to a Subfaction"), N_("The player changes to it"), "name", ROLE (SUBFACTION), \
    .dialects = GAE, .flags = ADVANCED, \
    CHILDREN ({ "@is-immediate", BOOL, N_("At Once"), N_("As the work begins, and not as it ends"), REQUIRED }) }, \
  { "name", TEXT, N_("Inner Name"), N_("Stands in for the folder’s name, but only once the file has been read"), \
    .dialects = GAE, .flags = ADVANCED }

#define HEALTH_BAR_ROWS \
  { "height", FLOAT, N_("Height"), N_("Above the ground"), .flags = ADVANCED, .initial = "2", ROLE (CELLS) }, \
  { "thickness", FLOAT, N_("Thickness"), FROM_0_TO_1, .flags = ADVANCED, .initial = "0.1" }, \
  { "visible", TEXT, N_("Shown"), N_("always, selected, ifNeeded or off, joined by |"), .flags = ADVANCED, .initial = "always" }

#define LOADING_SCREEN \
  { "loading-screen", GROUP, N_("Loading Screen"), .dialects = GM, .flags = ADVANCED, CHILDREN ( \
    { "background-image", PATH, N_("Background"), N_("One is picked at random"), FILE_AT_PATH (IMAGE), \
      .flags = REPEATS | NEEDS_FILE, REQUIRED }) }

/* GAE also takes a whole color in hexadecimal digits. */
#define CHANNEL(name, label) \
  { name, FLOAT, label, FROM_0_TO_1, .dialects = MG, REQUIRED, .initial = "1" }, \
  { name, FLOAT, label, FROM_0_TO_1, .dialects = GAE, REQUIRED, .initial = "1", .is_read = muster_color_lacks_digits }
#define RED_GREEN_BLUE CHANNEL ("@red", N_("Red")), CHANNEL ("@green", N_("Green")), CHANNEL ("@blue", N_("Blue"))
/* clang-format on */

extern const MusterFieldGroup muster_naming_group;
extern const MusterFieldGroup muster_cost_group;
extern const MusterFieldGroup muster_button_group;
extern const MusterChoice muster_skill_types[];
extern const MusterChoice muster_command_types[];

extern const MusterField muster_skill_fields[];
extern const MusterField muster_command_fields[];
extern const MusterField muster_parameter_fields[];
extern const MusterField muster_effect_list_fields[];
extern const MusterField muster_emanation_fields[];
extern const MusterField muster_addition_fields[];
extern const MusterField muster_multiplier_fields[];
extern const MusterField muster_gain_fields[];
extern const MusterField muster_boost_fields[];
extern const MusterField muster_modifier_fields[];
extern const MusterField muster_pool_modifier_fields[];
extern const MusterField muster_light_fields[];
extern const MusterField muster_sound_file_fields[];
extern const MusterField muster_particle_file_fields[];
extern const MusterField muster_unit_requirement_fields[];
extern const MusterField muster_upgrade_requirement_fields[];
extern const MusterField muster_cost_fields[];
extern const MusterField muster_subfaction_fields[];

gboolean muster_color_lacks_digits (const MusterNode *color);
/* Whether a skill of the unit names its boost, which makes MegaGlest read <attack-boosts>. */
gboolean muster_unit_names_a_boost (const MusterNode *unit);

G_END_DECLS
