/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Imports routes into a waypoint file and exports them. muster-route-parse.c reads the tables. */

#include "muster-route.h"

#include <glib/gi18n.h>
#include <math.h>

#include "muster-error.h"
#include "muster-layout.h"
#include "muster-text.h"
#include "muster-value.h"
#include "muster-waypoint-edit.h"

/* No ground lies higher or deeper than this, in metres. */
#define MAX_HEIGHT 12000

static const MusterGeometryPath *
find_path (const MusterPathGeometry *geometry, const char *name)
{
  for (guint i = 0; i < geometry->n_paths; i++) {
    if (g_str_equal (geometry->paths[i].name, name))
      return &geometry->paths[i];
  }
  return NULL;
}

/* Returns: (transfer full): an unused name for each waypoint. The table's own names are reserved
 * first, so that no generated name takes one of them. */
static GPtrArray *
choose_names (const MusterRoute *route, const MusterIndex *index, const char *path,
              guint *n_renamed)
{
  g_autoptr (MusterNamePool) taken = muster_waypoints_list_names (index, "node");
  g_autofree char *made_up = g_strconcat (path, "_1", NULL);
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  *n_renamed = 0;
  for (guint i = 0; i < route->waypoints->len; i++) {
    const char *wanted = g_array_index (route->waypoints, MusterNewWaypoint, i).name;
    const char *name = wanted != NULL ? muster_name_pool_take (taken, wanted) : NULL;

    *n_renamed += g_strcmp0 (name, wanted) != 0;
    g_ptr_array_add (names, g_strdup (name));
  }
  for (guint i = 0; i < names->len; i++) {
    if (names->pdata[i] == NULL)
      names->pdata[i] = g_strdup (muster_name_pool_take (taken, made_up));
  }
  return names;
}

/* A row without a speed takes that of the row before, and the first takes @speed. */
static void
add_waypoints (MusterMarkup *markup, const MusterRoute *route, const GPtrArray *names, double speed)
{
  for (guint i = 0; i < route->waypoints->len; i++) {
    MusterNewWaypoint waypoint = g_array_index (route->waypoints, MusterNewWaypoint, i);

    speed = isnan (waypoint.speed) ? speed : waypoint.speed;
    waypoint.name = g_ptr_array_index (names, i);
    waypoint.speed = speed;
    muster_markup_add_waypoint (markup, &waypoint);
  }
}

static void
append_number (GString *csv, double value)
{
  g_autofree char *text = muster_format_decimal (value, MUSTER_EXACT_DECIMALS);

  g_string_append_printf (csv, ",%s", text);
}

gboolean
muster_route_may_have_z_up (const MusterRoute *self)
{
  double rise_y = 0, run_y = 0, rise_z = 0, run_z = 0;
  gboolean y_is_northing = self->waypoints->len > 0;

  /* A surveyed route that runs east is flat either way, but its y values are too large for
   * heights. */
  for (guint i = 0; i < self->waypoints->len; i++) {
    const MusterPoint point = g_array_index (self->waypoints, MusterNewWaypoint, i).position;

    y_is_northing &= fabs (point.y) > MAX_HEIGHT && fabs (point.z) <= MAX_HEIGHT;
  }
  for (guint i = 1; i < self->waypoints->len; i++) {
    const MusterPoint leg =
      muster_point_subtract (g_array_index (self->waypoints, MusterNewWaypoint, i).position,
                             g_array_index (self->waypoints, MusterNewWaypoint, i - 1).position);

    rise_y += fabs (leg.y);
    run_y += hypot (leg.x, leg.z);
    rise_z += fabs (leg.z);
    run_z += hypot (leg.x, leg.y);
  }
  return (rise_y > run_y || y_is_northing) && rise_z <= run_z;
}

void
muster_route_turn_z_up (MusterRoute *self)
{
  for (guint i = 0; i < self->waypoints->len; i++) {
    MusterPoint *position = &g_array_index (self->waypoints, MusterNewWaypoint, i).position;
    const double north = self->lacks_z ? position->z : position->y;

    /* Subtracting keeps a 0 from becoming −0. */
    *position = (MusterPoint){ position->x, self->lacks_z ? 0 : position->z, 0 - north };
  }
}

gboolean
muster_waypoints_import (MusterWaypointFile *self, const MusterRoute *route, const char *name,
                         guint *n_renamed, GError **error)
{
  MusterDocument *document = muster_waypoint_file_get_document (self);
  const MusterNode *root = muster_document_get_root (document);
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self);
  const MusterGeometryPath *path = find_path (geometry, name);
  g_autoptr (MusterEdit) edit = muster_document_new_edit (document);
  g_auto (MusterMarkup) markup = muster_markup_new (edit);
  g_autoptr (GPtrArray) names = NULL;

  if (root == NULL)
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("Mend the source first"));
  if (name[0] == '\0' || !muster_text_fits_xml (name))
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("The path needs a name, without control characters"));
  names = choose_names (route, geometry->index, name, n_renamed);
  markup.decimals = MUSTER_EXACT_DECIMALS;
  if (path == NULL)
    muster_markup_begin_path (&markup, name);
  add_waypoints (&markup, route, names,
                 path != NULL && path->count > 0
                   ? geometry->waypoints[path->first + path->count - 1].speed
                   : MUSTER_DEFAULT_SPEED);
  if (path == NULL)
    muster_markup_end_path (&markup);
  muster_edit_insert (edit, muster_place_last (path != NULL ? path->node : root), markup.text->str);
  muster_edit_select_inserted (edit);
  muster_document_apply (document, edit);
  return TRUE;
}

void
muster_route_append_position (GString *csv, MusterPoint position)
{
  append_number (csv, position.x);
  append_number (csv, position.y);
  append_number (csv, position.z);
}

char *
muster_route_to_csv (const MusterPathGeometry *geometry, guint path)
{
  GString *csv = g_string_new ("name,x,y,z,speed,wait\r\n");

  for (guint i = 0; i < geometry->paths[path].count; i++) {
    const guint waypoint = geometry->paths[path].first + i;
    g_autofree char *name = muster_path_geometry_dup_name (geometry, waypoint);

    muster_csv_append_text (csv, name);
    muster_route_append_position (csv, geometry->waypoints[waypoint].position);
    append_number (csv, geometry->waypoints[waypoint].speed);
    append_number (csv, geometry->waypoints[waypoint].wait);
    g_string_append (csv, "\r\n");
  }
  return g_string_free (csv, FALSE);
}
