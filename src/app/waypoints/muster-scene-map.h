/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-painter.h"

G_BEGIN_DECLS

/* A MusterSceneMap draws the scene from above, under the canvas's paths. The picture is rendered in
 * a thread and extends beyond the view, so no frame waits for it. Until a new one is ready, the old
 * one is stretched to fit. */
#define MUSTER_TYPE_SCENE_MAP (muster_scene_map_get_type ())
G_DECLARE_FINAL_TYPE (MusterSceneMap, muster_scene_map, MUSTER, SCENE_MAP, GObject)

/* Draws into @snapshot of @widget, and has @widget redrawn once a new picture is ready. */
void muster_scene_map_draw (MusterSceneMap *self, GtkWidget *widget, GtkSnapshot *snapshot,
                            const MusterPainting *painting);

G_END_DECLS
