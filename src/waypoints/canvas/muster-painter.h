/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <pango/pangocairo.h>

#include "muster-canvas-transform.h"
#include "muster-picture-file.h"
#include "muster-resolved-selection.h"
#include "muster-simulation.h"

G_BEGIN_DECLS

/* The top view in cairo, a layer at a time, so that the canvas can keep those that stand still. */

typedef struct {
  const MusterPathGeometry *geometry;
  MusterCanvasTransform view;
  MusterResolvedSelection selected; /* its arrays may be NULL, like those of @dragged */
  MusterResolvedSelection dragged;
  MusterTransform drag;
  gboolean by_speed;
  gboolean dark;
  PangoContext *text;
  GString *svg_labels; /* nullable: receives the labels as <text>, instead of their outlines */
} MusterPainting;

#define MUSTER_BACKDROP_OPACITY 0.7

MusterColor muster_painting_get_paper (const MusterPainting *self);
MusterColor muster_painting_get_ink (const MusterPainting *self);

typedef void (*MusterGridFunc) (double x, double y, double width, double height, double alpha,
                                gpointer data);
/* Calls @func with the rectangle of each grid line. */
void muster_painting_list_grid (const MusterPainting *self, MusterGridFunc func, gpointer data);

/* Paths, agents' starts, wait links and labels: all but what is being dragged. */
void muster_paint_still (const MusterPainting *self, cairo_t *cr);
void muster_paint_dragged (const MusterPainting *self, cairo_t *cr);
/* One agent under way, about the origin. It fits in a square of this size. */
#define MUSTER_AGENT_SIZE 20
void muster_paint_agent (const MusterPainting *self, cairo_t *cr, guint path,
                         MusterActivity activity);
/* The scale bar and the speeds' colours, in the bottom left corner of the view. */
#define MUSTER_LEGEND_WIDTH 360
#define MUSTER_LEGEND_HEIGHT 44
void muster_paint_legend (const MusterPainting *self, cairo_t *cr);

typedef struct {
  cairo_surface_t *image; /* nullable */
  double x, z, scale;
} MusterPaintedBackdrop;

/* The whole picture at @time, as the contents of a file.
 * Returns: (transfer full) */
GBytes *muster_painting_export (MusterPainting painting, MusterPaintedBackdrop backdrop,
                                const MusterSimulation *simulation, double time,
                                MusterPictureFormat format);

/* For the painter's own files. */
void muster_paint_label (const MusterPainting *self, cairo_t *cr, PangoLayout *layout,
                         MusterPixel corner);
PangoLayout *muster_painting_new_layout (const MusterPainting *self);
MusterColor muster_speed_color (double share);
void muster_set_color (cairo_t *cr, MusterColor color, double alpha);

G_END_DECLS
