/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-code-view.h"

#include "muster-ui.h"

struct _MusterCodeView {
  GtkGrid parent_instance;

  GtkTextView *view;
  GtkSourceBuffer *buffer;

  gint64 last_frame; /* in which the ancestors were allocated again */
};

G_DEFINE_FINAL_TYPE (MusterCodeView, muster_code_view, GTK_TYPE_GRID)

static void
follow_style (MusterCodeView *self)
{
  const char *scheme =
    adw_style_manager_get_dark (adw_style_manager_get_default ()) ? "Adwaita-dark" : "Adwaita";

  gtk_source_buffer_set_style_scheme (self->buffer,
                                      gtk_source_style_scheme_manager_get_scheme (
                                        gtk_source_style_scheme_manager_get_default (), scheme));
}

/* A source view can change its adjustments both while it is allocated and while it is drawn. A
 * scrollbar that is drawn after such a change has no allocation, which would happen with those of a
 * GtkScrolledWindow. So our scrollbars follow the view in the grid, to be allocated after it, and
 * the children are drawn in reverse order, to draw the scrollbars before it. */
static void
muster_code_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  for (GtkWidget *child = gtk_widget_get_last_child (widget); child != NULL;
       child = gtk_widget_get_prev_sibling (child))
    gtk_widget_snapshot_child (widget, child, snapshot);
}

/* A text view asks for a new size while it is allocated. If GTK 4.8 is then allocating only some of
 * its ancestors, it forgets the request of the others, and cannot draw them. So each frame that has
 * a layout gets a second one, of all ancestors. */
static void
on_laid_out (MusterCodeView *self, GdkFrameClock *clock)
{
  if (self->last_frame == gdk_frame_clock_get_frame_counter (clock))
    return;
  self->last_frame = gdk_frame_clock_get_frame_counter (clock);
  for (GtkWidget *above = gtk_widget_get_parent (GTK_WIDGET (self->view)); above != NULL;
       above = gtk_widget_get_parent (above))
    gtk_widget_queue_allocate (above);
}

static void
muster_code_view_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (muster_code_view_parent_class)->map (widget);
  g_signal_connect_data (gtk_widget_get_frame_clock (widget), "layout", G_CALLBACK (on_laid_out),
                         widget, NULL, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
muster_code_view_unmap (GtkWidget *widget)
{
  g_signal_handlers_disconnect_by_func (gtk_widget_get_frame_clock (widget), on_laid_out, widget);
  GTK_WIDGET_CLASS (muster_code_view_parent_class)->unmap (widget);
}

static void
muster_code_view_class_init (MusterCodeViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_source_init ();
  g_type_ensure (GTK_SOURCE_TYPE_BUFFER);
  g_type_ensure (GTK_SOURCE_TYPE_VIEW);

  widget_class->map = muster_code_view_map;
  widget_class->unmap = muster_code_view_unmap;
  widget_class->snapshot = muster_code_view_snapshot;
  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("widgets/code-view"));
  gtk_widget_class_bind_template_child (widget_class, MusterCodeView, view);
  gtk_widget_class_bind_template_child (widget_class, MusterCodeView, buffer);
}

static void
muster_code_view_init (MusterCodeView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  /* The line numbers take no input, since GtkSourceView 5.6 fails an assertion when a drag from
   * them leaves the view. */
  gtk_widget_set_can_target (
    GTK_WIDGET (gtk_source_view_get_gutter (GTK_SOURCE_VIEW (self->view), GTK_TEXT_WINDOW_LEFT)),
    FALSE);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (follow_style), self, G_CONNECT_SWAPPED);
  follow_style (self);
}

GtkWidget *
muster_code_view_new (const char *language, const char *name, GtkTextView **view)
{
  MusterCodeView *self = g_object_new (MUSTER_TYPE_CODE_VIEW, NULL);

  gtk_source_buffer_set_language (self->buffer,
                                  gtk_source_language_manager_get_language (
                                    gtk_source_language_manager_get_default (), language));
  muster_ui_name (self->view, name);
  *view = self->view;
  return GTK_WIDGET (self);
}
