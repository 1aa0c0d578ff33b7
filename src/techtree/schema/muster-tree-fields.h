/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-field.h"

G_BEGIN_DECLS

/* The field tables of a tree's files other than units. They have the names and the files that these
 * mention, for the reference index, and no labels, so they make no forms. Each is the root's row.
 */

extern const MusterField muster_tech_file_field;
extern const MusterField muster_resource_file_field;
extern const MusterField muster_faction_file_field;
extern const MusterField muster_upgrade_file_field;
extern const MusterField muster_particles_file_field;

G_END_DECLS
