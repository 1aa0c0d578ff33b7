/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib/gi18n.h>

#include "muster-field-shorthand.h"
#include "muster-unit-fields.h"

G_BEGIN_DECLS

/* What the parts of the unit's field table share. */

#define MG MUSTER_ENGINE_MEGAGLEST
#define GM MUSTER_ENGINE_GAE
#define G3 MUSTER_ENGINE_GAE_0_3_2
#define GAE (GM | G3)

#define ROLE(name) .role = MUSTER_ROLE_##name
#define FILE_AT_PATH(kind) .attribute = "path", ROLE (kind)
#define UNIT_NAMED(purpose) .attribute = "name", ROLE (UNIT), .use = MUSTER_USE_##purpose
#define SOUND_BLOCK .attribute = "enabled", .children = muster_sound_file_fields
#define NAMING .group = &muster_naming_group

extern const MusterFieldGroup muster_naming_group;
extern const MusterChoice muster_skill_types[];
extern const MusterChoice muster_command_types[];

extern const MusterField muster_skill_fields[];
extern const MusterField muster_command_fields[];
extern const MusterField muster_parameter_fields[];
extern const MusterField muster_effect_list_fields[];
extern const MusterField muster_boost_fields[];
extern const MusterField muster_sound_file_fields[];
extern const MusterField muster_particle_file_fields[];
extern const MusterField muster_unit_requirement_fields[];
extern const MusterField muster_upgrade_requirement_fields[];
extern const MusterField muster_cost_fields[];
extern const MusterField muster_subfaction_fields[];

/* Whether a skill of the unit names its boost, which makes MegaGlest read <attack-boosts>. */
gboolean muster_unit_names_a_boost (const MusterNode *unit);

G_END_DECLS
