/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-canvas-private.h"

#include <math.h>

#include "muster-context-menu.h"
#include "muster-waypoint-edit.h"

#define ZOOM_STEP 1.25
#define PAN_STEP 48
/* In metres. */
#define NUDGE 0.1
#define LARGE_NUDGE 1.0

static MusterKeys
get_keys (gpointer controller)
{
  const GdkModifierType state = gtk_event_controller_get_current_event_state (controller);

  return (state & GDK_SHIFT_MASK ? MUSTER_KEY_SHIFT : 0) |
         (state & GDK_CONTROL_MASK ? MUSTER_KEY_CONTROL : 0);
}

static void
on_pressed (MusterCanvas *self, int n_presses, double x, double y, GtkGesture *gesture)
{
  const double time = muster_playback_get_time (self->playback);

  muster_canvas_take_focus (self);
  self->is_placed = TRUE;
  self->tool->time = time;
  self->tool->ceiling = muster_view_aids_get_ceiling (self->aids);
  muster_tool_press (self->tool, (MusterPixel){ x, y }, get_keys (gesture), n_presses);
  if (self->tool->time != time)
    muster_playback_seek (self->playback, self->tool->time);
  muster_canvas_follow_tool (self);
}

static MusterPixel
get_dragged_to (GtkGestureDrag *gesture, double dx, double dy)
{
  MusterPixel start;

  gtk_gesture_drag_get_start_point (gesture, &start.x, &start.y);
  return (MusterPixel){ start.x + dx, start.y + dy };
}

static void
on_dragged (MusterCanvas *self, double dx, double dy, GtkGestureDrag *gesture)
{
  muster_tool_move (self->tool, get_dragged_to (gesture, dx, dy), get_keys (gesture));
  muster_canvas_follow_tool (self);
}

static void
on_released (MusterCanvas *self, double dx, double dy, GtkGestureDrag *gesture)
{
  g_autoptr (GError) error = NULL;

  if (!muster_tool_release (self->tool, get_dragged_to (gesture, dx, dy), get_keys (gesture),
                            &error))
    muster_ui_toast (GTK_WIDGET (self), error->message);
  muster_canvas_follow_tool (self);
  if (self->tool->kind == MUSTER_TOOL_CALIBRATE && self->tool->has_ruler)
    g_signal_emit_by_name (self, "calibrating");
}

static void
on_motion (MusterCanvas *self, double x, double y)
{
  g_autofree char *figures = NULL;

  self->pointer = (MusterPixel){ x, y };
  if (self->tool->gesture != MUSTER_GESTURE_NONE)
    return;
  muster_tool_move (self->tool, self->pointer, 0);
  figures = muster_tool_describe (self->tool);
  gtk_inscription_set_text (self->readout, figures);
  if (muster_sketch_get_points (self->tool->sketch)->len > 0)
    muster_canvas_redraw (self);
}

static void
on_pan_begin (MusterCanvas *self)
{
  self->pan_so_far = (MusterPixel){ 0 };
}

/* Pans by whole pixels, which keeps the cached still layer sharp. */
static void
on_pan (MusterCanvas *self, double dx, double dy)
{
  muster_canvas_pan (self, round (dx) - self->pan_so_far.x, round (dy) - self->pan_so_far.y);
  self->pan_so_far = (MusterPixel){ round (dx), round (dy) };
}

/* A wheel zooms. A touchpad pans, and zooms with Ctrl. */
static gboolean
on_scroll (MusterCanvas *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  const gboolean is_wheel =
    gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL;

  if (is_wheel || get_keys (controller) & MUSTER_KEY_CONTROL) {
    muster_canvas_transform_zoom (&self->tool->view,
                                  pow (ZOOM_STEP, is_wheel ? -dy : -dy / PAN_STEP), self->pointer);
    muster_canvas_pan (self, is_wheel ? round (-dx * PAN_STEP) : 0, 0);
  } else {
    muster_canvas_pan (self, round (-dx), round (-dy));
  }
  return GDK_EVENT_STOP;
}

static void
on_arrow (MusterCanvas *self, MusterPoint direction, GdkModifierType modifiers)
{
  const double step = modifiers & GDK_SHIFT_MASK ? LARGE_NUDGE : NUDGE;

  if (modifiers & GDK_CONTROL_MASK ||
      muster_document_get_selection (muster_waypoint_file_get_document (self->file))->len == 0)
    muster_canvas_pan (self, -direction.x * PAN_STEP, -direction.z * PAN_STEP);
  else
    muster_waypoints_transform_selection (
      self->file, (MusterTransform){ .shift = { .x = direction.x * step, .z = direction.z * step },
                                     .factor = 1 });
}

static void
on_escape (MusterCanvas *self)
{
  if (self->tool->gesture != MUSTER_GESTURE_NONE)
    muster_tool_cancel_gesture (self->tool);
  else if (muster_sketch_cancel (self->tool->sketch))
    return;
  else if (self->shape_preview != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "paths.cancel-shape", NULL);
  else if (self->tool->kind != MUSTER_TOOL_SELECT)
    g_object_set (self, "tool", "select", NULL);
  else
    muster_document_select (muster_waypoint_file_get_document (self->file), NULL);
}

static gboolean
on_key_pressed (MusterCanvas *self, guint key, guint code, GdkModifierType modifiers)
{
  if (modifiers & GDK_ALT_MASK)
    return GDK_EVENT_PROPAGATE;
  switch (key) {
  case GDK_KEY_Escape:
    on_escape (self);
    break;
  case GDK_KEY_Return:
  case GDK_KEY_KP_Enter:
    muster_sketch_finish (self->tool->sketch);
    break;
  case GDK_KEY_BackSpace:
    muster_sketch_take_back_click (self->tool->sketch);
    break;
  case GDK_KEY_Left:
  case GDK_KEY_Right:
    on_arrow (self, (MusterPoint){ .x = key == GDK_KEY_Left ? -1 : 1 }, modifiers);
    break;
  case GDK_KEY_Up:
  case GDK_KEY_Down:
    on_arrow (self, (MusterPoint){ .z = key == GDK_KEY_Up ? -1 : 1 }, modifiers);
    break;
  default:
    return GDK_EVENT_PROPAGATE;
  }
  muster_canvas_follow_tool (self);
  return GDK_EVENT_STOP;
}

static GMenuModel *
prepare_menu (gpointer owner, const MusterMenuRequest *request)
{
  MusterCanvas *self = owner;

  muster_canvas_take_focus (self);
  self->menu_place = (MusterPixel){ request->x, request->y };
  self->tool->time = muster_playback_get_time (self->playback);
  if (!request->is_by_key)
    muster_tool_select_at (self->tool, (MusterPixel){ request->x, request->y });
  return self->menu;
}

void
muster_canvas_connect_input (MusterCanvas *self)
{
  g_signal_connect_swapped (muster_ui_add_controller (self->surface, gtk_gesture_drag_new (),
                                                      "drag-update", G_CALLBACK (on_dragged), self),
                            "drag-end", G_CALLBACK (on_released), self);
  muster_ui_add_controller (self->surface, gtk_gesture_click_new (), "pressed",
                            G_CALLBACK (on_pressed), self);
  for (guint button = GDK_BUTTON_MIDDLE; button <= GDK_BUTTON_SECONDARY; button++) {
    GtkEventController *pan = muster_ui_add_controller (
      self->surface, gtk_gesture_drag_new (), "drag-begin", G_CALLBACK (on_pan_begin), self);

    gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (pan), button);
    g_signal_connect_swapped (pan, "drag-update", G_CALLBACK (on_pan), self);
  }
  muster_ui_add_controller (self->surface, gtk_event_controller_motion_new (), "motion",
                            G_CALLBACK (on_motion), self);
  muster_ui_add_controller (self->surface,
                            gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES),
                            "scroll", G_CALLBACK (on_scroll), self);
  muster_ui_add_controller (self->surface, gtk_event_controller_key_new (), "key-pressed",
                            G_CALLBACK (on_key_pressed), self);
  muster_context_menu_install (GTK_WIDGET (self->surface), self, prepare_menu);
}
