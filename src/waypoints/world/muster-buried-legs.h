/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

#include "muster-world.h"

G_BEGIN_DECLS

/* A MusterBuriedStretch is a part of a path's leg that lies inside the scene's solid geometry,
 * such as a wall or a hill. */
typedef struct {
  MusterPoint from, to;
} MusterBuriedStretch;

/* Lists the buried stretches of the paths that are not hidden. A leg on the ground, or just under
 * it, is not buried. The work is limited, so a huge file in a dense scene may be covered in part.
 * Returns: (transfer full): of MusterBuriedStretch. */
GArray *muster_world_list_buried_stretches (const MusterWorld *self,
                                            const MusterPathGeometry *geometry);
/* Does the same in a thread. */
void muster_world_list_buried_stretches_async (const MusterWorld *self,
                                               const MusterPathGeometry *geometry,
                                               GCancellable *cancellable,
                                               GAsyncReadyCallback callback, gpointer data);
/* Returns: (transfer full) (nullable): of MusterBuriedStretch, or NULL if it was cancelled. */
GArray *muster_world_list_buried_stretches_finish (GAsyncResult *result);

G_END_DECLS
