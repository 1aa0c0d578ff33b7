/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-solid.h"

/* Coordinates are clamped to this magnitude, so that no arithmetic overflows. */
#define MAX_COORDINATE 1e12

static float
to_coordinate (double value)
{
  return isnan (value) ? 0 : (float) CLAMP (value, -MAX_COORDINATE, MAX_COORDINATE);
}

static void
submesh_clear (gpointer data)
{
  g_free (((MusterSubmesh *) data)->material);
}

static int
compare_ranges (gconstpointer a, gconstpointer b)
{
  return muster_color_compare (((const MusterColorRange *) a)->color,
                               ((const MusterColorRange *) b)->color);
}

static void
copy_triangles (GArray *to, const GArray *from, guint first, guint count)
{
  if (count > 0)
    g_array_append_vals (to, &g_array_index (from, MusterTriangle, first), count);
}

static void
solid_clear (gpointer data)
{
  MusterSolid *self = data;

  g_array_unref (self->vertices);
  g_array_unref (self->triangles);
  g_array_unref (self->colors);
  g_array_unref (self->submeshes);
}

MusterSolid *
muster_solid_new (void)
{
  MusterSolid *self = g_atomic_rc_box_new (MusterSolid);

  *self = (MusterSolid){ .vertices = g_array_new (FALSE, FALSE, sizeof (MusterVertex)),
                         .triangles = g_array_new (FALSE, FALSE, sizeof (MusterTriangle)),
                         .colors = g_array_new (FALSE, FALSE, sizeof (MusterColorRange)),
                         .submeshes = g_array_new (FALSE, FALSE, sizeof (MusterSubmesh)),
                         .bounds = MUSTER_EMPTY_BOX };
  g_array_set_clear_func (self->submeshes, submesh_clear);
  return self;
}

MusterSolid *
muster_solid_new_cube (double size)
{
  static const MusterTriangle triangles[] = {
    { { 0, 4, 6 } }, { { 0, 6, 2 } }, { { 1, 3, 7 } }, { { 1, 7, 5 } },
    { { 0, 1, 5 } }, { { 0, 5, 4 } }, { { 2, 6, 7 } }, { { 2, 7, 3 } },
    { { 0, 2, 3 } }, { { 0, 3, 1 } }, { { 4, 5, 7 } }, { { 4, 7, 6 } },
  };
  const MusterBox box = { { -size / 2, 0, -size / 2 }, { size / 2, size, size / 2 } };
  MusterSolid *self = muster_solid_new ();

  for (guint i = 0; i < MUSTER_N_CORNERS; i++)
    muster_solid_add_vertex (self, muster_box_get_corner (box, i));
  g_array_append_vals (self->triangles, triangles, G_N_ELEMENTS (triangles));
  return self;
}

MusterSolid *
muster_solid_ref (const MusterSolid *self)
{
  return g_atomic_rc_box_acquire ((gpointer) self);
}

void
muster_solid_unref (MusterSolid *self)
{
  g_atomic_rc_box_release_full (self, solid_clear);
}

void
muster_solid_add_vertex (MusterSolid *self, MusterPoint point)
{
  const MusterVertex vertex = { to_coordinate (point.x), to_coordinate (point.y),
                                to_coordinate (point.z) };

  g_array_append_val (self->vertices, vertex);
  self->bounds = muster_box_include (self->bounds, (MusterPoint){ vertex.x, vertex.y, vertex.z });
}

gboolean
muster_solid_add_placed (MusterSolid *self, const MusterSolid *other,
                         const MusterPlacement *placement)
{
  const guint32 first = self->vertices->len;
  /* A mirror image has its corners the other way round. */
  const guint second = muster_placement_is_mirrored (placement) ? 2 : 1;

  if (other->vertices->len > MUSTER_SOLID_MAX_VERTICES - first ||
      other->triangles->len > MUSTER_SOLID_MAX_TRIANGLES - self->triangles->len)
    return FALSE;
  for (guint i = 0; i < other->colors->len; i++) {
    const MusterColorRange range = g_array_index (other->colors, MusterColorRange, i);

    muster_solid_add_color (self, self->triangles->len + range.first, range.count, range.color);
  }
  for (guint i = 0; i < other->vertices->len; i++) {
    const MusterVertex vertex = g_array_index (other->vertices, MusterVertex, i);

    muster_solid_add_vertex (
      self, muster_placement_apply (placement, (MusterPoint){ vertex.x, vertex.y, vertex.z }));
  }
  for (guint i = 0; i < other->triangles->len; i++) {
    const guint32 *corners = g_array_index (other->triangles, MusterTriangle, i).corners;
    const MusterTriangle triangle = { { first + corners[0], first + corners[second],
                                        first + corners[3 - second] } };

    g_array_append_val (self->triangles, triangle);
  }
  return TRUE;
}

void
muster_solid_add_color (MusterSolid *self, guint first, guint count, MusterColor color)
{
  const MusterColorRange range = { .first = first, .count = count, .color = color };
  MusterColorRange *last =
    self->colors->len > 0 ? &g_array_index (self->colors, MusterColorRange, self->colors->len - 1)
                          : NULL;

  if (last != NULL && last->first + last->count == first && compare_ranges (last, &range) == 0)
    last->count += count;
  else
    g_array_append_val (self->colors, range);
}

void
muster_solid_group_by_color (MusterSolid *self)
{
  g_autoptr (GArray) triangles = NULL;
  g_autoptr (GArray) ranges = NULL;
  guint end = 0;

  if (self->colors->len == 0)
    return;
  triangles = self->triangles;
  ranges = self->colors;
  self->triangles = g_array_sized_new (FALSE, FALSE, sizeof (MusterTriangle), triangles->len);
  self->colors = g_array_new (FALSE, FALSE, sizeof (MusterColorRange));
  g_array_set_size (self->submeshes, 0);

  for (guint i = 0; i < ranges->len; i++) {
    const MusterColorRange range = g_array_index (ranges, MusterColorRange, i);

    copy_triangles (self->triangles, triangles, end, range.first - end);
    end = range.first + range.count;
  }
  copy_triangles (self->triangles, triangles, end, triangles->len - end);

  g_array_sort (ranges, compare_ranges);
  for (guint i = 0; i < ranges->len; i++) {
    const MusterColorRange range = g_array_index (ranges, MusterColorRange, i);

    muster_solid_add_color (self, self->triangles->len, range.count, range.color);
    copy_triangles (self->triangles, triangles, range.first, range.count);
  }
}

MusterPoint
muster_solid_get_normal (const MusterSolid *self, guint triangle)
{
  const MusterPoint first = muster_solid_get_corner (self, triangle, 0);

  return muster_point_normalize (muster_point_cross (
    muster_point_subtract (muster_solid_get_corner (self, triangle, 1), first),
    muster_point_subtract (muster_solid_get_corner (self, triangle, 2), first)));
}
