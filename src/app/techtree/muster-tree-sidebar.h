/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-tree.h"

G_BEGIN_DECLS

/* MusterTreeSidebar lists all files of a tree, with icons, a search and problem badges. Its menus
 * create, rename and delete them.
 *
 * Signal "chosen" (MusterTreeFile *).
 *
 * Property: "tree", which is set once. */
#define MUSTER_TYPE_TREE_SIDEBAR (muster_tree_sidebar_get_type ())
G_DECLARE_FINAL_TYPE (MusterTreeSidebar, muster_tree_sidebar, MUSTER, TREE_SIDEBAR, AdwBin)

/* Unfolds the factions that have a unit at or below @path. */
void muster_tree_sidebar_unfold (MusterTreeSidebar *self, const char *path);
void muster_tree_sidebar_select (MusterTreeSidebar *self, MusterTreeFile *file);
void muster_tree_sidebar_search (MusterTreeSidebar *self);

G_END_DECLS
