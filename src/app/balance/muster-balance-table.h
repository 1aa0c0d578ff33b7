/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-column.h"

G_BEGIN_DECLS

/* MusterBalanceTable shows the rows of a MusterBalanceView. The names stay in view while the values
 * scroll sideways, and a column that applies to no row is hidden.
 * Signal "activated" (MusterElement *). */
#define MUSTER_TYPE_BALANCE_TABLE (muster_balance_table_get_type ())
G_DECLARE_FINAL_TYPE (MusterBalanceTable, muster_balance_table, MUSTER, BALANCE_TABLE, GtkBox)

/* Fills the table. Call this only once, with an array of MusterColumn. Takes ownership of @rows.
 * Returns: (transfer none): the rows in the user's sort order, with their selection. */
GtkSelectionModel *muster_balance_table_show (MusterBalanceTable *self, GPtrArray *columns,
                                              GListModel *rows);
/* Queues an update of the cells. Call it when values may have changed. */
void muster_balance_table_refresh (MusterBalanceTable *self);
/* Sets the column that F2 edits. */
void muster_balance_table_choose_column (MusterBalanceTable *self, const MusterColumn *column);

G_END_DECLS
