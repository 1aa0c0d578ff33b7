/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-field.h"
#include "muster-role.h"

G_BEGIN_DECLS

/* This header declares the field tables of a tree's files other than units. Each variable is the
 * row of the root element. */

extern const MusterField muster_tech_file_field;
extern const MusterField muster_resource_file_field;
extern const MusterField muster_faction_file_field;
extern const MusterField muster_upgrade_file_field;
extern const MusterField muster_particles_file_fields[MUSTER_N_PARTICLE_KINDS];

/* Guesses the kind of a particle file from its contents, for when no other file names it. @root is
 * nullable. */
MusterParticleKind muster_particle_kind_guess (const MusterNode *root);
/* In MegaGlest, the children of an element that names a particle file override the file's own
 * elements. Returns the scope of those children; its field is NULL if @naming allows none. */
MusterScope muster_particle_scope_of_overrides (const MusterField *naming, guint dialect);

G_END_DECLS
