/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-camp.h"

#define TILES_IN_DEPOSIT 3
/* In cells: the free ground between the home and a deposit. */
#define DEPOSIT_DISTANCE 6
/* In cells: the lanes between units and between buildings, and the length of their rows. */
#define LANE 2
#define ROW_LENGTH 24

/* Squares that are set down side by side in rows, alternately to the right and to the left. */
typedef struct {
  MusterCell origin;
  int direction; /* of further rows along z: 1 or −1 */
  int right, left, depth;
} Rows;

static MusterCell
set_down (Rows *self, int side)
{
  MusterCell cell;

  if (self->right + self->left >= ROW_LENGTH) {
    self->origin.z += self->direction * (self->depth + LANE);
    *self = (Rows){ .origin = self->origin, .direction = self->direction };
  }
  cell = (MusterCell){ self->origin.x +
                         (self->right <= self->left ? self->right : -self->left - LANE - side),
                       self->origin.z - (self->direction < 0 ? side : 0) };
  *(self->right <= self->left ? &self->right : &self->left) += side + LANE;
  self->depth = MAX (self->depth, side);
  return cell;
}

static int
side_of (const MusterCatalog *catalog, guint item)
{
  return muster_unit_values_get_side (&muster_catalog_get_item (catalog, item)->type->values);
}

static gboolean
is_gathered_by_any (const MusterCatalog *catalog, guint resource)
{
  for (guint i = 0; i < catalog->items->len; i++) {
    if (muster_item_find_harvest (muster_catalog_get_item (catalog, i),
                                  muster_catalog_get_resource (catalog, resource)) != NULL)
      return TRUE;
  }
  return FALSE;
}

/* Returns the position among the starters of the first one that stores anything, or else 0. */
static guint
find_home (const MusterCatalog *catalog)
{
  for (guint i = 0; i < catalog->starters->len; i++) {
    if (muster_catalog_get_item (catalog, g_array_index (catalog->starters, guint, i))
          ->type->stored[0] != NULL)
      return i;
  }
  return 0;
}

static int
round_up_to_tile (int cells)
{
  return (cells + MUSTER_TILE_SIDE - 1) / MUSTER_TILE_SIDE * MUSTER_TILE_SIDE;
}

/* The deposits lie to the east, west and north of the home, and any further ones behind those.
 * Returns the z of the northernmost cell. */
static int
lay_deposits (MusterCamp *self, const MusterCatalog *catalog, int home_side)
{
  const int first = home_side / 2 / MUSTER_TILE_SIDE * MUSTER_TILE_SIDE - MUSTER_TILE_SIDE;
  int north = -MUSTER_TILE_SIDE, n_deposits = 0;

  for (guint r = 0; r < catalog->resources->len; r++) {
    const int away = DEPOSIT_DISTANCE + n_deposits / 3 * 3 * MUSTER_TILE_SIDE;

    if (!is_gathered_by_any (catalog, r))
      continue;
    for (int t = 0; t < TILES_IN_DEPOSIT; t++) {
      const int along = first + t * MUSTER_TILE_SIDE;
      const MusterCell cells[] = { { round_up_to_tile (home_side + away), along },
                                   { -away - MUSTER_TILE_SIDE, along },
                                   { along, -away - MUSTER_TILE_SIDE } };
      const MusterTile tile = { .resource = r,
                                .cell = cells[n_deposits % 3],
                                .amount = G_MAXINT,
                                .is_ordered = t == TILES_IN_DEPOSIT / 2 };

      north = MIN (north, tile.cell.z);
      g_array_append_val (self->tiles, tile);
    }
    n_deposits++;
  }
  return north;
}

static gboolean
is_worker (const MusterUnitType *type)
{
  return muster_unit_type_find_command (type, MUSTER_COMMAND_HARVEST, NULL) != NULL ||
         muster_unit_type_find_command (type, MUSTER_COMMAND_BUILD, NULL) != NULL;
}

MusterCamp *
muster_camp_new (void)
{
  MusterCamp *self = g_new (MusterCamp, 1);

  *self = (MusterCamp){ .starters = g_array_new (FALSE, FALSE, sizeof (MusterCell)),
                        .tiles = g_array_new (FALSE, FALSE, sizeof (MusterTile)),
                        .sites = g_array_new (FALSE, FALSE, sizeof (MusterCell)) };
  return self;
}

MusterCamp *
muster_camp_new_plain (const MusterCatalog *catalog)
{
  MusterCamp *self = muster_camp_new ();
  const guint home = find_home (catalog);
  const int side = catalog->starters->len > 0
                     ? side_of (catalog, g_array_index (catalog->starters, guint, home))
                     : 1;
  Rows workers = { .origin = { 0, MAX (side, 2 * MUSTER_TILE_SIDE) + 1 }, .direction = 1 };
  Rows others = { .origin = { 0, lay_deposits (self, catalog, side) - LANE }, .direction = -1 };

  for (guint i = 0; i < catalog->starters->len; i++) {
    const guint item = g_array_index (catalog->starters, guint, i);
    const MusterCell cell =
      i == home
        ? (MusterCell){ 0, 0 }
        : set_down (is_worker (muster_catalog_get_item (catalog, item)->type) ? &workers : &others,
                    side_of (catalog, item));

    g_array_append_val (self->starters, cell);
  }
  self->first_plot = (MusterCell){ 0, workers.origin.z + workers.depth + LANE };
  return self;
}

void
muster_camp_free (MusterCamp *self)
{
  g_array_unref (self->starters);
  g_array_unref (self->tiles);
  g_array_unref (self->sites);
  g_free (self);
}

MusterCell
muster_camp_find_site (const MusterCamp *self, const GArray *earlier, int side)
{
  Rows rows = { .origin = self->first_plot, .direction = 1 };

  if (earlier->len < self->sites->len)
    return g_array_index (self->sites, MusterCell, earlier->len);
  for (guint i = self->sites->len; i < earlier->len; i++)
    set_down (&rows, g_array_index (earlier, int, i));
  return set_down (&rows, side);
}
