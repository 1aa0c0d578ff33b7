/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-batch.h"

G_BEGIN_DECLS

/* The keys of a tree's .lng files. */

/* Has the translations of @item serve its new @name. A key that something else shares is copied,
 * and not moved; renaming back takes the copy away again. */
void muster_batch_rename_translations (MusterBatch *batch, MusterTreeItem item, const char *name);

/* Has each title of the tree in @index, which is a translation, become that for the tree @name. */
void muster_edit_retitle_tree (MusterEdit *edit, const MusterIndex *index, const char *name);

G_END_DECLS
