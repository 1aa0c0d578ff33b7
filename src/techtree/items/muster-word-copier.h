/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-batch.h"
#include "muster-tree-item.h"

G_BEGIN_DECLS

/* A MusterWordCopier gives a duplicate keys of its own, in each language of its tree in which the
 * original has a text. No existing text is changed. */
typedef struct _MusterWordCopier MusterWordCopier;

/* The new lines go into @batch, which is for the tree of @copy. */
MusterWordCopier *muster_word_copier_new (MusterBatch *batch, MusterTreeItem copy,
                                          MusterTreeItem original);
void muster_word_copier_free (MusterWordCopier *self);

/* Takes the phrases of @part, an element of @file that is being copied with @changes. @command_name
 * (nullable) is the new name of a command. */
void muster_word_copier_add (MusterWordCopier *self, MusterTreeFile *file, const MusterNode *part,
                             MusterEdit *changes, const char *command_name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterWordCopier, muster_word_copier_free)

G_END_DECLS
