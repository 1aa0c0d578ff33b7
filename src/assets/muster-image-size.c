/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-image-size.h"

#include <string.h>

#include "muster-byte-order.h"

#define TGA_HEADER_SIZE 18
#define BMP_OS2_HEADER 12

static MusterImageSize
read_bmp (const guint8 *bytes)
{
  const guint32 height = muster_little_32 (bytes + 22);

  if (muster_little_32 (bytes + 14) == BMP_OS2_HEADER)
    return (MusterImageSize){ muster_little_16 (bytes + 18), muster_little_16 (bytes + 20) };
  /* The height is negative if the rows run from the top. */
  return (MusterImageSize){ muster_little_32 (bytes + 18), height > G_MAXINT32 ? -height : height };
}

static gboolean
is_jpeg_frame (guint8 marker)
{
  return (marker & 0xf0) == 0xc0 && marker != 0xc4 && marker != 0xc8 && marker != 0xcc;
}

/* Segments are 0xff, a marker and, for most, a length. Decoders skip other bytes between them. */
static MusterImageSize
read_jpeg (const guint8 *bytes, gsize length)
{
  for (gsize at = 2; at + 9 <= length;) {
    const guint8 marker = bytes[at + 1];

    if (bytes[at] != 0xff || marker == 0xff || marker <= 1 || (marker >= 0xd0 && marker <= 0xd9))
      at++;
    else if (is_jpeg_frame (marker))
      return (MusterImageSize){ muster_big_16 (bytes + at + 7), muster_big_16 (bytes + at + 5) };
    else
      at += 2 + muster_big_16 (bytes + at + 2);
  }
  return (MusterImageSize){ 0 };
}

MusterImageSize
muster_image_size_read (const char *path, const guint8 *bytes, gsize length)
{
  const char *suffix = strrchr (path, '.');

  if (length >= 26 && memcmp (bytes, "BM", 2) == 0)
    return read_bmp (bytes);
  if (length >= 24 && memcmp (bytes, "\x89PNG", 4) == 0)
    return (MusterImageSize){ muster_big_32 (bytes + 16), muster_big_32 (bytes + 20) };
  if (length >= 2 && memcmp (bytes, "\xff\xd8", 2) == 0)
    return read_jpeg (bytes, length);
  if (length >= TGA_HEADER_SIZE && suffix != NULL && g_ascii_strcasecmp (suffix, ".tga") == 0)
    return (MusterImageSize){ muster_little_16 (bytes + 12), muster_little_16 (bytes + 14) };
  return (MusterImageSize){ 0 };
}
