/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-watch.h"

G_BEGIN_DECLS

/* Finds the file for a mesh's name. Digital Spaces runs on Windows, so a name may have backslashes,
 * a folder of another machine, or capitals that the file has not. */
typedef struct _MusterMeshFinder MusterMeshFinder;

/* Both must outlive it. The places that it tries are added to @sources. */
MusterMeshFinder *muster_mesh_finder_new (const char *const *folders, GArray *sources);
void muster_mesh_finder_free (MusterMeshFinder *self);
/* Returns: (transfer full) (nullable) */
char *muster_mesh_finder_find (MusterMeshFinder *self, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterMeshFinder, muster_mesh_finder_free)

G_END_DECLS
