/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-plain-map.h"

#include "muster-reach.h"

#define LEAST_SIDE 128
#define TEXTS_SIZE 512 /* the title, the author and the description */
#define HEIGHT_FACTOR 3
#define WATER_LEVEL 4
#define HEIGHT_BITS 0x41200000 /* 10 as a float, which is well above the water */
#define GRASS 1

static void
append_word (GByteArray *bytes, guint32 value)
{
  const guint32 stored = GUINT32_TO_LE (value);

  g_byte_array_append (bytes, (const guint8 *) &stored, sizeof stored);
}

static void
append_run (GByteArray *bytes, guint8 value, guint count)
{
  for (guint i = 0; i < count; i++)
    g_byte_array_append (bytes, &value, 1);
}

int
muster_plain_map_choose_side (gint64 cells)
{
  for (int side = LEAST_SIDE; side <= MUSTER_MAX_MAP_SIDE; side *= 2) {
    if (side >= cells)
      return side;
  }
  return 0;
}

GBytes *
muster_plain_map_encode (int side, guint n_players)
{
  const guint tiles = (guint) side / MUSTER_TILE_SIDE, version = 1;
  const guint32 header[] = { version, n_players, tiles, tiles, HEIGHT_FACTOR, WATER_LEVEL };
  GByteArray *bytes = g_byte_array_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (header); i++)
    append_word (bytes, header[i]);
  append_run (bytes, 0, TEXTS_SIZE);
  for (guint i = 0; i < 2 * n_players; i++)
    append_word (bytes, tiles / 2);
  for (guint i = 0; i < tiles * tiles; i++)
    append_word (bytes, HEIGHT_BITS);
  append_run (bytes, GRASS, tiles * tiles);
  append_run (bytes, 0, tiles * tiles);
  return g_byte_array_free_to_bytes (bytes);
}
