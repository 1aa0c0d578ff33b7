/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A MusterOccupancy records which cells of a view are taken, so labels and marks do not overlap. */

#pragma once

#include "muster-canvas-transform.h"

G_BEGIN_DECLS

typedef struct _MusterOccupancy {
  guint8 *cells;
  int columns, rows, size;
  gboolean has_tracks; /* whoever adds the tracks sets this */
  /* What is taken in @below (unowned, nullable) is not free here either. */
  const struct _MusterOccupancy *below;
  MusterPixel below_corner; /* where its top left corner lies in this view */
} MusterOccupancy;

/* @size is the side of a cell, in pixels. */
MusterOccupancy muster_occupancy_new (const MusterCanvasTransform *view, int size);
void muster_occupancy_clear (MusterOccupancy *self);
/* Checks whether the rectangle lies wholly inside the view. */
gboolean muster_occupancy_contains (const MusterOccupancy *self, double x, double y, double width,
                                    double height);
/* Marks the rectangle as taken if it is free, or always with @force. Returns whether it did. */
gboolean muster_occupancy_take (MusterOccupancy *self, double x, double y, double width,
                                double height, gboolean force);
/* A track is a line along which something will move. It takes no cell, but is better avoided. Both
 * of its ends must be in or near the view. */
void muster_occupancy_add_track (MusterOccupancy *self, MusterPixel from, MusterPixel to);
gboolean muster_occupancy_meets_track (const MusterOccupancy *self, double x, double y,
                                       double width, double height);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MusterOccupancy, muster_occupancy_clear)

G_END_DECLS
