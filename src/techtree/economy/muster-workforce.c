/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-workforce.h"

struct _MusterWorkforce {
  MusterMatch *match;
  const MusterStock *stock;
  const guint *duties; /* nullable */
  GHashTable *items;   /* a MusterUnitType → its item's position, from 1 */
  int *deposits;       /* for each resource: the tile that orders go to, or MUSTER_NOBODY */
  gint64 *lacking;     /* for each resource; only used within one call */
};

static const MusterCommandSpec *
find_harvest (const MusterWorkforce *self, const MusterMatchUnit *unit, guint resource)
{
  const MusterCatalog *catalog = self->stock->catalog;
  const guint item = muster_workforce_get_item (self, unit);

  if (item == MUSTER_NO_ITEM || resource == MUSTER_NO_ITEM ||
      self->deposits[resource] == MUSTER_NOBODY)
    return NULL;
  return muster_item_find_harvest (muster_catalog_get_item (catalog, item),
                                   muster_catalog_get_resource (catalog, resource));
}

/* Returns the first resource that the steps run short of, even after each other worker has brought
 * its next load. If there is none, the unit goes on as it is, or takes any that it can. */
static guint
choose_resource (MusterWorkforce *self, const MusterMatchUnit *unit, const GArray *steps,
                 guint next)
{
  const MusterCatalog *catalog = self->stock->catalog;
  guint resource = muster_workforce_get_resource (self, unit);

  for (guint r = 0; r < catalog->resources->len; r++)
    self->lacking[r] = -self->stock->amounts[r];
  for (guint i = 0; i < self->match->units->len; i++) {
    const MusterMatchUnit *other = g_ptr_array_index (self->match->units, i);

    if (other != unit && muster_workforce_get_resource (self, other) != MUSTER_NO_ITEM)
      self->lacking[muster_workforce_get_resource (self, other)] -=
        MAX (muster_match_unit_get_order (other)->command.harvest.max_load, 1);
  }
  for (guint i = next; i < steps->len; i++) {
    const int *costs =
      muster_catalog_get_item (catalog, g_array_index (steps, MusterOpeningStep, i).item)->costs;

    for (guint r = 0; r < catalog->resources->len; r++) {
      self->lacking[r] += costs[r];
      if (self->lacking[r] > 0 && costs[r] > 0 && self->stock->amounts[r] != self->stock->room[r] &&
          find_harvest (self, unit, r) != NULL)
        return r;
    }
  }
  for (guint r = 0; resource == MUSTER_NO_ITEM && r < catalog->resources->len; r++)
    resource = find_harvest (self, unit, r) != NULL ? r : resource;
  return resource;
}

/* A worker loses its trip when it is called away, so one that has gathered least goes first. */
static gint64
weigh_duties (const MusterMatchUnit *unit)
{
  const MusterOrder *order = muster_match_unit_get_order (unit);

  if (order == NULL)
    return 0;
  return order->command.type == MUSTER_COMMAND_HARVEST ? 1 + (gint64) unit->load
                                                       : (gint64) unit->orders->len << 32;
}

MusterWorkforce *
muster_workforce_new (MusterMatch *match, const MusterStock *stock,
                      const MusterOpeningOptions *options)
{
  const MusterCatalog *catalog = stock->catalog;
  MusterWorkforce *self = g_new (MusterWorkforce, 1);

  *self = (MusterWorkforce){ .match = match,
                             .stock = stock,
                             .duties = options->duties,
                             .items = g_hash_table_new (NULL, NULL),
                             .deposits = g_new (int, catalog->resources->len),
                             .lacking = g_new (gint64, catalog->resources->len) };
  for (guint i = 0; i < catalog->items->len && muster_catalog_get_item (catalog, i)->type != NULL;
       i++)
    g_hash_table_insert (self->items, muster_catalog_get_item (catalog, i)->type,
                         GUINT_TO_POINTER (i + 1));
  for (guint r = 0; r < catalog->resources->len; r++)
    self->deposits[r] = MUSTER_NOBODY;
  for (guint i = 0; i < options->camp->tiles->len; i++) {
    const MusterTile *tile = &g_array_index (options->camp->tiles, MusterTile, i);
    const int unit = muster_match_add (
      match,
      &(MusterEntrant){ .type = muster_catalog_get_resource (catalog, tile->resource)->deposit,
                        .cell = tile->cell,
                        .hp = tile->amount });

    if (tile->is_ordered)
      self->deposits[tile->resource] = unit;
  }
  return self;
}

void
muster_workforce_free (MusterWorkforce *self)
{
  g_hash_table_unref (self->items);
  g_free (self->deposits);
  g_free (self->lacking);
  g_free (self);
}

guint
muster_workforce_get_item (const MusterWorkforce *self, const MusterMatchUnit *unit)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->items, unit->type)) - 1;
}

guint
muster_workforce_get_resource (const MusterWorkforce *self, const MusterMatchUnit *unit)
{
  const MusterOrder *order = muster_match_unit_get_order (unit);

  for (guint r = 0; order != NULL && order->command.type == MUSTER_COMMAND_HARVEST &&
                    r < self->stock->catalog->resources->len;
       r++) {
    if (self->deposits[r] == order->target)
      return r;
  }
  return MUSTER_NO_ITEM;
}

gboolean
muster_workforce_gathers (const MusterWorkforce *self, guint resource)
{
  for (guint i = 0; i < self->match->units->len; i++) {
    const MusterMatchUnit *unit = g_ptr_array_index (self->match->units, i);

    if (muster_match_unit_is_alive (unit) && find_harvest (self, unit, resource) != NULL)
      return TRUE;
  }
  return FALSE;
}

void
muster_workforce_assign (MusterWorkforce *self, MusterMatchUnit *unit, const GArray *steps,
                         guint next)
{
  const MusterCommandSpec *harvest;
  guint resource;

  if (muster_unit_type_find_command (unit->type, MUSTER_COMMAND_HARVEST, NULL) == NULL ||
      unit->orders->len > 1)
    return;
  resource = self->duties != NULL
               ? self->duties[MIN ((guint) unit->id, self->stock->catalog->starters->len)]
               : choose_resource (self, unit, steps, next);
  harvest = find_harvest (self, unit, resource);
  if (harvest == NULL || resource == muster_workforce_get_resource (self, unit))
    return;
  /* A load of one resource must not be credited as another. */
  unit->load = 0;
  muster_match_unit_drop_orders (unit);
  muster_match_unit_add_order (
    unit, &(MusterOrder){ .command = *harvest, .target = self->deposits[resource] });
}

MusterMatchUnit *
muster_workforce_pick (const MusterWorkforce *self, guint maker)
{
  const MusterUnitType *type = muster_catalog_get_item (self->stock->catalog, maker)->type;
  MusterMatchUnit *found = NULL;

  for (guint i = 0; i < self->match->units->len; i++) {
    MusterMatchUnit *unit = g_ptr_array_index (self->match->units, i);
    const MusterOrder *last = unit->orders->len > 0
                                ? &g_array_index (unit->orders, MusterOrder, unit->orders->len - 1)
                                : NULL;

    if (unit->type == type && !unit->is_site && muster_match_unit_is_alive (unit) &&
        (last == NULL ||
         muster_command_type_get_kin (last->command.type) != MUSTER_COMMAND_MORPH) &&
        (found == NULL || weigh_duties (unit) <= weigh_duties (found)))
      found = unit;
  }
  return found;
}
