/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-playback.h"
#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* A waypoint file in its scene, in 3D, to look at and to edit in.
 *
 * Properties: "file" and "playback", which are set once; "menu", for a secondary click. */
#define MUSTER_TYPE_VIEW3D (muster_view3d_get_type ())
G_DECLARE_FINAL_TYPE (MusterView3d, muster_view3d, MUSTER, VIEW3D, AdwBin)

/* Shows all, or only the selection if there is one. */
void muster_view3d_fit (MusterView3d *self, gboolean selection);
void muster_view3d_take_focus (MusterView3d *self);

G_END_DECLS
