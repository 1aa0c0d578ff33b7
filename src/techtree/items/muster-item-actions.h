/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-save.h"
#include "muster-tree-item.h"

G_BEGIN_DECLS

/* These functions create, rename and delete the items of a tree. Each call is one undo step in that
 * tree and changes nothing if it fails. The disk changes only when the tree is saved. A call may
 * replace the tree's MusterTreeFile and MusterFaction objects. */

/* Renames the item and its folder, and updates every mention of it in its tree. */
gboolean muster_tree_item_rename (MusterTreeItem self, const char *name, GError **error);

/* These only repeat an item's name, and the tree loads whether they follow it or not. */
typedef enum {
  MUSTER_RENAME_TEXTS = 1 << 0,    /* translations that only spell it */
  MUSTER_RENAME_COMMANDS = 1 << 1, /* such as "produce_archer", with their texts */
} MusterRenameExtras;

/* Works like muster_tree_item_rename(), and renames @extras too. */
gboolean muster_tree_item_rename_with (MusterTreeItem self, const char *name,
                                       MusterRenameExtras extras, GError **error);

/* Deletes a unit, an upgrade, a faction or a resource, and the mentions of it. Files in its folder
 * that other items use are moved into the folder of the first such item. */
gboolean muster_tree_item_delete (MusterTreeItem self, GError **error);

typedef enum {
  MUSTER_DUPLICATE_ALONE,
  MUSTER_DUPLICATE_PROVIDED, /* whoever makes the original in its faction makes the copy too */
} MusterDuplication;

/* Creates @self as a copy of @original, which is a unit, an upgrade, a faction or a resource of any
 * tree. Its assets are copied as real files. Mentions of things that do not exist at the
 * destination are removed, except that missing attack types and armor types are declared there. */
gboolean muster_tree_item_duplicate (MusterTreeItem self, MusterTreeItem original,
                                     MusterDuplication duplication, GError **error);
/* Makes a unit, an upgrade, a faction or a resource that loads as it is, with placeholder art. */
gboolean muster_tree_item_create (MusterTreeItem self, GError **error);
/* Changes @original, the file of the built-in item, before the new one is copied from it. */
typedef gboolean (*MusterPrepareFunc) (MusterTreeFile *original, gpointer data, GError **error);
/* Works like muster_tree_item_create(). @prepare is nullable. */
gboolean muster_tree_item_create_with (MusterTreeItem self, MusterPrepareFunc prepare,
                                       gpointer data, GError **error);

/* Writes a new tree straight to disk: a copy of the tree @original or, if that is NULL, of the
 * built-in starter. Whatever the original borrows from other trees is copied as real files.
 * @folder may exist if it is empty. @options is nullable. Any thread may call this. */
gboolean muster_tree_create (const char *folder, const char *original,
                             const MusterSaveOptions *options, GError **error);
/* Checks that @folder is absent or empty, and has a name that the engines allow. */
gboolean muster_tree_check_creatable (const char *folder, GError **error);

G_END_DECLS
