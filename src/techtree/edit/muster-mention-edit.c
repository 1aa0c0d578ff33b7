/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-mention-edit.h"

#include "muster-layout.h"
#include "muster-unit-edit.h"

static gboolean
empties_its_list (const MusterReference *reference, const GPtrArray *references)
{
  const MusterNode *list = muster_node_parent (reference->node);
  int left = 0;

  MUSTER_FOREACH_CHILD (item, list)
    left++;
  for (guint i = 0; i < references->len; i++)
    left -= muster_node_parent (
              ((const MusterReference *) g_ptr_array_index (references, i))->node) == list;
  return left <= 0;
}

/* Returns a name for the copy of @command: the first @old_name in its name becomes @name, as in
 * "produce_archer". If there is none, @name is appended. */
static char *
dup_command_name (const MusterNode *command, const char *old_name, const char *name)
{
  g_autofree char *own = muster_skill_dup_name (command);
  GString *text = g_string_new (own);

  if (g_string_replace (text, old_name, name, 1) == 0)
    g_string_append_printf (text, "_%s", name);
  return g_string_free (text, FALSE);
}

static void
provide_too (MusterEdit *edit, const MusterReference *reference, const char *name,
             MusterNamePool *command_names, MusterCopiedFunc on_copied, gpointer data)
{
  const MusterNode *command = muster_node_enclosing (reference->node, "command");
  const MusterNode *model =
    muster_field_has (reference->field, MUSTER_FIELD_REPEATS) ? reference->node : command;
  g_autoptr (MusterEdit) changes = muster_edit_new ();
  g_autoptr (GPtrArray) sources = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *wanted = dup_command_name (command, reference->target, name);
  const char *command_name = model == command && muster_node_child (command, "name") != NULL
                               ? muster_name_pool_take (command_names, wanted)
                               : NULL;

  muster_edit_set_attribute (changes, reference->node,
                             muster_field_get_attribute (reference->field), name);
  if (command_name != NULL)
    muster_edit_set_attribute (changes, muster_node_child (command, "name"), "value", command_name);
  on_copied (model, changes, command_name, data);
  g_ptr_array_add (sources, muster_node_dup_source (model, changes));
  muster_edit_insert_sources (edit, muster_place_after (model), sources);
}

/* Returns: (transfer none): the element to remove for @reference, when all @references are
 * removed. */
static const MusterNode *
find_dependent (const MusterReference *reference, const GPtrArray *references)
{
  const MusterField *field = reference->field;
  const MusterNode *command = muster_node_enclosing (reference->node, "command");
  const gboolean is_in_list = muster_field_has (field, MUSTER_FIELD_REPEATS);

  if (command != NULL && muster_use_provides (field->use) &&
      (!is_in_list || empties_its_list (reference, references)))
    return command;
  /* Removing a required child removes its parent too: a <spawn> is useless without its unit. */
  if (!is_in_list && field->required != 0 && !muster_field_is_attribute (field))
    return muster_node_parent (reference->node);
  return reference->node;
}

GPtrArray *
muster_mentions_take_file (const GArray *mentions, guint *next)
{
  const MusterTreeFile *file = g_array_index (mentions, MusterMention, *next).file;
  GPtrArray *references = g_ptr_array_new ();

  for (; *next < mentions->len && g_array_index (mentions, MusterMention, *next).file == file;
       ++*next)
    g_ptr_array_add (references,
                     (gpointer) g_array_index (mentions, MusterMention, *next).reference);
  return references;
}

void
muster_edit_remove_references (MusterEdit *edit, const GPtrArray *references)
{
  g_autoptr (GHashTable) doomed = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  for (guint i = 0; i < references->len; i++) {
    const MusterNode *node = find_dependent (g_ptr_array_index (references, i), references);

    if (g_hash_table_add (doomed, (gpointer) node))
      g_ptr_array_add (nodes, (gpointer) node);
  }
  for (guint i = 0; i < nodes->len; i++) {
    const MusterNode *node = g_ptr_array_index (nodes, i);
    const MusterNode *above = muster_node_parent (node);

    while (above != NULL && !g_hash_table_contains (doomed, above))
      above = muster_node_parent (above);
    if (above == NULL)
      muster_edit_remove_element (edit, node);
  }
}

void
muster_edit_provide_too (MusterEdit *edit, const GPtrArray *references, const char *name,
                         MusterCopiedFunc on_copied, gpointer data)
{
  g_autoptr (MusterNamePool) command_names = NULL;

  for (guint i = 0; i < references->len; i++) {
    const MusterReference *reference = g_ptr_array_index (references, i);

    const MusterNode *list = muster_node_parent (reference->node);
    const gboolean is_upgraded =
      muster_node_is (list, "effects") || muster_node_is (list, "affects");

    if (!reference->is_read || (!muster_use_provides (reference->field->use) &&
                                reference->field->use != MUSTER_USE_REPAIR && !is_upgraded))
      continue;
    if (command_names == NULL)
      command_names = muster_list_taken_names (muster_node_enclosing (reference->node, "commands"));
    provide_too (edit, reference, name, command_names, on_copied, data);
  }
}
