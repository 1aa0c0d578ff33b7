/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli-tree-item.h"

#include <glib/gi18n.h>

static const struct {
  const char *option, *description;
} kinds[MUSTER_N_TREE_ITEM_KINDS] = {
  [MUSTER_TREE_ITEM_UNIT] = { "unit", N_ ("The unit of this name") },
  [MUSTER_TREE_ITEM_UPGRADE] = { "upgrade", N_ ("The upgrade of this name") },
  [MUSTER_TREE_ITEM_FACTION] = { "faction", N_ ("The faction of this name") },
  [MUSTER_TREE_ITEM_RESOURCE] = { "resource", N_ ("The resource of this name") },
  [MUSTER_TREE_ITEM_ATTACK_TYPE] = { "attack-type", N_ ("The attack type of this name") },
  [MUSTER_TREE_ITEM_ARMOR_TYPE] = { "armor-type", N_ ("The armor type of this name") },
  [MUSTER_TREE_ITEM_FILE] = { "file", N_ ("This model, sound, image or particle file") },
};

static guint
count_given (const CliTreeItem *self)
{
  guint count = 0;

  for (MusterTreeItemKind kind = 0; kind < MUSTER_N_TREE_ITEM_KINDS; kind++)
    count += self->names[kind] != NULL;
  return count;
}

/* Resolves --file against the working directory if it exists there, or else the argument's
 * folder. */
static void
make_path_absolute (CliTreeItem *self)
{
  g_autofree char *name = self->names[MUSTER_TREE_ITEM_FILE];
  g_autofree char *argument = g_canonicalize_filename (self->input->argument, NULL);
  g_autofree char *folder =
    self->input->is_folder ? g_strdup (argument) : g_path_get_dirname (argument);

  self->names[MUSTER_TREE_ITEM_FILE] =
    g_canonicalize_filename (name, g_file_test (name, G_FILE_TEST_EXISTS) ? NULL : folder);
}

void
cli_tree_item_add_options (CliTreeItem *self, GOptionContext *context, MusterTreeItemKind first,
                           MusterTreeItemKind last)
{
  for (MusterTreeItemKind kind = first; kind <= last; kind++) {
    const GOptionEntry entries[] = { { kinds[kind].option, 0, 0, G_OPTION_ARG_FILENAME,
                                       &self->names[kind], _ (kinds[kind].description), "NAME" },
                                     { 0 } };

    g_option_context_add_main_entries (context, entries, NULL);
  }
}

gboolean
cli_tree_item_is_given (const CliTreeItem *self)
{
  return count_given (self) > 0;
}

gboolean
cli_tree_item_find (CliTreeItem *self, Cli *cli)
{
  MusterTreeItem *item = &self->item;

  if (count_given (self) != 1) {
    cli_fail (cli, CLI_MISUSED,
              _ ("Give exactly one option that names something, such as --unit NAME"));
    return FALSE;
  }
  cli->skip_assets = TRUE;
  self->input = cli_input_open (cli, cli->arguments[0]);
  item->tree = self->input != NULL ? cli_input_get_tree (self->input, cli) : NULL;
  if (item->tree == NULL)
    return FALSE;
  while (self->names[item->kind] == NULL)
    item->kind++;
  if (item->kind == MUSTER_TREE_ITEM_FILE)
    make_path_absolute (self);
  item->name = self->names[item->kind];
  item->faction = cli_input_find_faction (self->input, item->tree);
  return TRUE;
}

void
cli_tree_item_clear (CliTreeItem *self)
{
  for (MusterTreeItemKind kind = 0; kind < MUSTER_N_TREE_ITEM_KINDS; kind++)
    g_free (self->names[kind]);
  g_clear_pointer (&self->input, cli_input_free);
}

MusterFaction *
cli_input_find_faction (const CliInput *input, MusterTree *tree)
{
  const GPtrArray *factions = muster_tree_get_factions (tree);
  g_autofree char *path = muster_file_resolve (input->argument);

  for (guint i = 0; i < factions->len; i++) {
    MusterFaction *faction = g_ptr_array_index (factions, i);
    g_autofree char *folder =
      faction->folder != NULL ? muster_file_resolve (faction->folder) : NULL;

    if (factions->len == 1 || (folder != NULL && muster_filename_is_within (path, folder)))
      return faction;
  }
  return NULL;
}
