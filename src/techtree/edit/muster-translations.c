/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-translations.h"

#include "muster-language-file.h"
#include "muster-phrases.h"

static char *
dup_value (const MusterIndex *index, MusterSpan line)
{
  return muster_index_dup_span (
    index, line.start + (guint32) strcspn (index->text + line.start, "="), line.end);
}

static gboolean
has_value (const MusterIndex *index, const GArray *lines, const char *value)
{
  for (guint i = 0; i < lines->len; i++) {
    g_autofree char *other = dup_value (index, g_array_index (lines, MusterSpan, i));

    if (g_str_equal (other, value))
      return TRUE;
  }
  return FALSE;
}

/* Renames @key, or copies it if @is_shared. An existing translation of @new_key is kept. */
static void
rename_key (MusterBatch *batch, MusterTreeFile *file, const char *key, const char *new_key,
            gboolean is_shared)
{
  const MusterIndex *index = muster_document_get_index (muster_tree_file_get_document (file));
  g_autoptr (GArray) lines = muster_language_file_find_lines (index, key);
  g_autoptr (GArray) new_lines = muster_language_file_find_lines (index, new_key);

  for (guint i = 0; i < lines->len; i++) {
    const MusterSpan line = g_array_index (lines, MusterSpan, i);
    g_autofree char *value = dup_value (index, line);
    g_autofree char *copy =
      g_strconcat (muster_language_file_get_line_end (index), new_key, value, NULL);
    MusterEdit *edit = muster_batch_edit_file (batch, file);

    if (new_lines->len == 0 && is_shared)
      muster_edit_splice (edit, line.end, line.end, copy);
    else if (new_lines->len == 0)
      muster_edit_splice (edit, line.start, line.start + (guint32) strlen (key), new_key);
    else if (!is_shared && has_value (index, new_lines, value))
      muster_edit_remove_translation_line (edit, index, line);
  }
}

static gboolean
is_in_a_faction (MusterTreeItem item)
{
  return item.kind == MUSTER_TREE_ITEM_UNIT || item.kind == MUSTER_TREE_ITEM_UPGRADE;
}

static gboolean
has_namesake_in_other_faction (MusterTreeItem item)
{
  const GPtrArray *factions = muster_tree_get_factions (item.tree);
  MusterTreeItem other = item;

  if (!is_in_a_faction (item))
    return FALSE;
  for (guint i = 0; i < factions->len; i++) {
    other.faction = g_ptr_array_index (factions, i);
    if (other.faction != item.faction && muster_tree_item_check_exists (other, NULL))
      return TRUE;
  }
  return FALSE;
}

static guint
count_commands_called (const MusterFaction *faction, const char *name)
{
  guint count = 0;

  for (guint i = 0; i < faction->units->len; i++) {
    MUSTER_FOREACH_CHILD (
      command, muster_unit_get_section (g_ptr_array_index (faction->units, i), "commands"))
      count += muster_node_has_value (muster_node_child (command, "name"), "value", name);
  }
  return count;
}

static gboolean
shares_bare_key (MusterTreeItem item, gboolean is_in_faction)
{
  const MusterTreeItemKind first = is_in_faction ? MUSTER_TREE_ITEM_UNIT : MUSTER_TREE_ITEM_FACTION;
  const MusterTreeItemKind last =
    is_in_faction ? MUSTER_TREE_ITEM_UPGRADE : MUSTER_TREE_ITEM_ARMOR_TYPE;
  MusterTreeItem other = item;

  for (other.kind = first; other.kind <= last; other.kind++) {
    if (other.kind != item.kind && muster_tree_item_check_exists (other, NULL))
      return TRUE;
  }
  return is_in_faction && count_commands_called (item.faction, item.name) > 0;
}

void
muster_batch_rename_translations (MusterBatch *batch, MusterTreeItem item, const char *name)
{
  const GPtrArray *files = muster_tree_get_files (item.tree);
  const gboolean is_in_faction = is_in_a_faction (item);
  const gboolean is_shared = has_namesake_in_other_faction (item);
  const gboolean is_bare_shared = shares_bare_key (item, is_in_faction);
  g_autofree char *key =
    g_strconcat (muster_tree_item_kind_get_key_prefix (item.kind), item.name, NULL);
  g_autofree char *new_key =
    g_strconcat (muster_tree_item_kind_get_key_prefix (item.kind), name, NULL);

  for (guint i = 0; i < files->len; i++) {
    MusterTreeFile *file = g_ptr_array_index (files, i);
    const MusterFaction *faction = muster_faction_of (file);

    if (muster_tree_file_get_kind (file) != MUSTER_TREE_FILE_TEXT)
      continue;
    if (faction == NULL)
      rename_key (batch, file, key, new_key, is_shared);
    if (faction == (is_in_faction ? item.faction : NULL))
      rename_key (batch, file, item.name, name, is_bare_shared);
  }
}

void
muster_batch_rename_command_translations (MusterBatch *batch, MusterTreeItem made,
                                          const char *old_name, const char *name, guint n_renamed)
{
  const MusterFaction *faction = made.faction;
  const GPtrArray *files = muster_tree_get_files (made.tree);
  const GPtrArray *factions = muster_tree_get_factions (made.tree);
  g_autofree char *key = g_strconcat (MUSTER_COMMAND_KEY_PREFIX, old_name, NULL);
  g_autofree char *new_key = g_strconcat (MUSTER_COMMAND_KEY_PREFIX, name, NULL);
  const gboolean is_bare_shared =
    count_commands_called (faction, old_name) > n_renamed ||
    muster_tree_find_named (made.tree, faction, MUSTER_ROLE_UNIT, old_name) != NULL ||
    muster_tree_find_named (made.tree, faction, MUSTER_ROLE_UPGRADE, old_name) != NULL;
  guint n_in_tree = 0;

  for (guint i = 0; i < factions->len; i++)
    n_in_tree += count_commands_called (g_ptr_array_index (factions, i), old_name);
  for (guint i = 0; i < files->len; i++) {
    MusterTreeFile *file = g_ptr_array_index (files, i);

    if (muster_tree_file_get_kind (file) != MUSTER_TREE_FILE_TEXT)
      continue;
    if (muster_faction_of (file) == NULL)
      rename_key (batch, file, key, new_key, n_in_tree > n_renamed);
    else if (muster_faction_of (file) == faction)
      rename_key (batch, file, old_name, name, is_bare_shared);
  }
}

static void
respell (MusterBatch *batch, MusterTreeFile *file, const char *key, const char *old_name,
         const char *name)
{
  const MusterIndex *index = muster_document_get_index (muster_tree_file_get_document (file));
  g_autoptr (GArray) lines = muster_language_file_find_lines (index, key);

  for (guint i = 0; i < lines->len; i++) {
    const MusterSpan line = g_array_index (lines, MusterSpan, i);
    g_autofree char *value = g_strdelimit (dup_value (index, line), " ", '_');
    g_autofree char *text = NULL;

    if (g_ascii_strcasecmp (value + 1, old_name) != 0)
      continue;
    text = g_ascii_isupper (value[1]) ? muster_name_to_title (name)
                                      : g_strdelimit (g_strdup (name), "_", ' ');
    muster_edit_splice (muster_batch_edit_file (batch, file),
                        line.end - (guint32) strlen (old_name), line.end, text);
  }
}

gboolean
muster_tree_item_respell_texts (MusterTreeItem item, const char *prefix, const char *old_name,
                                GError **error)
{
  const GPtrArray *files = muster_tree_get_files (item.tree);
  const MusterFaction *faction = is_in_a_faction (item) ? item.faction : NULL;
  g_autoptr (MusterBatch) batch = muster_batch_new (item.tree);
  g_autofree char *key = g_strconcat (prefix, item.name, NULL);

  for (guint i = 0; i < files->len; i++) {
    MusterTreeFile *file = g_ptr_array_index (files, i);

    if (muster_tree_file_get_kind (file) != MUSTER_TREE_FILE_TEXT)
      continue;
    if (muster_faction_of (file) == NULL)
      respell (batch, file, key, old_name, item.name);
    if (muster_faction_of (file) == faction)
      respell (batch, file, item.name, old_name, item.name);
  }
  return muster_batch_apply (batch, error);
}

void
muster_edit_retitle_tree (MusterEdit *edit, MusterDocument *document, const char *name)
{
  g_autoptr (GArray) lines =
    muster_language_file_find_lines (muster_document_get_index (document), MUSTER_TITLE_KEY);
  g_autofree char *title = muster_name_to_title (name);

  if (lines->len > 0)
    muster_edit_set_translation (edit, document, MUSTER_ENGINE_MEGAGLEST, MUSTER_TITLE_KEY, title);
}
