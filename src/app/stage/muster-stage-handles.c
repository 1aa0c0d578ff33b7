/* SPDX-License-Identifier: GPL-3.0-or-later */

/* This file has the ring-shaped handles that drag the target and the emitters on the stage. */

#include "muster-stage-private.h"

#include "muster-ui.h"

#define HANDLE_SIZE 22
#define MAX_EMITTERS 12
#define TARGET 0
#define DRAG_THRESHOLD 3

static const GArray *
get_emitters (MusterStage *self)
{
  return muster_effects_get_emitters (muster_stage_model_get_effects (self->model));
}

/* Returns: (transfer none) (nullable) */
static const MusterEmitter *
find_emitter (MusterStage *self, guint handle)
{
  return handle != TARGET && handle <= get_emitters (self)->len
           ? &g_array_index (get_emitters (self), MusterEmitter, handle - 1)
           : NULL;
}

static gboolean
find_place (MusterStage *self, guint handle, MusterPoint *place)
{
  const MusterStageState state = muster_stage_get_state (self);
  const MusterEmitter *emitter = find_emitter (self, handle);

  *place = state.actors[1].position;
  if (emitter == NULL)
    return handle == TARGET && state.distance > 0;
  *place = muster_emitter_get_place (emitter);
  place->z += state.actors[0].moment.cells;
  return TRUE;
}

/* Finds the rectangle of @handle on screen. Fails if the handle is absent or out of view. */
static gboolean
find_bounds (MusterStage *self, guint handle, GdkRectangle *bounds)
{
  const MusterCamera camera = muster_viewport_get_camera (self->viewport);
  MusterPoint place;
  double x, y;

  if (!find_place (self, handle, &place) || !muster_camera_project (&camera, place, &x, &y) ||
      !(x > 0 && x < camera.width && y > 0 && y < camera.height))
    return FALSE;
  *bounds = (GdkRectangle){ .x = (int) round (x) - HANDLE_SIZE / 2,
                            .y = (int) round (y) - HANDLE_SIZE / 2,
                            .width = HANDLE_SIZE,
                            .height = HANDLE_SIZE };
  return TRUE;
}

static gboolean
on_get_child_position (MusterStage *self, GtkWidget *child, GdkRectangle *bounds)
{
  guint handle;

  return self->model != NULL && g_ptr_array_find (self->handles, child, &handle) &&
         find_bounds (self, handle, bounds);
}

static void
add_handle (MusterStage *self)
{
  GtkWidget *handle = g_object_new (ADW_TYPE_BIN, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);

  gtk_widget_add_css_class (handle, "handle");
  muster_ui_set_class (handle, "target", self->handles->len == TARGET);
  gtk_widget_set_cursor_from_name (handle, self->handles->len == TARGET ? "ew-resize" : "move");
  gtk_overlay_add_overlay (self->overlay, handle);
  g_ptr_array_add (self->handles, handle);
}

static void
label_handle (GtkWidget *handle, const MusterEmitter *emitter)
{
  g_autofree char *name = emitter != NULL ? g_filename_display_basename (emitter->path) : NULL;
  g_autofree char *label = name != NULL ? g_strdup_printf (_ ("Drag to Move “%s”"), name)
                                        : g_strdup (_ ("Drag to Move the Target"));

  if (g_strcmp0 (gtk_widget_get_tooltip_text (handle), label) == 0)
    return;
  gtk_widget_set_tooltip_text (handle, label);
  muster_ui_name (handle, label);
}

static void
on_drag_begin (MusterStage *self, double x, double y, GtkGesture *gesture)
{
  GtkWidget *picked = gtk_widget_pick (GTK_WIDGET (self->overlay), x, y, GTK_PICK_DEFAULT);
  guint handle;

  if (!g_ptr_array_find (self->handles, picked, &handle) ||
      !find_place (self, handle, &self->drag.place)) {
    gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_DENIED);
    return;
  }
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  self->drag.handle = (int) handle;
  self->drag.distance = muster_stage_get_state (self).distance;
  if (find_emitter (self, handle) != NULL) {
    self->drag.place = muster_emitter_get_place (find_emitter (self, handle));
    muster_history_seal (muster_document_get_history (find_emitter (self, handle)->document));
  }
}

/* Moves the target along the line between the two units, whichever way that runs on screen. */
static void
drag_target (MusterStage *self, const MusterCamera *camera, MusterPoint way)
{
  const double right = muster_camera_get_right (camera).x, up = muster_camera_get_up (camera).x;
  const double cells = self->drag.distance + way.x / MAX (right * right + up * up, 0.01);
  const int distance = (int) CLAMP (round (cells), 1, MUSTER_MAX_DISTANCE);

  if (distance != muster_stage_get_state (self).distance)
    g_object_set (muster_stage_model_get_setup (self->model), "distance", distance, NULL);
}

static void
drag_emitter (MusterStage *self, const MusterEmitter *emitter, MusterPoint way)
{
  g_autoptr (MusterHistory) history =
    g_object_ref (muster_document_get_history (emitter->document));

  muster_history_begin (history, &self->drag);
  muster_emitter_move (emitter, muster_point_add (self->drag.place, way));
  muster_history_end (history);
}

/* The handle moves in the plane that faces the camera. */
static void
on_drag_update (MusterStage *self, double dx, double dy)
{
  const MusterCamera camera = muster_viewport_get_camera (self->viewport);
  const double pixel = muster_camera_get_pixel_size (&camera, self->drag.place);
  const MusterPoint way =
    muster_point_step (muster_point_scale (muster_camera_get_right (&camera), dx * pixel),
                       muster_camera_get_up (&camera), -dy * pixel);

  if (self->drag.handle < 0 || hypot (dx, dy) < DRAG_THRESHOLD)
    return;
  if (self->drag.handle == TARGET)
    drag_target (self, &camera, way);
  else if (find_emitter (self, (guint) self->drag.handle) != NULL)
    drag_emitter (self, find_emitter (self, (guint) self->drag.handle), way);
}

static void
on_drag_end (MusterStage *self)
{
  self->drag.handle = -1;
  muster_viewport_redraw (self->viewport);
}

void
muster_stage_install_handles (MusterStage *self)
{
  GtkEventController *drag = muster_ui_add_controller (
    self->overlay, gtk_gesture_drag_new (), "drag-begin", G_CALLBACK (on_drag_begin), self);

  self->handles = g_ptr_array_new ();
  self->drag.handle = -1;
  gtk_event_controller_set_propagation_phase (drag, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (self->overlay, "get-child-position", G_CALLBACK (on_get_child_position),
                            self);
}

static gboolean
is_at (MusterStage *self, GtkWidget *handle, const GdkRectangle *place)
{
  graphene_rect_t bounds;

  return gtk_widget_compute_bounds (handle, GTK_WIDGET (self->overlay), &bounds) &&
         graphene_rect_equal (&bounds,
                              &GRAPHENE_RECT_INIT ((float) place->x, (float) place->y,
                                                   (float) place->width, (float) place->height));
}

void
muster_stage_update_handles (gpointer data)
{
  MusterStage *self = data;

  while (self->handles->len <= MIN (get_emitters (self)->len, MAX_EMITTERS))
    add_handle (self);
  for (guint i = 0; i < self->handles->len; i++) {
    GtkWidget *handle = g_ptr_array_index (self->handles, i);
    GdkRectangle bounds;
    const gboolean shows = find_bounds (self, i, &bounds);

    label_handle (handle, find_emitter (self, i));
    gtk_widget_set_visible (handle, shows);
    if (shows && !is_at (self, handle, &bounds))
      gtk_widget_queue_allocate (GTK_WIDGET (self->overlay));
  }
}
