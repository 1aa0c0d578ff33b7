/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-graph-edit.h"

#include <glib/gi18n.h>

#include "muster-asset-path.h"
#include "muster-error.h"
#include "muster-layout.h"
#include "muster-unit-edit.h"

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

/* Returns: (transfer none) (nullable): the element with the item's price and requirements. */
static const MusterNode *
get_holder (MusterTreeFile *file)
{
  const MusterNode *root = muster_tree_file_get_root (file);

  return MUSTER_IS_UNIT (file) ? muster_node_child (root, "parameters") : root;
}

/* Returns: (transfer none) (nullable) */
static MusterTreeFile *
require_file (const MusterGraph *graph, MusterTree *tree, guint position, GError **error)
{
  const MusterItem *item = item_at (graph, position);
  MusterTreeFile *file = item->path != NULL ? muster_tree_find_file (tree, item->path) : NULL;

  if (get_holder (file) != NULL)
    return file;
  muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” cannot be read: mend that first"), item->name);
  return NULL;
}

static const MusterNode *
node_at (MusterTreeFile *file, guint32 offset)
{
  return muster_index_node_at (muster_document_get_index (muster_tree_file_get_document (file)),
                               offset);
}

static char *
choose_name (const MusterField *field, gpointer name)
{
  return field->role == MUSTER_ROLE_UNIT || field->role == MUSTER_ROLE_UPGRADE ? g_strdup (name)
                                                                               : NULL;
}

/* Adds the element @child to @parent. If the element names an item, it names @name. */
static void
add_child (MusterTreeFile *file, const MusterNode *parent, const char *child, const char *name)
{
  MusterDocument *document = muster_tree_file_get_document (file);
  const MusterScope scope =
    muster_schema_find_scope (muster_model_get_schema (MUSTER_MODEL (file)), parent);
  g_autoptr (MusterEdit) edit = muster_document_new_edit (document);

  muster_edit_add_field (
    edit, scope, parent, muster_scope_find (scope, child), 0,
    &(MusterTemplate){ .choose = choose_name, .data = (gpointer) name, .charset = edit->charset });
  muster_document_apply (document, edit);
}

/* Adds an @entry for @name to the @list in the element at @offset, and the list if it is missing.
 */
static void
add_to_list (MusterTreeFile *file, guint32 offset, const char *list, const char *entry,
             const char *name)
{
  if (muster_node_child (node_at (file, offset), list) == NULL)
    add_child (file, node_at (file, offset), list, name);
  add_child (file, muster_node_child (node_at (file, offset), list), entry, name);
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
  add_to_list (file, get_holder (file)->start,
               is_unit ? "unit-requirements" : "upgrade-requirements", is_unit ? "unit" : "upgrade",
               item_at (graph, from)->name);
  muster_history_end (muster_tree_get_history (tree));
  return TRUE;
}

/* Adds to the element at @offset what the other engines require, as a tree may serve several. */
static void
complete_for_all_engines (MusterTreeFile *file, guint32 offset)
{
  static const MusterEngine engines[] = { MUSTER_ENGINE_MEGAGLEST, MUSTER_ENGINE_GAE,
                                          MUSTER_ENGINE_GAE_0_3_2 };
  MusterDocument *document = muster_tree_file_get_document (file);

  for (gsize i = 0; i < G_N_ELEMENTS (engines);) {
    g_autoptr (MusterEdit) edit = muster_document_new_edit (document);
    const MusterNode *node = node_at (file, offset);

    muster_edit_complete (edit, muster_schema_find_scope (muster_unit_schema (engines[i]), node),
                          node, NULL);
    if (muster_edit_is_empty (edit))
      i++;
    else
      muster_document_apply (document, edit);
  }
}

static const MusterNode *
get_last (MusterUnit *unit, const char *section, const char *name)
{
  return muster_node_last_child (muster_unit_get_section (unit, section), name);
}

/* Gives @command the icon of @product. An icon outside the product's folder may be named through
 * a variable of one engine, or be about to move, so the template's icon stays then. */
static void
borrow_icon (MusterEdit *edit, MusterUnit *unit, const MusterNode *command,
             const MusterItem *product)
{
  g_autofree char *folder = g_path_get_dirname (product->path);
  g_autofree char *prefix = g_strconcat (folder, "/", NULL);
  g_autofree char *value = NULL;

  if (product->icon_path == NULL || !g_str_has_prefix (product->icon_path, prefix))
    return;
  value = muster_asset_path_make (muster_tree_file_get_asset_base (MUSTER_TREE_FILE (unit)),
                                  MUSTER_ROLE_IMAGE, product->icon_path);
  muster_edit_set_attribute (edit, muster_node_child (command, "image"), "path", value);
}

/* Names the unit's last command after @product, and lets it make that. */
static void
aim_command (MusterUnit *unit, MusterCommandType type, const MusterItem *product)
{
  const MusterNode *command = get_last (unit, "commands", "command");
  const gboolean is_build = type == MUSTER_COMMAND_BUILD;
  g_autoptr (MusterEdit) edit = muster_document_new_edit (muster_unit_get_document (unit));
  g_autofree char *wanted = g_strconcat (type == MUSTER_COMMAND_UPGRADE ? "research_"
                                         : type == MUSTER_COMMAND_MORPH ? "morph_to_"
                                                                        : "produce_",
                                         product->name, NULL);
  g_autofree char *name = muster_make_free_name (muster_node_parent (command), wanted);
  const char *key = type == MUSTER_COMMAND_UPGRADE ? "produced-upgrade"
                    : type == MUSTER_COMMAND_MORPH ? "morph-unit"
                                                   : "produced-unit";

  if (is_build) {
    add_to_list (MUSTER_TREE_FILE (unit), command->start, "buildings", "building", product->name);
    return;
  }
  muster_edit_set_attribute (edit, muster_node_child (command, "name"), "value", name);
  borrow_icon (edit, unit, command, product);
  muster_edit_set_attribute (edit, muster_node_child (command, key), "name", product->name);
  muster_document_apply (muster_unit_get_document (unit), edit);
}

static gboolean
add_command (MusterUnit *unit, MusterCommandType type, const MusterItem *product, GError **error)
{
  const MusterNode *skill = get_last (unit, "skills", "skill");
  const guint32 last_skill = skill != NULL ? skill->start : 0;

  if (!muster_unit_add_command (unit, type, error))
    return FALSE;
  aim_command (unit, type, product);
  complete_for_all_engines (MUSTER_TREE_FILE (unit), get_last (unit, "commands", "command")->start);
  if (get_last (unit, "skills", "skill")->start != last_skill)
    complete_for_all_engines (MUSTER_TREE_FILE (unit), get_last (unit, "skills", "skill")->start);
  return TRUE;
}

static guint
count_requirements (const MusterNode *command)
{
  guint count = 0;

  MUSTER_FOREACH_CHILD (entry, muster_node_child (command, "unit-requirements"))
    count++;
  MUSTER_FOREACH_CHILD (entry, muster_node_child (command, "upgrade-requirements"))
    count++;
  return count;
}

/* Returns: (transfer none) (nullable): the build command that requires least. */
static const MusterNode *
find_build_command (MusterUnit *unit)
{
  const MusterNode *found = NULL;

  MUSTER_FOREACH_NAMED (command, muster_unit_get_section (unit, "commands"), "command") {
    if (muster_node_has_value (muster_node_child (command, "type"), "value", "build") &&
        (found == NULL || count_requirements (command) < count_requirements (found)))
      found = command;
  }
  return found;
}

gboolean
muster_graph_add_making (const MusterGraph *graph, MusterTree *tree, MusterCommandType type,
                         guint maker, guint product, GError **error)
{
  MusterTreeFile *file = require_file (graph, tree, maker, error);
  const MusterNode *command;
  gboolean is_done = TRUE;

  if (file == NULL)
    return FALSE;
  command = type == MUSTER_COMMAND_BUILD ? find_build_command (MUSTER_UNIT (file)) : NULL;
  muster_history_begin (muster_tree_get_history (tree), NULL);
  if (command != NULL)
    add_to_list (file, command->start, "buildings", "building", item_at (graph, product)->name);
  else
    is_done = add_command (MUSTER_UNIT (file), type, item_at (graph, product), error);
  muster_history_end (muster_tree_get_history (tree));
  return is_done;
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
    remove_requirement (edit, file, get_holder (file), item_at (graph, arrow->from));
  } else {
    MUSTER_FOREACH_NAMED (command, muster_unit_get_section (MUSTER_UNIT (file), "commands"),
                          "command")
      remove_from_command (edit, file, command, graph, arrow);
  }
  muster_document_apply (muster_tree_file_get_document (file), edit);
  return TRUE;
}
