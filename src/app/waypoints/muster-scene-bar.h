/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-view-aids.h"

G_BEGIN_DECLS

/* MusterSceneBar lies below the views of a file with a scene. It offers Route Around while the user
 * draws, and the height at which the plan is cut. It is hidden while it has nothing to offer. */
#define MUSTER_TYPE_SCENE_BAR (muster_scene_bar_get_type ())
G_DECLARE_FINAL_TYPE (MusterSceneBar, muster_scene_bar, MUSTER, SCENE_BAR, GtkBox)

/* Connects the bar to @file and its @aids. Call it only once. */
void muster_scene_bar_follow (MusterSceneBar *self, MusterWaypointFile *file, MusterViewAids *aids);
void muster_scene_bar_set_drawing (MusterSceneBar *self, gboolean is_drawing);

G_END_DECLS
