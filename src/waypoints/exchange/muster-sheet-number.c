/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-sheet-number.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "muster-error.h"
#include "muster-path-geometry.h"

/* These characters may separate groups of digits, as may the mark that is not the decimal one. */
#define GAPS " '\\x{a0}\\x{202f}\\x{2019}"
#define FORM(mark, other)                                                                          \
  "^[-+\\x{2212}]?(?=[" mark "]?[0-9])([0-9]*|[1-9][0-9]{0,2}([" other GAPS "][0-9]{3})+)"         \
  "([" mark "][0-9]*)?([eE][-+]?[0-9]+)?$"
#define BOTH_MARKS (MUSTER_DECIMAL_POINT | MUSTER_DECIMAL_COMMA)

/* Returns the decimal marks under which @text is a valid number. */
static MusterDecimalMarks
list_readings (const char *text)
{
  static GRegex *with_point, *with_comma;

  if (g_once_init_enter (&with_point)) {
    with_comma = g_regex_new (FORM (",", "."), 0, 0, NULL);
    g_once_init_leave (&with_point, g_regex_new (FORM (".", ","), 0, 0, NULL));
  }
  return (g_regex_match (with_point, text, 0, NULL) ? MUSTER_DECIMAL_POINT : 0) |
         (g_regex_match (with_comma, text, 0, NULL) ? MUSTER_DECIMAL_COMMA : 0);
}

static double
read_with (const char *text, char mark)
{
  g_autoptr (GString) plain = g_string_new (g_str_has_prefix (text, "−") ? "-" : "");

  for (const char *p = text; *p != '\0'; p++) {
    if (*p == mark)
      g_string_append_c (plain, '.');
    else if (g_ascii_isalnum (*p) || *p == '-')
      g_string_append_c (plain, *p);
  }
  return g_ascii_strtod (plain->str, NULL);
}

MusterDecimalMarks
muster_sheet_number_get_mark (const char *text)
{
  const MusterDecimalMarks readings = strpbrk (text, ".,") != NULL ? list_readings (text) : 0;

  return readings != BOTH_MARKS ? readings : 0;
}

gboolean
muster_sheet_number_is_one (const char *text)
{
  return list_readings (text) != 0;
}

gboolean
muster_sheet_number_parse (const char *text, MusterDecimalMarks marks, double *value,
                           GError **error)
{
  MusterDecimalMarks readings = list_readings (text);

  if (readings == 0)
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” is not a number"), text);
  if (readings == BOTH_MARKS && strpbrk (text, ".,") != NULL) {
    /* An ambiguous mark is accepted only if it is the table's one decimal mark, by default a
     * point. */
    readings = strchr (text, ',') != NULL ? MUSTER_DECIMAL_COMMA : MUSTER_DECIMAL_POINT;
    if (readings != (marks != 0 ? marks : MUSTER_DECIMAL_POINT))
      return muster_fail (
        error, MUSTER_ERROR_REFUSED,
        _ ("“%s” is ambiguous: its last three digits could be decimals or a group of thousands"),
        text);
  }
  *value = read_with (text, readings == MUSTER_DECIMAL_COMMA ? ',' : '.');
  if (fabs (*value) > MUSTER_MAX_MAGNITUDE)
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("“%s” is not a number that an agent can work with"), text);
  return TRUE;
}
