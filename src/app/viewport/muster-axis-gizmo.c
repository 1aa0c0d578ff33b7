/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-axis-gizmo.h"

#include "muster-property.h"
#include "muster-ui.h"

#define N_AXES 3
/* In pixels. */
#define ARM 26
#define KNOB 20
#define SIDE (2 * ARM + KNOB)

static const struct {
  const char *name, *css_class, *tooltip;
  MusterPoint way;
  MusterViewAngles angles;
  MusterColor color;
} axes[N_AXES] = {
  { "X", "x", N_ ("Look Along the X Axis"), { .x = 1 }, { G_PI_2, 0 }, { 0.96, 0.38, 0.32 } },
  { "Y", "y", N_ ("Look from Above"), { .y = 1 }, { 0, G_PI_2 }, { 0.34, 0.89, 0.54 } },
  { "Z", "z", N_ ("Look Along the Z Axis"), { .z = 1 }, { 0, 0 }, { 0.38, 0.63, 0.92 } },
};

struct _MusterAxisGizmo {
  GtkWidget parent_instance;

  GtkWidget *knobs[N_AXES];
  MusterViewport *viewport;
  MusterCamera camera; /* that the knobs are placed for */
  guint update_source;
};

G_DEFINE_FINAL_TYPE (MusterAxisGizmo, muster_axis_gizmo, GTK_TYPE_WIDGET)

static graphene_point_t
locate_tip (const MusterAxisGizmo *self, guint axis)
{
  const double right = muster_point_dot (axes[axis].way, muster_camera_get_right (&self->camera)),
               up = muster_point_dot (axes[axis].way, muster_camera_get_up (&self->camera));

  return GRAPHENE_POINT_INIT ((float) round (SIDE / 2.0 + ARM * right),
                              (float) round (SIDE / 2.0 - ARM * up));
}

static void
update (gpointer data)
{
  MusterAxisGizmo *self = data;
  const MusterCamera camera = muster_viewport_get_camera (self->viewport);

  if (camera.yaw == self->camera.yaw && camera.pitch == self->camera.pitch)
    return;
  self->camera = camera;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* The viewport aims while it is drawn, and no widget may move then. */
static void
queue_update (MusterAxisGizmo *self)
{
  muster_ui_queue (&self->update_source, update, self);
}

static void
on_knob_clicked (MusterAxisGizmo *self, GtkWidget *knob)
{
  for (guint i = 0; i < N_AXES; i++) {
    MusterViewAngles angles = axes[i].angles;

    if (knob != self->knobs[i])
      continue;
    if (fabs (self->camera.yaw - angles.yaw) + fabs (self->camera.pitch - angles.pitch) < 0.05)
      angles.yaw += G_PI;
    muster_viewport_glide (self->viewport);
    muster_viewport_turn_to (self->viewport, angles);
  }
}

static void
muster_axis_gizmo_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  MusterAxisGizmo *self = MUSTER_AXIS_GIZMO (widget);

  for (guint i = 0; i < N_AXES; i++) {
    const graphene_point_t tip = locate_tip (self, i);
    GtkRequisition size;

    gtk_widget_get_preferred_size (self->knobs[i], &size, NULL);
    gtk_widget_size_allocate (self->knobs[i],
                              &(GtkAllocation){ (int) tip.x - size.width / 2,
                                                (int) tip.y - size.height / 2, size.width,
                                                size.height },
                              -1);
  }
}

static void
muster_axis_gizmo_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  MusterAxisGizmo *self = MUSTER_AXIS_GIZMO (widget);
  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, SIDE, SIDE));

  for (guint i = 0; i < N_AXES; i++) {
    const graphene_point_t tip = locate_tip (self, i);

    cairo_set_source_rgb (cr, axes[i].color.red, axes[i].color.green, axes[i].color.blue);
    cairo_move_to (cr, SIDE / 2.0, SIDE / 2.0);
    cairo_line_to (cr, tip.x, tip.y);
    cairo_stroke (cr);
  }
  cairo_destroy (cr);
  GTK_WIDGET_CLASS (muster_axis_gizmo_parent_class)->snapshot (widget, snapshot);
}

static void
set_viewport (MusterAxisGizmo *self, MusterViewport *viewport)
{
  g_return_if_fail (self->viewport == NULL);

  self->viewport = g_object_ref (viewport);
  g_signal_connect_object (viewport, "aim", G_CALLBACK (queue_update), self, G_CONNECT_SWAPPED);
}

static void
muster_axis_gizmo_dispose (GObject *object)
{
  MusterAxisGizmo *self = MUSTER_AXIS_GIZMO (object);

  g_clear_handle_id (&self->update_source, g_source_remove);
  g_clear_object (&self->viewport);
  for (guint i = 0; i < N_AXES; i++)
    g_clear_pointer (&self->knobs[i], gtk_widget_unparent);
  G_OBJECT_CLASS (muster_axis_gizmo_parent_class)->dispose (object);
}

static void
muster_axis_gizmo_class_init (MusterAxisGizmoClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = muster_axis_gizmo_dispose;
  muster_property_install (object_class, "viewport", MUSTER_TYPE_VIEWPORT, MusterAxisGizmo,
                           viewport, set_viewport);
  widget_class->size_allocate = muster_axis_gizmo_size_allocate;
  widget_class->snapshot = muster_axis_gizmo_snapshot;
  gtk_widget_class_set_css_name (widget_class, "gizmo");
}

static void
muster_axis_gizmo_init (MusterAxisGizmo *self)
{
  gtk_widget_set_size_request (GTK_WIDGET (self), SIDE + 12, SIDE + 12);
  for (guint i = 0; i < N_AXES; i++) {
    self->knobs[i] = gtk_button_new ();
    gtk_button_set_child (GTK_BUTTON (self->knobs[i]), gtk_label_new (axes[i].name));
    gtk_widget_add_css_class (self->knobs[i], axes[i].css_class);
    gtk_widget_set_tooltip_text (self->knobs[i], _ (axes[i].tooltip));
    muster_ui_name (self->knobs[i], _ (axes[i].tooltip));
    gtk_widget_set_parent (self->knobs[i], GTK_WIDGET (self));
    g_signal_connect_swapped (self->knobs[i], "clicked", G_CALLBACK (on_knob_clicked), self);
  }
}
