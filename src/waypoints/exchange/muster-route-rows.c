/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-route-rows.h"

#include <glib/gi18n.h>
#include <string.h>

#include "muster-box.h"
#include "muster-error.h"
#include "muster-sheet-number.h"
#include "muster-text.h"

/* No ground lies higher or deeper than this, in metres. */
#define MAX_HEIGHT 12000
/* No route in metres is as small as this, and hardly one in degrees is larger. */
#define LEAST_EXTENT 0.5
/* The same for numbers with few decimals, which are likelier to be metres. */
#define LEAST_ROUND_EXTENT 0.05

/* What a waypoint needs, whichever columns it comes from. */
typedef enum {
  FIELD_X,
  FIELD_Y,
  FIELD_Z,
  FIELD_SPEED,
  FIELD_WAIT,
  N_FIELDS
} Field;

typedef struct {
  const MusterRouteTable *table;
  const GArray *roles;
  MusterRoute *route;
  guint by_role[MUSTER_N_COLUMN_ROLES]; /* a column, or MUSTER_NONE */
  guint columns[N_FIELDS];              /* likewise */
  double factors[N_FIELDS];
  gboolean has_unit[N_FIELDS]; /* its heading names one */
  gboolean has_hemispheres;    /* the cell after each angle is N or S, and E or W */
  MusterCsvReader reader;
  MusterDecimalMarks marks;
  double sum_of_x;
  GHashTable *names; /* a set, of those read so far */
} Parser;

static gboolean
has (const Parser *self, MusterColumnRole role)
{
  return self->by_role[role] != MUSTER_NONE;
}

static MusterColumnRole
get_role (const Parser *self, guint column)
{
  return column < self->roles->len ? g_array_index (self->roles, MusterColumnRole, column)
                                   : MUSTER_COLUMN_UNUSED;
}

static gboolean
index_roles (Parser *self, GError **error)
{
  for (MusterColumnRole role = 0; role < MUSTER_N_COLUMN_ROLES; role++)
    self->by_role[role] = MUSTER_NONE;
  for (guint i = 0; i < self->roles->len; i++) {
    const MusterColumnRole role = get_role (self, i);

    if (role != MUSTER_COLUMN_UNUSED && has (self, role))
      return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("two columns are called “%s”"),
                          muster_column_get_word (role));
    if (role != MUSTER_COLUMN_UNUSED)
      self->by_role[role] = i;
  }
  return TRUE;
}

/* @east and @other give the place on the plan. The height is the first other one of its
 * kind. */
static void
take_axes (Parser *self, MusterColumnRole east, MusterColumnRole other, gboolean is_north)
{
  static const MusterColumnRole heights[] = { MUSTER_COLUMN_HEIGHT, MUSTER_COLUMN_Z,
                                              MUSTER_COLUMN_Y };

  self->columns[FIELD_X] = self->by_role[east];
  self->columns[FIELD_Z] = self->by_role[other];
  self->columns[FIELD_Y] = MUSTER_NONE;
  self->route->has_north = is_north;
  self->factors[FIELD_Z] = is_north && !self->route->is_in_degrees ? -1 : 1;
  for (gsize i = 0; i < G_N_ELEMENTS (heights) && self->columns[FIELD_Y] == MUSTER_NONE; i++)
    self->columns[FIELD_Y] = heights[i] != other ? self->by_role[heights[i]] : MUSTER_NONE;
}

static gboolean
choose_columns (Parser *self, const MusterRouteOptions *options, GError **error)
{
  const gboolean has_x = has (self, MUSTER_COLUMN_X), has_y = has (self, MUSTER_COLUMN_Y),
                 has_z = has (self, MUSTER_COLUMN_Z), has_height = has (self, MUSTER_COLUMN_HEIGHT);

  self->columns[FIELD_SPEED] = self->by_role[MUSTER_COLUMN_SPEED];
  self->columns[FIELD_WAIT] = self->by_role[MUSTER_COLUMN_WAIT];
  if (has (self, MUSTER_COLUMN_EASTING) && has (self, MUSTER_COLUMN_NORTHING)) {
    self->route->is_in_degrees = options->is_in_degrees;
    take_axes (self, MUSTER_COLUMN_EASTING, MUSTER_COLUMN_NORTHING, TRUE);
  } else if (has (self, MUSTER_COLUMN_LONGITUDE) && has (self, MUSTER_COLUMN_LATITUDE)) {
    self->route->is_in_degrees = TRUE;
    take_axes (self, MUSTER_COLUMN_LONGITUDE, MUSTER_COLUMN_LATITUDE, TRUE);
  } else if (options->is_in_degrees && !(has_x && has_y && self->table->has_header)) {
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("say which column is the latitude, and which the longitude"));
  } else if (has_x && (options->is_in_degrees ||
                       (options->up == MUSTER_UP_Z && (has_y || (has_z && !has_height))))) {
    self->route->is_in_degrees = options->is_in_degrees;
    take_axes (self, MUSTER_COLUMN_X, MUSTER_COLUMN_Y, TRUE);
  } else if (has_x && (has_y || has_z)) {
    /* Beside a column for the height, y is north. Without one, it is the plan's own second axis. */
    take_axes (self, MUSTER_COLUMN_X, has_z ? MUSTER_COLUMN_Z : MUSTER_COLUMN_Y,
               !has_z && has_height && options->up == MUSTER_UP_UNSAID);
  } else {
    return muster_fail (
      error, MUSTER_ERROR_REFUSED,
      self->table->has_header
        ? _ (
            "a header needs the column x, and y or z; or easting and northing; or latitude and longitude. Say what each column holds")
        : _ (
            "without a header, a row must be x, z or x, y, z, unless you say what its columns are"));
  }
  return TRUE;
}

/* A length without a unit beside one in feet may be in either, so the user must say. */
static gboolean
read_units (Parser *self, const MusterRouteOptions *options, GError **error)
{
  const char *bare = NULL, *foreign = NULL;

  for (Field field = 0; field < N_FIELDS; field++) {
    const char *heading = self->table->has_header
                            ? muster_table_get_cell (self->table->headings, self->columns[field])
                            : "";
    const gboolean is_angle = self->route->is_in_degrees && (field == FIELD_X || field == FIELD_Z),
                   is_length = field <= FIELD_Z && !is_angle;
    const double unit = muster_column_read_unit (
      heading, is_angle ? MUSTER_COLUMN_LATITUDE : get_role (self, self->columns[field]));

    if (self->columns[field] == MUSTER_NONE)
      continue;
    if (isnan (unit) && !(is_length && options->metres > 0))
      return muster_fail (
        error, MUSTER_ERROR_REFUSED,
        _ ("“%s” is not in metres and seconds, nor in another unit that Muster knows"), heading);
    if (unit > 0 || (is_length && options->metres > 0))
      self->factors[field] *= unit > 0 ? unit : options->metres;
    self->has_unit[field] = unit > 0;
    bare = is_length && unit == 0 ? heading : bare;
    foreign = is_length && unit > 0 && unit != 1 ? heading : foreign;
  }
  if (foreign == NULL)
    foreign = self->table->unit_note;
  if (bare != NULL && bare[0] == '\0' && foreign != NULL && options->metres == 0)
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("the text above it says “%s”. Say which unit its numbers have"),
                        foreign);
  return bare == NULL || foreign == NULL || options->metres > 0 ||
         muster_fail (error, MUSTER_ERROR_REFUSED,
                      _ ("“%s” is not in metres, and “%s” names no unit. Say which it has"),
                      foreign, bare);
}

static void
list_ignored (const Parser *self)
{
  for (guint i = 0; self->table->has_header && i < self->table->headings->len; i++) {
    const char *heading = muster_table_get_cell (self->table->headings, i);
    gboolean is_used = i == self->by_role[MUSTER_COLUMN_NAME];

    for (Field field = 0; field < N_FIELDS; field++)
      is_used |= self->columns[field] == i;
    is_used |=
      self->has_hemispheres && (self->columns[FIELD_X] + 1 == i || self->columns[FIELD_Z] + 1 == i);
    if (!is_used && heading[0] != '\0')
      g_ptr_array_add (self->route->ignored, g_strdup (heading));
  }
}

/* Returns the sign that the cell after the angle in @field gives it, or 0 if that is no hemisphere.
 */
static int
read_hemisphere (const Parser *self, const GPtrArray *cells, Field field)
{
  const char *cell = muster_table_get_cell (cells, self->columns[field] + 1);
  static const char *const sides[][4] = {
    [FIELD_X] = { "E", "East", "W", "West" }, [FIELD_Z] = { "N", "North", "S", "South" }
  };

  for (gsize i = 0; i < G_N_ELEMENTS (sides[field]); i++) {
    if (g_ascii_strcasecmp (cell, sides[field][i]) == 0)
      return i < 2 ? 1 : -1;
  }
  return 0;
}

static gboolean
find_marks (Parser *self, GError **error)
{
  MusterCsvReader reader = self->reader;
  gboolean has_comma = FALSE, has_point = FALSE;
  guint n_rows = 0;
  GPtrArray *cells;

  while (n_rows <= MUSTER_MAX_ROUTE_ROWS &&
         (cells = muster_table_read_filled_row (&reader)) != NULL) {
    for (Field field = 0; field < N_FIELDS; field++) {
      const char *cell = muster_table_get_cell (cells, self->columns[field]);

      self->marks |= muster_sheet_number_get_mark (cell);
      has_comma |= strchr (cell, ',') != NULL;
      has_point |= strchr (cell, '.') != NULL;
    }
    self->has_hemispheres |= self->route->is_in_degrees &&
                             read_hemisphere (self, cells, FIELD_X) != 0 &&
                             read_hemisphere (self, cells, FIELD_Z) != 0;
    g_ptr_array_unref (cells);
    n_rows++;
  }
  /* Spreadsheets separate cells with semicolons in locales where the comma is the decimal mark. */
  if (self->marks == 0 && has_comma && reader.separator == ';')
    self->marks = MUSTER_DECIMAL_COMMA;
  if (self->marks == 0 && has_point && reader.separator == ';' && !self->route->is_in_degrees)
    muster_route_remark (self->route,
                         _ ("Its points are taken to mark decimals, and not thousands"));
  if (n_rows > MUSTER_MAX_ROUTE_ROWS)
    return muster_fail (error, MUSTER_ERROR_LIMIT, _ ("It has more than %d rows"),
                        MUSTER_MAX_ROUTE_ROWS);
  return n_rows > 0 ||
         muster_fail (error, MUSTER_ERROR_REFUSED, _ ("It has no rows of coordinates"));
}

/* Leaves *@value as it is if the column is missing, or if an optional one is empty. */
static gboolean
read_number (const Parser *self, const GPtrArray *cells, Field field, double *value, GError **error)
{
  const gboolean is_optional = field == FIELD_SPEED || field == FIELD_WAIT,
                 is_angle = self->route->is_in_degrees && (field == FIELD_X || field == FIELD_Z);
  const guint column = self->columns[field];
  const char *cell = muster_table_get_cell (cells, column);

  if (column == MUSTER_NONE || (is_optional && cell[0] == '\0'))
    return TRUE;
  if (cell[0] == '\0')
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("the coordinate in column %u is missing"),
                        column + 1);
  if (is_angle && muster_sheet_angle_is_one (cell)
        ? !muster_sheet_angle_parse (cell, field == FIELD_Z, value, error)
        : !muster_sheet_number_parse (cell, self->marks, value, error))
    return FALSE;
  if (is_angle && self->has_hemispheres) {
    const int sign = read_hemisphere (self, cells, field);

    if (sign == 0 || (sign > 0 && *value < 0))
      return muster_fail (error, MUSTER_ERROR_REFUSED,
                          _ ("column %u does not name the hemisphere of “%s”"), column + 2, cell);
    *value = sign * fabs (*value);
  }
  /* Adding 0 turns −0 into 0. */
  *value = *value * self->factors[field] + 0;
  return !is_optional || *value >= 0 ||
         muster_fail (error, MUSTER_ERROR_REFUSED, _ ("the %s “%s” is negative"),
                      muster_column_get_word (get_role (self, column)), cell);
}

/* Without a header, a cell where the first row has none is as suspect as one beyond its end. */
static gboolean
check_extra_cells (const Parser *self, const GPtrArray *cells, GError **error)
{
  const GPtrArray *first = self->table->headings;

  /* Blanks cannot show an empty cell, nor a heading of two words, so the columns would slip. */
  if (self->table->tabbed != NULL && cells->len != first->len)
    return muster_fail (
      error, MUSTER_ERROR_REFUSED,
      _ ("it has not as many cells as the first row. Put commas or tabs between them"));
  for (guint i = 0; i < cells->len; i++) {
    const gboolean is_expected = self->table->has_header
                                   ? i < first->len
                                   : muster_table_get_cell (first, i)[0] != '\0' ||
                                       (self->roles != self->table->roles && i < self->roles->len);

    if (!is_expected && muster_table_get_cell (cells, i)[0] != '\0')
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
  const char *name =
    muster_csv_unguard (muster_table_get_cell (cells, self->by_role[MUSTER_COLUMN_NAME]));
  MusterNewWaypoint waypoint = { .speed = NAN };

  if (self->reader.has_open_quote)
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("a quotation mark is never closed"));
  if (!check_extra_cells (self, cells, error) ||
      !read_number (self, cells, FIELD_X, &waypoint.position.x, error) ||
      !read_number (self, cells, FIELD_Y, &waypoint.position.y, error) ||
      !read_number (self, cells, FIELD_Z, &waypoint.position.z, error) ||
      !read_number (self, cells, FIELD_SPEED, &waypoint.speed, error) ||
      !read_number (self, cells, FIELD_WAIT, &waypoint.wait, error))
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
    waypoint.name = (char *) name;
    g_hash_table_add (self->names, g_strdup (name));
  }
  self->sum_of_x += waypoint.position.x;
  return muster_route_append (self->route, waypoint, error);
}

static gboolean
read_waypoints (Parser *self, GError **error)
{
  while (TRUE) {
    g_autoptr (GPtrArray) cells = muster_table_read_filled_row (&self->reader);

    if (cells == NULL)
      return TRUE;
    if (!read_waypoint (self, cells, error)) {
      g_prefix_error (error, _ ("Row %u: "), self->reader.row);
      return FALSE;
    }
  }
}

/* How far a route climbs and how far it runs, with y and with z as its height. */
typedef struct {
  double rise_y, run_y, rise_z, run_z;
} Slopes;

static Slopes
measure_slopes (const MusterRoute *self)
{
  Slopes sum = { 0 };

  for (guint i = 1; i < self->waypoints->len; i++) {
    const MusterPoint leg = muster_point_subtract (muster_route_get (self, i)->position,
                                                   muster_route_get (self, i - 1)->position);

    sum.rise_y += fabs (leg.y);
    sum.run_y += hypot (leg.x, leg.z);
    sum.rise_z += fabs (leg.z);
    sum.run_z += hypot (leg.x, leg.y);
  }
  return sum;
}

static gboolean
may_have_z_up (const MusterRoute *self)
{
  const Slopes slopes = measure_slopes (self);
  gboolean y_is_northing = self->waypoints->len > 0;

  /* A surveyed route that runs east is flat either way, but its y values are too large for
   * heights. */
  for (guint i = 0; i < self->waypoints->len; i++) {
    const MusterPoint point = muster_route_get (self, i)->position;

    y_is_northing &= fabs (point.y) > MAX_HEIGHT && fabs (point.z) <= MAX_HEIGHT;
  }
  return (slopes.rise_y > slopes.run_y || y_is_northing) && slopes.rise_z <= slopes.run_z;
}

static gboolean
is_finer_than_millimetres (double value)
{
  return fabs (remainder (value, 0.001)) > 1e-9;
}

/* Checks whether x and the field @other look like a map program's longitudes and latitudes. */
static gboolean
may_be_in_degrees (const Parser *self, Field other)
{
  MusterBox box = MUSTER_EMPTY_BOX;
  gboolean is_x_fine = FALSE, is_other_fine = FALSE;
  double extent;

  for (guint i = 0; i < self->route->waypoints->len; i++) {
    const MusterPoint at = muster_route_get (self->route, i)->position,
                      pair = { .x = at.x, .y = other == FIELD_Y ? at.y : at.z };

    box = muster_box_include (box, pair);
    is_x_fine |= is_finer_than_millimetres (pair.x);
    is_other_fine |= is_finer_than_millimetres (pair.y);
  }
  extent = muster_point_distance (box.min, box.max);
  /* A route in metres may well keep one coordinate, but then that is a round number. */
  return (box.max.x > box.min.x || is_x_fine) && (box.max.y > box.min.y || is_other_fine) &&
         extent > 0 && extent < (is_x_fine || is_other_fine ? LEAST_EXTENT : LEAST_ROUND_EXTENT) &&
         muster_point_length (box.min) > 1 && fabs (box.min.x) <= 180 && fabs (box.min.y) <= 180;
}

static gboolean
is_y_the_height (const Parser *self)
{
  return has (self, MUSTER_COLUMN_X) && has (self, MUSTER_COLUMN_Y) &&
         self->columns[FIELD_Y] == self->by_role[MUSTER_COLUMN_Y];
}

static MusterRouteDoubt
find_doubt (const Parser *self, const MusterRouteOptions *options)
{
  if (self->route->is_in_degrees)
    return MUSTER_DOUBT_NONE;
  if (options->metres == 0 && !self->has_unit[FIELD_X] &&
      (may_be_in_degrees (self, FIELD_Z) ||
       (is_y_the_height (self) && may_be_in_degrees (self, FIELD_Y))))
    return MUSTER_DOUBT_DEGREES;
  if (options->up == MUSTER_UP_UNSAID && is_y_the_height (self) && may_have_z_up (self->route))
    return MUSTER_DOUBT_UP;
  return MUSTER_DOUBT_NONE;
}

static gboolean
is_x_a_count (const Parser *self)
{
  const MusterRoute *route = self->route;

  for (guint i = 1; i < route->waypoints->len; i++) {
    if (fabs (muster_route_get (route, i)->position.x -
              muster_route_get (route, i - 1)->position.x - self->factors[FIELD_X]) > 1e-9)
      return FALSE;
  }
  return route->waypoints->len > 1;
}

/* Says how the axes were taken where that is likely, but where the numbers allow another way. */
static void
remark_on_axes (const Parser *self, const MusterRouteOptions *options)
{
  MusterRoute *route = self->route;
  const MusterPoint first = muster_route_get (route, 0)->position;
  const Slopes slopes = measure_slopes (route);
  const gboolean is_y_on_plan = self->columns[FIELD_Z] == self->by_role[MUSTER_COLUMN_Y];

  if (is_y_on_plan && !route->has_north && options->up == MUSTER_UP_UNSAID &&
      fabs (first.z) > MAX_HEIGHT)
    muster_route_remark (
      route,
      _ (
        "Its y runs down the canvas. If that is a northing, choose z as the up axis, or the route is mirrored"));
  if (is_y_on_plan && fabs (first.x) > fmax (fabs (first.z), MAX_HEIGHT))
    muster_route_remark (
      route,
      _ (
        "Its x is taken as east. If that is a northing, say what its columns are, or the route is mirrored"));
  if (is_y_the_height (self) && options->up == MUSTER_UP_UNSAID &&
      slopes.rise_y > 2 * slopes.rise_z)
    muster_route_remark (
      route,
      _ (
        "Its y is taken as the height, though z is flatter. If it is a survey, choose z as the up axis"));
  if (!self->table->has_header && self->columns[FIELD_Y] != MUSTER_NONE &&
      self->columns[FIELD_X] == 0 && is_x_a_count (self))
    muster_route_remark (
      route,
      _ (
        "Its first column is taken as x. If that only numbers the rows, say what its columns are"));
}

gboolean
muster_route_options_set_unit (MusterRouteOptions *self, const char *unit)
{
  g_autofree char *valid = g_utf8_make_valid (unit, -1);
  g_autofree char *heading = g_strdup_printf ("x (%s)", valid);

  self->is_in_degrees = muster_column_read_unit (heading, MUSTER_COLUMN_LATITUDE) > 0;
  self->metres = fmax (muster_column_read_unit (heading, MUSTER_COLUMN_X), 0);
  return self->is_in_degrees || self->metres > 0;
}

MusterRoute *
muster_route_read_rows (const MusterRouteTable *table, const MusterRouteOptions *options,
                        GError **error)
{
  g_autoptr (MusterRoute) route = muster_route_new ();
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Parser self = { .table = table,
                  .roles = options->roles != NULL ? options->roles : table->roles,
                  .route = route,
                  .factors = { 1, 1, 1, 1, 1 },
                  .reader = table->rows,
                  .names = names };

  if (!index_roles (&self, error) || !choose_columns (&self, options, error) ||
      !read_units (&self, options, error)) {
    g_prefix_error (error, _ ("Row %u: "), table->first_row);
    return NULL;
  }
  if (!find_marks (&self, error) || !read_waypoints (&self, error))
    return NULL;
  list_ignored (&self);
  route->doubt = find_doubt (&self, options);
  if (!route->is_in_degrees)
    remark_on_axes (&self, options);
  if (has (&self, MUSTER_COLUMN_SPEED) && !self.has_unit[FIELD_SPEED] &&
      (route->is_in_degrees || self.factors[FIELD_X] != 1))
    muster_route_remark (route, _ ("Its speeds name no unit, and are taken as metres a second"));
  return g_steal_pointer (&route);
}
