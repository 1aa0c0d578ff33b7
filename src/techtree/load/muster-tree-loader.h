/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-store.h"
#include "muster-tree-check.h"
#include "muster-tree-locate.h"

G_BEGIN_DECLS

/* The tree loader opens a MusterTree, adds files to it, and updates it from the disk. */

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
/* Registers the tree's documents in @store. Where a file is already open there, the tree switches
 * to that document and joins its history. */
void muster_tree_join_store (MusterTree *self, MusterStore *store);
/* Reads the disk again, to find added, removed and changed files and assets. */
void muster_tree_refresh (MusterTree *self);
/* Works like muster_tree_refresh(), but does not check whether open documents have changed on disk.
 * It is for callers that let the MusterStore watch those. */
void muster_tree_refresh_folders (MusterTree *self);
/* Precomputes what muster_tree_join_store() and the first check need. Any thread may call it. */
void muster_tree_warm_up (MusterTree *self);

/* Both return (transfer none) the file at @path, which is added if it is new: the first only a
 * unit, and the second a file of any kind. */
MusterUnit *muster_tree_ensure_unit (MusterTree *self, const char *path, GError **error);
MusterTreeFile *muster_tree_ensure_file (MusterTree *self, const char *path, GError **error);
/* Works like muster_tree_ensure_file(), for a deleted file whose unsaved text was recovered. A save
 * creates the file again. If the tree does not list @path, it is added as plain text. */
MusterTreeFile *muster_tree_ensure_lost_file (MusterTree *self, const char *path);
/* Adds the particle files that @file names. Opening leaves them out, as few commands need them. */
void muster_tree_add_particle_files (MusterTree *self, MusterTreeFile *file);
void muster_tree_add_all_particle_files (MusterTree *self);
/* Adds the particle files that any engine would read, even if assets are skipped, so that a rename
 * can edit them. */
void muster_tree_prepare_for_edits (MusterTree *self);

G_END_DECLS
