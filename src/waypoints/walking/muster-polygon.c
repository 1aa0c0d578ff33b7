/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-polygon.h"

gboolean
muster_polygon_cut (MusterPolygon *self, MusterPoint direction, double limit)
{
  MusterPoint kept[MUSTER_MAX_POLYGON_CORNERS];
  guint count = 0;

  for (guint i = 0; i < self->count && count + 2 <= G_N_ELEMENTS (kept); i++) {
    const MusterPoint a = self->corners[i], b = self->corners[(i + 1) % self->count];
    const double beyond_a = muster_point_dot (a, direction) - limit,
                 beyond_b = muster_point_dot (b, direction) - limit;

    if (beyond_a <= 0)
      kept[count++] = a;
    if ((beyond_a < 0 && beyond_b > 0) || (beyond_a > 0 && beyond_b < 0))
      kept[count++] = muster_point_blend (a, b, beyond_a / (beyond_a - beyond_b));
  }
  for (guint i = 0; i < count; i++)
    self->corners[i] = kept[i];
  self->count = count;
  return count > 0;
}

MusterPoint
muster_polygon_get_middle (const MusterPolygon *self)
{
  MusterPoint middle = { 0 };

  for (guint i = 0; i < self->count; i++)
    middle = muster_point_step (middle, self->corners[i], 1.0 / self->count);
  return middle;
}

/* Returns the point of the edge from @a to @b that is nearest to the X axis at @x. */
static MusterPoint
project_on_edge (MusterPoint a, MusterPoint b, double x)
{
  const MusterPoint way = { .x = b.x - a.x, .z = b.z - a.z };
  const double square = muster_point_dot (way, way),
               share = square > 0 ? ((x - a.x) * way.x - a.z * way.z) / square : 0;

  return muster_point_blend (a, b, CLAMP (share, 0, 1));
}

double
muster_polygon_approach_axis (const MusterPolygon *self, double length, MusterPoint *nearest)
{
  double least = INFINITY;

  *nearest = (MusterPoint){ 0 };
  for (guint i = 0; i < self->count; i++) {
    const MusterPoint a = self->corners[i], b = self->corners[(i + 1) % self->count];
    const MusterPoint crossing =
      a.z * b.z < 0 ? (MusterPoint){ .x = a.x + (b.x - a.x) * a.z / (a.z - b.z) } : a;
    const MusterPoint candidates[] = { a, crossing, project_on_edge (a, b, 0),
                                       project_on_edge (a, b, length) };

    for (gsize k = 0; k < G_N_ELEMENTS (candidates); k++) {
      const MusterPoint point = candidates[k];
      const double distance = hypot (point.x - CLAMP (point.x, 0, length), point.z);

      if (distance < least || (distance == least && point.x < nearest->x)) {
        least = distance;
        *nearest = point;
      }
    }
  }
  return least;
}
