/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The value plot shows strength against cost, with a line for the median ratio. Units that cost
 * nothing are left out. */

#include "muster-chart.h"

#include <glib/gi18n.h>

#include "muster-value.h"

#define LEFT 64
#define BOTTOM 48
#define MARGIN 30
#define N_TICKS 6
#define LABEL_WIDTH 170
#define LABEL_HEIGHT 15

typedef struct {
  const MusterChart *chart;
  double most_price, most_strength;
} Plot;

static Plot
make_plot (const MusterChart *chart)
{
  Plot self = { .chart = chart, .most_price = 1, .most_strength = 1 };

  for (guint side = 0; side < 2; side++) {
    for (guint i = 0; i < chart->matchups->sides[side]->len; i++) {
      const MusterContender *contender = muster_matchups_get_contender (chart->matchups, side, i);

      self.most_price = fmax (self.most_price, contender->price * 1.1);
      self.most_strength =
        fmax (self.most_strength, contender->price > 0 ? contender->strength * 1.12 : 0);
    }
  }
  return self;
}

static double
x_of (const Plot *self, double price)
{
  return LEFT + price / self->most_price * (self->chart->width - LEFT - MARGIN);
}

static double
y_of (const Plot *self, double strength)
{
  return self->chart->height - BOTTOM -
         strength / self->most_strength * (self->chart->height - BOTTOM - MARGIN);
}

static void
draw_tick (const Plot *self, cairo_t *cr, double value, gboolean is_price)
{
  g_autofree char *text = g_strdup_printf ("%g", value);
  const double x = round (x_of (self, is_price ? value : 0)) + 0.5,
               y = round (y_of (self, is_price ? 0 : value)) + 0.5;

  muster_chart_use_ink (self->chart, cr, value == 0 ? 0.5 : 0.1);
  cairo_move_to (cr, x, y);
  cairo_line_to (cr, is_price ? x : x_of (self, self->most_price),
                 is_price ? y_of (self, self->most_strength) : y);
  cairo_stroke (cr);
  muster_chart_use_ink (self->chart, cr, 0.7);
  cairo_move_to (cr, is_price ? x : x - 6, is_price ? y + 12 : y);
  muster_chart_write (cr, text, is_price ? 0.5 : 1, LEFT);
}

static void
draw_axes (const Plot *self, cairo_t *cr)
{
  const double price_step = muster_round_up_to_step (self->most_price / N_TICKS);
  const double strength_step = muster_round_up_to_step (self->most_strength / N_TICKS);

  cairo_set_line_width (cr, 1);
  for (int i = 0; i * price_step <= self->most_price; i++)
    draw_tick (self, cr, i * price_step, TRUE);
  for (int i = 0; i * strength_step <= self->most_strength; i++)
    draw_tick (self, cr, i * strength_step, FALSE);
  cairo_move_to (cr, self->chart->width / 2, self->chart->height - 14);
  muster_chart_write (cr, _ ("Cost, in all gathered resources"), 0.5, (int) self->chart->width);
  cairo_move_to (cr, 10, 14);
  muster_chart_write (cr, _ ("Strength: the root of damage a second times hit points"), 0,
                      (int) self->chart->width);
}

/* Draws the median line, and the band around it in which a unit is not an outlier. */
static void
draw_usual (const Plot *self, cairo_t *cr)
{
  const double usual = self->chart->matchups->median_ratio * self->most_price;

  cairo_save (cr);
  cairo_rectangle (cr, LEFT, MARGIN, self->chart->width - LEFT - MARGIN,
                   self->chart->height - BOTTOM - MARGIN);
  cairo_clip (cr);
  muster_chart_use_ink (self->chart, cr, 0.06);
  cairo_move_to (cr, x_of (self, 0), y_of (self, 0));
  cairo_line_to (cr, x_of (self, self->most_price), y_of (self, usual * MUSTER_OUTLIER_VALUE));
  cairo_line_to (cr, x_of (self, self->most_price), y_of (self, usual / MUSTER_OUTLIER_VALUE));
  cairo_fill (cr);
  muster_chart_use_ink (self->chart, cr, 0.4);
  cairo_set_dash (cr, (const double[]){ 5 }, 1, 0);
  cairo_move_to (cr, x_of (self, 0), y_of (self, 0));
  cairo_line_to (cr, x_of (self, self->most_price), y_of (self, usual));
  cairo_stroke (cr);
  cairo_restore (cr);
}

static void
draw_unit (const Plot *self, cairo_t *cr, guint side, const MusterContender *contender, double size)
{
  const double x = x_of (self, contender->price), y = y_of (self, contender->strength);

  muster_chart_use_side (cr, side, 1);
  cairo_rectangle (cr, round (x - size / 2) - 2, round (y - size / 2) - 2, size + 4, size + 4);
  cairo_fill (cr);
  muster_chart_draw_icon (cr, contender, x, y, size);
}

/* Draws the label above the icon, moved up to avoid the labels in @taken, and adds it to @taken. */
static void
draw_label (const Plot *self, cairo_t *cr, const MusterContender *contender, cairo_region_t *taken)
{
  g_autofree char *label = g_strdup_printf ("%s ×%.1f", contender->name, contender->value);
  const double x = x_of (self, contender->price);
  const double top = y_of (self, contender->strength) - MUSTER_CHART_ICON_SIZE / 2.0 - 2;
  const int width = (int) MIN (g_utf8_strlen (label, -1) * 7, LABEL_WIDTH);
  cairo_rectangle_int_t box = {
    .x = (int) CLAMP (x - width / 2.0, 0, self->chart->width - width),
    .y = (int) top - LABEL_HEIGHT,
    .width = width,
    .height = LABEL_HEIGHT,
  };

  while (box.y > MARGIN &&
         cairo_region_contains_rectangle (taken, &box) != CAIRO_REGION_OVERLAP_OUT)
    box.y -= LABEL_HEIGHT;
  cairo_region_union_rectangle (taken, &box);
  muster_chart_use_ink (self->chart, cr, 0.3);
  cairo_move_to (cr, x, top);
  cairo_line_to (cr, x, box.y + LABEL_HEIGHT);
  cairo_stroke (cr);
  muster_chart_use_ink (self->chart, cr, 0.9);
  cairo_move_to (cr, box.x + width / 2.0, box.y + LABEL_HEIGHT / 2.0);
  muster_chart_write (cr, label, 0.5, LABEL_WIDTH);
}

/* The layers are drawn in this order, from back to front. */
typedef enum {
  LAYER_USUAL_UNITS,
  LAYER_OUTLIERS,
  LAYER_LABELS,
} Layer;

static void
draw_layer (const Plot *self, cairo_t *cr, Layer layer, const MusterChartSpot *chosen)
{
  cairo_region_t *taken = cairo_region_create ();

  for (guint side = 0; side < muster_matchups_count_sides (self->chart->matchups); side++) {
    for (guint i = 0; i < self->chart->matchups->sides[side]->len; i++) {
      const MusterContender *contender =
        muster_matchups_get_contender (self->chart->matchups, side, i);
      const gboolean stands_out = muster_contender_is_outlier (contender) ||
                                  (chosen != NULL && chosen->row == side && chosen->column == i);

      if (contender->price <= 0 || stands_out == (layer == LAYER_USUAL_UNITS))
        continue;
      if (layer == LAYER_LABELS)
        draw_label (self, cr, contender, taken);
      else
        draw_unit (self, cr, side, contender, stands_out ? MUSTER_CHART_ICON_SIZE : 20);
    }
  }
  cairo_region_destroy (taken);
}

static void
measure (const MusterMatchups *matchups, int *width, int *height)
{
  *width = 400;
  *height = 260;
}

static void
draw (const MusterChart *chart, cairo_t *cr, const MusterChartSpot *chosen)
{
  const Plot plot = make_plot (chart);

  muster_chart_clear (chart, cr);
  draw_usual (&plot, cr);
  draw_axes (&plot, cr);
  for (Layer layer = LAYER_USUAL_UNITS; layer <= LAYER_LABELS; layer++)
    draw_layer (&plot, cr, layer, chosen);
}

static gboolean
pick (const MusterChart *chart, double x, double y, MusterChartSpot *spot)
{
  const Plot plot = make_plot (chart);
  double nearest = MUSTER_CHART_ICON_SIZE * 0.7;
  gboolean is_found = FALSE;

  for (guint side = 0; side < 2; side++) {
    for (guint i = 0; i < chart->matchups->sides[side]->len; i++) {
      const MusterContender *contender = muster_matchups_get_contender (chart->matchups, side, i);
      const double distance =
        hypot (x_of (&plot, contender->price) - x, y_of (&plot, contender->strength) - y);

      if (contender->price > 0 && distance < nearest) {
        nearest = distance;
        *spot = (MusterChartSpot){ side, i };
        is_found = TRUE;
      }
    }
  }
  return is_found;
}

static char *
describe (const MusterMatchups *matchups, MusterChartSpot spot)
{
  const MusterContender *contender;

  if (spot.row >= muster_matchups_count_sides (matchups) ||
      spot.column >= matchups->sides[spot.row]->len)
    return NULL;
  contender = muster_matchups_get_contender (matchups, spot.row, spot.column);
  if (contender->price <= 0)
    return g_strdup_printf (_ ("%s has a strength of %.0f, and costs nothing"), contender->name,
                            contender->strength);
  return g_strdup_printf (_ ("%s has a strength of %.0f for a cost of %.0f: %.1f times the usual"),
                          contender->name, contender->strength, contender->price, contender->value);
}

const MusterChartKind muster_value_plot = {
  .measure = measure, .draw = draw, .pick = pick, .describe = describe
};
