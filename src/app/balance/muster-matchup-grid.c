/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The matchup grid shows who beats whom. The first side's units are the rows, and the second side's
 * are the columns. */

#include "muster-chart.h"

#include <glib/gi18n.h>

#include "muster-describe.h"

#define NAMES_WIDTH 160
#define NAMES_HEIGHT 110
#define RIGHT_MARGIN 70
#define LEAST_CELL_WIDTH 38
#define LEAST_CELL_HEIGHT 26
#define LARGEST_CELL 72
#define ICON_SIZE 22

static double
get_cell_width (const MusterChart *chart)
{
  return CLAMP (
    floor ((chart->width - NAMES_WIDTH - RIGHT_MARGIN) / MAX (chart->matchups->sides[1]->len, 1)),
    LEAST_CELL_WIDTH, LARGEST_CELL);
}

static double
get_cell_height (const MusterChart *chart)
{
  return CLAMP (floor ((chart->height - NAMES_HEIGHT) / MAX (chart->matchups->sides[0]->len, 1)),
                LEAST_CELL_HEIGHT, LARGEST_CELL);
}

static void
measure (const MusterMatchups *matchups, int *width, int *height)
{
  *width = NAMES_WIDTH + RIGHT_MARGIN + LEAST_CELL_WIDTH * (int) matchups->sides[1]->len;
  *height = NAMES_HEIGHT + LEAST_CELL_HEIGHT * (int) matchups->sides[0]->len;
}

/* The sign says who wins, so that the colour is not needed. */
static char *
dup_cell_text (const MusterMatchup *matchup)
{
  if (matchup->winner == MUSTER_WINNER_DRAW)
    return g_strdup ("=");
  if (matchup->winner == MUSTER_WINNER_NONE)
    return g_strdup ("·");
  return g_strdup_printf ("%s%.0f", matchup->margin > 0 ? "+" : "−",
                          ceil (fabs (matchup->margin) * 100));
}

static void
draw_cell (const MusterChart *chart, cairo_t *cr, MusterChartSpot spot, gboolean is_chosen)
{
  const MusterMatchup *matchup = muster_matchups_get (chart->matchups, spot.row, spot.column);
  const double width = get_cell_width (chart), height = get_cell_height (chart);
  const double x = NAMES_WIDTH + spot.column * width, y = NAMES_HEIGHT + spot.row * height;
  g_autofree char *text = dup_cell_text (matchup);

  if (matchup->margin != 0)
    muster_chart_use_side (cr, matchup->margin > 0 ? 0 : 1, 0.12 + 0.63 * fabs (matchup->margin));
  else
    muster_chart_use_ink (chart, cr, 0.06);
  cairo_rectangle (cr, x, y, width - 1, height - 1);
  cairo_fill (cr);
  muster_chart_use_ink (chart, cr, 0.9);
  cairo_move_to (cr, x + width / 2, y + height / 2);
  muster_chart_write (cr, text, 0.5, (int) width);
  if (is_chosen) {
    cairo_rectangle (cr, x + 1, y + 1, width - 3, height - 3);
    cairo_stroke (cr);
  }
}

static void
draw_names (const MusterChart *chart, cairo_t *cr)
{
  for (guint row = 0; row < chart->matchups->sides[0]->len; row++) {
    const MusterContender *contender = muster_matchups_get_contender (chart->matchups, 0, row);
    const double y = NAMES_HEIGHT + (row + 0.5) * get_cell_height (chart);

    muster_chart_draw_icon (cr, contender, NAMES_WIDTH - 4 - ICON_SIZE / 2.0, y, ICON_SIZE);
    cairo_move_to (cr, NAMES_WIDTH - 10 - ICON_SIZE, y);
    muster_chart_write (cr, contender->name, 1, NAMES_WIDTH - 14 - ICON_SIZE);
  }
  for (guint column = 0; column < chart->matchups->sides[1]->len; column++) {
    const MusterContender *contender = muster_matchups_get_contender (chart->matchups, 1, column);
    const double x = NAMES_WIDTH + (column + 0.5) * get_cell_width (chart);

    muster_chart_draw_icon (cr, contender, x, NAMES_HEIGHT - 4 - ICON_SIZE / 2.0, ICON_SIZE);
    cairo_save (cr);
    cairo_move_to (cr, x - 4, NAMES_HEIGHT - 11 - ICON_SIZE);
    cairo_rotate (cr, -G_PI / 4.5);
    muster_chart_write (cr, contender->name, 0, NAMES_HEIGHT);
    cairo_restore (cr);
  }
}

static void
draw (const MusterChart *chart, cairo_t *cr, const MusterChartSpot *chosen)
{
  const char *const legend[] = { _ ("+ the row wins"), _ ("− the column wins"), _ ("= all die"),
                                 _ ("· undecided"), _ ("Hit points left, in percent") };

  muster_chart_clear (chart, cr);
  muster_chart_use_ink (chart, cr, 0.6);
  for (gsize i = 0; i < G_N_ELEMENTS (legend); i++) {
    cairo_move_to (cr, 10, 18 + 17 * (double) i);
    muster_chart_write (cr, legend[i], 0, NAMES_WIDTH);
  }
  muster_chart_use_ink (chart, cr, 0.9);
  draw_names (chart, cr);
  for (guint row = 0; row < chart->matchups->sides[0]->len; row++) {
    for (guint column = 0; column < chart->matchups->sides[1]->len; column++)
      draw_cell (chart, cr, (MusterChartSpot){ row, column },
                 chosen != NULL && chosen->row == row && chosen->column == column);
  }
}

static gboolean
pick (const MusterChart *chart, double x, double y, MusterChartSpot *spot)
{
  if (x < NAMES_WIDTH || y < NAMES_HEIGHT)
    return FALSE;
  *spot = (MusterChartSpot){ .row = (guint) ((y - NAMES_HEIGHT) / get_cell_height (chart)),
                             .column = (guint) ((x - NAMES_WIDTH) / get_cell_width (chart)) };
  return spot->row < chart->matchups->sides[0]->len &&
         spot->column < chart->matchups->sides[1]->len;
}

static char *
describe (const MusterMatchups *matchups, MusterChartSpot spot)
{
  const gboolean has_armies = matchups->kind == MUSTER_MATCHUPS_ARMIES;
  g_auto (GStrv) names = g_new0 (char *, 3);
  g_autofree char *outcome = NULL;
  const MusterMatchup *matchup;

  if (spot.row >= matchups->sides[0]->len || spot.column >= matchups->sides[1]->len)
    return NULL;
  matchup = muster_matchups_get (matchups, spot.row, spot.column);
  for (guint side = 0; side < 2; side++) {
    const char *name =
      muster_matchups_get_contender (matchups, side, side == 0 ? spot.row : spot.column)->name;

    names[side] =
      has_armies ? g_strdup_printf ("%u × %s", matchup->counts[side], name) : g_strdup (name);
  }
  outcome = has_armies ? muster_describe_battle (matchup->battle, (const char *const *) names)
                       : muster_describe_outcome (matchup->duel, (const char *const *) names);
  return g_strdup_printf (_ ("%s against %s: %s"), names[0], names[1], outcome);
}

const MusterChartKind muster_matchup_grid = {
  .measure = measure, .draw = draw, .pick = pick, .describe = describe
};
