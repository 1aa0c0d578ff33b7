/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-command-names.h"

#include "muster-translations.h"

typedef struct {
  MusterTreeFile *file;
  const MusterNode *command;
} Maker;

/* Returns: (transfer full) (nullable): the name of @command with @name for @old_name, if it has
 * that as whole words. */
static char *
dup_renamed (const MusterNode *command, const char *old_name, const char *name)
{
  g_autofree char *own = muster_skill_dup_name (command);

  for (const char *at = own; at != NULL && (at = strstr (at, old_name)) != NULL; at++) {
    const char *rest = at + strlen (old_name);

    if ((at == own || !g_ascii_isalnum (at[-1])) && !g_ascii_isalnum (*rest))
      return g_strdup_printf ("%.*s%s%s", (int) (at - own), own, name, rest);
  }
  return NULL;
}

/* Returns: (transfer full): of Maker: the commands that make only @made, and have @old_name in
 * their names. */
static GArray *
list_makers (MusterTreeItem made, const char *old_name)
{
  g_autoptr (GArray) mentions = muster_tree_item_list_mentions (made);
  GArray *makers = g_array_new (FALSE, FALSE, sizeof (Maker));

  for (guint i = 0; i < mentions->len; i++) {
    const MusterMention *mention = &g_array_index (mentions, MusterMention, i);
    const MusterField *field = mention->reference->field;
    const Maker maker = { mention->file,
                          muster_node_enclosing (mention->reference->node, "command") };
    g_autofree char *renamed = dup_renamed (maker.command, old_name, "");

    if (renamed != NULL && muster_use_provides (field->use) &&
        !muster_field_has (field, MUSTER_FIELD_REPEATS) &&
        (makers->len == 0 ||
         g_array_index (makers, Maker, makers->len - 1).command != maker.command))
      g_array_append_val (makers, maker);
  }
  return makers;
}

static gboolean
has_sibling_called (const MusterNode *command, const char *name)
{
  MUSTER_FOREACH_CHILD (sibling, muster_node_parent (command)) {
    if (muster_node_has_value (muster_node_child (sibling, "name"), "value", name))
      return TRUE;
  }
  return FALSE;
}

gboolean
muster_tree_item_rename_commands (MusterTreeItem made, const char *old_name, GError **error)
{
  g_autoptr (GArray) makers = list_makers (made, old_name);
  g_autoptr (MusterBatch) batch = muster_batch_new (made.tree);
  g_autoptr (GHashTable) by_name = /* an old name → a GPtrArray of the commands that had it */
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  GHashTableIter iter;
  gpointer own, commands;

  for (guint i = 0; i < makers->len; i++) {
    const Maker *maker = &g_array_index (makers, Maker, i);
    g_autofree char *before = muster_skill_dup_name (maker->command);
    g_autofree char *after = dup_renamed (maker->command, old_name, made.name);

    if (has_sibling_called (maker->command, after))
      continue;
    muster_edit_set_attribute (muster_batch_edit_file (batch, maker->file),
                               muster_node_child (maker->command, "name"), "value", after);
    if (!g_hash_table_contains (by_name, before))
      g_hash_table_insert (by_name, g_strdup (before), g_ptr_array_new ());
    g_ptr_array_add (g_hash_table_lookup (by_name, before), (gpointer) maker->command);
  }
  for (g_hash_table_iter_init (&iter, by_name); g_hash_table_iter_next (&iter, &own, &commands);) {
    const GPtrArray *alike = commands;
    g_autofree char *after = dup_renamed (alike->pdata[0], old_name, made.name);

    muster_batch_rename_command_translations (batch, made, own, after, alike->len);
  }
  return muster_batch_apply (batch, error);
}

char *
muster_tree_item_dup_command_name (MusterTreeItem self)
{
  g_autoptr (GArray) makers = list_makers (self, self.name);

  return makers->len > 0 ? muster_skill_dup_name (g_array_index (makers, Maker, 0).command) : NULL;
}
