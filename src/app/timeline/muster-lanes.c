/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-lanes.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "muster-label-row.h"
#include "muster-text.h"
#include "muster-value.h"

#define PADDING 2
#define LABEL_GAP 4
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
  GdkRGBA color;      /* of the lane's bars */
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

/* Draws @text from @x, centred vertically on @middle and ellipsized to @room. Returns its width. */
static int
draw_text (const Pen *pen, const char *text, double x, double middle, double room, double alpha)
{
  g_autofree char *printable =
    text != NULL && room >= MIN_TEXT_PIXELS ? muster_text_printable (text) : NULL;
  int width, height;

  if (printable == NULL)
    return 0;
  pango_layout_set_text (pen->layout, printable, -1);
  pango_layout_set_width (pen->layout, (int) room * PANGO_SCALE);
  pango_layout_get_pixel_size (pen->layout, &width, &height);
  use (pen, pen->lanes->ink, alpha);
  cairo_move_to (pen->cr, round (x), round (middle - height / 2.0));
  pango_cairo_show_layout (pen->cr, pen->layout);
  cairo_new_path (pen->cr);
  return width;
}

/* Returns: (nullable): as many whole words from the start of @text as fit in @room. Sets *@width to
 * their width. A cut between words reads better: "1.5 s" rather than "1.5 s w…". */
static char *
keep_whole_words (const Pen *pen, const char *text, double room, int *width)
{
  g_autofree char *words = text != NULL ? muster_text_printable (text) : NULL;

  pango_layout_set_width (pen->layout, -1);
  for (char *end = words != NULL ? strchr (words, '\0') : NULL; end != NULL;
       end = strrchr (words, ' ')) {
    *end = '\0';
    pango_layout_set_text (pen->layout, words, -1);
    pango_layout_get_pixel_size (pen->layout, width, NULL);
    if (*width <= room)
      return g_steal_pointer (&words);
  }
  return NULL;
}

static void
draw_bar (const Pen *pen, const MusterMark *mark, double left, double right)
{
  /* Waiting is no fault, so its bars are grey and leave red to the alarms. */
  const GdkRGBA color = mark->kind == MUSTER_MARK_ACTIVE ? pen->color : pen->lanes->ink;

  use (pen, color, mark->kind == MUSTER_MARK_ACTIVE ? 0.4 : 0.07);
  fill_rectangle (pen, left, pen->top, MAX (right - left - 1, 0.5), pen->height);
  if (mark->kind != MUSTER_MARK_ACTIVE) {
    use (pen, color, 0.45);
    cairo_rectangle (pen->cr, left + 0.5, pen->top + 0.5, MAX (right - left - 2, 0),
                     pen->height - 1);
    for (int x = 0; mark->kind == MUSTER_MARK_BLOCKED && left + x + 5 < right; x += 7) {
      cairo_move_to (pen->cr, left + x, pen->top + pen->height);
      cairo_rel_line_to (pen->cr, 4, -4);
    }
    cairo_stroke (pen->cr);
  }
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
}

/* Draws a sound's waveform. A line marks the loudest moment, so the user can align it with a
 * hit. */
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
draw_alarm (const Pen *pen, double left, double right)
{
  use (pen, red, 0.35);
  fill_rectangle (pen, left - 1, pen->top, right - left + 2, pen->height);
  use (pen, red, 1);
  fill_rectangle (pen, left - 3, pen->top - PADDING, right - left + 6, 4);
  fill_rectangle (pen, left - 3, pen->top + pen->height - PADDING, right - left + 6, 4);
}

static gboolean
stands_out (const MusterMark *mark)
{
  return mark->movable && (!mark->is_landmark || mark->kind != MUSTER_MARK_EVENT);
}

static double
get_radius (const MusterMark *mark)
{
  if (mark->kind == MUSTER_MARK_GRIP)
    return 2;
  return stands_out (mark) ? 8 : 4.5;
}

static void
draw_point (const Pen *pen, const MusterMark *mark, double x)
{
  const double middle = pen->top + pen->height / 2, radius = get_radius (mark);

  use (pen, stands_out (mark) ? orange : pen->lanes->ink, stands_out (mark) ? 1 : 0.8);
  if (mark->kind == MUSTER_MARK_GRIP) {
    cairo_rectangle (pen->cr, x - radius - 1, pen->top, 2 * radius, pen->height);
  } else if (mark->kind == MUSTER_MARK_CUE) {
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
}

static gboolean
is_point (const MusterMark *mark)
{
  return mark->kind >= MUSTER_MARK_EVENT;
}

static gboolean
is_chosen (const Pen *pen, guint lane, const MusterMark *mark)
{
  const MusterChosenMark *chosen = &pen->lanes->chosen;

  return chosen->exists && chosen->lane == lane && chosen->kind == mark->kind &&
         chosen->id == mark->id && mark->kind != MUSTER_MARK_LEVEL;
}

static void
stretch_bars (GArray *marks, double from, double to)
{
  for (guint i = 0; i < marks->len; i++) {
    MusterMark *bar = &g_array_index (marks, MusterMark, i);

    if (bar->stretches && bar->start == from)
      bar->start = MIN (to, bar->end);
    else if (bar->stretches && bar->end == from)
      bar->end = MAX (to, bar->start);
  }
}

/* Returns: (transfer full): the visible marks of @lane, with a dragged mark moved to the
 * pointer. */
static GArray *
list_marks (const Pen *pen, guint lane)
{
  const MusterLanes *lanes = pen->lanes;
  const gboolean drags_wave =
    lanes->chosen.exists && lanes->chosen.lane == lane && lanes->chosen.kind == MUSTER_MARK_WAVE;
  GArray *marks = muster_timeline_model_list_marks (
    lanes->timeline_model, lane, drags_wave ? 0 : lanes->start, lanes->start + lanes->span);

  for (guint i = 0; i < marks->len; i++) {
    MusterMark *mark = &g_array_index (marks, MusterMark, i);

    if (is_chosen (pen, lane, mark) && mark->movable) {
      stretch_bars (marks, mark->start, lanes->chosen.start);
      mark->end += lanes->chosen.start - mark->start;
      mark->start = lanes->chosen.start;
    }
  }
  return marks;
}

static void
draw_shapes (const Pen *pen, guint lane, const GArray *marks, MusterLabelRow *row)
{
  double last_point = -100, last_bar = -100;

  for (guint i = 0; i < marks->len; i++) {
    const MusterMark *mark = &g_array_index (marks, MusterMark, i);
    const double left = round (x_of (pen, mark->start)), right = round (x_of (pen, mark->end));
    const gboolean shares_pixel = is_point (mark)
                                    ? fabs (left - last_point) < 3 && !stands_out (mark)
                                    : right <= last_bar && mark->kind <= MUSTER_MARK_WAITING;

    if (shares_pixel && !is_chosen (pen, lane, mark))
      continue;
    if (is_point (mark)) {
      last_point = right;
      draw_point (pen, mark, left);
      muster_label_row_take (row, left - get_radius (mark), left + get_radius (mark));
    } else if (mark->kind == MUSTER_MARK_ALARM) {
      draw_alarm (pen, left, right);
    } else if (mark->kind == MUSTER_MARK_LEVEL) {
      draw_level (pen, mark);
    } else {
      last_bar = right;
      (mark->kind == MUSTER_MARK_WAVE ? draw_wave : draw_bar) (pen, mark, left, right);
    }
    if (!is_chosen (pen, lane, mark))
      continue;
    use (pen, pen->lanes->ink, 1);
    cairo_rectangle (pen->cr, left - (left == right ? 10.5 : 0.5), pen->top - 1.5,
                     left == right ? 21 : right - left, pen->height + 3);
    cairo_stroke (pen->cr);
  }
}

/* Draws as much of the mark's label as fits between @x and @limit, starting or ending at @x.
 * Returns FALSE if there is too little room. */
static gboolean
place_label (const Pen *pen, const MusterMark *mark, MusterLabelRow *row, double x, double limit)
{
  const int room = muster_label_row_measure (row, x, limit) - LABEL_GAP;
  g_autofree char *words = NULL;
  int width = room;
  double left;

  if (room < MIN_TEXT_PIXELS)
    return FALSE;
  words = keep_whole_words (pen, mark->label, room, &width);
  if (words == NULL && is_point (mark) && room < 2 * MIN_TEXT_PIXELS)
    return FALSE;
  left = limit < x ? x - MIN (width, room) : x;
  width = draw_text (pen, words != NULL && mark->kind != MUSTER_MARK_BLOCKED ? words : mark->label,
                     left, pen->top + pen->height / 2, room, 0.9);
  muster_label_row_take (row, left, left + width);
  return TRUE;
}

/* Labels a point on its left, so that an arrival's label lies on the leg that leads to it and not
 * on a wait that follows. A point for which stands_out() is true tries its right side first. */
static void
label_point (const Pen *pen, const MusterMark *mark, MusterLabelRow *row)
{
  const double x = round (x_of (pen, mark->start)), gap = ceil (get_radius (mark)) + LABEL_GAP;

  if (!stands_out (mark) || !place_label (pen, mark, row, x + gap, pen->lanes->width))
    place_label (pen, mark, row, x - gap, MIN (MUSTER_GUTTER_WIDTH, x - gap));
}

static void
label_bar (const Pen *pen, const MusterMark *mark, MusterLabelRow *row)
{
  const double left = MAX (round (x_of (pen, mark->start)), MUSTER_GUTTER_WIDTH);
  const double right = x_of (pen, mark->end), x = left + 9;

  place_label (pen, mark, row, x, MAX (right, x));
  if (mark->kind == MUSTER_MARK_WAITING || mark->kind == MUSTER_MARK_BLOCKED)
    muster_label_row_take (row, left, right);
}

/* Draws the labels in order of priority by kind. Later kinds get only the room that is left. */
static void
draw_labels (const Pen *pen, const GArray *marks, MusterLabelRow *row)
{
  static const MusterMarkKind order[] = { MUSTER_MARK_BLOCKED, MUSTER_MARK_WAITING,
                                          MUSTER_MARK_CUE,     MUSTER_MARK_EVENT,
                                          MUSTER_MARK_ACTIVE,  MUSTER_MARK_LEVEL };

  for (gsize k = 0; k < G_N_ELEMENTS (order); k++) {
    for (guint i = 0; i < marks->len; i++) {
      const MusterMark *mark = &g_array_index (marks, MusterMark, i);

      if (mark->kind == order[k] && mark->label != NULL)
        (is_point (mark) ? label_point : label_bar) (pen, mark, row);
    }
  }
}

static void
draw_marks (const Pen *pen, guint lane)
{
  g_autoptr (GArray) marks = list_marks (pen, lane);
  g_auto (MusterLabelRow) row = muster_label_row_new ((int) pen->lanes->width);

  draw_shapes (pen, lane, marks, &row);
  draw_labels (pen, marks, &row);
}

static void
draw_ruler (const Pen *pen)
{
  const MusterLanes *lanes = pen->lanes;
  const guint rate = muster_timeline_model_get_frame_rate (lanes->timeline_model);
  const double wanted =
    muster_lanes_get_time (lanes, MUSTER_GUTTER_WIDTH + MIN_TICK_PIXELS) - lanes->start;
  /* Short steps are round numbers of frames, and long ones of seconds. */
  const double step = rate > 0 && wanted <= 0.5
                        ? muster_round_up_to_step (MAX (wanted * rate, 1)) / rate
                        : muster_round_up_to_step (wanted);

  draw_text (pen, _ ("Seconds"), 12, rate > 0 ? 8 : 15, MUSTER_GUTTER_WIDTH - 20, 0.6);
  if (rate > 0)
    draw_text (pen, _ ("Frames"), 12, 22, MUSTER_GUTTER_WIDTH - 20, 0.6);
  for (gint64 tick = (gint64) ceil (lanes->start / step);
       (double) tick * step <= lanes->start + lanes->span; tick++) {
    const double time = (double) tick * step, x = round (x_of (pen, time));
    const double room = MIN (MIN_TICK_PIXELS - 6, lanes->width - x - 5);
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

  MusterColor color;
  const gboolean has_color =
    muster_timeline_model_get_lane_color (lanes->timeline_model, lane, &color);
  guint selected;

  pen->color =
    has_color ? (GdkRGBA){ (float) color.red, (float) color.green, (float) color.blue, 1 } : blue;
  pen->top = top + PADDING + 1;
  pen->height = lanes->lane_height - 2 * PADDING - 1;
  cairo_save (pen->cr);
  cairo_rectangle (pen->cr, 0, MUSTER_RULER_HEIGHT, lanes->width, lanes->height);
  cairo_clip (pen->cr);
  use (pen, lanes->ink, 0.12);
  fill_rectangle (pen, 0, top, lanes->width, 1);
  if (muster_timeline_model_get_selected_lane (lanes->timeline_model, &selected) &&
      selected == lane)
    fill_rectangle (pen, 0, top, lanes->width, lanes->lane_height);
  if (has_color) {
    use (pen, pen->color, 1);
    fill_rectangle (pen, 2, pen->top, 5, pen->height);
  }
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
