/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-copy-set.h"

G_BEGIN_DECLS

/* These functions make private copies: they replace what a tree borrows from other trees with files
 * of its own. */

/* Gives @tree real files in place of the links and paths that lead to the real @paths. A linked
 * folder or faction is copied whole. The unsaved changes go into the copies, and the originals
 * return to how they are on disk. It is one undo step. @shown (nullable) is a path in
 * @tree, and is replaced by that of its copy. */
gboolean muster_tree_make_private_copies (MusterTree *tree, const char *const *paths, char **shown,
                                          GError **error);

/* Adds @tree and all that it borrows to @copies, so that the copy at @destination loads
 * anywhere. */
void muster_copy_set_add_whole_tree (MusterCopySet *copies, MusterTree *tree,
                                     const char *destination);

G_END_DECLS
