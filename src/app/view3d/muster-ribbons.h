/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-painter.h"
#include "muster-renderer.h"

G_BEGIN_DECLS

/* The flat shapes of the 3D view, as triangles for muster_renderer_draw_paint(). All return
 * (transfer full). @width is that of a ribbon, in metres. */

/* A ribbon for each leg, with arrows that point the way. */
GBytes *muster_ribbons_make_paths (const MusterPainting *painting, double width);
/* What lies under each agent at @time: its heading, and its radius, which is red in a conflict. */
GBytes *muster_ribbons_make_agents (const MusterPainting *painting, double width, double time);
/* Lines, and no triangles: from each waypoint to the ground, and along each leg, since a ribbon has
 * no thickness to show from the side. */
GBytes *muster_ribbons_make_lines (const MusterPainting *painting);

G_END_DECLS
