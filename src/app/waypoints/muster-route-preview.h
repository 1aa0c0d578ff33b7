/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-route.h"

G_BEGIN_DECLS

/* MusterRoutePreview shows a route as it will be imported: from above, and its first waypoints. */
#define MUSTER_TYPE_ROUTE_PREVIEW (muster_route_preview_get_type ())
G_DECLARE_FINAL_TYPE (MusterRoutePreview, muster_route_preview, MUSTER, ROUTE_PREVIEW, GtkBox)

/* @route (nullable) must stay valid until the next call. */
void muster_route_preview_show (MusterRoutePreview *self, const MusterRoute *route);

G_END_DECLS
