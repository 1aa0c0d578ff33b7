/* SPDX-License-Identifier: GPL-3.0-or-later */

/* These functions deal with the commands that make a unit or an upgrade and are named after it,
 * such as "produce_archer". Players read those names, but nothing in a tree refers to them. */

#pragma once

#include "muster-tree-item.h"

G_BEGIN_DECLS

/* Returns: (transfer full) (nullable): the name of the first such command of @self. */
char *muster_tree_item_dup_command_name (MusterTreeItem self);
/* Renames those commands and their keys, after @made itself was renamed from @old_name. A command
 * stays as it is if its unit has one of the new name. */
gboolean muster_tree_item_rename_commands (MusterTreeItem made, const char *old_name,
                                           GError **error);

G_END_DECLS
