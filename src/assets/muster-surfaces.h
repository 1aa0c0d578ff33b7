/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-solid.h"

G_BEGIN_DECLS

/* MusterSurfaces keeps a solid's triangles in a tree of bounding boxes, so that a ray need not be
 * tested against every triangle. */
typedef struct _MusterSurfaces MusterSurfaces;

MusterSurfaces *muster_surfaces_new (const MusterSolid *solid);
MusterSurfaces *muster_surfaces_ref (const MusterSurfaces *self);
void muster_surfaces_unref (MusterSurfaces *self);
const MusterSolid *muster_surfaces_get_solid (const MusterSurfaces *self);

/* Finds the first @place where @ray hits a surface flat enough to stand on. Walls are ignored. */
gboolean muster_surfaces_find_floor (const MusterSurfaces *self, MusterRay ray, MusterPoint *place);
/* Finds the ground's @height for @place: the floor under it, or the top of what it is buried in.
 * The search never passes a ceiling, so a place under a bridge stays there. Fails with no floor. */
gboolean muster_surfaces_find_ground (const MusterSurfaces *self, MusterPoint place,
                                      double *height);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterSurfaces, muster_surfaces_unref)

G_END_DECLS
