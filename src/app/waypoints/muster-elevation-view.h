/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* MusterElevationView charts the heights and speeds along the selected path, above the scene's
 * ground. The user can drag the heights.
 *
 * Property: "file", which is set once. */
#define MUSTER_TYPE_ELEVATION_VIEW (muster_elevation_view_get_type ())
G_DECLARE_FINAL_TYPE (MusterElevationView, muster_elevation_view, MUSTER, ELEVATION_VIEW, AdwBin)

G_END_DECLS
