/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tree-formats.h"

#include "muster-cellmap.h"
#include "muster-describe.h"
#include "muster-rename-mentions.h"
#include "muster-tree-check.h"
#include "muster-tree-fields.h"
#include "muster-unit-edit.h"

static gboolean
rename_in_unit (MusterModel *model, const MusterNode *node, const char *name, GError **error)
{
  return muster_unit_rename (MUSTER_UNIT (model), node, name, error);
}

static void
follow_in_unit (MusterModel *model, const MusterField *field)
{
  if (field != NULL && MUSTER_IS_UNIT (model) && g_str_equal (field->name, "size"))
    muster_unit_scale_cellmap (MUSTER_UNIT (model));
}

static char *
describe (MusterModel *model, const MusterTarget *target)
{
  return muster_tree_of (model) != NULL ? muster_describe_value (MUSTER_TREE_FILE (model), target)
                                        : NULL;
}

static const MusterField no_fields = { .name = "text" };

#define FORMAT(root) .fields = (root), .check = muster_tree_file_check, .describe = describe

static const MusterFormat formats[MUSTER_N_TREE_FILE_KINDS] = {
  [MUSTER_TREE_FILE_UNIT] = { FORMAT (&muster_unit_file_field), .rename = rename_in_unit,
                              .follow = follow_in_unit },
  [MUSTER_TREE_FILE_UPGRADE] = { FORMAT (&muster_upgrade_file_field) },
  [MUSTER_TREE_FILE_FACTION] = { FORMAT (&muster_faction_file_field) },
  [MUSTER_TREE_FILE_RESOURCE] = { FORMAT (&muster_resource_file_field) },
  [MUSTER_TREE_FILE_TECH] = { FORMAT (&muster_tech_file_field),
                              .rename = muster_tech_file_rename_type },
  [MUSTER_TREE_FILE_TEXT] = { FORMAT (&no_fields) },
};

static const MusterFormat particle_formats[MUSTER_N_PARTICLE_KINDS] = {
  [MUSTER_PARTICLES_UNIT] = { FORMAT (&muster_particles_file_fields[MUSTER_PARTICLES_UNIT]) },
  [MUSTER_PARTICLES_PROJECTILE] = { FORMAT (
    &muster_particles_file_fields[MUSTER_PARTICLES_PROJECTILE]) },
  [MUSTER_PARTICLES_SPLASH] = { FORMAT (&muster_particles_file_fields[MUSTER_PARTICLES_SPLASH]) },
};

MusterTreeFile *
muster_tree_file_open (MusterDocument *document, MusterTreePlace place)
{
  const gboolean is_unit = place.kind == MUSTER_TREE_FILE_UNIT && place.failure == NULL;
  const MusterFormat *format = place.kind == MUSTER_TREE_FILE_PARTICLES
                                 ? &particle_formats[place.particle_kind]
                                 : &formats[place.kind];

  return muster_tree_file_new (is_unit ? MUSTER_TYPE_UNIT : MUSTER_TYPE_TREE_FILE, document, format,
                               place);
}
