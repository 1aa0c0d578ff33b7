/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-tree-check.h"

G_BEGIN_DECLS

/* The scan finds a tree's files in the folders where the engines look for them. It sees the folders
 * as they will be once the tree is saved. */

/* Updates the files of @tree from its folders. A file that is still there keeps its object. A file
 * that is gone is removed, unless it has unsaved edits. @known (nullable) is a loaded document to
 * use for its file. */
void muster_tree_scan (MusterTree *tree, MusterDocument *known, MusterProgress *progress);
/* Creates a file for @tree, whose document joins the tree's store and history.
 * Returns: (transfer full) */
MusterTreeFile *muster_tree_make_file (MusterTree *tree, MusterDocument *document,
                                       MusterTreePlace place);

G_END_DECLS
