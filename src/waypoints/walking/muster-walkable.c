/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-walkable.h"

#include <glib/gi18n.h>

#include "muster-error.h"
#include "muster-navmesh.h"
#include "muster-parallel.h"

/* Small tiles make polygons of like size, among which Detour judges distances well. */
#define TILE_VOXELS 64
/* A region has at most this many tiles along a side, which take a few seconds to build. */
#define MAX_TILES_ACROSS 48
/* These let a person through a door of 0.85 m. */
#define VOXELS_PER_RADIUS 4
#define LAYERS_PER_STEP 12
/* In metres. */
#define FINEST_CELL 0.05
#define COARSEST_USUAL_CELL 0.25
#define THINNEST_LAYER 0.02

struct _MusterWalkable {
  MusterNavmesh *navmesh;
  MusterVoxels voxels;
  MusterPoint origin; /* floats are exact only near it */
  gboolean is_coarse;
};

typedef struct {
  MusterWalkable *walkable;
  const MusterSurfaces *surfaces;
  double least_upness;
  guint n_columns;
  GCancellable *cancellable;
  int has_failed; /* atomic */
} Building;

static void
to_floats (const MusterWalkable *self, MusterPoint point, float floats[3])
{
  floats[0] = (float) (point.x - self->origin.x);
  floats[1] = (float) (point.y - self->origin.y);
  floats[2] = (float) (point.z - self->origin.z);
}

static MusterPoint
to_point (const MusterWalkable *self, const GArray *floats, guint position)
{
  const float *at = &g_array_index (floats, float, 3 * (gsize) position);

  return muster_point_add (self->origin, (MusterPoint){ at[0], at[1], at[2] });
}

static void
choose_voxels (MusterWalkable *self, const MusterWalker *walker, double extent)
{
  const double grade = tan (walker->slope * G_PI / 180),
               /* On a slope, the next voxel must be no more than a step higher. */
    usual = fmax (
      fmin (fmin (walker->radius / VOXELS_PER_RADIUS, COARSEST_USUAL_CELL), walker->step / grade),
      FINEST_CELL),
               cell = fmax (usual, extent / (TILE_VOXELS * MAX_TILES_ACROSS)),
               climb = fmax (walker->step, cell * grade),
               layer = fmax (climb / LAYERS_PER_STEP, THINNEST_LAYER),
               /* Recast keeps distances in a byte, as halves of a voxel. */
    radius = fmin (ceil (walker->radius / cell - 1e-6), G_MAXUINT8 / 2.0);

  self->is_coarse = cell > usual;
  self->voxels =
    (MusterVoxels){ .cell = (float) cell,
                    .layer = (float) layer,
                    .tile = TILE_VOXELS,
                    .border = (int) radius + 3,
                    .height = (int) CLAMP (ceil (walker->height / layer - 1e-6), 3, G_MAXUINT8),
                    .climb = (int) ceil (climb / layer - 1e-6),
                    .radius = MAX ((int) radius, 1) };
}

static void
build_tile (guint position, gpointer data)
{
  Building *self = data;
  const MusterVoxels *voxels = &self->walkable->voxels;
  const MusterSolid *solid = muster_surfaces_get_solid (self->surfaces);
  const int column = (int) (position % self->n_columns), row = (int) (position / self->n_columns);
  const double side = (double) voxels->tile * voxels->cell;
  const MusterPoint middle = muster_point_step (
    self->walkable->origin, (MusterPoint){ .x = column + 0.5, .z = row + 0.5 }, side);
  g_autoptr (GArray) triangles = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autofree float *corners = NULL;
  g_autofree guint8 *is_ground = NULL;

  if (g_cancellable_is_cancelled (self->cancellable))
    return;
  muster_surfaces_list_near (self->surfaces, middle, middle,
                             side / 2 + (double) voxels->border * voxels->cell, triangles);
  if (triangles->len == 0)
    return;
  corners = g_new (float, 9 * (gsize) triangles->len);
  is_ground = g_new (guint8, triangles->len);
  for (gsize i = 0; i < triangles->len; i++) {
    const guint32 triangle = g_array_index (triangles, guint32, i);

    is_ground[i] = muster_solid_get_normal (solid, triangle).y > self->least_upness;
    for (gsize k = 0; k < 3; k++)
      to_floats (self->walkable, muster_solid_get_corner (solid, triangle, (guint) k),
                 corners + 9 * i + 3 * k);
  }
  if (!muster_navmesh_add_tile (self->walkable->navmesh, column, row, corners, is_ground,
                                (int) triangles->len))
    g_atomic_int_set (&self->has_failed, TRUE);
}

MusterWalkable *
muster_walkable_build (const MusterSurfaces *surfaces, const MusterWalker *walker, MusterBox region,
                       GCancellable *cancellable, GError **error)
{
  const MusterPoint size = muster_point_subtract (region.max, region.min);
  g_autoptr (MusterWalkable) self = g_new0 (MusterWalkable, 1);
  Building building = { .walkable = self,
                        .surfaces = surfaces,
                        .least_upness = muster_walker_get_least_upness (walker),
                        .cancellable = cancellable };
  double side;

  choose_voxels (self, walker, fmax (size.x, size.z));
  side = (double) self->voxels.tile * self->voxels.cell;
  self->origin =
    (MusterPoint){ region.min.x, floor (muster_surfaces_get_solid (surfaces)->bounds.min.y),
                   region.min.z };
  self->navmesh = muster_navmesh_new (&self->voxels);
  building.n_columns = (guint) fmax (ceil (size.x / side), 1);
  muster_parallel_for (building.n_columns * (guint) fmax (ceil (size.z / side), 1), build_tile,
                       &building);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  if (building.has_failed) {
    muster_fail (error, MUSTER_ERROR_LIMIT,
                 _ ("The scene is too intricate to find its walkable surface"));
    return NULL;
  }
  return g_steal_pointer (&self);
}

void
muster_walkable_free (MusterWalkable *self)
{
  muster_navmesh_free (self->navmesh);
  g_free (self);
}

double
muster_walkable_get_grain (const MusterWalkable *self)
{
  return self->voxels.cell;
}

gboolean
muster_walkable_is_coarse (const MusterWalkable *self)
{
  return self->is_coarse;
}

GArray *
muster_walkable_find_way (const MusterWalkable *self, MusterPoint from, MusterPoint to)
{
  /* The surface keeps the radius from all edges, and a voxel or two more. */
  const float aside = (float) self->voxels.border * self->voxels.cell,
              reach[] = { aside, 2 * (float) self->voxels.climb * self->voxels.layer, aside };
  g_autoptr (GArray) floats = NULL;
  float start[3], end[3];
  GArray *bends;

  to_floats (self, from, start);
  to_floats (self, to, end);
  floats = muster_navmesh_find_way (self->navmesh, start, end, reach);
  if (floats == NULL)
    return NULL;
  bends = g_array_new (FALSE, FALSE, sizeof (MusterPoint));
  for (guint i = 0; i < floats->len / 3; i++) {
    const MusterPoint bend = to_point (self, floats, i);

    g_array_append_val (bends, bend);
  }
  return bends;
}

MusterSolid *
muster_walkable_to_solid (const MusterWalkable *self)
{
  g_autoptr (GArray) floats = muster_navmesh_list_triangles (self->navmesh);
  MusterSolid *solid = muster_solid_new ();

  for (guint i = 0; i < floats->len / 3; i++) {
    muster_solid_add_vertex (solid, to_point (self, floats, i));
    if (i % 3 == 2)
      g_array_append_vals (solid->triangles, &(MusterTriangle){ { i - 2, i - 1, i } }, 1);
  }
  return solid;
}
