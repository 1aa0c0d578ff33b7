/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <pango/pangocairo.h>

#include "muster-backdrop.h"
#include "muster-canvas-transform.h"
#include "muster-conflicts.h"
#include "muster-occupancy.h"
#include "muster-picture-file.h"
#include "muster-resolved-selection.h"
#include "muster-shape.h"
#include "muster-simulation.h"
#include "muster-world.h"

G_BEGIN_DECLS

/* The top view in cairo, a layer at a time, so that the canvas can keep those that stand still. */

typedef struct {
  const MusterPathGeometry *geometry;
  MusterCanvasTransform view;
  MusterResolvedSelection selected; /* its arrays may be NULL, like those of @dragged */
  MusterResolvedSelection dragged;
  MusterTransform drag;
  const MusterSimulation *simulation;
  const MusterConflicts *conflicts;
  const MusterWorld *world; /* nullable, like its props */
  const GArray *props;      /* of MusterShownProp */
  gboolean has_backdrop;    /* so thin lines and labels need paper behind them */
  gboolean by_speed;
  gboolean dark;
  PangoContext *text;
  GString *svg_labels; /* nullable: receives the labels as <text>, instead of their outlines */
} MusterPainting;

MusterColor muster_painting_get_paper (const MusterPainting *self);
MusterColor muster_painting_get_ink (const MusterPainting *self);

typedef void (*MusterGridFunc) (double x, double y, double width, double height, double alpha,
                                gpointer data);
/* Calls @func with the rectangle of each grid line. */
void muster_painting_list_grid (const MusterPainting *self, MusterGridFunc func, gpointer data);

/* Props, paths, starts, wait links, labels and conflicts: all but what is being dragged. */
void muster_paint_still (const MusterPainting *self, cairo_t *cr);
void muster_paint_dragged (const MusterPainting *self, cairo_t *cr);
/* One agent under way, about the origin. It fits in a square of this size. */
#define MUSTER_AGENT_SIZE 20
void muster_paint_agent (const MusterPainting *self, cairo_t *cr, guint path,
                         MusterActivity activity);
/* Whether the agent gets a tag: all do while there are few, and else the selected one. */
gboolean muster_painting_tags_agent (const MusterPainting *self, guint agent);
/* Its radius, its heading and its name, which reach this many pixels beyond the radius. */
#define MUSTER_TAG_WIDTH 180
#define MUSTER_TAG_HEIGHT 44
void muster_paint_agent_tag (const MusterPainting *self, cairo_t *cr, guint agent,
                             MusterAgentPose pose);

/* @plan is from muster_shape_plan(). */
void muster_paint_shape (const MusterPainting *self, cairo_t *cr, const GPtrArray *plan);
void muster_paint_ruler (const MusterPainting *self, cairo_t *cr, MusterPoint from, MusterPoint to);

/* The scale bar and the speeds' colours, in the bottom left corner of the view. */
#define MUSTER_LEGEND_WIDTH 360
#define MUSTER_LEGEND_HEIGHT 44
void muster_paint_legend (const MusterPainting *self, cairo_t *cr);

#define MUSTER_MAX_PICTURE_SIZE 8192

typedef struct {
  MusterPictureFormat format;
  int width, height; /* all that is in view is scaled to fit */
  double time;
  cairo_surface_t *image; /* of the backdrop; nullable */
  MusterBackdrop backdrop;
} MusterPictureRequest;

/* The whole picture, as the contents of a file.
 * Returns: (transfer full) */
GBytes *muster_painting_export (MusterPainting painting, const MusterPictureRequest *request);

/* For the painter's own files. */
void muster_paint_label (const MusterPainting *self, cairo_t *cr, PangoLayout *layout,
                         MusterPixel corner);
void muster_paint_text (const MusterPainting *self, cairo_t *cr, const char *text, double x,
                        double y);
/* Paints @text about @gap from @at, unless there is no free place. */
void muster_paint_label_near (const MusterPainting *painting, cairo_t *cr, MusterOccupancy *taken,
                              PangoLayout *layout, const char *text, MusterPixel at, double gap);
/* The names of the meshes that are missing. */
void muster_paint_prop_labels (const MusterPainting *self, cairo_t *cr, MusterOccupancy *taken,
                               PangoLayout *layout);
void muster_paint_conflicts (const MusterPainting *self, cairo_t *cr);
void muster_paint_pin (cairo_t *cr, MusterPixel at);
/* Either those of the waypoints that are being dragged, or all others. */
void muster_paint_props (const MusterPainting *self, cairo_t *cr, gboolean of_dragged);
void muster_paint_light (const MusterPainting *self, cairo_t *cr, MusterPixel at,
                         MusterColor color);
/* That of its path, or grey in a scene. */
MusterColor muster_painting_get_prop_color (const MusterPainting *self, const MusterProp *prop);
/* Adds what is in view of the line to the path of @cr. */
void muster_painting_add_line (const MusterPainting *self, cairo_t *cr, MusterPixel from,
                               MusterPixel to);
PangoLayout *muster_painting_new_layout (const MusterPainting *self);
MusterColor muster_speed_color (double share);
void muster_set_color (cairo_t *cr, MusterColor color, double alpha);

G_END_DECLS
