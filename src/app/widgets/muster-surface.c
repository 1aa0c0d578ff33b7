/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-surface.h"

struct _MusterSurface {
  GtkWidget parent_instance;

  int width, height;
};

G_DEFINE_FINAL_TYPE (MusterSurface, muster_surface, GTK_TYPE_WIDGET)

static guint draw_signal, resized_signal;

static void
muster_surface_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  g_signal_emit (widget, draw_signal, 0, snapshot);
}

static void
muster_surface_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  MusterSurface *self = MUSTER_SURFACE (widget);

  if (self->width == width && self->height == height)
    return;
  self->width = width;
  self->height = height;
  g_signal_emit (self, resized_signal, 0);
}

static void
muster_surface_class_init (MusterSurfaceClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->snapshot = muster_surface_snapshot;
  widget_class->size_allocate = muster_surface_size_allocate;
  gtk_widget_class_set_css_name (widget_class, "surface");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  draw_signal = g_signal_new ("draw", MUSTER_TYPE_SURFACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 1, GTK_TYPE_SNAPSHOT);
  resized_signal = g_signal_new ("resized", MUSTER_TYPE_SURFACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
muster_surface_init (MusterSurface *self)
{
  g_object_set (self, "focusable", TRUE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
}
