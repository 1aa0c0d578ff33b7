/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Which cells of a view are taken, so that labels and marks keep out of each other's way. */

#pragma once

#include "muster-painter.h"

G_BEGIN_DECLS

typedef struct {
  guint8 *cells;
  int columns, rows, size;
} MusterOccupancy;

/* @size is that of a cell, in pixels. */
MusterOccupancy muster_occupancy_new (const MusterCanvasTransform *view, int size);
void muster_occupancy_clear (MusterOccupancy *self);
/* Takes the rectangle if it is free, or with @force in any case. */
gboolean muster_occupancy_take (MusterOccupancy *self, double x, double y, double width,
                                double height, gboolean force);

/* Paints @text about @gap from @at, unless there is no free place. */
void muster_paint_label_near (const MusterPainting *painting, cairo_t *cr, MusterOccupancy *taken,
                              PangoLayout *layout, const char *text, MusterPixel at, double gap);
/* The names of the meshes that are missing. */
void muster_paint_prop_labels (const MusterPainting *self, cairo_t *cr, MusterOccupancy *taken,
                               PangoLayout *layout);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MusterOccupancy, muster_occupancy_clear)

G_END_DECLS
