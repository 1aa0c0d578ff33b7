/* SPDX-License-Identifier: GPL-3.0-or-later */

/* This file paints agents' tags, conflicts, a shape's preview and the ruler over the paths. */

#include "muster-painter.h"

#include <glib/gi18n.h>
#include <math.h>

#include "muster-picking.h"
#include "muster-text.h"

#define AGENT_LABEL_GAP 21
#define MAX_PINS 500
/* A preview with more points than this is only a line. */
#define MAX_DOTS 2000
#define MAX_NAMES 200
#define LINES_PER_STROKE 24
/* How far outside the view something may be and still reach into it. */
#define MARGIN 40

static const MusterColor alarm_color = { 0.88, 0.11, 0.14 };

static MusterPixel
project (const MusterPainting *self, MusterPoint point)
{
  return muster_canvas_transform_project (&self->view, point);
}

static gboolean
is_in_view (const MusterPainting *self, MusterPixel at)
{
  return at.x > -MARGIN && at.y > -MARGIN && at.x < self->view.width + MARGIN &&
         at.y < self->view.height + MARGIN;
}

static void
add_circle (cairo_t *cr, MusterPixel center, double radius)
{
  cairo_new_sub_path (cr);
  cairo_arc (cr, center.x, center.y, radius, 0, 2 * G_PI);
}

void
muster_painting_add_line (const MusterPainting *self, cairo_t *cr, MusterPixel from, MusterPixel to)
{
  if (!muster_canvas_transform_clip (&self->view, &from, &to))
    return;
  cairo_move_to (cr, from.x, from.y);
  cairo_line_to (cr, to.x, to.y);
}

gboolean
muster_painting_tags_agent (const MusterPainting *self, guint agent)
{
  return self->geometry->n_agents <= MUSTER_MAX_NAMED_AGENTS ||
         (muster_resolved_selection_holds (self->selected.agents, agent) &&
          self->selected.agents->len <= MUSTER_MAX_NAMED_AGENTS);
}

static void
paint_heading (const MusterPainting *self, cairo_t *cr, MusterPixel at, double heading)
{
  cairo_save (cr);
  cairo_translate (cr, at.x, at.y);
  cairo_rotate (cr, -heading);
  cairo_move_to (cr, -5.5, 8.5);
  cairo_line_to (cr, 0, 16);
  cairo_line_to (cr, 5.5, 8.5);
  muster_set_color (cr, muster_painting_get_ink (self), 1);
  cairo_fill (cr);
  cairo_restore (cr);
}

/* An agent at its start already has the start's ring and label. */
static gboolean
is_at_start (const MusterPainting *self, guint agent, MusterPoint position)
{
  return muster_point_distance (position, self->geometry->agents[agent].start) * self->view.scale <
         1;
}

void
muster_paint_agent_tag (const MusterPainting *self, cairo_t *cr, guint agent, MusterAgentPose pose)
{
  const MusterGeometryAgent *walker = &self->geometry->agents[agent];
  const MusterPixel at = project (self, pose.position);
  const gboolean is_selected = muster_resolved_selection_holds (self->selected.agents, agent);

  cairo_set_line_width (cr, 1);
  if (walker->radius > 0) {
    add_circle (cr, at,
                fmin (walker->radius * self->view.scale, self->view.width + self->view.height));
    muster_set_color (cr, muster_path_geometry_get_color (self->geometry, walker->path), 0.18);
    cairo_fill_preserve (cr);
    muster_set_color (cr, muster_path_geometry_get_color (self->geometry, walker->path), 0.8);
    cairo_stroke (cr);
  }
  if (pose.activity == MUSTER_ACTIVITY_MOVING)
    paint_heading (self, cr, at, pose.heading);
  if (is_selected && !is_at_start (self, agent, pose.position)) {
    muster_set_color (cr, muster_painting_get_ink (self), 1);
    cairo_set_line_width (cr, 2);
    add_circle (cr, at, 11);
    cairo_stroke (cr);
  }
}

static void
clear_agent_label (gpointer label)
{
  g_object_unref (((MusterAgentLabel *) label)->layout);
}

/* Returns FALSE if @agent needs no name of its own at @time. */
static gboolean
find_named_agent (const MusterPainting *self, guint agent, double time, MusterPixel *at)
{
  MusterPoint position;

  if (!muster_painting_tags_agent (self, agent) ||
      self->geometry->paths[self->geometry->agents[agent].path].hidden ||
      muster_resolved_selection_holds (self->dragged.agents, agent))
    return FALSE;
  position = muster_simulation_get_pose (self->simulation, agent, time).position;
  *at = project (self, position);
  return is_in_view (self, *at) && !is_at_start (self, agent, position);
}

GArray *
muster_painting_place_agent_labels (const MusterPainting *self, MusterOccupancy *taken, double time)
{
  GArray *labels = g_array_new (FALSE, FALSE, sizeof (MusterAgentLabel));
  const double half = MUSTER_AGENT_SIZE / 2.0;
  MusterLabelPlace place;
  MusterPixel at;

  g_array_set_clear_func (labels, clear_agent_label);
  for (guint i = 0; i < self->geometry->n_agents; i++) {
    if (find_named_agent (self, i, time, &at))
      muster_occupancy_take (taken, at.x - half, at.y - half, 2 * half, 2 * half, TRUE);
  }
  /* The selected agents come first, so that their names find room. */
  for (int selected = TRUE; selected >= FALSE; selected--) {
    for (guint i = 0; i < self->geometry->n_agents; i++) {
      g_autoptr (PangoLayout) layout = NULL;

      if (muster_resolved_selection_holds (self->selected.agents, i) != selected ||
          !find_named_agent (self, i, time, &at))
        continue;
      layout = muster_painting_new_layout (self);
      if (muster_place_label (taken, layout, self->geometry->agents[i].name, at, AGENT_LABEL_GAP,
                              &place))
        g_array_append_vals (
          labels, &(MusterAgentLabel){ .place = place, .layout = g_object_ref (layout) }, 1);
    }
  }
  return labels;
}

void
muster_paint_pin (cairo_t *cr, MusterPixel at)
{
  const MusterPixel head = { at.x, at.y - MUSTER_PIN_HEIGHT };

  muster_set_color (cr, alarm_color, 1);
  cairo_move_to (cr, at.x, at.y);
  cairo_line_to (cr, head.x - 5, head.y);
  cairo_line_to (cr, head.x + 5, head.y);
  cairo_fill (cr);
  add_circle (cr, head, MUSTER_PIN_RADIUS);
  cairo_fill (cr);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_rectangle (cr, round (head.x) - 1, round (head.y) - 5, 2, 6);
  cairo_rectangle (cr, round (head.x) - 1, round (head.y) + 3, 2, 2);
  cairo_fill (cr);
}

void
muster_paint_conflicts (const MusterPainting *self, cairo_t *cr, MusterOccupancy *taken)
{
  guint n_pins = 0;

  for (guint i = 0; self->conflicts != NULL && i < self->conflicts->list->len && n_pins < MAX_PINS;
       i++) {
    const MusterPixel at = project (
      self, muster_conflict_get_place (&g_array_index (self->conflicts->list, MusterConflict, i),
                                       self->simulation));

    if (is_in_view (self, at)) {
      muster_paint_pin (cr, at);
      muster_occupancy_take (taken, at.x - MUSTER_PIN_RADIUS,
                             at.y - MUSTER_PIN_HEIGHT - MUSTER_PIN_RADIUS, 2 * MUSTER_PIN_RADIUS,
                             2 * MUSTER_PIN_RADIUS, TRUE);
      n_pins++;
    }
  }
}

/* Paints the line of @stretch, with the legs that join it to the rest of its path. */
static void
paint_stretch_line (const MusterPainting *self, cairo_t *cr, const MusterStretch *stretch)
{
  const MusterGeometryPath *path = &self->geometry->paths[stretch->path];
  const gboolean has_before = !stretch->is_copy && stretch->first > path->first;
  const gboolean has_after = !stretch->is_copy && stretch->last + 1 < path->first + path->count;
  MusterPixel from =
    project (self, has_before ? self->geometry->waypoints[stretch->first - 1].position
                              : g_array_index (stretch->points, MusterShapedPoint, 0).position);
  guint n_lines = 0;

  for (guint i = 0; i < stretch->points->len; i++) {
    const MusterPixel to =
      project (self, g_array_index (stretch->points, MusterShapedPoint, i).position);

    if (hypot (to.x - from.x, to.y - from.y) < 1)
      continue;
    muster_painting_add_line (self, cr, from, to);
    from = to;
    if (++n_lines % LINES_PER_STROKE == 0)
      cairo_stroke (cr);
  }
  if (has_after)
    muster_painting_add_line (
      self, cr, from, project (self, self->geometry->waypoints[stretch->last + 1].position));
  cairo_stroke (cr);
}

/* Returns: (transfer full) (nullable): the point's new name, speed or height, which a view from
 * above would not show. */
static char *
describe_point (const MusterPathGeometry *geometry, const MusterShapedPoint *point)
{
  const MusterGeometryWaypoint *source =
    point->source != MUSTER_NONE ? &geometry->waypoints[point->source] : NULL;

  if (point->name != NULL)
    return muster_text_printable (point->name);
  if (source != NULL && source->speed != point->speed)
    return g_strdup_printf (_ ("%g m/s"), point->speed);
  if (source != NULL && source->position.x == point->position.x &&
      source->position.z == point->position.z &&
      fabs (source->position.y - point->position.y) > 1e-3)
    return g_strdup_printf (_ ("Height %.2f m"), point->position.y);
  return NULL;
}

static void
paint_stretch (const MusterPainting *self, cairo_t *cr, const MusterStretch *stretch,
               MusterOccupancy *taken, guint *n_dots)
{
  g_autoptr (PangoLayout) layout = muster_painting_new_layout (self);

  muster_set_color (cr, muster_painting_get_ink (self), 1);
  paint_stretch_line (self, cr, stretch);
  for (guint i = 0; i < stretch->starts->len; i++) {
    const MusterPixel at =
      project (self, g_array_index (stretch->starts, MusterShapedStart, i).position);

    if (is_in_view (self, at))
      add_circle (cr, at, 11);
    cairo_stroke (cr);
  }
  for (guint i = 0; i < stretch->points->len && *n_dots < MAX_DOTS; i++) {
    const MusterShapedPoint *point = &g_array_index (stretch->points, MusterShapedPoint, i);
    const MusterPixel at = project (self, point->position);
    g_autofree char *text = NULL;

    if (!is_in_view (self, at))
      continue;
    muster_set_color (cr, muster_painting_get_ink (self), 1);
    add_circle (cr, at, point->source != MUSTER_NONE ? 4 : 2.5);
    cairo_fill (cr);
    text = ++*n_dots <= MAX_NAMES ? describe_point (self->geometry, point) : NULL;
    if (text != NULL)
      muster_paint_label_near (self, cr, taken, layout, text, at, 12);
  }
}

void
muster_paint_shape (const MusterPainting *self, cairo_t *cr, const GPtrArray *stretches)
{
  g_auto (MusterOccupancy) taken = muster_occupancy_new (&self->view, MUSTER_LABEL_CELL);
  guint n_dots = 0;

  /* Fade the existing picture, so that the preview stands out. */
  muster_set_color (cr, muster_painting_get_paper (self), 0.55);
  cairo_paint (cr);
  cairo_set_line_width (cr, 2);
  for (guint i = 0; i < stretches->len; i++)
    paint_stretch (self, cr, g_ptr_array_index (stretches, i), &taken, &n_dots);
}

void
muster_paint_ruler (const MusterPainting *self, cairo_t *cr, MusterPoint from, MusterPoint to)
{
  const MusterPixel ends[] = { project (self, from), project (self, to) };
  const MusterPixel middle = project (self, muster_point_blend (from, to, 0.5));
  g_autofree char *length = g_strdup_printf (_ ("%.2f m"), muster_point_distance (from, to));

  muster_painting_add_line (self, cr, ends[0], ends[1]);
  for (gsize i = 0; i < G_N_ELEMENTS (ends); i++) {
    if (is_in_view (self, ends[i]))
      add_circle (cr, ends[i], 4);
  }
  muster_set_color (cr, muster_painting_get_paper (self), 0.85);
  cairo_set_line_width (cr, 4.5);
  cairo_stroke_preserve (cr);
  muster_set_color (cr, muster_painting_get_ink (self), 1);
  cairo_set_line_width (cr, 1.5);
  cairo_stroke (cr);
  if (is_in_view (self, middle))
    muster_paint_text (self, cr, length, middle.x + 6, middle.y - 20);
}
