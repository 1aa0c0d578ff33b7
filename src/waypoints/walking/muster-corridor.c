/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The work is done in the leg's own axes: X runs along it on the plan, Z to its side, and Y is the
 * height above its start. */

#include "muster-corridor.h"

#include "muster-polygon.h"

/* In metres. Coordinates are written to the millimetre, so a difference of less means nothing. */
#define EXACTNESS 1e-3
/* In metres: a wall that ends this little above the feet is the side of what they stand on. */
#define SOLE 0.02
/* In metres: a crack in the ground that is no wider is stepped over. */
#define WIDEST_CRACK 0.1
/* A leg that is steeper is a lift, which sweeps an upright shaft. */
#define STEEPEST_GRADE 3
/* Each round end of the corridor is cut as a polygon with this many sides. */
#define END_SIDES 12
/* The search within solids may take this many tests for one leg. */
#define MAX_INSIDE_TESTS 100000

typedef struct {
  MusterPoint corners[3];
  MusterPoint normal; /* in the scene's axes */
} Face;

/* A Slice is the line in which the upright plane of the leg cuts a face. */
typedef struct {
  double start, end;               /* X */
  double start_height, end_height; /* above the leg */
  gboolean is_ceiling;
} Slice;

struct _MusterCorridor {
  const MusterSurfaces *surfaces;
  MusterWalker walker;
  double least_upness;
  MusterPoint from, along; /* the second is level, and of length 1 */
  double length, rise;
  double grade;      /* 0 for a lift */
  GArray *triangles; /* of guint32 */
  GArray *walls;     /* of Face */
  GArray *slices;    /* of Slice */
  GArray *covered;   /* of MusterLinePart, in metres: where the leg is near the ground */
};

static MusterPoint
to_leg (const MusterCorridor *self, MusterPoint point)
{
  const MusterPoint offset = muster_point_subtract (point, self->from);

  return (MusterPoint){ offset.x * self->along.x + offset.z * self->along.z, offset.y,
                        offset.z * self->along.x - offset.x * self->along.z };
}

static MusterPoint
to_scene (const MusterCorridor *self, MusterPoint point)
{
  return muster_point_add (
    self->from, (MusterPoint){ point.x * self->along.x - point.z * self->along.z, point.y,
                               point.x * self->along.z + point.z * self->along.x });
}

/* Returns the height of the feet at @x. For a lift, that is of its lower end. */
static double
get_feet (const MusterCorridor *self, double x)
{
  return self->grade != 0 ? self->grade * CLAMP (x, 0, self->length) : MIN (self->rise, 0);
}

/* Returns how far above the feet the walker reaches, which for a lift is to the top of its shaft.
 */
static double
get_reach (const MusterCorridor *self)
{
  return self->walker.height + (self->grade != 0 ? 0 : fabs (self->rise));
}

static MusterPoint
locate (const MusterCorridor *self, double x)
{
  return to_scene (self, (MusterPoint){ .x = CLAMP (x, 0, self->length), .y = get_feet (self, x) });
}

static double
get_height (const Slice *slice, double x)
{
  return slice->end > slice->start
           ? slice->start_height + (slice->end_height - slice->start_height) * (x - slice->start) /
                                     (slice->end - slice->start)
           : slice->start_height;
}

static gboolean
is_at (const Slice *slice, double x)
{
  return x >= slice->start - EXACTNESS && x <= slice->end + EXACTNESS;
}

static void
add_slice (MusterCorridor *self, const Face *face)
{
  MusterPoint first = { .x = INFINITY }, last = { .x = -INFINITY };
  Slice whole;

  for (guint i = 0; i < 3; i++) {
    const MusterPoint a = face->corners[i], b = face->corners[(i + 1) % 3];
    const MusterPoint point =
      fabs (a.z) <= EXACTNESS ? a : muster_point_blend (a, b, a.z / (a.z - b.z));

    if (fabs (a.z) > EXACTNESS && a.z * b.z >= 0)
      continue;
    first = point.x < first.x ? point : first;
    last = point.x > last.x ? point : last;
  }
  if (last.x < -EXACTNESS || first.x > self->length + EXACTNESS)
    return;
  whole = (Slice){ first.x, last.x, first.y, last.y };
  first.x = CLAMP (first.x, 0, self->length);
  last.x = CLAMP (last.x, 0, self->length);
  g_array_append_vals (
    self->slices,
    &(Slice){ .start = first.x,
              .end = last.x,
              .start_height = get_height (&whole, first.x) - get_feet (self, first.x),
              .end_height = get_height (&whole, last.x) - get_feet (self, last.x),
              .is_ceiling = face->normal.y < 0 },
    1);
}

static void
add_triangle (MusterCorridor *self, const MusterSolid *solid, guint triangle)
{
  const double radius = self->walker.radius + EXACTNESS;
  MusterBox box = MUSTER_EMPTY_BOX;
  Face face;

  for (guint i = 0; i < 3; i++) {
    face.corners[i] = to_leg (self, muster_solid_get_corner (solid, triangle, i));
    box = muster_box_include (box, face.corners[i]);
  }
  if (box.min.z > radius || box.max.z < -radius || box.max.x < -radius ||
      box.min.x > self->length + radius)
    return;
  face.normal = muster_solid_get_normal (solid, triangle);
  if (fabs (face.normal.y) > self->least_upness)
    add_slice (self, &face);
  else if (face.normal.x != 0 || face.normal.z != 0)
    g_array_append_val (self->walls, face);
}

/* Finds the @part of @slice, in metres, that is from @low to @high above the leg. */
static gboolean
clip_slice (const Slice *slice, double low, double high, MusterLinePart *part)
{
  const double climb = slice->end_height - slice->start_height, length = slice->end - slice->start;
  double first = 0, last = 1;

  if (MAX (slice->start_height, slice->end_height) < low ||
      MIN (slice->start_height, slice->end_height) > high)
    return FALSE;
  if (climb != 0) {
    first = fmax (((climb > 0 ? low : high) - slice->start_height) / climb, 0);
    last = fmin (((climb > 0 ? high : low) - slice->start_height) / climb, 1);
  }
  *part = (MusterLinePart){ slice->start + first * length, slice->start + last * length };
  return TRUE;
}

/* Returns the height above the leg of the highest ground at @x that is up to @highest, or else
 * -INFINITY. */
static double
find_ground (const MusterCorridor *self, double x, double highest)
{
  double ground = -INFINITY;

  for (guint i = 0; i < self->slices->len; i++) {
    const Slice *slice = &g_array_index (self->slices, Slice, i);

    if (!slice->is_ceiling && is_at (slice, x) && get_height (slice, x) <= highest)
      ground = fmax (ground, get_height (slice, x));
  }
  return ground;
}

/* Returns how far the feet are above the ground on either side of a wall that spans @box. */
static double
measure_hover (const MusterCorridor *self, MusterBox box)
{
  const double margin = self->walker.radius + SOLE;
  double hover = -INFINITY;

  for (int side = 0; side < 2; side++) {
    const double x = CLAMP (side == 0 ? box.min.x - margin : box.max.x + margin, 0, self->length),
                 ground = find_ground (self, x, self->walker.step);

    hover = fmax (hover, isfinite (ground) ? -ground : locate (self, x).y);
  }
  return hover;
}

/* Returns how far @point of a wall is above the ground in front of that wall. */
static double
measure_rise (const MusterCorridor *self, const Face *wall, MusterPoint point)
{
  const double lean = hypot (wall->normal.x, wall->normal.z),
               drop =
                 point.y - MIN (wall->corners[0].y, MIN (wall->corners[1].y, wall->corners[2].y));
  const MusterPoint outwards = { .x = wall->normal.x / lean, .z = wall->normal.z / lean };
  const MusterPoint before = muster_point_step (to_scene (self, point), outwards,
                                                SOLE + drop * fmax (wall->normal.y, 0) / lean);
  const double ground = muster_surfaces_find_below (
    self->surfaces, muster_point_step (before, MUSTER_UP, SOLE), self->least_upness);

  /* Off the scene, the ground's height is 0. */
  return isfinite (ground) || before.y < 0 ? fabs (before.y - ground) : before.y;
}

/* Cuts off what the walker steps over of @part, and returns FALSE if that is all. A steep face is
 * only a step if it is low, either beside the leg or above its own foot. The second holds for
 * stairs, wherever the leg cuts them. */
static gboolean
cut_off_step (const MusterCorridor *self, const Face *wall, MusterPolygon *part)
{
  const MusterPoint middle = muster_polygon_get_middle (part);
  const double step = self->walker.step + EXACTNESS;
  MusterBox box = MUSTER_EMPTY_BOX;
  double hover;

  for (guint i = 0; i < part->count; i++)
    box = muster_box_include (box, part->corners[i]);
  hover = measure_hover (self, box);
  for (guint i = 0; i < part->count; i++) {
    const MusterPoint corner = part->corners[i];
    /* The ground in front of the very end of a wall may be that of another. */
    const MusterPoint inwards =
      muster_point_normalize ((MusterPoint){ .x = middle.x - corner.x, .z = middle.z - corner.z });

    if (corner.y - get_feet (self, corner.x) + hover > step &&
        measure_rise (self, wall, muster_point_step (corner, inwards, 2 * EXACTNESS)) > step) {
      const double grade = middle.x > 0 && middle.x < self->length ? self->grade : 0;

      return muster_polygon_cut (part, (MusterPoint){ .x = grade, .y = -1 },
                                 grade * middle.x - get_feet (self, middle.x) + hover - step);
    }
  }
  return FALSE;
}

/* Cuts @part down to what is in the walker's way: along the leg if @end is 0, and otherwise at its
 * start (-1) or its end (1). */
static gboolean
cut_to_body (const MusterCorridor *self, int end, MusterPolygon *part)
{
  const double radius = self->walker.radius + EXACTNESS, x = end > 0 ? self->length : 0,
               grade = end == 0 ? self->grade : 0, feet = get_feet (self, x);
  const guint n_sides = end == 0 ? 1 : END_SIDES;

  if (end != 0 ? !muster_polygon_cut (part, (MusterPoint){ .x = -end }, -end * x)
               : !muster_polygon_cut (part, (MusterPoint){ .x = -1 }, 0) ||
                   !muster_polygon_cut (part, (MusterPoint){ .x = 1 }, self->length))
    return FALSE;
  if (!muster_polygon_cut (part, (MusterPoint){ .x = grade, .y = -1 }, -feet - SOLE) ||
      !muster_polygon_cut (part, (MusterPoint){ .x = -grade, .y = 1 },
                           feet + get_reach (self) - EXACTNESS))
    return FALSE;
  for (guint i = 0; i <= n_sides; i++) {
    const double angle = G_PI * i / n_sides;
    const MusterPoint outwards = { .x = end * sin (angle), .z = cos (angle) };

    if (!muster_polygon_cut (part, outwards, radius + outwards.x * x))
      return FALSE;
  }
  return TRUE;
}

static int
compare_parts (gconstpointer a, gconstpointer b)
{
  const MusterLinePart *left = a, *right = b;

  return (left->start > right->start) - (left->start < right->start);
}

/* Returns the height above the leg of the lowest ceiling over it at @x, or else INFINITY. */
static double
find_ceiling (const MusterCorridor *self, double x)
{
  double ceiling = INFINITY;

  for (guint i = 0; i < self->slices->len; i++) {
    const Slice *slice = &g_array_index (self->slices, Slice, i);

    if (slice->is_ceiling && is_at (slice, x) && get_height (slice, x) > MUSTER_GROUND_TOLERANCE)
      ceiling = fmin (ceiling, get_height (slice, x));
  }
  return ceiling;
}

/* Returns the height of the leg above the nearest ground at @x, or NAN if there is none. The top
 * of an arch or of the eaves is no ground for what passes under them. */
static double
measure_gap (const MusterCorridor *self, double x)
{
  const double ceiling = find_ceiling (self, x) - EXACTNESS;
  double gap = NAN;

  for (guint i = 0; i < self->slices->len; i++) {
    const Slice *slice = &g_array_index (self->slices, Slice, i);

    if (!slice->is_ceiling && is_at (slice, x) && get_height (slice, x) < ceiling &&
        !(fabs (gap) <= fabs (get_height (slice, x))))
      gap = -get_height (slice, x);
  }
  /* A scene may have buildings and no terrain, which then lies at a height of 0. */
  return isnan (gap) && self->covered->len == 0 ? locate (self, x).y : gap;
}

/* Samples a @part that is off the ground, and keeps the worst place in *@x and *@height. */
static void
examine_gap (const MusterCorridor *self, MusterLinePart part, double *x, double *height)
{
  const guint n_samples = 16;

  for (guint i = 0; i <= n_samples; i++) {
    const double at = part.start + (part.end - part.start) * i / n_samples,
                 gap = measure_gap (self, at);

    if (!isnan (*height) && !(fabs (gap) <= fabs (*height) + EXACTNESS)) {
      *x = at;
      *height = gap;
    }
  }
}

MusterCorridor *
muster_corridor_new (const MusterSurfaces *surfaces)
{
  MusterCorridor *self = g_new (MusterCorridor, 1);

  *self = (MusterCorridor){ .surfaces = surfaces,
                            .triangles = g_array_new (FALSE, FALSE, sizeof (guint32)),
                            .walls = g_array_new (FALSE, FALSE, sizeof (Face)),
                            .slices = g_array_new (FALSE, FALSE, sizeof (Slice)),
                            .covered = g_array_new (FALSE, FALSE, sizeof (MusterLinePart)) };
  return self;
}

void
muster_corridor_free (MusterCorridor *self)
{
  g_array_unref (self->triangles);
  g_array_unref (self->walls);
  g_array_unref (self->slices);
  g_array_unref (self->covered);
  g_free (self);
}

void
muster_corridor_lay (MusterCorridor *self, const MusterWalker *walker, MusterPoint from,
                     MusterPoint to)
{
  const MusterPoint way = { .x = to.x - from.x, .z = to.z - from.z };

  self->walker = *walker;
  self->least_upness = muster_walker_get_least_upness (walker);
  self->from = from;
  self->length = muster_point_length (way);
  self->along = self->length > 0 ? muster_point_normalize (way) : (MusterPoint){ .x = 1 };
  self->rise = to.y - from.y;
  self->grade = fabs (self->rise) < STEEPEST_GRADE * self->length ? self->rise / self->length : 0;
  g_array_set_size (self->triangles, 0);
  g_array_set_size (self->walls, 0);
  g_array_set_size (self->slices, 0);
  muster_surfaces_list_near (self->surfaces, from, to, walker->radius, self->triangles);
  for (guint i = 0; i < self->triangles->len; i++)
    add_triangle (self, muster_surfaces_get_solid (self->surfaces),
                  g_array_index (self->triangles, guint32, i));
}

gboolean
muster_corridor_find_wall (const MusterCorridor *self, MusterWallContact *contact)
{
  /* Even a walker without a radius cannot go through a wall. */
  double least = fmax (self->walker.radius - EXACTNESS, EXACTNESS / 2);
  MusterPoint found = { .x = NAN };
  MusterLinePart low;

  for (guint i = 0; i < self->walls->len; i++) {
    const Face *wall = &g_array_index (self->walls, Face, i);

    for (int end = -1; end <= 1; end++) {
      MusterPolygon part = { 3, { wall->corners[0], wall->corners[1], wall->corners[2] } };
      MusterPoint nearest;
      double distance;

      if (!cut_to_body (self, end, &part) ||
          muster_polygon_approach_axis (&part, self->length, &nearest) > least ||
          !cut_off_step (self, wall, &part))
        continue;
      distance = muster_polygon_approach_axis (&part, self->length, &nearest);
      if (distance < least || (distance == least && nearest.x < found.x)) {
        least = distance;
        found = nearest;
      }
    }
  }
  /* The edges of a ceiling are walls, so only what is right overhead is left to look at. */
  for (guint i = 0; least > 0 && i < self->slices->len; i++) {
    const Slice *slice = &g_array_index (self->slices, Slice, i);

    if (slice->is_ceiling &&
        clip_slice (slice, MUSTER_GROUND_TOLERANCE, get_reach (self) - EXACTNESS, &low)) {
      least = 0;
      found = (MusterPoint){ .x = low.start };
    }
  }
  if (isnan (found.x))
    return FALSE;
  found.y = get_feet (self, found.x);
  *contact = (MusterWallContact){ .place = locate (self, found.x),
                                  .wall = to_scene (self, found),
                                  .distance = least };
  return TRUE;
}

gboolean
muster_corridor_find_inside (const MusterCorridor *self, MusterPoint *place)
{
  const MusterPoint lift = { .y = MUSTER_GROUND_TOLERANCE + SOLE };
  g_autoptr (GArray) parts = NULL;
  gboolean has_top = FALSE;

  for (guint i = 0; !has_top && i < self->slices->len; i++) {
    const Slice *slice = &g_array_index (self->slices, Slice, i);

    has_top = !slice->is_ceiling && MAX (slice->start_height, slice->end_height) > lift.y;
  }
  /* A steep roof is among the walls. */
  for (guint i = 0; !has_top && i < self->walls->len; i++)
    has_top = g_array_index (self->walls, Face, i).normal.y > EXACTNESS;
  if (!has_top)
    return FALSE;
  parts = muster_surfaces_list_inside (self->surfaces, muster_point_add (locate (self, 0), lift),
                                       muster_point_add (locate (self, self->length), lift),
                                       &(gint64){ MAX_INSIDE_TESTS });
  if (parts->len > 0)
    *place = locate (self, g_array_index (parts, MusterLinePart, 0).start * self->length);
  return parts->len > 0;
}

gboolean
muster_corridor_find_gap (MusterCorridor *self, MusterPoint *place, double *height)
{
  const double tolerance = MUSTER_GROUND_TOLERANCE + EXACTNESS;
  double reached = 0, x = 0;
  MusterLinePart part;

  g_array_set_size (self->covered, 0);
  for (guint i = 0; i < self->slices->len; i++) {
    const Slice *slice = &g_array_index (self->slices, Slice, i);

    if (!slice->is_ceiling && clip_slice (slice, -tolerance, tolerance, &part))
      g_array_append_val (self->covered, part);
  }
  g_array_sort (self->covered, compare_parts);
  *height = 0;
  for (guint i = 0; i <= self->covered->len; i++) {
    const gboolean is_at_an_end = i == 0 || i == self->covered->len;

    part = i < self->covered->len ? g_array_index (self->covered, MusterLinePart, i)
                                  : (MusterLinePart){ self->length, self->length };
    if (self->covered->len == 0 || part.start - reached > (is_at_an_end ? EXACTNESS : WIDEST_CRACK))
      examine_gap (self, (MusterLinePart){ reached, part.start }, &x, height);
    reached = MAX (reached, part.end);
  }
  *place = locate (self, x);
  /* Only the lower end of a lift has been looked at so far. */
  if (self->grade == 0 && self->rise != 0 && fabs (*height) <= tolerance) {
    *place = muster_point_step (*place, MUSTER_UP, fabs (self->rise));
    *height = fabs (self->rise) -
              find_ground (self, self->rise > 0 ? self->length : 0, fabs (self->rise) + tolerance);
    *height = isfinite (*height) ? *height : place->y;
  }
  return !(fabs (*height) <= tolerance);
}
