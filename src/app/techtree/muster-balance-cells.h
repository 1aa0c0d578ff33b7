/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-balance.h"

G_BEGIN_DECLS

/* Returns: (transfer full): a sortable column, whose cells can be edited in place if it has a key.
 */
GtkColumnViewColumn *muster_balance_column_new (MusterBalanceColumn column);
/* Has the cells below @view show their values anew. */
void muster_balance_cells_refresh (GtkWidget *view);

G_END_DECLS
