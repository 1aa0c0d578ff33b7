/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-tree.h"

G_BEGIN_DECLS

/* Finds what has taken the place of @file, which has left @tree. A renamed file reappears at its
 * new path, and an unreadable one is replaced once it can be read. Returns: (transfer none)
 * (nullable): NULL if it was deleted. */
MusterTreeFile *muster_tree_find_successor (MusterTree *tree, MusterTreeFile *file);

G_END_DECLS
