/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-batch.h"

G_BEGIN_DECLS

/* These functions update the texts of a tree when an item gets a new name. */

/* Adds edits to @batch that put @name into @item's mentions, declaration and translation keys. */
void muster_batch_rename_mentions (MusterBatch *batch, MusterTreeItem item, const char *name);

/* Renames the attack type or armor type that @node declares, and its mentions. This is the "rename"
 * function of the tech file's MusterFormat. */
gboolean muster_tech_file_rename_type (MusterModel *model, const MusterNode *node, const char *name,
                                       GError **error);

/* GAE lets a unit or an upgrade repeat its name in a <name> element.
 * Returns: (transfer none) (nullable): that element, if its value is the file's name. */
const MusterNode *muster_tree_file_find_inner_name (MusterTreeFile *file);

G_END_DECLS
