/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <pango/pangocairo.h>

#include "muster-matchups.h"

G_BEGIN_DECLS

/* The two pictures of a set of matchups, for the screen and for files alike. */

#define MUSTER_CHART_ICON_SIZE 28

typedef struct {
  const MusterMatchups *matchups; /* that have been fought */
  double width, height;
  gboolean is_dark;
} MusterChart;

/* A cell of the grid, or a unit in the plot. */
typedef struct {
  guint row;    /* in the plot, the side */
  guint column; /* in the plot, the position there */
} MusterChartSpot;

typedef struct {
  /* The least size at which all can be read. */
  void (*measure) (const MusterMatchups *matchups, int *width, int *height);
  /* @chosen is nullable. */
  void (*draw) (const MusterChart *chart, cairo_t *cr, const MusterChartSpot *chosen);
  gboolean (*pick) (const MusterChart *chart, double x, double y, MusterChartSpot *spot);
  /* Returns: (transfer full) (nullable): NULL if there is no such spot. */
  char *(*describe) (const MusterMatchups *matchups, MusterChartSpot spot);
} MusterChartKind;

extern const MusterChartKind muster_matchup_grid, muster_value_plot;

/* For those two. */

/* Each side has a colour that is told from the other with any kind of colour blindness. */
void muster_chart_use_side (cairo_t *cr, guint side, double alpha);
void muster_chart_use_ink (const MusterChart *self, cairo_t *cr, double alpha);
void muster_chart_clear (const MusterChart *self, cairo_t *cr);
/* At the current point, which is at @alignment of its width, from 0 to 1, and half its height. */
void muster_chart_write (cairo_t *cr, const char *text, double alignment, int max_width);
/* A square of @size around the point. */
void muster_chart_draw_icon (cairo_t *cr, const MusterContender *contender, double x, double y,
                             double size);

G_END_DECLS
