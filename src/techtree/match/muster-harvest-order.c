/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-harvest-order.h"

#include "muster-walking.h"

/* In cells: how far from the ordered cell another tile is sought. */
#define SEARCH_RADIUS 9

static gboolean
is_tile_of (const MusterMatchUnit *other, const MusterMatchUnit *ordered)
{
  return other->type == ordered->type && muster_match_unit_is_alive (other);
}

/* Finds the nearest tile of the ordered resource that has a cell within @reach of @cell, in x and
 * in z.
 * Returns: (transfer none) (nullable) */
static MusterMatchUnit *
find_tile (const MusterGround *ground, const MusterMatchUnit *ordered, MusterCell cell, int reach)
{
  MusterMatchUnit *found = NULL;
  double nearest = INFINITY;

  for (guint i = 0; i < ground->units->len; i++) {
    MusterMatchUnit *tile = g_ptr_array_index (ground->units, i);
    const MusterCell part = { CLAMP (cell.x, tile->placed.x, tile->placed.x + 1),
                              CLAMP (cell.z, tile->placed.z, tile->placed.z + 1) };

    if (is_tile_of (tile, ordered) && ABS (part.x - cell.x) <= reach &&
        ABS (part.z - cell.z) <= reach && muster_cell_distance (part, cell) < nearest) {
      nearest = muster_cell_distance (part, cell);
      found = tile;
    }
  }
  return found;
}

/* Returns: (transfer none) (nullable) */
static const MusterMatchUnit *
find_store (const MusterGround *ground, const MusterMatchUnit *unit, const char *resource)
{
  const MusterMatchUnit *found = NULL;
  double nearest = INFINITY;

  for (guint i = 0; i < ground->units->len; i++) {
    const MusterMatchUnit *other = g_ptr_array_index (ground->units, i);
    const double distance = muster_cell_distance (muster_placed_unit_get_cell (&unit->placed),
                                                  muster_placed_unit_get_cell (&other->placed));

    if (distance < nearest && other->team == unit->team && !other->is_site &&
        muster_match_unit_is_alive (other) &&
        g_strv_contains ((const char *const *) other->type->stored, resource)) {
      nearest = distance;
      found = other;
    }
  }
  return found;
}

static void
go_to_tile (MusterGround *ground, MusterMatchUnit *unit, const MusterOrder *order,
            MusterMatchUnit *ordered)
{
  MusterMatchUnit *near;

  if (!muster_match_unit_is_alive (unit->deposit))
    unit->deposit = muster_match_unit_is_alive (ordered) ? ordered : NULL;
  if (unit->deposit == NULL) {
    unit->deposit =
      find_tile (ground, ordered, muster_placed_unit_get_cell (&ordered->placed), SEARCH_RADIUS);
    if (unit->deposit == NULL) {
      muster_match_unit_end_with (unit, MUSTER_DEED_FINISHED);
      return;
    }
    if (muster_match_unit_is_megaglest (unit)) {
      muster_match_unit_stop (unit, MUSTER_PAUSE_NONE);
      return;
    }
  }
  near = find_tile (ground, ordered, muster_placed_unit_get_cell (&unit->placed),
                    muster_unit_values_get_side (&unit->placed.unit));
  if (near != NULL) {
    unit->deposit = near;
    unit->progress = 0;
    muster_match_unit_face (unit, near);
    muster_match_unit_note_work (unit, 0);
    muster_match_unit_use (unit, order->command.work);
  } else {
    muster_walk (ground, unit, order->command.move,
                 (MusterGoal){ .cell = muster_placed_unit_get_cell (&unit->deposit->placed),
                               .beside = &unit->deposit->placed,
                               .is_patient = TRUE });
  }
}

static void
work (MusterGround *ground, MusterMatchUnit *unit, const MusterOrder *order)
{
  const MusterHarvestValues harvest = order->command.harvest;
  const gint64 hits = MAX (harvest.hits_per_unit, 1), full = MAX (harvest.max_load, 1);
  MusterMatchUnit *tile = unit->deposit;

  if (muster_match_unit_is_alive (tile) && ++unit->progress % hits == 0) {
    unit->load++;
    muster_match_unit_set_hp (tile, tile->hp - 1);
    if (tile->hp == 0)
      muster_ground_bury (ground, tile);
  }
  if (muster_match_unit_is_alive (tile) && unit->load < full) {
    muster_match_unit_note_work (unit, (double) unit->progress / (double) (hits * full));
    muster_match_unit_use (unit, order->command.work);
    return;
  }
  unit->deposit = NULL;
  g_array_set_size (unit->path, 0);
  muster_match_unit_note_work (unit, -1);
  muster_match_unit_use (unit, order->command.stop_loaded);
}

static void
carry (MusterGround *ground, MusterMatchUnit *unit, const MusterOrder *order, const char *resource)
{
  const MusterMatchUnit *store = find_store (ground, unit, resource);

  if (store == NULL) {
    muster_match_unit_end_with (unit, MUSTER_DEED_NO_STORE);
  } else if (muster_placed_unit_touches (&unit->placed, &store->placed)) {
    muster_match_unit_note (unit, MUSTER_DEED_DELIVERY, unit->load);
    unit->load = 0;
    g_array_set_size (unit->path, 0);
    muster_match_unit_stop (unit, MUSTER_PAUSE_NONE);
  } else if (muster_walk (ground, unit, order->command.move_loaded,
                          (MusterGoal){ .cell = muster_placed_unit_get_mid (&store->placed),
                                        .beside = &store->placed,
                                        .is_patient = TRUE }) == MUSTER_WALK_ARRIVED) {
    muster_match_unit_stop (unit, MUSTER_PAUSE_BLOCKED);
  }
}

void
muster_choose_harvest (MusterGround *ground, MusterMatchUnit *unit, MusterOrder *order)
{
  MusterMatchUnit *ordered = muster_ground_get (ground, order->target);

  g_return_if_fail (ordered != NULL);

  if (unit->skill == order->command.work)
    work (ground, unit, order);
  else if (unit->load > 0)
    carry (ground, unit, order, ordered->type->name);
  else
    go_to_tile (ground, unit, order, ordered);
}
