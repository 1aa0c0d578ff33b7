/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-problem-view.h"
#include "muster-tree.h"

G_BEGIN_DECLS

/* Checking the files of a tree: one at a time, or many on all processors. */

/* Lets another thread watch and stop long work. Read the numbers atomically. */
typedef struct {
  int done, total;
  GCancellable *cancellable; /* nullable */
} MusterProgress;

/* @self is nullable. */
gboolean muster_progress_is_cancelled (const MusterProgress *self);

/* The check of every format, for a @model that is a MusterTreeFile.
 * Returns: (transfer full): of MusterProblem. */
GPtrArray *muster_tree_file_check (MusterModel *model);
/* Checks @files ahead of muster_model_get_problems(). They share what is learnt about assets.
 * @progress is nullable. */
void muster_tree_check_files (MusterTree *tree, const GPtrArray *files, MusterProgress *progress);
/* The errors that @files have, apart from their assets. Nothing is kept. */
guint muster_tree_files_count_errors (const GPtrArray *files);
/* Checks files that are out of date for about @microseconds, with "file-changed" for each, so that
 * a window stays alive meanwhile. Returns whether any are left. */
gboolean muster_tree_catch_up (MusterTree *tree, gint64 microseconds);
/* Returns: (transfer full): of MusterListedFile: faction by faction, but for particle files,
 * whose problems are among those of the files that name them. */
GArray *muster_tree_list_checked_files (MusterTree *tree);

G_END_DECLS
