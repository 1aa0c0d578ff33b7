/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Numbers as spreadsheets write them: with a decimal point or comma, and perhaps with their digits
 * in groups. "1,234" could be either, so the other numbers of the table decide. */

typedef enum {
  MUSTER_DECIMAL_POINT = 1 << 0,
  MUSTER_DECIMAL_COMMA = 1 << 1,
} MusterDecimalMarks;

/* The mark that @text surely uses for decimals, or 0. */
MusterDecimalMarks muster_sheet_number_get_mark (const char *text);
/* @marks are those that the table surely uses. */
gboolean muster_sheet_number_parse (const char *text, MusterDecimalMarks marks, double *value,
                                    GError **error);
gboolean muster_sheet_number_is_one (const char *text);

G_END_DECLS
