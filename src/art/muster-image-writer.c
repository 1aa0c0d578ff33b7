/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-image-writer.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "muster-byte-order.h"
#include "muster-error.h"
#include "muster-file.h"

#define TGA_HEADER_SIZE 18
#define BMP_HEADER_SIZE 54
#define BMP_PLAIN 0
#define BMP_BIT_FIELDS 3

static const guint8 *
get_row (const GdkPixbuf *image, int y)
{
  return gdk_pixbuf_read_pixels (image) + (gsize) y * (gsize) gdk_pixbuf_get_rowstride (image);
}

/* Returns: (transfer full): @image on black, without an alpha channel. */
static GdkPixbuf *
flatten (const GdkPixbuf *image)
{
  const int width = gdk_pixbuf_get_width (image), height = gdk_pixbuf_get_height (image);
  GdkPixbuf *flat = gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, width, height);

  gdk_pixbuf_fill (flat, 0);
  gdk_pixbuf_composite (image, flat, 0, 0, width, height, 0, 0, 1, 1, GDK_INTERP_NEAREST, 255);
  return flat;
}

/* gdk-pixbuf cannot write TGA. The engines read it uncompressed, from the bottom up. */
static GBytes *
encode_tga (const GdkPixbuf *image)
{
  const int width = gdk_pixbuf_get_width (image), height = gdk_pixbuf_get_height (image);
  const guint8 header[TGA_HEADER_SIZE] = {
    [2] = 2, [12] = width & 0xff, width >> 8, height & 0xff, height >> 8, 32, 8
  };
  GByteArray *bytes = g_byte_array_append (g_byte_array_new (), header, sizeof header);

  for (int y = height - 1; y >= 0; y--) {
    for (const guint8 *pixel = get_row (image, y); pixel < get_row (image, y) + 4 * (gsize) width;
         pixel += 4)
      g_byte_array_append (bytes, (const guint8[]){ pixel[2], pixel[1], pixel[0], pixel[3] }, 4);
  }
  return g_byte_array_free_to_bytes (bytes);
}

static int
round_to_power_of_two (int side)
{
  return 1 << (int) round (log2 (side));
}

/* The segments before the pixels are skipped, since one may hold a whole thumbnail. */
static gboolean
has_jpeg_end (const guint8 *data, gsize size)
{
  gsize at = 2;

  while (at + 4 <= size && data[at] == 0xff && data[at + 1] != 0xda && data[at + 1] != 0xff)
    at += 2 + (gsize) muster_big_16 (data + at + 2);
  return at < size && memmem (data + at, size - at, "\xff\xd9", 2) != NULL;
}

/* gdk-pixbuf gives what it has of a PNG, a JPEG or a BMP that ends early, without an error. */
static gboolean
is_cut_short (const guint8 *data, gsize size, const GdkPixbuf *image)
{
  if (size > 4 && memcmp (data, "\x89PNG", 4) == 0)
    return memmem (data, size, "IEND", 4) == NULL;
  if (size > 2 && memcmp (data, "\xff\xd8", 2) == 0)
    return !has_jpeg_end (data, size);
  if (size < BMP_HEADER_SIZE || memcmp (data, "BM", 2) != 0 || muster_little_32 (data + 14) < 40 ||
      (data[30] != BMP_PLAIN && data[30] != BMP_BIT_FIELDS))
    return FALSE;
  return muster_little_32 (data + 10) + (guint64) gdk_pixbuf_get_width (image) * data[28] / 8 *
                                          (guint64) gdk_pixbuf_get_height (image) >
         size;
}

GdkPixbuf *
muster_image_decode_whole (const char *name, GBytes *contents, GError **error)
{
  g_autoptr (GdkPixbuf) image = muster_image_decode (name, contents, error);

  if (image != NULL &&
      is_cut_short (g_bytes_get_data (contents, NULL), g_bytes_get_size (contents), image)) {
    muster_fail (error, MUSTER_ERROR_CORRUPT, _ ("It cannot be decoded as an image: %s"),
                 _ ("it is cut short"));
    return NULL;
  }
  return g_steal_pointer (&image);
}

GdkPixbuf *
muster_image_load_source (const char *path, GError **error)
{
  gsize size = 0;
  char *data = muster_file_read (path, &size, NULL, error);
  g_autoptr (GBytes) contents = data != NULL ? g_bytes_new_take (data, size) : NULL;
  g_autoptr (GdkPixbuf) image =
    contents != NULL ? muster_image_decode_whole (path, contents, error) : NULL;

  return image != NULL ? gdk_pixbuf_apply_embedded_orientation (image) : NULL;
}

GBytes *
muster_image_encode (const GdkPixbuf *image, const char *suffix, GError **error)
{
  const gboolean is_jpeg = g_str_has_prefix (suffix, "jp");
  g_autoptr (GdkPixbuf) flat = NULL;
  char *data;
  gsize size;

  if (g_str_equal (suffix, "tga"))
    return encode_tga (image);
  if (!g_str_equal (suffix, "png") || muster_image_is_opaque (image))
    flat = flatten (image);
  return gdk_pixbuf_save_to_buffer (flat != NULL ? flat : (GdkPixbuf *) image, &data, &size,
                                    is_jpeg ? "jpeg" : suffix, error, is_jpeg ? "quality" : NULL,
                                    "92", NULL)
           ? g_bytes_new_take (data, size)
           : NULL;
}

gboolean
muster_image_can_encode (const char *suffix)
{
  return g_strv_contains ((const char *[]){ "png", "bmp", "tga", "jpg", "jpeg", NULL }, suffix);
}

gboolean
muster_image_is_opaque (const GdkPixbuf *image)
{
  const gsize width = (gsize) gdk_pixbuf_get_width (image);

  for (int y = 0; y < gdk_pixbuf_get_height (image); y++) {
    const guint8 *row = get_row (image, y);

    for (gsize x = 0; x < width; x++) {
      if (row[4 * x + 3] != 255)
        return FALSE;
    }
  }
  return TRUE;
}

GdkPixbuf *
muster_image_fit_powers_of_two (GdkPixbuf *image)
{
  const int width = round_to_power_of_two (gdk_pixbuf_get_width (image)),
            height = round_to_power_of_two (gdk_pixbuf_get_height (image));

  if (width == gdk_pixbuf_get_width (image) && height == gdk_pixbuf_get_height (image))
    return g_object_ref (image);
  return gdk_pixbuf_scale_simple (image, width, height, GDK_INTERP_BILINEAR);
}

GdkPixbuf *
muster_image_make_icon (GdkPixbuf *image)
{
  const int width = gdk_pixbuf_get_width (image), height = gdk_pixbuf_get_height (image),
            side = MIN (width, height);
  g_autoptr (GdkPixbuf) square =
    gdk_pixbuf_new_subpixbuf (image, (width - side) / 2, (height - side) / 2, side, side);

  return gdk_pixbuf_scale_simple (square, MUSTER_ICON_SIDE, MUSTER_ICON_SIDE, GDK_INTERP_BILINEAR);
}
