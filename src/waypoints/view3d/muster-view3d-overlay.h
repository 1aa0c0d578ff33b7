/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-painter.h"
#include "muster-view3d-tool.h"

G_BEGIN_DECLS

/* The 3D view's overlay is drawn in 2D on top of it, so it keeps its size and is never hidden. It
 * has the waypoints, labels, lights, conflict pins, lift handle and current drag. Only the width
 * and height of @painting's view are used. */
void muster_paint_view3d_overlay (const MusterPainting *painting, const MusterView3dTool *tool,
                                  gboolean has_handle, cairo_t *cr);

G_END_DECLS
