/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-graph-edit.h"

#include <glib/gi18n.h>

#include "muster-asset-path.h"
#include "muster-error.h"
#include "muster-layout.h"
#include "muster-making.h"

static const MusterItem *
item_at (const MusterGraph *graph, guint position)
{
  return muster_catalog_get_item (graph->catalog, position);
}

gboolean
muster_graph_can_require (const MusterGraph *graph, guint from, guint to)
{
  const MusterArrow arrow = {
    .kind = MUSTER_ARROW_REQUIRED, .from = from, .to = to, .maker = MUSTER_NO_ITEM
  };

  return from != to && item_at (graph, from)->path != NULL && item_at (graph, to)->is_readable &&
         muster_graph_find_arrow (graph, arrow) == MUSTER_NO_ARROW;
}

gboolean
muster_graph_can_make (const MusterGraph *graph, MusterCommandType type, guint maker, guint product)
{
  const MusterItem *from = item_at (graph, maker), *to = item_at (graph, product);
  gboolean is_building;

  if (maker == product || from->type == NULL || !from->is_readable || !to->is_readable ||
      muster_unit_type_find_command (from->type, type, to->name) != NULL)
    return FALSE;
  if (to->type == NULL)
    return type == MUSTER_COMMAND_UPGRADE;
  is_building = muster_unit_type_find_skill (to->type, MUSTER_SKILL_BE_BUILT) != NULL;
  /* A builder walks to its site, and a move skill would uproot a building. */
  if (type == MUSTER_COMMAND_BUILD)
    return is_building && muster_unit_type_find_skill (from->type, MUSTER_SKILL_MOVE) != NULL;
  return type == MUSTER_COMMAND_MORPH || (type == MUSTER_COMMAND_PRODUCE && !is_building);
}

/* Returns: (transfer none) (nullable) */
static MusterTreeFile *
require_file (const MusterGraph *graph, MusterTree *tree, guint position, GError **error)
{
  const MusterItem *item = item_at (graph, position);
  MusterTreeFile *file = item->path != NULL ? muster_tree_find_file (tree, item->path) : NULL;

  if (muster_tree_file_get_price_holder (file) != NULL)
    return file;
  muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” cannot be read: mend that first"), item->name);
  return NULL;
}

gboolean
muster_graph_add_requirement (const MusterGraph *graph, MusterTree *tree, guint from, guint to,
                              GError **error)
{
  MusterTreeFile *file = require_file (graph, tree, to, error);
  const gboolean is_unit = item_at (graph, from)->role == MUSTER_ROLE_UNIT;

  if (file == NULL)
    return FALSE;
  muster_history_begin (muster_tree_get_history (tree), NULL);
  muster_tree_file_add_to_list (file, muster_tree_file_get_price_holder (file)->start,
                                is_unit ? "unit-requirements" : "upgrade-requirements",
                                is_unit ? "unit" : "upgrade", item_at (graph, from)->name);
  muster_history_end (muster_tree_get_history (tree));
  return TRUE;
}

gboolean
muster_graph_add_making (const MusterGraph *graph, MusterTree *tree, MusterCommandType type,
                         guint maker, guint product, GError **error)
{
  MusterTreeFile *file = require_file (graph, tree, maker, error);
  const MusterItem *item = item_at (graph, product);

  return file != NULL && muster_unit_add_making (
                           MUSTER_UNIT (file), type,
                           &(MusterProduct){ item->name, item->path, item->icon_path }, error);
}

static gboolean
names (const MusterReference *reference, const MusterItem *item)
{
  return reference->role == item->role && g_str_equal (reference->target, item->name);
}

static void
remove_requirement (MusterEdit *edit, MusterTreeFile *file, const MusterNode *holder,
                    const MusterItem *required)
{
  g_autoptr (GPtrArray) within =
    muster_references_list_within (muster_tree_file_get_references (file), holder);

  for (guint i = 0; i < within->len; i++) {
    const MusterReference *reference = within->pdata[i];

    if (reference->is_read && reference->field->use == MUSTER_USE_REQUIRE &&
        names (reference, required) &&
        muster_node_parent (muster_node_parent (reference->node)) == holder)
      muster_edit_remove_element (edit, reference->node);
  }
}

/* Takes @arrow out of @command, if that makes the item at the arrow's tip. */
static void
remove_from_command (MusterEdit *edit, MusterTreeFile *file, const MusterNode *command,
                     const MusterGraph *graph, const MusterArrow *arrow)
{
  g_autoptr (GPtrArray) within =
    muster_references_list_within (muster_tree_file_get_references (file), command);
  g_autoptr (GPtrArray) mentions = g_ptr_array_new ();
  gboolean makes_others = FALSE;

  for (guint i = 0; i < within->len; i++) {
    const MusterReference *reference = within->pdata[i];

    if (!reference->is_read || !muster_use_provides (reference->field->use))
      continue;
    if (names (reference, item_at (graph, arrow->to)))
      g_ptr_array_add (mentions, (gpointer) reference->node);
    else
      makes_others = TRUE;
  }
  if (mentions->len == 0)
    return;
  if (arrow->kind == MUSTER_ARROW_REQUIRED_BY_COMMAND) {
    remove_requirement (edit, file, command, item_at (graph, arrow->from));
  } else if (!makes_others) {
    muster_edit_remove_element (edit, command);
  } else {
    for (guint i = 0; i < mentions->len; i++)
      muster_edit_remove_element (edit, mentions->pdata[i]);
  }
}

gboolean
muster_graph_remove_arrow (const MusterGraph *graph, MusterTree *tree, guint position,
                           GError **error)
{
  const MusterArrow *arrow = muster_graph_get_arrow (graph, position);
  const guint owner = arrow->kind == MUSTER_ARROW_REQUIRED ? arrow->to
                      : arrow->kind == MUSTER_ARROW_MAKES  ? arrow->from
                                                           : arrow->maker;
  g_autoptr (MusterEdit) edit = NULL;
  MusterTreeFile *file;

  if (arrow->kind == MUSTER_ARROW_SPAWNS)
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("A skill of “%s” spawns it: change that in the skill’s form"),
                        item_at (graph, arrow->from)->name);
  file = require_file (graph, tree, owner, error);
  if (file == NULL)
    return FALSE;
  edit = muster_document_new_edit (muster_tree_file_get_document (file));
  if (arrow->kind == MUSTER_ARROW_REQUIRED) {
    remove_requirement (edit, file, muster_tree_file_get_price_holder (file),
                        item_at (graph, arrow->from));
  } else {
    MUSTER_FOREACH_NAMED (command, muster_unit_get_section (MUSTER_UNIT (file), "commands"),
                          "command")
      remove_from_command (edit, file, command, graph, arrow);
  }
  muster_document_apply (muster_tree_file_get_document (file), edit);
  return TRUE;
}
