/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What GTK 4.8 can do only through calls that later versions deprecate. Each comment names what
 * takes its place. The others are in muster-dialog.c, and in muster_ui_choose_file(). */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* gtk_widget_get_color(), from 4.10 */
GdkRGBA muster_compat_get_color (GtkWidget *widget);
/* GtkFileLauncher, from 4.10 */
void muster_compat_show_folder (GtkWidget *near, const char *folder);

/* GtkColorDialogButton, from 4.10. Both widgets have the property "rgba", and the button has the
 * signal "color-set". */
GtkWidget *muster_compat_new_color_button (const char *title, gboolean has_alpha);
GtkWidget *muster_compat_new_color_editor (const GdkRGBA *color);
GdkRGBA muster_compat_get_chosen_color (GtkWidget *chooser);

/* GTK 4.20 drops gdk-pixbuf. Returns: (transfer full) */
GdkTexture *muster_compat_new_texture (GdkPixbuf *pixbuf);
void muster_compat_set_source_image (cairo_t *cr, GdkPixbuf *pixbuf);

G_END_DECLS
