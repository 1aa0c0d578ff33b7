/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-context-menu.h"

#include <math.h>

#include "muster-ui.h"

/* A secondary click that moves further than this is a drag, such as a pan, and opens no menu. */
#define CLICK_PIXELS 4

typedef struct {
  GtkWidget *area, *owner;
  MusterMenuFunc func;
  GtkWidget *popover; /* nullable; a child of @owner */
  GtkWidget *focus;   /* weak: what had the focus as the menu opened */
} ContextMenu;

static void
context_menu_free (gpointer data)
{
  ContextMenu *self = data;

  g_clear_weak_pointer (&self->focus);
  g_free (self);
}

static void
drop_popover (ContextMenu *self)
{
  g_clear_weak_pointer (&self->focus);
  g_clear_pointer (&self->popover, gtk_widget_unparent);
}

/* Restores the focus. This runs before the chosen action, which may then move the focus again. */
static void
on_closed (ContextMenu *self)
{
  if (self->focus != NULL)
    gtk_widget_grab_focus (self->focus);
}

static void
show_menu (ContextMenu *self, MusterMenuRequest request)
{
  GMenuModel *menu = request.target != NULL ? self->func (self->owner, &request) : NULL;
  graphene_point_t at;

  if (menu == NULL ||
      !gtk_widget_compute_point (self->area, self->owner,
                                 &GRAPHENE_POINT_INIT ((float) request.x, (float) request.y), &at))
    return;
  drop_popover (self);
  self->popover = gtk_popover_menu_new_from_model (menu);
  g_set_weak_pointer (&self->focus, gtk_root_get_focus (gtk_widget_get_root (self->area)));
  g_object_set (self->popover, "has-arrow", FALSE, "halign", GTK_ALIGN_START, "pointing-to",
                &(GdkRectangle){ (int) at.x, (int) at.y, 1, 1 }, NULL);
  g_signal_connect_swapped (self->popover, "closed", G_CALLBACK (on_closed), self);
  gtk_widget_set_parent (self->popover, self->owner);
  gtk_popover_popup (GTK_POPOVER (self->popover));
}

static void
show_at (ContextMenu *self, double x, double y)
{
  show_menu (self,
             (MusterMenuRequest){
               .target = gtk_widget_pick (self->area, x, y, GTK_PICK_DEFAULT), .x = x, .y = y });
}

static void
on_released (ContextMenu *self, double dx, double dy, GtkGestureDrag *gesture)
{
  double x, y;

  if (hypot (dx, dy) <= CLICK_PIXELS && gtk_gesture_drag_get_start_point (gesture, &x, &y))
    show_at (self, x, y);
}

static gboolean
on_menu_key (GtkWidget *area, GVariant *arguments, gpointer data)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (area));
  graphene_rect_t bounds;

  if (focus == NULL || !gtk_widget_compute_bounds (focus, area, &bounds))
    return FALSE;
  show_menu (data, (MusterMenuRequest){ .target = focus,
                                        .x = bounds.origin.x + bounds.size.width / 2,
                                        .y = bounds.origin.y + bounds.size.height / 2,
                                        .is_by_key = TRUE });
  return TRUE;
}

void
muster_context_menu_install (GtkWidget *area, gpointer owner, MusterMenuFunc func)
{
  ContextMenu *self = g_new (ContextMenu, 1);
  GtkEventController *keys = gtk_shortcut_controller_new ();
  GClosure *drop = g_cclosure_new_swap (G_CALLBACK (drop_popover), self, NULL);
  GtkEventController *click, *press;

  *self = (ContextMenu){ .area = area, .owner = owner, .func = func };
  click = muster_ui_add_controller (area, gtk_gesture_drag_new (), "drag-end",
                                    G_CALLBACK (on_released), self);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), GDK_BUTTON_SECONDARY);
  press = muster_ui_add_controller (area, gtk_gesture_long_press_new (), "pressed",
                                    G_CALLBACK (show_at), self);
  gtk_gesture_single_set_touch_only (GTK_GESTURE_SINGLE (press), TRUE);

  gtk_shortcut_controller_add_shortcut (
    GTK_SHORTCUT_CONTROLLER (keys),
    gtk_shortcut_new (gtk_shortcut_trigger_parse_string ("<Shift>F10|Menu"),
                      gtk_callback_action_new (on_menu_key, self, context_menu_free)));
  gtk_widget_add_controller (area, keys);
  /* The popover is a child of @owner, so remove it before @owner unrealizes its children. */
  g_object_watch_closure (G_OBJECT (area), drop);
  g_signal_connect_closure (owner, "unrealize", drop, FALSE);
}
