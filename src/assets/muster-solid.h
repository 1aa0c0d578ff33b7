/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-color.h"
#include "muster-placement.h"

G_BEGIN_DECLS

/* A MusterSolid holds the triangles of one mesh or of a whole scene, and their colours. Once it is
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

/* A MusterColorRange is a run of triangles that have a colour of their own. */
typedef struct {
  guint first, count;
  MusterColor color;
} MusterColorRange;

/* A MusterSubmesh is a run of triangles that a mesh's file gives one material. */
typedef struct {
  guint first, count;
  guint position; /* among the file's submeshes, which may include some without triangles */
  char *material;
} MusterSubmesh;

typedef struct {
  GArray *vertices;  /* of MusterVertex, all finite */
  GArray *triangles; /* of MusterTriangle */
  GArray *colors;    /* of MusterColorRange, in order; they need not cover every triangle */
  GArray *submeshes; /* of MusterSubmesh; only a solid that is read from a file has any */
  MusterBox bounds;  /* of the vertices */
} MusterSolid;

MusterSolid *muster_solid_new (void);
/* Makes a cube with edges of @size, whose bottom face is centred on the origin. */
MusterSolid *muster_solid_new_cube (double size);
MusterSolid *muster_solid_ref (const MusterSolid *self);
void muster_solid_unref (MusterSolid *self);

void muster_solid_add_vertex (MusterSolid *self, MusterPoint point);
/* Adds @other with its colours, transformed by @placement. Fails, and adds nothing, if that would
 * exceed a limit. */
gboolean muster_solid_add_placed (MusterSolid *self, const MusterSolid *other,
                                  const MusterPlacement *placement);
/* Colours @count triangles from @first, which must come after all that have a colour so far. */
void muster_solid_add_color (MusterSolid *self, guint first, guint count, MusterColor color);
/* Reorders the triangles, so that those without a colour come first and each colour is one range.
 * Drawing the solid then takes one call for each colour. */
void muster_solid_group_by_color (MusterSolid *self);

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
