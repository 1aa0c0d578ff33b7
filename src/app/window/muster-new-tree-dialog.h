/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Asks for a name, makes a tech tree in the user's mod folder or another, and opens it. */
void muster_new_tree_dialog_show (GtkWidget *window);

G_END_DECLS
