/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-tree-file.h"

G_BEGIN_DECLS

/* Has @image show the file at @path (nullable) as it loads and changes, and the icon called
 * @stand_in without it. */
void muster_image_show_file (GtkImage *image, const char *path, const char *stand_in);
/* The same for the icon of @file, with a stand-in for its kind. */
void muster_image_show_icon_of (GtkImage *image, MusterTreeFile *file);

G_END_DECLS
