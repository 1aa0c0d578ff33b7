/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <pango/pangocairo.h>

#include "muster-matchups.h"

G_BEGIN_DECLS

/* A MusterChart draws matchups as a grid or as a plot, both on screen and into exported files. */

#define MUSTER_CHART_ICON_SIZE 28

typedef struct {
  const MusterMatchups *matchups; /* with their duels already computed */
  double width, height;
  gboolean is_dark;
} MusterChart;

/* A MusterChartSpot identifies a cell of the grid, or a unit in the plot. */
typedef struct {
  guint row;    /* in the plot, the side */
  guint column; /* in the plot, the unit's index within its side */
} MusterChartSpot;

typedef struct {
  /* Gives the smallest size at which the whole chart is readable. */
  void (*measure) (const MusterMatchups *matchups, int *width, int *height);
  /* @chosen is nullable. */
  void (*draw) (const MusterChart *chart, cairo_t *cr, const MusterChartSpot *chosen);
  gboolean (*pick) (const MusterChart *chart, double x, double y, MusterChartSpot *spot);
  /* Returns: (transfer full) (nullable): a sentence about @spot, or NULL if it does not exist. */
  char *(*describe) (const MusterMatchups *matchups, MusterChartSpot spot);
} MusterChartKind;

extern const MusterChartKind muster_matchup_grid, muster_value_plot;

/* The matchup grid and the value plot share these drawing helpers. */

/* Sets the source to the colour of @side. The two colours stay distinct with any kind of colour
 * blindness. */
void muster_chart_use_side (cairo_t *cr, guint side, double alpha);
void muster_chart_use_ink (const MusterChart *self, cairo_t *cr, double alpha);
void muster_chart_clear (const MusterChart *self, cairo_t *cr);
/* Draws @text at the current point, centred vertically. @alignment says where along the text that
 * point lies, from 0 (left end) to 1 (right end). */
void muster_chart_write (cairo_t *cr, const char *text, double alignment, int max_width);
/* Draws the icon of @contender as a square of @size, centred on @x, @y. */
void muster_chart_draw_icon (cairo_t *cr, const MusterContender *contender, double x, double y,
                             double size);

G_END_DECLS
