/* SPDX-License-Identifier: GPL-3.0-or-later */

/* This file paints what the check and the results have found: misfits, and where time is lost. */

#include "muster-painter.h"

#define MAX_SIGNS 500
/* In pixels: the radius of the largest disc of lost time, and of the smallest with a label. */
#define LARGEST_DISC 34
#define LEAST_NAMED_DISC 12
#define MAX_NAMED_DISCS 30

static const MusterColor wall_color = { 0.96, 0.76, 0.07 }, ground_color = { 0.6, 0.76, 0.95 };

static gboolean
project (const MusterPainting *self, MusterPoint point, MusterPixel *at)
{
  *at = muster_canvas_transform_project (&self->view, point);
  return at->x > -LARGEST_DISC && at->y > -LARGEST_DISC &&
         at->x < self->view.width + LARGEST_DISC && at->y < self->view.height + LARGEST_DISC;
}

/* A warning sign stands above a wall. That of a gap hangs below its place, so that both can show.
 */
void
muster_paint_misfit (cairo_t *cr, MusterPixel at, MusterMisfitKind kind)
{
  const gboolean is_gap = kind == MUSTER_MISFIT_GROUND;
  const double x = round (at.x), y = round (at.y + (is_gap ? 19 : -17));

  cairo_new_path (cr);
  cairo_move_to (cr, x, at.y);
  cairo_line_to (cr, x, y);
  cairo_set_source_rgb (cr, 0.14, 0.12, 0.19);
  cairo_set_line_width (cr, 2);
  cairo_stroke (cr);
  if (is_gap) {
    cairo_arc (cr, x, y, 9, 0, 2 * G_PI);
  } else {
    cairo_move_to (cr, x, y - 12);
    cairo_line_to (cr, x + 11, y + 8);
    cairo_line_to (cr, x - 11, y + 8);
    cairo_close_path (cr);
  }
  cairo_stroke_preserve (cr);
  muster_set_color (cr, is_gap ? ground_color : wall_color, 1);
  cairo_fill (cr);
  cairo_set_source_rgb (cr, 0.14, 0.12, 0.19);
  cairo_rectangle (cr, x - 1, y - 4, 2, is_gap ? 8 : 6);
  for (int side = -1; is_gap && side <= 1; side += 2) {
    cairo_move_to (cr, x - 4, y + 2 * side);
    cairo_line_to (cr, x, y + 7 * side);
    cairo_line_to (cr, x + 4, y + 2 * side);
    cairo_close_path (cr);
    cairo_fill (cr);
  }
  if (!is_gap)
    cairo_rectangle (cr, x - 1, y + 4, 2, 2);
  cairo_fill (cr);
}

void
muster_paint_misfits (const MusterPainting *self, cairo_t *cr, MusterOccupancy *taken)
{
  for (guint i = 0, count = 0; self->misfits != NULL && i < self->misfits->len && count < MAX_SIGNS;
       i++) {
    const MusterMisfit *misfit = &g_array_index (self->misfits, MusterMisfit, i);
    MusterPixel at;

    if (!project (self, misfit->place, &at))
      continue;
    muster_paint_misfit (cr, at, misfit->kind);
    muster_occupancy_take (taken, at.x - 11,
                           at.y + (misfit->kind == MUSTER_MISFIT_GROUND ? 8 : -29), 22, 22, TRUE);
    count++;
  }
}

static const double *
get_figures (const MusterPainting *self, guint waypoint)
{
  return g_array_index (self->results->tables[MUSTER_RESULTS_WAYPOINTS], MusterResultRow, waypoint)
    .figures;
}

static double
get_lost_time (const MusterPainting *self, guint waypoint)
{
  return get_figures (self, waypoint)[MUSTER_FIGURE_WAITING] +
         get_figures (self, waypoint)[MUSTER_FIGURE_BLOCKED];
}

static void
paint_sector (cairo_t *cr, MusterPixel at, double radius, double from, double to,
              MusterResultFigure figure)
{
  cairo_move_to (cr, at.x, at.y);
  cairo_arc (cr, at.x, at.y, radius, 2 * G_PI * (from - 0.25), 2 * G_PI * (to - 0.25));
  muster_set_color (cr, muster_result_figure_get_color (figure), 0.6);
  cairo_fill (cr);
}

static double
find_most_lost (const MusterPainting *self)
{
  double most = 0;

  for (guint i = 0; self->results != NULL && i < self->geometry->n_waypoints; i++)
    most = fmax (most, get_lost_time (self, i));
  return most;
}

/* Returns the radius of the disc of @waypoint, or 0 if that is not in view. */
static double
find_disc (const MusterPainting *self, guint waypoint, double most, MusterPixel *at)
{
  const MusterGeometryWaypoint *place = &self->geometry->waypoints[waypoint];

  return project (self, place->position, at) && !self->geometry->paths[place->path].hidden
           ? LARGEST_DISC * sqrt (get_lost_time (self, waypoint) / most)
           : 0;
}

void
muster_paint_lost_time (const MusterPainting *self, cairo_t *cr)
{
  const double most = find_most_lost (self);
  MusterPixel at;

  for (guint i = 0; most > 0 && i < self->geometry->n_waypoints; i++) {
    const double radius = find_disc (self, i, most, &at);
    double share;

    if (radius < 1)
      continue;
    share = get_figures (self, i)[MUSTER_FIGURE_BLOCKED] / get_lost_time (self, i);
    paint_sector (cr, at, radius, 0, share, MUSTER_FIGURE_BLOCKED);
    paint_sector (cr, at, radius, share, 1, MUSTER_FIGURE_WAITING);
  }
}

void
muster_paint_lost_time_labels (const MusterPainting *self, cairo_t *cr, MusterOccupancy *taken,
                               PangoLayout *layout)
{
  const double most = find_most_lost (self);
  MusterPixel at;

  for (guint i = 0, count = 0;
       most > 0 && i < self->geometry->n_waypoints && count < MAX_NAMED_DISCS; i++) {
    const double radius = find_disc (self, i, most, &at);
    g_autofree char *text = NULL;

    if (radius < LEAST_NAMED_DISC)
      continue;
    text = muster_result_figure_format (MUSTER_FIGURE_BLOCKED, get_lost_time (self, i));
    muster_paint_label_near (self, cr, taken, layout, text, at, radius + 2);
    count++;
  }
}
