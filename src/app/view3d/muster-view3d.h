/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-playback.h"
#include "muster-sketch.h"
#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* MusterView3d shows a waypoint file and its scene in 3D, and lets the user edit the file there.
 *
 * Properties: "file", "aids" and "playback", which are set once; "menu", for a secondary click. */
#define MUSTER_TYPE_VIEW3D (muster_view3d_get_type ())
G_DECLARE_FINAL_TYPE (MusterView3d, muster_view3d, MUSTER, VIEW3D, AdwBin)

/* Fits the view to the selection if @selection is TRUE and there is one, and else to everything. */
void muster_view3d_fit (MusterView3d *self, gboolean selection);
/* Fits all, from the angles that the view began with. */
void muster_view3d_reset (MusterView3d *self);
/* Makes clicks draw @sketch, or with NULL select again. */
void muster_view3d_set_sketch (MusterView3d *self, MusterSketch *sketch);
void muster_view3d_take_focus (MusterView3d *self);

G_END_DECLS
