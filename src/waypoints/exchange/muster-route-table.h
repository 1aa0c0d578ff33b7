/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-columns.h"
#include "muster-csv.h"

G_BEGIN_DECLS

/* A MusterRouteTable is the layout of a table of waypoints, as a spreadsheet or a survey program
 * saves it: its separator, its header, and what each column seems to hold. */
typedef struct {
  MusterCsvReader rows; /* at the first row of waypoints; it points into either text */
  guint first_row;      /* the number of the header, or else of that row */
  gboolean has_header;
  GPtrArray *headings; /* without a header, the cells of the first row */
  GArray *roles;       /* a MusterColumnRole for each of those */
  char *unit_note;     /* nullable: words outside the headings that name another unit than metres */
  char *tabbed; /* the text with tabs between its cells if it had only blanks, or else NULL */
} MusterRouteTable;

/* @text is UTF-8, and must outlast the table. Returns: (transfer full) */
MusterRouteTable *muster_route_table_find (const char *text, GError **error);
void muster_route_table_free (MusterRouteTable *self);

/* Returns: (transfer full) (nullable): the next row that is not empty. */
GPtrArray *muster_table_read_filled_row (MusterCsvReader *reader);
/* Returns "" beyond the end of @cells. */
const char *muster_table_get_cell (const GPtrArray *cells, guint position);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterRouteTable, muster_route_table_free)

G_END_DECLS
