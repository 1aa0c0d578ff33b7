/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-problem-view.h"
#include "muster-tree.h"

G_BEGIN_DECLS

/* These functions check the files of a tree: one at a time, or many on all processors. */

/* Lets another thread watch and stop long work. Read the numbers atomically. */
typedef struct {
  int done, total;
  GCancellable *cancellable; /* nullable */
} MusterProgress;

/* Checks whether the check was cancelled. Returns FALSE if @self is NULL. */
gboolean muster_progress_is_cancelled (const MusterProgress *self);

/* The check function of every tree format. @model must be a MusterTreeFile.
 * Returns: (transfer full): of MusterProblem. */
GPtrArray *muster_tree_file_check (MusterModel *model);
/* Checks @files in parallel, so that muster_model_get_problems() has the results ready. The
 * checks share what they find out about assets. @progress is nullable. */
void muster_tree_check_files (MusterTree *tree, const GPtrArray *files, MusterProgress *progress);
/* Counts the errors in @files, without checking their assets. The problems are not stored. */
guint muster_tree_files_count_errors (const GPtrArray *files);

/* A MusterTreeChecker checks a tree's files in short slices, which keeps a window responsive. */
typedef struct _MusterTreeChecker MusterTreeChecker;

MusterTreeChecker *muster_tree_checker_new (MusterTree *tree);
/* Spends about @microseconds on checking files that are out of date, and makes the tree emit
 * "file-changed" for each. Returns whether any files are left. */
gboolean muster_tree_checker_run (MusterTreeChecker *self, gint64 microseconds);
void muster_tree_checker_free (MusterTreeChecker *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterTreeChecker, muster_tree_checker_free)

/* Returns: (transfer full): of MusterListedFile: the tree's files, faction by faction. Particle
 * files are left out, as their problems are listed with the files that name them. */
GArray *muster_tree_list_checked_files (MusterTree *tree);

G_END_DECLS
