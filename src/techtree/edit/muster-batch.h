/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-tree-item.h"

G_BEGIN_DECLS

/* A MusterBatch collects edits of many files of a tree and applies them together, so that every
 * MusterNode stays valid while they are collected. */
typedef struct _MusterBatch MusterBatch;

MusterBatch *muster_batch_new (MusterTree *tree);
void muster_batch_free (MusterBatch *self);

/* Returns: (transfer none): the edit to add to, for the tree's file at @path. */
MusterEdit *muster_batch_edit (MusterBatch *self, const char *path);
MusterEdit *muster_batch_edit_file (MusterBatch *self, MusterTreeFile *file);

/* Applies the edits, within the caller's undo step. It never changes another tree: a linked
 * faction's files are skipped, and a symbolic link is replaced by a real file if its text must
 * differ from its target's. */
gboolean muster_batch_apply (MusterBatch *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterBatch, muster_batch_free)

G_END_DECLS
