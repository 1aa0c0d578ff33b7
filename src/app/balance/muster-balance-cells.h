/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-column.h"

G_BEGIN_DECLS

/* These functions make and manage the columns and cells of a MusterBalanceTable. */

/* Returns: (transfer full): a sortable view column for @column. Its cells can be edited in place if
 * @column has a find_place function. */
GtkColumnViewColumn *muster_balance_column_new (const MusterColumn *column);
/* Updates every cell inside @view with its current value. */
void muster_balance_cells_refresh (GtkWidget *view);
/* Opens an entry in the cell of @row and @column inside @view. Fails if there is no such cell, or
 * it has no stored value. */
gboolean muster_balance_cells_edit (GtkWidget *view, MusterElement *row,
                                    const MusterColumn *column);
/* Finds the cell that is @widget, contains it or is inside it, and sets *@column.
 * Returns: (transfer none) (nullable): the cell's list item. */
GtkListItem *muster_balance_cell_find (GtkWidget *widget, const MusterColumn **column);

G_END_DECLS
