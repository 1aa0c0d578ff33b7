/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-slots.h"

#include <math.h>

#define N_ORDERING_ROUNDS 12
#define N_LEVELLING_ROUNDS 16

typedef enum {
  LEFT = 1 << 0,
  RIGHT = 1 << 1,
} Sides;

typedef struct {
  guint column;
  double height, middle;
  double wish, weight; /* where its links pull it, and how hard */
  double best_middle;
  GArray *links; /* of Link */
} Slot;

typedef struct {
  const Slot *other;
  double weight;
} Link;

/* Slots that touch, and so move together. */
typedef struct {
  guint end;
  double moment, weight;
} Block;

typedef struct {
  double left, right;
} Span;

struct _MusterSlots {
  GPtrArray *slots;   /* of Slot */
  GPtrArray *columns; /* of GPtrArray of Slot, from the top */
};

static void
slot_free (gpointer slot)
{
  g_array_unref (((Slot *) slot)->links);
  g_free (slot);
}

MusterSlots *
muster_slots_new (void)
{
  MusterSlots *self = g_new (MusterSlots, 1);

  self->slots = g_ptr_array_new_with_free_func (slot_free);
  self->columns = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  return self;
}

void
muster_slots_free (MusterSlots *self)
{
  g_ptr_array_unref (self->columns);
  g_ptr_array_unref (self->slots);
  g_free (self);
}

guint
muster_slots_add (MusterSlots *self, guint column, double height)
{
  Slot *slot = g_new (Slot, 1);

  *slot = (Slot){ .column = column,
                  .height = height,
                  .links = g_array_new (FALSE, FALSE, sizeof (Link)) };
  while (self->columns->len <= column)
    g_ptr_array_add (self->columns, g_ptr_array_new ());
  g_ptr_array_add (self->columns->pdata[column], slot);
  g_ptr_array_add (self->slots, slot);
  return self->slots->len - 1;
}

void
muster_slots_link (MusterSlots *self, guint a, guint b, double weight)
{
  Slot *first = self->slots->pdata[a], *second = self->slots->pdata[b];

  g_array_append_vals (first->links, &(Link){ second, weight }, 1);
  g_array_append_vals (second->links, &(Link){ first, weight }, 1);
}

static void
find_wish (Slot *slot, Sides sides)
{
  /* A slot without links stays where it is, but yields to any other. */
  double weight = 0.01, moment = slot->middle * weight;

  for (guint i = 0; i < slot->links->len; i++) {
    const Link *link = &g_array_index (slot->links, Link, i);

    if (sides & (link->other->column < slot->column ? LEFT : RIGHT)) {
      moment += link->other->middle * link->weight;
      weight += link->weight;
    }
  }
  slot->wish = moment / weight;
  slot->weight = weight;
}

static int
compare_numbers (double a, double b)
{
  return (a > b) - (a < b);
}

static int
compare_wishes (gconstpointer a, gconstpointer b)
{
  return compare_numbers ((*(Slot *const *) a)->wish, (*(Slot *const *) b)->wish);
}

/* Puts the slots as near to their wishes as their order allows, by pooling adjacent violators. */
static void
stack (const GPtrArray *column)
{
  g_autofree Block *blocks = g_new0 (Block, column->len + 1);
  guint n_blocks = 0;
  double top = 0;

  for (guint i = 0; i < column->len; i++) {
    Slot *slot = column->pdata[i];
    Block block = { .end = i + 1, .weight = slot->weight };

    slot->middle = top + slot->height / 2;
    top += slot->height;
    block.moment = (slot->wish - slot->middle) * slot->weight;
    while (n_blocks > 0 && blocks[n_blocks - 1].moment / blocks[n_blocks - 1].weight >
                             block.moment / block.weight) {
      n_blocks--;
      block.moment += blocks[n_blocks].moment;
      block.weight += blocks[n_blocks].weight;
    }
    blocks[n_blocks++] = block;
  }
  for (guint b = 0, i = 0; b < n_blocks; b++) {
    for (; i < blocks[b].end; i++)
      ((Slot *) column->pdata[i])->middle += round (blocks[b].moment / blocks[b].weight);
  }
}

static void
sweep (MusterSlots *self, gboolean is_backwards, Sides sides, gboolean reorders)
{
  for (guint c = 0; c < self->columns->len; c++) {
    GPtrArray *column = self->columns->pdata[is_backwards ? self->columns->len - 1 - c : c];

    for (guint i = 0; i < column->len; i++)
      find_wish (column->pdata[i], sides);
    if (reorders)
      g_ptr_array_sort (column, compare_wishes);
    stack (column);
  }
}

/* Counts the pairs of @values that are out of order, while it sorts them by merging. */
static guint64
count_inversions (double *values, double *spare, guint length)
{
  const guint half = length / 2;
  guint64 count;

  if (length < 2)
    return 0;
  count =
    count_inversions (values, spare, half) + count_inversions (values + half, spare, length - half);
  memcpy (spare, values, length * sizeof *values);
  for (guint i = 0, a = 0, b = half; i < length; i++) {
    const gboolean takes_first = b == length || (a < half && spare[a] <= spare[b]);

    count += takes_first ? 0 : half - a;
    values[i] = takes_first ? spare[a++] : spare[b++];
  }
  return count;
}

static int
compare_spans (gconstpointer a, gconstpointer b)
{
  const Span *first = a, *second = b;

  return first->left != second->left ? compare_numbers (first->left, second->left)
                                     : compare_numbers (first->right, second->right);
}

/* Counts the crossings to the right of @column. */
static guint64
count_crossings (const GPtrArray *column)
{
  g_autoptr (GArray) spans = g_array_new (FALSE, FALSE, sizeof (Span));
  g_autofree double *ends = NULL;

  for (guint i = 0; i < column->len; i++) {
    const Slot *slot = column->pdata[i];

    for (guint l = 0; l < slot->links->len; l++) {
      const Slot *other = g_array_index (slot->links, Link, l).other;

      if (other->column > slot->column)
        g_array_append_vals (spans, &(Span){ slot->middle, other->middle }, 1);
    }
  }
  g_array_sort (spans, compare_spans);
  ends = g_new0 (double, 2 * (gsize) spans->len + 1);
  for (guint i = 0; i < spans->len; i++)
    ends[i] = g_array_index (spans, Span, i).right;
  return count_inversions (ends, ends + spans->len, spans->len);
}

static void
keep_if_best (MusterSlots *self, guint64 *fewest)
{
  guint64 count = 0;

  for (guint c = 0; c < self->columns->len; c++)
    count += count_crossings (self->columns->pdata[c]);
  for (guint i = 0; count < *fewest && i < self->slots->len; i++)
    ((Slot *) self->slots->pdata[i])->best_middle = ((Slot *) self->slots->pdata[i])->middle;
  *fewest = MIN (*fewest, count);
}

static void
order (MusterSlots *self)
{
  guint64 fewest = G_MAXUINT64;

  for (guint i = 0; i < N_ORDERING_ROUNDS; i++) {
    sweep (self, i % 2, i % 2 ? RIGHT : LEFT, TRUE);
    keep_if_best (self, &fewest);
    sweep (self, !(i % 2), LEFT | RIGHT, TRUE);
    keep_if_best (self, &fewest);
  }
  for (guint i = 0; i < self->slots->len; i++) {
    Slot *slot = self->slots->pdata[i];

    slot->middle = slot->wish = slot->best_middle;
  }
  for (guint c = 0; c < self->columns->len; c++)
    g_ptr_array_sort (self->columns->pdata[c], compare_wishes);
}

double
muster_slots_arrange (MusterSlots *self)
{
  double top = INFINITY, bottom = -INFINITY;

  order (self);
  for (guint i = 0; i < N_LEVELLING_ROUNDS; i++)
    sweep (self, i % 2, LEFT | RIGHT, FALSE);
  for (guint i = 0; i < self->slots->len; i++) {
    const Slot *slot = self->slots->pdata[i];

    top = MIN (top, slot->middle - slot->height / 2);
    bottom = MAX (bottom, slot->middle + slot->height / 2);
  }
  for (guint i = 0; i < self->slots->len; i++)
    ((Slot *) self->slots->pdata[i])->middle -= top;
  return self->slots->len > 0 ? bottom - top : 0;
}

double
muster_slots_get_middle (const MusterSlots *self, guint slot)
{
  return ((const Slot *) self->slots->pdata[slot])->middle;
}
