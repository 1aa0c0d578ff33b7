/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-column.h"

G_BEGIN_DECLS

/* The rows of the balance view. The names stay in view while the values scroll sideways, and a
 * column that applies to no row is hidden.
 *
 * Signal "activated" (MusterElement *). */
#define MUSTER_TYPE_BALANCE_TABLE (muster_balance_table_get_type ())
G_DECLARE_FINAL_TYPE (MusterBalanceTable, muster_balance_table, MUSTER, BALANCE_TABLE, GtkBox)

/* It is called once, with an array of MusterColumn. Takes @rows.
 * Returns: (transfer none): them, as the user sorts and selects. */
GtkSelectionModel *muster_balance_table_show (MusterBalanceTable *self, GPtrArray *columns,
                                              GListModel *rows);
/* For when the values may be others. */
void muster_balance_table_refresh (MusterBalanceTable *self);
/* The column that F2 edits. */
void muster_balance_table_choose_column (MusterBalanceTable *self, const MusterColumn *column);

G_END_DECLS
