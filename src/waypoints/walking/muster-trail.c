/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-trail.h"

#include "muster-corridor.h"

/* In metres: the ground is felt at this distance, and a leg may stray so far from a smooth one. */
#define PACE 0.1
#define SAG 0.08
/* In metres: a waypoint that is pushed off a wall goes this much beyond the radius. */
#define CLEARANCE 0.02
/* Two bends become one if that adds no more than this share of the radius to the way. */
#define MERGING_COST 0.6
#define FARTHEST_SHORTCUT 12
#define PUSHES_PER_BEND 12

typedef struct {
  const MusterSurfaces *surfaces;
  const MusterWalker *walker;
  double least_upness, grade;
  MusterCorridor *corridor;
  GArray *bends; /* of MusterPoint; only the heights of the ends are sure to be right */
} Trail;

static MusterPoint *
point_at (const GArray *points, guint position)
{
  return &g_array_index (points, MusterPoint, position);
}

static double
measure_on_plan (MusterPoint a, MusterPoint b)
{
  return hypot (a.x - b.x, a.z - b.z);
}

static double
to_millimetres (double value)
{
  return round (value * 1000) / 1000;
}

/* Puts @point on the ground that is within a step of it, on top of a slope that is @distance long.
 */
static gboolean
settle (const Trail *self, MusterPoint *point, double distance)
{
  const double reach = self->walker->step + distance * self->grade,
               ground = muster_surfaces_find_below (
                 self->surfaces, muster_point_step (*point, MUSTER_UP, reach), self->least_upness);

  if (ground < point->y - reach - SAG)
    return FALSE;
  point->y = to_millimetres (ground);
  return TRUE;
}

/* Checks that there is ground to both sides of @point, so that the walker is not at a brink. */
static gboolean
has_shoulders (const Trail *self, MusterPoint point, MusterPoint way)
{
  const double width = self->walker->radius * 0.7;
  const MusterPoint aside = muster_point_normalize (muster_point_cross (way, MUSTER_UP));
  MusterPoint left = muster_point_step (point, aside, -width),
              right = muster_point_step (point, aside, width);

  return settle (self, &left, width) && settle (self, &right, width);
}

/* Walks from @from straight towards @to, which tells the storey that the way is on.
 * Returns: (transfer full) (nullable): of MusterPoint: the ground at each pace, with both ends. */
static GArray *
feel_ground (const Trail *self, MusterPoint from, MusterPoint to, gboolean needs_shoulders)
{
  const guint n_paces = (guint) ceil (measure_on_plan (from, to) / PACE) + 1;
  g_autoptr (GArray) ground = g_array_append_val (g_array_new (FALSE, FALSE, sizeof from), from);
  guint n_missed = 0;

  for (guint i = 1; i <= n_paces; i++) {
    const MusterPoint exact = muster_point_blend (from, to, (double) i / n_paces);
    MusterPoint point = { to_millimetres (exact.x), point_at (ground, ground->len - 1)->y,
                          to_millimetres (exact.z) };

    /* A single pace may land in a crack. */
    if (!settle (self, &point, (n_missed + 1) * PACE)) {
      if (n_missed++ > 0 || i == n_paces)
        return NULL;
      continue;
    }
    if (needs_shoulders && i % 4 == 0 && i * PACE > self->walker->radius &&
        (n_paces - i) * PACE > self->walker->radius &&
        !has_shoulders (self, point, muster_point_subtract (to, from)))
      return NULL;
    n_missed = 0;
    g_array_append_val (ground, point);
  }
  return g_steal_pointer (&ground);
}

/* Appends those points of @ground after @first and up to @last that a leg must touch to follow it.
 * Stairs are followed only within a step, or each would get a waypoint. */
static void
append_kinks (const Trail *self, const GArray *ground, guint first, guint last, GArray *points)
{
  const MusterPoint from = *point_at (ground, first), to = *point_at (ground, last);
  double worst = 0, allowed = SAG;
  guint kink = first;

  for (guint i = first + 1; i <= last; i++) {
    const MusterPoint point = *point_at (ground, i);
    const double jump = fabs (point.y - point_at (ground, i - 1)->y),
                 sag = fabs (point.y - from.y -
                             (to.y - from.y) * measure_on_plan (from, point) /
                               fmax (measure_on_plan (from, to), PACE / 100));

    if (jump > PACE * self->grade)
      allowed = CLAMP (jump + CLEARANCE, allowed, MUSTER_GROUND_TOLERANCE - SAG);
    if (i < last && sag > worst) {
      worst = sag;
      kink = i;
    }
  }
  if (worst > allowed) {
    append_kinks (self, ground, first, kink, points);
    append_kinks (self, ground, kink, last, points);
  } else {
    g_array_append_val (points, to);
  }
}

typedef enum {
  WALK_CLEAR,
  WALK_AT_A_WALL,
  WALK_LOST, /* the ground ends */
} Walk;

/* Walks from @from to @to, whose height it corrects, and appends the waypoints after @from to
 * @points (nullable). */
static Walk
walk (const Trail *self, MusterPoint from, MusterPoint *to, gboolean needs_shoulders,
      MusterWallContact *contact, GArray *points)
{
  g_autoptr (GArray) ground = feel_ground (self, from, *to, needs_shoulders);
  g_autoptr (GArray) kinks = g_array_new (FALSE, FALSE, sizeof (MusterPoint));

  if (ground == NULL) {
    muster_corridor_lay (self->corridor, self->walker, from, *to);
    return muster_corridor_find_wall (self->corridor, contact) ? WALK_AT_A_WALL : WALK_LOST;
  }
  append_kinks (self, ground, 0, ground->len - 1, kinks);
  if (fabs (point_at (kinks, kinks->len - 1)->y - to->y) >
      self->walker->height / 2 + self->walker->step)
    return WALK_LOST;
  *to = *point_at (kinks, kinks->len - 1);
  for (guint i = 0; i < kinks->len; i++) {
    muster_corridor_lay (self->corridor, self->walker, i > 0 ? *point_at (kinks, i - 1) : from,
                         *point_at (kinks, i));
    if (muster_corridor_find_wall (self->corridor, contact))
      return WALK_AT_A_WALL;
  }
  if (points != NULL)
    g_array_append_vals (points, kinks->data, kinks->len);
  return WALK_CLEAR;
}

static gboolean
is_clear (const Trail *self, MusterPoint from, MusterPoint *to)
{
  return walk (self, from, to, TRUE, &(MusterWallContact){ 0 }, NULL) == WALK_CLEAR;
}

/* Moves the leg that ends at the bend @position off the wall of @contact, by the bend that is there
 * or by a new one. Returns the first bend whose leg must be walked again. */
static guint
push_off (Trail *self, guint position, const MusterWallContact *contact)
{
  const double clearance = self->walker->radius + CLEARANCE;
  MusterPoint pushed =
    muster_point_step (contact->wall, muster_point_subtract (contact->place, contact->wall),
                       clearance / contact->distance);

  settle (self, &pushed, clearance);
  for (guint near = position - 1; near <= position; near++) {
    if (near > 0 && near + 1 < self->bends->len &&
        measure_on_plan (*point_at (self->bends, near), contact->place) < clearance / 4) {
      *point_at (self->bends, near) = pushed;
      return near;
    }
  }
  g_array_insert_val (self->bends, position, pushed);
  return position;
}

/* The voxels leave a way that may be a little too near a wall here and there. */
static gboolean
clear_walls (Trail *self)
{
  guint pushes_left = PUSHES_PER_BEND * self->bends->len;

  for (guint i = 1; i < self->bends->len;) {
    MusterWallContact contact;
    const Walk result =
      walk (self, *point_at (self->bends, i - 1), point_at (self->bends, i), FALSE, &contact, NULL);

    if (result == WALK_CLEAR)
      i++;
    else if (result == WALK_LOST || contact.distance == 0 || pushes_left-- == 0)
      return FALSE;
    else
      i = push_off (self, i, &contact);
  }
  return TRUE;
}

static void
take_shortcuts (Trail *self)
{
  for (guint i = 0; i + 2 < self->bends->len; i++) {
    for (guint k = MIN (i + FARTHEST_SHORTCUT, self->bends->len - 1); k > i + 1; k--) {
      MusterPoint end = *point_at (self->bends, k);

      if (is_clear (self, *point_at (self->bends, i), &end)) {
        g_array_remove_range (self->bends, i + 1, k - i - 1);
        break;
      }
    }
  }
}

/* Finds where the legs before and after the two bends at @points[1] and [2] would meet on the plan.
 */
static gboolean
find_meeting (const MusterPoint points[4], MusterPoint *meeting)
{
  const MusterPoint in = muster_point_subtract (points[1], points[0]),
                    out = muster_point_subtract (points[3], points[2]),
                    between = muster_point_subtract (points[2], points[1]);
  const double turn = muster_point_cross (in, out).y,
               beyond = muster_point_cross (between, out).y / turn;

  if (!(beyond >= 0 && muster_point_cross (in, between).y / turn >= 0))
    return FALSE;
  *meeting = muster_point_step (points[1], in, beyond);
  meeting->y = points[1].y;
  return isfinite (beyond);
}

/* A way that hugs a corner has many bends there, where one will do. */
static void
merge_bends (Trail *self, double grain)
{
  for (guint i = 0; i + 3 < self->bends->len;) {
    MusterPoint *points = point_at (self->bends, i), meeting, end = points[3];

    if (find_meeting (points, &meeting) &&
        measure_on_plan (points[1], meeting) + measure_on_plan (meeting, points[2]) -
            measure_on_plan (points[1], points[2]) <=
          MERGING_COST * self->walker->radius + grain &&
        is_clear (self, points[0], &meeting) && is_clear (self, meeting, &end)) {
      points[1] = meeting;
      g_array_remove_index (self->bends, i + 2);
    } else {
      i++;
    }
  }
}

GArray *
muster_trail_make (const MusterSurfaces *surfaces, const MusterWalker *walker, const GArray *bends,
                   double grain)
{
  g_autoptr (MusterCorridor) corridor = muster_corridor_new (surfaces);
  g_autoptr (GArray) own_bends = g_array_copy ((GArray *) bends);
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (MusterPoint));
  Trail self = { .surfaces = surfaces,
                 .walker = walker,
                 .least_upness = muster_walker_get_least_upness (walker),
                 .grade = tan (walker->slope * G_PI / 180),
                 .corridor = corridor,
                 .bends = own_bends };

  if (!clear_walls (&self))
    return NULL;
  take_shortcuts (&self);
  merge_bends (&self, grain);
  take_shortcuts (&self);
  for (guint i = 1; i < own_bends->len; i++) {
    if (walk (&self, *point_at (own_bends, i - 1), point_at (own_bends, i), FALSE,
              &(MusterWallContact){ 0 }, points) != WALK_CLEAR)
      return NULL;
  }
  g_array_set_size (points, points->len - 1);
  return g_steal_pointer (&points);
}
