/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-multipliers.h"

#include <glib/gi18n.h>

#include "muster-error.h"
#include "muster-layout.h"

#define LIST "damage-multipliers"
#define ITEM "damage-multiplier"

static gboolean
is_for (const MusterNode *item, const char *attack, const char *armor)
{
  return muster_node_has_value (item, "attack", attack) &&
         muster_node_has_value (item, "armor", armor);
}

/* Returns the place for a new multiplier: after the last one for @attack, or else at the end. */
static MusterPlace
find_place (const MusterNode *list, const char *attack)
{
  MusterPlace place = muster_place_last (list);

  MUSTER_FOREACH_NAMED (item, list, ITEM) {
    if (muster_node_has_value (item, "attack", attack))
      place = muster_place_after (item);
  }
  return place;
}

/* Applies an arithmetic @assignment to a multiplier. An absent one is first added as 1. */
static gboolean
calculate (MusterTreeFile *tech_file, const char *attack, const char *armor,
           const MusterAssignment *assignment, GError **error)
{
  MusterHistory *history = muster_document_get_history (muster_tree_file_get_document (tech_file));
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  gboolean is_done;

  muster_history_begin (history, NULL);
  is_done = muster_multiplier_find (tech_file, attack, armor) != NULL ||
            muster_multiplier_set (tech_file, attack, armor, "1.0", error);
  g_ptr_array_add (nodes, (gpointer) muster_multiplier_find (tech_file, attack, armor));
  is_done = is_done && muster_model_assign (MUSTER_MODEL (tech_file), nodes, assignment, error);
  muster_history_end (history);
  return is_done;
}

const MusterNode *
muster_multiplier_find (MusterTreeFile *tech_file, const char *attack, const char *armor)
{
  const MusterNode *item =
    muster_node_last_child (muster_node_child (muster_tree_file_get_root (tech_file), LIST), ITEM);

  while (item != NULL && !is_for (item, attack, armor))
    item = muster_node_previous (item, ITEM);
  return item;
}

gboolean
muster_multiplier_set (MusterTreeFile *tech_file, const char *attack, const char *armor,
                       const char *value, GError **error)
{
  MusterModel *model = MUSTER_MODEL (tech_file);
  const MusterNode *root = muster_tree_file_get_root (tech_file);
  const MusterNode *list = muster_node_child (root, LIST);
  const MusterNode *item = muster_multiplier_find (tech_file, attack, armor);
  const MusterAssignment assignment = muster_assignment_from_input ("@value", value);
  g_autoptr (MusterEdit) edit = muster_document_new_edit (muster_model_get_document (model));
  g_autofree char *markup = g_markup_printf_escaped (
    "<" ITEM " attack=\"%s\" armor=\"%s\" value=\"%s\"/>", attack, armor, value);

  if (list == NULL)
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("This <%s> needs <%s>"), "tech-tree", LIST);
  if (assignment.operation != MUSTER_OPERATION_SET)
    return calculate (tech_file, attack, armor, &assignment, error);
  if (value[0] == '\0') {
    MUSTER_FOREACH_NAMED (other, list, ITEM) {
      if (is_for (other, attack, armor))
        muster_edit_remove_element (edit, other);
    }
  } else if (!muster_model_check_value (
               model, muster_key_resolve_known (muster_model_get_schema (model), list, ITEM).field,
               value, error)) {
    return FALSE;
  } else if (item != NULL) {
    muster_edit_set_attribute (edit, item, "value", value);
  } else {
    muster_edit_insert (edit, find_place (list, attack), markup);
  }
  muster_document_apply (muster_model_get_document (model), edit);
  return TRUE;
}
