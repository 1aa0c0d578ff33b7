/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-color.h"

G_BEGIN_DECLS

/* MusterOgreMaterials holds the materials of some OGRE .material scripts, as far as they decide
 * the colour of a surface. A material may inherit from one in any of the scripts. */
typedef struct _MusterOgreMaterials MusterOgreMaterials;

/* A MusterOgreMaterial is what the first pass of a material's first technique says. */
typedef struct {
  gboolean has_diffuse;
  MusterColor diffuse; /* white if there is none */
  const char *texture; /* nullable: a file's name, which lives as long as the materials */
} MusterOgreMaterial;

MusterOgreMaterials *muster_ogre_materials_new (void);
void muster_ogre_materials_free (MusterOgreMaterials *self);

/* Adds what can be understood of the script @text. Of two materials with one name, the first
 * counts. */
void muster_ogre_materials_add_script (MusterOgreMaterials *self, const char *text);
/* Returns a material with neither a colour nor a texture if no script has @name. */
MusterOgreMaterial muster_ogre_materials_find (const MusterOgreMaterials *self, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterOgreMaterials, muster_ogre_materials_free)

G_END_DECLS
