/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-graph.h"

static void
add_arrow (MusterGraph *self, MusterArrow arrow)
{
  const guint position = self->arrows->len;

  if (muster_graph_find_arrow (self, arrow) != MUSTER_NO_ARROW)
    return;
  g_array_append_val (self->arrows, arrow);
  g_array_append_val (self->incoming->pdata[arrow.to], position);
  g_array_append_val (self->outgoing->pdata[arrow.from], position);
}

/* Adds an arrow like @pattern from each of @sources. */
static void
add_arrows (MusterGraph *self, const GArray *sources, MusterArrow pattern)
{
  for (guint i = 0; i < sources->len; i++) {
    pattern.from = g_array_index (sources, guint, i);
    add_arrow (self, pattern);
  }
}

static void
add_arrows_to (MusterGraph *self, guint to)
{
  const MusterItem *item = muster_catalog_get_item (self->catalog, to);
  MusterArrow pattern = { .to = to };

  for (guint i = 0; i < item->recipes->len; i++) {
    const MusterRecipe *recipe = &g_array_index (item->recipes, MusterRecipe, i);

    add_arrow (self, (MusterArrow){ .kind = MUSTER_ARROW_MAKES,
                                    .from = recipe->maker,
                                    .to = to,
                                    .maker = MUSTER_NO_ITEM });
    pattern.kind = MUSTER_ARROW_REQUIRED_BY_COMMAND;
    pattern.maker = recipe->maker;
    add_arrows (self, recipe->requirements, pattern);
  }
  pattern.maker = MUSTER_NO_ITEM;
  pattern.kind = MUSTER_ARROW_SPAWNS;
  add_arrows (self, item->spawners, pattern);
  pattern.kind = MUSTER_ARROW_REQUIRED;
  add_arrows (self, item->requirements, pattern);
}

static GPtrArray *
new_lists (guint count)
{
  GPtrArray *lists = g_ptr_array_new_full (count, (GDestroyNotify) g_array_unref);

  for (guint i = 0; i < count; i++)
    g_ptr_array_add (lists, g_array_new (FALSE, FALSE, sizeof (guint)));
  return lists;
}

MusterGraph *
muster_graph_new (MusterCatalog *catalog)
{
  MusterGraph *self = g_new (MusterGraph, 1);

  *self = (MusterGraph){ .catalog = muster_catalog_ref (catalog),
                         .n_items = catalog->items->len,
                         .routes = muster_routes_find (catalog),
                         .arrows = g_array_new (FALSE, FALSE, sizeof (MusterArrow)),
                         .incoming = new_lists (catalog->items->len),
                         .outgoing = new_lists (catalog->items->len) };
  for (guint i = 0; i < self->n_items; i++)
    add_arrows_to (self, i);
  return self;
}

void
muster_graph_free (MusterGraph *self)
{
  g_ptr_array_unref (self->incoming);
  g_ptr_array_unref (self->outgoing);
  g_array_unref (self->arrows);
  g_array_unref (self->routes);
  muster_catalog_unref (self->catalog);
  g_free (self);
}

const MusterArrow *
muster_graph_get_arrow (const MusterGraph *self, guint position)
{
  return &g_array_index (self->arrows, MusterArrow, position);
}

gboolean
muster_arrow_is_requirement (const MusterArrow *self)
{
  return self->kind == MUSTER_ARROW_REQUIRED || self->kind == MUSTER_ARROW_REQUIRED_BY_COMMAND;
}

guint
muster_graph_find_arrow (const MusterGraph *self, MusterArrow wanted)
{
  const GArray *incoming = wanted.to < self->n_items ? self->incoming->pdata[wanted.to] : NULL;

  for (guint i = 0; incoming != NULL && i < incoming->len; i++) {
    const MusterArrow *arrow = muster_graph_get_arrow (self, g_array_index (incoming, guint, i));

    if (arrow->kind == wanted.kind && arrow->from == wanted.from && arrow->maker == wanted.maker)
      return g_array_index (incoming, guint, i);
  }
  return MUSTER_NO_ARROW;
}

static guint
find_item_again (const MusterGraph *self, const MusterGraph *old, guint position)
{
  const MusterItem *item =
    position != MUSTER_NO_ITEM ? muster_catalog_get_item (old->catalog, position) : NULL;

  return item != NULL ? muster_catalog_find (self->catalog, item->role, item->name)
                      : MUSTER_NO_ITEM;
}

MusterGraphSpot
muster_graph_find_again (const MusterGraph *self, const MusterGraph *old, MusterGraphSpot spot)
{
  MusterGraphSpot found = { find_item_again (self, old, spot.item), MUSTER_NO_ARROW };

  if (spot.arrow != MUSTER_NO_ARROW) {
    MusterArrow arrow = *muster_graph_get_arrow (old, spot.arrow);

    arrow.from = find_item_again (self, old, arrow.from);
    arrow.to = find_item_again (self, old, arrow.to);
    arrow.maker = find_item_again (self, old, arrow.maker);
    found.arrow = muster_graph_find_arrow (self, arrow);
    if (found.item == MUSTER_NO_ITEM)
      found.item = arrow.to;
  }
  return found;
}

static void
spread (const MusterGraph *self, MusterLighting lighting, guint start, MusterLight light)
{
  const GPtrArray *lists = light == MUSTER_LIGHT_LEADS ? self->incoming : self->outgoing;
  g_autoptr (GArray) queue = g_array_new (FALSE, FALSE, sizeof (guint));

  lighting.items[start] |= light;
  g_array_append_val (queue, start);
  for (guint next = 0; next < queue->len; next++) {
    const GArray *arrows = lists->pdata[g_array_index (queue, guint, next)];

    for (guint i = 0; i < arrows->len; i++) {
      const MusterArrow *arrow = muster_graph_get_arrow (self, g_array_index (arrows, guint, i));
      const guint other = light == MUSTER_LIGHT_LEADS ? arrow->from : arrow->to;

      lighting.arrows[g_array_index (arrows, guint, i)] |= light;
      if (!(lighting.items[other] & light) &&
          muster_catalog_get_item (self->catalog, other)->at_start == 0)
        g_array_append_val (queue, other);
      lighting.items[other] |= light;
    }
  }
}

MusterLighting
muster_graph_light (const MusterGraph *self, MusterGraphSpot spot)
{
  const MusterLighting lighting = { .items = g_new0 (guint8, self->n_items + 1),
                                    .arrows = g_new0 (guint8, self->arrows->len + 1) };

  if (spot.arrow != MUSTER_NO_ARROW) {
    lighting.arrows[spot.arrow] = MUSTER_LIGHT_LEADS;
    lighting.items[muster_graph_get_arrow (self, spot.arrow)->from] |= MUSTER_LIGHT_LEADS;
    lighting.items[muster_graph_get_arrow (self, spot.arrow)->to] |= MUSTER_LIGHT_UNLOCKED;
  } else if (spot.item != MUSTER_NO_ITEM) {
    spread (self, lighting, spot.item, MUSTER_LIGHT_LEADS);
    spread (self, lighting, spot.item, MUSTER_LIGHT_UNLOCKED);
  }
  return lighting;
}

void
muster_lighting_clear (MusterLighting *self)
{
  g_clear_pointer (&self->items, g_free);
  g_clear_pointer (&self->arrows, g_free);
}
