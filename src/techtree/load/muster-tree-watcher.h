/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-tree.h"

G_BEGIN_DECLS

/* Keeps a tree in step with its folders, which a checkout or a file manager may change, and gives
 * it the particle files that its other files name. */

/* Watching lasts as long as the tree. Watching twice does nothing. */
void muster_tree_watch (MusterTree *tree);
/* Has a watched tree look at the disk again soon. */
void muster_tree_queue_refresh (MusterTree *tree);

G_END_DECLS
