/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-code-view.h"

#include "muster-ui.h"

struct _MusterCodeView {
  GtkGrid parent_instance;

  GtkTextView *view;
  GtkSourceBuffer *buffer;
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

static void
muster_code_view_class_init (MusterCodeViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_source_init ();
  g_type_ensure (GTK_SOURCE_TYPE_BUFFER);
  g_type_ensure (GTK_SOURCE_TYPE_VIEW);

  widget_class->snapshot = muster_code_view_snapshot;
  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("widgets/code-view"));
  gtk_widget_class_bind_template_child (widget_class, MusterCodeView, view);
  gtk_widget_class_bind_template_child (widget_class, MusterCodeView, buffer);
}

static void
muster_code_view_init (MusterCodeView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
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
