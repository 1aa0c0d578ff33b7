/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The muster_compat functions wrap GTK 4.8 calls that later versions deprecate. Each comment names
 * the replacement. More such calls are in muster-dialog.c and muster_ui_choose_file(). */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* GTK 4.10 replaces this with gtk_widget_get_color(). */
GdkRGBA muster_compat_get_color (GtkWidget *widget);
/* GTK 4.10 replaces this with GtkFileLauncher. */
void muster_compat_launch_file (GtkWidget *near, const char *path);

/* GTK 4.10 replaces these with GtkColorDialogButton. The button and the editor both have the
 * property "rgba", and the button has the signal "color-set". */
GtkWidget *muster_compat_new_color_button (const char *title, gboolean has_alpha);
GtkWidget *muster_compat_new_color_editor (const GdkRGBA *color);
GdkRGBA muster_compat_get_chosen_color (GtkWidget *chooser);

/* GTK 4.20 drops gdk-pixbuf. Returns: (transfer full) */
GdkTexture *muster_compat_new_texture (GdkPixbuf *pixbuf);
/* Takes ownership of @surface. */
GdkTexture *muster_compat_new_texture_for_surface (cairo_surface_t *surface);
void muster_compat_set_source_image (cairo_t *cr, GdkPixbuf *pixbuf);

G_END_DECLS
