/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-code-view.h"

#include "muster-ui.h"

static void
follow_style (GtkSourceBuffer *buffer)
{
  const char *scheme =
    adw_style_manager_get_dark (adw_style_manager_get_default ()) ? "Adwaita-dark" : "Adwaita";

  gtk_source_buffer_set_style_scheme (buffer,
                                      gtk_source_style_scheme_manager_get_scheme (
                                        gtk_source_style_scheme_manager_get_default (), scheme));
}

/* A source view highlights as it is drawn, which can move its scrollbars. Those of a scrolled
 * window are drawn after it and then lack an allocation, so these are drawn before it. */
static GtkWidget *
add_scrollbars (GtkScrolledWindow *window)
{
  GtkGrid *grid = GTK_GRID (gtk_grid_new ());

  gtk_grid_attach (
    grid,
    gtk_scrollbar_new (GTK_ORIENTATION_VERTICAL, gtk_scrolled_window_get_vadjustment (window)), 1,
    0, 1, 1);
  gtk_grid_attach (
    grid,
    gtk_scrollbar_new (GTK_ORIENTATION_HORIZONTAL, gtk_scrolled_window_get_hadjustment (window)), 0,
    1, 1, 1);
  gtk_grid_attach (grid, GTK_WIDGET (window), 0, 0, 1, 1);
  return GTK_WIDGET (grid);
}

GtkWidget *
muster_code_view_new (const char *language, const char *name, GtkTextView **view)
{
  g_autoptr (GtkSourceBuffer) buffer = NULL;

  gtk_source_init ();
  buffer = g_object_new (
    GTK_SOURCE_TYPE_BUFFER, "language",
    gtk_source_language_manager_get_language (gtk_source_language_manager_get_default (), language),
    "enable-undo", FALSE, "implicit-trailing-newline", FALSE, NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (follow_style), buffer, G_CONNECT_SWAPPED);
  follow_style (buffer);
  *view = g_object_new (GTK_SOURCE_TYPE_VIEW, "buffer", buffer, "monospace", TRUE, "tab-width", 4,
                        "left-margin", 6, "top-margin", 6, "bottom-margin", 6, NULL);
  muster_ui_name (*view, name);
  return add_scrollbars (g_object_new (
    GTK_TYPE_SCROLLED_WINDOW, "child", *view, "hscrollbar-policy", GTK_POLICY_EXTERNAL,
    "vscrollbar-policy", GTK_POLICY_EXTERNAL, "hexpand", TRUE, "vexpand", TRUE, NULL));
}
