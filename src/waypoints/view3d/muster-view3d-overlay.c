/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-view3d-overlay.h"

#include <glib/gi18n.h>

#include "muster-text.h"

/* Where more waypoints than this are in view, only the selected ones have dots. */
#define MAX_DOTS 1500
#define MAX_LABEL_TRIES 150
#define MAX_LIGHTS 200
#define MAX_PINS 200
/* In pixels: the top right corner, where a view with handles has its axis gizmo. */
#define GIZMO_CORNER 84
#define DOT_RADIUS 4.5
#define AGENT_RADIUS 8.5
/* In metres: how far above an agent's feet its name is. */
#define NAME_HEIGHT 2.0
/* Above this many metres per pixel, an agent's body is too small to see. */
#define TINY_AGENT 0.15

typedef struct {
  const MusterPainting *painting;
  const MusterPathGeometry *geometry;
  const MusterView3dTool *tool;
  MusterLens lens;
  cairo_t *cr;
  PangoLayout *layout;
  GArray *taken; /* of cairo_rectangle_t: what labels must keep clear of */
  guint n_tries;
} Overlay;

static gboolean
project (const Overlay *self, MusterPoint place, MusterPixel *at)
{
  return muster_lens_project (&self->lens, place, &at->x, &at->y) && at->x >= 0 && at->y >= 0 &&
         at->x <= self->lens.width && at->y <= self->lens.height;
}

static gboolean
is_moving (const Overlay *self, guint waypoint)
{
  return muster_resolved_selection_holds (self->tool->moving.waypoints, waypoint);
}

static MusterPoint
locate (const Overlay *self, guint waypoint)
{
  return muster_point_step (self->geometry->waypoints[waypoint].position, self->tool->shift,
                            is_moving (self, waypoint));
}

/* Returns FALSE if the waypoint is hidden or out of view. */
static gboolean
project_waypoint (const Overlay *self, guint waypoint, MusterPixel *at)
{
  return !self->geometry->paths[self->geometry->waypoints[waypoint].path].hidden &&
         project (self, locate (self, waypoint), at);
}

static gboolean
is_taken (const Overlay *self, cairo_rectangle_t area)
{
  for (guint i = 0; i < self->taken->len; i++) {
    const cairo_rectangle_t *other = &g_array_index (self->taken, cairo_rectangle_t, i);

    if (area.x < other->x + other->width && other->x < area.x + area.width &&
        area.y < other->y + other->height && other->y < area.y + area.height)
      return TRUE;
  }
  return FALSE;
}

/* Paints @text to the upper right of @at, or else at another free corner, or else not at all. */
static void
paint_label (Overlay *self, MusterPixel at, const char *text)
{
  g_autofree char *printable = NULL;
  int width, height;

  if (text[0] == '\0' || self->n_tries++ >= MAX_LABEL_TRIES)
    return;
  printable = muster_text_printable (text);
  pango_layout_set_text (self->layout, printable, -1);
  pango_layout_get_pixel_size (self->layout, &width, &height);
  for (guint corner = 0; corner < 4; corner++) {
    const cairo_rectangle_t area = { .x = corner & 2 ? at.x - 9 - width : at.x + 9,
                                     .y = corner & 1 ? at.y + 3 : at.y - 3 - height,
                                     .width = width + 2,
                                     .height = height };

    if (area.x < 0 || area.y < 0 || area.x + width > self->lens.width ||
        area.y + height > self->lens.height || is_taken (self, area))
      continue;
    muster_paint_label (self->painting, self->cr, self->layout, (MusterPixel){ area.x, area.y });
    g_array_append_val (self->taken, area);
    return;
  }
}

static void
take_room (Overlay *self, double x, double y, double width, double height)
{
  g_array_append_vals (self->taken, &(cairo_rectangle_t){ x, y, width, height }, 1);
}

static void
paint_dot (const Overlay *self, guint waypoint, MusterPixel at)
{
  const gboolean is_selected =
    muster_resolved_selection_holds (self->painting->selected.waypoints, waypoint);
  const guint path = self->geometry->waypoints[waypoint].path;
  const double alpha = muster_painting_get_path_opacity (self->painting, path);

  cairo_new_path (self->cr);
  cairo_arc (self->cr, at.x, at.y, is_selected ? DOT_RADIUS + 2 : DOT_RADIUS, 0, 2 * G_PI);
  muster_set_color (self->cr, muster_path_geometry_get_color (self->geometry, path), alpha);
  cairo_fill_preserve (self->cr);
  muster_set_color (self->cr, muster_painting_get_ink (self->painting), is_selected ? 1 : alpha);
  cairo_set_line_width (self->cr, is_selected ? 3 : 1.2);
  cairo_stroke (self->cr);
}

/* Returns: (transfer full): of guint: the waypoints that get a dot. */
static GArray *
list_dotted (const Overlay *self)
{
  const GArray *selected = self->painting->selected.waypoints;
  GArray *dotted = g_array_new (FALSE, FALSE, sizeof (guint));
  MusterPixel at;

  for (guint i = 0; i < self->geometry->n_waypoints && dotted->len <= MAX_DOTS; i++) {
    if (project_waypoint (self, i, &at))
      g_array_append_val (dotted, i);
  }
  if (dotted->len > MAX_DOTS)
    g_array_append_vals (g_array_set_size (dotted, 0), selected->data,
                         MIN (selected->len, MAX_DOTS));
  return dotted;
}

static void
paint_dots (Overlay *self, const GArray *dotted)
{
  MusterPixel at;

  for (guint i = 0; i < dotted->len; i++) {
    if (!project_waypoint (self, g_array_index (dotted, guint, i), &at))
      continue;
    paint_dot (self, g_array_index (dotted, guint, i), at);
    /* With many dots, reserving their space would leave no room for any label. */
    if (dotted->len <= MAX_LABEL_TRIES)
      take_room (self, at.x - DOT_RADIUS, at.y - DOT_RADIUS, 2 * DOT_RADIUS, 2 * DOT_RADIUS);
  }
}

static void
name_waypoints (Overlay *self, const GArray *waypoints, gboolean are_selected)
{
  for (guint i = 0; i < waypoints->len && self->n_tries < MAX_LABEL_TRIES; i++) {
    const guint waypoint = g_array_index (waypoints, guint, i);
    g_autofree char *name = NULL;
    MusterPixel at;

    if (muster_resolved_selection_holds (self->painting->selected.waypoints, waypoint) !=
          are_selected ||
        !project_waypoint (self, waypoint, &at))
      continue;
    name = muster_path_geometry_dup_name (self->geometry, waypoint);
    paint_label (self, at, name);
  }
}

/* All bodies take their room before any label is placed, so that none is covered. */
static void
paint_agents (Overlay *self, gboolean paints_names)
{
  for (guint i = 0; i < self->geometry->n_agents; i++) {
    const MusterGeometryAgent *agent = &self->geometry->agents[i];
    MusterAgentPose pose;
    MusterPixel at, feet;

    if (self->geometry->paths[agent->path].hidden ||
        !muster_painting_tags_agent (self->painting, i))
      continue;
    pose = muster_simulation_get_pose (self->painting->simulation, i, self->tool->time);
    if (!project (self, muster_point_step (pose.position, MUSTER_UP, NAME_HEIGHT), &at))
      continue;
    if (paints_names) {
      paint_label (self, at, agent->name);
      continue;
    }
    if (self->geometry->n_agents <= MAX_LABEL_TRIES && project (self, pose.position, &feet))
      take_room (self, at.x - AGENT_RADIUS, at.y - AGENT_RADIUS, 2 * AGENT_RADIUS,
                 MAX (feet.y - at.y, 0) + 2 * AGENT_RADIUS);
    if (muster_lens_get_pixel_size (&self->lens, pose.position) > TINY_AGENT) {
      cairo_save (self->cr);
      cairo_translate (self->cr, at.x, at.y);
      muster_paint_agent (self->painting, self->cr, agent->path, pose.activity);
      cairo_restore (self->cr);
    }
  }
}

static void
paint_props (Overlay *self)
{
  guint n_lights = 0;

  for (guint i = 0; i < self->painting->props->len; i++) {
    const MusterShownProp *shown = &g_array_index (self->painting->props, MusterShownProp, i);
    const MusterPoint place =
      muster_placement_apply (&shown->placement, (MusterPoint){ .y = shown->box.max.y });
    MusterPixel at;

    if (shown->solid != NULL ||
        !project (
          self,
          muster_point_step (place, self->tool->shift, is_moving (self, shown->prop->waypoint)),
          &at))
      continue;
    if (shown->prop->mesh != NULL)
      paint_label (self, at, shown->prop->mesh);
    else if (n_lights++ < MAX_LIGHTS)
      muster_paint_light (self->painting, self->cr, at, shown->prop->color);
  }
}

static void
paint_pins (const Overlay *self)
{
  const GArray *conflicts = self->painting->conflicts->list, *misfits = self->painting->misfits;

  for (guint i = 0, count = 0; i < conflicts->len && count < MAX_PINS; i++) {
    MusterPixel at;

    if (!project (self,
                  muster_conflict_get_place (&g_array_index (conflicts, MusterConflict, i),
                                             self->painting->simulation),
                  &at))
      continue;
    muster_paint_pin (self->cr, at);
    count++;
  }
  for (guint i = 0, count = 0; misfits != NULL && i < misfits->len && count < MAX_PINS; i++) {
    MusterPixel at;

    if (!project (self, g_array_index (misfits, MusterMisfit, i).place, &at))
      continue;
    muster_paint_misfit (self->cr, at, g_array_index (misfits, MusterMisfit, i).kind);
    count++;
  }
}

static void
add_line (const Overlay *self, MusterPoint from, MusterPoint to)
{
  MusterPixel start, end;

  if (muster_lens_project (&self->lens, from, &start.x, &start.y) &&
      muster_lens_project (&self->lens, to, &end.x, &end.y))
    muster_painting_add_line (self->painting, self->cr, start, end);
}

/* Paints the dragged legs as dashed lines, since the 3D paths do not move until the drag ends. */
static void
paint_drag (Overlay *self)
{
  const GArray *moving = self->tool->moving.waypoints;
  const MusterPoint place = locate (self, self->tool->grabbed);
  g_autofree char *figures = g_strdup_printf (_ ("Height %.2f m"), place.y);
  MusterPixel at;

  for (guint i = 0; i < MIN (moving->len, MAX_DOTS); i++) {
    const guint waypoint = g_array_index (moving, guint, i);
    const MusterGeometryPath *path =
      &self->geometry->paths[self->geometry->waypoints[waypoint].path];

    if (waypoint > path->first)
      add_line (self, locate (self, waypoint - 1), locate (self, waypoint));
    if (waypoint + 1 < path->first + path->count && !is_moving (self, waypoint + 1))
      add_line (self, locate (self, waypoint), locate (self, waypoint + 1));
  }
  add_line (self, place, muster_world_find_foot (self->painting->world, place));
  muster_set_color (self->cr, muster_painting_get_ink (self->painting), 0.9);
  cairo_set_line_width (self->cr, 2);
  cairo_set_dash (self->cr, (const double[]){ 5, 3 }, 2, 0);
  cairo_stroke (self->cr);
  cairo_set_dash (self->cr, NULL, 0, 0);
  if (project (self, place, &at))
    paint_label (self, at, figures);
}

static void
paint_sketch (const Overlay *self, const GArray *points)
{
  MusterPixel at;

  for (guint i = 1; i < points->len; i++)
    add_line (self, g_array_index (points, MusterPoint, i - 1),
              g_array_index (points, MusterPoint, i));
  for (guint i = 0; i < points->len; i++) {
    if (!project (self, g_array_index (points, MusterPoint, i), &at))
      continue;
    cairo_new_sub_path (self->cr);
    cairo_arc (self->cr, at.x, at.y, DOT_RADIUS - 1, 0, 2 * G_PI);
  }
  muster_set_color (self->cr, muster_painting_get_paper (self->painting), 0.8);
  cairo_set_line_width (self->cr, 5);
  cairo_stroke_preserve (self->cr);
  muster_set_color (self->cr, muster_painting_get_ink (self->painting), 1);
  cairo_set_line_width (self->cr, 2.5);
  cairo_stroke (self->cr);
}

static void
paint_handle (Overlay *self)
{
  const guint waypoint = muster_view3d_tool_find_handle (self->tool);
  MusterPixel at;

  if (waypoint == MUSTER_NONE || self->tool->gesture == MUSTER_VIEW3D_SLIDE ||
      !project_waypoint (self, waypoint, &at))
    return;
  take_room (self, at.x - 8, at.y - MUSTER_LIFT_HANDLE - 3, 16, MUSTER_LIFT_HANDLE);
  cairo_move_to (self->cr, at.x - 1.5, at.y - DOT_RADIUS - 4);
  cairo_line_to (self->cr, at.x - 1.5, at.y - MUSTER_LIFT_HANDLE + 10);
  cairo_rel_line_to (self->cr, -5.5, 0);
  cairo_rel_line_to (self->cr, 7, -13);
  cairo_rel_line_to (self->cr, 7, 13);
  cairo_rel_line_to (self->cr, -5.5, 0);
  cairo_line_to (self->cr, at.x + 1.5, at.y - DOT_RADIUS - 4);
  cairo_close_path (self->cr);
  muster_set_color (self->cr, muster_painting_get_paper (self->painting), 0.8);
  cairo_set_line_width (self->cr, 2);
  cairo_stroke_preserve (self->cr);
  cairo_set_source_rgb (self->cr, 0.56, 0.94, 0.64);
  cairo_fill (self->cr);
}

void
muster_paint_view3d_overlay (const MusterPainting *painting, const MusterView3dTool *tool,
                             gboolean has_handle, cairo_t *cr)
{
  g_autoptr (PangoLayout) layout = muster_painting_new_layout (painting);
  g_autoptr (GArray) taken = g_array_new (FALSE, FALSE, sizeof (cairo_rectangle_t));
  Overlay overlay = { .painting = painting,
                      .geometry = painting->geometry,
                      .tool = tool,
                      .lens = muster_camera_get_lens (&tool->camera),
                      .cr = cr,
                      .layout = layout,
                      .taken = taken };
  g_autoptr (GArray) dotted = list_dotted (&overlay);

  if (has_handle)
    take_room (&overlay, overlay.lens.width - GIZMO_CORNER, 0, GIZMO_CORNER, GIZMO_CORNER);
  paint_dots (&overlay, dotted);
  paint_agents (&overlay, FALSE);
  if (has_handle && tool->sketch != NULL)
    paint_sketch (&overlay, muster_sketch_get_points (tool->sketch));
  else if (has_handle)
    paint_handle (&overlay);
  /* The most important labels are painted first, so that they find room. */
  if (tool->moving.waypoints != NULL)
    paint_drag (&overlay);
  name_waypoints (&overlay, dotted, TRUE);
  paint_agents (&overlay, TRUE);
  paint_props (&overlay);
  name_waypoints (&overlay, dotted, FALSE);
  paint_pins (&overlay);
}
