/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

#include "muster-point.h"

G_BEGIN_DECLS

/* Lays the globe flat around a place on it, on the ellipsoid of WGS 84. In both points, X is the
 * longitude and Z the latitude, in degrees. */

/* Returns @place in metres, with X to the east of @origin and Z to its south. It keeps its height.
 */
MusterPoint muster_globe_flatten (MusterPoint place, MusterPoint origin);
/* Returns the straight distance in metres between two places at sea level. */
double muster_globe_measure (MusterPoint a, MusterPoint b);
gboolean muster_globe_check_place (MusterPoint place, GError **error);

G_END_DECLS
