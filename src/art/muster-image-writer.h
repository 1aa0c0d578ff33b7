/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-image.h"

G_BEGIN_DECLS

/* These functions make images that every engine reads. They take RGBA images, and any thread may
 * call them. */

#define MUSTER_ICON_SIDE 64

/* Decodes an image, and refuses one that lacks some of its pixels. Returns: (transfer full) */
GdkPixbuf *muster_image_decode_whole (const char *name, GBytes *contents, GError **error);
/* Loads a whole image to convert. Unlike an engine, this turns a photograph as its metadata says.
 * Returns: (transfer full) */
GdkPixbuf *muster_image_load_source (const char *path, GError **error);

/* Encodes @image in the format that @suffix names: png, bmp, tga, jpg or jpeg. A BMP and a JPEG
 * have no transparency, so there it lies on black. Returns: (transfer full) */
GBytes *muster_image_encode (const GdkPixbuf *image, const char *suffix, GError **error);
gboolean muster_image_can_encode (const char *suffix);
gboolean muster_image_is_opaque (const GdkPixbuf *image);

/* Both return (transfer full). The first scales each side to the nearest power of two, as GAE
 * master needs. The second cuts the middle square out and scales it to an icon. */
GdkPixbuf *muster_image_fit_powers_of_two (GdkPixbuf *image);
GdkPixbuf *muster_image_make_icon (GdkPixbuf *image);

G_END_DECLS
