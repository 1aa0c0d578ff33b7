/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-column.h"

G_BEGIN_DECLS

/* Returns: (transfer full): a sortable column, whose cells can be edited in place if it has a key.
 */
GtkColumnViewColumn *muster_balance_column_new (const MusterColumn *column);
/* Has the cells below @view show their values anew. */
void muster_balance_cells_refresh (GtkWidget *view);
/* Starts to edit the cell of @row and @column below @view. Fails if there is none with a value.
 */
gboolean muster_balance_cells_edit (GtkWidget *view, MusterElement *row,
                                    const MusterColumn *column);
/* Returns: (transfer none) (nullable): the item of the cell that is, holds or is held by @widget.
 */
GtkListItem *muster_balance_cell_find (GtkWidget *widget, const MusterColumn **column);

G_END_DECLS
