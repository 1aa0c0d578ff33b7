/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

#include "muster-surfaces.h"
#include "muster-walker.h"

G_BEGIN_DECLS

/* A MusterWalkable is the surface that a walker can stand on, within a region of a scene. It is
 * made of voxels, so it is only as exact as those, and they grow with the region. */
typedef struct _MusterWalkable MusterWalkable;

/* Only X and Z of @region count. This can take seconds, and any thread may call it. @cancellable is
 * nullable. Returns: (transfer full) */
MusterWalkable *muster_walkable_build (const MusterSurfaces *surfaces, const MusterWalker *walker,
                                       MusterBox region, GCancellable *cancellable, GError **error);
void muster_walkable_free (MusterWalkable *self);

/* Returns the width of a voxel, in metres. */
double muster_walkable_get_grain (const MusterWalkable *self);
/* Checks whether the region was too large for voxels of the usual size. */
gboolean muster_walkable_is_coarse (const MusterWalkable *self);
/* Returns: (transfer full) (nullable): of MusterPoint: where a short way bends, from about @from to
 * about @to. */
GArray *muster_walkable_find_way (const MusterWalkable *self, MusterPoint from, MusterPoint to);
/* Returns: (transfer full) */
MusterSolid *muster_walkable_to_solid (const MusterWalkable *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterWalkable, muster_walkable_free)

G_END_DECLS
