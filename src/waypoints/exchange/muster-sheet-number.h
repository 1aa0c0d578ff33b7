/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Parses numbers as spreadsheets write them: with a decimal point or comma, and perhaps with their
 * digits in groups. "1,234" is ambiguous, so the other numbers of the table decide. */

typedef enum {
  MUSTER_DECIMAL_POINT = 1 << 0,
  MUSTER_DECIMAL_COMMA = 1 << 1,
} MusterDecimalMarks;

/* Returns the decimal mark that @text uses, or 0 if it has none or is ambiguous. */
MusterDecimalMarks muster_sheet_number_get_mark (const char *text);
/* @marks are the decimal marks that the table's unambiguous numbers use. */
gboolean muster_sheet_number_parse (const char *text, MusterDecimalMarks marks, double *value,
                                    GError **error);
gboolean muster_sheet_number_is_one (const char *text);

/* Checks whether @text is an angle that is more than a number, such as 47°22'36.8"N or 8.54 W. */
gboolean muster_sheet_angle_is_one (const char *text);
/* Reads such an angle in degrees, which are negative in the south and the west. */
gboolean muster_sheet_angle_parse (const char *text, gboolean is_latitude, double *value,
                                   GError **error);

G_END_DECLS
