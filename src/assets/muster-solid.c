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
solid_clear (gpointer data)
{
  MusterSolid *self = data;

  g_array_unref (self->vertices);
  g_array_unref (self->triangles);
}

MusterSolid *
muster_solid_new (void)
{
  MusterSolid *self = g_atomic_rc_box_new (MusterSolid);

  *self = (MusterSolid){ .vertices = g_array_new (FALSE, FALSE, sizeof (MusterVertex)),
                         .triangles = g_array_new (FALSE, FALSE, sizeof (MusterTriangle)),
                         .bounds = MUSTER_EMPTY_BOX };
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

MusterPoint
muster_solid_get_normal (const MusterSolid *self, guint triangle)
{
  const MusterPoint first = muster_solid_get_corner (self, triangle, 0);

  return muster_point_normalize (muster_point_cross (
    muster_point_subtract (muster_solid_get_corner (self, triangle, 1), first),
    muster_point_subtract (muster_solid_get_corner (self, triangle, 2), first)));
}
