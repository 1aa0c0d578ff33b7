/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-pairing.h"

#include <string.h>

/* How many unpaired old children are tried when an edited child is paired by its place. */
#define MAX_SKIPPED 8

static MusterPairingSide
make_side (const MusterNode *parent)
{
  MusterPairingSide side = { .children = g_ptr_array_new () };

  MUSTER_FOREACH_CHILD (child, parent)
    g_ptr_array_add (side.children, (gpointer) child);
  side.partners = g_new (guint, side.children->len);
  for (guint i = 0; i < side.children->len; i++)
    side.partners[i] = MUSTER_UNPAIRED;
  return side;
}

static void
pair (MusterPairing *self, guint before, guint after)
{
  self->before.partners[before] = after;
  self->after.partners[after] = before;
}

static gboolean
pair_if_same (MusterPairing *self, guint before, guint after)
{
  const gboolean is_same =
    muster_nodes_have_same_text (g_ptr_array_index (self->before.children, before),
                                 g_ptr_array_index (self->after.children, after));

  if (is_same)
    pair (self, before, after);
  return is_same;
}

static void
pair_same_ends (MusterPairing *self)
{
  const guint n_before = self->before.children->len, n_after = self->after.children->len;
  const guint shorter = MIN (n_before, n_after);
  guint head = 0, tail = 1;

  while (head < shorter && pair_if_same (self, head, head))
    head++;
  while (head + tail <= shorter && pair_if_same (self, n_before - tail, n_after - tail))
    tail++;
}

/* Returns: (transfer full) (nullable): the key from @func; NULL for a child that is paired
 * already. */
static char *
dup_key (const MusterPairingSide *side, guint position, MusterNodeKeyFunc func, gpointer data)
{
  return side->partners[position] == MUSTER_UNPAIRED
           ? func (g_ptr_array_index (side->children, position), data)
           : NULL;
}

static void
pair_by_key (MusterPairing *self, MusterNodeKeyFunc func, gpointer data)
{
  g_autoptr (GHashTable) waiting =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_queue_free);

  for (guint i = 0; i < self->before.children->len; i++) {
    g_autofree char *key = dup_key (&self->before, i, func, data);

    if (key == NULL)
      continue;
    if (!g_hash_table_contains (waiting, key))
      g_hash_table_insert (waiting, g_strdup (key), g_queue_new ());
    g_queue_push_tail (g_hash_table_lookup (waiting, key), GUINT_TO_POINTER (i));
  }
  for (guint i = 0; i < self->after.children->len; i++) {
    g_autofree char *key = dup_key (&self->after, i, func, data);
    GQueue *positions = key != NULL ? g_hash_table_lookup (waiting, key) : NULL;

    if (positions != NULL && positions->length > 0)
      pair (self, GPOINTER_TO_UINT (g_queue_pop_head (positions)), i);
  }
}

static char *
dup_text (const MusterNode *node, gpointer data)
{
  return muster_index_dup_span (node->index, node->start, node->end);
}

static void
pair_by_place (MusterPairing *self, MusterNodeKeyFunc classify, gpointer data)
{
  guint next = 0; /* before: the position after the partner of the last paired child */

  for (guint i = 0; i < self->after.children->len; i++) {
    g_autofree char *kind = dup_key (&self->after, i, classify, data);
    const guint end = MIN (next + MAX_SKIPPED, self->before.children->len);

    for (guint j = next; kind != NULL && j < end && self->before.partners[j] == MUSTER_UNPAIRED;
         j++) {
      g_autofree char *other = dup_key (&self->before, j, classify, data);

      if (g_strcmp0 (kind, other) == 0) {
        pair (self, j, i);
        break;
      }
    }
    if (self->after.partners[i] != MUSTER_UNPAIRED)
      next = self->after.partners[i] + 1;
  }
}

MusterPairing
muster_pairing_new (const MusterNode *before, const MusterNode *after, MusterNodeKeyFunc identify,
                    MusterNodeKeyFunc classify, gpointer data)
{
  MusterPairing self = { .before = make_side (before), .after = make_side (after) };

  pair_same_ends (&self);
  pair_by_key (&self, identify, data);
  pair_by_key (&self, dup_text, NULL);
  pair_by_place (&self, classify, data);
  return self;
}

void
muster_pairing_clear (MusterPairing *self)
{
  g_clear_pointer (&self->before.children, g_ptr_array_unref);
  g_clear_pointer (&self->after.children, g_ptr_array_unref);
  g_clear_pointer (&self->before.partners, g_free);
  g_clear_pointer (&self->after.partners, g_free);
}

gboolean
muster_nodes_have_same_text (const MusterNode *a, const MusterNode *b)
{
  return a->end - a->start == b->end - b->start &&
         memcmp (a->index->text + a->start, b->index->text + b->start, a->end - a->start) == 0;
}
