/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-store.h"
#include "muster-tree-check.h"
#include "muster-tree-locate.h"

G_BEGIN_DECLS

/* Opening a tree, adding files to it, and keeping it in step with the disk. */

typedef struct {
  MusterEngine engine;
  gboolean skip_assets;
  gboolean check;           /* whether to check every file at once, rather than when asked */
  MusterProgress *progress; /* optional */
} MusterTreeOptions;

/* Reads the tree around @path: a unit file, or any folder. @document (nullable) is the unit file
 * if it has been loaded. It touches nothing shared, so it can run in a thread.
 * Returns: (transfer full) */
MusterTree *muster_tree_open (const char *path, MusterDocument *document,
                              const MusterTreeOptions *options, GError **error);
/* Registers the documents, and takes over those that were open before. */
void muster_tree_join_store (MusterTree *self, MusterStore *store);
/* Looks at the disk again: for new and lost files, changed ones, and assets. */
void muster_tree_refresh (MusterTree *self);
/* The same, for a caller that leaves the files which are open to the store. */
void muster_tree_refresh_folders (MusterTree *self);
/* Does in advance, in any thread, what muster_tree_join_store() and the first check would. */
void muster_tree_warm_up (MusterTree *self);

/* Both return (transfer none) the file at @path, which is added if it is new: the first only a
 * unit, and the second a file of any kind. */
MusterUnit *muster_tree_ensure_unit (MusterTree *self, const char *path, GError **error);
MusterTreeFile *muster_tree_ensure_file (MusterTree *self, const char *path, GError **error);
/* The same for a file that is gone, but whose unsaved text was recovered. A save makes it anew. If
 * the tree has no place for it, it is held as a text of which nothing is expected. */
MusterTreeFile *muster_tree_ensure_lost_file (MusterTree *self, const char *path);
/* Adds the particle files that @file names. Opening leaves them out, as few commands need them. */
void muster_tree_add_particle_files (MusterTree *self, MusterTreeFile *file);
void muster_tree_add_all_particle_files (MusterTree *self);
/* Adds those that any engine would read, even if assets are skipped, so that a rename can edit
 * them. */
void muster_tree_prepare_for_edits (MusterTree *self);

G_END_DECLS
