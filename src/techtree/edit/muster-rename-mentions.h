/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-batch.h"

G_BEGIN_DECLS

/* Following a new name through the texts of a tree. */

/* Adds the edits that have every mention of @item, its declaration and its translations use @name.
 */
void muster_batch_rename_mentions (MusterBatch *batch, MusterTreeItem item, const char *name);

/* The "rename" of the tech file's format: @node declares an attack type or an armor type. */
gboolean muster_tech_file_rename_type (MusterModel *model, const MusterNode *node, const char *name,
                                       GError **error);

/* GAE lets a unit or an upgrade repeat its name in its file. Returns: (transfer none) (nullable) */
const MusterNode *muster_tree_file_find_inner_name (MusterTreeFile *file);

G_END_DECLS
