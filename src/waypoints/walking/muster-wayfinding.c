/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-wayfinding.h"

#include <glib/gi18n.h>

#include "muster-corridor.h"
#include "muster-error.h"
#include "muster-trail.h"
#include "muster-walkable.h"

/* In metres: the search first looks this far to each side, and then each time three times as far.
 */
#define FIRST_MARGIN 12
#define WIDENING 3
#define MAX_FLOORS 8
#define CAUTION 0.85
/* As a share of the walker's height. */
#define LOW_CEILING 0.75
/* In metres: the length of a line that stands for a point. */
#define PROBE 0.01
/* In metres: the ground is felt at every pace, so a way must have a limit. */
#define LONGEST_LEG 10000

typedef struct {
  const MusterSurfaces *surfaces;
  const MusterWalker *walker;
  MusterPoint start;
  GArray *ends; /* of MusterPoint, the best first */
} Search;

/* Puts @point on the ground at its feet, or else on that under it or on top of what it is in. */
static gboolean
put_on_ground (const Search *self, MusterPoint *point)
{
  const double ground = muster_surfaces_find_below (
    self->surfaces, muster_point_step (*point, MUSTER_UP, MUSTER_GROUND_TOLERANCE),
    muster_walker_get_least_upness (self->walker));

  if (!isfinite (ground))
    return muster_surfaces_find_ground (self->surfaces, *point, &point->y);
  point->y = ground;
  return TRUE;
}

static gboolean
has_room (const Search *self, MusterPoint point)
{
  g_autoptr (MusterCorridor) corridor = muster_corridor_new (self->surfaces);

  muster_corridor_lay (corridor, self->walker, point, point);
  return !muster_corridor_find_wall (corridor, &(MusterWallContact){ 0 });
}

static int
compare_heights (gconstpointer a, gconstpointer b, gpointer wanted)
{
  const double left = fabs (((const MusterPoint *) a)->y - *(double *) wanted),
               right = fabs (((const MusterPoint *) b)->y - *(double *) wanted);

  return (left > right) - (left < right);
}

static void
list_floors (Search *self, MusterPoint place, double ceiling)
{
  MusterPoint floor = { place.x,
                        fmin (ceiling, muster_surfaces_get_solid (self->surfaces)->bounds.max.y),
                        place.z };

  while (isfinite (floor.y = muster_surfaces_find_below (
                     self->surfaces, floor, muster_walker_get_least_upness (self->walker)))) {
    g_array_append_val (self->ends, floor);
    floor.y -= self->walker->height / 4;
  }
  g_array_sort_with_data (self->ends, compare_heights, &place.y);
  g_array_set_size (self->ends, MIN (self->ends->len, MAX_FLOORS));
}

static gboolean
find_ends (Search *self, const MusterWayRequest *request, GError **error)
{
  MusterPoint end = request->to;

  if (request->ends_on_any_floor)
    list_floors (self, end, request->ceiling);
  else if (put_on_ground (self, &end))
    g_array_append_val (self->ends, end);
  if (!put_on_ground (self, &self->start))
    return muster_fail (
      error, MUSTER_ERROR_REFUSED,
      _ ("There is no way: the scene has no ground where the leg starts. Start it on the ground"));
  if (self->ends->len == 0)
    return muster_fail (
      error, MUSTER_ERROR_REFUSED,
      _ ("There is no way: the scene has no ground where the leg ends. End it on the ground"));
  if (!has_room (self, self->start))
    return muster_fail (
      error, MUSTER_ERROR_REFUSED,
      _ ("There is no way: the leg starts within %g m of a wall, or under a low ceiling"),
      self->walker->radius);
  for (guint i = self->ends->len; i > 0; i--) {
    if (!has_room (self, g_array_index (self->ends, MusterPoint, i - 1)))
      g_array_remove_index (self->ends, i - 1);
  }
  return self->ends->len > 0 ||
         muster_fail (
           error, MUSTER_ERROR_REFUSED,
           _ ("There is no way: the leg ends within %g m of a wall, or under a low ceiling"),
           self->walker->radius);
}

/* Returns: (transfer full) (nullable): of MusterPoint: the waypoints after the start, with the end.
 */
static GArray *
follow_bends (const Search *self, GArray *bends, MusterPoint end, double grain)
{
  GArray *points;

  g_array_prepend_val (bends, self->start);
  g_array_append_val (bends, end);
  points = muster_trail_make (self->surfaces, self->walker, bends, grain);
  return points != NULL ? g_array_append_val (points, end) : NULL;
}

/* Sets *@is_misled if the voxels have a way that the scene itself lacks.
 * Returns: (transfer full) (nullable) */
static GArray *
search_on (const Search *self, const MusterWalkable *walkable, gboolean *is_misled)
{
  GArray *points = NULL;

  for (guint i = 0; points == NULL && i < self->ends->len; i++) {
    const MusterPoint end = g_array_index (self->ends, MusterPoint, i);
    g_autoptr (GArray) bends = muster_walkable_find_way (walkable, self->start, end);

    if (bends != NULL)
      points = follow_bends (self, bends, end, muster_walkable_get_grain (walkable));
    *is_misled |= bends != NULL && points == NULL;
  }
  return points;
}

static double
measure (const Search *self, const GArray *points)
{
  double length = 0;

  for (guint i = 0; i < points->len; i++)
    length +=
      muster_point_distance (i > 0 ? g_array_index (points, MusterPoint, i - 1) : self->start,
                             g_array_index (points, MusterPoint, i));
  return length;
}

static void
fail_without_way (const Search *self, const MusterWalkable *walkable, GError **error)
{
  if (muster_walkable_is_coarse (walkable))
    muster_fail (
      error, MUSTER_ERROR_REFUSED,
      _ (
        "No way was found. So large a scene is searched in steps of %.2f m, which miss narrow gates: add a waypoint near the gate"),
      muster_walkable_get_grain (walkable));
  else
    muster_fail (
      error, MUSTER_ERROR_REFUSED,
      _ (
        "There is no way for an agent that is %g m high, has a radius of %g m, and climbs steps of %g m and slopes under %g°"),
      self->walker->height, self->walker->radius, self->walker->step, self->walker->slope);
}

/* Most ways stay near the straight line, so the surface is first built only there. */
static GArray *
search_ever_wider (const Search *self, GCancellable *cancellable, GError **error)
{
  const MusterBox scene = muster_surfaces_get_solid (self->surfaces)->bounds;
  const MusterPoint end = g_array_index (self->ends, MusterPoint, 0);
  const MusterBox ends = { muster_point_min (self->start, end),
                           muster_point_max (self->start, end) };
  const double direct = hypot (end.x - self->start.x, end.z - self->start.z);
  double margin = FIRST_MARGIN + 4 * self->walker->radius;
  g_autoptr (GArray) best = NULL;
  MusterWalker walker = *self->walker;

  while (TRUE) {
    const MusterBox region = muster_box_intersect (muster_box_grow (ends, margin), scene);
    const gboolean is_all = region.min.x == scene.min.x && region.max.x == scene.max.x &&
                            region.min.z == scene.min.z && region.max.z == scene.max.z;
    g_autoptr (MusterWalkable) walkable =
      muster_walkable_build (self->surfaces, &walker, region, cancellable, error);
    g_autoptr (GArray) found = NULL;
    gboolean is_misled = FALSE;

    if (walkable == NULL)
      return NULL;
    found = search_on (self, walkable, &is_misled);
    /* Voxels take a step that is a little too high, or a gap that is a little too narrow. */
    if (found == NULL && is_misled && muster_walker_equal (&walker, self->walker)) {
      walker.step *= CAUTION;
      walker.height /= CAUTION;
      walker.radius += muster_walkable_get_grain (walkable);
      continue;
    }
    if (found != NULL && (best == NULL || measure (self, found) < measure (self, best))) {
      g_clear_pointer (&best, g_array_unref);
      best = g_steal_pointer (&found);
    }
    /* A way that leaves the region is at least this long. */
    if (best != NULL && (is_all || measure (self, best) <= hypot (direct, 2 * margin)))
      return g_steal_pointer (&best);
    if (is_all) {
      fail_without_way (self, walkable, error);
      return NULL;
    }
    margin *= WIDENING;
  }
}

static gboolean
is_off_the_scene (const MusterSurfaces *surfaces, MusterPoint point)
{
  return !muster_surfaces_find_ground (surfaces, point, &point.y);
}

static gboolean
is_inside (const MusterSurfaces *surfaces, MusterPoint point)
{
  const MusterPoint body = muster_point_step (point, MUSTER_UP, MUSTER_GROUND_TOLERANCE);
  g_autoptr (GArray) parts = muster_surfaces_list_inside (
    surfaces, body, muster_point_add (body, (MusterPoint){ .x = PROBE }), &(gint64){ G_MAXINT64 });

  return parts->len > 0;
}

/* Where the scene has a floor or a roof of its own, the check takes that for the ground or for
 * the top of something solid. A low ceiling in @solid keeps @walker out of all such places. */
static void
close_off_scene (MusterSolid *solid, const MusterSurfaces *surfaces, const MusterWalker *walker,
                 GCancellable *cancellable)
{
  const MusterSolid *scene = muster_surfaces_get_solid (surfaces);

  for (guint i = 0; i < scene->triangles->len && !g_cancellable_is_cancelled (cancellable); i++) {
    const guint32 first = solid->vertices->len;
    MusterPoint corners[3], middle = { 0 };

    if (muster_solid_get_normal (scene, i).y <= 0)
      continue;
    for (guint k = 0; k < 3; k++) {
      corners[k] = muster_solid_get_corner (scene, i, k);
      corners[k].y = 0;
      middle = muster_point_step (middle, corners[k], 1.0 / 3);
    }
    if (is_off_the_scene (surfaces, middle) && !is_inside (surfaces, middle))
      continue;
    for (guint k = 0; k < 3; k++)
      muster_solid_add_vertex (
        solid, muster_point_step (corners[k], MUSTER_UP, LOW_CEILING * walker->height));
    g_array_append_vals (solid->triangles, &(MusterTriangle){ { first, first + 2, first + 1 } }, 1);
  }
}

/* A scene may have buildings and no terrain, which then lies at a height of 0, as it does for the
 * check. Returns: (transfer full): @surfaces with a floor there. */
static MusterSurfaces *
add_terrain (const MusterSurfaces *surfaces, const MusterWayRequest *request,
             GCancellable *cancellable)
{
  const MusterSolid *scene = muster_surfaces_get_solid (surfaces);
  const MusterBox box = muster_box_grow (
    muster_box_include (muster_box_include (scene->bounds, request->from), request->to),
    FIRST_MARGIN + 4 * request->walker.radius);
  const MusterTriangle halves[] = { { { 0, 1, 3 } }, { { 0, 3, 2 } } };
  g_autoptr (MusterSolid) solid = muster_solid_new ();

  for (guint i = 0; i < 4; i++)
    muster_solid_add_vertex (solid, (MusterPoint){ .x = i < 2 ? box.min.x : box.max.x,
                                                   .z = i % 2 == 0 ? box.min.z : box.max.z });
  g_array_append_vals (solid->triangles, halves, G_N_ELEMENTS (halves));
  close_off_scene (solid, surfaces, &request->walker, cancellable);
  return muster_solid_add_placed (solid, scene, &MUSTER_UNPLACED) ? muster_surfaces_new (solid)
                                                                  : muster_surfaces_ref (surfaces);
}

GArray *
muster_way_find (const MusterSurfaces *surfaces, const MusterWayRequest *request,
                 GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) ends = g_array_new (FALSE, FALSE, sizeof (MusterPoint));
  g_autoptr (GArray) no_bends = g_array_new (FALSE, FALSE, sizeof (MusterPoint));
  Search self = {
    .surfaces = surfaces, .walker = &request->walker, .start = request->from, .ends = ends
  };
  g_autoptr (MusterSurfaces) with_terrain = NULL;
  GArray *straight;

  if (surfaces == NULL || muster_surfaces_get_solid (surfaces)->triangles->len == 0) {
    muster_fail (error, MUSTER_ERROR_REFUSED, _ ("There is no scene with meshes to find a way in"));
    return NULL;
  }
  if (muster_point_distance (request->from, request->to) > LONGEST_LEG) {
    muster_fail (error, MUSTER_ERROR_LIMIT,
                 _ ("The leg is too long to find a way for: the limit is 10 km"));
    return NULL;
  }
  if (is_off_the_scene (surfaces, request->from) && is_off_the_scene (surfaces, request->to)) {
    with_terrain = add_terrain (surfaces, request, cancellable);
    self.surfaces = with_terrain;
  }
  if (g_cancellable_set_error_if_cancelled (cancellable, error) ||
      !find_ends (&self, request, error))
    return NULL;
  straight = follow_bends (&self, no_bends, g_array_index (ends, MusterPoint, 0), 0);
  return straight != NULL ? straight : search_ever_wider (&self, cancellable, error);
}
