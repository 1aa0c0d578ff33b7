/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-compat.h"

GdkRGBA
muster_compat_get_color (GtkWidget *widget)
{
  GdkRGBA color;

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &color);
  return color;
}

void
muster_compat_launch_file (GtkWidget *near, const char *path)
{
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);

  gtk_show_uri (GTK_WINDOW (gtk_widget_get_root (near)), uri, GDK_CURRENT_TIME);
}

GtkWidget *
muster_compat_new_color_button (const char *title, gboolean has_alpha)
{
  return g_object_new (GTK_TYPE_COLOR_BUTTON, "title", title, "use-alpha", has_alpha, "show-editor",
                       TRUE, "modal", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
}

GtkWidget *
muster_compat_new_color_editor (const GdkRGBA *color)
{
  GtkWidget *editor = g_object_new (GTK_TYPE_COLOR_CHOOSER_WIDGET, "rgba", color, NULL);

  /* Set "show-editor" after "rgba", because the editor starts from the color that is set then. */
  g_object_set (editor, "show-editor", TRUE, NULL);
  return editor;
}

GdkRGBA
muster_compat_get_chosen_color (GtkWidget *chooser)
{
  GdkRGBA color;

  gtk_color_chooser_get_rgba (GTK_COLOR_CHOOSER (chooser), &color);
  return color;
}

GdkTexture *
muster_compat_new_texture (GdkPixbuf *pixbuf)
{
  return gdk_texture_new_for_pixbuf (pixbuf);
}

void
muster_compat_set_source_image (cairo_t *cr, GdkPixbuf *pixbuf)
{
  gdk_cairo_set_source_pixbuf (cr, pixbuf, 0, 0);
}

GdkTexture *
muster_compat_new_texture_for_surface (cairo_surface_t *surface)
{
  const gsize stride = (gsize) cairo_image_surface_get_stride (surface);
  g_autoptr (GBytes) bytes = NULL;

  cairo_surface_flush (surface);
  bytes = g_bytes_new_with_free_func (cairo_image_surface_get_data (surface),
                                      stride * (gsize) cairo_image_surface_get_height (surface),
                                      (GDestroyNotify) cairo_surface_destroy, surface);
  return gdk_memory_texture_new (cairo_image_surface_get_width (surface),
                                 cairo_image_surface_get_height (surface), GDK_MEMORY_DEFAULT,
                                 bytes, stride);
}
