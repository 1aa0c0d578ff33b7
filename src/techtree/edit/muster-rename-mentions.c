/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-rename-mentions.h"

#include "muster-translations.h"

void
muster_batch_rename_mentions (MusterBatch *batch, MusterTreeItem item, const char *name)
{
  g_autoptr (GArray) mentions = muster_tree_item_list_mentions (item);
  MusterTreeFile *own = muster_tree_item_find_file (item);
  const MusterNode *declaration = muster_tree_item_find_declaration (item);

  for (guint i = 0; i < mentions->len; i++) {
    const MusterMention *mention = &g_array_index (mentions, MusterMention, i);

    muster_edit_set_reference (muster_batch_edit_file (batch, mention->file), mention->reference,
                               name);
  }
  if (own != NULL && muster_tree_file_find_inner_name (own) != NULL)
    muster_edit_set_attribute (muster_batch_edit_file (batch, own),
                               muster_tree_file_find_inner_name (own), "value", name);
  if (declaration != NULL)
    muster_edit_set_attribute (
      muster_batch_edit_file (batch, muster_tree_get_tech_file (item.tree)), declaration, "name",
      name);
  muster_batch_rename_translations (batch, item, name);
}

gboolean
muster_tech_file_rename_type (MusterModel *model, const MusterNode *node, const char *name,
                              GError **error)
{
  g_autofree char *old_name = muster_node_dup (node, "name");
  MusterTreeItem item = { .tree = muster_tree_of (model),
                          .kind = muster_node_is (node, "attack-type")
                                    ? MUSTER_TREE_ITEM_ATTACK_TYPE
                                    : MUSTER_TREE_ITEM_ARMOR_TYPE,
                          .name = name };
  MusterHistory *history = muster_tree_get_history (item.tree);
  g_autoptr (MusterBatch) batch = muster_batch_new (item.tree);
  gboolean ok;

  if (!muster_tree_item_check_free (item, error))
    return FALSE;
  item.name = old_name;
  /* If a type is declared twice, mentions mean the first, so a later one is renamed alone. */
  if (old_name == NULL || muster_tree_item_find_declaration (item) != node)
    muster_edit_set_attribute (muster_batch_edit_file (batch, MUSTER_TREE_FILE (model)), node,
                               "name", name);
  else if (muster_tree_item_check_editable (item, error))
    muster_batch_rename_mentions (batch, item, name);
  else
    return FALSE;
  muster_history_begin (history, NULL);
  ok = muster_batch_apply (batch, error);
  muster_history_end (history);
  return ok;
}

const MusterNode *
muster_tree_file_find_inner_name (MusterTreeFile *file)
{
  const MusterNode *root = muster_tree_file_get_root (file);
  const MusterNode *node = muster_node_child (
    MUSTER_IS_UNIT (file) ? muster_node_child (root, "parameters") : root, "name");

  return muster_node_has_value (node, "value", muster_tree_file_get_name (file)) ? node : NULL;
}
