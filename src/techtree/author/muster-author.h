/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-save.h"
#include "muster-tree-item.h"

G_BEGIN_DECLS

/* Making, renaming and deleting the items of a tree. Each call is one undo step in that tree and
 * changes nothing if it fails. The disk changes only when the tree is saved. Afterwards the tree
 * may have other MusterTreeFile and MusterFaction objects. */

/* Moves its folder, and follows every mention in its tree. */
gboolean muster_tree_item_rename (MusterTreeItem self, const char *name, GError **error);

/* Deletes a unit, an upgrade, a faction or a resource, and what refers to it. The files that others
 * borrow from it go to the first of those. */
gboolean muster_tree_item_delete (MusterTreeItem self, GError **error);

typedef enum {
  MUSTER_DUPLICATE_ALONE,
  MUSTER_DUPLICATE_PROVIDED, /* whoever makes the original in its faction makes the copy too */
} MusterDuplication;

/* Makes @self as a copy of @original, a unit, an upgrade or a faction of any tree. It gets its
 * assets as real files, and loses its mentions of what its new place lacks. */
gboolean muster_tree_item_duplicate (MusterTreeItem self, MusterTreeItem original,
                                     MusterDuplication duplication, GError **error);
/* Makes a unit, an upgrade or a faction that loads as it is, with placeholder art. */
gboolean muster_tree_item_create (MusterTreeItem self, GError **error);

/* Writes a whole new tree at once: a copy of the tree @original, or with NULL the least that loads.
 * A copy has all that its original borrows, as real files. @folder may be there, if it is empty.
 * @options is nullable. Any thread may call it. */
gboolean muster_tree_create (const char *folder, const char *original,
                             const MusterSaveOptions *options, GError **error);
/* Whether @folder is free, and has a name that the engines allow. */
gboolean muster_tree_check_creatable (const char *folder, GError **error);

G_END_DECLS
