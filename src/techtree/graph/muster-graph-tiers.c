/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-graph-tiers.h"

typedef struct {
  guint n_arrows, n_requirements; /* that come from items without a tier */
  gboolean has_maker, has_tier, is_visited;
} Waiting;

/* The next item comes from the first of these queues that has one. */
enum {
  FREE,      /* all its arrows come from items with a tier */
  AVAILABLE, /* it can be had from those, though later items make it too */
  STARTERS,
  REST, /* an item on a cycle comes before those that only follow from the cycle */
  N_QUEUES
};

typedef struct {
  const MusterGraph *graph;
  Waiting *waiting;
  guint *tiers;
  GQueue queues[N_QUEUES];
} Ranking;

static const MusterArrow *
arrow_in (const Ranking *self, const GArray *list, guint i)
{
  return muster_graph_get_arrow (self->graph, g_array_index (list, guint, i));
}

static void
visit (Ranking *self, guint item)
{
  const GArray *outgoing = self->graph->outgoing->pdata[item];

  if (self->waiting[item].is_visited)
    return;
  self->waiting[item].is_visited = TRUE;
  for (guint i = 0; i < outgoing->len; i++)
    visit (self, arrow_in (self, outgoing, i)->to);
  g_queue_push_head (&self->queues[REST], GUINT_TO_POINTER (item));
}

static int
count_products (const Ranking *self, gconstpointer item)
{
  const GArray *outgoing = self->graph->outgoing->pdata[GPOINTER_TO_UINT (item)];
  int count = 0;

  for (guint i = 0; i < outgoing->len; i++)
    count += arrow_in (self, outgoing, i)->kind == MUSTER_ARROW_MAKES;
  return count;
}

static int
compare_starters (gconstpointer a, gconstpointer b, gpointer self)
{
  return count_products (self, b) - count_products (self, a);
}

static void
place (Ranking *self, guint item)
{
  const GArray *incoming = self->graph->incoming->pdata[item];
  const GArray *outgoing = self->graph->outgoing->pdata[item];

  self->waiting[item].has_tier = TRUE;
  for (guint i = 0; i < incoming->len; i++) {
    const guint from = arrow_in (self, incoming, i)->from;

    if (!self->waiting[from].has_tier)
      self->tiers[from] = MAX (self->tiers[from], self->tiers[item] + 1);
  }
  for (guint i = 0; i < outgoing->len; i++) {
    const MusterArrow *arrow = arrow_in (self, outgoing, i);
    Waiting *next = &self->waiting[arrow->to];

    if (next->has_tier)
      continue;
    self->tiers[arrow->to] = MAX (self->tiers[arrow->to], self->tiers[item] + 1);
    next->n_arrows--;
    next->n_requirements -= arrow->kind == MUSTER_ARROW_REQUIRED;
    next->has_maker |= !muster_arrow_is_requirement (arrow);
    if (next->n_arrows == 0 || (next->has_maker && next->n_requirements == 0))
      g_queue_push_tail (&self->queues[next->n_arrows == 0 ? FREE : AVAILABLE],
                         GUINT_TO_POINTER (arrow->to));
  }
}

guint *
muster_graph_find_tiers (const MusterGraph *graph)
{
  g_autofree Waiting *waiting = g_new0 (Waiting, graph->n_items + 1);
  Ranking self = { .graph = graph,
                   .waiting = waiting,
                   .tiers = g_new0 (guint, graph->n_items + 1) };

  for (guint i = 0; i < graph->arrows->len; i++) {
    const MusterArrow *arrow = muster_graph_get_arrow (graph, i);

    if (arrow->from != arrow->to) {
      waiting[arrow->to].n_arrows++;
      waiting[arrow->to].n_requirements += arrow->kind == MUSTER_ARROW_REQUIRED;
    }
  }
  for (guint i = 0; i < graph->n_items; i++) {
    if (waiting[i].n_arrows == 0)
      g_queue_push_tail (&self.queues[FREE], GUINT_TO_POINTER (i));
    if (muster_catalog_get_item (graph->catalog, i)->at_start > 0)
      g_queue_push_tail (&self.queues[STARTERS], GUINT_TO_POINTER (i));
    visit (&self, i);
  }
  g_queue_sort (&self.queues[STARTERS], compare_starters, &self);
  for (guint queue = FREE; queue < N_QUEUES;) {
    guint item;

    if (g_queue_is_empty (&self.queues[queue])) {
      queue++;
      continue;
    }
    item = GPOINTER_TO_UINT (g_queue_pop_head (&self.queues[queue]));
    if (!waiting[item].has_tier)
      place (&self, item);
    queue = FREE;
  }
  return self.tiers;
}
