/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli-save.h"
#include "muster-tree-item.h"

G_BEGIN_DECLS

/* The options that name a unit, an upgrade, a faction, a resource, a type or a file of a tree. */
typedef struct {
  char *names[MUSTER_N_TREE_ITEM_KINDS];
  /* Once it is found. */
  CliInput *input;
  MusterTreeItem item;
} CliTreeItem;

/* Those for the kinds from @first to @last. */
void cli_tree_item_add_options (CliTreeItem *self, GOptionContext *context,
                                MusterTreeItemKind first, MusterTreeItemKind last);
gboolean cli_tree_item_is_given (const CliTreeItem *self);
/* Opens the first argument. Says why, unless exactly one option was given and that leads to one
 * place. */
gboolean cli_tree_item_find (CliTreeItem *self, Cli *cli);
void cli_tree_item_clear (CliTreeItem *self);

/* Returns: (transfer none) (nullable): the faction that the argument of @input is in, or else the
 * only one of @tree. */
MusterFaction *cli_input_find_faction (const CliInput *input, MusterTree *tree);

/* The part of "rename" that is for these. */
CliStatus cli_rename_item (Cli *cli, CliTreeItem *option, CliChanges *changes);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CliTreeItem, cli_tree_item_clear)

G_END_DECLS
