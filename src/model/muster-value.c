/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-value.h"

#include <math.h>
#include <string.h>

#define MAX_WORD 64
/* Beyond these, GAE's fixed point overflows as it is read. */
#define MAX_FIXED_WHOLE (G_MAXINT / 4096)
#define MAX_FIXED_DECIMALS 5
#define MAX_FIXED_FRACTION 8191

/* This is a fast path for plain decimals, which nearly all values are. With up to 15 digits, one
 * division gives the correctly rounded result. */
static gboolean
parse_plain_decimal (const char *text, double *value)
{
  const char *p = text + (*text == '-');
  gint64 digits = 0, scale = 1;
  gboolean in_fraction = FALSE;
  guint count = 0;

  for (; count < 15 && (g_ascii_isdigit (*p) || (*p == '.' && !in_fraction)); p++) {
    if (*p == '.') {
      in_fraction = TRUE;
      continue;
    }
    digits = digits * 10 + (*p - '0');
    scale *= in_fraction ? 10 : 1;
    count++;
  }
  *value = (*text == '-' ? -1 : 1) * (double) digits / (double) scale;
  return *p == '\0' && count > 0;
}

gboolean
muster_parse_int (const char *text, int *value)
{
  char *end = NULL;

  if (text == NULL)
    return FALSE;
  *value = (int) (guint32) g_ascii_strtoll (text, &end, 10);
  return *end == '\0';
}

gboolean
muster_parse_float (const char *text, double *value)
{
  char *end = NULL;

  if (text == NULL)
    return FALSE;
  if (parse_plain_decimal (text, value))
    return TRUE;
  *value = g_ascii_strtod (text, &end);
  return *end == '\0';
}

gboolean
muster_parse_fixed (const char *text, int *value)
{
  const char *point = text != NULL ? strchr (text, '.') : NULL;
  g_autofree char *whole =
    point != NULL ? g_strndup (text, (gsize) (point - text)) : g_strdup (text);
  gint64 fraction = 0, scale = 1;
  int integer;

  if (!muster_parse_int (whole, &integer))
    return FALSE;
  if (point != NULL) {
    const gsize digits = strlen (point + 1);

    if (digits == 0 || strspn (point + 1, G_CSET_DIGITS) != digits)
      return FALSE;
    for (gsize i = 0; i < MIN (digits, MAX_FIXED_DECIMALS); i++) {
      fraction = fraction * 10 + g_ascii_digit_value (point[1 + i]);
      scale *= 10;
    }
  }
  /* The engine adds the fraction even to a negative number. */
  *value = (int) (guint32) (4096 * (gint64) integer + 4096 * fraction / scale);
  return TRUE;
}

gboolean
muster_parse_bool (const char *text, gboolean *value)
{
  *value = g_strcmp0 (text, "true") == 0;
  return *value || g_strcmp0 (text, "false") == 0;
}

gboolean
muster_int_is_in_range (const char *text)
{
  const gint64 value = g_ascii_strtoll (text, NULL, 10);

  return value >= G_MININT && value <= G_MAXINT;
}

gboolean
muster_float_is_in_range (const char *text)
{
  return fabs (g_ascii_strtod (text, NULL)) <= G_MAXFLOAT;
}

gboolean
muster_fixed_is_in_range (const char *text)
{
  const char *decimals = strchr (text, '.') != NULL ? strchr (text, '.') + 1 : "";
  const gint64 whole = g_ascii_strtoll (text, NULL, 10);

  return whole >= -MAX_FIXED_WHOLE && whole <= MAX_FIXED_WHOLE &&
         strlen (decimals) <= MAX_FIXED_DECIMALS &&
         g_ascii_strtoll (decimals, NULL, 10) <= MAX_FIXED_FRACTION;
}

const char *
muster_find_unrestricted (const char *text)
{
  while (g_ascii_islower (*text) || g_ascii_isdigit (*text) ||
         (*text != '\0' && strchr ("._-/", *text) != NULL))
    text++;
  return *text != '\0' ? text : NULL;
}

char *
muster_format_decimal (double value, int decimals)
{
  char format[16], text[400];
  gsize length;

  g_snprintf (format, sizeof format, "%%.%df", decimals);
  length = strlen (g_ascii_formatd (text, sizeof text, format, value));
  while (decimals > 0 && text[length - 1] == '0')
    length--;
  text[length - (text[length - 1] == '.')] = '\0';
  return g_strdup (g_str_equal (text, "-0") ? "0" : text);
}

double
muster_round (double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  return round (g_ascii_strtod (g_ascii_formatd (text, sizeof text, "%.14g", value), NULL));
}

static int
fold (char letter)
{
  if (letter == '_')
    return '-';
  return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

guint
muster_word_distance (const char *a, const char *b)
{
  const gsize a_length = strlen (a), b_length = strlen (b);
  const gsize allowed = MIN (a_length, b_length) < 3 ? 0 : 1 + (MIN (a_length, b_length) > 7);
  guint cost[MAX_WORD][MAX_WORD];

  if (MAX (a_length, b_length) >= MAX_WORD ||
      MAX (a_length, b_length) - MIN (a_length, b_length) > allowed)
    return G_MAXUINT;

  /* Damerau-Levenshtein, blind to case and to the difference between '-' and '_'. */
  for (gsize i = 0; i <= a_length; i++) {
    guint least = (guint) i;

    for (gsize j = 0; j <= b_length; j++) {
      gboolean same;

      if (i == 0 || j == 0) {
        cost[i][j] = (guint) (i + j);
        continue;
      }
      same = fold (a[i - 1]) == fold (b[j - 1]);
      cost[i][j] = MIN (cost[i - 1][j], cost[i][j - 1]) + 1;
      cost[i][j] = MIN (cost[i][j], cost[i - 1][j - 1] + !same);
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        cost[i][j] = MIN (cost[i][j], cost[i - 2][j - 2] + 1);
      least = MIN (least, cost[i][j]);
    }
    /* Costs never fall below this row's minimum, so the words are already too far apart. */
    if (least > allowed)
      return G_MAXUINT;
  }
  return cost[a_length][b_length] <= allowed ? cost[a_length][b_length] : G_MAXUINT;
}

const char *
muster_find_similar (const char *word, const char *const *candidates)
{
  const char *best = NULL;
  guint best_distance = G_MAXUINT;

  for (gsize i = 0; candidates != NULL && candidates[i] != NULL; i++) {
    const guint distance = muster_word_distance (word, candidates[i]);

    if (distance < best_distance) {
      best = candidates[i];
      best_distance = distance;
    }
  }
  return best;
}

char *
muster_number_from_input (const char *text)
{
  return g_strdelimit (g_strstrip (g_strdup (text)), ",", '.');
}

double
muster_round_up_to_step (double value)
{
  const double power = pow (10, floor (log10 (value)));
  const double digit = value / power;

  return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

/* Returns @word in lower case, without blanks, "-" and "_". A separator between two digits stays,
 * so that "armor_1_2" differs from "armor_12". */
static char *
dup_bare_word (const char *word)
{
  GString *bare = g_string_new (NULL);
  gboolean is_after_mark = FALSE;

  for (const char *c = word; *c != '\0'; c++) {
    if (g_ascii_isspace (*c) || *c == '-' || *c == '_') {
      is_after_mark = TRUE;
      continue;
    }
    if (is_after_mark && g_ascii_isdigit (*c) && bare->len > 0 &&
        g_ascii_isdigit (bare->str[bare->len - 1]))
      g_string_append_c (bare, '_');
    g_string_append_c (bare, *c == '\\' ? '/' : g_ascii_tolower (*c));
    is_after_mark = FALSE;
  }
  return g_string_free (bare, FALSE);
}

gboolean
muster_words_are_spelt_alike (const char *a, const char *b)
{
  g_autofree char *bare_a = dup_bare_word (a);
  g_autofree char *bare_b = dup_bare_word (b);

  return g_str_equal (bare_a, bare_b);
}
