/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-painter.h"
#include "muster-view3d-tool.h"

G_BEGIN_DECLS

/* What lies flat on the 3D view, and so keeps its size and is never hidden: waypoints, labels,
 * lights, conflicts' pins, the handle and a drag. Of @painting's view, only the size counts. */
void muster_paint_view3d_overlay (const MusterPainting *painting, const MusterView3dTool *tool,
                                  cairo_t *cr);

G_END_DECLS
