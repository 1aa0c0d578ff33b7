/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <pango/pangocairo.h>

#include "muster-backdrop.h"
#include "muster-canvas-transform.h"
#include "muster-conflicts.h"
#include "muster-map-image.h"
#include "muster-misfits.h"
#include "muster-occupancy.h"
#include "muster-picture-file.h"
#include "muster-resolved-selection.h"
#include "muster-results.h"
#include "muster-shape.h"
#include "muster-simulation.h"
#include "muster-world.h"

G_BEGIN_DECLS

/* A MusterPainting holds all that is needed to paint the top view with cairo. It is painted in
 * layers, so that the canvas can cache those that do not move. "Paper" is the background color, and
 * "ink" the foreground. */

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
  MusterMapOptions map;
  const GArray *misfits;        /* nullable: of MusterMisfit */
  const MusterResults *results; /* nullable: of @simulation, to show where time is lost */
  gboolean has_backdrop;        /* if so, thin lines and labels get the paper color behind them */
  gboolean by_speed;
  gboolean dark;
  PangoContext *text;
  GString *svg_labels; /* nullable: receives the labels as <text>, instead of their outlines */
} MusterPainting;

MusterColor muster_painting_get_paper (const MusterPainting *self);
MusterColor muster_painting_get_ink (const MusterPainting *self);
/* A locked path is faded, on the canvas and in the 3D view alike. */
double muster_painting_get_path_opacity (const MusterPainting *self, guint path);

typedef void (*MusterGridFunc) (double x, double y, double width, double height, double alpha,
                                gpointer data);
/* Calls @func with the rectangle of each grid line. */
void muster_painting_list_grid (const MusterPainting *self, MusterGridFunc func, gpointer data);

/* The side of a cell of the MusterOccupancy that keeps labels apart, in pixels. */
#define MUSTER_LABEL_CELL 2
/* Among more agents than this, only the selected ones are named. */
#define MUSTER_MAX_NAMED_AGENTS 60

/* Paints the props, paths, starts, wait links, labels and conflicts, except what is being
 * dragged. Its labels keep clear of what is in @taken, to which it adds them and the marks. */
void muster_paint_still (const MusterPainting *self, cairo_t *cr, MusterOccupancy *taken);
void muster_paint_dragged (const MusterPainting *self, cairo_t *cr);
/* muster_paint_agent() paints an agent centred on the origin, within a square of this size. */
#define MUSTER_AGENT_SIZE 20
void muster_paint_agent (const MusterPainting *self, cairo_t *cr, guint path,
                         MusterActivity activity);
/* Checks whether @agent gets a tag. All agents do if there are few, and otherwise only those in a
 * small selection. */
gboolean muster_painting_tags_agent (const MusterPainting *self, guint agent);
/* A tag shows an agent's radius and heading. It reaches this many pixels beyond the radius. */
#define MUSTER_TAG_REACH 18
void muster_paint_agent_tag (const MusterPainting *self, cairo_t *cr, guint agent,
                             MusterAgentPose pose);

/* A label that had to move away from its subject has a leader, which is a line between the two. */
typedef struct {
  MusterPixel corner;
  gboolean has_leader;
  MusterPixel leader[2];
} MusterLabelPlace;

typedef struct {
  MusterLabelPlace place;
  PangoLayout *layout;
} MusterAgentLabel;

/* Finds room in @taken for the names of the tagged agents that have left their starts at @time.
 * Returns: (transfer full): of MusterAgentLabel, for muster_paint_placed_label(). */
GArray *muster_painting_place_agent_labels (const MusterPainting *self, MusterOccupancy *taken,
                                            double time);

/* @stretches is from muster_shape_compute(). */
void muster_paint_shape (const MusterPainting *self, cairo_t *cr, const GPtrArray *stretches);
void muster_paint_ruler (const MusterPainting *self, cairo_t *cr, MusterPoint from, MusterPoint to);

/* The legend is the scale bar and the speed colours, in the bottom left corner of the view. */
#define MUSTER_LEGEND_WIDTH 360
#define MUSTER_LEGEND_HEIGHT 44
void muster_paint_legend (const MusterPainting *self, cairo_t *cr);
void muster_painting_reserve_legend (const MusterPainting *self, MusterOccupancy *taken);

typedef struct {
  MusterPictureFormat format;
  int width, height; /* all that is in view is scaled to fit */
  double time;
  cairo_surface_t *image; /* of the backdrop; nullable */
  MusterBackdrop backdrop;
} MusterPictureRequest;

/* Paints the whole picture onto @cr, whatever the requested format. */
void muster_painting_paint_picture (MusterPainting painting, const MusterPictureRequest *request,
                                    cairo_t *cr);
/* Paints the whole picture, and returns it as the contents of a file in the requested format.
 * Returns: (transfer full) */
GBytes *muster_painting_export (MusterPainting painting, const MusterPictureRequest *request);

/* The functions below are helpers that the painting code shares. */
void muster_paint_label (const MusterPainting *self, cairo_t *cr, PangoLayout *layout,
                         MusterPixel corner);
void muster_paint_text (const MusterPainting *self, cairo_t *cr, const char *text, double x,
                        double y);
/* Puts @text into @layout, and takes a place for it about @gap from @at. Returns FALSE if none is
 * free. */
gboolean muster_place_label (MusterOccupancy *taken, PangoLayout *layout, const char *text,
                             MusterPixel at, double gap, MusterLabelPlace *place);
void muster_paint_placed_label (const MusterPainting *self, cairo_t *cr, PangoLayout *layout,
                                const MusterLabelPlace *place);
/* Paints @text about @gap from @at, if possible clear of the legs, unless there is no free place.
 */
void muster_paint_label_near (const MusterPainting *painting, cairo_t *cr, MusterOccupancy *taken,
                              PangoLayout *layout, const char *text, MusterPixel at, double gap);
/* Paints the names of the meshes that are missing. */
void muster_paint_prop_labels (const MusterPainting *self, cairo_t *cr, MusterOccupancy *taken,
                               PangoLayout *layout);
void muster_paint_conflicts (const MusterPainting *self, cairo_t *cr, MusterOccupancy *taken);
void muster_paint_pin (cairo_t *cr, MusterPixel at);
void muster_paint_misfits (const MusterPainting *self, cairo_t *cr, MusterOccupancy *taken);
void muster_paint_misfit (cairo_t *cr, MusterPixel at, MusterMisfitKind kind);
/* Paints a disc at each waypoint where agents stand, whose area is the time that they lose there.
 */
void muster_paint_lost_time (const MusterPainting *self, cairo_t *cr);
void muster_paint_lost_time_labels (const MusterPainting *self, cairo_t *cr, MusterOccupancy *taken,
                                    PangoLayout *layout);
/* Paints the props of the dragged waypoints if @of_dragged, and otherwise all other props. */
void muster_paint_props (const MusterPainting *self, cairo_t *cr, gboolean of_dragged);
void muster_paint_light (const MusterPainting *self, cairo_t *cr, MusterPixel at,
                         MusterColor color);
/* Returns the color of the prop's path, or grey for a prop of the scene. */
MusterColor muster_painting_get_prop_color (const MusterPainting *self, const MusterProp *prop);
/* Adds the visible part of the line to the path of @cr. */
void muster_painting_add_line (const MusterPainting *self, cairo_t *cr, MusterPixel from,
                               MusterPixel to);
PangoLayout *muster_painting_new_layout (const MusterPainting *self);
MusterColor muster_speed_color (double share);
void muster_set_color (cairo_t *cr, MusterColor color, double alpha);

G_END_DECLS
