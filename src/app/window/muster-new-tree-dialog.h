/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-dialog.h"

G_BEGIN_DECLS

/* MusterNewTreeDialog asks for the name and the place of a new tech tree, or of a copy. */
#define MUSTER_TYPE_NEW_TREE_DIALOG (muster_new_tree_dialog_get_type ())
G_DECLARE_FINAL_TYPE (MusterNewTreeDialog, muster_new_tree_dialog, MUSTER, NEW_TREE_DIALOG,
                      MusterDialog)

/* Asks for a name, makes a tech tree in the user's mod folder or another, and opens it. */
void muster_new_tree_dialog_show (GtkWidget *window);

/* Asks for the name and the place of a copy of the tree in @original. @handler makes the copy. */
void muster_copy_tree_dialog_show (GtkWidget *window, const char *original,
                                   MusterAcceptFunc handler);
/* Returns: (transfer full): the folder that the user chose. */
char *muster_new_tree_dialog_dup_folder (MusterNewTreeDialog *self);

G_END_DECLS
