/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-surfaces.h"

#include <stdlib.h>

#define LEAF_SIZE 8
#define BITS_PER_AXIS 16
/* Triangles grow by this fraction of their size, so that a ray through an edge hits both sides. */
#define EDGE_SLACK 1e-9
/* In metres: surfaces that are nearer than this touch. */
#define TOUCHING 1e-3
/* A floor's normal has at least this Y component, which allows slopes of up to about 70°. */
#define MIN_FLOOR_NORMAL 0.35
/* A line is moved by this odd little step, since one along round coordinates would often pass
 * through an edge, and count both of its triangles. */
#define OFF_THE_EDGES ((MusterPoint){ 1.37e-5, 0.71e-5, 2.93e-5 })

struct _MusterSurfaces {
  MusterSolid *solid;
  guint64 *order;   /* curve position << 32 | triangle, sorted to keep neighbours together */
  guint n_leaves;   /* a power of two */
  MusterBox *boxes; /* box 1 holds all, and box n holds boxes 2n and 2n + 1 */
};

typedef struct {
  double distance; /* in lengths of the ray's direction; below 0 behind its origin */
  double upness;   /* the Y component of the normal */
  gboolean enters; /* the ray meets the triangle's front */
} Hit;

typedef struct {
  MusterRay ray;
  double start, end; /* the distances between which hits are sought */
  GArray *hits;
  gint64 n_tests;
} Search;

/* Returns the triangle's position on a Z-order curve, which interleaves the bits of X and Z. Scenes
 * are wide and flat, so Y would help little. */
static guint64
find_place_on_curve (const MusterSolid *solid, guint triangle)
{
  const MusterPoint size = muster_point_subtract (solid->bounds.max, solid->bounds.min);
  const MusterPoint at =
    muster_point_subtract (muster_solid_get_corner (solid, triangle, 0), solid->bounds.min);
  const double factor = ((1 << BITS_PER_AXIS) - 1) / fmax (fmax (size.x, size.z), TOUCHING);
  const guint64 x = (guint64) (at.x * factor), z = (guint64) (at.z * factor);
  guint64 place = 0;

  for (guint bit = 0; bit < BITS_PER_AXIS; bit++)
    place |= (x >> bit & 1) << 2 * bit | (z >> bit & 1) << (2 * bit + 1);
  return place;
}

static int
compare_order (const void *a, const void *b)
{
  return (*(const guint64 *) a > *(const guint64 *) b) -
         (*(const guint64 *) a < *(const guint64 *) b);
}

/* Narrows [*@enter, *@leave] to where a line is between @min and @max on one axis. Returns FALSE if
 * nothing is left. */
static gboolean
clip_axis (double origin, double direction, double min, double max, double *enter, double *leave)
{
  const double first = (min - TOUCHING - origin), second = (max + TOUCHING - origin);

  if (direction == 0)
    return first <= 0 && second >= 0;
  *enter = fmax (*enter, fmin (first / direction, second / direction));
  *leave = fmin (*leave, fmax (first / direction, second / direction));
  return *enter <= *leave;
}

static gboolean
meets_box (const Search *search, MusterBox box)
{
  const MusterRay ray = search->ray;
  double enter = search->start, leave = search->end;

  return !muster_box_is_empty (box) &&
         clip_axis (ray.origin.x, ray.direction.x, box.min.x, box.max.x, &enter, &leave) &&
         clip_axis (ray.origin.z, ray.direction.z, box.min.z, box.max.z, &enter, &leave) &&
         clip_axis (ray.origin.y, ray.direction.y, box.min.y, box.max.y, &enter, &leave);
}

/* Adds a hit if the line of @ray crosses @triangle, by the method of Möller and Trumbore. */
static void
try_triangle (const MusterSolid *solid, guint triangle, MusterRay ray, GArray *hits)
{
  const MusterPoint corner = muster_solid_get_corner (solid, triangle, 0);
  const MusterPoint first =
    muster_point_subtract (muster_solid_get_corner (solid, triangle, 1), corner);
  const MusterPoint second =
    muster_point_subtract (muster_solid_get_corner (solid, triangle, 2), corner);
  const MusterPoint offset = muster_point_subtract (ray.origin, corner);
  const MusterPoint across = muster_point_cross (ray.direction, second);
  const MusterPoint along = muster_point_cross (offset, first);
  const double volume = muster_point_dot (first, across);
  double u, v;

  if (volume == 0)
    return;
  u = muster_point_dot (offset, across) / volume;
  v = muster_point_dot (ray.direction, along) / volume;
  if (u >= -EDGE_SLACK && v >= -EDGE_SLACK && u + v <= 1 + EDGE_SLACK) {
    const Hit hit = { .distance = muster_point_dot (second, along) / volume,
                      .upness = muster_solid_get_normal (solid, triangle).y,
                      .enters = volume > 0 };

    g_array_append_val (hits, hit);
  }
}

static void
collect_hits (const MusterSurfaces *self, guint box, Search *search)
{
  search->n_tests++;
  if (!meets_box (search, self->boxes[box]))
    return;
  if (box < self->n_leaves) {
    collect_hits (self, 2 * box, search);
    collect_hits (self, 2 * box + 1, search);
    return;
  }
  search->n_tests += LEAF_SIZE;
  for (guint i = (box - self->n_leaves) * LEAF_SIZE,
             end = MIN (i + LEAF_SIZE, self->solid->triangles->len);
       i < end; i++)
    try_triangle (self->solid, (guint32) self->order[i], search->ray, search->hits);
}

/* A strip of the plan, with its box and a vector of length 1 across it. */
typedef struct {
  MusterBox box;
  MusterPoint middle, across;
  double reach;
  GArray *triangles;
} Strip;

static void
collect_near (const MusterSurfaces *self, guint position, const Strip *strip)
{
  const MusterBox *box = &self->boxes[position];

  if (box->min.x > strip->box.max.x || box->max.x < strip->box.min.x ||
      box->min.z > strip->box.max.z || box->max.z < strip->box.min.z ||
      fabs (muster_point_dot (muster_point_subtract (muster_box_get_middle (*box), strip->middle),
                              strip->across)) >
        strip->reach + (fabs (strip->across.x) * (box->max.x - box->min.x) +
                        fabs (strip->across.z) * (box->max.z - box->min.z)) /
                         2)
    return;
  if (position < self->n_leaves) {
    collect_near (self, 2 * position, strip);
    collect_near (self, 2 * position + 1, strip);
  } else {
    const guint first = (position - self->n_leaves) * LEAF_SIZE,
                count = MIN (LEAF_SIZE, self->solid->triangles->len - first);
    guint32 triangles[LEAF_SIZE];

    for (guint i = 0; i < count; i++)
      triangles[i] = (guint32) self->order[first + i];
    g_array_append_vals (strip->triangles, triangles, count);
  }
}

/* Returns: (transfer full): of Hit, along the whole line of @ray and in no order. */
static GArray *
list_hits (const MusterSurfaces *self, MusterRay ray)
{
  Search search = { .ray = ray,
                    .start = -INFINITY,
                    .end = INFINITY,
                    .hits = g_array_new (FALSE, FALSE, sizeof (Hit)) };

  collect_hits (self, 1, &search);
  return search.hits;
}

/* Sorts hits along their ray. Where two faces touch, the one that is entered comes first, so that
 * a sheet with two sides encloses nothing. */
static int
compare_crossings (gconstpointer a, gconstpointer b)
{
  const Hit *left = a, *right = b;
  const double difference = (left->distance - (left->enters ? TOUCHING : 0)) -
                            (right->distance - (right->enters ? TOUCHING : 0));

  return (difference > 0) - (difference < 0);
}

/* Returns: (transfer full): of Hit, in order: at least those from @start to @end along @ray, whose
 * direction has length 1. */
static GArray *
list_crossings (const MusterSurfaces *self, MusterRay ray, double start, double end,
                gint64 *tests_left)
{
  Search search = {
    .ray = ray, .start = start, .end = end, .hits = g_array_new (FALSE, FALSE, sizeof (Hit))
  };

  collect_hits (self, 1, &search);
  *tests_left -= search.n_tests;
  g_array_sort (search.hits, compare_crossings);
  return search.hits;
}

typedef enum {
  COVER_NONE,        /* whatever is overhead has an underside, as a bridge has */
  COVER_OVER_FLOOR,  /* the place is in a block, or else under a roof that has only one side */
  COVER_UNDERGROUND, /* there is no floor below the place either */
} Cover;

/* Finds out whether the way up from @place leaves more of the solid than it enters. */
static Cover
find_cover (const MusterSurfaces *self, MusterPoint place, gint64 *tests_left)
{
  g_autoptr (GArray) hits =
    list_crossings (self, (MusterRay){ place, MUSTER_UP }, -INFINITY, INFINITY, tests_left);
  gboolean has_floor = FALSE;
  int depth = 0;

  for (guint i = 0; i < hits->len && depth >= 0; i++) {
    const Hit hit = g_array_index (hits, Hit, i);

    if (hit.distance <= 0)
      has_floor |= !hit.enters;
    else
      depth += hit.enters ? 1 : -1;
  }
  if (depth >= 0)
    return COVER_NONE;
  return has_floor ? COVER_OVER_FLOOR : COVER_UNDERGROUND;
}

/* Most lines cross nothing and have nothing overhead, which takes few tests to find out. */
static gboolean
is_in_the_open (const MusterSurfaces *self, MusterRay ray, double length, gint64 *tests_left)
{
  g_autoptr (GArray) hits = list_crossings (self, ray, 0, length, tests_left);

  for (guint i = 0; i < hits->len; i++) {
    const double distance = g_array_index (hits, Hit, i).distance;

    if (distance >= 0 && distance <= length)
      return FALSE;
  }
  return find_cover (self, muster_point_step (ray.origin, ray.direction, length / 2), tests_left) ==
         COVER_NONE;
}

/* Adds @part to @parts, or extends the last of them if it ends within @gap of @part. */
static void
add_part (GArray *parts, MusterLinePart part, double gap)
{
  MusterLinePart *last =
    parts->len > 0 ? &g_array_index (parts, MusterLinePart, parts->len - 1) : NULL;

  if (last != NULL && part.start - last->end <= gap)
    last->end = part.end;
  else
    g_array_append_val (parts, part);
}

/* Sorts hits from the bottom up. Where one block rests on another, the lower one's top comes
 * first. */
static int
compare_heights (gconstpointer a, gconstpointer b)
{
  const Hit *left = a, *right = b;
  const double difference = (left->distance + (left->upness < 0 ? TOUCHING : 0)) -
                            (right->distance + (right->upness < 0 ? TOUCHING : 0));

  return (difference > 0) - (difference < 0);
}

static void
surfaces_clear (gpointer data)
{
  MusterSurfaces *self = data;

  muster_solid_unref (self->solid);
  g_free (self->order);
  g_free (self->boxes);
}

MusterSurfaces *
muster_surfaces_new (const MusterSolid *solid)
{
  MusterSurfaces *self = g_atomic_rc_box_new (MusterSurfaces);
  const guint count = solid->triangles->len;

  self->solid = muster_solid_ref (solid);
  self->order = g_new (guint64, MAX (count, 1));
  for (guint i = 0; i < count; i++)
    self->order[i] = find_place_on_curve (solid, i) << 32 | i;
  qsort (self->order, count, sizeof *self->order, compare_order);

  self->n_leaves = 1U << g_bit_storage (count / LEAF_SIZE);
  self->boxes = g_new (MusterBox, 2 * self->n_leaves);
  for (guint i = 0; i < self->n_leaves; i++)
    self->boxes[self->n_leaves + i] = MUSTER_EMPTY_BOX;
  for (guint i = 0; i < count; i++) {
    MusterBox *leaf = &self->boxes[self->n_leaves + i / LEAF_SIZE];

    for (guint corner = 0; corner < 3; corner++)
      *leaf = muster_box_include (
        *leaf, muster_solid_get_corner (solid, (guint32) self->order[i], corner));
  }
  for (guint i = self->n_leaves - 1; i > 0; i--)
    self->boxes[i] = muster_box_join (self->boxes[2 * i], self->boxes[2 * i + 1]);
  return self;
}

MusterSurfaces *
muster_surfaces_ref (const MusterSurfaces *self)
{
  return g_atomic_rc_box_acquire ((gpointer) self);
}

void
muster_surfaces_unref (MusterSurfaces *self)
{
  g_atomic_rc_box_release_full (self, surfaces_clear);
}

const MusterSolid *
muster_surfaces_get_solid (const MusterSurfaces *self)
{
  return self->solid;
}

void
muster_surfaces_list_near (const MusterSurfaces *self, MusterPoint from, MusterPoint to,
                           double reach, GArray *triangles)
{
  const MusterBox box = { muster_point_min (from, to), muster_point_max (from, to) };

  collect_near (self, 1,
                &(Strip){ .box = muster_box_grow (box, reach + TOUCHING),
                          .middle = muster_box_get_middle (box),
                          .across = muster_point_normalize (
                            (MusterPoint){ .x = to.z - from.z, .z = from.x - to.x }),
                          .reach = reach + TOUCHING,
                          .triangles = triangles });
}

gboolean
muster_surfaces_find_floor (const MusterSurfaces *self, MusterRay ray, MusterPoint *place)
{
  g_autoptr (GArray) hits = list_hits (self, ray);
  double nearest = INFINITY;

  for (guint i = 0; i < hits->len; i++) {
    const Hit hit = g_array_index (hits, Hit, i);

    if (hit.distance > 0 && hit.upness >= MIN_FLOOR_NORMAL)
      nearest = fmin (nearest, hit.distance);
  }
  if (isinf (nearest))
    return FALSE;
  *place = muster_point_step (ray.origin, ray.direction, nearest);
  return TRUE;
}

double
muster_surfaces_find_below (const MusterSurfaces *self, MusterPoint place, double least_upness)
{
  g_autoptr (GArray) hits =
    list_hits (self, (MusterRay){ .origin = place, .direction = MUSTER_UP });
  double highest = -INFINITY;

  for (guint i = 0; i < hits->len; i++) {
    const Hit hit = g_array_index (hits, Hit, i);

    if (hit.distance <= TOUCHING && hit.upness > least_upness)
      highest = fmax (highest, hit.distance);
  }
  return place.y + highest;
}

gboolean
muster_surfaces_find_ground (const MusterSurfaces *self, MusterPoint place, double *height)
{
  g_autoptr (GArray) hits =
    list_hits (self, (MusterRay){ .origin = place, .direction = MUSTER_UP });
  /* A place below the whole scene counts as buried. Any other place under a ceiling is in open
   * air. */
  const gboolean is_below_all = place.y < self->solid->bounds.min.y;
  double ground = NAN;

  g_array_sort (hits, compare_heights);
  for (guint i = 0; i < hits->len; i++) {
    const Hit hit = g_array_index (hits, Hit, i);

    if (hit.upness > 0)
      ground = hit.distance;
    else if (hit.distance > TOUCHING &&
             (isnan (ground) ? !is_below_all : hit.distance > ground + TOUCHING))
      break;
  }
  if (isnan (ground))
    return FALSE;
  *height = place.y + ground;
  return TRUE;
}

/* Real scenes are not watertight, so no single ray is trusted. A piece of the line between two
 * hits is inside if the backs of faces bound it at both ends, or if the way up agrees with one. */
GArray *
muster_surfaces_list_inside (const MusterSurfaces *self, MusterPoint from, MusterPoint to,
                             gint64 *tests_left)
{
  const double length = muster_point_distance (from, to);
  const MusterRay ray = { muster_point_add (from, OFF_THE_EDGES),
                          muster_point_normalize (muster_point_subtract (to, from)) };
  GArray *parts = g_array_new (FALSE, FALSE, sizeof (MusterLinePart));
  g_autoptr (GArray) hits = NULL;
  Hit before = { .distance = -INFINITY };
  int depth = 0;

  if (length <= TOUCHING || is_in_the_open (self, ray, length, tests_left))
    return parts;
  hits = list_crossings (self, ray, -INFINITY, INFINITY, tests_left);
  g_array_append_vals (hits, &(Hit){ .distance = INFINITY, .enters = TRUE }, 1);
  for (guint i = 0; i<hits->len && * tests_left> 0; i++) {
    const Hit after = g_array_index (hits, Hit, i);
    const double start = fmax (before.distance, 0), end = fmin (after.distance, length);
    gboolean is_inside = end - start > TOUCHING;

    if (is_inside && (!before.enters || after.enters)) {
      const Cover cover = find_cover (
        self, muster_point_step (ray.origin, ray.direction, (start + end) / 2), tests_left);

      is_inside =
        cover == COVER_UNDERGROUND || (cover == COVER_OVER_FLOOR && (depth > 0 || !after.enters));
    }
    if (is_inside)
      add_part (parts, (MusterLinePart){ start / length, end / length }, 2 * TOUCHING / length);
    depth = after.enters ? depth + 1 : MAX (depth - 1, 0);
    before = after;
  }
  return parts;
}
