/* SPDX-License-Identifier: GPL-3.0-or-later */

/* MusterImageSize is the size that an image claims in its header, read without a decoder. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct {
  guint32 width, height; /* 0 if the header does not say */
} MusterImageSize;

/* Recognizes BMP, PNG and JPEG by their first bytes, and TGA by the suffix of @path. All but JPEG
 * give their size within the first 26 bytes. */
MusterImageSize muster_image_size_read (const char *path, const guint8 *bytes, gsize length);

G_END_DECLS
