/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-route-table.h"

#include <glib/gi18n.h>
#include <string.h>

#include "muster-error.h"
#include "muster-sheet-number.h"

/* Separators are tried in this order. The comma is last, as it may be a decimal mark. */
#define SEPARATORS "\t;|,"
#define MAX_TITLE_ROWS 100
/* What a spreadsheet shows in place of a value, such as #N/A or #DIV/0!, looks like a comment. */
#define SHEET_ERROR "^#([A-Z/0]+[!?]|N/A|NV|#+)$"
#define OTHER_UNIT "(feet|foot|ft|usft|ftus|yards|yd|inches|km|cm|mm|(kilo|centi|milli)met[ers]+)"
#define UNIT_IN_TITLE                                                                              \
  "\\b(units?|einheit(en)?)\\W+(\\w+ ){0,2}" OTHER_UNIT "\\b|\\bin " OTHER_UNIT "\\b(?!/)"         \
  "|[([]" OTHER_UNIT "[])]|\\bsurvey (feet|foot|ft)\\b"

static guint
count_filled (const GPtrArray *cells)
{
  guint count = 0;

  for (guint i = 0; i < cells->len; i++)
    count += muster_table_get_cell (cells, i)[0] != '\0';
  return count;
}

static guint
count_numbers (const GPtrArray *cells)
{
  guint count = 0;

  for (guint i = 0; i < cells->len; i++) {
    const char *cell = muster_table_get_cell (cells, i);

    count += muster_sheet_number_is_one (cell) || muster_sheet_angle_is_one (cell);
  }
  return count;
}

/* Beside numbers, N and E are no headings: they are hemispheres, or a surveyor's codes. */
static gboolean
is_header (const GPtrArray *cells)
{
  const gboolean has_place = count_numbers (cells) >= 2;
  guint n_known = 0;

  for (guint i = 0; i < cells->len; i++) {
    const MusterColumnRole role = muster_column_identify (muster_table_get_cell (cells, i));

    n_known += role != MUSTER_COLUMN_UNUSED &&
               !(has_place && (role == MUSTER_COLUMN_EASTING || role == MUSTER_COLUMN_NORTHING));
  }
  return n_known >= 2;
}

/* Leaves @reader just before the header, and fails if the text has none. */
static gboolean
find_header (const char *text, MusterCsvReader *reader)
{
  for (const char *separator = SEPARATORS; *separator != '\0'; separator++) {
    MusterCsvReader next = { .next = text, .separator = *separator };

    for (guint i = 0; i < MAX_TITLE_ROWS; i++) {
      g_autoptr (GPtrArray) cells = NULL;

      *reader = next;
      cells = muster_table_read_filled_row (&next);
      if (cells != NULL && is_header (cells))
        return TRUE;
    }
  }
  return FALSE;
}

/* Fails if a row above the header looks like a waypoint, which would otherwise be silently lost. */
static gboolean
check_titles (const char *text, const MusterCsvReader *header, GError **error)
{
  MusterCsvReader reader = { .next = text, .separator = header->separator };

  while (reader.row < header->row) {
    g_autoptr (GPtrArray) cells = muster_csv_read_row (&reader);

    if (count_numbers (cells) >= 2 && count_numbers (cells) + 1 >= count_filled (cells))
      return muster_fail (error, MUSTER_ERROR_REFUSED,
                          _ ("Row %u: it has coordinates, but stands above the header"),
                          reader.row);
  }
  return TRUE;
}

/* Guesses from the last line that has a digit, since a title line may contain any separator. */
static char
guess_separator (const char *text)
{
  const char *end = strchr (text, '\0'), *start;
  g_autofree char *line = NULL;

  while (end > text && !g_ascii_isdigit (end[-1]))
    end--;
  for (start = end; start > text && start[-1] != '\n' && start[-1] != '\r';)
    start--;
  line = g_strchug (g_strndup (start, (gsize) (end - start)));
  /* In “10,5 200,5”, the commas mark decimals. */
  if (g_regex_match_simple ("^-?[0-9]+(,[0-9]+)?( +-?[0-9]+(,[0-9]+)?)+$", line, 0, 0))
    return ' ';
  for (const char *separator = SEPARATORS; *separator != '\0'; separator++) {
    if (strchr (line, *separator) != NULL)
      return *separator;
  }
  return strchr (line, ' ') != NULL ? ' ' : ',';
}

/* A comment mark stays with the word after it, and a unit in brackets with the word before it.
 * Returns: (transfer full) */
static char *
dup_tabbed (const char *text)
{
  GString *tabbed = g_string_new (NULL);
  gboolean is_quoted = FALSE, is_begun = FALSE;

  for (const char *p = text; *p != '\0'; p++) {
    const gboolean parts = *p == ' ' && is_begun && !is_quoted && strchr (" ([\r\n", p[1]) == NULL;

    /* Within a cell, a quotation mark stands for seconds or inches. */
    if (*p == '"')
      is_quoted = !is_quoted && (!is_begun || p[-1] == ' ');
    is_quoted &= *p != '\r' && *p != '\n';
    is_begun = *p != '\r' && *p != '\n' && (is_begun || strchr (" #/", *p) == NULL);
    g_string_append_c (tabbed, parts ? '\t' : *p);
  }
  return g_string_free (tabbed, FALSE);
}

static gboolean
is_title (const GPtrArray *cells)
{
  const char *first = muster_table_get_cell (cells, 0);

  if (count_numbers (cells) > 0 && g_regex_match_simple (SHEET_ERROR, first, 0, 0))
    return FALSE;
  return muster_column_skip_comment_mark (first) != first ||
         (count_filled (cells) == 1 && !g_ascii_isdigit (first[strspn (first, "+-")]));
}

static void
drop_roles (MusterRouteTable *self, MusterColumnRole first, MusterColumnRole last)
{
  for (guint i = 0; i < self->roles->len; i++) {
    MusterColumnRole *role = &g_array_index (self->roles, MusterColumnRole, i);

    *role = *role >= first && *role <= last ? MUSTER_COLUMN_UNUSED : *role;
  }
}

/* A table may give each place twice, as in metres and in degrees. The plainer kind is taken. */
static void
guess_from_header (MusterRouteTable *self)
{
  for (guint i = 0; i < self->roles->len; i++)
    g_array_index (self->roles, MusterColumnRole, i) =
      muster_column_identify (self->headings->pdata[i]);
  if (muster_column_roles_have (self->roles, MUSTER_COLUMN_X) &&
      (muster_column_roles_have (self->roles, MUSTER_COLUMN_Y) ||
       muster_column_roles_have (self->roles, MUSTER_COLUMN_Z))) {
    drop_roles (self, MUSTER_COLUMN_EASTING,
                muster_column_roles_have (self->roles, MUSTER_COLUMN_Y) &&
                    muster_column_roles_have (self->roles, MUSTER_COLUMN_Z)
                  ? MUSTER_COLUMN_HEIGHT
                  : MUSTER_COLUMN_LATITUDE);
    return;
  }
  if (muster_column_roles_have (self->roles, MUSTER_COLUMN_EASTING) &&
      muster_column_roles_have (self->roles, MUSTER_COLUMN_NORTHING))
    drop_roles (self, MUSTER_COLUMN_LONGITUDE, MUSTER_COLUMN_LATITUDE);
  else if (muster_column_roles_have (self->roles, MUSTER_COLUMN_LONGITUDE) &&
           muster_column_roles_have (self->roles, MUSTER_COLUMN_LATITUDE))
    drop_roles (self, MUSTER_COLUMN_EASTING, MUSTER_COLUMN_NORTHING);
}

/* Without a header, only two or three cells have an evident meaning. */
static void
guess_from_row (MusterRouteTable *self)
{
  const guint count = count_filled (self->headings);
  guint first = 0;

  while (muster_table_get_cell (self->headings, first)[0] == '\0')
    first++;
  for (guint i = 0; (count == 2 || count == 3) && i < count; i++)
    g_array_index (self->roles, MusterColumnRole, first + i) = MUSTER_COLUMN_X + i;
}

/* Leaves @reader before the first row that is no title. */
static void
skip_titles (MusterCsvReader *reader)
{
  for (MusterCsvReader next = *reader;; *reader = next) {
    g_autoptr (GPtrArray) cells = muster_table_read_filled_row (&next);

    if (cells == NULL || !is_title (cells))
      return;
  }
}

/* Looks in the titles, which end at @end, and under a heading such as "Unit".
 * Returns: (transfer full) (nullable) */
static char *
dup_unit_note (const MusterRouteTable *self, const char *text, const char *end)
{
  g_autoptr (GRegex) regex = g_regex_new (UNIT_IN_TITLE, G_REGEX_CASELESS, 0, NULL);
  g_autoptr (GString) notes = g_string_new_len (text, end - text);
  g_autoptr (GMatchInfo) match = NULL;
  MusterCsvReader reader = self->rows;
  g_autoptr (GPtrArray) first = muster_table_read_filled_row (&reader);

  for (guint i = 0; self->has_header && first != NULL && i < self->headings->len; i++) {
    const char *heading = muster_table_get_cell (self->headings, i);

    if (g_regex_match_simple ("^(units?|einheit)$", heading, G_REGEX_CASELESS, 0))
      g_string_append_printf (notes, "\n%s: %s", heading, muster_table_get_cell (first, i));
  }
  g_strdelimit (notes->str, "\t\r\n", ' ');
  return g_regex_match (regex, notes->str, 0, &match) ? g_match_info_fetch (match, 0) : NULL;
}

MusterRouteTable *
muster_route_table_find (const char *text, GError **error)
{
  g_autoptr (MusterRouteTable) self = g_new0 (MusterRouteTable, 1);
  MusterCsvReader after;
  const char *end_of_titles;

  self->roles = g_array_new (FALSE, TRUE, sizeof (MusterColumnRole));
  self->has_header = find_header (text, &self->rows);
  if (!self->has_header && guess_separator (text) == ' ') {
    text = self->tabbed = dup_tabbed (text);
    self->has_header = find_header (text, &self->rows);
  }
  if (self->has_header && !check_titles (text, &self->rows, error))
    return NULL;
  if (!self->has_header) {
    self->rows =
      (MusterCsvReader){ .next = text,
                         .separator = self->tabbed != NULL ? '\t' : guess_separator (text) };
    skip_titles (&self->rows);
  }
  after = self->rows;
  end_of_titles = after.next;
  self->headings = muster_table_read_filled_row (&after);
  if (self->headings == NULL) {
    muster_fail (error, MUSTER_ERROR_REFUSED, _ ("It has no rows of coordinates"));
    return NULL;
  }
  self->first_row = after.row;
  self->has_header |= count_numbers (self->headings) == 0;
  g_array_set_size (self->roles, self->headings->len);
  if (self->has_header) {
    self->rows = after;
    guess_from_header (self);
  } else {
    guess_from_row (self);
  }
  self->unit_note = dup_unit_note (self, text, end_of_titles);
  return g_steal_pointer (&self);
}

void
muster_route_table_free (MusterRouteTable *self)
{
  g_clear_pointer (&self->headings, g_ptr_array_unref);
  g_array_unref (self->roles);
  g_free (self->unit_note);
  g_free (self->tabbed);
  g_free (self);
}

GPtrArray *
muster_table_read_filled_row (MusterCsvReader *reader)
{
  GPtrArray *cells;

  while ((cells = muster_csv_read_row (reader)) != NULL && count_filled (cells) == 0)
    g_ptr_array_unref (cells);
  return cells;
}

const char *
muster_table_get_cell (const GPtrArray *cells, guint position)
{
  return position < cells->len ? g_ptr_array_index (cells, position) : "";
}
