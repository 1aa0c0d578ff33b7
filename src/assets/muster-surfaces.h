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

/* Returns the height of the highest face that is not above @place, and whose normal has a Y above
 * @least_upness. Returns -INFINITY if there is none. */
double muster_surfaces_find_below (const MusterSurfaces *self, MusterPoint place,
                                   double least_upness);

/* Appends to @triangles (of guint32) at least those that lie above or below the line @from @to, or
 * within @reach of that on the plan. */
void muster_surfaces_list_near (const MusterSurfaces *self, MusterPoint from, MusterPoint to,
                                double reach, GArray *triangles);

/* A MusterLinePart is a part of a line. Its ends are shares of the line's length. */
typedef struct {
  double start, end;
} MusterLinePart;

/* Lists the parts of the line @from @to that are inside the solid. The solid need not be closed:
 * a wall may lack its top or its bottom, and what is under the ground is inside too. Each box and
 * triangle that is tested takes one from *@tests_left, and the list is incomplete once that is 0.
 * Returns: (transfer full): of MusterLinePart, in order. */
GArray *muster_surfaces_list_inside (const MusterSurfaces *self, MusterPoint from, MusterPoint to,
                                     gint64 *tests_left);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterSurfaces, muster_surfaces_unref)

G_END_DECLS
