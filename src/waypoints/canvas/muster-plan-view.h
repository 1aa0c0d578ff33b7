/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <cairo.h>

#include "muster-canvas-transform.h"
#include "muster-world.h"

G_BEGIN_DECLS

/* A scene from above, as a map: the higher a surface, the more ink it has, with a line where the
 * height jumps and a cross at each node. Paper shows through all of it. Any thread may call it.
 * The picture has @density pixels a side for each of @view.
 * Returns: (transfer full) */
cairo_surface_t *muster_plan_view_render (const MusterWorld *world,
                                          const MusterCanvasTransform *view, double density,
                                          MusterColor ink);

G_END_DECLS
