/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-painter.h"
#include "muster-tool.h"

G_BEGIN_DECLS

/* MusterCanvasLayers draws the canvas's paths and agents from cached textures, so that panning,
 * playing and dragging stay cheap however many items are not moving. */
typedef struct _MusterCanvasLayers MusterCanvasLayers;

/* @widget is what the layers are drawn in, and must outlast them. */
MusterCanvasLayers *muster_canvas_layers_new (GtkWidget *widget);
void muster_canvas_layers_free (MusterCanvasLayers *self);
/* Draws the agents as they are at @time, and the gesture of @tool. @shape is nullable. */
void muster_canvas_layers_draw (MusterCanvasLayers *self, GtkSnapshot *snapshot,
                                const MusterPainting *painting, double time, const MusterTool *tool,
                                const GPtrArray *shape);
/* Drops the cached layers. With @all, also drops the agents' sprites, which depend only on the
 * style. */
void muster_canvas_layers_drop (MusterCanvasLayers *self, gboolean all);

G_END_DECLS
