/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-shape-bar.h"

#include <math.h>

#include "muster-error.h"
#include "muster-page.h"
#include "muster-ui.h"
#include "muster-value.h"

struct _MusterShapeBar {
  GtkBox parent_instance;

  GtkLabel *amount_label, *outcome;
  GtkRange *slider;
  GtkEditable *amount, *last_height;
  GtkCheckButton *as_copy;
  GtkWidget *apply;

  MusterWaypointFile *file;
  MusterShapeOffer offer;
  GPtrArray *stretches; /* nullable */
  guint preview_source;
};

G_DEFINE_FINAL_TYPE (MusterShapeBar, muster_shape_bar, GTK_TYPE_BOX)

static const struct {
  const char *nick, *amount;
} shapes[] = {
  [MUSTER_SHAPE_ROUND] = { "round", N_ ("Radius of the corners, in metres") },
  [MUSTER_SHAPE_SMOOTH] = { "smooth", N_ ("Waypoints added to each leg") },
  [MUSTER_SHAPE_SUBDIVIDE] = { "subdivide", N_ ("Longest leg, in metres") },
  [MUSTER_SHAPE_SIMPLIFY] = { "simplify", N_ ("Metres that it may stray") },
  [MUSTER_SHAPE_MIRROR] = { "mirror", N_ ("Axis of the mirror, in degrees") },
  [MUSTER_SHAPE_OFFSET] = { "offset", N_ ("Metres to the right") },
  [MUSTER_SHAPE_ALIGN] = { "align", N_ ("Percent of the way to a line") },
  [MUSTER_SHAPE_SPACE] = { "space", N_ ("Percent of the way to even spacing") },
  [MUSTER_SHAPE_GRADE] = { "grade", N_ ("First and last height, in metres") },
  [MUSTER_SHAPE_RENUMBER] = { "renumber", N_ ("First number") },
  [MUSTER_SHAPE_SPEED] = { "speed", N_ ("Metres a second") },
  [MUSTER_SHAPE_SPREAD] = { "spread", N_ ("Agents on the path") },
};

/* Takes ownership of @stretches. */
static void
set_stretches (MusterShapeBar *self, GPtrArray *stretches)
{
  g_clear_pointer (&self->stretches, g_ptr_array_unref);
  self->stretches = stretches;
  g_signal_emit_by_name (self, "previewed", stretches);
}

/* Returns: (transfer full) */
static char *
describe_stretches (const GPtrArray *stretches, MusterShapeKind kind)
{
  guint before = 0, after = 0;

  for (guint i = 0; i < stretches->len; i++) {
    const MusterStretch *stretch = g_ptr_array_index (stretches, i);

    before += stretch->last - stretch->first + 1;
    after += stretch->points->len;
  }
  if (kind == MUSTER_SHAPE_ROUND && before == after)
    return g_strdup (_ ("Nothing to round. A corner with a wait, a marker or a reference stays."));
  return g_strdup_printf (_ ("Waypoints: %u now, %u after"), before, after);
}

/* Returns: (transfer full) (nullable) */
static GPtrArray *
compute_typed_shape (MusterShapeBar *self, GError **error)
{
  MusterShape shape = self->offer.shape;

  if (!muster_ui_read_number (self->amount, &shape.amount) ||
      !muster_ui_read_number (self->last_height, &shape.last_height)) {
    muster_fail (error, MUSTER_ERROR_REFUSED, _ ("Type a number"));
    return NULL;
  }
  shape.as_copy = gtk_check_button_get_active (self->as_copy);
  gtk_range_set_value (self->slider, shape.amount);
  return muster_shape_compute (self->file, shape, error);
}

static void
update_preview (gpointer data)
{
  MusterShapeBar *self = data;
  g_autoptr (GError) error = NULL;
  g_autofree char *outcome = NULL;

  set_stretches (self, compute_typed_shape (self, &error));
  outcome = self->stretches != NULL ? describe_stretches (self->stretches, self->offer.shape.kind)
                                    : g_strdup (error->message);
  muster_ui_show_text (self->outcome, outcome);
  muster_ui_set_class (self->outcome, "error", self->stretches == NULL);
  gtk_widget_set_sensitive (self->apply, self->stretches != NULL);
}

static void
queue_preview (MusterShapeBar *self)
{
  if (gtk_widget_get_visible (GTK_WIDGET (self)))
    muster_ui_queue (&self->preview_source, update_preview, self);
}

static void
on_geometry_changed (MusterShapeBar *self)
{
  if (self->stretches != NULL)
    set_stretches (self, NULL);
  queue_preview (self);
}

static void
show_number (GtkEditable *entry, double value)
{
  g_autofree char *text = muster_format_decimal (value, 3);

  gtk_editable_set_text (entry, text);
}

static gboolean
on_slid (MusterShapeBar *self, GtkScrollType scroll, double value)
{
  const double stepped = round (value / self->offer.step) * self->offer.step;

  show_number (self->amount, CLAMP (stepped, self->offer.least, self->offer.most));
  return GDK_EVENT_STOP;
}

static void
close_bar (MusterShapeBar *self)
{
  muster_page_take_focus (muster_page_of (self));
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  g_clear_handle_id (&self->preview_source, g_source_remove);
  set_stretches (self, NULL);
}

static void
on_apply (MusterShapeBar *self)
{
  g_autoptr (GPtrArray) stretches = compute_typed_shape (self, NULL);

  if (stretches == NULL)
    return;
  muster_shape_apply (self->file, stretches);
  close_bar (self);
}

static void
on_cancel (GtkWidget *widget, const char *action, GVariant *parameter)
{
  close_bar (MUSTER_SHAPE_BAR (widget));
}

static void
muster_shape_bar_dispose (GObject *object)
{
  MusterShapeBar *self = MUSTER_SHAPE_BAR (object);

  G_OBJECT_CLASS (muster_shape_bar_parent_class)->dispose (object);
  g_clear_handle_id (&self->preview_source, g_source_remove);
  g_clear_pointer (&self->stretches, g_ptr_array_unref);
  g_clear_object (&self->file);
}

static void
muster_shape_bar_class_init (MusterShapeBarClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = muster_shape_bar_dispose;
  g_signal_new ("previewed", MUSTER_TYPE_SHAPE_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_PTR_ARRAY);

  gtk_widget_class_install_action (widget_class, "shape.cancel", NULL, on_cancel);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("waypoints/shape-bar"));
  gtk_widget_class_bind_template_child (widget_class, MusterShapeBar, amount_label);
  gtk_widget_class_bind_template_child (widget_class, MusterShapeBar, outcome);
  gtk_widget_class_bind_template_child (widget_class, MusterShapeBar, slider);
  gtk_widget_class_bind_template_child (widget_class, MusterShapeBar, amount);
  gtk_widget_class_bind_template_child (widget_class, MusterShapeBar, last_height);
  gtk_widget_class_bind_template_child (widget_class, MusterShapeBar, as_copy);
  gtk_widget_class_bind_template_child (widget_class, MusterShapeBar, apply);
  gtk_widget_class_bind_template_callback (widget_class, queue_preview);
  gtk_widget_class_bind_template_callback (widget_class, on_slid);
  gtk_widget_class_bind_template_callback (widget_class, on_apply);
}

static void
muster_shape_bar_init (MusterShapeBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_ui_name (self->slider, _ ("Drag the Amount"));
}

void
muster_shape_bar_follow (MusterShapeBar *self, MusterWaypointFile *file)
{
  self->file = g_object_ref (file);
  g_signal_connect_object (file, "geometry-changed", G_CALLBACK (on_geometry_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (muster_waypoint_file_get_document (file), "selection-changed",
                           G_CALLBACK (queue_preview), self, G_CONNECT_SWAPPED);
}

void
muster_shape_bar_start (MusterShapeBar *self, const char *nick)
{
  MusterShapeKind kind = 0;

  while (kind < G_N_ELEMENTS (shapes) && !g_str_equal (shapes[kind].nick, nick))
    kind++;
  g_return_if_fail (kind < G_N_ELEMENTS (shapes));

  self->offer = muster_shape_offer (self->file, kind);
  gtk_label_set_text (self->amount_label, _ (shapes[kind].amount));
  gtk_range_set_range (self->slider, self->offer.least, self->offer.most);
  gtk_range_set_increments (self->slider, self->offer.step, 10 * self->offer.step);
  show_number (self->amount, self->offer.shape.amount);
  show_number (self->last_height, self->offer.shape.last_height);
  gtk_widget_set_visible (GTK_WIDGET (self->last_height), kind == MUSTER_SHAPE_GRADE);
  gtk_widget_set_visible (GTK_WIDGET (self->as_copy),
                          kind == MUSTER_SHAPE_MIRROR || kind == MUSTER_SHAPE_OFFSET);
  gtk_check_button_set_active (self->as_copy, FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->amount));
  queue_preview (self);
}
