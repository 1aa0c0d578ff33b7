/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tree-formats.h"

#include "muster-describe.h"
#include "muster-tree-check.h"
#include "muster-tree-fields.h"
#include "muster-unit-edit.h"

static gboolean
rename_in_unit (MusterModel *model, const MusterNode *node, const char *name, GError **error)
{
  return muster_unit_rename (MUSTER_UNIT (model), node, name, error);
}

static char *
describe_in_unit (MusterModel *model, const MusterTarget *target)
{
  return muster_tree_of (model) != NULL ? muster_describe_value (MUSTER_UNIT (model), target)
                                        : NULL;
}

static const MusterFormat formats[MUSTER_N_TREE_FILE_KINDS] = {
  [MUSTER_TREE_FILE_UNIT] = { .fields = &muster_unit_file_field,
                              .check = muster_tree_file_check,
                              .rename = rename_in_unit,
                              .describe = describe_in_unit },
  [MUSTER_TREE_FILE_UPGRADE] = { .fields = &muster_upgrade_file_field,
                                 .check = muster_tree_file_check },
  [MUSTER_TREE_FILE_FACTION] = { .fields = &muster_faction_file_field,
                                 .check = muster_tree_file_check },
  [MUSTER_TREE_FILE_RESOURCE] = { .fields = &muster_resource_file_field,
                                  .check = muster_tree_file_check },
  [MUSTER_TREE_FILE_TECH] = { .fields = &muster_tech_file_field, .check = muster_tree_file_check },
  [MUSTER_TREE_FILE_PARTICLES] = { .fields = &muster_particles_file_field,
                                   .check = muster_tree_file_check },
};

MusterTreeFile *
muster_tree_file_open (MusterDocument *document, MusterTreePlace place)
{
  const gboolean is_unit = place.kind == MUSTER_TREE_FILE_UNIT && place.failure == NULL;

  return muster_tree_file_new (is_unit ? MUSTER_TYPE_UNIT : MUSTER_TYPE_TREE_FILE, document,
                               &formats[place.kind], place);
}
