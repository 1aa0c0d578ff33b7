/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-results.h"

G_BEGIN_DECLS

/* A MusterResultsTable fills a column view with one table of some results. That of the agents
 * starts with their total, if there are several. */
typedef struct _MusterResultsTable MusterResultsTable;

/* The table lives as long as the columns that it gives @view. Returns: (transfer none) */
MusterResultsTable *muster_results_table_install (GtkColumnView *view, MusterResultTable kind);
/* With @pinned (nullable), each figure is followed by its change since then. */
void muster_results_table_show (MusterResultsTable *self, MusterResults *results,
                                MusterResults *pinned);
/* Returns the position in the results of the row at @line, or MUSTER_NONE for the total. */
guint muster_results_table_get_position (const MusterResultsTable *self, guint line);

G_END_DECLS
