/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-walking.h"

/* In cells: how far from a taken goal a free position is sought, and how near a mobile unit must be
 * to count as in the way. */
#define AIM_RADIUS 10
#define NOTICE_RADIUS 5
#define MAX_EXPANDED 900
/* MegaGlest keeps 10 to 20 steps of a path, by the unit's id. */
#define STORED_STEPS 15
#define MEGAGLEST_MAX_BLOCKS 20
#define GAE_MAX_BLOCKS 10
#define NO_NODE G_MAXUINT

typedef struct {
  MusterCell cell;
  guint parent;
  double length; /* of the way so far */
  double rest;   /* the estimate of the way that is left */
  gboolean is_expanded;
} Node;

typedef struct {
  MusterGround *ground;
  const MusterMatchUnit *unit;
  MusterCell aim;
  const MusterPlacedUnit *beside; /* nullable */
  gboolean is_greedy;
  GArray *nodes;
  GArray *open;     /* of guint: positions in @nodes */
  GHashTable *seen; /* a packed cell → its position in @nodes, from 1 */
} Search;

static gboolean
is_same (MusterCell a, MusterCell b)
{
  return a.x == b.x && a.z == b.z;
}

static gboolean
is_passable (const MusterGround *ground, const MusterMatchUnit *unit, MusterCell cell)
{
  const MusterCell here = muster_placed_unit_get_cell (&unit->placed);
  const gboolean is_far = muster_cell_distance (here, cell) > NOTICE_RADIUS;

  for (guint i = 0; i < ground->units->len; i++) {
    const MusterMatchUnit *other = g_ptr_array_index (ground->units, i);

    if (other != unit && other->placed.unit.flies == unit->placed.unit.flies &&
        muster_match_unit_is_present (other) &&
        muster_placed_unit_overlaps (&other->placed, cell,
                                     muster_unit_values_get_side (&unit->placed.unit)) &&
        !(is_far && muster_unit_type_find_skill (other->type, MUSTER_SKILL_MOVE) != NULL))
      return FALSE;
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

/* Returns the free position nearest to @goal, and of equals the one nearest to the unit. The unit's
 * own cells count as taken, but its position competes. */
static MusterCell
find_aim (const MusterGround *ground, const MusterMatchUnit *unit, MusterCell goal)
{
  const MusterCell here = muster_placed_unit_get_cell (&unit->placed);
  MusterCell aim = here;

  if (muster_ground_is_free (ground, &unit->placed.unit, goal, NULL))
    return goal;
  for (MusterCell cell = { goal.x - AIM_RADIUS, 0 }; cell.x <= goal.x + AIM_RADIUS; cell.x++) {
    for (cell.z = goal.z - AIM_RADIUS; cell.z <= goal.z + AIM_RADIUS; cell.z++) {
      const double lead = muster_cell_distance (aim, goal) - muster_cell_distance (cell, goal);

      if ((lead > 0 ||
           (lead == 0 && muster_cell_distance (cell, here) < muster_cell_distance (aim, here))) &&
          muster_ground_is_free (ground, &unit->placed.unit, cell, NULL))
        aim = cell;
    }
  }
  return aim;
}

static double
estimate_rest (const Search *self, MusterCell cell)
{
  const MusterPlacedUnit *other = self->beside;
  int dx = ABS (cell.x - self->aim.x), dz = ABS (cell.z - self->aim.z);

  if (self->is_greedy)
    return muster_cell_distance (cell, self->aim);
  if (other != NULL) {
    const int own = muster_unit_values_get_side (&self->unit->placed.unit),
              side = muster_unit_values_get_side (&other->unit);

    dx = MAX (MAX (other->x - own - cell.x, cell.x - other->x - side), 0);
    dz = MAX (MAX (other->z - own - cell.z, cell.z - other->z - side), 0);
  }
  return MAX (dx, dz) + (G_SQRT2 - 1) * MIN (dx, dz);
}

static gboolean
is_goal (const Search *self, MusterCell cell)
{
  const int side = muster_unit_values_get_side (&self->unit->placed.unit);

  if (self->beside == NULL)
    return is_same (cell, self->aim);
  return muster_placed_unit_overlaps (self->beside, (MusterCell){ cell.x - 1, cell.z - 1 },
                                      side + 2);
}

static Node *
node_at (const Search *self, guint position)
{
  return &g_array_index (self->nodes, Node, position);
}

static void
reach (Search *self, MusterCell cell, guint parent)
{
  /* A search spans far fewer than 65,536 cells, so the low halves tell its cells apart. */
  gpointer key = GUINT_TO_POINTER ((guint) cell.x << 16 | ((guint) cell.z & 0xffff));
  const guint known = GPOINTER_TO_UINT (g_hash_table_lookup (self->seen, key));
  Node node = { .cell = cell, .parent = parent, .rest = estimate_rest (self, cell) };

  if (known > 0 && (self->is_greedy || node_at (self, known - 1)->is_expanded))
    return;
  if (parent != NO_NODE && !can_step (self->ground, self->unit, node_at (self, parent)->cell, cell))
    return;
  if (parent != NO_NODE && !self->is_greedy)
    node.length =
      node_at (self, parent)->length + muster_cell_distance (node_at (self, parent)->cell, cell);
  if (known == 0) {
    g_array_append_val (self->open, self->nodes->len);
    g_array_append_val (self->nodes, node);
    g_hash_table_insert (self->seen, key, GUINT_TO_POINTER (self->nodes->len));
  } else if (node.length < node_at (self, known - 1)->length - 1e-9) {
    *node_at (self, known - 1) = node;
  }
}

static guint
take_best (Search *self)
{
  guint best = 0, position;

  for (guint i = 1; i < self->open->len; i++) {
    const Node *node = node_at (self, g_array_index (self->open, guint, i)),
               *leader = node_at (self, g_array_index (self->open, guint, best));
    const double lead = leader->length + leader->rest - node->length - node->rest;

    if (lead > 1e-9 || (lead > -1e-9 && node->rest < leader->rest))
      best = i;
  }
  position = g_array_index (self->open, guint, best);
  g_array_remove_index (self->open, best);
  return position;
}

/* Returns the node at the goal, or else the expanded one that is nearest to it. */
static guint
search (Search *self)
{
  guint nearest = 0;

  reach (self, muster_placed_unit_get_cell (&self->unit->placed), NO_NODE);
  for (guint n = 0; n < MAX_EXPANDED && self->open->len > 0; n++) {
    const guint position = take_best (self);
    const MusterCell cell = node_at (self, position)->cell;

    self->ground->effort++;
    node_at (self, position)->is_expanded = TRUE;
    if (is_goal (self, cell))
      return position;
    if (node_at (self, position)->rest < node_at (self, nearest)->rest)
      nearest = position;
    for (int i = 0; i < 9; i++)
      reach (self, (MusterCell){ cell.x + i / 3 - 1, cell.z + i % 3 - 1 }, position);
  }
  return nearest;
}

static void
plan_path (MusterGround *ground, MusterMatchUnit *unit, MusterGoal goal)
{
  const gboolean is_greedy = muster_match_unit_is_megaglest (unit);
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (Node));
  g_autoptr (GArray) open = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  Search self = { .ground = ground,
                  .unit = unit,
                  .beside = is_greedy ? NULL : goal.beside,
                  .is_greedy = is_greedy,
                  .nodes = nodes,
                  .open = open,
                  .seen = seen };

  if (self.beside == NULL) {
    self.aim = find_aim (ground, unit, goal.cell);
    ground->effort += AIM_RADIUS;
  }
  g_array_set_size (unit->path, 0);
  for (guint position = search (&self); position != 0; position = node_at (&self, position)->parent)
    g_array_append_val (unit->path, node_at (&self, position)->cell);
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

MusterWalk
muster_walk (MusterGround *ground, MusterMatchUnit *unit, const MusterSkillSpec *skill,
             MusterGoal goal)
{
  const guint max_blocks =
    muster_match_unit_is_megaglest (unit) ? MEGAGLEST_MAX_BLOCKS : GAE_MAX_BLOCKS;

  if (is_same (muster_placed_unit_get_cell (&unit->placed), goal.cell)) {
    g_array_set_size (unit->path, 0);
    return MUSTER_WALK_ARRIVED;
  }
  if (skill != NULL && !has_next_step (ground, unit))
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
