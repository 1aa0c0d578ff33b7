/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-timeline-model.h"

G_BEGIN_DECLS

/* MusterLanes maps a timeline model's times to pixels, and draws its ruler, lanes and marks. */

#define MUSTER_GUTTER_WIDTH 150
#define MUSTER_RULER_HEIGHT 30

typedef struct {
  gboolean exists;
  guint lane;
  MusterMarkKind kind;
  gint64 id;
  double start; /* the time at which it is drawn; in a drag, not the model's time */
} MusterChosenMark;

typedef struct {
  MusterTimelineModel *timeline_model;
  double width, height;
  double start, span; /* the seconds in view */
  double scroll, lane_height;
  GdkRGBA ink;
  MusterChosenMark chosen;
} MusterLanes;

double muster_lanes_get_x (const MusterLanes *self, double time);
double muster_lanes_get_time (const MusterLanes *self, double x);
/* Draws the ruler and the visible lanes, in the font of @widget. */
void muster_lanes_draw (const MusterLanes *self, cairo_t *cr, GtkWidget *widget);

G_END_DECLS
