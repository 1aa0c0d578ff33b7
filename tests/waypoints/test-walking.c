/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Legs and routes among random boxes and ramps, judged by plain geometry on the plan. The yards
 * are seeded. */

#include <math.h>

#include "muster-corridor.h"
#include "muster-error.h"
#include "muster-wayfinding.h"

#define N_YARDS 12
#define N_OBSTACLES 9
#define N_LEGS 200
#define N_ROUTES 4
#define HALF_YARD 16.0
/* In metres: a leg that misses its radius by less is not judged. */
#define DOUBT 0.01
/* The shortest way rounds each corner in this many bends. */
#define N_BENDS 3

/* Its own axes are X across and Z along it, and a ramp rises towards +Z. */
typedef struct {
  MusterPoint middle;
  double turn, width, length, height;
  gboolean is_ramp;
} Obstacle;

typedef struct {
  Obstacle obstacles[N_OBSTACLES];
  MusterWalker walker;
  MusterSurfaces *surfaces;
} Yard;

static void
yard_clear (Yard *self)
{
  muster_surfaces_unref (self->surfaces);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Yard, yard_clear)

/* @along goes from 0 to 1, and @side from -1 to 1. */
static MusterPoint
locate (const Obstacle *self, double side, double along)
{
  const double x = side * self->width / 2, z = (along - 0.5) * self->length;

  return (MusterPoint){ self->middle.x + x * cos (self->turn) + z * sin (self->turn),
                        self->is_ramp ? along * self->height : self->height,
                        self->middle.z - x * sin (self->turn) + z * cos (self->turn) };
}

/* Fills @corners with the part that is higher than @height, anticlockwise from its low end. Returns
 * FALSE if there is none. */
static gboolean
outline (const Obstacle *self, double height, MusterPoint *corners)
{
  const double start = self->is_ramp && self->height > 0 ? height / self->height : 0;

  corners[0] = locate (self, -1, start);
  corners[1] = locate (self, -1, 1);
  corners[2] = locate (self, 1, 1);
  corners[3] = locate (self, 1, start);
  return self->height > height;
}

static void
add_quad (MusterSolid *solid, const MusterPoint *corners)
{
  const guint32 first = solid->vertices->len;
  const MusterTriangle halves[] = { { { first, first + 1, first + 2 } },
                                    { { first, first + 2, first + 3 } } };

  for (guint i = 0; i < 4; i++)
    muster_solid_add_vertex (solid, corners[i]);
  g_array_append_vals (solid->triangles, halves, 2);
}

static void
add_obstacle (MusterSolid *solid, const Obstacle *obstacle)
{
  MusterPoint top[4];

  outline (obstacle, 0, top);
  add_quad (solid, top);
  for (guint i = 0; obstacle->height > 0 && i < 4; i++) {
    const MusterPoint a = top[i], b = top[(i + 1) % 4];

    add_quad (solid, (MusterPoint[]){ { a.x, 0, a.z }, { b.x, 0, b.z }, b, a });
  }
}

/* Each obstacle has a square of its own. A few are kerbs, which are stepped over. */
static Yard
make_yard (GRand *chance)
{
  g_autoptr (MusterSolid) solid = muster_solid_new ();
  Yard self = { .walker = MUSTER_USUAL_WALKER };

  self.walker.radius = g_rand_double_range (chance, 0.2, 0.7);
  add_obstacle (solid, &(Obstacle){ .width = 2 * HALF_YARD + 4, .length = 2 * HALF_YARD + 4 });
  for (int i = 0; i < N_OBSTACLES; i++) {
    const int kind = g_rand_int_range (chance, 0, 6), row = i / 3;
    Obstacle *obstacle = &self.obstacles[i];

    *obstacle =
      (Obstacle){ .middle = { .x = (i % 3 - 1) * 10, .z = (row - 1) * 10 }, .is_ramp = kind < 2 };
    obstacle->turn = g_rand_double_range (chance, 0, 2 * G_PI);
    obstacle->width = g_rand_double_range (chance, obstacle->is_ramp ? 2.5 : 0.1, 4);
    obstacle->length = g_rand_double_range (chance, 4, 7);
    obstacle->height = kind == 2 ? 0.2 : g_rand_double_range (chance, 1, 2.5);
    add_obstacle (solid, obstacle);
  }
  self.surfaces = muster_surfaces_new (solid);
  return self;
}

static double
cross (MusterPoint a, MusterPoint b, MusterPoint point)
{
  return (b.z - a.z) * (point.x - a.x) - (b.x - a.x) * (point.z - a.z);
}

static double
measure_to_line (MusterPoint point, MusterPoint a, MusterPoint b)
{
  const double dx = b.x - a.x, dz = b.z - a.z,
               share = fmin (
                 fmax (((point.x - a.x) * dx + (point.z - a.z) * dz) / (dx * dx + dz * dz), 0), 1);

  return hypot (a.x + share * dx - point.x, a.z + share * dz - point.z);
}

static double
measure_between (MusterPoint from, MusterPoint to, MusterPoint a, MusterPoint b)
{
  if (cross (a, b, from) * cross (a, b, to) < 0 && cross (from, to, a) * cross (from, to, b) < 0)
    return 0;
  return fmin (fmin (measure_to_line (from, a, b), measure_to_line (to, a, b)),
               fmin (measure_to_line (a, from, to), measure_to_line (b, from, to)));
}

/* Returns how near a leg comes to a wall that is higher than a step. A ramp has none at its foot.
 */
static double
measure_clearance (const Yard *self, MusterPoint from, MusterPoint to)
{
  double least = INFINITY;
  MusterPoint corners[4];

  for (guint i = 0; i < N_OBSTACLES; i++) {
    if (!outline (&self->obstacles[i], self->walker.step, corners))
      continue;
    for (guint side = 0; side < (self->obstacles[i].is_ramp ? 3 : 4); side++)
      least = fmin (least, measure_between (from, to, corners[side], corners[(side + 1) % 4]));
  }
  return least;
}

/* Returns a place on the floor, at least @margin from all that stands on it. */
static MusterPoint
pick_place (const Yard *self, GRand *chance, double margin)
{
  for (;;) {
    MusterPoint place = { .x = g_rand_double_range (chance, -HALF_YARD, HALF_YARD) }, corners[4];
    gboolean is_free = TRUE;

    place.z = g_rand_double_range (chance, -HALF_YARD, HALF_YARD);
    for (guint i = 0; i < N_OBSTACLES; i++) {
      gboolean is_inside = outline (&self->obstacles[i], 0, corners);

      for (guint side = 0; side < 4; side++) {
        is_inside &= cross (corners[side], corners[(side + 1) % 4], place) > 0;
        is_free &= measure_to_line (place, corners[side], corners[(side + 1) % 4]) > margin;
      }
      is_free &= !is_inside;
    }
    if (is_free)
      return place;
  }
}

static void
test_exactly_the_legs_at_walls_are_named (void)
{
  g_autoptr (GRand) chance = g_rand_new_with_seed (32);
  guint n_clear = 0, n_grazing = 0, n_crossing = 0;

  for (guint i = 0; i < N_YARDS; i++) {
    g_auto (Yard) yard = make_yard (chance);
    g_autoptr (MusterCorridor) corridor = muster_corridor_new (yard.surfaces);

    for (guint leg = 0; leg < N_LEGS; leg++) {
      const MusterPoint from = pick_place (&yard, chance, 0.05),
                        to = pick_place (&yard, chance, 0.05);
      const double clearance = measure_clearance (&yard, from, to);
      MusterWallContact contact;
      MusterPoint place;
      double height;

      if (fabs (clearance - yard.walker.radius) < DOUBT)
        continue;
      muster_corridor_lay (corridor, &yard.walker, from, to);
      if (muster_corridor_find_wall (corridor, &contact) != (clearance < yard.walker.radius))
        g_error ("Leg %u of yard %u is misjudged: it is %g m from a wall, with a radius of %g m",
                 leg, i, clearance, yard.walker.radius);
      if (clearance < yard.walker.radius) {
        g_assert_cmpfloat (contact.distance, <=, clearance + DOUBT);
        g_assert_cmpfloat (measure_to_line (contact.place, from, to), <, DOUBT);
        *(clearance > 0 ? &n_grazing : &n_crossing) += 1;
      } else {
        g_assert_false (muster_corridor_find_gap (corridor, &place, &height));
        g_assert_false (muster_corridor_find_inside (corridor, &place));
        n_clear++;
      }
    }
  }
  g_assert_cmpuint (MIN (n_clear, MIN (n_grazing, n_crossing)), >, 100);
}

/* Returns: (transfer full): of MusterPoint: @from, @to, and the places where a way can bend. */
static GArray *
list_bends (const Yard *self, MusterPoint from, MusterPoint to)
{
  GArray *bends = g_array_new (FALSE, FALSE, sizeof (MusterPoint));
  const double half_bend = G_PI / 4 / N_BENDS, reach = self->walker.radius / cos (half_bend);
  MusterPoint corners[4];

  g_array_append_vals (bends, (MusterPoint[]){ from, to }, 2);
  for (guint i = 0; i < N_OBSTACLES; i++) {
    for (guint n = 0; outline (&self->obstacles[i], self->walker.step, corners) && n < 4 * N_BENDS;
         n++) {
      const double angle = self->obstacles[i].turn + G_PI + (2 * n + 1) * half_bend;
      const MusterPoint corner = corners[n / N_BENDS];

      g_array_append_vals (
        bends,
        &(MusterPoint){ .x = corner.x + reach * sin (angle), .z = corner.z + reach * cos (angle) },
        1);
    }
  }
  return bends;
}

/* This is Dijkstra's search among the bends that see each other. */
static double
measure_shortest (const Yard *self, MusterPoint from, MusterPoint to)
{
  g_autoptr (GArray) bends = list_bends (self, from, to);
  const MusterPoint *points = (const MusterPoint *) (gpointer) bends->data;
  double lengths[2 + 4 * N_BENDS * N_OBSTACLES];
  gboolean is_done[G_N_ELEMENTS (lengths)] = { 0 };

  for (guint i = 0; i < G_N_ELEMENTS (lengths); i++)
    lengths[i] = i > 0 ? HUGE_VAL : 0;
  for (guint at = 0, next = 1; at != 1; at = next, next = 1) {
    is_done[at] = TRUE;
    for (guint i = 1; i < bends->len; i++) {
      const double length = lengths[at] + muster_point_distance (points[at], points[i]);

      if (length < lengths[i] &&
          measure_clearance (self, points[at], points[i]) > self->walker.radius - 1e-6)
        lengths[i] = length;
      if (!is_done[i] && lengths[i] < lengths[next])
        next = i;
    }
  }
  return lengths[1];
}

/* Returns the length of the way, all of which must pass the check. */
static double
walk (const Yard *yard, MusterPoint from, MusterPoint to)
{
  g_autoptr (MusterCorridor) corridor = muster_corridor_new (yard->surfaces);
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) way =
    muster_way_find (yard->surfaces, &(MusterWayRequest){ yard->walker, from, to }, NULL, &error);
  MusterWallContact contact;
  MusterPoint place;
  double length = 0, height;

  g_assert_no_error (error);
  g_assert_cmpuint (way->len, <=, 16);
  for (guint i = 0; i < way->len; i++) {
    const MusterPoint next = g_array_index (way, MusterPoint, i);

    muster_corridor_lay (corridor, &yard->walker, from, next);
    g_assert_false (muster_corridor_find_wall (corridor, &contact));
    g_assert_false (muster_corridor_find_gap (corridor, &place, &height));
    if (from.y == 0 && next.y == 0)
      g_assert_cmpfloat (measure_clearance (yard, from, next), >, yard->walker.radius - DOUBT);
    length += muster_point_distance (from, next);
    from = next;
  }
  g_assert_cmpfloat (muster_point_distance (from, to), <, DOUBT);
  return length;
}

static void
test_routes_are_clear_and_short (void)
{
  g_autoptr (GRand) chance = g_rand_new_with_seed (33);
  double sum = 0;

  for (guint i = 0; i < N_YARDS; i++) {
    g_auto (Yard) yard = make_yard (chance);

    for (guint n = 0; n < N_ROUTES;) {
      const MusterPoint from = pick_place (&yard, chance, yard.walker.radius + DOUBT),
                        to = pick_place (&yard, chance, yard.walker.radius + DOUBT);
      double ratio;

      if (measure_clearance (&yard, from, to) > 0)
        continue;
      ratio = walk (&yard, from, to) / measure_shortest (&yard, from, to);
      g_assert_cmpfloat (ratio, >, 0.97);
      sum += ratio;
      n++;
    }
  }
  g_test_message ("Routes are %.4f times the shortest", sum / (N_YARDS * N_ROUTES));
  g_assert_cmpfloat (sum / (N_YARDS * N_ROUTES), <=, 1.1);
}

static void
test_routes_go_up_ramps_but_not_onto_boxes (void)
{
  g_autoptr (GRand) chance = g_rand_new_with_seed (34);
  guint n_ramps = 0, n_boxes = 0;

  for (guint i = 0; i < 2; i++) {
    g_auto (Yard) yard = make_yard (chance);

    for (const Obstacle *obstacle = yard.obstacles; obstacle < yard.obstacles + N_OBSTACLES;
         obstacle++) {
      const MusterPoint from = pick_place (&yard, chance, 1), top = locate (obstacle, 0, 0.75);
      g_autoptr (GError) error = NULL;

      if (obstacle->is_ramp) {
        g_assert_cmpfloat (walk (&yard, from, top), >, obstacle->length / 3);
        n_ramps++;
      } else if (obstacle->height > 1 && obstacle->width > 2) {
        g_assert_null (muster_way_find (
          yard.surfaces, &(MusterWayRequest){ yard.walker, from, top }, NULL, &error));
        g_assert_error (error, MUSTER_ERROR, MUSTER_ERROR_REFUSED);
        n_boxes++;
      }
    }
  }
  g_assert_cmpuint (MIN (n_ramps, n_boxes), >, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/walking/exactly-the-legs-at-walls", test_exactly_the_legs_at_walls_are_named);
  g_test_add_func ("/walking/routes-are-clear-and-short", test_routes_are_clear_and_short);
  g_test_add_func ("/walking/ramps-but-not-boxes", test_routes_go_up_ramps_but_not_onto_boxes);
  return g_test_run ();
}
