/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-stage-handles.h"

#include "muster-player.h"
#include "muster-ui.h"

#define HANDLE_SIZE 22
#define MAX_EMITTERS 12
#define DRAG_THRESHOLD 3
/* In cells from the origin. */
#define FARTHEST_SPOT 100

typedef enum {
  GRIP_NONE,
  GRIP_DISTANCE, /* the target of a close-up or a duel */
  GRIP_SPOT,
  GRIP_EMITTER,
} GripKind;

/* What one handle moves. Its pointers last until the model changes. */
typedef struct {
  GripKind kind;
  MusterPoint place;
  const MusterSpot *spot;
  const MusterEmitter *emitter;
} Grip;

struct _MusterStageHandles {
  GObject parent_instance;

  GtkOverlay *overlay;
  MusterPlayback *playback;
  MusterStageModel *model;
  GPtrArray *widgets; /* unowned */
  guint update_source;

  struct {
    int handle; /* -1 while none is dragged */
    MusterPoint place;
    int distance;
    MusterCell cell;
  } drag;
};

G_DEFINE_FINAL_TYPE (MusterStageHandles, muster_stage_handles, G_TYPE_OBJECT)

static MusterViewport *
get_viewport (MusterStageHandles *self)
{
  return MUSTER_VIEWPORT (gtk_overlay_get_child (self->overlay));
}

/* The handles of the play come first, and then those of the emitters. */
static Grip
get_grip (MusterStageHandles *self, guint handle)
{
  const MusterPlay *play = muster_stage_model_get_play (self->model);
  const GArray *emitters =
    muster_effects_get_emitters (muster_stage_model_get_effects (self->model));
  const MusterStageState state =
    muster_stage_model_get_state (self->model, muster_playback_get_time (self->playback));
  const guint first_emitter = play != NULL && play->distance > 0;
  Grip grip = { .kind = GRIP_NONE };

  if (play != NULL && play->kind == MUSTER_PLAYS_COMMAND) {
    if (state.is_overview && handle < play->spots->len) {
      grip.kind = GRIP_SPOT;
      grip.spot = &g_array_index (play->spots, MusterSpot, handle);
      grip.place = muster_spot_get_middle (grip.spot);
    }
  } else if (handle < first_emitter) {
    grip.kind = GRIP_DISTANCE;
    grip.place = state.actors[play->counterpart].position;
  } else if (handle - first_emitter < MIN (emitters->len, MAX_EMITTERS)) {
    grip.kind = GRIP_EMITTER;
    grip.emitter = &g_array_index (emitters, MusterEmitter, handle - first_emitter);
    grip.place = muster_point_add (muster_emitter_get_place (grip.emitter), state.walked);
  }
  return grip;
}

/* Finds the rectangle of @grip on screen. Fails if it is absent or out of view. */
static gboolean
find_bounds (MusterStageHandles *self, Grip grip, GdkRectangle *bounds)
{
  const MusterCamera camera = muster_viewport_get_camera (get_viewport (self));
  double x, y;

  if (grip.kind == GRIP_NONE || !muster_camera_project (&camera, grip.place, &x, &y) ||
      !(x > 0 && x < camera.width && y > 0 && y < camera.height))
    return FALSE;
  *bounds = (GdkRectangle){ .x = (int) round (x) - HANDLE_SIZE / 2,
                            .y = (int) round (y) - HANDLE_SIZE / 2,
                            .width = HANDLE_SIZE,
                            .height = HANDLE_SIZE };
  return TRUE;
}

static gboolean
on_get_child_position (MusterStageHandles *self, GtkWidget *child, GdkRectangle *bounds)
{
  guint handle;

  return self->model != NULL && g_ptr_array_find (self->widgets, child, &handle) &&
         find_bounds (self, get_grip (self, handle), bounds);
}

static void
place_spot (MusterStageHandles *self, const MusterSpot *spot, MusterCell from, MusterPoint way)
{
  const double x = from.x + round (way.x / spot->grid) * spot->grid,
               z = from.z + round (way.z / spot->grid) * spot->grid;

  muster_stage_setup_place (muster_stage_model_get_setup (self->model), spot->slot,
                            (MusterCell){ (int) CLAMP (x, -FARTHEST_SPOT, FARTHEST_SPOT),
                                          (int) CLAMP (z, -FARTHEST_SPOT, FARTHEST_SPOT) });
}

/* An arrow key moves a spot by one cell or tile, along the axis that is nearest on screen. */
static gboolean
on_key_pressed (MusterStageHandles *self, guint key, guint code, GdkModifierType modifiers,
                GtkEventController *controller)
{
  const MusterCamera camera = muster_viewport_get_camera (get_viewport (self));
  const int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
            down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  const MusterPoint way = muster_point_turn ((MusterPoint){ .x = right, .z = down },
                                             round (camera.yaw / G_PI_2) * G_PI_2);
  const MusterSpot *spot = NULL;
  guint handle;

  if (g_ptr_array_find (self->widgets, gtk_event_controller_get_widget (controller), &handle))
    spot = get_grip (self, handle).spot;
  if (spot == NULL || (right == 0 && down == 0))
    return GDK_EVENT_PROPAGATE;
  place_spot (self, spot, spot->cell, muster_point_scale (way, spot->grid));
  return GDK_EVENT_STOP;
}

static void
add_widget (MusterStageHandles *self)
{
  GtkWidget *widget = g_object_new (ADW_TYPE_BIN, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);

  gtk_widget_add_css_class (widget, "handle");
  muster_ui_add_controller (widget, gtk_event_controller_key_new (), "key-pressed",
                            G_CALLBACK (on_key_pressed), self);
  gtk_overlay_add_overlay (self->overlay, widget);
  g_ptr_array_add (self->widgets, widget);
}

static char *
dup_label (Grip grip)
{
  g_autofree char *name = NULL;

  if (grip.emitter != NULL)
    name = g_filename_display_basename (grip.emitter->path);
  else if (grip.spot != NULL && grip.spot->name != NULL)
    name = g_utf8_make_valid (grip.spot->name, -1);
  if (name != NULL)
    return g_strdup_printf (_ ("Drag to Move “%s”"), name);
  return g_strdup (grip.spot != NULL ? _ ("Drag to Move the Goal") : _ ("Drag to Move the Target"));
}

static void
dress_widget (GtkWidget *widget, Grip grip)
{
  g_autofree char *label = dup_label (grip);

  if (g_strcmp0 (gtk_widget_get_tooltip_text (widget), label) == 0)
    return;
  gtk_widget_set_tooltip_text (widget, label);
  muster_ui_name (widget, label);
  muster_ui_set_class (widget, "target", grip.kind != GRIP_EMITTER);
  gtk_widget_set_focusable (widget, grip.kind == GRIP_SPOT);
  gtk_widget_set_cursor_from_name (widget, grip.kind == GRIP_DISTANCE ? "ew-resize" : "move");
}

static void
on_drag_begin (MusterStageHandles *self, double x, double y, GtkGesture *gesture)
{
  GtkWidget *picked = gtk_widget_pick (GTK_WIDGET (self->overlay), x, y, GTK_PICK_DEFAULT);
  Grip grip = { .kind = GRIP_NONE };
  guint handle;

  if (g_ptr_array_find (self->widgets, picked, &handle))
    grip = get_grip (self, handle);
  if (grip.kind == GRIP_NONE) {
    gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_DENIED);
    return;
  }
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  self->drag.handle = (int) handle;
  self->drag.place = grip.place;
  if (grip.kind == GRIP_DISTANCE) {
    self->drag.distance = muster_stage_model_get_play (self->model)->distance;
  } else if (grip.kind == GRIP_SPOT) {
    self->drag.cell = grip.spot->cell;
    gtk_widget_grab_focus (picked);
  } else {
    self->drag.place = muster_emitter_get_place (grip.emitter);
    muster_history_seal (muster_document_get_history (grip.emitter->document));
  }
}

/* Moves the target along the line between the two units, whichever way that runs on screen. */
static void
drag_target (MusterStageHandles *self, const MusterCamera *camera, MusterPoint way)
{
  const double right = muster_camera_get_right (camera).x, up = muster_camera_get_up (camera).x;
  const double cells = self->drag.distance + way.x / MAX (right * right + up * up, 0.01);
  const int distance = (int) CLAMP (round (cells), 1, MUSTER_MAX_DISTANCE);

  if (distance != muster_stage_model_get_play (self->model)->distance)
    g_object_set (muster_stage_model_get_setup (self->model), "distance", distance, NULL);
}

static void
drag_spot (MusterStageHandles *self, const MusterCamera *camera, const MusterSpot *spot, double dx,
           double dy)
{
  MusterPoint place;
  double x, y;

  if (muster_camera_project (camera, self->drag.place, &x, &y) &&
      muster_camera_find_on_level (camera, x + dx, y + dy, 0, &place))
    place_spot (self, spot, self->drag.cell, muster_point_subtract (place, self->drag.place));
}

static void
drag_emitter (MusterStageHandles *self, const MusterEmitter *emitter, MusterPoint way)
{
  g_autoptr (MusterHistory) history =
    g_object_ref (muster_document_get_history (emitter->document));

  muster_history_begin (history, &self->drag);
  muster_emitter_move (emitter, muster_point_add (self->drag.place, way));
  muster_history_end (history);
}

/* A spot moves over the ground, and the other handles in the plane that faces the camera. */
static void
on_drag_update (MusterStageHandles *self, double dx, double dy)
{
  const MusterCamera camera = muster_viewport_get_camera (get_viewport (self));
  const double pixel = muster_camera_get_pixel_size (&camera, self->drag.place);
  const MusterPoint way =
    muster_point_step (muster_point_scale (muster_camera_get_right (&camera), dx * pixel),
                       muster_camera_get_up (&camera), -dy * pixel);
  Grip grip;

  if (self->drag.handle < 0 || hypot (dx, dy) < DRAG_THRESHOLD)
    return;
  grip = get_grip (self, (guint) self->drag.handle);
  if (grip.kind == GRIP_DISTANCE)
    drag_target (self, &camera, way);
  else if (grip.kind == GRIP_SPOT)
    drag_spot (self, &camera, grip.spot, dx, dy);
  else if (grip.kind == GRIP_EMITTER)
    drag_emitter (self, grip.emitter, way);
}

static void
on_drag_end (MusterStageHandles *self)
{
  self->drag.handle = -1;
  muster_viewport_redraw (get_viewport (self));
}

static gboolean
is_at (MusterStageHandles *self, GtkWidget *widget, const GdkRectangle *place)
{
  graphene_rect_t bounds;

  return gtk_widget_compute_bounds (widget, GTK_WIDGET (self->overlay), &bounds) &&
         graphene_rect_equal (&bounds,
                              &GRAPHENE_RECT_INIT ((float) place->x, (float) place->y,
                                                   (float) place->width, (float) place->height));
}

static void
update (gpointer data)
{
  MusterStageHandles *self = data;

  while (get_grip (self, self->widgets->len).kind != GRIP_NONE)
    add_widget (self);
  for (guint i = 0; i < self->widgets->len; i++) {
    GtkWidget *widget = g_ptr_array_index (self->widgets, i);
    const Grip grip = get_grip (self, i);
    GdkRectangle bounds;
    const gboolean shows = find_bounds (self, grip, &bounds);

    if (shows)
      dress_widget (widget, grip);
    gtk_widget_set_visible (widget, shows);
    if (shows && !is_at (self, widget, &bounds))
      gtk_widget_queue_allocate (GTK_WIDGET (self->overlay));
  }
}

static void
muster_stage_handles_finalize (GObject *object)
{
  MusterStageHandles *self = MUSTER_STAGE_HANDLES (object);

  g_clear_handle_id (&self->update_source, g_source_remove);
  g_clear_object (&self->model);
  g_object_unref (self->playback);
  g_ptr_array_unref (self->widgets);
  G_OBJECT_CLASS (muster_stage_handles_parent_class)->finalize (object);
}

static void
muster_stage_handles_class_init (MusterStageHandlesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = muster_stage_handles_finalize;
}

static void
muster_stage_handles_init (MusterStageHandles *self)
{
  self->widgets = g_ptr_array_new ();
  self->drag.handle = -1;
}

MusterStageHandles *
muster_stage_handles_new (GtkOverlay *overlay, MusterPlayback *playback)
{
  MusterStageHandles *self = g_object_new (MUSTER_TYPE_STAGE_HANDLES, NULL);
  GtkEventController *drag = muster_ui_add_controller (
    overlay, gtk_gesture_drag_new (), "drag-begin", G_CALLBACK (on_drag_begin), self);

  self->overlay = overlay;
  self->playback = g_object_ref (playback);
  gtk_event_controller_set_propagation_phase (drag, GTK_PHASE_CAPTURE);
  g_signal_connect_object (drag, "drag-update", G_CALLBACK (on_drag_update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (drag, "drag-end", G_CALLBACK (on_drag_end), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (overlay, "get-child-position", G_CALLBACK (on_get_child_position), self,
                           G_CONNECT_SWAPPED);
  return self;
}

void
muster_stage_handles_set_model (MusterStageHandles *self, MusterStageModel *model)
{
  g_set_object (&self->model, model);
  g_clear_handle_id (&self->update_source, g_source_remove);
  self->drag.handle = -1;
}

void
muster_stage_handles_queue_update (MusterStageHandles *self)
{
  if (self->model != NULL)
    muster_ui_queue (&self->update_source, update, self);
}

gboolean
muster_stage_handles_are_dragged (MusterStageHandles *self)
{
  return self->drag.handle >= 0;
}
