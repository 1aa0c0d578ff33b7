/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-tree.h"

G_BEGIN_DECLS

/* The tables and the charts of a tree's balance. Each is made when it is first shown. */
#define MUSTER_TYPE_BALANCE_PAGES (muster_balance_pages_get_type ())
G_DECLARE_FINAL_TYPE (MusterBalancePages, muster_balance_pages, MUSTER, BALANCE_PAGES, AdwBin)

/* If @path is within one faction, they start with that. */
GtkWidget *muster_balance_pages_new (MusterTree *tree, const char *path);

G_END_DECLS
