/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-viewport.h"

#include <math.h>

#include "muster-error.h"
#include "muster-focus.h"
#include "muster-ui.h"
#include "muster-value.h"

#define RADIANS_PER_PIXEL 0.01
/* About this many lines of the grid cross the radius that is aimed at. */
#define GRID_LINES 9
#define GLIDE_MS 350
/* Things count as resting once there has been no request to draw for this long. */
#define REST_MS 200
#define PAN_STEP 40

struct _MusterViewport {
  AdwBin parent_instance;

  GtkWidget *area; /* NULL until it is first shown, and without OpenGL */
  MusterStudio *studio;
  MusterLandscapeKind landscape;
  guint start_source, rest_source;
  gboolean is_moving;
  gint64 last_render;
  graphene_size_t image_size; /* in the widget's pixels, while an image is painted; else 0 */

  AdwAnimation *glide;
  MusterCamera drawn, glide_start; /* the first has no distance before anything is drawn */

  MusterOrbit orbit;
  MusterViewAngles home, at_press;
  graphene_point_t pointer, pan_so_far;
};

G_DEFINE_FINAL_TYPE (MusterViewport, muster_viewport, ADW_TYPE_BIN)

static guint aim_signal, draw_signal, draw_over_signal;

static void
show_failure (gpointer data)
{
  MusterViewport *self = data;
  g_autofree char *text =
    g_strdup_printf (_ ("There is no 3D preview without OpenGL. Everything else works.\n\n%s"),
                     gtk_gl_area_get_error (GTK_GL_AREA (self->area))->message);
  GtkWidget *label =
    g_object_new (GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "justify", GTK_JUSTIFY_CENTER, NULL);

  gtk_widget_add_css_class (label, "dim-label");
  gtk_widget_add_css_class (label, "note");
  self->area = NULL;
  adw_bin_set_child (ADW_BIN (self), label);
}

/* In GTK 4.8, GtkGLArea always asks for desktop GL. The context made here may also be GLES. */
static GdkGLContext *
on_create_context (GtkGLArea *area)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GdkGLContext) context = gdk_surface_create_gl_context (
    gtk_native_get_surface (gtk_widget_get_native (GTK_WIDGET (area))), &error);

  if (context != NULL && gdk_gl_context_realize (context, &error))
    return g_steal_pointer (&context);
  gtk_gl_area_set_error (area, error);
  g_signal_stop_emission_by_name (area, "create-context");
  return NULL;
}

static void
draw_contents (MusterRenderer *renderer, gpointer self)
{
  g_signal_emit (self, draw_signal, 0, renderer);
}

static void
on_realize (MusterViewport *self, GtkGLArea *area)
{
  g_autoptr (GError) error = NULL;

  if (gtk_gl_area_get_error (area) == NULL) {
    gtk_gl_area_make_current (area);
    self->studio = muster_studio_new (draw_contents, self, &error);
  }
  if (error != NULL)
    gtk_gl_area_set_error (area, error);
  if (self->studio == NULL)
    muster_ui_queue (&self->start_source, show_failure, self);
}

static void
on_unrealize (MusterViewport *self, GtkGLArea *area)
{
  if (self->studio != NULL)
    gtk_gl_area_make_current (area);
  g_clear_pointer (&self->studio, muster_studio_free);
}

static MusterView
aim (MusterViewport *self)
{
  g_signal_emit (self, aim_signal, 0, &self->orbit);
  return (MusterView){
    .camera = muster_viewport_get_camera (self),
    .landscape = self->landscape,
    .grid_step = muster_round_up_to_step (
      MAX (self->orbit.radius / (self->orbit.has_box ? self->orbit.zoom : 1) / GRID_LINES * 0.8, 1))
  };
}

static void
on_rest (gpointer data)
{
  MusterViewport *self = data;

  self->rest_source = 0;
  self->is_moving = FALSE;
  if (self->area != NULL)
    gtk_gl_area_queue_render (GTK_GL_AREA (self->area));
}

static gboolean
on_render (MusterViewport *self)
{
  const MusterView view = aim (self);

  g_clear_handle_id (&self->rest_source, g_source_remove);
  if (self->is_moving && muster_studio_is_slow (self->studio)) {
    muster_studio_draw_draft (self->studio, &view);
    self->rest_source = g_timeout_add_once (REST_MS, on_rest, self);
  } else {
    muster_studio_draw_fine (self->studio, &view);
  }
  self->drawn = view.camera;
  self->last_render = g_get_monotonic_time ();
  return TRUE;
}

static void
turn_to (MusterViewport *self, double yaw, double pitch)
{
  muster_orbit_turn_to (&self->orbit, yaw, pitch);
  muster_viewport_redraw (self);
}

static void
on_drag_begin (MusterViewport *self)
{
  gtk_widget_grab_focus (self->area);
  self->at_press = self->orbit.angles;
}

static void
on_drag_update (MusterViewport *self, double dx, double dy)
{
  turn_to (self, self->at_press.yaw - dx * RADIANS_PER_PIXEL,
           self->at_press.pitch + dy * RADIANS_PER_PIXEL);
}

static void
pan_by (MusterViewport *self, double dx, double dy)
{
  const MusterCamera camera = muster_viewport_get_camera (self);

  muster_orbit_pan (&self->orbit, &camera, dx, dy);
  muster_viewport_redraw (self);
}

static void
on_pan_begin (MusterViewport *self)
{
  self->pan_so_far = GRAPHENE_POINT_INIT (0, 0);
}

static void
on_pan (MusterViewport *self, double dx, double dy)
{
  pan_by (self, dx - self->pan_so_far.x, dy - self->pan_so_far.y);
  self->pan_so_far = GRAPHENE_POINT_INIT ((float) dx, (float) dy);
}

static void
on_motion (MusterViewport *self, double x, double y)
{
  self->pointer = GRAPHENE_POINT_INIT ((float) x, (float) y);
}

static gboolean
on_scroll (MusterViewport *self, double dx, double dy)
{
  const MusterCamera camera = muster_viewport_get_camera (self);

  muster_orbit_zoom (&self->orbit, &camera, -CLAMP (dy, -1, 1), self->pointer.x, self->pointer.y);
  muster_viewport_redraw (self);
  return GDK_EVENT_STOP;
}

static void
zoom_by (MusterViewport *self, double steps)
{
  const MusterCamera camera = muster_viewport_get_camera (self);

  muster_orbit_zoom (&self->orbit, &camera, steps, camera.width / 2, camera.height / 2);
  muster_viewport_redraw (self);
}

static gboolean
on_key_pressed (MusterViewport *self, guint key, guint code, GdkModifierType modifiers)
{
  const double step = 0.15;
  const int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
            down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);

  if (self->orbit.has_box && (right != 0 || down != 0) && (modifiers & GDK_CONTROL_MASK) != 0)
    pan_by (self, -right * PAN_STEP, -down * PAN_STEP);
  else if (right != 0 || down != 0)
    turn_to (self, self->orbit.angles.yaw - right * step, self->orbit.angles.pitch - down * step);
  else if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_minus)
    zoom_by (self, key == GDK_KEY_minus ? -1 : 1);
  else if (key == GDK_KEY_Home)
    muster_viewport_reset (self);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
start (gpointer data)
{
  MusterViewport *self = data;

  self->start_source = 0;
  self->area = g_object_new (GTK_TYPE_GL_AREA, "has-depth-buffer", TRUE, "auto-render", FALSE,
                             "focusable", TRUE, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);
  gtk_widget_add_css_class (self->area, "viewport-area");
  muster_ui_name (self->area, _ ("3D Preview"));
  g_signal_connect (self->area, "create-context", G_CALLBACK (on_create_context), NULL);
  g_signal_connect_data (self->area, "realize", G_CALLBACK (on_realize), self, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_swapped (self->area, "unrealize", G_CALLBACK (on_unrealize), self);
  g_signal_connect_swapped (self->area, "render", G_CALLBACK (on_render), self);
  g_signal_connect_swapped (self->area, "resize", G_CALLBACK (muster_viewport_redraw), self);
  g_signal_connect_swapped (muster_ui_add_controller (self->area, gtk_gesture_drag_new (),
                                                      "drag-begin", G_CALLBACK (on_drag_begin),
                                                      self),
                            "drag-update", G_CALLBACK (on_drag_update), self);
  muster_ui_add_controller (self->area,
                            gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL),
                            "scroll", G_CALLBACK (on_scroll), self);
  for (guint button = GDK_BUTTON_MIDDLE; button <= GDK_BUTTON_SECONDARY; button++) {
    GtkEventController *pan = muster_ui_add_controller (
      self->area, gtk_gesture_drag_new (), "drag-begin", G_CALLBACK (on_pan_begin), self);

    gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (pan), button);
    g_signal_connect_swapped (pan, "drag-update", G_CALLBACK (on_pan), self);
  }
  muster_ui_add_controller (self->area, gtk_event_controller_motion_new (), "motion",
                            G_CALLBACK (on_motion), self);
  muster_ui_add_controller (self->area, gtk_event_controller_key_new (), "key-pressed",
                            G_CALLBACK (on_key_pressed), self);
  adw_bin_set_child (ADW_BIN (self), self->area);
  if (gtk_widget_is_focus (GTK_WIDGET (self)))
    gtk_widget_grab_focus (self->area);
}

/* Setting up GL and its shaders takes a while, so the rest of the window is drawn first. */
static void
muster_viewport_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  MusterViewport *self = MUSTER_VIEWPORT (widget);

  if (adw_bin_get_child (ADW_BIN (self)) == NULL && self->start_source == 0)
    self->start_source = g_timeout_add_once (50, start, self);
  GTK_WIDGET_CLASS (muster_viewport_parent_class)->snapshot (widget, snapshot);
  if (self->studio != NULL)
    g_signal_emit (self, draw_over_signal, 0, snapshot);
}

static void
on_glide (double value, gpointer self)
{
  muster_viewport_redraw (self);
}

static void
muster_viewport_dispose (GObject *object)
{
  MusterViewport *self = MUSTER_VIEWPORT (object);

  g_clear_handle_id (&self->start_source, g_source_remove);
  g_clear_handle_id (&self->rest_source, g_source_remove);
  g_clear_object (&self->glide);
  self->area = NULL;
  G_OBJECT_CLASS (muster_viewport_parent_class)->dispose (object);
}

static void
muster_viewport_class_init (MusterViewportClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = muster_viewport_dispose;
  GTK_WIDGET_CLASS (klass)->snapshot = muster_viewport_snapshot;
  aim_signal = g_signal_new ("aim", MUSTER_TYPE_VIEWPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                             G_TYPE_NONE, 1, G_TYPE_POINTER);
  draw_signal = g_signal_new ("draw", MUSTER_TYPE_VIEWPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 1, G_TYPE_POINTER);
  draw_over_signal = g_signal_new ("draw-over", MUSTER_TYPE_VIEWPORT, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 1, GTK_TYPE_SNAPSHOT);
}

static void
muster_viewport_init (MusterViewport *self)
{
  muster_orbit_aim (&self->orbit, (MusterPoint){ 0 }, 1, 0);
  self->glide = adw_timed_animation_new (GTK_WIDGET (self), 1, 0, GLIDE_MS,
                                         adw_callback_animation_target_new (on_glide, self, NULL));
  muster_viewport_set_home (self, MUSTER_USUAL_ANGLES);
}

/* A request after a long rest is taken for a single change, which a draft would only make flicker.
 */
void
muster_viewport_redraw (MusterViewport *self)
{
  self->is_moving = self->rest_source != 0 || g_get_monotonic_time () - self->last_render <
                                                2 * REST_MS * G_TIME_SPAN_MILLISECOND;
  if (self->area != NULL)
    gtk_gl_area_queue_render (GTK_GL_AREA (self->area));
}

void
muster_viewport_set_landscape (MusterViewport *self, MusterLandscapeKind landscape)
{
  self->landscape = landscape;
}

void
muster_viewport_glide (MusterViewport *self)
{
  self->glide_start = self->drawn;
  if (self->drawn.distance > 0)
    adw_animation_play (self->glide);
}

static void
paint_overlays (MusterViewport *self, cairo_surface_t *image, double factor)
{
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  g_autoptr (GskRenderNode) node = NULL;
  cairo_t *cr = cairo_create (image);

  g_signal_emit (self, draw_over_signal, 0, snapshot);
  node = gtk_snapshot_free_to_node (snapshot);
  cairo_scale (cr, factor, factor);
  if (node != NULL)
    gsk_render_node_draw (node, cr);
  cairo_destroy (cr);
}

gboolean
muster_viewport_paint (MusterViewport *self, cairo_surface_t *image, GError **error)
{
  const double width = cairo_image_surface_get_width (image),
               height = cairo_image_surface_get_height (image);
  const double factor = MIN (width / MAX (gtk_widget_get_width (GTK_WIDGET (self)), 1),
                             height / MAX (gtk_widget_get_height (GTK_WIDGET (self)), 1));
  MusterView view;

  if (self->studio == NULL)
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("There is no 3D picture without OpenGL"));
  self->image_size = GRAPHENE_SIZE_INIT ((float) (width / factor), (float) (height / factor));
  gtk_gl_area_make_current (GTK_GL_AREA (self->area));
  view = aim (self);
  muster_studio_draw_image (self->studio, &view, image);
  paint_overlays (self, image, factor);
  self->image_size = GRAPHENE_SIZE_INIT (0, 0);
  return TRUE;
}

gboolean
muster_viewport_paint_other (MusterViewport *self, MusterCamera camera, MusterDrawFunc draw,
                             gpointer data, cairo_surface_t *image, GError **error)
{
  const MusterView view = { .camera = camera, .grid_step = 1, .hides_grid = TRUE };
  MusterStudio *studio;

  if (self->studio == NULL)
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("There is no 3D picture without OpenGL"));
  gtk_gl_area_make_current (GTK_GL_AREA (self->area));
  studio = muster_studio_new (draw, data, error);
  if (studio == NULL)
    return FALSE;
  muster_studio_draw_image (studio, &view, image);
  muster_studio_free (studio);
  return TRUE;
}

gboolean
muster_viewport_is_painting (MusterViewport *self)
{
  return self->image_size.width > 0;
}

void
muster_viewport_turn_to (MusterViewport *self, MusterViewAngles angles)
{
  turn_to (self, angles.yaw - self->orbit.turn, angles.pitch);
  if (self->orbit.zoom == 1 && muster_point_length (self->orbit.pan) == 0)
    muster_orbit_fit (&self->orbit);
}

void
muster_viewport_fit (MusterViewport *self)
{
  muster_orbit_fit (&self->orbit);
  muster_viewport_redraw (self);
}

MusterCamera
muster_viewport_get_camera (MusterViewport *self)
{
  MusterOrbit orbit = self->orbit;
  MusterCamera camera;

  /* An image has no controls on it. */
  if (muster_viewport_is_painting (self)) {
    orbit.covered = 0;
    return muster_orbit_get_camera (&orbit, self->image_size.width, self->image_size.height);
  }
  camera = muster_orbit_get_camera (&orbit, MAX (gtk_widget_get_width (GTK_WIDGET (self)), 1),
                                    MAX (gtk_widget_get_height (GTK_WIDGET (self)), 1));
  if (self->glide != NULL && adw_animation_get_state (self->glide) == ADW_ANIMATION_PLAYING)
    return muster_camera_blend (camera, &self->glide_start, adw_animation_get_value (self->glide));
  return camera;
}

void
muster_viewport_reset (MusterViewport *self)
{
  muster_viewport_glide (self);
  self->orbit.angles = self->home;
  muster_viewport_fit (self);
}

void
muster_viewport_set_home (MusterViewport *self, MusterViewAngles angles)
{
  if (angles.yaw == self->home.yaw && angles.pitch == self->home.pitch)
    return;
  self->home = angles;
  muster_viewport_reset (self);
}

void
muster_viewport_take_focus (MusterViewport *self)
{
  if (self->area != NULL)
    gtk_widget_grab_focus (self->area);
  else
    muster_focus_park (GTK_WIDGET (self));
}
