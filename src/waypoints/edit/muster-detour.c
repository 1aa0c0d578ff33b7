/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-detour.h"

#include <glib/gi18n.h>

#include "muster-error.h"
#include "muster-layout.h"
#include "muster-waypoint-edit.h"
#include "muster-waypoint-markup.h"

GArray *
muster_detour_find (const MusterSurfaces *surfaces, const MusterPathGeometry *geometry,
                    guint waypoint, const MusterWalker *walker, GCancellable *cancellable,
                    GError **error)
{
  const guint previous = muster_path_geometry_find_previous (geometry, waypoint);
  GArray *points;

  if (previous == MUSTER_NONE) {
    muster_fail (error, MUSTER_ERROR_REFUSED,
                 _ ("No leg ends at the first waypoint of a path that does not loop"));
    return NULL;
  }
  points = muster_way_find (surfaces,
                            &(MusterWayRequest){ .walker = *walker,
                                                 .from = geometry->waypoints[previous].position,
                                                 .to = geometry->waypoints[waypoint].position },
                            cancellable, error);
  return points != NULL ? g_array_set_size (points, points->len - 1) : NULL;
}

/* Returns: (transfer full): how far each of @points, and then @to, is from @from along the way. */
static double *
measure_along (MusterPoint from, const GArray *points, MusterPoint to)
{
  double *distances = g_new (double, points->len + 1), distance = 0;

  for (guint i = 0; i <= points->len; i++) {
    const MusterPoint point = i < points->len ? g_array_index (points, MusterPoint, i) : to;

    distances[i] = distance += muster_point_distance (from, point);
    from = point;
  }
  return distances;
}

void
muster_edit_insert_detour (MusterEdit *edit, const MusterPathGeometry *geometry, guint waypoint,
                           const GArray *points)
{
  const MusterGeometryWaypoint
    *from = &geometry->waypoints[muster_path_geometry_find_previous (geometry, waypoint)],
    *to = &geometry->waypoints[waypoint];
  g_autofree double *distances = measure_along (from->position, points, to->position);
  g_autoptr (MusterNamePool) taken = muster_waypoints_list_names (geometry->index, "node");
  g_autofree char *goal = muster_path_geometry_dup_name (geometry, waypoint);
  g_autofree char *wanted = g_strconcat (goal, "_via1", NULL);
  g_auto (MusterMarkup) markup = muster_markup_new (edit);

  for (guint i = 0; i < points->len; i++)
    muster_markup_add_waypoint (
      &markup,
      &(MusterNewWaypoint){ .name = (char *) muster_name_pool_take (taken, wanted),
                            .position = g_array_index (points, MusterPoint, i),
                            .speed = from->speed + (to->speed - from->speed) * distances[i] /
                                                     distances[points->len] });
  if (points->len > 0)
    muster_edit_insert (edit, muster_place_after (from->node), markup.text->str);
}
