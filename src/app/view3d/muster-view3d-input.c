/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Handles the pointer and the keys in the 3D view. Input that is not used here goes on to the
 * viewport, which moves the camera. */

#include "muster-view3d-private.h"

#include "muster-context-menu.h"
#include "muster-context.h"

#define CLICK_PIXELS 4

static MusterKeys
get_keys (gpointer controller)
{
  return gtk_event_controller_get_current_event_state (controller) & GDK_SHIFT_MASK
           ? MUSTER_KEY_SHIFT
           : 0;
}

static MusterPixel
get_dragged_to (MusterView3d *self, double dx, double dy)
{
  return (MusterPixel){ self->tool.origin.x + dx, self->tool.origin.y + dy };
}

static void
on_pressed (MusterView3d *self, double x, double y, GtkGesture *gesture)
{
  muster_view3d_take_focus (self);
  self->is_placed = TRUE;
  muster_view3d_prepare_tool (self);
  self->is_pressed_on_nothing =
    !muster_view3d_tool_press (&self->tool, (MusterPixel){ x, y }, get_keys (gesture));
  if (self->is_pressed_on_nothing)
    return;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  if (self->tool.time != muster_playback_get_time (self->playback))
    muster_playback_seek (self->playback, self->tool.time);
}

static void
on_dragged (MusterView3d *self, double dx, double dy)
{
  self->is_pressed_on_nothing &= hypot (dx, dy) < CLICK_PIXELS;
  muster_view3d_tool_move (&self->tool, get_dragged_to (self, dx, dy));
  muster_viewport_redraw (self->viewport);
}

static void
on_released (MusterView3d *self, double dx, double dy, GtkGesture *gesture)
{
  if (self->is_pressed_on_nothing && get_keys (gesture) == 0)
    muster_view3d_tool_click (&self->tool, self->tool.origin);
  muster_view3d_tool_release (&self->tool, get_dragged_to (self, dx, dy), get_keys (gesture));
  muster_viewport_redraw (self->viewport);
}

static gboolean
on_scroll (MusterView3d *self)
{
  self->is_placed = TRUE;
  return GDK_EVENT_PROPAGATE;
}

static gboolean
on_key_while_drawing (MusterView3d *self, guint key)
{
  if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    muster_sketch_finish (self->tool.sketch);
  else if (key == GDK_KEY_BackSpace)
    muster_sketch_take_back_click (self->tool.sketch);
  else if (key != GDK_KEY_Escape)
    return GDK_EVENT_PROPAGATE;
  else if (!muster_sketch_cancel (self->tool.sketch))
    gtk_widget_activate_action (GTK_WIDGET (self), "paths.tool", "s", "select");
  return GDK_EVENT_STOP;
}

static gboolean
on_key_pressed (MusterView3d *self, guint key)
{
  if (self->tool.sketch != NULL)
    return on_key_while_drawing (self, key);
  if (key != GDK_KEY_Escape)
    return GDK_EVENT_PROPAGATE;
  if (self->tool.gesture == MUSTER_VIEW3D_IDLE)
    muster_document_select (muster_waypoint_file_get_document (self->file), NULL);
  muster_view3d_tool_cancel (&self->tool);
  muster_viewport_redraw (self->viewport);
  return GDK_EVENT_STOP;
}

static GMenuModel *
prepare_menu (gpointer owner, const MusterMenuRequest *request)
{
  MusterView3d *self = owner;

  muster_view3d_take_focus (self);
  muster_view3d_prepare_tool (self);
  if (!request->is_by_key)
    muster_view3d_tool_press (&self->tool, (MusterPixel){ request->x, request->y }, 0);
  muster_view3d_tool_cancel (&self->tool);
  return self->menu;
}

void
muster_view3d_connect_input (MusterView3d *self)
{
  GtkEventController *drag = muster_ui_add_controller (self->viewport, gtk_gesture_drag_new (),
                                                       "drag-begin", G_CALLBACK (on_pressed), self);
  GtkEventController *scroll = muster_ui_add_controller (
    self->viewport, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL),
    "scroll", G_CALLBACK (on_scroll), self);

  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_dragged), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_released), self);
  gtk_event_controller_set_propagation_phase (drag, GTK_PHASE_CAPTURE);
  gtk_event_controller_set_propagation_phase (scroll, GTK_PHASE_CAPTURE);
  muster_ui_add_controller (self->viewport, gtk_event_controller_key_new (), "key-pressed",
                            G_CALLBACK (on_key_pressed), self);
  muster_context_menu_install (GTK_WIDGET (self->viewport), self, prepare_menu);
}

void
muster_view3d_prepare_tool (MusterView3d *self)
{
  self->tool.camera = muster_viewport_get_camera (self->viewport);
  self->tool.time = muster_playback_get_time (self->playback);
  self->tool.snap_to_scene = g_settings_get_boolean (muster_get_preferences (), "snap-to-scene");
}
