/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-diagram.h"

#include <math.h>

MusterDiagram *
muster_diagram_new (MusterCatalog *catalog)
{
  MusterDiagram *self = g_new0 (MusterDiagram, 1);

  self->graph = muster_graph_new (catalog);
  self->layout = muster_graph_layout_new (self->graph);
  return self;
}

void
muster_diagram_free (MusterDiagram *self)
{
  g_clear_pointer (&self->prospects, g_array_unref);
  muster_graph_layout_free (self->layout);
  muster_graph_free (self->graph);
  g_free (self);
}

void
muster_diagram_set_prospects (MusterDiagram *self, GArray *prospects)
{
  g_autoptr (GArray) old = self->prospects;

  self->prospects = prospects != NULL ? g_array_ref (prospects) : NULL;
}

const MusterItem *
muster_diagram_get_item (const MusterDiagram *self, guint item)
{
  return muster_catalog_get_item (self->graph->catalog, item);
}

const MusterProspect *
muster_diagram_get_prospect (const MusterDiagram *self, guint item)
{
  return self->prospects != NULL ? &g_array_index (self->prospects, MusterProspect, item) : NULL;
}

gboolean
muster_diagram_is_out_of_reach (const MusterDiagram *self, guint item)
{
  const MusterRoute *route = &g_array_index (self->graph->routes, MusterRoute, item);

  return route->estimate == MUSTER_NEVER && !route->is_spawned;
}

static double
measure_distance (const GArray *line, MusterGraphPoint point)
{
  double least = INFINITY;

  for (guint i = 1; i < line->len; i++) {
    const MusterGraphPoint *end = &g_array_index (line, MusterGraphPoint, i), *start = end - 1;
    const double dx = end->x - start->x, dy = end->y - start->y;
    const double x = point.x - start->x, y = point.y - start->y;
    const double share = CLAMP ((x * dx + y * dy) / (dx * dx + dy * dy), 0, 1);

    least = fmin (least, hypot (x - share * dx, y - share * dy));
  }
  return least;
}

MusterGraphSpot
muster_diagram_pick (const MusterDiagram *self, MusterGraphPoint point, double reach)
{
  MusterGraphSpot spot = MUSTER_NO_SPOT;

  for (guint i = 0; i < self->graph->n_items; i++) {
    const MusterGraphBox box = self->layout->boxes[i];

    if (point.x >= box.x && point.x <= box.x + box.width && point.y >= box.y &&
        point.y <= box.y + box.height)
      return (MusterGraphSpot){ i, MUSTER_NO_ARROW };
  }
  for (guint i = 0; reach > 0 && i < self->layout->lines->len; i++) {
    const double distance = measure_distance (self->layout->lines->pdata[i], point);

    if (distance < reach) {
      reach = distance;
      spot = (MusterGraphSpot){ muster_graph_get_arrow (self->graph, i)->to, i };
    }
  }
  return spot;
}

static double
get_middle (const MusterDiagram *self, guint item)
{
  return self->layout->boxes[item].y + self->layout->boxes[item].height / 2;
}

MusterGraphSpot
muster_diagram_move (const MusterDiagram *self, MusterGraphSpot spot, int right, int down)
{
  const gboolean has_item = spot.item != MUSTER_NO_ITEM;
  const guint tier = has_item ? self->layout->tiers[spot.item] + right : 0;
  const double from = has_item ? get_middle (self, spot.item) : 0;
  double least = INFINITY;

  for (guint i = 0; i < self->graph->n_items; i++) {
    const double offset = get_middle (self, i) - from;

    if (self->layout->tiers[i] == tier && fabs (offset) < least &&
        (!has_item || down == 0 || offset * down > 0)) {
      least = fabs (offset);
      spot.item = i;
    }
  }
  return (MusterGraphSpot){ spot.item, MUSTER_NO_ARROW };
}

MusterGraphSpot
muster_diagram_cycle_arrows (const MusterDiagram *self, MusterGraphSpot spot, gboolean is_backwards)
{
  g_autoptr (GArray) ring = NULL;
  const GArray *outgoing;
  guint at = 0;

  if (spot.item == MUSTER_NO_ITEM)
    return spot;
  ring = g_array_copy (self->graph->incoming->pdata[spot.item]);
  outgoing = self->graph->outgoing->pdata[spot.item];
  for (guint i = 0; i < outgoing->len; i++) {
    if (muster_graph_get_arrow (self->graph, g_array_index (outgoing, guint, i))->to != spot.item)
      g_array_append_val (ring, g_array_index (outgoing, guint, i));
  }
  g_array_append_vals (ring, &(guint){ MUSTER_NO_ARROW }, 1);
  while (at + 1 < ring->len && g_array_index (ring, guint, at) != spot.arrow)
    at++;
  spot.arrow = g_array_index (ring, guint, (at + (is_backwards ? ring->len - 1 : 1)) % ring->len);
  return spot;
}

static char *
fold (const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);

  return g_strdelimit (g_utf8_casefold (valid, -1), "_", ' ');
}

guint
muster_diagram_search (const MusterDiagram *self, const char *text, guint after)
{
  g_autofree char *wanted = fold (text);
  guint found = MUSTER_NO_ITEM;

  for (guint i = 0; wanted[0] != '\0' && i < self->graph->n_items; i++) {
    const guint item = (after == MUSTER_NO_ITEM ? i : after + 1 + i) % self->graph->n_items;
    g_autofree char *name = fold (muster_diagram_get_item (self, item)->name);

    if (after == MUSTER_NO_ITEM && g_str_equal (name, wanted))
      return item;
    if (found == MUSTER_NO_ITEM && strstr (name, wanted) != NULL)
      found = item;
  }
  return found;
}
