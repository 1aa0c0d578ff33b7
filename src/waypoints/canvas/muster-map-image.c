/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-map-image.h"

/* A face is a wall, and is drawn only as its edges, if its normal's Y is within this of 0. */
#define WALL_NORMAL 0.05
/* A jump in height gets a line if it is more than this many pixels at the view's scale. */
#define MIN_JUMP 1.5

/* How opaque the ink is. */
#define LOWEST_INK 0.05
#define HEIGHT_INK 0.24
#define SLOPE_INK 0.25
#define LINE_INK 0.6

/* In metres: the walkable surface is made of voxels, so it may lie this far from the floor it is
 * on. */
#define WALKABLE_SLACK 0.6
#define WALKABLE_INK 0.3

#define MAX_CROSSES 2000
#define CROSS_SIZE 3

/* A Relief holds the height and shade of the highest surface at each pixel. */
typedef struct {
  MusterCanvasTransform view;
  double bottom;  /* of the scene */
  double top;     /* above @bottom: where the plan is cut, or INFINITY */
  float *heights; /* above @bottom; negative where there is no surface */
  guint8 *shades;
} Relief;

/* Returns @point with X and Z in pixels, and Y in metres above the scene's bottom. */
static MusterPoint
project (const Relief *self, MusterPoint point)
{
  const MusterPixel at = muster_canvas_transform_project (&self->view, point);

  return (MusterPoint){ at.x, point.y - self->bottom, at.y };
}

static void
plot (Relief *self, int x, int y, double height, guint8 shade)
{
  const gsize at = (gsize) y * (gsize) self->view.width + (gsize) x;

  if (height > self->heights[at] && height <= self->top) {
    self->heights[at] = (float) fmax (height, 0);
    self->shades[at] = shade;
  }
}

/* Returns the first of @count pixels whose middle is at or after @place. */
static int
find_pixel (double place, int count)
{
  return (int) CLAMP (ceil (place - 0.5), 0, count);
}

/* Returns the point where the edge from @a to @b crosses the middle of @row. */
static MusterPoint
cross_row (MusterPoint a, MusterPoint b, int row)
{
  return muster_point_blend (a, b, (row + 0.5 - a.z) / (b.z - a.z));
}

static void
order_by_row (MusterPoint *upper, MusterPoint *lower)
{
  const MusterPoint first = *upper;

  if (first.z > lower->z) {
    *upper = *lower;
    *lower = first;
  }
}

static void
fill_triangle (Relief *self, MusterPoint top, MusterPoint middle, MusterPoint bottom, guint8 shade)
{
  order_by_row (&top, &middle);
  order_by_row (&middle, &bottom);
  order_by_row (&top, &middle);
  for (int y = find_pixel (top.z, self->view.height),
           end = find_pixel (bottom.z, self->view.height);
       y < end; y++) {
    const MusterPoint a = cross_row (top, bottom, y);
    const MusterPoint b =
      y + 0.5 < middle.z ? cross_row (top, middle, y) : cross_row (middle, bottom, y);
    const double rise = (b.y - a.y) / (b.x - a.x);

    for (int x = find_pixel (fmin (a.x, b.x), self->view.width),
             past = find_pixel (fmax (a.x, b.x), self->view.width);
         x < past; x++)
      plot (self, x, y, a.y + (x + 0.5 - a.x) * rise, shade);
  }
}

static void
trace_edge (Relief *self, MusterPoint a, MusterPoint b)
{
  MusterPixel from = { a.x, a.z }, to = { b.x, b.z };
  const double length = hypot (b.x - a.x, b.z - a.z);
  int n_steps;

  if (length < 0.5 || !muster_canvas_transform_clip (&self->view, &from, &to))
    return;
  n_steps = (int) hypot (to.x - from.x, to.y - from.y) + 1;
  for (int i = 0; i <= n_steps; i++) {
    const double x = from.x + (to.x - from.x) * i / n_steps,
                 y = from.y + (to.y - from.y) * i / n_steps;

    if (x >= 0 && y >= 0 && x < self->view.width && y < self->view.height)
      plot (self, (int) x, (int) y, a.y + (b.y - a.y) * hypot (x - a.x, y - a.z) / length, 0);
  }
}

/* What the cut goes through shows as its outline at that height, which makes a floor plan. */
static void
trace_cut (Relief *self, const MusterPoint corners[3])
{
  MusterPoint ends[3];
  guint count = 0;

  for (guint i = 0; i < 3; i++) {
    const MusterPoint a = corners[i], b = corners[(i + 1) % 3];

    if ((a.y > self->top) == (b.y > self->top))
      continue;
    ends[count] = muster_point_blend (a, b, (self->top - a.y) / (b.y - a.y));
    ends[count++].y = self->top;
  }
  if (count == 2)
    trace_edge (self, ends[0], ends[1]);
}

/* Triangles that face down are skipped, so a room shows its floor and not its ceiling. */
static void
add_triangle (Relief *self, const MusterSolid *solid, guint triangle)
{
  const MusterPoint normal = muster_solid_get_normal (solid, triangle);
  const double lean = hypot (normal.x, normal.z);
  MusterPoint corners[3];

  for (guint i = 0; i < 3; i++)
    corners[i] = project (self, muster_solid_get_corner (solid, triangle, i));
  /* A slope is darker where it faces away from the top left, as on a map. */
  if (normal.y > WALL_NORMAL)
    fill_triangle (self, corners[0], corners[1], corners[2],
                   (guint8) (127 * (lean + (normal.x + normal.z) / G_SQRT2)));
  for (guint i = 0; fabs (normal.y) <= WALL_NORMAL && i < 3; i++)
    trace_edge (self, corners[i], corners[(i + 1) % 3]);
  trace_cut (self, corners);
}

/* Checks whether the pixel is at the top of a drop: it borders on no surface, or lies well above
 * the line between its neighbours, which never happens on an even slope. */
static gboolean
is_brink (const Relief *self, const float *height, gsize step)
{
  const float before = *(height - step), after = *(height + step);

  return before < 0 || after < 0 || 2 * *height - before - after > MIN_JUMP / self->view.scale;
}

static double
measure_ink (const Relief *self, int x, int y, double span)
{
  const gsize width = (gsize) self->view.width, at = (gsize) y * width + (gsize) x;
  const gboolean is_inner = x > 0 && y > 0 && x + 1 < self->view.width && y + 1 < self->view.height;

  if (self->heights[at] < 0)
    return 0;
  if (is_inner &&
      (is_brink (self, self->heights + at, 1) || is_brink (self, self->heights + at, width)))
    return LINE_INK;
  return LOWEST_INK + HEIGHT_INK * fmin (self->heights[at] / span, 1) +
         SLOPE_INK * self->shades[at] / 255;
}

static Relief
relief_new (const MusterCanvasTransform *view, double bottom, double top)
{
  const gsize size = (gsize) view->width * (gsize) view->height;
  const Relief self = { .view = *view,
                        .bottom = bottom,
                        .top = top,
                        .heights = g_new (float, size),
                        .shades = g_new (guint8, size) };

  for (gsize i = 0; i < size; i++)
    self.heights[i] = -1;
  return self;
}

static void
relief_clear (Relief *self)
{
  g_free (self->heights);
  g_free (self->shades);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Relief, relief_clear)

/* Inks @relief, or with @walkable (nullable) only where that lies on top of it. */
static void
paint_relief (cairo_t *cr, const Relief *relief, double span, const Relief *walkable)
{
  const int width = relief->view.width, height = relief->view.height;
  cairo_surface_t *mask = cairo_image_surface_create (CAIRO_FORMAT_A8, width, height);
  guint8 *row = cairo_image_surface_get_data (mask);

  for (int y = 0; row != NULL && y < height; y++, row += cairo_image_surface_get_stride (mask)) {
    for (int x = 0; x < width; x++) {
      const gsize at = (gsize) y * (gsize) width + (gsize) x;

      if (walkable == NULL)
        row[x] = (guint8) (255 * measure_ink (relief, x, y, span));
      else if (walkable->heights[at] >= 0 &&
               walkable->heights[at] > relief->heights[at] - WALKABLE_SLACK)
        row[x] = (guint8) (255 * WALKABLE_INK);
    }
  }
  cairo_surface_mark_dirty (mask);
  cairo_mask_surface (cr, mask, 0, 0);
  cairo_surface_destroy (mask);
}

static void
paint_walkable (cairo_t *cr, const MusterSolid *solid, const Relief *ground)
{
  g_auto (Relief) relief = relief_new (&ground->view, ground->bottom, ground->top);
  const MusterColor color = MUSTER_WALKABLE_COLOR;

  for (guint i = 0; i < solid->triangles->len; i++)
    fill_triangle (&relief, project (&relief, muster_solid_get_corner (solid, i, 0)),
                   project (&relief, muster_solid_get_corner (solid, i, 1)),
                   project (&relief, muster_solid_get_corner (solid, i, 2)), 0);
  cairo_set_source_rgb (cr, color.red, color.green, color.blue);
  paint_relief (cr, ground, 0, &relief);
}

static void
paint_solid (cairo_t *cr, const MusterSolid *solid, const MusterMapOptions *options,
             MusterCanvasTransform view)
{
  const double bottom = solid->bounds.min.y,
               top = options->is_cut ? options->cut - bottom : INFINITY;
  g_auto (Relief) relief = relief_new (&view, bottom, top);

  for (guint i = 0; i < solid->triangles->len; i++)
    add_triangle (&relief, solid, i);
  paint_relief (cr, &relief, fmax (fmin (solid->bounds.max.y - bottom, top), 1), NULL);
  if (options->walkable != NULL)
    paint_walkable (cr, options->walkable, &relief);
}

static void
paint_crosses (cairo_t *cr, const GArray *spots, const MusterCanvasTransform *view)
{
  guint count = 0;

  for (guint i = 0; i < spots->len && count <= MAX_CROSSES; i++) {
    const MusterPixel at =
      muster_canvas_transform_project (view, g_array_index (spots, MusterPoint, i));

    if (at.x < 0 || at.y < 0 || at.x > view->width || at.y > view->height)
      continue;
    cairo_rectangle (cr, floor (at.x) - CROSS_SIZE, floor (at.y), 2 * CROSS_SIZE + 1, 1);
    cairo_rectangle (cr, floor (at.x), floor (at.y) - CROSS_SIZE, 1, 2 * CROSS_SIZE + 1);
    count++;
  }
  /* More crosses than this would hide the map, so then none are drawn. */
  if (count <= MAX_CROSSES)
    cairo_fill (cr);
}

cairo_surface_t *
muster_map_image_render (const MusterWorld *world, const MusterMapOptions *options,
                         const MusterCanvasTransform *view, double density, MusterColor ink)
{
  const MusterCanvasTransform dense = { .x = view->x,
                                        .z = view->z,
                                        .scale = view->scale * density,
                                        .width = MAX ((int) (view->width * density), 1),
                                        .height = MAX ((int) (view->height * density), 1) };
  cairo_surface_t *picture =
    cairo_image_surface_create (CAIRO_FORMAT_ARGB32, dense.width, dense.height);
  cairo_t *cr = cairo_create (picture);

  cairo_set_source_rgb (cr, ink.red, ink.green, ink.blue);
  if (muster_world_get_ground (world) != NULL)
    paint_solid (cr, muster_world_get_ground (world), options, dense);
  cairo_scale (cr, density, density);
  cairo_set_source_rgba (cr, ink.red, ink.green, ink.blue, LINE_INK);
  if (world->scene != NULL)
    paint_crosses (cr, world->scene->props->spots, view);
  cairo_destroy (cr);
  return picture;
}
