/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-batch.h"

G_BEGIN_DECLS

/* These functions edit a tree's translations, which are the key=value lines of its .lng files. */

/* Renames the translation keys of @item for its new @name. A key that something else also uses is
 * copied instead, and renaming back removes that copy. */
void muster_batch_rename_translations (MusterBatch *batch, MusterTreeItem item, const char *name);
/* Does the same for @n_renamed commands that make @made, which are still called @old_name. */
void muster_batch_rename_command_translations (MusterBatch *batch, MusterTreeItem made,
                                               const char *old_name, const char *name,
                                               guint n_renamed);
/* Where a text of @item only spells @old_name, as "Air Ballista" does, makes it spell the name that
 * @item has now. @prefix is the start of MegaGlest's key. */
gboolean muster_tree_item_respell_texts (MusterTreeItem item, const char *prefix,
                                         const char *old_name, GError **error);

/* Replaces the tree's title in the translation @document with a title made from the tree name
 * @name. */
void muster_edit_retitle_tree (MusterEdit *edit, MusterDocument *document, const char *name);

G_END_DECLS
