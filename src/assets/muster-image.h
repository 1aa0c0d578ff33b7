/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Decodes the images that the engines use for textures and icons. */

#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

#include "muster-color.h"

G_BEGIN_DECLS

#define MUSTER_IMAGE_MAX_SIDE 8192

/* Decodes a texture, icon or backdrop to RGBA. Returns: (transfer full) */
GdkPixbuf *muster_image_load (const char *path, GError **error);
/* Does likewise with the @contents of a file. Its @name tells a TGA, which has no signature. */
GdkPixbuf *muster_image_decode (const char *name, GBytes *contents, GError **error);
/* Finds the mean colour of what is visible in an RGBA @image. Fails if it is all transparent. */
gboolean muster_image_find_mean_color (const GdkPixbuf *image, MusterColor *color);

G_END_DECLS
