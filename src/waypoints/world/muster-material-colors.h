/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-color.h"
#include "muster-watch.h"

G_BEGIN_DECLS

/* MusterMaterialColors gives each of a world's materials one colour, from the .material scripts
 * and the textures in the folders of its meshes. It never changes. */
typedef struct _MusterMaterialColors MusterMaterialColors;

/* Looks up the materials in the set @names, and adds the files that it reads to @sources. It
 * reuses from @previous (nullable) the textures that are unchanged on disk.
 * Returns: (transfer full) */
MusterMaterialColors *muster_material_colors_load (GHashTable *names, const char *const *folders,
                                                   GArray *sources,
                                                   const MusterMaterialColors *previous);
void muster_material_colors_free (MusterMaterialColors *self);

/* Returns: (transfer none) (nullable): the colour of the material @name (nullable). */
const MusterColor *muster_material_colors_find (const MusterMaterialColors *self, const char *name);
/* Checks whether the materials that both have looked up got the same colours. */
gboolean muster_material_colors_agree (const MusterMaterialColors *a,
                                       const MusterMaterialColors *b);

G_END_DECLS
