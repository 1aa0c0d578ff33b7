/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-dialog.h"

G_BEGIN_DECLS

/* The dialogs that create a tech tree, either a new one or a copy. */

/* Asks for a name, makes a tech tree in the user's mod folder or another, and opens it. */
void muster_new_tree_dialog_show (GtkWidget *window);

/* Asks for the name and the place of a copy of the tree in @original. @handler makes the copy. */
void muster_copy_tree_dialog_show (GtkWidget *window, const char *original,
                                   MusterAcceptFunc handler);
/* Returns: (transfer full): the folder that the user chose for the copy. */
char *muster_copy_tree_dialog_dup_folder (MusterDialog *dialog);

G_END_DECLS
