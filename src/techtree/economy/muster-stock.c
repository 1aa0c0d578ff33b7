/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-stock.h"

static MusterResourceClass
class_of (const MusterStock *self, guint resource)
{
  return muster_catalog_get_resource (self->catalog, resource)->class;
}

/* A unit that lives counts with a @sign of 1, and one that has gone with −1. */
static void
count (MusterStock *self, guint position, gint64 sign)
{
  const MusterItem *item = muster_catalog_get_item (self->catalog, position);

  self->owned[position] += (guint) sign;
  for (guint r = 0; r < self->catalog->resources->len; r++) {
    self->room[r] += sign * item->stores[r];
    if (class_of (self, r) == MUSTER_RESOURCE_CONSUMABLE && item->type != NULL)
      self->upkeep[r] += sign * item->costs[r];
  }
}

static MusterLack
check_requirements (const MusterStock *self, const GArray *requirements)
{
  for (guint i = 0; i < requirements->len; i++) {
    if (self->owned[g_array_index (requirements, guint, i)] == 0)
      return (MusterLack){ MUSTER_LACKS_ITEM, g_array_index (requirements, guint, i) };
  }
  return (MusterLack){ MUSTER_LACKS_NOTHING, 0 };
}

MusterStock *
muster_stock_new (const MusterCatalog *catalog)
{
  const guint n_resources = catalog->resources->len;
  MusterStock *self = g_new (MusterStock, 1);

  *self = (MusterStock){ .catalog = catalog,
                         .amounts = g_new0 (gint64, n_resources),
                         .room = g_new0 (gint64, n_resources),
                         .upkeep = g_new0 (gint64, n_resources),
                         .owned = g_new0 (guint, catalog->items->len),
                         .on_order = g_new0 (guint, catalog->items->len) };
  for (guint i = 0; i < catalog->starters->len; i++) {
    const guint item = g_array_index (catalog->starters, guint, i);

    count (self, item, 1);
    for (guint r = 0; r < n_resources; r++) {
      if (class_of (self, r) == MUSTER_RESOURCE_STATIC)
        self->amounts[r] -= muster_catalog_get_item (catalog, item)->costs[r];
    }
  }
  for (guint r = 0; r < n_resources; r++)
    muster_stock_add (self, r, muster_catalog_get_resource (catalog, r)->at_start);
  return self;
}

void
muster_stock_free (MusterStock *self)
{
  g_free (self->amounts);
  g_free (self->room);
  g_free (self->upkeep);
  g_free (self->owned);
  g_free (self->on_order);
  g_free (self);
}

/* Of several lacks, one that gathering cannot mend is named first. */
MusterLack
muster_stock_check (const MusterStock *self, guint position, const MusterRecipe *recipe)
{
  const MusterItem *item = muster_catalog_get_item (self->catalog, position);
  MusterLack lack = check_requirements (self, item->requirements);

  if (lack.kind == MUSTER_LACKS_NOTHING)
    lack = check_requirements (self, recipe->requirements);
  if (lack.kind != MUSTER_LACKS_NOTHING)
    return lack;
  if (item->limit > 0 && self->owned[position] + self->on_order[position] >= item->limit)
    return (MusterLack){ MUSTER_LACKS_QUOTA, position };
  for (guint r = 0; !recipe->is_free && r < self->catalog->resources->len; r++) {
    if (item->costs[r] <= MAX (self->amounts[r], 0))
      continue;
    if (muster_catalog_get_resource (self->catalog, r)->needs_store &&
        item->costs[r] > self->room[r])
      return (MusterLack){ MUSTER_LACKS_ROOM, r };
    if (lack.kind == MUSTER_LACKS_NOTHING || class_of (self, r) != MUSTER_RESOURCE_GATHERED)
      lack = (MusterLack){ MUSTER_LACKS_RESOURCE, r };
  }
  return lack;
}

void
muster_stock_pay (MusterStock *self, guint position, const MusterRecipe *recipe)
{
  const int *costs = muster_catalog_get_item (self->catalog, position)->costs;

  self->on_order[position]++;
  for (guint r = 0; !recipe->is_free && r < self->catalog->resources->len; r++) {
    if (class_of (self, r) == MUSTER_RESOURCE_GATHERED ||
        (class_of (self, r) == MUSTER_RESOURCE_STATIC && costs[r] > 0))
      muster_stock_add (self, r, -costs[r]);
  }
}

void
muster_stock_settle (MusterStock *self, guint position, const MusterRecipe *recipe)
{
  const int *costs = muster_catalog_get_item (self->catalog, position)->costs;

  self->on_order[position]--;
  for (guint r = 0; !recipe->is_free && r < self->catalog->resources->len; r++) {
    if (class_of (self, r) == MUSTER_RESOURCE_GATHERED)
      muster_stock_add (self, r, (gint64) costs[r] * recipe->refund / 100);
  }
}

void
muster_stock_gain_item (MusterStock *self, guint position)
{
  count (self, position, 1);
  for (guint r = 0; r < self->catalog->resources->len; r++) {
    if (class_of (self, r) == MUSTER_RESOURCE_STATIC)
      self->amounts[r] += MAX (-muster_catalog_get_item (self->catalog, position)->costs[r], 0);
  }
}

void
muster_stock_lose_item (MusterStock *self, guint position)
{
  count (self, position, -1);
  for (guint r = 0; r < self->catalog->resources->len; r++) {
    const gboolean is_undone = class_of (self, r) == MUSTER_RESOURCE_STATIC &&
                               muster_catalog_get_resource (self->catalog, r)->is_recouped;

    muster_stock_add (self, r,
                      is_undone ? muster_catalog_get_item (self->catalog, position)->costs[r] : 0);
  }
}

void
muster_stock_add (MusterStock *self, guint resource, gint64 amount)
{
  self->amounts[resource] += amount;
  if (muster_catalog_get_resource (self->catalog, resource)->needs_store)
    self->amounts[resource] = MIN (self->amounts[resource], MAX (self->room[resource], 0));
}

gboolean
muster_stock_consume (MusterStock *self, guint resource)
{
  const gboolean suffices = self->amounts[resource] >= self->upkeep[resource];

  muster_stock_add (self, resource, -MIN (self->upkeep[resource], self->amounts[resource]));
  return suffices;
}
