/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-timeline-private.h"

#include <math.h>

#define REACH_PIXELS 7
#define DRAG_THRESHOLD 3
#define ZOOM_STEP 1.4

static double
snap (MusterTimeline *self, double time)
{
  const double rate = muster_timeline_model_get_frame_rate (self->timeline_model) > 0
                        ? muster_timeline_model_get_frame_rate (self->timeline_model)
                        : 100;

  return CLAMP (round (time * rate) / rate, 0,
                muster_timeline_model_get_duration (self->timeline_model));
}

/* Returns the time that the chosen mark snaps to when it is dragged to @time. */
static double
snap_mark (MusterTimeline *self, double time)
{
  const MusterTimelineModelClass *klass = MUSTER_TIMELINE_MODEL_GET_CLASS (self->timeline_model);
  const double reach =
    muster_lanes_get_time (&self->lanes, REACH_PIXELS) - muster_lanes_get_time (&self->lanes, 0);

  return klass->snap != NULL
           ? klass->snap (self->timeline_model, self->lanes.chosen.lane, time, reach)
           : snap (self, time);
}

/* Pauses, moves the playhead to @time (or to an alarm's climax), and activates @mark in the
 * model. */
static void
go_to_mark (MusterTimeline *self, guint lane, const MusterMark *mark, double time)
{
  if (!mark->opens) {
    muster_playback_set_playing (self->playback, FALSE);
    muster_playback_seek (self->playback, mark->kind == MUSTER_MARK_ALARM ? mark->climax : time);
  }
  muster_timeline_model_activate (self->timeline_model, lane, mark);
}

/* Finds the mark at @x, @y, and sets *@lane and *@mark.
 * Returns: (transfer full) (nullable): the array that *@mark points into, or NULL if no mark is
 * there. */
static GArray *
pick (MusterTimeline *self, double x, double y, guint *lane, const MusterMark **mark)
{
  const double time = muster_lanes_get_time (&self->lanes, x),
               reach = muster_lanes_get_time (&self->lanes, x + REACH_PIXELS) - time;
  g_autoptr (GArray) marks = NULL;
  int position;

  *lane = (guint) MAX ((y - MUSTER_RULER_HEIGHT + self->lanes.scroll) / self->lanes.lane_height, 0);
  if (y < MUSTER_RULER_HEIGHT || x < MUSTER_GUTTER_WIDTH - REACH_PIXELS ||
      *lane >= muster_timeline_model_get_n_lanes (self->timeline_model))
    return NULL;
  marks =
    muster_timeline_model_list_marks (self->timeline_model, *lane, time - reach, time + reach);
  position = muster_marks_pick (marks, time, reach);
  if (position < 0)
    return NULL;
  *mark = &g_array_index (marks, MusterMark, position);
  return g_steal_pointer (&marks);
}

static void
move_chosen (MusterTimeline *self, double start)
{
  const MusterMark *mark = NULL;
  g_autoptr (GArray) marks = muster_timeline_find_chosen (self, &mark);

  if (marks != NULL && mark->movable && start != mark->start)
    muster_timeline_model_move (self->timeline_model, self->lanes.chosen.lane, mark, start);
  else if (marks != NULL && mark->is_landmark)
    go_to_mark (self, self->lanes.chosen.lane, mark, start);
  if (marks != NULL)
    muster_timeline_choose (self, self->lanes.chosen.lane, mark);
}

static void
on_drag_begin (MusterTimeline *self, double x, double y)
{
  const MusterMark *mark = NULL;
  guint lane;
  g_autoptr (GArray) marks = NULL;
  double time;

  /* Take the focus before picking: a field that loses it writes its text, changing the model. */
  gtk_widget_grab_focus (GTK_WIDGET (self->surface));
  marks = pick (self, x, y, &lane, &mark);
  self->press_x = x;
  self->dragging_mark = marks != NULL && mark->movable;
  if (marks != NULL)
    muster_timeline_choose (self, lane, mark);
  if (self->dragging_mark) {
    self->drag_origin = mark->start;
    return;
  }
  time = snap (self, muster_lanes_get_time (&self->lanes, x));
  if (marks != NULL) {
    go_to_mark (self, lane, mark, mark->kind == MUSTER_MARK_EVENT ? mark->start : time);
  } else {
    muster_playback_set_playing (self->playback, FALSE);
    muster_playback_seek (self->playback, time);
  }
}

static void
on_drag_update (MusterTimeline *self, double dx)
{
  const double time = muster_lanes_get_time (&self->lanes, self->press_x + dx);

  if (self->dragging_mark) {
    self->lanes.chosen.start =
      fabs (dx) < DRAG_THRESHOLD
        ? self->drag_origin
        : snap_mark (self, self->drag_origin + time -
                             muster_lanes_get_time (&self->lanes, self->press_x));
    muster_timeline_redraw (self);
  } else if (fabs (dx) >= DRAG_THRESHOLD && !isnan (self->press_x)) {
    muster_playback_seek (self->playback, snap (self, time));
  }
}

static void
on_drag_end (MusterTimeline *self, double dx)
{
  if (!self->dragging_mark)
    return;
  on_drag_update (self, dx);
  self->dragging_mark = FALSE;
  move_chosen (self, self->lanes.chosen.start);
}

static void
on_motion (MusterTimeline *self, double x, double y)
{
  const MusterMark *mark = NULL;
  guint lane;
  g_autoptr (GArray) marks = pick (self, x, y, &lane, &mark);

  self->pointer_x = x;
  gtk_widget_set_cursor_from_name (
    GTK_WIDGET (self->surface),
    self->dragging_mark || (marks != NULL && mark->movable) ? "ew-resize" : NULL);
}

static gboolean
on_scroll (MusterTimeline *self, double dx, double dy, GtkEventController *controller)
{
  const GdkModifierType modifiers = gtk_event_controller_get_current_event_state (controller);
  GtkAdjustment *adjustment =
    dx != 0 || modifiers & GDK_SHIFT_MASK || !gtk_widget_get_visible (self->down_bar) ? self->across
                                                                                      : self->down;

  if (modifiers & GDK_CONTROL_MASK)
    muster_timeline_zoom_at (self, pow (ZOOM_STEP, CLAMP (-dy, -1, 1)),
                             muster_lanes_get_time (&self->lanes, self->pointer_x));
  else
    gtk_adjustment_set_value (adjustment, gtk_adjustment_get_value (adjustment) +
                                            CLAMP (dx + dy, -2, 2) *
                                              gtk_adjustment_get_step_increment (adjustment));
  return GDK_EVENT_STOP;
}

/* Chooses the mark of @lane that comes next after @time in @direction. */
static void
choose_next (MusterTimeline *self, guint lane, double time, int direction)
{
  g_autoptr (GArray) marks = muster_timeline_model_list_marks (
    self->timeline_model, lane, 0, muster_timeline_model_get_duration (self->timeline_model));
  const MusterMark *best = NULL;

  for (guint i = 0; i < marks->len; i++) {
    const MusterMark *mark = &g_array_index (marks, MusterMark, i);

    if ((mark->start - time) * direction > 0 &&
        (best == NULL || (mark->start - best->start) * direction < 0 ||
         (mark->start == best->start && best->offer == NULL)))
      best = mark;
  }
  if (best == NULL && lane == self->lanes.chosen.lane)
    return;
  muster_timeline_choose (self, lane, best);
  gtk_adjustment_clamp_page (self->down, lane * self->lanes.lane_height,
                             (lane + 1) * self->lanes.lane_height);
  if (best != NULL && (!best->movable || best->is_landmark))
    go_to_mark (self, lane, best, best->start);
}

static void
on_arrow (MusterTimeline *self, int direction, GdkModifierType modifiers)
{
  const MusterChosenMark chosen = self->lanes.chosen;
  const guint rate = muster_timeline_model_get_frame_rate (self->timeline_model);

  if (modifiers & GDK_CONTROL_MASK)
    choose_next (self, chosen.lane, chosen.exists ? chosen.start : -1, direction);
  else if (modifiers & GDK_SHIFT_MASK)
    move_chosen (self, snap (self, chosen.start + direction / (rate > 0 ? rate : 10.0)));
  else
    gtk_widget_activate_action (GTK_WIDGET (self), "inspector.step", "i", direction);
}

/* Goes to the next lane in @direction, or first to that of an item that was just selected. */
static void
change_lane (MusterTimeline *self, int direction)
{
  const guint count = muster_timeline_model_get_n_lanes (self->timeline_model);
  guint lane;

  if (!self->starts_at_selection ||
      !muster_timeline_model_get_selected_lane (self->timeline_model, &lane))
    lane = (self->lanes.chosen.lane + (direction < 0 ? count - 1 : 1)) % count;
  self->starts_at_selection = FALSE;
  choose_next (self, lane, -1, 1);
}

static gboolean
on_key_pressed (MusterTimeline *self, guint key, guint code, GdkModifierType modifiers)
{
  const guint count = muster_timeline_model_get_n_lanes (self->timeline_model);

  if (count == 0 || modifiers & GDK_ALT_MASK)
    return GDK_EVENT_PROPAGATE;
  self->lanes.chosen.lane = MIN (self->lanes.chosen.lane, count - 1);
  switch (key) {
  case GDK_KEY_Left:
  case GDK_KEY_Right:
    on_arrow (self, key == GDK_KEY_Left ? -1 : 1, modifiers);
    break;
  case GDK_KEY_Up:
  case GDK_KEY_Down:
    change_lane (self, key == GDK_KEY_Up ? -1 : 1);
    break;
  case GDK_KEY_Home:
  case GDK_KEY_End:
    muster_playback_seek (
      self->playback,
      key == GDK_KEY_Home ? 0 : muster_timeline_model_get_duration (self->timeline_model));
    break;
  case GDK_KEY_plus:
  case GDK_KEY_equal:
  case GDK_KEY_minus:
    muster_timeline_zoom (self, key == GDK_KEY_minus ? 1 / ZOOM_STEP : ZOOM_STEP);
    break;
  case GDK_KEY_space:
    gtk_widget_activate_action (GTK_WIDGET (self), "inspector.play", NULL);
    break;
  case GDK_KEY_Delete:
    g_signal_emit_by_name (self->remove_button, "clicked");
    break;
  case GDK_KEY_Return:
    move_chosen (self, snap (self, muster_playback_get_time (self->playback)));
    g_signal_emit_by_name (self->offer_button, "clicked");
    break;
  case GDK_KEY_Escape:
    if (!self->lanes.chosen.exists)
      return GDK_EVENT_PROPAGATE;
    self->dragging_mark = FALSE;
    self->press_x = NAN;
    muster_timeline_choose (self, self->lanes.chosen.lane, NULL);
    break;
  default:
    return GDK_EVENT_PROPAGATE;
  }
  return GDK_EVENT_STOP;
}

void
muster_timeline_connect_input (MusterTimeline *self)
{
  GtkWidget *surface = GTK_WIDGET (self->surface);
  GtkEventController *drag = muster_ui_add_controller (
    surface, gtk_gesture_drag_new (), "drag-begin", G_CALLBACK (on_drag_begin), self);

  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  muster_ui_add_controller (surface, gtk_event_controller_motion_new (), "motion",
                            G_CALLBACK (on_motion), self);
  muster_ui_add_controller (surface,
                            gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES),
                            "scroll", G_CALLBACK (on_scroll), self);
  muster_ui_add_controller (surface, gtk_event_controller_key_new (), "key-pressed",
                            G_CALLBACK (on_key_pressed), self);
}
