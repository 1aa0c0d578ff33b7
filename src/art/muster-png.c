/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-png.h"

#include <zlib.h>

#include "muster-byte-order.h"
#include "muster-image-size.h"
#include "muster-image.h"

#define SIGNATURE "\x89PNG\r\n\x1a\n"
#define DEPTH_AT 24
#define COLOR_TYPE_AT 25
#define HAS_ALPHA 4
/* Around its data, a chunk has its length, its type and a checksum. */
#define CHUNK_FRAME 12

gboolean
muster_png_is_whole_and_opaque (GBytes *contents)
{
  gsize size;
  const guint8 *bytes = g_bytes_get_data (contents, &size);
  const MusterImageSize claimed = muster_image_size_read ("", bytes, size);
  gboolean has_pixels = FALSE;

  if (size <= COLOR_TYPE_AT || memcmp (bytes, SIGNATURE, strlen (SIGNATURE)) != 0 ||
      bytes[DEPTH_AT] != 8 || (bytes[COLOR_TYPE_AT] & HAS_ALPHA) ||
      MAX (claimed.width, claimed.height) > MUSTER_IMAGE_MAX_SIDE)
    return FALSE;
  for (gsize at = strlen (SIGNATURE); size - at >= CHUNK_FRAME;) {
    const guint32 length = muster_big_32 (bytes + at);
    const guint8 *type = bytes + at + 4;

    if (length > size - at - CHUNK_FRAME || memcmp (type, "tRNS", 4) == 0 ||
        crc32_z (0, type, (gsize) length + 4) != muster_big_32 (type + 4 + length))
      return FALSE;
    if (memcmp (type, "IEND", 4) == 0)
      return has_pixels;
    has_pixels |= memcmp (type, "IDAT", 4) == 0;
    at += CHUNK_FRAME + (gsize) length;
  }
  return FALSE;
}
