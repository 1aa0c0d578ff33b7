/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-ground.h"

/* In cells: how far from a unit's middle its product or passenger may appear. */
#define ROOM_RADIUS 9

MusterMatchUnit *
muster_ground_add (MusterGround *self, const MusterEntrant *entrant)
{
  MusterMatchUnit *unit = muster_match_unit_new (
    entrant, (int) self->units->len,
    (MusterSurroundings){
      .frame = &self->frame, .cells = self->cells, .script = self->script, .news = self->news });

  g_ptr_array_add (self->units, unit);
  self->has_boosts |= entrant->type->has_boosts;
  if (entrant->is_carried)
    muster_match_unit_board (unit, muster_ground_get (self, 0));
  return unit;
}

MusterMatchUnit *
muster_ground_get (const MusterGround *self, int id)
{
  return id >= 0 && (guint) id < self->units->len ? g_ptr_array_index (self->units, id) : NULL;
}

gboolean
muster_ground_is_free (const MusterGround *self, const MusterUnitValues *values, MusterCell cell,
                       const MusterMatchUnit *ignored)
{
  const int side = muster_unit_values_get_side (values);

  for (int i = 0; i < side * side; i++) {
    const MusterMatchUnit *owner = muster_cell_owners_get (
      self->cells, (MusterCell){ cell.x + i / side, cell.z + i % side }, values->flies);

    if (owner != NULL && owner != ignored)
      return FALSE;
  }
  return TRUE;
}

gboolean
muster_ground_find_room (const MusterGround *self, const MusterUnitValues *values,
                         const MusterMatchUnit *around, MusterCell *cell)
{
  const MusterCell mid = muster_placed_unit_get_mid (&around->placed);

  for (int radius = 1; radius <= ROOM_RADIUS; radius++) {
    for (cell->x = mid.x - radius; cell->x < mid.x + radius; cell->x++) {
      for (cell->z = mid.z - radius; cell->z < mid.z + radius; cell->z++) {
        if (muster_ground_is_free (self, values, *cell, NULL))
          return TRUE;
      }
    }
  }
  return FALSE;
}

void
muster_ground_hurt (MusterGround *self, MusterMatchUnit *unit, gint64 amount,
                    gboolean gets_last_turn)
{
  muster_match_unit_set_hp (unit, unit->hp - amount);
  self->last_damage = self->frame;
  for (guint i = 0; i < MIN (self->units->len, G_N_ELEMENTS (self->hp_after_damage)); i++)
    self->hp_after_damage[i] = muster_ground_get (self, (int) i)->hp;
  if (unit->hp < unit->lowest_hp) {
    unit->lowest_hp = unit->hp;
    self->last_progress = self->frame;
  }
  if (unit->hp == 0)
    self->last_death = self->frame;
  if (unit->hp == 0 && self->first_death == MUSTER_NEVER)
    self->first_death = self->frame;
  if (unit->hp == 0 && !gets_last_turn && !muster_match_unit_is_megaglest (unit))
    muster_ground_bury (self, unit);
}

void
muster_ground_bury (MusterGround *self, MusterMatchUnit *unit)
{
  for (guint i = 0; i < self->units->len; i++) {
    MusterMatchUnit *other = g_ptr_array_index (self->units, i);

    if (other == unit || other->carrier == unit)
      muster_match_unit_die (other);
  }
}
