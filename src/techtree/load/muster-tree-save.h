/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-save.h"
#include "muster-tree.h"

G_BEGIN_DECLS

/* These functions work out what has to be written when a tree is saved. */

/* Adds every unsaved change of @tree, after taking back the deletion of any asset that its folder's
 * own file still names. */
void muster_tree_add_to_save (MusterTree *tree, MusterSave *save);
/* Whether @document, which has a file, is modified and is not to be deleted. */
gboolean muster_tree_will_write (MusterTree *tree, MusterDocument *document);
gboolean muster_tree_is_modified (MusterTree *tree);
/* Returns: (transfer container): @tree, and the trees of @open that share an edited file with it,
 * directly or through each other. They must be saved together, as the edit may be part of a rename
 * in any of them. */
GPtrArray *muster_tree_list_saved_together (MusterTree *tree, const GPtrArray *open);

G_END_DECLS
