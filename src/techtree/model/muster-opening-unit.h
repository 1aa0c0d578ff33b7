/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-faction.h"
#include "muster-tree.h"

G_BEGIN_DECLS

/* The opening unit is the one that the window shows when a folder of a tree is opened. */

/* Returns: (transfer none) (nullable): a well-formed unit in @folder, from the first faction that
 * has one. Its starting units are preferred, in their order. */
MusterUnit *muster_tree_find_opening_unit (MusterTree *tree, const char *folder);

G_END_DECLS
