/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-save.h"
#include "muster-tree.h"

G_BEGIN_DECLS

/* What saving a tree takes in. */

/* Adds every unsaved change of @tree. */
void muster_tree_add_to_save (MusterTree *tree, MusterSave *save);
/* Whether @document, which has a file, is modified and is not to be deleted. */
gboolean muster_tree_will_write (MusterTree *tree, MusterDocument *document);
gboolean muster_tree_is_modified (MusterTree *tree);
/* An edited file that two trees share may be half of a rename in either, so they are saved
 * together. Returns: (transfer container): @tree, and those of @open that are tied to it in that
 * way. */
GPtrArray *muster_tree_list_saved_together (MusterTree *tree, const GPtrArray *open);

G_END_DECLS
