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
#define PART(name) "(?<" name ">[0-9]+([.,][0-9]+)?) *"
/* clang-format off */
#define ANGLE \
  "^(?<before>[NSEW]?) *(?<sign>[-−]?)" PART ("degrees") \
  "([°º] *(" PART ("minutes") "(['′’] *(" PART ("seconds") "([\"″”]|'')?)?)?)?)? *(?<after>[NSEW]?)$"
/* clang-format on */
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

/* @match is nullable. */
static gboolean
match_angle (const char *text, GMatchInfo **match)
{
  static GRegex *angle;

  if (g_once_init_enter (&angle))
    g_once_init_leave (&angle, g_regex_new (ANGLE, 0, 0, NULL));
  return g_regex_match (angle, text, 0, match);
}

static char
fetch_mark (const GMatchInfo *match, const char *name)
{
  g_autofree char *text = g_match_info_fetch_named (match, name);

  return text != NULL ? text[0] : '\0';
}

static double
fetch_part (const GMatchInfo *match, const char *name)
{
  g_autofree char *text = g_match_info_fetch_named (match, name);

  return text != NULL ? g_ascii_strtod (g_strdelimit (text, ",", '.'), NULL) : 0;
}

gboolean
muster_sheet_angle_is_one (const char *text)
{
  return match_angle (text, NULL) && !muster_sheet_number_is_one (text);
}

gboolean
muster_sheet_angle_parse (const char *text, gboolean is_latitude, double *value, GError **error)
{
  g_autoptr (GMatchInfo) match = NULL;
  const gboolean is_angle = match_angle (text, &match);
  const char *sides = is_latitude ? "NS" : "EW";
  char before, after, side;
  gboolean has_sign;

  g_return_val_if_fail (is_angle, FALSE);

  before = fetch_mark (match, "before");
  after = fetch_mark (match, "after");
  side = MAX (before, after);
  has_sign = fetch_mark (match, "sign") != '\0';
  if (side != '\0' && strchr (sides, side) == NULL)
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("“%s” is in the wrong column. Are latitude and longitude swapped?"),
                        text);
  if ((before != '\0') + (after != '\0') + has_sign > 1 || fetch_part (match, "minutes") > 60 ||
      fetch_part (match, "seconds") > 60)
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” is not an angle"), text);
  *value = fetch_part (match, "degrees") + fetch_part (match, "minutes") / 60 +
           fetch_part (match, "seconds") / 3600;
  if (has_sign || side == sides[1])
    *value = -*value;
  return TRUE;
}
