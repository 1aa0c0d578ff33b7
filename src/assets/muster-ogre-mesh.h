/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-solid.h"

G_BEGIN_DECLS

/* Reads the shape and the materials' names from an OGRE .mesh file, of version 1.30 to 1.100 and
 * either byte order. Bones and levels of detail are passed over. */

/* No count, length or index in the data is trusted.
 * Returns: (transfer full) */
MusterSolid *muster_ogre_mesh_parse (const guint8 *data, gsize size, GError **error);
/* Returns: (transfer full) */
MusterSolid *muster_ogre_mesh_load (const char *path, GError **error);

G_END_DECLS
