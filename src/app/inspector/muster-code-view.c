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
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", *view, NULL);
}
