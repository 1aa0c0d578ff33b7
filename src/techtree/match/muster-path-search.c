/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-path-search.h"

/* Each expanded cell adds at most eight nodes, so the table is never half full. */
#define N_SLOTS (1U << 14)
/* Lengths are compared as whole multiples of 1 / PRECISION, so that equal ones tie. */
#define PRECISION 1e6

typedef struct {
  MusterCell cell;
  guint parent, slot;
  double length, rest;
  gboolean is_expanded;
} Node;

typedef struct {
  gint64 total, rest;
  guint tie, node;
} Candidate;

struct _MusterPathSearch {
  const MusterPathQuery *query;
  Node nodes[8 * MUSTER_MAX_EXPANDED + 1];
  Candidate heap[8 * MUSTER_MAX_EXPANDED + 1];
  guint n_nodes, n_candidates;
  guint16 slots[N_SLOTS]; /* a hash table of positions in @nodes, from 1 */
};

static gboolean
precedes (const Candidate *a, const Candidate *b)
{
  if (a->total != b->total)
    return a->total < b->total;
  return a->rest != b->rest ? a->rest < b->rest : a->tie < b->tie;
}

static void
push (MusterPathSearch *self, guint position)
{
  const Node *node = &self->nodes[position];
  const Candidate candidate = { .total = (gint64) ((node->length + node->rest) * PRECISION),
                                .rest = (gint64) (node->rest * PRECISION),
                                .tie = self->query->dice != NULL ? g_rand_int (self->query->dice)
                                       : self->query->is_greedy  ? ~position
                                                                 : position,
                                .node = position };
  guint hole = self->n_candidates++;

  for (; hole > 0 && precedes (&candidate, &self->heap[(hole - 1) / 2]); hole = (hole - 1) / 2)
    self->heap[hole] = self->heap[(hole - 1) / 2];
  self->heap[hole] = candidate;
}

static guint
pop (MusterPathSearch *self)
{
  const guint best = self->heap[0].node;
  const Candidate last = self->heap[--self->n_candidates];
  guint hole = 0;

  for (guint child = 1; child < self->n_candidates; child = 2 * hole + 1) {
    child +=
      child + 1 < self->n_candidates && precedes (&self->heap[child + 1], &self->heap[child]);
    if (!precedes (&self->heap[child], &last))
      break;
    self->heap[hole] = self->heap[child];
    hole = child;
  }
  self->heap[hole] = last;
  return best;
}

/* Returns the slot that has @cell, or else the free one that it belongs in. */
static guint
find_slot (const MusterPathSearch *self, MusterCell cell)
{
  guint slot = ((guint) cell.x * 131 + (guint) cell.z) % N_SLOTS;

  while (self->slots[slot] != 0 &&
         !muster_cell_equal (self->nodes[self->slots[slot] - 1].cell, cell))
    slot = (slot + 1) % N_SLOTS;
  return slot;
}

static void
add_node (MusterPathSearch *self, Node node)
{
  node.rest = self->query->estimate (node.cell, self->query->data);
  self->nodes[self->n_nodes++] = node;
  self->slots[node.slot] = (guint16) self->n_nodes;
  push (self, self->n_nodes - 1);
}

static void
reach (MusterPathSearch *self, MusterCell cell, guint parent)
{
  const MusterPathQuery *query = self->query;
  const Node *from = &self->nodes[parent];
  const guint slot = find_slot (self, cell);
  Node *known = self->slots[slot] != 0 ? &self->nodes[self->slots[slot] - 1] : NULL;
  const double length =
    query->is_greedy
      ? 0
      : from->length + (from->cell.x != cell.x && from->cell.z != cell.z ? G_SQRT2 : 1);

  if ((known != NULL && (known->is_expanded || length > known->length - 1 / PRECISION)) ||
      !query->can_step (from->cell, cell, query->data))
    return;
  if (known == NULL) {
    add_node (self, (Node){ .cell = cell, .parent = parent, .slot = slot, .length = length });
    return;
  }
  known->parent = parent;
  known->length = length;
  push (self, self->slots[slot] - 1U);
}

/* Only the table is cleared, since most searches never touch the far ends of the arrays. */
MusterPathSearch *
muster_path_search_new (void)
{
  MusterPathSearch *self = g_new (MusterPathSearch, 1);

  memset (self->slots, 0, sizeof self->slots);
  self->n_nodes = 0;
  return self;
}

void
muster_path_search_free (MusterPathSearch *self)
{
  g_free (self);
}

guint
muster_path_search_run (MusterPathSearch *self, const MusterPathQuery *query, GArray *path)
{
  guint nearest = 0, n_expanded = 0, limit = query->patience;

  while (self->n_nodes > 0)
    self->slots[self->nodes[--self->n_nodes].slot] = 0;
  self->n_candidates = 0;
  self->query = query;
  add_node (self, (Node){ .cell = query->start, .slot = find_slot (self, query->start) });
  while (n_expanded < MIN (limit, MUSTER_MAX_EXPANDED) && self->n_candidates > 0) {
    const guint position = pop (self);
    Node *node = &self->nodes[position];

    if (node->is_expanded)
      continue;
    node->is_expanded = TRUE;
    n_expanded++;
    if (node->rest < self->nodes[nearest].rest) {
      nearest = position;
      limit = n_expanded + query->patience;
    }
    if (node->rest == 0)
      break;
    for (int i = 0; i < 9; i++)
      reach (self, (MusterCell){ node->cell.x + i / 3 - 1, node->cell.z + i % 3 - 1 }, position);
  }
  g_array_set_size (path, 0);
  for (guint position = nearest; position != 0; position = self->nodes[position].parent)
    g_array_append_val (path, self->nodes[position].cell);
  return n_expanded;
}
