/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* These functions take a sound or an image that is chosen for a field, or dropped on its row. */

/* Asks for a file, starting in @folder, for the row that contains @near. */
void muster_media_field_choose (GtkWidget *near, const char *folder);
/* Imports @file if the row of a sound or an image is at (@x, @y) in @window. Returns FALSE if none
 * is, or if @file is a folder or an XML file, which is meant to be opened. */
gboolean muster_media_field_drop (GtkWidget *window, double x, double y, GFile *file);

G_END_DECLS
