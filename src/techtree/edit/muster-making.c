/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-making.h"

#include "muster-template.h"
#include "muster-unit-edit.h"
#include "muster-unit-fields.h"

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

void
muster_tree_file_add_to_list (MusterTreeFile *file, guint32 offset, const char *list,
                              const char *entry, const char *name)
{
  if (muster_node_child (node_at (file, offset), list) == NULL)
    add_child (file, node_at (file, offset), list, name);
  add_child (file, muster_node_child (node_at (file, offset), list), entry, name);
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
             const MusterProduct *product)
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
aim_command (MusterUnit *unit, MusterCommandType type, const MusterProduct *product)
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
    muster_tree_file_add_to_list (MUSTER_TREE_FILE (unit), command->start, "buildings", "building",
                                  product->name);
    return;
  }
  muster_edit_set_attribute (edit, muster_node_child (command, "name"), "value", name);
  borrow_icon (edit, unit, command, product);
  muster_edit_set_attribute (edit, muster_node_child (command, key), "name", product->name);
  muster_document_apply (muster_unit_get_document (unit), edit);
}

static gboolean
add_command (MusterUnit *unit, MusterCommandType type, const MusterProduct *product, GError **error)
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
muster_unit_add_making (MusterUnit *self, MusterCommandType type, const MusterProduct *product,
                        GError **error)
{
  MusterHistory *history = muster_document_get_history (muster_unit_get_document (self));
  const MusterNode *command = type == MUSTER_COMMAND_BUILD ? find_build_command (self) : NULL;
  gboolean is_done = TRUE;

  muster_history_begin (history, NULL);
  if (command != NULL)
    muster_tree_file_add_to_list (MUSTER_TREE_FILE (self), command->start, "buildings", "building",
                                  product->name);
  else
    is_done = add_command (self, type, product, error);
  muster_history_end (history);
  return is_done;
}
