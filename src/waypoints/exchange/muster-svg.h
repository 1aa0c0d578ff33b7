/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-route.h"

G_BEGIN_DECLS

/* Reads the shown paths, polylines, polygons and lines of the SVG drawing whose element is @root.
 * Each of its units is so many @metres, and its Y is the plan's Z. Returns: (transfer full) */
MusterRoute *muster_route_read_svg (const MusterNode *root, double metres, GError **error);

G_END_DECLS
