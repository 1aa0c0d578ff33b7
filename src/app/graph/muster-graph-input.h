/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-graph-canvas.h"

G_BEGIN_DECLS

/* The graph's input turns the pointer and the arrow keys into a canvas's selection, view and new
 * arrow. A double click activates "graph.open", and so does the end of a new arrow. */

#define MUSTER_GRAPH_ZOOM_STEP 1.25

/* Adds the controllers to @canvas, which owns them. */
void muster_graph_input_install (MusterGraphCanvas *canvas);

G_END_DECLS
