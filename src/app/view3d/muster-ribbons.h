/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-buried-legs.h"
#include "muster-painter.h"
#include "muster-renderer.h"

G_BEGIN_DECLS

/* These functions build the flat shapes of the 3D view, as triangles for
 * muster_renderer_draw_paint(). All return (transfer full). @width is a ribbon's width in
 * metres. */

/* Builds a ribbon for each leg of a path, with arrows in the direction of travel. */
GBytes *muster_ribbons_make_paths (const MusterPainting *painting, double width);
/* Builds a tint over the walkable @surface. */
GBytes *muster_ribbons_make_walkable (const MusterSolid *surface);
/* Builds warning stripes over each MusterBuriedStretch in @buried. */
GBytes *muster_ribbons_make_warnings (const GArray *buried, double width);
/* Builds the marks under each agent at @time: an arrow for its heading, and a disc for its radius,
 * which is red during a conflict. */
GBytes *muster_ribbons_make_agents (const MusterPainting *painting, double width, double time);
/* Builds lines instead of triangles: one from each waypoint to the ground, and one along each leg,
 * since a flat ribbon is invisible from the side. */
GBytes *muster_ribbons_make_lines (const MusterPainting *painting);

G_END_DECLS
