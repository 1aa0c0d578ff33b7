/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-command-names.h"

#include "muster-phrases.h"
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

/* Returns: (transfer full) (nullable): what @maker is to be called; NULL if it stays as it is. */
static char *
dup_new_name (const Maker *maker, const char *old_name, const char *name)
{
  g_autofree char *renamed = dup_renamed (maker->command, old_name, name);

  return has_sibling_called (maker->command, renamed) ? NULL : g_steal_pointer (&renamed);
}

/* Renames the first of those commands that is not in @done, and all others of the same name, since
 * they share their keys. Sets *@is_finished if there is none. */
static gboolean
rename_next (MusterTreeItem made, const char *old_name, GHashTable *done, gboolean *is_finished,
             GError **error)
{
  g_autoptr (GArray) makers = list_makers (made, old_name);
  g_autoptr (MusterBatch) batch = muster_batch_new (made.tree);
  g_autofree char *before = NULL;
  MusterTreeItem command = made;
  guint count = 0;

  for (guint i = 0; i < makers->len; i++) {
    const Maker *maker = &g_array_index (makers, Maker, i);
    g_autofree char *own = muster_skill_dup_name (maker->command);
    g_autofree char *after = dup_new_name (maker, old_name, made.name);

    if (after == NULL ||
        (before != NULL ? !g_str_equal (own, before) : g_hash_table_contains (done, own)))
      continue;
    muster_edit_set_attribute (muster_batch_edit_file (batch, maker->file),
                               muster_node_child (maker->command, "name"), "value", after);
    if (count++ == 0) {
      before = g_steal_pointer (&own);
      command.name = after;
      g_hash_table_add (done, g_steal_pointer (&after));
    }
  }
  *is_finished = count == 0;
  if (*is_finished)
    return TRUE;
  muster_batch_rename_command_translations (batch, made, before, command.name, count);
  return muster_batch_apply (batch, error) &&
         muster_tree_item_respell_texts (command, MUSTER_COMMAND_KEY_PREFIX, before, error);
}

gboolean
muster_tree_item_rename_commands (MusterTreeItem made, const char *old_name, GError **error)
{
  /* A new name may hold the old one, as "produce_archer_2" does, and must not be renamed again. */
  g_autoptr (GHashTable) done = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (gboolean is_finished = FALSE; !is_finished;) {
    if (!rename_next (made, old_name, done, &is_finished, error))
      return FALSE;
  }
  return TRUE;
}

char *
muster_tree_item_dup_command_name (MusterTreeItem self)
{
  g_autoptr (GArray) makers = list_makers (self, self.name);

  return makers->len > 0 ? muster_skill_dup_name (g_array_index (makers, Maker, 0).command) : NULL;
}
