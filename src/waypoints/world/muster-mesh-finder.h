/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-watch.h"

G_BEGIN_DECLS

/* A MusterMeshFinder finds the file for a mesh's name. Digital Spaces runs on Windows, so a name
 * may have backslashes, a folder from another machine, or a different case than the file. */
typedef struct _MusterMeshFinder MusterMeshFinder;

/* @folders and @sources must outlive the finder. It adds the paths that it tries to @sources. */
MusterMeshFinder *muster_mesh_finder_new (const char *const *folders, GArray *sources);
void muster_mesh_finder_free (MusterMeshFinder *self);
/* Returns: (transfer full) (nullable) */
char *muster_mesh_finder_find (MusterMeshFinder *self, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterMeshFinder, muster_mesh_finder_free)

G_END_DECLS
