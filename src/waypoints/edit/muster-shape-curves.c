/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The geometry of the shapes. */

#include "muster-shape-private.h"

#include <math.h>

#define DEGREE (G_PI / 180)
#define ARC_STEP (15 * DEGREE)
/* A corner that is this near to straight, or to a full turn, is left alone. */
#define LEAST_TURN (2 * DEGREE)
/* Points nearer than this would be written with the same coordinates. */
#define SAME_PLACE 1e-3
/* A corner of an offset path lies at most this many times the offset from the original corner. */
#define MITER_LIMIT 4
/* Simplifying can take time quadratic in a span's waypoints, so longer spans are split. */
#define MAX_SPAN 2000

static MusterPoint
place_of (const MusterShaper *self, guint waypoint)
{
  return self->geometry->waypoints[waypoint].position;
}

static MusterShapedPoint *
point_of (const MusterStretch *stretch, guint waypoint)
{
  return &g_array_index (stretch->points, MusterShapedPoint, waypoint - stretch->first);
}

static gboolean
has_room (const MusterShaper *self)
{
  return self->n_points <= MUSTER_MAX_SHAPED_POINTS;
}

static void
add_point (MusterShaper *self, MusterStretch *stretch, MusterShapedPoint point)
{
  self->n_points++;
  g_array_append_val (stretch->points, point);
}

static void
add_waypoint (MusterShaper *self, MusterStretch *stretch, guint waypoint)
{
  add_point (self, stretch,
             (MusterShapedPoint){ .source = waypoint,
                                  .position = place_of (self, waypoint),
                                  .speed = self->geometry->waypoints[waypoint].speed });
}

/* Adds a point on the leg after @waypoint. Its speed is interpolated at @share of the way along. */
static void
add_between (MusterShaper *self, MusterStretch *stretch, guint waypoint, double share,
             MusterPoint position)
{
  const MusterGeometryWaypoint *from = &self->geometry->waypoints[waypoint];

  add_point (self, stretch,
             (MusterShapedPoint){ .source = MUSTER_NONE,
                                  .position = position,
                                  .speed = from->speed + (from[1].speed - from->speed) * share });
}

static MusterPoint
direction (MusterPoint from, MusterPoint to)
{
  return muster_point_normalize (muster_point_subtract (to, from));
}

static MusterPoint
flatten (MusterPoint point)
{
  return (MusterPoint){ point.x, 0, point.z };
}

/* Returns the previous or next waypoint, wrapping round on a looping path. At the end of another
 * path, returns @waypoint itself. */
static guint
get_neighbour (const MusterShaper *self, guint waypoint, gboolean after)
{
  const MusterGeometryPath *path = &self->geometry->paths[self->geometry->waypoints[waypoint].path];
  const guint last = path->first + path->count - 1;

  if (waypoint != (after ? last : path->first))
    return after ? waypoint + 1 : waypoint - 1;
  if (!path->loops)
    return waypoint;
  return after ? path->first : last;
}

static MusterPoint
nearest_on_leg (MusterPoint point, MusterPoint from, MusterPoint to)
{
  const MusterPoint leg = muster_point_subtract (to, from);
  const double square = muster_point_dot (leg, leg);
  const double share =
    square > 0 ? muster_point_dot (muster_point_subtract (point, from), leg) / square : 0;

  return muster_point_blend (from, to, CLAMP (share, 0, 1));
}

void
muster_shaper_keep (MusterShaper *self, MusterStretch *stretch)
{
  for (guint i = stretch->first; i <= stretch->last; i++)
    add_waypoint (self, stretch, i);
}

static gboolean
is_to_round (const MusterShaper *self, guint waypoint)
{
  const MusterGeometryPath *path = &self->geometry->paths[self->geometry->waypoints[waypoint].path];

  return waypoint != path->first && get_neighbour (self, waypoint, TRUE) != waypoint &&
         !self->pinned[waypoint] &&
         muster_resolved_selection_holds (self->selected.waypoints, waypoint);
}

/* Returns how much of the leg from @corner to @neighbour the arc at @corner may use. */
static double
get_room (const MusterShaper *self, guint corner, guint neighbour)
{
  return muster_point_distance (place_of (self, corner), place_of (self, neighbour)) /
         (is_to_round (self, neighbour) ? 2 : 1);
}

/* The corner itself becomes the middle of the arc, and so keeps its name. */
static void
round_corner (MusterShaper *self, MusterStretch *stretch, guint corner)
{
  const guint next = get_neighbour (self, corner, TRUE);
  const MusterPoint at = place_of (self, corner);
  const MusterPoint in = direction (place_of (self, corner - 1), at),
                    out = direction (at, place_of (self, next));
  const double turn = acos (CLAMP (muster_point_dot (in, out), -1, 1));
  const double room_before = get_room (self, corner, corner - 1),
               room_after = get_room (self, corner, next);
  const double reach = fmin (self->shape.amount * tan (turn / 2), fmin (room_before, room_after));
  const MusterPoint inward = muster_point_normalize (muster_point_step (out, in, -cos (turn)));
  const guint half = (guint) ceil (turn / ARC_STEP / 2 - 1e-9);

  if (turn < LEAST_TURN || turn > G_PI - LEAST_TURN || reach < SAME_PLACE) {
    add_waypoint (self, stretch, corner);
    return;
  }
  for (guint i = 0; i <= 2 * half; i++) {
    const double radius = reach / tan (turn / 2), angle = turn * i / (2 * half);
    const MusterPoint position = muster_point_step (
      muster_point_step (at, in, radius * sin (angle) - reach), inward, radius * (1 - cos (angle)));
    const MusterPoint previous =
      stretch->points->len > 0
        ? g_array_index (stretch->points, MusterShapedPoint, stretch->points->len - 1).position
        : place_of (self, corner - 1);

    if (i == half || (muster_point_distance (position, previous) >= SAME_PLACE &&
                      muster_point_distance (position, place_of (self, next)) >= SAME_PLACE))
      add_point (self, stretch,
                 (MusterShapedPoint){ .source = i == half ? corner : MUSTER_NONE,
                                      .position = position,
                                      .speed = self->geometry->waypoints[corner].speed });
  }
}

void
muster_shaper_round (MusterShaper *self, MusterStretch *stretch)
{
  for (guint i = stretch->first; i <= stretch->last && has_room (self); i++)
    (is_to_round (self, i) ? round_corner : add_waypoint) (self, stretch, i);
}

/* Returns the direction halfway between those of the two legs at @waypoint. */
static MusterPoint
get_tangent (const MusterShaper *self, guint waypoint)
{
  const MusterPoint at = place_of (self, waypoint);

  return muster_point_normalize (
    muster_point_add (direction (place_of (self, get_neighbour (self, waypoint, FALSE)), at),
                      direction (at, place_of (self, get_neighbour (self, waypoint, TRUE)))));
}

/* Evaluates a Hermite curve whose tangents are as long as the leg, so a short leg makes no loop. */
static MusterPoint
get_curve_point (const MusterShaper *self, guint waypoint, double t)
{
  const MusterPoint from = place_of (self, waypoint), to = place_of (self, waypoint + 1);
  const double length = muster_point_distance (from, to);
  MusterPoint point = muster_point_blend (from, to, t * t * (3 - 2 * t));

  point = muster_point_step (point, get_tangent (self, waypoint), length * t * (1 - t) * (1 - t));
  return muster_point_step (point, get_tangent (self, waypoint + 1), -length * t * t * (1 - t));
}

void
muster_shaper_smooth (MusterShaper *self, MusterStretch *stretch)
{
  const double parts = round (self->shape.amount) + 1;

  for (guint i = stretch->first; i <= stretch->last; i++) {
    add_waypoint (self, stretch, i);
    for (guint k = 1; i < stretch->last && k < parts && has_room (self); k++)
      add_between (self, stretch, i, k / parts, get_curve_point (self, i, k / parts));
  }
}

void
muster_shaper_subdivide (MusterShaper *self, MusterStretch *stretch)
{
  for (guint i = stretch->first; i < stretch->last; i++) {
    const MusterPoint from = place_of (self, i), to = place_of (self, i + 1);
    const double parts = ceil (muster_point_distance (from, to) / self->shape.amount - 1e-9);

    add_waypoint (self, stretch, i);
    for (guint k = 1; k < parts && has_room (self); k++)
      add_between (self, stretch, i, k / parts, muster_point_blend (from, to, k / parts));
  }
  add_waypoint (self, stretch, stretch->last);
}

/* Returns the next pinned waypoint after @waypoint, or else @last. */
static guint
find_span_end (const MusterShaper *self, guint waypoint, guint last)
{
  do
    waypoint++;
  while (waypoint < last && !self->pinned[waypoint]);
  return waypoint;
}

/* Returns the waypoint between @from and @to that is farthest from the line joining them, or
 * MUSTER_NONE if all are within the shape's amount. */
static guint
find_farthest (const MusterShaper *self, guint from, guint to)
{
  double most = self->shape.amount;
  guint farthest = MUSTER_NONE;

  for (guint i = from + 1; i < to; i++) {
    const MusterPoint at = place_of (self, i);
    const double distance =
      muster_point_distance (at, nearest_on_leg (at, place_of (self, from), place_of (self, to)));

    if (distance > most) {
      most = distance;
      farthest = i;
    }
  }
  return farthest;
}

/* The method of Douglas and Peucker. */
void
muster_shaper_simplify (MusterShaper *self, MusterStretch *stretch)
{
  g_autoptr (GArray) ahead =
    g_array_new (FALSE, FALSE, sizeof (guint)); /* the nearest is the last */
  guint from = stretch->first;

  add_waypoint (self, stretch, from);
  while (from < stretch->last) {
    const guint farthest =
      ahead->len > 0 ? find_farthest (self, from, g_array_index (ahead, guint, ahead->len - 1))
                     : find_span_end (self, from, MIN (stretch->last, from + MAX_SPAN));

    if (farthest != MUSTER_NONE) {
      g_array_append_val (ahead, farthest);
    } else {
      from = g_array_index (ahead, guint, ahead->len - 1);
      g_array_set_size (ahead, ahead->len - 1);
      add_waypoint (self, stretch, from);
    }
  }
}

static MusterPoint
get_right (const MusterShaper *self, guint from, guint to)
{
  const MusterPoint ahead =
    direction (flatten (place_of (self, from)), flatten (place_of (self, to)));

  return (MusterPoint){ -ahead.z, 0, ahead.x };
}

static MusterPoint
get_shift (const MusterShaper *self, MusterStretch *stretch, guint waypoint)
{
  if (waypoint < stretch->first || waypoint > stretch->last)
    return (MusterPoint){ 0 };
  return muster_point_subtract (point_of (stretch, waypoint)->position, place_of (self, waypoint));
}

/* An agent that heads for a moved waypoint moves as the nearest point of its leg does. */
static void
take_agents_along (MusterShaper *self, MusterStretch *stretch)
{
  MUSTER_FOREACH_NAMED (node, self->geometry->paths[stretch->path].node, "agent") {
    const guint position = muster_path_geometry_agent_of (self->geometry, node);
    const MusterGeometryAgent *agent = &self->geometry->agents[position];
    MusterPoint leg, shift;
    guint previous;
    double back;

    if (agent->target < stretch->first || agent->target > stretch->last ||
        muster_node_child (node, "startpos") == NULL)
      continue;
    previous = get_neighbour (self, agent->target, FALSE);
    leg = muster_point_subtract (place_of (self, previous), place_of (self, agent->target));
    back = muster_point_length (leg) > 0
             ? muster_point_dot (
                 muster_point_subtract (agent->start, place_of (self, agent->target)), leg) /
                 muster_point_dot (leg, leg)
             : 0;
    shift = muster_point_blend (get_shift (self, stretch, agent->target),
                                get_shift (self, stretch, previous), CLAMP (back, 0, 1));
    g_array_append_vals (
      stretch->starts,
      &(MusterShapedStart){ position, agent->target, muster_point_add (agent->start, shift) }, 1);
  }
}

void
muster_shaper_offset (MusterShaper *self, MusterStretch *stretch)
{
  muster_shaper_keep (self, stretch);
  for (guint i = stretch->first; i <= stretch->last; i++) {
    const MusterPoint before = get_right (self, get_neighbour (self, i, FALSE), i);
    const MusterPoint after = get_right (self, i, get_neighbour (self, i, TRUE));
    const MusterPoint miter = muster_point_normalize (muster_point_add (before, after));
    const double cosine = fmax (muster_point_dot (miter, before), muster_point_dot (miter, after));

    point_of (stretch, i)->position = muster_point_step (
      place_of (self, i), miter, self->shape.amount / fmax (cosine, 1.0 / MITER_LIMIT));
  }
  if (!stretch->is_copy)
    take_agents_along (self, stretch);
}

void
muster_shaper_align (MusterShaper *self, MusterStretch *stretch)
{
  const MusterPoint from = flatten (place_of (self, stretch->first));
  const MusterPoint along = direction (from, flatten (place_of (self, stretch->last)));

  muster_shaper_keep (self, stretch);
  for (guint i = stretch->first + 1; i < stretch->last && muster_point_length (along) > 0; i++) {
    const MusterPoint at = place_of (self, i);
    MusterPoint foot =
      muster_point_step (from, along, muster_point_dot (muster_point_subtract (at, from), along));

    foot.y = at.y;
    point_of (stretch, i)->position = muster_point_blend (at, foot, self->shape.amount / 100);
  }
}

/* Returns: (transfer full): for each of @first to @last, how far along the path it is from @first.
 */
static double *
measure (const MusterShaper *self, guint first, guint last, gboolean on_ground)
{
  double *distances = g_new0 (double, last - first + 1);

  for (guint i = 1; i <= last - first; i++) {
    const MusterPoint leg =
      muster_point_subtract (place_of (self, first + i), place_of (self, first + i - 1));

    distances[i] = distances[i - 1] + muster_point_length (on_ground ? flatten (leg) : leg);
  }
  return distances;
}

static void
space_span (MusterShaper *self, MusterStretch *stretch, guint first, guint last)
{
  g_autofree double *distances = measure (self, first, last, FALSE);
  const guint n_legs = last - first;
  guint leg = 0;

  for (guint i = 1; i < n_legs; i++) {
    const double wanted =
      distances[i] + (distances[n_legs] * i / n_legs - distances[i]) * self->shape.amount / 100;

    while (leg + 1 < n_legs && distances[leg + 1] <= wanted)
      leg++;
    point_of (stretch, first + i)->position =
      muster_point_step (place_of (self, first + leg),
                         direction (place_of (self, first + leg), place_of (self, first + leg + 1)),
                         wanted - distances[leg]);
  }
}

/* Pinned waypoints stay, and those between them slide along the path. */
void
muster_shaper_space (MusterShaper *self, MusterStretch *stretch)
{
  muster_shaper_keep (self, stretch);
  for (guint from = stretch->first, to; from < stretch->last; from = to) {
    to = find_span_end (self, from, stretch->last);
    space_span (self, stretch, from, to);
  }
}

void
muster_shaper_grade (MusterShaper *self, MusterStretch *stretch)
{
  g_autofree double *distances = measure (self, stretch->first, stretch->last, TRUE);
  const guint n_legs = stretch->last - stretch->first;

  muster_shaper_keep (self, stretch);
  for (guint i = 0; i <= n_legs; i++) {
    const double share =
      distances[n_legs] > 0 ? distances[i] / distances[n_legs] : (double) i / MAX (n_legs, 1);

    point_of (stretch, stretch->first + i)->position.y =
      self->shape.amount + (self->shape.last_height - self->shape.amount) * share;
  }
}
