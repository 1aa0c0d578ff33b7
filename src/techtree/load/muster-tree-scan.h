/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-tree-check.h"

G_BEGIN_DECLS

/* Reading a tree's folders as the engines do, and as they will be once it is saved. */

/* Brings the files of @tree into step with its folders. A file that it has stays the same object.
 * One that is gone leaves, unless it has unsaved edits. @known (nullable) is not read again. */
void muster_tree_scan (MusterTree *tree, MusterDocument *known, MusterProgress *progress);
/* Makes a file that no scan would find, and that later scans leave alone. Returns: (transfer full)
 */
MusterTreeFile *muster_tree_make_extra_file (MusterTree *tree, MusterDocument *document,
                                             MusterTreePlace place);

G_END_DECLS
