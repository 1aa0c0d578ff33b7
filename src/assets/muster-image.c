/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-image.h"

#include <glib/gi18n.h>
#include <string.h>

#include "muster-error.h"
#include "muster-file.h"
#include "muster-image-size.h"

#define CHUNK 4096

/* Checks the size in the header, because gdk-pixbuf may decode a whole image before reporting its
 * size. */
static gboolean
claims_too_much (const char *path, const char *data, gsize length)
{
  const MusterImageSize size = muster_image_size_read (path, (const guint8 *) data, length);

  return MAX (size.width, size.height) > MUSTER_IMAGE_MAX_SIDE;
}

/* Enforces the size limit for the formats that muster_image_size_read() does not know. */
static void
on_size_prepared (GdkPixbufLoader *loader, int width, int height, gboolean *too_large)
{
  *too_large |= MAX (width, height) > MUSTER_IMAGE_MAX_SIDE;
  /* A loader that is asked for 0 × 0 pixels stops before it allocates any. */
  if (*too_large)
    gdk_pixbuf_loader_set_size (loader, 0, 0);
}

static GdkPixbufLoader *
new_loader (const char *path, const char *data, gsize size, GError **error)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);
  const char *type = NULL;
  GdkPixbufLoader *loader;

  /* Naming the usual type spares gdk-pixbuf the loading of the MIME database. */
  if (size >= 4 && memcmp (data, "\x89PNG", 4) == 0)
    type = "png";
  /* These two are the loaders that an installation may lack. TGA has no signature, but its second
   * byte is 0 or 1, which tells it from a misnamed PNG or JPEG. */
  else if (size >= 2 && memcmp (data, "BM", 2) == 0)
    type = "bmp";
  else if (g_str_has_suffix (lower, ".tga") && (size < 2 || (guint8) data[1] <= 1))
    type = "tga";
  if (type == NULL)
    return gdk_pixbuf_loader_new ();

  loader = gdk_pixbuf_loader_new_with_type (type, NULL);
  if (loader == NULL)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                 _ ("The gdk-pixbuf loader for “%s” images is not installed"), type);
  return loader;
}

/* The options say how a photograph is to be turned. */
static GdkPixbuf *
add_alpha (GdkPixbuf *opaque)
{
  GdkPixbuf *image = gdk_pixbuf_add_alpha (opaque, FALSE, 0, 0, 0);

  if (image != NULL)
    gdk_pixbuf_copy_options (opaque, image);
  return image;
}

GdkPixbuf *
muster_image_decode (const char *name, GBytes *contents, GError **error)
{
  gsize size = 0;
  const char *data = g_bytes_get_data (contents, &size);
  g_autoptr (GdkPixbufLoader) loader = new_loader (name, data, size, error);
  g_autoptr (GError) cause = NULL;
  gboolean too_large = FALSE;
  GdkPixbuf *pixbuf;

  if (loader == NULL)
    return NULL;
  too_large = claims_too_much (name, data, size);
  g_signal_connect (loader, "size-prepared", G_CALLBACK (on_size_prepared), &too_large);
  for (gsize at = 0; at < size && cause == NULL && !too_large; at += CHUNK)
    gdk_pixbuf_loader_write (loader, (const guchar *) data + at, MIN (CHUNK, size - at), &cause);
  gdk_pixbuf_loader_close (loader, cause == NULL ? &cause : NULL);

  pixbuf = gdk_pixbuf_loader_get_pixbuf (loader);
  if (too_large)
    muster_fail (error, MUSTER_ERROR_LIMIT,
                 _ ("It is wider or higher than the limit of 8,192 pixels"));
  else if (cause != NULL || pixbuf == NULL)
    muster_fail (error, MUSTER_ERROR_CORRUPT, _ ("It cannot be decoded as an image: %s"),
                 cause != NULL ? cause->message : "");
  else if (gdk_pixbuf_get_has_alpha (pixbuf))
    return g_object_ref (pixbuf);
  else
    return add_alpha (pixbuf);
  return NULL;
}

GdkPixbuf *
muster_image_load (const char *path, GError **error)
{
  gsize size = 0;
  char *data = muster_file_read (path, &size, NULL, error);
  g_autoptr (GBytes) contents = data != NULL ? g_bytes_new_take (data, size) : NULL;

  return contents != NULL ? muster_image_decode (path, contents, error) : NULL;
}

gboolean
muster_image_find_mean_color (const GdkPixbuf *image, MusterColor *color)
{
  const int width = gdk_pixbuf_get_width (image), height = gdk_pixbuf_get_height (image);
  guint64 sums[3] = { 0 }, weight = 0;

  for (int y = 0; y < height; y++) {
    const guint8 *pixel =
      gdk_pixbuf_read_pixels (image) + (gsize) y * (gsize) gdk_pixbuf_get_rowstride (image);

    for (int x = 0; x < width; x++, pixel += 4) {
      for (guint channel = 0; channel < 3; channel++)
        sums[channel] += (guint64) pixel[channel] * pixel[3];
      weight += (guint64) 255 * pixel[3];
    }
  }
  if (weight == 0)
    return FALSE;
  *color = (MusterColor){ (double) sums[0] / (double) weight, (double) sums[1] / (double) weight,
                          (double) sums[2] / (double) weight };
  return TRUE;
}
