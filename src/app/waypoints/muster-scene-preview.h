/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-playback.h"
#include "muster-waypoint-file.h"

G_BEGIN_DECLS

/* The paths and the moving agents in 3D, each dressed as its unit if it has one.
 *
 * Properties: "file" and "playback", which are set once. */
#define MUSTER_TYPE_SCENE_PREVIEW (muster_scene_preview_get_type ())
G_DECLARE_FINAL_TYPE (MusterScenePreview, muster_scene_preview, MUSTER, SCENE_PREVIEW, AdwBin)

G_END_DECLS
