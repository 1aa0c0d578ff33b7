/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-tree-file.h"

G_BEGIN_DECLS

/* The muster_image functions show image files and tree items' icons in a GtkImage. */

/* Makes @image show the file at @path (nullable), and updates it whenever the file is reloaded.
 * While there is no picture, @image shows the themed icon named @stand_in. */
void muster_image_show_file (GtkImage *image, const char *path, const char *stand_in);
/* Makes @image show the icon of @file, or else a generic icon for that kind of file. */
void muster_image_show_icon_of (GtkImage *image, MusterTreeFile *file);

G_END_DECLS
