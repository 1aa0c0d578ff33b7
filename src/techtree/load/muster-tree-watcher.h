/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-tree.h"

G_BEGIN_DECLS

/* The tree watcher updates a tree when another program changes its folders. It also adds, a few at
 * a time, the particle files that the tree's files name. */

/* Watching lasts as long as the tree. Watching twice does nothing. */
void muster_tree_watch (MusterTree *tree);
/* Schedules a new scan of the folders of @tree, which must be watched. */
void muster_tree_queue_refresh (MusterTree *tree);

G_END_DECLS
