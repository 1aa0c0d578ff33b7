/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds a table's separator, header and columns, and reads its rows as waypoints. */

#include "muster-route.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "muster-csv.h"
#include "muster-encoding.h"
#include "muster-error.h"
#include "muster-file.h"
#include "muster-sheet-number.h"
#include "muster-text.h"

/* Separators are tried in this order. The comma is last, as it may be a decimal mark. */
#define SEPARATORS "\t;,"
#define MAX_TITLE_ROWS 100

static const char *const headings[MUSTER_N_ROUTE_COLUMNS] = {
  "name", "x", "y", "z", "speed", "wait"
};

typedef struct {
  MusterRoute *route;
  MusterCsvReader reader; /* at the first row of waypoints */
  gboolean has_header;
  guint n_columns; /* up to the last that a row may fill */
  MusterDecimalMarks marks;
  double sum_of_x;
  GHashTable *names; /* a set, of those read so far */
} Parser;

static const char *
get_cell (const GPtrArray *cells, guint position)
{
  return position < cells->len ? g_ptr_array_index (cells, position) : "";
}

static guint
count_filled (const GPtrArray *cells)
{
  guint count = 0;

  for (guint i = 0; i < cells->len; i++)
    count += get_cell (cells, i)[0] != '\0';
  return count;
}

static guint
count_numbers (const GPtrArray *cells)
{
  guint count = 0;

  for (guint i = 0; i < cells->len; i++)
    count += muster_sheet_number_is_one (get_cell (cells, i));
  return count;
}

/* Returns: (transfer full) (nullable): the next row that is not empty. */
static GPtrArray *
read_filled_row (MusterCsvReader *reader)
{
  GPtrArray *cells;

  while ((cells = muster_csv_read_row (reader)) != NULL && count_filled (cells) == 0)
    g_ptr_array_unref (cells);
  return cells;
}

/* Returns the unit at the end of @heading, as in "X (m)" or "x_m", or else the empty end of it. */
static const char *
find_unit (const char *heading)
{
  static const char *const suffixes[] = { "_m", "_metres", "_meters", "_mps",
                                          "_s", "_sec",    "_seconds" };
  const char *last = strrchr (heading, '_');

  for (gsize i = 0; last != NULL && i < G_N_ELEMENTS (suffixes); i++) {
    if (g_ascii_strcasecmp (last, suffixes[i]) == 0)
      return last;
  }
  return heading + strcspn (heading, "([");
}

/* Programs often write their header, and their remarks, as a comment. */
static const char *
skip_comment_mark (const char *cell)
{
  return cell[0] == '#' || g_str_has_prefix (cell, "//") ? cell + strspn (cell, "#/ ") : cell;
}

/* Returns the column that the heading @cell names, or MUSTER_N_ROUTE_COLUMNS if it is unknown. */
static MusterRouteColumn
identify (const char *cell)
{
  const char *heading = skip_comment_mark (cell);
  g_autofree char *word = g_ascii_strdown (heading, find_unit (heading) - heading);
  MusterRouteColumn column = 0;

  g_strchomp (word);
  while (column < MUSTER_N_ROUTE_COLUMNS && !g_str_equal (word, headings[column]))
    column++;
  return column;
}

static gboolean
has_our_unit (const char *heading, MusterRouteColumn column)
{
  static const char *const length[] = { "", "m", "metres", "meters", NULL };
  static const char *const speed[] = { "", "m/s", "mps", NULL };
  static const char *const time[] = { "", "s", "sec", "seconds", NULL };
  g_autofree char *unit = g_ascii_strdown (find_unit (heading), -1);

  g_strstrip (g_strdelimit (unit, "([])_", ' '));
  if (column == MUSTER_ROUTE_SPEED)
    return g_strv_contains (speed, unit);
  return column == MUSTER_ROUTE_NAME ||
         g_strv_contains (column == MUSTER_ROUTE_WAIT ? time : length, unit);
}

static gboolean
is_header (const GPtrArray *cells)
{
  guint n_known = 0;

  for (guint i = 0; i < cells->len; i++)
    n_known += identify (get_cell (cells, i)) != MUSTER_N_ROUTE_COLUMNS;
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
      cells = read_filled_row (&next);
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

static gboolean
read_header (Parser *self, GError **error)
{
  g_autoptr (GPtrArray) cells = read_filled_row (&self->reader);
  g_autoptr (GStrvBuilder) ignored = g_strv_builder_new ();
  guint *columns = self->route->columns;

  for (guint i = 0; i < cells->len; i++) {
    const char *heading = get_cell (cells, i);
    const MusterRouteColumn column = identify (heading);

    if (column == MUSTER_N_ROUTE_COLUMNS) {
      if (heading[0] != '\0')
        g_strv_builder_add (ignored, heading);
    } else if (columns[column] != MUSTER_NONE) {
      return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("Row %u: two columns are called “%s”"),
                          self->reader.row, headings[column]);
    } else if (!has_our_unit (heading, column)) {
      return muster_fail (error, MUSTER_ERROR_REFUSED,
                          _ ("Row %u: “%s” is not in metres and seconds"), self->reader.row,
                          heading);
    } else {
      columns[column] = i;
    }
  }
  /* A table without a z column has no heights, so its y column is read as z. */
  self->route->lacks_z = columns[MUSTER_ROUTE_Z] == MUSTER_NONE;
  if (self->route->lacks_z) {
    columns[MUSTER_ROUTE_Z] = columns[MUSTER_ROUTE_Y];
    columns[MUSTER_ROUTE_Y] = MUSTER_NONE;
  }
  if (columns[MUSTER_ROUTE_X] == MUSTER_NONE || columns[MUSTER_ROUTE_Z] == MUSTER_NONE)
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("Row %u: a header needs the column x, and y or z"), self->reader.row);
  g_strfreev (self->route->ignored);
  self->route->ignored = g_strv_builder_end (ignored);
  self->n_columns = cells->len;
  return TRUE;
}

/* Guesses from the last line that has a digit, since a title line may contain any separator. */
static char
guess_separator (const char *text)
{
  const char *end = strchr (text, '\0'), *start;

  while (end > text && !g_ascii_isdigit (end[-1]))
    end--;
  for (start = end; start > text && start[-1] != '\n' && start[-1] != '\r';)
    start--;
  for (const char *separator = SEPARATORS; *separator != '\0'; separator++) {
    if (memchr (start, *separator, (gsize) (end - start)) != NULL)
      return *separator;
  }
  return ',';
}

static gboolean
is_title (const GPtrArray *cells)
{
  const char *first = get_cell (cells, 0);

  return skip_comment_mark (first) != first ||
         (count_filled (cells) == 1 && !g_ascii_isdigit (first[strspn (first, "+-")]));
}

/* Without a header, the first row that is no title gives the columns. */
static gboolean
find_bare_columns (Parser *self, const char *text, GError **error)
{
  MusterCsvReader next = { .next = text, .separator = guess_separator (text) };
  g_autoptr (GPtrArray) cells = NULL;
  guint first = 0, count;

  do {
    g_clear_pointer (&cells, g_ptr_array_unref);
    self->reader = next;
    cells = read_filled_row (&next);
  } while (cells != NULL && is_title (cells));
  if (cells == NULL)
    return TRUE;

  count = count_filled (cells);
  if (count_numbers (cells) == 0)
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("Row %u: a header needs the column x, and y or z"), next.row);
  if (count != 2 && count != 3)
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("Row %u: without a header, a row must be x, z or x, y, z"), next.row);
  while (get_cell (cells, first)[0] == '\0')
    first++;
  self->n_columns = first + count;
  self->route->lacks_z = count == 2;
  self->route->columns[MUSTER_ROUTE_X] = first;
  self->route->columns[MUSTER_ROUTE_Y] = count == 3 ? first + 1 : MUSTER_NONE;
  self->route->columns[MUSTER_ROUTE_Z] = self->n_columns - 1;
  return TRUE;
}

static gboolean
find_marks (Parser *self, GError **error)
{
  MusterCsvReader reader = self->reader;
  gboolean has_comma = FALSE;
  guint n_rows = 0;
  GPtrArray *cells;

  while (n_rows <= MUSTER_MAX_ROUTE_ROWS && (cells = read_filled_row (&reader)) != NULL) {
    for (MusterRouteColumn column = MUSTER_ROUTE_X; column < MUSTER_N_ROUTE_COLUMNS; column++) {
      const char *cell = get_cell (cells, self->route->columns[column]);

      self->marks |= muster_sheet_number_get_mark (cell);
      has_comma |= strchr (cell, ',') != NULL;
    }
    g_ptr_array_unref (cells);
    n_rows++;
  }
  /* Spreadsheets separate cells with semicolons in locales where the comma is the decimal mark. */
  if (self->marks == 0 && has_comma && reader.separator == ';')
    self->marks = MUSTER_DECIMAL_COMMA;
  if (n_rows > MUSTER_MAX_ROUTE_ROWS)
    return muster_fail (error, MUSTER_ERROR_LIMIT, _ ("It has more than %d rows"),
                        MUSTER_MAX_ROUTE_ROWS);
  return n_rows > 0 ||
         muster_fail (error, MUSTER_ERROR_REFUSED, _ ("It has no rows of coordinates"));
}

/* Leaves *@value as it is if the column is missing, or if an optional one is empty. */
static gboolean
read_number (const Parser *self, const GPtrArray *cells, MusterRouteColumn column, double *value,
             GError **error)
{
  const gboolean is_optional = column == MUSTER_ROUTE_SPEED || column == MUSTER_ROUTE_WAIT;
  const char *cell = get_cell (cells, self->route->columns[column]);

  if (self->route->columns[column] == MUSTER_NONE || (is_optional && cell[0] == '\0'))
    return TRUE;
  if (cell[0] == '\0')
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("the coordinate in column %u is missing"),
                        self->route->columns[column] + 1);
  if (!muster_sheet_number_parse (cell, self->marks, value, error))
    return FALSE;
  return !is_optional || *value >= 0 ||
         muster_fail (error, MUSTER_ERROR_REFUSED, _ ("the %s “%s” is negative"), headings[column],
                      cell);
}

static gboolean
check_extra_cells (const Parser *self, const GPtrArray *cells, GError **error)
{
  for (guint i = 0; i < cells->len; i++) {
    if ((i >= self->n_columns || (!self->has_header && i < self->route->columns[MUSTER_ROUTE_X])) &&
        get_cell (cells, i)[0] != '\0')
      return muster_fail (
        error, MUSTER_ERROR_REFUSED,
        self->reader.separator == ','
          ? _ (
              "it has more cells than the first row. Decimal commas need semicolons between the cells")
          : _ ("it has more cells than the first row"));
  }
  return TRUE;
}

/* Checks whether the row is a spreadsheet's total of the rows above it. */
static gboolean
is_total (const Parser *self, const char *name, double x)
{
  static const char *const labels[] = { "total", "totals", "grand total", "sum",
                                        "summe", "gesamt", NULL };
  g_autofree char *label = g_ascii_strdown (name, (gssize) strcspn (name, ":"));

  return self->route->waypoints->len > 1 && g_strv_contains (labels, label) &&
         fabs (x - self->sum_of_x) <= 1;
}

static gboolean
read_waypoint (Parser *self, const GPtrArray *cells, GError **error)
{
  const char *name = muster_csv_unguard (get_cell (cells, self->route->columns[MUSTER_ROUTE_NAME]));
  MusterNewWaypoint waypoint = { .speed = NAN };

  if (self->reader.has_open_quote)
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("a quotation mark is never closed"));
  if (!check_extra_cells (self, cells, error) ||
      !read_number (self, cells, MUSTER_ROUTE_X, &waypoint.position.x, error) ||
      !read_number (self, cells, MUSTER_ROUTE_Y, &waypoint.position.y, error) ||
      !read_number (self, cells, MUSTER_ROUTE_Z, &waypoint.position.z, error) ||
      !read_number (self, cells, MUSTER_ROUTE_SPEED, &waypoint.speed, error) ||
      !read_number (self, cells, MUSTER_ROUTE_WAIT, &waypoint.wait, error))
    return FALSE;
  if (is_total (self, name, waypoint.position.x))
    return muster_fail (
      error, MUSTER_ERROR_REFUSED,
      _ ("“%s” adds up the rows above it. Remove it, or rename it if it is a waypoint"), name);
  if (!muster_text_fits_xml (name))
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("its name has a control character"));
  if (g_hash_table_contains (self->names, name))
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("an earlier row is called “%s” too"), name);
  if (name[0] != '\0') {
    waypoint.name = g_strdup (name);
    g_hash_table_add (self->names, waypoint.name);
  }
  self->sum_of_x += waypoint.position.x;
  g_array_append_val (self->route->waypoints, waypoint);
  return TRUE;
}

static gboolean
read_waypoints (Parser *self, GError **error)
{
  while (TRUE) {
    g_autoptr (GPtrArray) cells = read_filled_row (&self->reader);

    if (cells == NULL)
      return TRUE;
    if (!read_waypoint (self, cells, error)) {
      g_prefix_error (error, _ ("Row %u: "), self->reader.row);
      return FALSE;
    }
  }
}

static void
waypoint_clear (gpointer waypoint)
{
  g_free (((MusterNewWaypoint *) waypoint)->name);
}

MusterRoute *
muster_route_parse (const char *text, GError **error)
{
  g_autoptr (MusterRoute) route = g_new0 (MusterRoute, 1);
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  Parser self = { .route = route, .names = names };
  gboolean has_columns;

  route->waypoints = g_array_new (FALSE, FALSE, sizeof (MusterNewWaypoint));
  g_array_set_clear_func (route->waypoints, waypoint_clear);
  route->ignored = g_new0 (char *, 1);
  for (MusterRouteColumn column = 0; column < MUSTER_N_ROUTE_COLUMNS; column++)
    route->columns[column] = MUSTER_NONE;

  self.has_header = find_header (text, &self.reader);
  if (self.has_header)
    has_columns = check_titles (text, &self.reader, error) && read_header (&self, error);
  else
    has_columns = find_bare_columns (&self, text, error);
  return has_columns && find_marks (&self, error) && read_waypoints (&self, error)
           ? g_steal_pointer (&route)
           : NULL;
}

MusterRoute *
muster_route_load (const char *path, GError **error)
{
  MusterEncoding encoding;
  gsize length;
  char *bytes = muster_file_read (path, &length, NULL, error);
  g_autofree char *text =
    bytes != NULL ? muster_encoding_decode (bytes, &length, &encoding, error) : NULL;

  return text != NULL ? muster_route_parse (text, error) : NULL;
}

void
muster_route_free (MusterRoute *self)
{
  g_array_unref (self->waypoints);
  g_strfreev (self->ignored);
  g_free (self);
}
