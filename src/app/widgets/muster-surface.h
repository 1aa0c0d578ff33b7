/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* MusterSurface is a focusable widget that its owner draws with render nodes.
 * Signal "draw" (GtkSnapshot *).
 * Signal "resized". */
#define MUSTER_TYPE_SURFACE (muster_surface_get_type ())
G_DECLARE_FINAL_TYPE (MusterSurface, muster_surface, MUSTER, SURFACE, GtkWidget)

G_END_DECLS
