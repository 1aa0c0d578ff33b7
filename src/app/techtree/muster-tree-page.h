/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-page.h"
#include "muster-tree.h"

G_BEGIN_DECLS

/* MusterTreePage is the editor of a tech tree. It knows which file is shown, and hands that to its
 * lists, its views and its form.
 *
 * Actions: "tree.show-file", "tree.find-uses" and "tree.play-opening" take a path,
 * "tree.show-place" a path and an offset, and "tree.show-duel" and "tree.show-battle" the paths of
 * two units. */
#define MUSTER_TYPE_TREE_PAGE (muster_tree_page_get_type ())
G_DECLARE_FINAL_TYPE (MusterTreePage, muster_tree_page, MUSTER, TREE_PAGE, MusterPage)

/* @path is what was opened, and names the page until a file is chosen. @file may be NULL. */
MusterPage *muster_tree_page_new (MusterTree *tree, const char *path, MusterTreeFile *file);
/* Returns: (transfer none) */
MusterTree *muster_tree_page_get_tree (MusterTreePage *self);

G_END_DECLS
