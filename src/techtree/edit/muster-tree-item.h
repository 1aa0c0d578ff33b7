/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-tree.h"

G_BEGIN_DECLS

/* A MusterTreeItem is something in a tree that other files refer to, and that can be renamed,
 * deleted or searched for. */

typedef enum {
  MUSTER_TREE_ITEM_UNIT,
  MUSTER_TREE_ITEM_UPGRADE,
  MUSTER_TREE_ITEM_FACTION,
  MUSTER_TREE_ITEM_RESOURCE,
  MUSTER_TREE_ITEM_ATTACK_TYPE,
  MUSTER_TREE_ITEM_ARMOR_TYPE,
  MUSTER_TREE_ITEM_FILE, /* a model, a sound, an image or a particle file */
  MUSTER_N_TREE_ITEM_KINDS
} MusterTreeItemKind;

/* An item owns none of what it points to. */
typedef struct {
  MusterTree *tree;
  MusterTreeItemKind kind;
  const MusterFaction *faction; /* of a unit or an upgrade */
  const char *name;             /* for MUSTER_TREE_ITEM_FILE, the canonical path */
} MusterTreeItem;

/* Names are limited because each appears twice in a path (NAME/NAME.xml). */
#define MUSTER_MAX_NAME_LENGTH 100

/* Returns the unit, upgrade, faction or resource that @file defines. For any other file, such as
 * the tech file or a particle file, returns an item of the kind MUSTER_TREE_ITEM_FILE. */
MusterTreeItem muster_tree_item_of (MusterTreeFile *file);
/* Returns the role of the fields that name the item; MUSTER_ROLE_NONE for a faction or a file. */
MusterRole muster_tree_item_get_role (MusterTreeItem self);
/* Returns: (transfer full) (nullable): its folder, whether or not it exists; NULL for a kind that
 * has none. */
char *muster_tree_item_dup_folder (MusterTreeItem self);
/* Returns: (transfer none) (nullable): its own file. */
MusterTreeFile *muster_tree_item_find_file (MusterTreeItem self);
/* Returns: (transfer none) (nullable): the element of the tech file that declares a type. */
const MusterNode *muster_tree_item_find_declaration (MusterTreeItem self);

/* Each of these checks returns FALSE and sets @error to the reason if it fails. */
gboolean muster_tree_item_check_exists (MusterTreeItem self, GError **error);
/* Checks that the item exists in this tree, not in a linked faction, and that every file that may
 * mention it can be read. */
gboolean muster_tree_item_check_editable (MusterTreeItem self, GError **error);
/* Checks that a new item can be made with this name in this place. */
gboolean muster_tree_item_check_free (MusterTreeItem self, GError **error);
gboolean muster_check_folder_name (const char *name, GError **error);

/* Returns: (transfer full): of MusterMention: the mentions of the item's name, for all engines. */
GArray *muster_tree_item_list_mentions (MusterTreeItem self);

/* Checks whether @path is inside the folder of @tree. The files of a linked faction are not,
 * although the MusterTree lists them. */
gboolean muster_tree_holds (MusterTree *tree, const char *path);
/* Returns: (transfer full): @path as seen from the tree's folder, fit for a message. */
char *muster_tree_display_path (MusterTree *tree, const char *path);

typedef struct {
  char *path;
  char *text;   /* the link's contents, as readlink() gives them */
  char *target; /* the canonical path that the text names */
} MusterLink;

/* Returns: (transfer full): of MusterLink: the symbolic links in @tree, once it is saved. */
GArray *muster_tree_list_links (MusterTree *tree);

G_END_DECLS
