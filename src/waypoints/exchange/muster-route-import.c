/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-route-import.h"

#include <glib/gi18n.h>
#include <math.h>

#include "muster-error.h"
#include "muster-globe.h"
#include "muster-layout.h"
#include "muster-text.h"
#include "muster-waypoint-edit.h"

/* In metres. Beyond the first, single precision no longer holds a millimetre. Beyond the second, a
 * flat plan is no longer true to the globe. */
#define FAR_AWAY 10000
#define MAX_FROM_ORIGIN 200000

/* Returns: (transfer full): an unused name for each waypoint. The table's own names are reserved
 * first, so that no generated name takes one of them. */
static GPtrArray *
choose_names (const MusterRoute *route, const MusterIndex *index, const GPtrArray *paths,
              guint *n_renamed)
{
  g_autoptr (MusterNamePool) taken = muster_waypoints_list_names (index, "node");
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  *n_renamed = 0;
  for (guint i = 0; i < route->waypoints->len; i++) {
    const char *wanted = g_array_index (route->waypoints, MusterNewWaypoint, i).name;
    const char *name = wanted != NULL ? muster_name_pool_take (taken, wanted) : NULL;

    *n_renamed += g_strcmp0 (name, wanted) != 0;
    g_ptr_array_add (names, g_strdup (name));
  }
  for (guint line = 0; line < paths->len; line++) {
    g_autofree char *made_up = g_strconcat (paths->pdata[line], "_1", NULL);

    for (guint i = g_array_index (route->starts, guint, line);
         i < muster_route_get_end (route, line); i++) {
      if (names->pdata[i] == NULL)
        names->pdata[i] = g_strdup (muster_name_pool_take (taken, made_up));
    }
  }
  return names;
}

/* Returns: (transfer full): the name of each line's path, of which only the first may be in use. */
static GPtrArray *
name_paths (const MusterRoute *route, const MusterIndex *index, const char *name)
{
  g_autoptr (MusterNamePool) taken = muster_waypoints_list_names (index, "path");
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  muster_name_pool_add (taken, name);
  for (guint line = 0; line < route->starts->len; line++)
    g_ptr_array_add (names, g_strdup (line == 0 ? name : muster_name_pool_take (taken, name)));
  return names;
}

/* A row without a speed takes that of the row before, and the first takes @speed. */
static void
add_line (MusterMarkup *markup, const MusterRoute *route, guint line, const GPtrArray *names,
          double speed)
{
  for (guint i = g_array_index (route->starts, guint, line); i < muster_route_get_end (route, line);
       i++) {
    MusterNewWaypoint waypoint = *muster_route_get (route, i);

    speed = isnan (waypoint.speed) ? speed : waypoint.speed;
    waypoint.name = g_ptr_array_index (names, i);
    waypoint.speed = speed;
    muster_markup_add_waypoint (markup, &waypoint);
  }
}

static void
insert_lines (MusterEdit *edit, const MusterPathGeometry *geometry, const MusterRoute *route,
              const char *name, guint *n_renamed)
{
  const guint known = muster_path_geometry_find_path (geometry, name);
  g_autoptr (GPtrArray) paths = name_paths (route, geometry->index, name);
  g_autoptr (GPtrArray) names = choose_names (route, geometry->index, paths, n_renamed);
  g_auto (MusterMarkup) markup = muster_markup_new (edit);

  markup.decimals = MUSTER_EXACT_DECIMALS;
  if (known != MUSTER_NONE) {
    const MusterGeometryPath *path = &geometry->paths[known];

    add_line (&markup, route, 0, names,
              path->count > 0 ? geometry->waypoints[path->first + path->count - 1].speed
                              : MUSTER_DEFAULT_SPEED);
    muster_edit_insert (edit, muster_place_last (path->node), markup.text->str);
    muster_edit_select_inserted (edit);
    g_string_truncate (markup.text, 0);
  }
  for (guint line = known != MUSTER_NONE; line < paths->len; line++) {
    muster_markup_begin_path (&markup, paths->pdata[line]);
    add_line (&markup, route, line, names, MUSTER_DEFAULT_SPEED);
    muster_markup_end_path (&markup);
  }
  if (markup.text->len == 0)
    return;
  muster_edit_insert (edit, muster_place_last (muster_index_get_root (geometry->index)),
                      markup.text->str);
  muster_edit_select_inserted (edit);
}

static double
round_to (double value, double per_unit)
{
  return round (value * per_unit) / per_unit + 0;
}

static gboolean
fail_far_from_origin (guint position, double distance, GError **error)
{
  return muster_fail (
    error, MUSTER_ERROR_REFUSED,
    _ (
      "Point %u lies %.0f km from the origin of this site, and the limit is 200 km. Are its coordinates swapped, or of another kind?"),
    position + 1, distance / 1000);
}

static gboolean
flatten (MusterRoute *self, MusterOrigin stored, GError **error)
{
  const MusterPoint first = muster_route_get (self, 0)->position,
                    origin = isnan (stored.latitude)
                               ? first
                               : (MusterPoint){ .x = stored.longitude, .z = stored.latitude };

  for (guint i = 0; i < self->waypoints->len; i++) {
    MusterPoint *at = &muster_route_get (self, i)->position;

    if (!muster_globe_check_place (*at, error)) {
      g_prefix_error (error, _ ("Point %u: "), i + 1);
      return FALSE;
    }
    if (muster_globe_measure (*at, origin) > MAX_FROM_ORIGIN)
      return fail_far_from_origin (i, muster_globe_measure (*at, origin), error);
    *at = muster_globe_flatten (*at, origin);
    *at = (MusterPoint){ round_to (at->x, 1000), at->y, round_to (at->z, 1000) };
  }
  self->is_in_degrees = FALSE;
  self->origin.longitude = origin.x;
  self->origin.latitude = origin.z;
  muster_route_remark (self, _ ("The site’s origin is at latitude %.6f and longitude %.6f"),
                       origin.z, origin.x);
  if (isnan (stored.latitude) && !isnan (stored.x))
    muster_route_remark (self,
                         _ ("It does not line up with the routes that came in grid coordinates"));
  return TRUE;
}

/* A row of zeroes, or one with its columns swapped, lies far from the rest. A survey cannot be so
 * large, but a game's world can. */
static gboolean
check_strays (MusterRoute *self, GError **error)
{
  const MusterPoint first = muster_route_get (self, 0)->position;

  for (guint i = 1; i < self->waypoints->len; i++) {
    const MusterPoint at = muster_route_get (self, i)->position;
    const double distance = hypot (at.x - first.x, at.z - first.z);

    if (distance <= MAX_FROM_ORIGIN)
      continue;
    if (self->has_north)
      return muster_fail (
        error, MUSTER_ERROR_REFUSED,
        _ (
          "Point %u lies %.0f km from the first, and the limit is 200 km. Has one of them swapped or missing coordinates?"),
        i + 1, distance / 1000);
    muster_route_remark (self, _ ("Point %u lies %.0f km from the first"), i + 1, distance / 1000);
    break;
  }
  return TRUE;
}

/* Coordinates stay as they are where the file's own content is, however far out that lies. */
static gboolean
shift (MusterRoute *self, MusterOrigin stored, MusterBox content, GError **error)
{
  const MusterPoint first = muster_route_get (self, 0)->position;
  const MusterBox near = muster_box_grow (content, FAR_AWAY);
  const MusterPoint origin = isnan (stored.x)
                               ? (MusterPoint){ round_to (first.x, 1), 0, round_to (first.z, 1) }
                               : (MusterPoint){ stored.x, 0, stored.z };
  const double distance = hypot (first.x - origin.x, first.z - origin.z);

  if (!check_strays (self, error))
    return FALSE;
  if (fmax (fabs (first.x), fabs (first.z)) <= FAR_AWAY &&
      (isnan (stored.x) || distance >= hypot (first.x, first.z)))
    return TRUE;
  if ((isnan (stored.x) || distance > FAR_AWAY) && first.x >= near.min.x && first.x <= near.max.x &&
      first.z >= near.min.z && first.z <= near.max.z)
    return TRUE;
  if (distance > MAX_FROM_ORIGIN)
    return fail_far_from_origin (0, distance, error);
  for (guint i = 0; i < self->waypoints->len; i++) {
    MusterPoint *at = &muster_route_get (self, i)->position;

    /* Subtracting large numbers leaves noise in the last digits. */
    *at =
      (MusterPoint){ round_to (at->x - origin.x, 1e6), at->y, round_to (at->z - origin.z, 1e6) };
  }
  self->origin.x = origin.x;
  self->origin.z = origin.z;
  muster_route_remark (self,
                       _ ("The site’s origin is at X = %.12g and Z = %.12g of these coordinates"),
                       origin.x, origin.z);
  if (isnan (stored.x) && !isnan (stored.latitude))
    muster_route_remark (self, _ ("It does not line up with the routes that came in degrees"));
  return TRUE;
}

gboolean
muster_route_localize (MusterRoute *self, MusterWaypointFile *file, GError **error)
{
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (file, NULL);
  const MusterOrigin stored =
    sidecar != NULL ? muster_sidecar_get_origin (sidecar) : MUSTER_NO_ORIGIN;

  if (self->starts->len > 1)
    muster_route_remark (self, _ ("It has %u lines, and each becomes a path"), self->starts->len);
  return self->is_in_degrees
           ? flatten (self, stored, error)
           : shift (self, stored,
                    muster_waypoint_preview_measure (muster_waypoint_file_get_preview (file)),
                    error);
}

gboolean
muster_waypoints_import (MusterWaypointFile *self, const MusterRoute *route, const char *name,
                         guint *n_renamed, GError **error)
{
  MusterDocument *document = muster_waypoint_file_get_document (self);
  const gboolean has_origin = !isnan (route->origin.x) || !isnan (route->origin.latitude);
  g_autoptr (MusterEdit) edit = muster_document_new_edit (document);
  g_autoptr (MusterSidecar) sidecar = NULL;

  g_return_val_if_fail (!route->is_in_degrees, FALSE);

  if (muster_document_get_root (document) == NULL)
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("Mend the source first"));
  if (name[0] == '\0' || !muster_text_fits_xml (name))
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("The path needs a name, without control characters"));
  sidecar = has_origin ? muster_waypoint_file_read_sidecar (self, error) : NULL;
  if (has_origin && sidecar == NULL)
    return FALSE;
  insert_lines (edit, muster_waypoint_file_get_geometry (self), route, name, n_renamed);
  if (has_origin)
    muster_sidecar_set_origin (sidecar, route->origin);
  muster_waypoint_file_apply (self, edit, sidecar);
  return TRUE;
}
