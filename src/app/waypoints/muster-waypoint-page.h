/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-page.h"
#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* MusterWaypointPage is the editor of a waypoint file, with an outline, a canvas, a 3D view and a
 * form. */
#define MUSTER_TYPE_WAYPOINT_PAGE (muster_waypoint_page_get_type ())
G_DECLARE_FINAL_TYPE (MusterWaypointPage, muster_waypoint_page, MUSTER, WAYPOINT_PAGE, MusterPage)

MusterPage *muster_waypoint_page_new (MusterDocument *document);

G_END_DECLS
