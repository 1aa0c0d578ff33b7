/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A MusterNavmesh is a surface of Recast's, made in square tiles, on which Detour finds ways. This
 * is the only class that knows those libraries. A point is three floats, and the first tile starts
 * at the origin. */
typedef struct _MusterNavmesh MusterNavmesh;

#define MUSTER_NAVMESH_MAX_TILES 4096

typedef struct {
  float cell, layer; /* the width and the height of a voxel, in metres */
  /* The rest are in voxels. */
  int tile, border; /* the side of a tile, and how far beyond that its triangles must be given */
  int height, climb, radius;
} MusterVoxels;

MusterNavmesh *muster_navmesh_new (const MusterVoxels *voxels);
void muster_navmesh_free (MusterNavmesh *self);

/* Adds the tile that these triangles make. @corners has three points for each, and @is_ground a
 * flag. Several threads may do this at once. Returns FALSE if the tile is too intricate. */
gboolean muster_navmesh_add_tile (MusterNavmesh *self, int column, int row, const float *corners,
                                  const guint8 *is_ground, int n_triangles);

/* Finds a short way between the places of the surface that are nearest to @from and @to, within
 * @reach on each axis. Returns: (transfer full) (nullable): of float: the points where it bends,
 * with both ends. */
GArray *muster_navmesh_find_way (const MusterNavmesh *self, const float *from, const float *to,
                                 const float *reach);
/* Returns: (transfer full): of float: three points for each triangle of the surface. */
GArray *muster_navmesh_list_triangles (const MusterNavmesh *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterNavmesh, muster_navmesh_free)

G_END_DECLS
