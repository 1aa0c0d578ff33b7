/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Paths and their marks. The more there is in view, the plainer each is drawn. */

#include "muster-painter.h"

#include <glib/gi18n.h>
#include <math.h>

#include "muster-turns.h"

#define CROWDED 600
#define DENSE 4000
/* Points nearer than this merge, in pixels. */
#define MERGE_DISTANCE 1.5
/* Cairo's cost for one stroke grows faster than the number of its lines. */
#define LINES_PER_STROKE 24
#define MIN_ARROW_LEG 36
#define MAX_LABEL_TRIES 1500
#define AGENT_RING 11

static const MusterColor selection_color = { 0.21, 0.52, 0.89 };

typedef struct {
  const MusterPainting *painting;
  cairo_t *cr;
  gboolean of_dragged;
  guint count; /* of the waypoints in this layer */
  guint n_visible;
} Layer;

static gboolean
is_visible (const MusterCanvasTransform *view, MusterPixel pixel)
{
  return pixel.x > -AGENT_RING && pixel.y > -AGENT_RING && pixel.x < view->width + AGENT_RING &&
         pixel.y < view->height + AGENT_RING;
}

static gboolean
is_dragged (const Layer *self, guint waypoint)
{
  return muster_resolved_selection_holds (self->painting->dragged.waypoints, waypoint);
}

static guint
waypoint_at (const Layer *self, guint position)
{
  return self->of_dragged ? g_array_index (self->painting->dragged.waypoints, guint, position)
                          : position;
}

static MusterPixel
locate (const Layer *self, MusterPoint point, gboolean dragged)
{
  return muster_canvas_transform_project (
    &self->painting->view, dragged ? muster_transform_apply (&self->painting->drag, point) : point);
}

static MusterPixel
locate_waypoint (const Layer *self, guint waypoint)
{
  return locate (self, self->painting->geometry->waypoints[waypoint].position,
                 is_dragged (self, waypoint));
}

/* Finds the waypoint's pixel. Returns whether the waypoint is visible and belongs to this layer. */
static gboolean
find_mark (const Layer *self, guint waypoint, MusterPixel *pixel)
{
  const MusterPathGeometry *geometry = self->painting->geometry;

  *pixel = locate_waypoint (self, waypoint);
  return is_visible (&self->painting->view, *pixel) &&
         !geometry->paths[geometry->waypoints[waypoint].path].hidden &&
         is_dragged (self, waypoint) == self->of_dragged;
}

static gboolean
find_agent (const Layer *self, guint agent, MusterPixel *pixel)
{
  const MusterPathGeometry *geometry = self->painting->geometry;
  const gboolean dragged = muster_resolved_selection_holds (self->painting->dragged.agents, agent);

  *pixel = locate (self, geometry->agents[agent].start, dragged);
  return is_visible (&self->painting->view, *pixel) &&
         !geometry->paths[geometry->agents[agent].path].hidden && dragged == self->of_dragged;
}

static void
add_line (const Layer *self, MusterPixel from, MusterPixel to)
{
  muster_painting_add_line (self->painting, self->cr, from, to);
}

static void
add_circle (cairo_t *cr, MusterPixel center, double radius)
{
  cairo_new_sub_path (cr);
  cairo_arc (cr, center.x, center.y, radius, 0, 2 * G_PI);
}

static void
add_arrow (const Layer *self, MusterPixel from, MusterPixel to)
{
  double length, dx, dy;

  if (!muster_canvas_transform_clip (&self->painting->view, &from, &to) ||
      (length = hypot (to.x - from.x, to.y - from.y)) < MIN_ARROW_LEG)
    return;
  dx = (to.x - from.x) / length * 4;
  dy = (to.y - from.y) / length * 4;
  cairo_move_to (self->cr, (from.x + to.x) / 2 - dx - dy * 1.2,
                 (from.y + to.y) / 2 - dy + dx * 1.2);
  cairo_line_to (self->cr, (from.x + to.x) / 2 + dx, (from.y + to.y) / 2 + dy);
  cairo_line_to (self->cr, (from.x + to.x) / 2 - dx + dy * 1.2,
                 (from.y + to.y) / 2 - dy - dx * 1.2);
}

double
muster_painting_get_path_opacity (const MusterPainting *self, guint path)
{
  return self->geometry->paths[path].locked ? 0.45 : 1;
}

static void
use_path_color (const Layer *self, guint path)
{
  muster_set_color (self->cr, muster_path_geometry_get_color (self->painting->geometry, path),
                    muster_painting_get_path_opacity (self->painting, path));
}

static void
paint_leg_by_speed (const Layer *self, guint last, MusterPixel from, MusterPixel to)
{
  const MusterPathGeometry *geometry = self->painting->geometry;
  const int parts = (int) CLAMP (hypot (to.x - from.x, to.y - from.y) / 12, 1, 16);

  for (int i = 0; i < parts; i++) {
    const double speed =
      geometry->waypoints[last - 1].speed +
      (geometry->waypoints[last].speed - geometry->waypoints[last - 1].speed) * (i + 0.5) / parts;

    muster_set_color (
      self->cr,
      muster_speed_color ((speed - geometry->min_speed) /
                          MAX (geometry->max_speed - geometry->min_speed, 1e-9)),
      muster_painting_get_path_opacity (self->painting, geometry->waypoints[last].path));
    add_line (
      self,
      (MusterPixel){ from.x + (to.x - from.x) * i / parts, from.y + (to.y - from.y) * i / parts },
      (MusterPixel){ from.x + (to.x - from.x) * (i + 1) / parts,
                     from.y + (to.y - from.y) * (i + 1) / parts });
    if (i == parts - 1 && self->n_visible < DENSE)
      add_arrow (self, from, to);
    cairo_stroke (self->cr);
  }
}

/* Paints the legs that end at @first up to those that end at @last. */
static void
paint_legs (const Layer *self, guint first, guint last)
{
  MusterPixel from = locate_waypoint (self, first - 1);
  guint pending = 0;

  use_path_color (self, self->painting->geometry->waypoints[first].path);
  for (guint i = first; i <= last; i++) {
    const MusterPixel to = locate_waypoint (self, i);

    if (fabs (to.x - from.x) < MERGE_DISTANCE && fabs (to.y - from.y) < MERGE_DISTANCE)
      continue;
    if (!self->of_dragged && (is_dragged (self, i) || is_dragged (self, i - 1))) {
      from = to;
      continue;
    }
    if (self->painting->by_speed)
      paint_leg_by_speed (self, i, from, to);
    else
      add_line (self, from, to);
    if (!self->painting->by_speed && self->n_visible < DENSE)
      add_arrow (self, from, to);
    if (++pending % LINES_PER_STROKE == 0)
      cairo_stroke (self->cr);
    from = to;
  }
  cairo_stroke (self->cr);
}

static void
paint_all_legs (const Layer *self)
{
  const MusterPathGeometry *geometry = self->painting->geometry;

  cairo_set_line_width (self->cr, self->n_visible >= DENSE ? 1 : self->painting->by_speed ? 3 : 2);
  for (guint i = 0; !self->of_dragged && i < geometry->n_paths; i++) {
    if (geometry->paths[i].count > 1 && !geometry->paths[i].hidden)
      paint_legs (self, geometry->paths[i].first + 1,
                  geometry->paths[i].first + geometry->paths[i].count - 1);
  }
  for (guint i = 0; self->of_dragged && i < self->count; i++) {
    const guint waypoint = waypoint_at (self, i);
    const MusterGeometryPath *path = &geometry->paths[geometry->waypoints[waypoint].path];
    guint last = waypoint;

    while (i + 1 < self->count && waypoint_at (self, i + 1) == last + 1 &&
           last + 1 < path->first + path->count)
      last = waypoint_at (self, ++i);
    if (path->count > 1)
      paint_legs (self, MAX (waypoint, path->first + 1),
                  MIN (last + 1, path->first + path->count - 1));
  }
}

/* Paints a waypoint. A path's first is square, one with a wait has a hole, and one that waits for a
 * state has a diamond around it. */
static void
paint_mark (const Layer *self, guint position, MusterPixel at, gboolean selected)
{
  const MusterGeometryWaypoint *waypoint = &self->painting->geometry->waypoints[position];
  const double radius = self->n_visible < CROWDED ? 4.5 : 2.5;
  cairo_t *cr = self->cr;

  if (selected) {
    muster_set_color (cr, selection_color, 0.3);
    add_circle (cr, at, radius * 2.2);
    cairo_fill_preserve (cr);
    muster_set_color (cr, muster_painting_get_ink (self->painting), 0.9);
    cairo_stroke (cr);
  }
  use_path_color (self, waypoint->path);
  if (position == self->painting->geometry->paths[waypoint->path].first)
    cairo_rectangle (cr, at.x - radius - 1, at.y - radius - 1, 2 * radius + 2, 2 * radius + 2);
  else
    add_circle (cr, at, waypoint->wait > 0 ? radius * 1.4 : radius);
  cairo_fill (cr);
  if (waypoint->n_conditions > 0) {
    cairo_move_to (cr, at.x - 2.3 * radius, at.y);
    cairo_line_to (cr, at.x, at.y - 2.3 * radius);
    cairo_line_to (cr, at.x + 2.3 * radius, at.y);
    cairo_line_to (cr, at.x, at.y + 2.3 * radius);
    cairo_close_path (cr);
    cairo_stroke (cr);
  }
  if (waypoint->wait > 0) {
    muster_set_color (cr, muster_painting_get_paper (self->painting), 1);
    add_circle (cr, at, radius * 0.7);
    cairo_fill (cr);
  }
}

static void
paint_marks (const Layer *self)
{
  const MusterPathGeometry *geometry = self->painting->geometry;
  g_auto (MusterOccupancy) taken = muster_occupancy_new (&self->painting->view, 2);
  MusterPixel at;

  cairo_set_line_width (self->cr, 1.5);
  for (guint i = 0; i < self->count; i++) {
    const guint position = waypoint_at (self, i);
    const MusterGeometryWaypoint *waypoint = &geometry->waypoints[position];
    const gboolean selected =
      muster_resolved_selection_holds (self->painting->selected.waypoints, position);

    if (!find_mark (self, position, &at))
      continue;
    if (self->n_visible < DENSE || (selected && self->painting->selected.waypoints->len < DENSE) ||
        position == geometry->paths[waypoint->path].first) {
      paint_mark (self, position, at, selected);
    } else if (muster_occupancy_take (&taken, at.x, at.y, 0, 0, FALSE)) {
      if (selected)
        muster_set_color (self->cr, muster_painting_get_ink (self->painting), 1);
      else
        use_path_color (self, waypoint->path);
      cairo_rectangle (self->cr, round (at.x) - 1, round (at.y) - 1, 2, 2);
      cairo_fill (self->cr);
    }
  }
}

static void
stroke_dashed (const Layer *self, double dash)
{
  cairo_t *cr = self->cr;

  if (self->painting->has_backdrop) {
    cairo_save (cr);
    muster_set_color (cr, muster_painting_get_paper (self->painting), 0.85);
    cairo_set_line_width (cr, cairo_get_line_width (cr) + 3);
    cairo_stroke_preserve (cr);
    cairo_restore (cr);
  }
  cairo_set_dash (cr, (const double[]){ dash, 4 }, 2, 0);
  cairo_stroke (cr);
  cairo_set_dash (cr, NULL, 0, 0);
}

/* Paints the leg from the end of each looping path back to its start. */
static void
paint_return_legs (const Layer *self)
{
  const MusterPathGeometry *geometry = self->painting->geometry;

  cairo_set_line_width (self->cr, self->n_visible >= DENSE ? 1 : 2);
  for (guint i = 0; i < geometry->n_paths; i++) {
    const MusterGeometryPath *path = &geometry->paths[i];
    const guint last = path->first + path->count - 1;

    if (!path->loops || path->hidden || path->count < 2 ||
        (is_dragged (self, path->first) || is_dragged (self, last)) != self->of_dragged)
      continue;
    use_path_color (self, i);
    add_line (self, locate_waypoint (self, last), locate_waypoint (self, path->first));
    stroke_dashed (self, 10);
    add_arrow (self, locate_waypoint (self, last), locate_waypoint (self, path->first));
    cairo_stroke (self->cr);
  }
}

/* Paints the line from an agent's start to its target, and a selected agent's tolerance box. */
static void
paint_approach (const Layer *self, const MusterGeometryAgent *agent, MusterPixel start,
                gboolean selected)
{
  const MusterCanvasTransform *view = &self->painting->view;
  const MusterPixel target = locate_waypoint (self, agent->target);
  const double across = CLAMP (agent->tolerance.x * view->scale, 0, view->width),
               down = CLAMP (agent->tolerance.z * view->scale, 0, view->height);

  add_line (self, start, target);
  stroke_dashed (self, 1.5);
  if (!selected || !is_visible (view, target) || across + down == 0)
    return;
  cairo_rectangle (self->cr, target.x - (across > 0 ? across : view->width),
                   target.y - (down > 0 ? down : view->height),
                   2 * (across > 0 ? across : view->width), 2 * (down > 0 ? down : view->height));
  muster_set_color (self->cr,
                    muster_path_geometry_get_color (self->painting->geometry, agent->path), 0.15);
  cairo_fill_preserve (self->cr);
  use_path_color (self, agent->path);
  stroke_dashed (self, 4);
}

static void
paint_starts (const Layer *self)
{
  const MusterPathGeometry *geometry = self->painting->geometry;
  MusterPixel at;

  for (guint i = 0; i < geometry->n_agents; i++) {
    const gboolean selected = muster_resolved_selection_holds (self->painting->selected.agents, i);

    if (!find_agent (self, i, &at))
      continue;
    cairo_set_line_width (self->cr, 1.5);
    use_path_color (self, geometry->agents[i].path);
    if (geometry->agents[i].target != MUSTER_NONE && (selected || self->n_visible < DENSE))
      paint_approach (self, &geometry->agents[i], at, selected);
    if (selected)
      muster_set_color (self->cr, muster_painting_get_ink (self->painting), 1);
    cairo_set_line_width (self->cr, selected ? 3 : 1.5);
    add_circle (self->cr, at, self->n_visible < DENSE || selected ? AGENT_RING : AGENT_RING / 3.0);
    cairo_stroke (self->cr);
  }
}

static void
paint_wait_links (const Layer *self)
{
  const MusterPathGeometry *geometry = self->painting->geometry;

  cairo_set_line_width (self->cr, 1);
  muster_set_color (self->cr, muster_painting_get_ink (self->painting),
                    self->painting->has_backdrop ? 1 : 0.6);
  for (guint i = 0; i < geometry->n_conditions; i++) {
    const guint waypoint = geometry->conditions[i].waypoint,
                agent = muster_path_geometry_find_agent (geometry, geometry->conditions[i].agent);
    const gboolean agent_dragged =
      muster_resolved_selection_holds (self->painting->dragged.agents, agent);

    if (agent == MUSTER_NONE || muster_state_is_for_turns (geometry->conditions[i].state) ||
        geometry->paths[geometry->waypoints[waypoint].path].hidden ||
        (agent_dragged || is_dragged (self, waypoint)) != self->of_dragged)
      continue;
    add_line (self, locate_waypoint (self, waypoint),
              locate (self, geometry->agents[agent].start, agent_dragged));
    stroke_dashed (self, 7);
  }
}

/* Keeps labels off the waypoints and the starts. Returns how many starts are in view. */
static guint
reserve_marks (const Layer *self, MusterOccupancy *taken)
{
  const MusterPathGeometry *geometry = self->painting->geometry;
  guint n_starts = 0;
  MusterPixel at;

  for (guint i = 0; i < geometry->n_waypoints; i++) {
    if (find_mark (self, i, &at))
      muster_occupancy_take (taken, at.x - 4, at.y - 4, 8, 8, TRUE);
  }
  for (guint i = 0; i < geometry->n_agents; i++) {
    if (find_agent (self, i, &at))
      n_starts += muster_occupancy_take (taken, at.x - AGENT_RING, at.y - AGENT_RING,
                                         2 * AGENT_RING, 2 * AGENT_RING, TRUE);
  }
  return n_starts;
}

/* A label that finds no free place is left out. */
static void
paint_labels (const Layer *self, MusterOccupancy *taken)
{
  const MusterPathGeometry *geometry = self->painting->geometry;
  g_autoptr (PangoLayout) layout = muster_painting_new_layout (self->painting);
  const gboolean is_crowd = reserve_marks (self, taken) > MUSTER_MAX_NAMED_AGENTS;
  guint tries = 0;
  MusterPixel at;

  muster_paint_lost_time_labels (self->painting, self->cr, taken, layout);
  for (guint i = 0; i < geometry->n_agents && tries < MAX_LABEL_TRIES; i++) {
    g_autofree char *text = NULL;

    if (!find_agent (self, i, &at) || (is_crowd && !muster_painting_tags_agent (self->painting, i)))
      continue;
    /* The agent itself has its bare name once it has left. */
    text = g_strdup_printf (_ ("%s starts"), geometry->agents[i].name);
    muster_paint_label_near (self->painting, self->cr, taken, layout, text, at, AGENT_RING + 10);
    tries++;
  }
  for (guint i = 0; i < geometry->n_waypoints && tries < MAX_LABEL_TRIES; i++) {
    g_autofree char *name =
      find_mark (self, i, &at) ? muster_path_geometry_dup_name (geometry, i) : NULL;
    g_autofree char *text = name != NULL && geometry->waypoints[i].wait > 0
                              ? g_strdup_printf ("%s · %g s", name, geometry->waypoints[i].wait)
                              : NULL;

    if (name == NULL)
      continue;
    muster_paint_label_near (self->painting, self->cr, taken, layout, text != NULL ? text : name,
                             at, 12);
    tries++;
  }
  muster_paint_prop_labels (self->painting, self->cr, taken, layout);
}

static void
paint_layer (Layer *self)
{
  MusterPixel at;

  for (guint i = 0; i < self->count; i++)
    self->n_visible += find_mark (self, waypoint_at (self, i), &at);
  cairo_save (self->cr);
  cairo_set_line_join (self->cr, CAIRO_LINE_JOIN_ROUND);
  if (self->n_visible >= DENSE)
    cairo_set_antialias (self->cr, CAIRO_ANTIALIAS_FAST);
  paint_wait_links (self);
  paint_all_legs (self);
  paint_return_legs (self);
  paint_starts (self);
  paint_marks (self);
  cairo_restore (self->cr);
}

void
muster_paint_still (const MusterPainting *self, cairo_t *cr, MusterOccupancy *taken)
{
  Layer layer = {
    .painting = self, .cr = cr, .of_dragged = FALSE, .count = self->geometry->n_waypoints
  };

  muster_paint_props (self, cr, FALSE);
  muster_paint_lost_time (self, cr);
  paint_layer (&layer);
  muster_paint_conflicts (self, cr, taken);
  muster_paint_misfits (self, cr, taken);
  if (layer.n_visible < DENSE)
    paint_labels (&layer, taken);
}

void
muster_paint_dragged (const MusterPainting *self, cairo_t *cr)
{
  muster_paint_props (self, cr, TRUE);
  paint_layer (&(Layer){
    .painting = self, .cr = cr, .of_dragged = TRUE, .count = self->dragged.waypoints->len });
}
