/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <cairo.h>
#include <glib.h>

G_BEGIN_DECLS

/* A drawing as the contents of a file. */

typedef enum {
  MUSTER_PICTURE_PNG,
  MUSTER_PICTURE_SVG,
} MusterPictureFormat;

typedef struct {
  MusterPictureFormat format;
  cairo_t *cr;
  GString *contents;
} MusterPictureFile;

/* Draw with its cr, and then finish it. */
MusterPictureFile muster_picture_file_begin (MusterPictureFormat format, int width, int height);
/* Returns: (transfer full) */
GString *muster_picture_file_finish (MusterPictureFile self);

G_END_DECLS
