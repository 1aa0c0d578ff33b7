/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* MusterSceneDialog lets the user choose a waypoint file's scene and mesh folders. Each change
 * takes effect at once, as an undo step. */
#define MUSTER_TYPE_SCENE_DIALOG (muster_scene_dialog_get_type ())
G_DECLARE_FINAL_TYPE (MusterSceneDialog, muster_scene_dialog, MUSTER, SCENE_DIALOG,
                      AdwPreferencesWindow)

void muster_show_scene_dialog (GtkWidget *near, MusterWaypointFile *file);

G_END_DECLS
