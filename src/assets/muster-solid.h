/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-placement.h"

G_BEGIN_DECLS

/* A MusterSolid holds the triangles of one mesh or of a whole scene, without materials. Once it is
 * shared it never changes, and any thread may read it. */

#define MUSTER_SOLID_MAX_VERTICES 4000000
#define MUSTER_SOLID_MAX_TRIANGLES 2000000

typedef struct {
  float x, y, z;
} MusterVertex;

/* The corners are indices into the vertices, anticlockwise as seen from the front. */
typedef struct {
  guint32 corners[3];
} MusterTriangle;

typedef struct {
  GArray *vertices;  /* of MusterVertex, all finite */
  GArray *triangles; /* of MusterTriangle */
  MusterBox bounds;  /* of the vertices */
} MusterSolid;

MusterSolid *muster_solid_new (void);
/* Makes a cube with edges of @size, whose bottom face is centred on the origin. */
MusterSolid *muster_solid_new_cube (double size);
MusterSolid *muster_solid_ref (const MusterSolid *self);
void muster_solid_unref (MusterSolid *self);

void muster_solid_add_vertex (MusterSolid *self, MusterPoint point);
/* Adds @other, transformed by @placement. Fails, and adds nothing, if that would exceed a limit. */
gboolean muster_solid_add_placed (MusterSolid *self, const MusterSolid *other,
                                  const MusterPlacement *placement);

static inline MusterPoint
muster_solid_get_corner (const MusterSolid *self, guint triangle, guint corner)
{
  const guint32 position =
    g_array_index (self->triangles, MusterTriangle, triangle).corners[corner];
  const MusterVertex vertex = g_array_index (self->vertices, MusterVertex, position);

  return (MusterPoint){ vertex.x, vertex.y, vertex.z };
}

/* Returns the unit normal, or a zero vector for a triangle with no area. */
MusterPoint muster_solid_get_normal (const MusterSolid *self, guint triangle);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterSolid, muster_solid_unref)

G_END_DECLS
