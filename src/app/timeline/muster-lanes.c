/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-lanes.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "muster-text.h"
#include "muster-value.h"

#define PADDING 3
#define MIN_TICK_PIXELS 64
#define MIN_TEXT_PIXELS 28

static const GdkRGBA blue = { 0.21F, 0.52F, 0.89F, 1 }, green = { 0.15F, 0.64F, 0.41F, 1 },
                     red = { 0.88F, 0.11F, 0.14F, 1 }, orange = { 0.90F, 0.45F, 0, 1 },
                     purple = { 0.62F, 0.33F, 0.78F, 1 };

typedef struct {
  const MusterLanes *lanes;
  cairo_t *cr;
  PangoLayout *layout;
  double top, height; /* of the lane's marks */
} Pen;

static void
use (const Pen *pen, GdkRGBA color, double alpha)
{
  cairo_set_source_rgba (pen->cr, color.red, color.green, color.blue, color.alpha * alpha);
}

static double
x_of (const Pen *pen, double time)
{
  return CLAMP (muster_lanes_get_x (pen->lanes, time), -10, pen->lanes->width + 10);
}

static void
fill_rectangle (const Pen *pen, double x, double y, double width, double height)
{
  cairo_rectangle (pen->cr, x, y, width, height);
  cairo_fill (pen->cr);
}

/* Centred on @middle, and shortened to @room. */
static void
draw_text (const Pen *pen, const char *text, double x, double middle, double room, double alpha)
{
  g_autofree char *printable =
    text != NULL && room >= MIN_TEXT_PIXELS ? muster_text_printable (text) : NULL;
  int height;

  if (printable == NULL)
    return;
  pango_layout_set_text (pen->layout, printable, -1);
  pango_layout_set_width (pen->layout, (int) room * PANGO_SCALE);
  pango_layout_get_pixel_size (pen->layout, NULL, &height);
  use (pen, pen->lanes->ink, alpha);
  cairo_move_to (pen->cr, round (x), round (middle - height / 2.0));
  pango_cairo_show_layout (pen->cr, pen->layout);
  cairo_new_path (pen->cr);
}

/* "1.5 s" says more than "1.5 s w…". Returns: (nullable): the words at the start that fit. */
static char *
keep_whole_words (const Pen *pen, const char *text, double room)
{
  g_autofree char *words = text != NULL ? muster_text_printable (text) : NULL;

  pango_layout_set_width (pen->layout, -1);
  for (char *end = words != NULL ? strchr (words, '\0') : NULL; end != NULL;
       end = strrchr (words, ' ')) {
    int width;

    *end = '\0';
    pango_layout_set_text (pen->layout, words, -1);
    pango_layout_get_pixel_size (pen->layout, &width, NULL);
    if (width <= room)
      return g_steal_pointer (&words);
  }
  return NULL;
}

static void
draw_bar (const Pen *pen, const MusterMark *mark, double left, double right)
{
  const double text_x = MAX (left, MUSTER_GUTTER_WIDTH) + 8, room = right - text_x - 2;
  g_autofree char *label = mark->kind == MUSTER_MARK_BLOCKED || room < MIN_TEXT_PIXELS
                             ? g_strdup (mark->label)
                             : keep_whole_words (pen, mark->label, room);
  const GdkRGBA color = mark->kind == MUSTER_MARK_BLOCKED   ? red
                        : mark->kind == MUSTER_MARK_WAITING ? orange
                                                            : blue;

  use (pen, color, mark->kind == MUSTER_MARK_ACTIVE ? 0.3 : 0.1);
  fill_rectangle (pen, left, pen->top, MAX (right - left - 1, 0.5), pen->height);
  if (mark->kind != MUSTER_MARK_ACTIVE) {
    use (pen, color, 0.9);
    cairo_rectangle (pen->cr, left + 0.5, pen->top + 0.5, MAX (right - left - 2, 0),
                     pen->height - 1);
    for (int x = 0; mark->kind == MUSTER_MARK_BLOCKED && left + x + 5 < right; x += 7) {
      cairo_move_to (pen->cr, left + x, pen->top + pen->height);
      cairo_rel_line_to (pen->cr, 4, -4);
    }
    cairo_stroke (pen->cr);
  }
  draw_text (pen, label, text_x, pen->top + pen->height / 2, room, 0.9);
}

static void
draw_level (const Pen *pen, const MusterMark *mark)
{
  const double start = MAX (mark->start, pen->lanes->start),
               end = MIN (mark->end, pen->lanes->start + pen->lanes->span);
  const double slope = (mark->to - mark->from) / MAX (mark->end - mark->start, 1e-9),
               bottom = pen->top + pen->height;

  use (pen, green, 0.4);
  cairo_move_to (pen->cr, round (x_of (pen, start)), bottom);
  cairo_line_to (pen->cr, round (x_of (pen, start)),
                 bottom - pen->height * (mark->from + slope * (start - mark->start)));
  cairo_line_to (pen->cr, round (x_of (pen, end)),
                 bottom - pen->height * (mark->from + slope * (end - mark->start)));
  cairo_line_to (pen->cr, round (x_of (pen, end)), bottom);
  cairo_fill (pen->cr);
  draw_text (pen, mark->label, x_of (pen, start) + 6, pen->top + pen->height / 2,
             x_of (pen, end) - x_of (pen, start) - 8, 0.9);
}

/* A line marks the loudest moment, to bring onto a hit. */
static void
draw_wave (const Pen *pen, const MusterMark *mark, double left, double right)
{
  gsize count, loudest = 0;
  const guint8 *peaks = g_bytes_get_data (mark->peaks, &count);
  const double per_second = (double) count / MAX (mark->end - mark->start, 1e-9);

  use (pen, purple, 0.1);
  fill_rectangle (pen, left, pen->top, right - left, pen->height);
  use (pen, purple, 0.85);
  for (int x = (int) MAX (left, MUSTER_GUTTER_WIDTH); x < right; x++) {
    const gsize first = (gsize) MAX (
                  (muster_lanes_get_time (pen->lanes, x) - mark->start) * per_second, 0),
                last = (gsize) MAX (
                  (muster_lanes_get_time (pen->lanes, x + 1) - mark->start) * per_second, 0);
    double peak = 0;

    for (gsize i = first; i <= last && i < count; i++)
      peak = MAX (peak, peaks[i] / 255.0 * pen->height);
    cairo_rectangle (pen->cr, x, pen->top + (pen->height - peak) / 2, 1, MAX (peak, 1));
  }
  cairo_rectangle (pen->cr, left - 1, pen->top - 1, 3, pen->height + 2);
  cairo_fill (pen->cr);
  for (gsize i = 0; i < count; i++)
    loudest = peaks[i] > peaks[loudest] ? i : loudest;
  use (pen, pen->lanes->ink, 0.9);
  fill_rectangle (pen, round (x_of (pen, mark->start + (double) loudest / per_second)),
                  pen->top - PADDING, 1, pen->height + 2 * PADDING);
}

static void
draw_point (const Pen *pen, const MusterMark *mark, double x, double room)
{
  const double middle = pen->top + pen->height / 2, radius = mark->movable ? 8 : 4.5;

  use (pen, mark->movable ? orange : pen->lanes->ink, mark->movable ? 1 : 0.8);
  if (mark->kind == MUSTER_MARK_CUE) {
    fill_rectangle (pen, x - 1, pen->top, 2, pen->height);
    cairo_move_to (pen->cr, x, pen->top);
    cairo_line_to (pen->cr, x + 10, pen->top + 5);
    cairo_line_to (pen->cr, x, pen->top + 10);
  } else {
    cairo_move_to (pen->cr, x - radius, middle);
    cairo_line_to (pen->cr, x, middle - radius);
    cairo_line_to (pen->cr, x + radius, middle);
    cairo_line_to (pen->cr, x, middle + radius);
  }
  cairo_fill (pen->cr);
  if (mark->movable)
    draw_text (pen, mark->label, x + 13, middle, room - 24, 0.9);
}

static void
draw_marks (const Pen *pen, guint lane)
{
  const MusterChosenMark *chosen = &pen->lanes->chosen;
  g_autoptr (GArray) marks = muster_timeline_model_list_marks (
    pen->lanes->timeline_model, lane,
    chosen->exists && chosen->lane == lane && chosen->kind == MUSTER_MARK_WAVE ? 0
                                                                               : pen->lanes->start,
    pen->lanes->start + pen->lanes->span);
  double last_point = -100, last_bar = -100;

  for (guint i = 0; i < marks->len; i++) {
    MusterMark mark = g_array_index (marks, MusterMark, i);
    const gboolean is_chosen = chosen->exists && chosen->lane == lane &&
                               chosen->kind == mark.kind && chosen->id == mark.id &&
                               mark.kind != MUSTER_MARK_LEVEL;
    const double next = i + 1 < marks->len
                          ? x_of (pen, g_array_index (marks, MusterMark, i + 1).start)
                          : pen->lanes->width;
    double left, right;

    if (is_chosen && mark.movable) {
      mark.end += chosen->start - mark.start;
      mark.start = chosen->start;
    }
    left = round (x_of (pen, mark.start));
    right = round (x_of (pen, mark.end));
    /* Marks that share a pixel merge. */
    if (!is_chosen &&
        (mark.kind >= MUSTER_MARK_EVENT ? fabs (left - last_point) < 3 && !mark.movable
                                        : right <= last_bar && mark.kind <= MUSTER_MARK_WAITING))
      continue;
    *(mark.kind >= MUSTER_MARK_EVENT ? &last_point : &last_bar) = right;
    if (mark.kind <= MUSTER_MARK_BLOCKED)
      draw_bar (pen, &mark, left, right);
    else if (mark.kind == MUSTER_MARK_LEVEL)
      draw_level (pen, &mark);
    else if (mark.kind == MUSTER_MARK_WAVE)
      draw_wave (pen, &mark, left, right);
    else
      draw_point (pen, &mark, left, (next > left ? next : pen->lanes->width) - left);
    if (!is_chosen)
      continue;
    use (pen, pen->lanes->ink, 1);
    cairo_rectangle (pen->cr, left - (left == right ? 10.5 : 0.5), pen->top - 1.5,
                     left == right ? 21 : right - left, pen->height + 3);
    cairo_stroke (pen->cr);
  }
}

static void
draw_ruler (const Pen *pen)
{
  const MusterLanes *lanes = pen->lanes;
  const guint rate = muster_timeline_model_get_frame_rate (lanes->timeline_model);
  const double wanted =
    muster_lanes_get_time (lanes, MUSTER_GUTTER_WIDTH + MIN_TICK_PIXELS) - lanes->start;
  const double step = rate > 0 ? muster_round_up_to_step (MAX (wanted * rate, 1)) / rate
                               : muster_round_up_to_step (wanted);

  draw_text (pen, _ ("Seconds"), 12, rate > 0 ? 8 : 15, MUSTER_GUTTER_WIDTH - 20, 0.6);
  if (rate > 0)
    draw_text (pen, _ ("Frames"), 12, 22, MUSTER_GUTTER_WIDTH - 20, 0.6);
  for (gint64 tick = (gint64) ceil (lanes->start / step);
       (double) tick * step <= lanes->start + lanes->span; tick++) {
    const double time = (double) tick * step, x = round (x_of (pen, time));
    const double room = MIN (MIN_TICK_PIXELS, lanes->width - x - 5);
    g_autofree char *seconds = g_strdup_printf ("%g", time);
    g_autofree char *frames = rate > 0 ? g_strdup_printf ("%.0f", time * rate) : NULL;

    use (pen, lanes->ink, 0.12);
    fill_rectangle (pen, x, 0, 1, lanes->height);
    draw_text (pen, seconds, x + 5, rate > 0 ? 8 : 15, room, 0.9);
    draw_text (pen, frames, x + 5, 22, room, 0.6);
  }
}

static void
draw_lane (Pen *pen, guint lane)
{
  const MusterLanes *lanes = pen->lanes;
  const double top = round (MUSTER_RULER_HEIGHT + lane * lanes->lane_height - lanes->scroll);
  g_autofree char *label = muster_timeline_model_dup_lane_label (lanes->timeline_model, lane);

  pen->top = top + PADDING + 1;
  pen->height = lanes->lane_height - 2 * PADDING - 1;
  cairo_save (pen->cr);
  cairo_rectangle (pen->cr, 0, MUSTER_RULER_HEIGHT, lanes->width, lanes->height);
  cairo_clip (pen->cr);
  use (pen, lanes->ink, 0.12);
  fill_rectangle (pen, 0, top, lanes->width, 1);
  draw_text (pen, label, 12, top + lanes->lane_height / 2, MUSTER_GUTTER_WIDTH - 20, 1);
  cairo_rectangle (pen->cr, MUSTER_GUTTER_WIDTH - (lanes->start > 0 ? 0 : 10), 0, lanes->width,
                   lanes->height);
  cairo_clip (pen->cr);
  draw_marks (pen, lane);
  cairo_restore (pen->cr);
}

double
muster_lanes_get_x (const MusterLanes *self, double time)
{
  return MUSTER_GUTTER_WIDTH +
         (time - self->start) / self->span * MAX (self->width - MUSTER_GUTTER_WIDTH, 1);
}

double
muster_lanes_get_time (const MusterLanes *self, double x)
{
  return self->start +
         (x - MUSTER_GUTTER_WIDTH) / MAX (self->width - MUSTER_GUTTER_WIDTH, 1) * self->span;
}

void
muster_lanes_draw (const MusterLanes *self, cairo_t *cr, GtkWidget *widget)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, NULL);
  const guint count = muster_timeline_model_get_n_lanes (self->timeline_model);
  Pen pen = { .lanes = self, .cr = cr, .layout = layout };

  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  cairo_set_line_width (cr, 1);
  if (count == 0)
    draw_text (&pen, _ ("Select a skill to see what it does and when"), 12, 20, self->width, 0.6);
  else
    draw_ruler (&pen);
  for (guint lane = (guint) (self->scroll / self->lane_height);
       lane < count && lane * self->lane_height - self->scroll < self->height; lane++)
    draw_lane (&pen, lane);
}
