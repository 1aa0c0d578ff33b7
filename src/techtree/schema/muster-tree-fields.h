/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-field.h"
#include "muster-role.h"

G_BEGIN_DECLS

/* The field tables of a tree's files other than units. Each is the root's row. */

extern const MusterField muster_tech_file_field;
extern const MusterField muster_resource_file_field;
extern const MusterField muster_faction_file_field;
extern const MusterField muster_upgrade_file_field;
extern const MusterField muster_particles_file_fields[MUSTER_N_PARTICLE_KINDS];

/* For a particle file that nothing names. @root is nullable. */
MusterParticleKind muster_particle_kind_guess (const MusterNode *root);
/* In MegaGlest, the children of an element that names a particle file stand in for the file's own.
 * This is the scope for them; its field is NULL where there can be none. */
MusterScope muster_particle_scope_of_overrides (const MusterField *naming, guint dialect);

G_END_DECLS
