/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-translations.h"

#define TITLE_KEY "TechTreeName"

/* MegaGlest's keys are a prefix plus the name, and apply to the whole tree. GAE's keys are the bare
 * names. */
static const char *const prefixes[MUSTER_N_TREE_ITEM_KINDS] = {
  [MUSTER_TREE_ITEM_UNIT] = "UnitTypeName_",
  [MUSTER_TREE_ITEM_UPGRADE] = "UpgradeTypeName_",
  [MUSTER_TREE_ITEM_FACTION] = "FactionName_",
  [MUSTER_TREE_ITEM_RESOURCE] = "ResourceTypeName_",
  [MUSTER_TREE_ITEM_ATTACK_TYPE] = "AttackTypeName_",
  [MUSTER_TREE_ITEM_ARMOR_TYPE] = "ArmorTypeName_",
};

/* Returns: (transfer full): of MusterSpan: the lines that start with @key and "=", without their
 * ends. */
static GArray *
find_lines (const MusterIndex *index, const char *key)
{
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (MusterSpan));
  const gsize length = strlen (key);

  for (const char *line = index->text; *line != '\0'; line += strspn (line, "\r\n")) {
    const MusterSpan span = { (guint32) (line - index->text),
                              (guint32) ((gsize) (line - index->text) + strcspn (line, "\r\n")) };

    if (strncmp (line, key, length) == 0 && line[length] == '=')
      g_array_append_val (lines, span);
    line = index->text + span.end;
  }
  return lines;
}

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

static const char *
get_line_end (const MusterIndex *index)
{
  return strstr (index->text, "\r\n") != NULL ? "\r\n" : "\n";
}

/* Removes @line with the line break before it, which exactly undoes how rename_key() adds a
 * copy. */
static void
remove_line (MusterEdit *edit, const MusterIndex *index, MusterSpan line)
{
  const guint32 length = (guint32) strlen (get_line_end (index));

  if (line.start >= length &&
      strncmp (index->text + line.start - length, get_line_end (index), length) == 0)
    line.start -= length;
  muster_edit_splice (edit, line.start, line.end, "");
}

/* Renames @key, or copies it if @is_shared. An existing translation of @new_key is kept. */
static void
rename_key (MusterBatch *batch, MusterTreeFile *file, const char *key, const char *new_key,
            gboolean is_shared)
{
  const MusterIndex *index = muster_document_get_index (muster_tree_file_get_document (file));
  g_autoptr (GArray) lines = find_lines (index, key);
  g_autoptr (GArray) new_lines = find_lines (index, new_key);

  for (guint i = 0; i < lines->len; i++) {
    const MusterSpan line = g_array_index (lines, MusterSpan, i);
    g_autofree char *value = dup_value (index, line);
    g_autofree char *copy = g_strconcat (get_line_end (index), new_key, value, NULL);
    MusterEdit *edit = muster_batch_edit_file (batch, file);

    if (new_lines->len == 0 && is_shared)
      muster_edit_splice (edit, line.end, line.end, copy);
    else if (new_lines->len == 0)
      muster_edit_splice (edit, line.start, line.start + (guint32) strlen (key), new_key);
    else if (!is_shared && has_value (index, new_lines, value))
      remove_line (edit, index, line);
  }
}

static gboolean
has_namesake_in_other_faction (MusterTreeItem item)
{
  const GPtrArray *factions = muster_tree_get_factions (item.tree);
  MusterTreeItem other = item;

  if (item.kind != MUSTER_TREE_ITEM_UNIT && item.kind != MUSTER_TREE_ITEM_UPGRADE)
    return FALSE;
  for (guint i = 0; i < factions->len; i++) {
    other.faction = g_ptr_array_index (factions, i);
    if (other.faction != item.faction && muster_tree_item_check_exists (other, NULL))
      return TRUE;
  }
  return FALSE;
}

static gboolean
has_command_called (const MusterFaction *faction, const char *name)
{
  for (guint i = 0; i < faction->units->len; i++) {
    MUSTER_FOREACH_CHILD (
      command, muster_unit_get_section (g_ptr_array_index (faction->units, i), "commands")) {
      if (muster_node_has_value (muster_node_child (command, "name"), "value", name))
        return TRUE;
    }
  }
  return FALSE;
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
  return is_in_faction && has_command_called (item.faction, item.name);
}

void
muster_batch_rename_translations (MusterBatch *batch, MusterTreeItem item, const char *name)
{
  const GPtrArray *files = muster_tree_get_files (item.tree);
  const gboolean is_in_faction =
    item.kind == MUSTER_TREE_ITEM_UNIT || item.kind == MUSTER_TREE_ITEM_UPGRADE;
  const gboolean is_shared = has_namesake_in_other_faction (item);
  const gboolean is_bare_shared = shares_bare_key (item, is_in_faction);
  g_autofree char *key = g_strconcat (prefixes[item.kind], item.name, NULL);
  g_autofree char *new_key = g_strconcat (prefixes[item.kind], name, NULL);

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
muster_edit_retitle_tree (MusterEdit *edit, const MusterIndex *index, const char *name)
{
  g_autoptr (GArray) lines = find_lines (index, TITLE_KEY);
  g_autofree char *title = g_strdelimit (g_utf8_make_valid (name, -1), "_\r\n", ' ');

  for (char *c = title; *c != '\0'; c++) {
    if (c == title || c[-1] == ' ')
      *c = g_ascii_toupper (*c);
  }
  for (guint i = 0; i < lines->len; i++) {
    const MusterSpan line = g_array_index (lines, MusterSpan, i);

    muster_edit_splice (edit, line.start + (guint32) strlen (TITLE_KEY "="), line.end, title);
  }
}
