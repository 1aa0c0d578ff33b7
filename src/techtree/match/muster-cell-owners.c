/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-cell-owners.h"

/* The ground has no edges, so it is kept in square patches, made when somebody steps on them. */
#define PATCH_BITS 5
#define PATCH_SIDE (1U << PATCH_BITS)
#define N_RECENT 16

typedef struct {
  gpointer owners[2][PATCH_SIDE][PATCH_SIDE];
} Patch;

struct _MusterCellOwners {
  GHashTable *patches; /* a key → its Patch */
  /* The latest lookups, which answer nearly all others. No key is 0. */
  struct {
    guint key;
    Patch *patch;
  } recent[N_RECENT];
};

/* Returns: (transfer none) (nullable): NULL unless the patch exists or @creates is set. */
static gpointer *
find_slot (MusterCellOwners *self, MusterCell cell, gboolean flies, gboolean creates)
{
  const guint column = (guint) cell.x >> PATCH_BITS & 0x7fff,
              row = (guint) cell.z >> PATCH_BITS & 0x7fff;
  const guint key = 1U << 30 | column << 15 | row, place = column % 4 * 4 + row % 4;

  if (self->recent[place].key != key) {
    self->recent[place].key = key;
    self->recent[place].patch = g_hash_table_lookup (self->patches, GUINT_TO_POINTER (key));
  }
  if (self->recent[place].patch == NULL) {
    if (!creates)
      return NULL;
    self->recent[place].patch = g_new0 (Patch, 1);
    g_hash_table_insert (self->patches, GUINT_TO_POINTER (key), self->recent[place].patch);
  }
  return &self->recent[place].patch->owners[flies != FALSE][(guint) cell.x % PATCH_SIDE]
                                           [(guint) cell.z % PATCH_SIDE];
}

static void
hand_over (MusterCellOwners *self, const MusterPlacedUnit *placed, gconstpointer from, gpointer to)
{
  const int side = muster_unit_values_get_side (&placed->unit);

  for (MusterCell cell = { placed->x, 0 }; cell.x < placed->x + side; cell.x++) {
    for (cell.z = placed->z; cell.z < placed->z + side; cell.z++) {
      gpointer *slot = find_slot (self, cell, placed->unit.flies, TRUE);

      if (*slot == from &&
          (placed->unit.cellmap == NULL || muster_placed_unit_overlaps (placed, cell, 1)))
        *slot = to;
    }
  }
}

MusterCellOwners *
muster_cell_owners_new (void)
{
  MusterCellOwners *self = g_new0 (MusterCellOwners, 1);

  self->patches = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  return self;
}

void
muster_cell_owners_free (MusterCellOwners *self)
{
  g_hash_table_unref (self->patches);
  g_free (self);
}

void
muster_cell_owners_take (MusterCellOwners *self, const MusterPlacedUnit *placed, gpointer owner)
{
  hand_over (self, placed, NULL, owner);
}

void
muster_cell_owners_release (MusterCellOwners *self, const MusterPlacedUnit *placed, gpointer owner)
{
  hand_over (self, placed, owner, NULL);
}

gpointer
muster_cell_owners_get (MusterCellOwners *self, MusterCell cell, gboolean flies)
{
  const gpointer *slot = find_slot (self, cell, flies, FALSE);

  return slot != NULL ? *slot : NULL;
}
