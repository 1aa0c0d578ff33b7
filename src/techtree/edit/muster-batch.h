/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-tree-item.h"

G_BEGIN_DECLS

/* Edits of many files of a tree, which are collected first so that every MusterNode stays valid
 * meanwhile. */
typedef struct _MusterBatch MusterBatch;

MusterBatch *muster_batch_new (MusterTree *tree);
void muster_batch_free (MusterBatch *self);

/* Returns: (transfer none): the edit to add to, for the tree's file at @path. */
MusterEdit *muster_batch_edit (MusterBatch *self, const char *path);
MusterEdit *muster_batch_edit_file (MusterBatch *self, MusterTreeFile *file);

/* Makes the edits, within the caller's undo step. Other trees stay as they are: a linked faction's
 * files are left out, and a symbolic link that would read another text than it should gives way to
 * a real file. */
gboolean muster_batch_apply (MusterBatch *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterBatch, muster_batch_free)

G_END_DECLS
