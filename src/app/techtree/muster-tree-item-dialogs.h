/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-tree-item.h"

G_BEGIN_DECLS

/* The dialogs that create, duplicate, rename or delete a tree item, or list its uses. @near is a
 * widget in that tree's page. If a change is refused, the user is shown the reason. */

/* @item gives the kind of the new item and where it goes by default. Its name is ignored. */
void muster_tree_item_ask_new (GtkWidget *near, MusterTreeItem item);
void muster_tree_item_ask_duplicate (GtkWidget *near, MusterTreeItem item);
void muster_tree_item_ask_rename (GtkWidget *near, MusterTreeItem item);
void muster_tree_item_ask_delete (GtkWidget *near, MusterTreeItem item);
void muster_tree_item_show_uses (GtkWidget *near, MusterTreeItem item);

G_END_DECLS
