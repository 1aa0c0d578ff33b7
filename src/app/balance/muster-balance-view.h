/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-tree.h"

G_BEGIN_DECLS

/* A table of every skill in a tree, to sort, filter, edit and export. */
#define MUSTER_TYPE_BALANCE_VIEW (muster_balance_view_get_type ())
G_DECLARE_FINAL_TYPE (MusterBalanceView, muster_balance_view, MUSTER, BALANCE_VIEW, AdwBin)

/* If @path is within one faction, the table starts with that alone. */
GtkWidget *muster_balance_view_new (MusterTree *tree, const char *path);

G_END_DECLS
