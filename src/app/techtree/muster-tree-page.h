/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-page.h"
#include "muster-tree.h"

G_BEGIN_DECLS

/* The editor of units: a tree's sidebar, and the chosen unit or the balance table. */
#define MUSTER_TYPE_TREE_PAGE (muster_tree_page_get_type ())
G_DECLARE_FINAL_TYPE (MusterTreePage, muster_tree_page, MUSTER, TREE_PAGE, MusterPage)

/* @path is what was opened, and names the page until a unit is chosen. @unit may be NULL. */
MusterPage *muster_tree_page_new (MusterTree *tree, const char *path, MusterUnit *unit);
MusterTree *muster_tree_page_get_tree (MusterTreePage *self);

G_END_DECLS
