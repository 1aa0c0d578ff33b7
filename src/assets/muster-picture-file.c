/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-picture-file.h"

#include <cairo-svg.h>

static cairo_status_t
append_bytes (void *contents, const unsigned char *bytes, unsigned int length)
{
  g_string_append_len (contents, (const char *) bytes, length);
  return CAIRO_STATUS_SUCCESS;
}

MusterPictureFile
muster_picture_file_begin (MusterPictureFormat format, int width, int height)
{
  GString *contents = g_string_new (NULL);
  cairo_surface_t *surface =
    format == MUSTER_PICTURE_SVG
      ? cairo_svg_surface_create_for_stream (append_bytes, contents, width, height)
      : cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);
  cairo_t *cr = cairo_create (surface);

  cairo_surface_destroy (surface);
  return (MusterPictureFile){ .format = format, .cr = cr, .contents = contents };
}

GString *
muster_picture_file_finish (MusterPictureFile self)
{
  if (self.format == MUSTER_PICTURE_PNG)
    cairo_surface_write_to_png_stream (cairo_get_target (self.cr), append_bytes, self.contents);
  cairo_destroy (self.cr);
  return self.contents;
}
