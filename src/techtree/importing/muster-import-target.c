/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-import-target.h"

#include <glib/gi18n.h>

#include "muster-error.h"
#include "muster-unit-values.h"

/* In cells: most units that walk are about this tall. */
#define USUAL_HEIGHT 2

void
muster_import_target_clear (MusterImportTarget *self)
{
  g_clear_object (&self->skill);
  g_clear_object (&self->unit);
  g_clear_object (&self->faction);
}

gboolean
muster_import_target_check_there (const MusterImportTarget *self, GError **error)
{
  if (self->faction != NULL)
    return self->faction->tree != NULL ||
           muster_fail (error, MUSTER_ERROR_REFUSED, _ ("The faction is no longer in the tree"));
  return (muster_tree_of (self->unit) != NULL && muster_element_get_node (self->skill) != NULL) ||
         muster_fail (error, MUSTER_ERROR_REFUSED,
                      _ ("The skill is gone, or its XML is not well-formed"));
}

MusterTreeItem
muster_import_target_get_item (const MusterImportTarget *self, const char *name)
{
  return (MusterTreeItem){ .tree = MUSTER_TREE (self->faction->tree),
                           .kind = MUSTER_TREE_ITEM_UNIT,
                           .faction = self->faction,
                           .name = name };
}

/* Of a faction, the smallest unit that moves is most like a person. */
MusterUnit *
muster_import_target_find_neighbor (const MusterImportTarget *self)
{
  MusterUnit *found = self->unit;
  int smallest = G_MAXINT;

  for (guint i = 0; self->faction != NULL && i < self->faction->units->len; i++) {
    MusterUnit *unit = self->faction->units->pdata[i];
    const MusterNode *root = muster_tree_file_get_root (MUSTER_TREE_FILE (unit));

    if (root != NULL && muster_skill_find_of_type (root, MUSTER_SKILL_MOVE, self->engine) != NULL &&
        muster_unit_get_values (unit).size < smallest) {
      smallest = muster_unit_get_values (unit).size;
      found = unit;
    }
  }
  return found;
}

MusterModelLook
muster_import_target_dup_look (const MusterImportTarget *self, const char *path)
{
  g_autoptr (GPtrArray) origins = NULL;

  if (self->unit == NULL)
    return (MusterModelLook){ .height = USUAL_HEIGHT };
  origins =
    muster_art_record_read (muster_tree_get_view (muster_tree_of (self->unit)),
                            muster_tree_file_get_folder (MUSTER_TREE_FILE (self->unit)), NULL);
  for (guint i = origins != NULL ? origins->len : 0; i > 0; i--) {
    const MusterModelOrigin *origin = origins->pdata[i - 1];

    if (g_str_equal (origin->sources[0], path) && origin->look.height > 0)
      return muster_model_look_copy (&origin->look);
  }
  return (MusterModelLook){ .height = MAX (muster_unit_get_values (self->unit).height, 1) };
}
