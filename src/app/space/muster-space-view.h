/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-playback.h"
#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* A waypoint file in its scene, in 3D, to look at and to edit in.
 *
 * Properties: "file" and "playback", which are set once; "menu", for a secondary click. */
#define MUSTER_TYPE_SPACE_VIEW (muster_space_view_get_type ())
G_DECLARE_FINAL_TYPE (MusterSpaceView, muster_space_view, MUSTER, SPACE_VIEW, AdwBin)

/* Shows all, or only the selection if there is one. */
void muster_space_view_fit (MusterSpaceView *self, gboolean selection);
void muster_space_view_take_focus (MusterSpaceView *self);

G_END_DECLS
