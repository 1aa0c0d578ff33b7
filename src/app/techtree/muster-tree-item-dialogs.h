/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-tree-item.h"

G_BEGIN_DECLS

/* The questions before something in a tree is made, renamed or deleted. @near is in that tree's
 * page, and a refusal shows as a message. */

/* @item has its kind and its place, and needs no name. */
void muster_tree_item_ask_new (GtkWidget *near, MusterTreeItem item);
void muster_tree_item_ask_duplicate (GtkWidget *near, MusterTreeItem item);
void muster_tree_item_ask_rename (GtkWidget *near, MusterTreeItem item);
void muster_tree_item_ask_delete (GtkWidget *near, MusterTreeItem item);
void muster_tree_item_show_uses (GtkWidget *near, MusterTreeItem item);

G_END_DECLS
