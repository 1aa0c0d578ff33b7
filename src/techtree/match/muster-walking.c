/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-walking.h"

/* In cells: how far from a taken goal a free position is sought, and how near a mobile unit must be
 * to count as in the way. */
#define AIM_RADIUS 10
#define NOTICE_RADIUS 5
/* An aim within NOTICE_RADIUS may be walled in by a crowd, which this many cells get round. */
#define CROWD_PATIENCE 60
/* MegaGlest keeps 10 to 20 steps of a path, by the unit's id. */
#define STORED_STEPS 15
#define MEGAGLEST_MAX_BLOCKS 20
#define GAE_MAX_BLOCKS 10

typedef struct {
  const MusterGround *ground;
  const MusterMatchUnit *unit;
  MusterCell aim;
  const MusterPlacedUnit *beside; /* nullable */
} Errand;

static gboolean
is_within_notice (const MusterMatchUnit *unit, MusterCell cell)
{
  return muster_cell_square_distance ((MusterCell){ unit->placed.x, unit->placed.z }, cell) <=
         (gint64) NOTICE_RADIUS * NOTICE_RADIUS;
}

static gboolean
is_passable (const MusterGround *ground, const MusterMatchUnit *unit, MusterCell cell)
{
  const int side = muster_unit_values_get_side (&unit->placed.unit);

  for (int x = cell.x; x < cell.x + side; x++) {
    for (int z = cell.z; z < cell.z + side; z++) {
      const MusterMatchUnit *other =
        muster_cell_owners_get (ground->cells, (MusterCell){ x, z }, unit->placed.unit.flies);

      if (other != NULL && other != unit &&
          (!other->type->can_move || is_within_notice (unit, cell)))
        return FALSE;
    }
  }
  return TRUE;
}

/* A unit of size 1 cuts no corner. */
static gboolean
can_step (const MusterGround *ground, const MusterMatchUnit *unit, MusterCell from, MusterCell to)
{
  return is_passable (ground, unit, to) &&
         (unit->placed.unit.size > 1 || from.x == to.x || from.z == to.z ||
          (is_passable (ground, unit, (MusterCell){ from.x, to.z }) &&
           is_passable (ground, unit, (MusterCell){ to.x, from.z })));
}

static gboolean
is_better_aim (MusterCell cell, MusterCell aim, MusterCell goal, MusterCell here)
{
  if (muster_cell_square_distance (cell, goal) != muster_cell_square_distance (aim, goal))
    return muster_cell_square_distance (cell, goal) < muster_cell_square_distance (aim, goal);
  if (muster_cell_square_distance (cell, here) != muster_cell_square_distance (aim, here))
    return muster_cell_square_distance (cell, here) < muster_cell_square_distance (aim, here);
  return cell.x != aim.x ? cell.x < aim.x : cell.z < aim.z;
}

/* Returns the free position nearest to @goal, and of equals the one nearest to the unit. The unit's
 * own cells count as taken, but its position competes. */
static MusterCell
find_aim (const MusterGround *ground, const MusterMatchUnit *unit, MusterCell goal)
{
  const MusterCell here = muster_placed_unit_get_cell (&unit->placed);
  MusterCell aim = here;

  if (muster_ground_is_free (ground, &unit->placed.unit, goal, NULL))
    return goal;
  for (int radius = 1;
       radius <= AIM_RADIUS && (gint64) radius * radius <= muster_cell_square_distance (aim, goal);
       radius++) {
    for (MusterCell cell = { goal.x - radius, 0 }; cell.x <= goal.x + radius; cell.x++) {
      const int stride = ABS (cell.x - goal.x) == radius ? 1 : 2 * radius;

      for (cell.z = goal.z - radius; cell.z <= goal.z + radius; cell.z += stride) {
        if (is_better_aim (cell, aim, goal, here) &&
            muster_ground_is_free (ground, &unit->placed.unit, cell, NULL))
          aim = cell;
      }
    }
  }
  return aim;
}

static double
estimate_greedily (MusterCell cell, gconstpointer errand)
{
  return muster_cell_distance (cell, ((const Errand *) errand)->aim);
}

static double
estimate_shortest (MusterCell cell, gconstpointer data)
{
  const Errand *self = data;
  const MusterPlacedUnit *other = self->beside;
  const int own = muster_unit_values_get_side (&self->unit->placed.unit);
  int dx = ABS (cell.x - self->aim.x), dz = ABS (cell.z - self->aim.z);

  if (other != NULL) {
    const int side = muster_unit_values_get_side (&other->unit);

    dx = MAX (MAX (other->x - own - cell.x, cell.x - other->x - side), 0);
    dz = MAX (MAX (other->z - own - cell.z, cell.z - other->z - side), 0);
    /* With a cell map, a place beside the square may still touch no cell of the unit. */
    if (dx + dz == 0 &&
        !muster_placed_unit_overlaps (other, (MusterCell){ cell.x - 1, cell.z - 1 }, own + 2))
      return 1;
  }
  return MAX (dx, dz) + (G_SQRT2 - 1) * MIN (dx, dz);
}

static gboolean
can_step_on_errand (MusterCell from, MusterCell to, gconstpointer data)
{
  const Errand *self = data;

  return can_step (self->ground, self->unit, from, to);
}

static void
plan_path (MusterGround *ground, MusterMatchUnit *unit, MusterGoal goal)
{
  const gboolean is_greedy = muster_match_unit_is_megaglest (unit);
  Errand errand = { .ground = ground, .unit = unit, .beside = is_greedy ? NULL : goal.beside };
  MusterPathQuery query = { .start = muster_placed_unit_get_cell (&unit->placed),
                            .is_greedy = is_greedy,
                            .patience = MUSTER_MAX_EXPANDED,
                            .dice = ground->is_battle ? ground->dice : NULL,
                            .estimate = is_greedy ? estimate_greedily : estimate_shortest,
                            .can_step = can_step_on_errand,
                            .data = &errand };

  if (errand.beside == NULL) {
    errand.aim = find_aim (ground, unit, goal.cell);
    ground->effort += AIM_RADIUS;
  }
  if (ground->is_battle && is_within_notice (unit, errand.beside != NULL ? goal.cell : errand.aim))
    query.patience = CROWD_PATIENCE;
  if (ground->search == NULL)
    ground->search = muster_path_search_new ();
  ground->effort += muster_path_search_run (ground->search, &query, unit->path);
  if (is_greedy && unit->path->len > STORED_STEPS)
    g_array_remove_range (unit->path, 0, unit->path->len - STORED_STEPS);
}

static gboolean
has_next_step (const MusterGround *ground, const MusterMatchUnit *unit)
{
  return unit->path->len > 0 &&
         can_step (ground, unit, muster_placed_unit_get_cell (&unit->placed),
                   g_array_index (unit->path, MusterCell, unit->path->len - 1));
}

/* Most units of a crowd cannot move at all, which is quicker to see than to search for. */
static gboolean
is_hemmed_in (const MusterGround *ground, const MusterMatchUnit *unit)
{
  const MusterCell here = muster_placed_unit_get_cell (&unit->placed);

  for (int i = 0; i < 9; i++) {
    if (i != 4 &&
        can_step (ground, unit, here, (MusterCell){ here.x + i / 3 - 1, here.z + i % 3 - 1 }))
      return FALSE;
  }
  return TRUE;
}

gboolean
muster_walk_heeds_goal (const MusterGround *ground, const MusterMatchUnit *unit, MusterGoal goal)
{
  return muster_cell_equal (muster_placed_unit_get_cell (&unit->placed), goal.cell) ||
         (!has_next_step (ground, unit) && !is_hemmed_in (ground, unit));
}

MusterWalk
muster_walk (MusterGround *ground, MusterMatchUnit *unit, const MusterSkillSpec *skill,
             MusterGoal goal)
{
  const guint max_blocks =
    muster_match_unit_is_megaglest (unit) ? MEGAGLEST_MAX_BLOCKS : GAE_MAX_BLOCKS;

  if (muster_cell_equal (muster_placed_unit_get_cell (&unit->placed), goal.cell)) {
    g_array_set_size (unit->path, 0);
    return MUSTER_WALK_ARRIVED;
  }
  if (skill != NULL && !has_next_step (ground, unit) && !is_hemmed_in (ground, unit))
    plan_path (ground, unit, goal);
  if (skill != NULL && has_next_step (ground, unit)) {
    const MusterCell next = g_array_index (unit->path, MusterCell, unit->path->len - 1);

    g_array_set_size (unit->path, unit->path->len - 1);
    return muster_match_unit_step (unit, skill, next) ? MUSTER_WALK_GOES_ON : MUSTER_WALK_ENDED;
  }
  if (++unit->n_blocks >= max_blocks && !goal.is_patient) {
    muster_match_unit_end_with (unit, MUSTER_DEED_NO_WAY);
    return MUSTER_WALK_ENDED;
  }
  muster_match_unit_stop (unit, MUSTER_PAUSE_BLOCKED);
  return MUSTER_WALK_GOES_ON;
}
