/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-solid.h"

G_BEGIN_DECLS

/* A solid's triangles in a tree of boxes, so that a ray meets them without trying each. */
typedef struct _MusterSurfaces MusterSurfaces;

MusterSurfaces *muster_surfaces_new (const MusterSolid *solid);
MusterSurfaces *muster_surfaces_ref (const MusterSurfaces *self);
void muster_surfaces_unref (MusterSurfaces *self);
const MusterSolid *muster_surfaces_get_solid (const MusterSurfaces *self);

/* The first place where @ray comes down on something to stand on. It passes through walls. */
gboolean muster_surfaces_find_floor (const MusterSurfaces *self, MusterRay ray, MusterPoint *place);
/* The height of the ground for @place: the floor under it, or the top of what it is buried in. It
 * never passes a ceiling, so a place under a bridge stays there. Fails if there is no floor. */
gboolean muster_surfaces_find_ground (const MusterSurfaces *self, MusterPoint place,
                                      double *height);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterSurfaces, muster_surfaces_unref)

G_END_DECLS
