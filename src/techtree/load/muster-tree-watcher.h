/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-tree.h"

G_BEGIN_DECLS

/* A MusterTreeWatcher updates a tree when another program changes its folders. It also adds, a few
 * at a time, the particle files that the tree's files name. */
typedef struct _MusterTreeWatcher MusterTreeWatcher;

MusterTreeWatcher *muster_tree_watcher_new (MusterTree *tree);
/* Schedules a new scan of the tree's folders. */
void muster_tree_watcher_queue_refresh (MusterTreeWatcher *self);
void muster_tree_watcher_free (MusterTreeWatcher *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterTreeWatcher, muster_tree_watcher_free)

G_END_DECLS
