/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <cairo.h>

#include "muster-canvas-transform.h"
#include "muster-world.h"

G_BEGIN_DECLS

typedef struct {
  gboolean is_cut; /* if so, what is above @cut is left out */
  double cut;
  const MusterSolid *walkable; /* nullable: is tinted where it shows */
} MusterMapOptions;

/* The tint of the walkable surface, in both views. */
#define MUSTER_WALKABLE_COLOR ((MusterColor){ 0.1, 0.72, 0.78 })

/* A map image is a map of a scene from above: the higher a surface, the more opaque its @ink,
 * with a line where the height jumps and a cross at each node. The picture is translucent, and has
 * @density times the width and height of @view. Any thread may call this.
 * Returns: (transfer full) */
cairo_surface_t *muster_map_image_render (const MusterWorld *world, const MusterMapOptions *options,
                                          const MusterCanvasTransform *view, double density,
                                          MusterColor ink);

G_END_DECLS
