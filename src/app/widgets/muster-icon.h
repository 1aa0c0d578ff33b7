/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-tree-file.h"

G_BEGIN_DECLS

/* A MusterIcon shows an image file or a tree item's icon in a GtkImage. */
typedef struct _MusterIcon MusterIcon;

/* Returns: (transfer none): an icon that lasts as long as @image. */
MusterIcon *muster_icon_new (GtkImage *image);

/* Shows the file at @path (nullable), and updates it whenever the file is reloaded.
 * While there is no picture, it shows the themed icon named @stand_in. */
void muster_icon_show_file (MusterIcon *self, const char *path, const char *stand_in);
/* Shows the icon of @file, or else a generic icon for that kind of file. */
void muster_icon_show_item (MusterIcon *self, MusterTreeFile *file);

G_END_DECLS
