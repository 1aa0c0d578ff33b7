/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A MusterCsvReader reads the rows of a table as spreadsheets save and copy it: cells may be in
 * double quotes, and LF, CRLF and CR each end a row. */
typedef struct {
  const char *next;
  char separator;
  guint row;               /* the number of the row last read, from 1 */
  gboolean has_open_quote; /* that row has a quote that is never closed */
} MusterCsvReader;

/* Returns: (transfer full) (nullable): the cells of the next row, without the blanks around them;
 * NULL at the end. */
GPtrArray *muster_csv_read_row (MusterCsvReader *self);

/* Returns: (transfer none): @cell without the apostrophe that keeps it from being a formula. */
const char *muster_csv_unguard (const char *cell);

G_END_DECLS
