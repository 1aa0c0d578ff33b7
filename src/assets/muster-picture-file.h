/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <cairo.h>
#include <glib.h>

G_BEGIN_DECLS

/* A MusterPictureFile turns a cairo drawing into the bytes of a PNG or SVG file. */

#define MUSTER_MAX_PICTURE_SIZE 8192

typedef enum {
  MUSTER_PICTURE_PNG,
  MUSTER_PICTURE_SVG,
} MusterPictureFormat;

typedef struct {
  MusterPictureFormat format;
  cairo_t *cr;
  GString *contents;
} MusterPictureFile;

/* Draw on the result's @cr, and then call muster_picture_file_finish(). */
MusterPictureFile muster_picture_file_begin (MusterPictureFormat format, int width, int height);
/* Returns: (transfer full) */
GString *muster_picture_file_finish (MusterPictureFile self);

G_END_DECLS
