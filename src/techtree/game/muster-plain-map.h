/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A plain map is level grass with nothing on it. Both engines read its format. */

#define MUSTER_MAX_PLAYERS 8
#define MUSTER_MAX_MAP_SIDE 512 /* in cells, like the largest map that MegaGlest ships */

/* Returns the side in cells of the least map that has @cells, or 0 if none is that large. */
int muster_plain_map_choose_side (gint64 cells);
/* Returns: (transfer full): the .gbm file of a square map, whose players all start in its middle.
 */
GBytes *muster_plain_map_encode (int side, guint n_players);

G_END_DECLS
