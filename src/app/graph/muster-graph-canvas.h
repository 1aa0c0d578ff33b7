/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-diagram-painter.h"

G_BEGIN_DECLS

/* MusterGraphCanvas shows a diagram, scrolled and zoomed, with its selection. It belongs in a
 * GtkScrolledWindow. Places are in the widget's own coordinates.
 *
 * Signal "changed": the diagram, the selection or the source of the new arrow has changed. */
#define MUSTER_TYPE_GRAPH_CANVAS (muster_graph_canvas_get_type ())
G_DECLARE_FINAL_TYPE (MusterGraphCanvas, muster_graph_canvas, MUSTER, GRAPH_CANVAS, GtkWidget)

/* Shows @catalog with its @prospects; both are nullable. The selection and the zoom stay, unless
 * the canvas showed nothing before. */
void muster_graph_canvas_show (MusterGraphCanvas *self, MusterCatalog *catalog, GArray *prospects);
/* Returns: (nullable) */
const MusterDiagram *muster_graph_canvas_get_diagram (MusterGraphCanvas *self);
MusterDiagramPainter *muster_graph_canvas_get_painter (MusterGraphCanvas *self);

MusterGraphSpot muster_graph_canvas_get_selected (MusterGraphCanvas *self);
void muster_graph_canvas_select (MusterGraphCanvas *self, MusterGraphSpot spot);
/* Scrolls until the selection is in view. With @legibly, it also zooms in until names can be read.
 */
void muster_graph_canvas_reveal (MusterGraphCanvas *self, gboolean legibly);
MusterGraphSpot muster_graph_canvas_pick (MusterGraphCanvas *self, double x, double y);
/* Returns where the selection is, or the canvas's middle if there is none. */
GdkRectangle muster_graph_canvas_locate (MusterGraphCanvas *self);

/* Returns the item that a new arrow is being drawn from, or MUSTER_NO_ITEM. */
guint muster_graph_canvas_get_source (MusterGraphCanvas *self);
void muster_graph_canvas_set_source (MusterGraphCanvas *self, guint item);
/* Ends the new arrow at a place, until the next selection takes it along. */
void muster_graph_canvas_aim (MusterGraphCanvas *self, double x, double y);

void muster_graph_canvas_scroll (MusterGraphCanvas *self, double dx, double dy);
/* Zooms by @factor, and keeps what is at the place where it is. */
void muster_graph_canvas_zoom (MusterGraphCanvas *self, double factor, double x, double y);
void muster_graph_canvas_fit (MusterGraphCanvas *self);

G_END_DECLS
