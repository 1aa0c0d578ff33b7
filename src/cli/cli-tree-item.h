/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli-save.h"
#include "muster-tree-item.h"

G_BEGIN_DECLS

/* CliTreeItem holds the options that name a unit, an upgrade, a faction, a resource, a type or a
 * file of a tree. */
typedef struct {
  char *names[MUSTER_N_TREE_ITEM_KINDS];
  /* cli_tree_item_find() sets these. */
  CliInput *input;
  MusterTreeItem item;
} CliTreeItem;

/* Adds to @context the options for the kinds from @first to @last. */
void cli_tree_item_add_options (CliTreeItem *self, GOptionContext *context,
                                MusterTreeItemKind first, MusterTreeItemKind last);
gboolean cli_tree_item_is_given (const CliTreeItem *self);
/* Opens the first argument, and fills in @input and @item. Fails and prints an error unless exactly
 * one option was given and the argument leads to one tree. */
gboolean cli_tree_item_find (CliTreeItem *self, Cli *cli);
void cli_tree_item_clear (CliTreeItem *self);

/* Returns: (transfer none) (nullable): the faction that the argument of @input is in, or else the
 * only one of @tree. */
MusterFaction *cli_input_find_faction (const CliInput *input, MusterTree *tree);

/* Runs the "rename" command for a tree item. */
CliStatus cli_rename_item (Cli *cli, CliTreeItem *option, CliChanges *changes);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CliTreeItem, cli_tree_item_clear)

G_END_DECLS
