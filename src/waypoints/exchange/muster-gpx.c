/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-gpx.h"

#include <glib/gi18n.h>

#include "muster-error.h"
#include "muster-globe.h"
#include "muster-text.h"
#include "muster-value.h"

#define CDATA_START "<![CDATA["
#define CDATA_END "]]>"

typedef struct {
  MusterRoute *route;
  double time;       /* of the line's latest point, in seconds; NAN without one */
  gboolean is_timed; /* some leg has its speed from the times */
  guint n_heightless;
  guint n_untimed; /* points whose time cannot be read, or is not after that of the one before */
} Reader;

/* Returns: (transfer full) (nullable): the text in the child @name of @node. */
static char *
dup_text (const MusterNode *node, const char *name)
{
  const MusterNode *child = muster_node_child (node, name);
  g_autofree char *raw =
    child != NULL && child->content < child->close
      ? g_strstrip (muster_index_dup_span (child->index, child->content, child->close))
      : NULL;

  if (raw == NULL || raw[0] == '\0')
    return NULL;
  if (g_str_has_prefix (raw, CDATA_START) && g_str_has_suffix (raw, CDATA_END))
    return g_strndup (raw + strlen (CDATA_START), strlen (raw) - strlen (CDATA_START CDATA_END));
  return muster_text_unescape (raw, strlen (raw));
}

/* Takes ownership of @text (nullable). */
static gboolean
take_number (char *text, const char *name, double *value, GError **error)
{
  g_autofree char *owned = text;

  if (owned == NULL || g_strstrip (owned)[0] == '\0')
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("the point has no “%s”"), name);
  return (muster_parse_float (owned, value) && isfinite (*value)) ||
         muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” is not a number"), owned);
}

static double
read_time (const MusterNode *point)
{
  g_autofree char *text = dup_text (point, "time");
  g_autoptr (GTimeZone) utc = g_time_zone_new_utc ();
  g_autoptr (GDateTime) time = text != NULL ? g_date_time_new_from_iso8601 (text, utc) : NULL;

  return time != NULL
           ? (double) g_date_time_to_unix (time) + g_date_time_get_microsecond (time) / 1e6
           : NAN;
}

/* What is slower than an agent can go is a rest. */
static void
time_leg (MusterNewWaypoint *from, MusterNewWaypoint *to, double seconds)
{
  const double speed =
    hypot (muster_globe_measure (from->position, to->position), to->position.y - from->position.y) /
    seconds;

  if (speed < MUSTER_MIN_SPEED) {
    from->wait += seconds;
    return;
  }
  to->speed = round (speed * 1000) / 1000;
  if (isnan (from->speed))
    from->speed = to->speed;
}

/* A receiver that has lost its fix leaves the height out, so such a point keeps that of the last.
 */
static gboolean
read_point (Reader *self, const MusterNode *node, GError **error)
{
  MusterRoute *route = self->route;
  const guint count = route->waypoints->len;
  g_autofree char *name = dup_text (node, "name");
  char *height = dup_text (node, "ele");
  MusterNewWaypoint point = { .name = name != NULL && muster_text_fits_xml (name) ? name : NULL,
                              .position.y =
                                count > 0 ? muster_route_get (route, count - 1)->position.y : 0,
                              .speed = NAN };
  const gboolean is_first_height = height != NULL && self->n_heightless == count;
  const double time = muster_node_is (node, "trkpt") ? read_time (node) : NAN;

  self->n_heightless += height == NULL;
  if ((height != NULL && !take_number (height, "ele", &point.position.y, error)) ||
      !take_number (muster_node_dup (node, "lat"), "lat", &point.position.z, error) ||
      !take_number (muster_node_dup (node, "lon"), "lon", &point.position.x, error) ||
      !muster_globe_check_place (point.position, error))
    return FALSE;
  for (guint i = 0; is_first_height && i < count; i++)
    muster_route_get (route, i)->position.y = point.position.y;
  if (count > 0 && time > self->time) {
    time_leg (muster_route_get (route, count - 1), &point, time - self->time);
    self->is_timed = TRUE;
  }
  if (muster_node_is (node, "trkpt") && muster_node_child (node, "time") != NULL)
    self->n_untimed += isnan (time) || time <= self->time;
  self->time = time;
  return muster_route_append (route, point, error);
}

static gboolean
read_line (Reader *self, const MusterNode *line, const char *kind, GError **error)
{
  gboolean is_begun = FALSE;

  self->time = NAN;
  for (const MusterNode *node = line; node < muster_node_subtree_end (line); node++) {
    /* Garmin keeps the road between two points of a route in elements of its own. */
    if (!muster_node_is (node, kind) &&
        !(g_str_equal (kind, "rtept") && muster_node_is (node, "gpxx:rpt")))
      continue;
    if (!is_begun)
      muster_route_break (self->route);
    is_begun = TRUE;
    if (!read_point (self, node, error)) {
      g_prefix_error (error, _ ("Line %u: "), muster_index_locate (node->index, node->start).line);
      return FALSE;
    }
  }
  return TRUE;
}

static void
remark_on_rest (const Reader *self, const MusterNode *root, const char *taken)
{
  static const char *const kinds[] = { "rte", "wpt" };

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++) {
    if (!g_str_equal (kinds[i], taken) && muster_node_child (root, kinds[i]) != NULL)
      muster_route_remark (self->route, _ ("Its <%s> elements are left out"), kinds[i]);
  }
  MUSTER_FOREACH_NAMED (track, root, "trk") {
    if (muster_node_next (muster_node_child (track, "trkseg"), "trkseg") != NULL) {
      muster_route_remark (self->route, _ ("The segments of a track are joined by straight legs"));
      break;
    }
  }
  if (self->n_heightless > 0 && self->n_heightless < self->route->waypoints->len)
    muster_route_remark (self->route,
                         _ ("Points without a height, which take that of a neighbor: %u"),
                         self->n_heightless);
  if (self->is_timed)
    muster_route_remark (
      self->route,
      _ (
        "Its times become speeds and waits. An agent changes its speed gradually, so it keeps them only roughly"));
  if (self->n_untimed > 0)
    muster_route_remark (
      self->route, _ ("Points whose time is unreadable or out of order, and gives no speed: %u"),
      self->n_untimed);
}

MusterRoute *
muster_route_read_gpx (const MusterNode *root, GError **error)
{
  static const char *const kinds[][2] = { { "trk", "trkpt" },
                                          { "rte", "rtept" },
                                          { "wpt", "wpt" } };
  g_autoptr (MusterRoute) route = muster_route_new ();
  Reader self = { .route = route };

  route->is_in_degrees = TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++) {
    const gboolean is_loose = g_str_equal (kinds[i][0], kinds[i][1]);

    for (const MusterNode *line = is_loose ? root : muster_node_child (root, kinds[i][0]);
         line != NULL; line = is_loose ? NULL : muster_node_next (line, kinds[i][0])) {
      if (!read_line (&self, line, kinds[i][1], error))
        return NULL;
    }
    if (route->waypoints->len > 0) {
      remark_on_rest (&self, root, kinds[i][0]);
      return g_steal_pointer (&route);
    }
  }
  muster_fail (error, MUSTER_ERROR_REFUSED,
               _ ("It has no points of a track or a route, and no waypoints"));
  return NULL;
}
