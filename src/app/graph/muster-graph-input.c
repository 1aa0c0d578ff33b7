/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-graph-input.h"

#include <math.h>

#include "muster-diagram-words.h"
#include "muster-ui.h"

/* A press that moves no further than this is a click. */
#define CLICK_PIXELS 6
/* A new arrow that is dragged past the edge scrolls by this share of the excess in each frame. */
#define EDGE_SCROLL_SHARE 0.25

typedef struct {
  MusterGraphCanvas *canvas;
  MusterGraphPoint start, pointer;
  gboolean is_on_item, has_moved;
  guint tick;
} Input;

static gboolean
is_item (MusterGraphSpot spot)
{
  return spot.item != MUSTER_NO_ITEM && spot.arrow == MUSTER_NO_ARROW;
}

static gboolean
is_drawing (const Input *self)
{
  return muster_graph_canvas_get_source (self->canvas) != MUSTER_NO_ITEM;
}

static MusterGraphSpot
pick (const Input *self, MusterGraphPoint point)
{
  return muster_graph_canvas_pick (self->canvas, point.x, point.y);
}

static void
aim (const Input *self)
{
  const MusterGraphSpot spot = pick (self, self->pointer);
  const guint item = is_item (spot) ? spot.item : muster_graph_canvas_get_source (self->canvas);

  if (item != muster_graph_canvas_get_selected (self->canvas).item)
    muster_graph_canvas_select (self->canvas, (MusterGraphSpot){ item, MUSTER_NO_ARROW });
  muster_graph_canvas_aim (self->canvas, self->pointer.x, self->pointer.y);
}

static gboolean
scroll_at_edge (GtkWidget *canvas, GdkFrameClock *clock, gpointer data)
{
  Input *self = data;
  const double dx = self->pointer.x - CLAMP (self->pointer.x, 0, gtk_widget_get_width (canvas));
  const double dy = self->pointer.y - CLAMP (self->pointer.y, 0, gtk_widget_get_height (canvas));

  if (!is_drawing (self) || (dx == 0 && dy == 0)) {
    self->tick = 0;
    return G_SOURCE_REMOVE;
  }
  muster_graph_canvas_scroll (self->canvas, dx * EDGE_SCROLL_SHARE, dy * EDGE_SCROLL_SHARE);
  muster_graph_canvas_aim (self->canvas, self->pointer.x, self->pointer.y);
  return G_SOURCE_CONTINUE;
}

static void
on_drag_begin (Input *self, double x, double y, GtkGestureSingle *gesture)
{
  const guint button = gtk_gesture_single_get_current_button (gesture);

  self->start = self->pointer = (MusterGraphPoint){ x, y };
  self->has_moved = FALSE;
  self->is_on_item = button == GDK_BUTTON_PRIMARY && is_item (pick (self, self->start));
  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
  if (self->is_on_item)
    muster_graph_canvas_select (self->canvas, pick (self, self->start));
}

static void
on_drag_update (Input *self, double dx, double dy)
{
  const MusterGraphPoint before = self->pointer;

  if (!self->has_moved && hypot (dx, dy) <= CLICK_PIXELS)
    return;
  if (!self->has_moved && self->is_on_item)
    muster_graph_canvas_set_source (self->canvas,
                                    muster_graph_canvas_get_selected (self->canvas).item);
  self->has_moved = TRUE;
  self->pointer = (MusterGraphPoint){ self->start.x + dx, self->start.y + dy };
  if (!self->is_on_item) {
    muster_graph_canvas_scroll (self->canvas, before.x - self->pointer.x,
                                before.y - self->pointer.y);
  } else if (is_drawing (self)) {
    aim (self);
    if (self->tick == 0)
      self->tick =
        gtk_widget_add_tick_callback (GTK_WIDGET (self->canvas), scroll_at_edge, self, NULL);
  }
}

static void
on_drag_end (Input *self, double dx, double dy, GtkGestureSingle *gesture)
{
  const gboolean is_inside =
    gtk_widget_contains (GTK_WIDGET (self->canvas), self->pointer.x, self->pointer.y);

  if (self->is_on_item && is_drawing (self) && is_inside) {
    gtk_widget_activate_action (GTK_WIDGET (self->canvas), "graph.open", NULL);
  } else if (self->is_on_item) {
    muster_graph_canvas_set_source (self->canvas, MUSTER_NO_ITEM);
  } else if (!self->has_moved &&
             gtk_gesture_single_get_current_button (gesture) == GDK_BUTTON_PRIMARY) {
    muster_graph_canvas_set_source (self->canvas, MUSTER_NO_ITEM);
    muster_graph_canvas_select (self->canvas, pick (self, self->start));
  }
}

static void
on_released (Input *self, int n_presses, double x, double y)
{
  if (n_presses == 2 && !self->has_moved && is_item (pick (self, (MusterGraphPoint){ x, y })))
    gtk_widget_activate_action (GTK_WIDGET (self->canvas), "graph.open", NULL);
}

static void
on_motion (Input *self, double x, double y, GtkEventController *controller)
{
  /* During a drag, the pointer's last place is still needed to scroll by the difference. */
  if (!(gtk_event_controller_get_current_event_state (controller) &
        (GDK_BUTTON1_MASK | GDK_BUTTON2_MASK | GDK_BUTTON3_MASK)))
    self->pointer = (MusterGraphPoint){ x, y };
}

static gboolean
on_scroll (Input *self, double dx, double dy, GtkEventController *controller)
{
  if (!(gtk_event_controller_get_current_event_state (controller) & GDK_CONTROL_MASK))
    return GDK_EVENT_PROPAGATE;
  muster_graph_canvas_zoom (self->canvas, pow (MUSTER_GRAPH_ZOOM_STEP, -CLAMP (dy, -1, 1)),
                            self->pointer.x, self->pointer.y);
  return GDK_EVENT_STOP;
}

static gboolean
on_key_pressed (Input *self, guint key, guint code, GdkModifierType state)
{
  const MusterDiagram *diagram = muster_graph_canvas_get_diagram (self->canvas);
  const MusterGraphSpot spot = muster_graph_canvas_get_selected (self->canvas);
  const int down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  const int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);

  if (diagram == NULL || (state & (GDK_CONTROL_MASK | GDK_ALT_MASK)))
    return GDK_EVENT_PROPAGATE;
  if (down != 0 || right != 0)
    muster_graph_canvas_select (self->canvas, muster_diagram_move (diagram, spot, right, down));
  else if (gdk_keyval_to_lower (key) == GDK_KEY_a && !is_drawing (self))
    muster_graph_canvas_select (
      self->canvas, muster_diagram_cycle_arrows (diagram, spot, (state & GDK_SHIFT_MASK) != 0));
  else if (key == GDK_KEY_Escape && is_drawing (self))
    muster_graph_canvas_set_source (self->canvas, MUSTER_NO_ITEM);
  else if (key == GDK_KEY_Escape && spot.item != MUSTER_NO_ITEM)
    muster_graph_canvas_select (self->canvas, MUSTER_NO_SPOT);
  else
    return GDK_EVENT_PROPAGATE;
  muster_graph_canvas_reveal (self->canvas, FALSE);
  return GDK_EVENT_STOP;
}

static gboolean
on_query_tooltip (MusterGraphCanvas *canvas, int x, int y, gboolean is_by_key, GtkTooltip *tooltip,
                  Input *self)
{
  const MusterDiagram *diagram = muster_graph_canvas_get_diagram (canvas);
  const MusterGraphSpot spot = muster_graph_canvas_pick (canvas, x, y);
  g_autofree char *name = NULL;
  g_autofree char *prospect = NULL;
  g_autofree char *text = NULL;

  if (is_by_key || is_drawing (self) || spot.item == MUSTER_NO_ITEM)
    return FALSE;
  name = muster_diagram_name (diagram, spot);
  prospect = is_item (spot) ? muster_diagram_describe_prospect (diagram, spot.item) : NULL;
  text = g_strjoin ("\n", name, prospect, NULL);
  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

static void
free_input (gpointer self, GClosure *closure)
{
  g_free (self);
}

void
muster_graph_input_install (MusterGraphCanvas *canvas)
{
  Input *self = g_new0 (Input, 1);
  GtkEventController *drag = muster_ui_add_controller (
    canvas, gtk_gesture_drag_new (), "drag-begin", G_CALLBACK (on_drag_begin), self);

  self->canvas = canvas;
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  muster_ui_add_controller (canvas, gtk_gesture_click_new (), "released", G_CALLBACK (on_released),
                            self);
  muster_ui_add_controller (canvas, gtk_event_controller_motion_new (), "motion",
                            G_CALLBACK (on_motion), self);
  muster_ui_add_controller (canvas,
                            gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL),
                            "scroll", G_CALLBACK (on_scroll), self);
  muster_ui_add_controller (canvas, gtk_event_controller_key_new (), "key-pressed",
                            G_CALLBACK (on_key_pressed), self);
  gtk_widget_set_has_tooltip (GTK_WIDGET (canvas), TRUE);
  g_signal_connect_data (canvas, "query-tooltip", G_CALLBACK (on_query_tooltip), self, free_input,
                         0);
}
