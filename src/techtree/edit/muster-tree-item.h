/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-tree.h"

G_BEGIN_DECLS

/* Something in a tree that other files refer to, and that can be renamed, deleted or looked for. */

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

/* It borrows all that it points to. */
typedef struct {
  MusterTree *tree;
  MusterTreeItemKind kind;
  const MusterFaction *faction; /* of a unit or an upgrade */
  const char *name;             /* of a file, its canonical path */
} MusterTreeItem;

/* The engines' paths must hold it twice. */
#define MUSTER_MAX_NAME_LENGTH 100

/* What @file is the file of. For the tech file or a particle file, that is the file itself. */
MusterTreeItem muster_tree_item_of (MusterTreeFile *file);
/* The role of the fields that name it; MUSTER_ROLE_NONE for a faction or a file. */
MusterRole muster_tree_item_get_role (MusterTreeItem self);
/* Returns: (transfer full) (nullable): its folder, whether or not it exists; NULL for a kind that
 * has none. */
char *muster_tree_item_dup_folder (MusterTreeItem self);
/* Returns: (transfer none) (nullable): its own file. */
MusterTreeFile *muster_tree_item_find_file (MusterTreeItem self);
/* Returns: (transfer none) (nullable): the element of the tech file that declares a type. */
const MusterNode *muster_tree_item_find_declaration (MusterTreeItem self);

/* These fail with the reason. */
gboolean muster_tree_item_check_exists (MusterTreeItem self, GError **error);
/* Whether it exists in this very tree, and all texts that may mention it can be read. */
gboolean muster_tree_item_check_editable (MusterTreeItem self, GError **error);
/* Whether something new can have this name in this place. */
gboolean muster_tree_item_check_free (MusterTreeItem self, GError **error);
gboolean muster_check_folder_name (const char *name, GError **error);

/* Returns: (transfer full): of MusterMention: where any engine would read its name. */
GArray *muster_tree_item_list_mentions (MusterTreeItem self);

/* A linked faction's files are in a tree's model, but in another tree's folder. */
gboolean muster_tree_holds (MusterTree *tree, const char *path);
/* Returns: (transfer full): @path as seen from the tree's folder, fit for a message. */
char *muster_tree_display_path (MusterTree *tree, const char *path);

typedef struct {
  char *path;
  char *text;   /* what it holds */
  char *target; /* the canonical path that this names */
} MusterLink;

/* Returns: (transfer full): of MusterLink: the symbolic links in @tree, once it is saved. */
GArray *muster_tree_list_links (MusterTree *tree);

G_END_DECLS
