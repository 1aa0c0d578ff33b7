/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-navmesh.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <mutex>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>
#include <vector>

namespace
{

/* Detour has 22 bits for the number of a tile and that of a polygon in it. */
constexpr int max_polygons = (1 << 22) / MUSTER_NAVMESH_MAX_TILES;
constexpr int max_search_nodes = 65535;
/* In voxels: how far an outline may stray from the voxels, and how far apart heights are sampled.
 */
constexpr float outline_error = 1.1F, sample_distance = 8;

template <typename T> using Owned = std::unique_ptr<T, void (*) (T *)>;

}

struct _MusterNavmesh {
  MusterVoxels voxels;
  Owned<dtNavMesh> mesh{ dtAllocNavMesh (), dtFreeNavMesh };
  std::mutex lock;
};

namespace
{

bool
rasterize (rcContext *context, const MusterVoxels &voxels, int column, int row,
           const float *corners, const guint8 *is_ground, int n_triangles,
           rcCompactHeightfield *open)
{
  const int side = voxels.tile + 2 * voxels.border;
  const Owned<rcHeightfield> solid{ rcAllocHeightfield (), rcFreeHeightField };
  std::vector<unsigned char> areas (is_ground, is_ground + n_triangles);
  float min[3], max[3];

  for (unsigned char &area : areas)
    area = area != 0 ? RC_WALKABLE_AREA : RC_NULL_AREA;
  rcCalcBounds (corners, 3 * n_triangles, min, max);
  /* Half a layer keeps floors of round heights off the boundaries between layers. */
  min[1] = (std::floor (min[1] / voxels.layer) - 0.5F) * voxels.layer;
  max[1] += voxels.layer;
  min[0] = static_cast<float> (column * voxels.tile - voxels.border) * voxels.cell;
  min[2] = static_cast<float> (row * voxels.tile - voxels.border) * voxels.cell;
  max[0] = min[0] + static_cast<float> (side) * voxels.cell;
  max[2] = min[2] + static_cast<float> (side) * voxels.cell;
  if (!rcCreateHeightfield (context, *solid, side, side, min, max, voxels.cell, voxels.layer) ||
      !rcRasterizeTriangles (context, corners, areas.data (), n_triangles, *solid, voxels.climb))
    return false;
  rcFilterLowHangingWalkableObstacles (context, voxels.climb, *solid);
  rcFilterWalkableLowHeightSpans (context, voxels.height, *solid);
  return rcBuildCompactHeightfield (context, voxels.height, voxels.climb, *solid, *open) &&
         rcErodeWalkableArea (context, voxels.radius, *open);
}

bool
attach (MusterNavmesh *self, int column, int row, const rcPolyMesh &mesh,
        const rcPolyMeshDetail &detail)
{
  const MusterVoxels &voxels = self->voxels;
  const std::vector<unsigned short> flags (mesh.npolys, 1);
  dtNavMeshCreateParams tile{};
  unsigned char *data = nullptr;
  int size = 0;

  tile.verts = mesh.verts;
  tile.vertCount = mesh.nverts;
  tile.polys = mesh.polys;
  tile.polyFlags = flags.data ();
  tile.polyAreas = mesh.areas;
  tile.polyCount = mesh.npolys;
  tile.nvp = mesh.nvp;
  tile.detailMeshes = detail.meshes;
  tile.detailVerts = detail.verts;
  tile.detailVertsCount = detail.nverts;
  tile.detailTris = detail.tris;
  tile.detailTriCount = detail.ntris;
  tile.tileX = column;
  tile.tileY = row;
  rcVcopy (tile.bmin, mesh.bmin);
  rcVcopy (tile.bmax, mesh.bmax);
  tile.walkableHeight = static_cast<float> (voxels.height) * voxels.layer;
  tile.walkableRadius = static_cast<float> (voxels.radius) * voxels.cell;
  tile.walkableClimb = static_cast<float> (voxels.climb) * voxels.layer;
  tile.cs = voxels.cell;
  tile.ch = voxels.layer;
  if (mesh.npolys > max_polygons || !dtCreateNavMeshData (&tile, &data, &size))
    return false;

  const std::lock_guard<std::mutex> guard (self->lock);

  if (dtStatusSucceed (self->mesh->addTile (data, size, DT_TILE_FREE_DATA, 0, nullptr)))
    return true;
  dtFree (data);
  return false;
}

void
append_triangles (GArray *points, const dtMeshTile &tile, int position)
{
  const dtPoly &polygon = tile.polys[position];
  const dtPolyDetail &detail = tile.detailMeshes[position];

  for (size_t i = 0; i < detail.triCount; i++) {
    for (size_t k = 0; k < 3; k++) {
      const size_t corner = tile.detailTris[4 * (detail.triBase + i) + k];

      g_array_append_vals (
        points,
        corner < polygon.vertCount
          ? &tile.verts[size_t{ 3 } * polygon.verts[corner]]
          : &tile.detailVerts[3 * (detail.vertBase + corner - polygon.vertCount)],
        3);
    }
  }
}

}

MusterNavmesh *
muster_navmesh_new (const MusterVoxels *voxels)
{
  auto *self = new MusterNavmesh ();
  dtNavMeshParams layout{};

  self->voxels = *voxels;
  layout.tileWidth = layout.tileHeight = static_cast<float> (voxels->tile) * voxels->cell;
  layout.maxTiles = MUSTER_NAVMESH_MAX_TILES;
  layout.maxPolys = max_polygons;
  self->mesh->init (&layout);
  return self;
}

void
muster_navmesh_free (MusterNavmesh *self)
{
  delete self;
}

gboolean
muster_navmesh_add_tile (MusterNavmesh *self, int column, int row, const float *corners,
                         const guint8 *is_ground, int n_triangles)
{
  const MusterVoxels &voxels = self->voxels;
  const Owned<rcCompactHeightfield> open{ rcAllocCompactHeightfield (), rcFreeCompactHeightfield };
  const Owned<rcContourSet> outlines{ rcAllocContourSet (), rcFreeContourSet };
  const Owned<rcPolyMesh> mesh{ rcAllocPolyMesh (), rcFreePolyMesh };
  const Owned<rcPolyMeshDetail> detail{ rcAllocPolyMeshDetail (), rcFreePolyMeshDetail };
  rcContext context (false);

  if (!rasterize (&context, voxels, column, row, corners, is_ground, n_triangles, open.get ()) ||
      !rcBuildRegionsMonotone (&context, *open, voxels.border, 0, voxels.tile * voxels.tile) ||
      !rcBuildContours (&context, *open, outline_error, 0, *outlines))
    return FALSE;
  if (outlines->nconts == 0)
    return TRUE;
  if (!rcBuildPolyMesh (&context, *outlines, DT_VERTS_PER_POLYGON, *mesh))
    return FALSE;
  return mesh->npolys == 0 ||
         (rcBuildPolyMeshDetail (&context, *mesh, *open, sample_distance * voxels.cell,
                                 4 * voxels.layer, *detail) &&
          attach (self, column, row, *mesh, *detail));
}

GArray *
muster_navmesh_find_way (const MusterNavmesh *self, const float *from, const float *to,
                         const float *reach)
{
  const Owned<dtNavMeshQuery> query{ dtAllocNavMeshQuery (), dtFreeNavMeshQuery };
  const dtQueryFilter filter;
  std::vector<dtPolyRef> polygons (max_search_nodes);
  dtPolyRef first = 0, last = 0;
  float start[3], end[3];
  int count = 0, n_points = 0;

  if (dtStatusFailed (query->init (self->mesh.get (), max_search_nodes)))
    return nullptr;
  query->findNearestPoly (from, reach, &filter, &first, start);
  query->findNearestPoly (to, reach, &filter, &last, end);
  if (first == 0 || last == 0)
    return nullptr;
  query->findPath (first, last, start, end, &filter, polygons.data (), &count, max_search_nodes);
  if (count == 0 || polygons[count - 1] != last)
    return nullptr;

  std::vector<float> points (size_t{ 3 } * (count + 2));

  query->findStraightPath (start, end, polygons.data (), count, points.data (), nullptr, nullptr,
                           &n_points, count + 2);
  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (float)), points.data (),
                              3 * n_points);
}

GArray *
muster_navmesh_list_triangles (const MusterNavmesh *self)
{
  const dtNavMesh &mesh = *self->mesh;
  GArray *points = g_array_new (FALSE, FALSE, sizeof (float));

  for (int i = 0; i < mesh.getMaxTiles (); i++) {
    const dtMeshTile &tile = *mesh.getTile (i);

    for (int k = 0; tile.header != nullptr && k < tile.header->polyCount; k++)
      append_triangles (points, tile, k);
  }
  return points;
}
