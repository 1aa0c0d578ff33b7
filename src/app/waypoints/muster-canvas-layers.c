/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Draws each frame of the canvas from cached textures, so that panning, playing and dragging stay
 * cheap however many items are not moving. */

#include "muster-canvas-private.h"

#include <math.h>

#include "muster-context.h"
#include "muster-file-simulation.h"
#include "muster-file-world.h"

/* In pixels: how far the still layer extends beyond the view, and how far labels and marks extend
 * beyond their points. */
#define STILL_MARGIN 256
#define LABEL_REACH 190
#define MARK_REACH 24

typedef struct {
  double left, top, right, bottom;
} Box;

typedef struct {
  GtkSnapshot *snapshot;
  MusterColor ink;
} Grid;

static GdkRGBA
to_rgba (MusterColor color, double alpha)
{
  return (GdkRGBA){ (float) color.red, (float) color.green, (float) color.blue, (float) alpha };
}

static graphene_rect_t
make_rect (double x, double y, double width, double height)
{
  return GRAPHENE_RECT_INIT ((float) x, (float) y, (float) width, (float) height);
}

static Box
intersect (Box a, Box b)
{
  return (Box){ .left = MAX (a.left, b.left),
                .top = MAX (a.top, b.top),
                .right = MIN (a.right, b.right),
                .bottom = MIN (a.bottom, b.bottom) };
}

static gboolean
is_empty (Box box)
{
  return box.right <= box.left || box.bottom <= box.top;
}

static Box
project_box (const MusterCanvasTransform *view, MusterPoint min, MusterPoint max, double margin)
{
  const MusterPixel from = muster_canvas_transform_project (view, min),
                    to = muster_canvas_transform_project (view, max);

  return (Box){ .left = floor (from.x - margin),
                .top = floor (from.y - margin),
                .right = ceil (to.x + margin),
                .bottom = ceil (to.y + margin) };
}

static cairo_t *
begin_texture (MusterCanvas *self, int width, int height)
{
  const int scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  cairo_surface_t *surface =
    cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width * scale, height * scale);
  cairo_t *cr;

  cairo_surface_set_device_scale (surface, scale, scale);
  cr = cairo_create (surface);
  cairo_surface_destroy (surface);
  return cr;
}

static GdkTexture *
end_texture (cairo_t *cr)
{
  cairo_surface_t *surface = cairo_surface_reference (cairo_get_target (cr));

  cairo_destroy (cr);
  return muster_texture_new_for_surface (surface);
}

static void
append_texture (GtkSnapshot *snapshot, GdkTexture *texture, double x, double y, double width,
                double height)
{
  const graphene_rect_t bounds = make_rect (x, y, width, height);

  gtk_snapshot_append_texture (snapshot, texture, &bounds);
}

static void
append_grid_line (double x, double y, double width, double height, double alpha, gpointer data)
{
  const Grid *grid = data;
  const GdkRGBA color = to_rgba (grid->ink, alpha);
  const graphene_rect_t bounds = make_rect (x, y, width, height);

  gtk_snapshot_append_color (grid->snapshot, &color, &bounds);
}

static MusterBox
measure_still (const MusterPainting *painting)
{
  MusterBox box = { painting->geometry->min, painting->geometry->max };

  for (guint i = 0; i < painting->props->len; i++) {
    const MusterShownProp *shown = &g_array_index (painting->props, MusterShownProp, i);

    box = muster_box_join (box, muster_placement_apply_to_box (&shown->placement, shown->box));
  }
  return box;
}

static void
draw_still (MusterCanvas *self, GtkSnapshot *snapshot, MusterPainting painting)
{
  const MusterCanvasTransform view = painting.view;
  /* A selected agent's tolerance box can reach anywhere. */
  const Box content =
    project_box (&view, self->content.min, self->content.max,
                 painting.selected.agents->len > 0 ? MAX (view.width, view.height) : LABEL_REACH);
  const Box needed =
    intersect (content, (Box){ .left = 0, .top = 0, .right = view.width, .bottom = view.height });
  MusterPixel corner = muster_canvas_transform_project (
    &view, (MusterPoint){ self->still_view.x, 0, self->still_view.z });

  if (is_empty (needed))
    return;
  if (self->still == NULL || self->still_view.scale != view.scale ||
      self->still_lacks_dragged != (painting.dragged.waypoints != NULL) ||
      needed.left < corner.x - 1 || needed.top < corner.y - 1 ||
      needed.right > corner.x + self->still_view.width + 1 ||
      needed.bottom > corner.y + self->still_view.height + 1) {
    const Box box = intersect (content, (Box){ .left = -STILL_MARGIN,
                                               .top = -STILL_MARGIN,
                                               .right = view.width + STILL_MARGIN,
                                               .bottom = view.height + STILL_MARGIN });
    cairo_t *cr = begin_texture (self, (int) (box.right - box.left), (int) (box.bottom - box.top));

    corner = (MusterPixel){ box.left, box.top };
    painting.view =
      (MusterCanvasTransform){ .x = muster_canvas_transform_unproject (&view, corner).x,
                               .z = muster_canvas_transform_unproject (&view, corner).z,
                               .scale = view.scale,
                               .width = (int) (box.right - box.left),
                               .height = (int) (box.bottom - box.top) };
    muster_paint_still (&painting, cr);
    g_clear_object (&self->still);
    self->still = end_texture (cr);
    self->still_view = painting.view;
    self->still_lacks_dragged = painting.dragged.waypoints != NULL;
  }
  append_texture (snapshot, self->still, round (corner.x), round (corner.y), self->still_view.width,
                  self->still_view.height);
}

static void
draw_tags (MusterCanvas *self, GtkSnapshot *snapshot, const MusterPainting *painting)
{
  const Box view = { .right = painting->view.width, .bottom = painting->view.height };

  for (guint i = 0; i < painting->geometry->n_agents; i++) {
    const MusterGeometryAgent *agent = &painting->geometry->agents[i];
    MusterAgentPose pose;
    graphene_rect_t bounds;
    Box box;
    cairo_t *cr;

    if (!muster_painting_tags_agent (painting, i) ||
        painting->geometry->paths[agent->path].hidden ||
        muster_resolved_selection_holds (painting->dragged.agents, i))
      continue;
    pose = muster_simulation_get_pose (painting->simulation, i,
                                       muster_playback_get_time (self->playback));
    box = project_box (&painting->view, pose.position, pose.position,
                       agent->radius * painting->view.scale + MUSTER_TAG_HEIGHT);
    box.right += MUSTER_TAG_WIDTH - MUSTER_TAG_HEIGHT;
    box = intersect (box, view);
    if (is_empty (box))
      continue;
    bounds = make_rect (box.left, box.top, box.right - box.left, box.bottom - box.top);
    cr = gtk_snapshot_append_cairo (snapshot, &bounds);
    muster_paint_agent_tag (painting, cr, i, pose);
    cairo_destroy (cr);
  }
}

static void
draw_agents (MusterCanvas *self, GtkSnapshot *snapshot, const MusterPainting *painting)
{
  const MusterSimulation *simulation = muster_simulation_of_file (self->file);
  const double time = muster_playback_get_time (self->playback), half = MUSTER_AGENT_SIZE / 2.0;
  /* With very many agents, full-sized sprites would hide the paths. */
  const double size =
    painting->geometry->n_agents > 200 && painting->view.scale < 10 ? half : MUSTER_AGENT_SIZE;

  /* Draw one color at a time, since the renderer batches consecutive uses of the same texture. */
  for (guint color = 0; color < MUSTER_N_PATH_COLORS; color++) {
    for (guint i = 0; i < painting->geometry->n_agents; i++) {
      const guint path = painting->geometry->agents[i].path;
      MusterAgentPose pose;
      MusterPixel at;
      GdkTexture **sprite;

      if (painting->geometry->paths[path].color != color ||
          painting->geometry->paths[path].hidden ||
          muster_resolved_selection_holds (painting->dragged.agents, i))
        continue;
      pose = muster_simulation_get_pose (simulation, i, time);
      at = muster_canvas_transform_project (&painting->view, pose.position);
      sprite = &self->sprites[color][pose.activity];
      if (at.x < -half || at.y < -half || at.x > painting->view.width + half ||
          at.y > painting->view.height + half)
        continue;
      if (*sprite == NULL) {
        cairo_t *cr = begin_texture (self, MUSTER_AGENT_SIZE, MUSTER_AGENT_SIZE);

        cairo_translate (cr, half, half);
        muster_paint_agent (painting, cr, path, pose.activity);
        *sprite = end_texture (cr);
      }
      append_texture (snapshot, *sprite, at.x - size / 2, at.y - size / 2, size, size);
    }
  }
}

static void
add_line (cairo_t *cr, const MusterCanvasTransform *view, MusterPoint from, MusterPoint to)
{
  MusterPixel start = muster_canvas_transform_project (view, from),
              end = muster_canvas_transform_project (view, to);

  if (!muster_canvas_transform_clip (view, &start, &end))
    return;
  cairo_move_to (cr, start.x, start.y);
  cairo_line_to (cr, end.x, end.y);
}

static void
paint_draft (const MusterTool *tool, cairo_t *cr)
{
  for (guint i = 0; i < tool->draft->len; i++) {
    const MusterPoint point = g_array_index (tool->draft, MusterPoint, i);
    const MusterPixel at = muster_canvas_transform_project (&tool->view, point);

    add_line (cr, &tool->view, point,
              i + 1 < tool->draft->len ? g_array_index (tool->draft, MusterPoint, i + 1)
                                       : tool->pointer);
    cairo_stroke (cr);
    cairo_arc (cr, CLAMP (at.x, -MARK_REACH, tool->view.width + MARK_REACH),
               CLAMP (at.y, -MARK_REACH, tool->view.height + MARK_REACH), 4.5, 0, 2 * G_PI);
    cairo_fill (cr);
  }
}

static void
draw_gesture (MusterCanvas *self, GtkSnapshot *snapshot, const MusterPainting *painting)
{
  const MusterTool *tool = self->tool;
  const MusterPixel origin = muster_canvas_transform_project (&tool->view, tool->origin),
                    pointer = muster_canvas_transform_project (&tool->view, tool->pointer);
  const graphene_rect_t bounds = make_rect (0, 0, tool->view.width, tool->view.height);
  cairo_t *cr;

  if (tool->gesture <= MUSTER_GESTURE_PRESS && tool->draft->len == 0 && !tool->has_ruler &&
      self->shape_plan == NULL)
    return;
  cr = gtk_snapshot_append_cairo (snapshot, &bounds);
  if (self->shape_plan != NULL)
    muster_paint_shape (painting, cr, self->shape_plan);
  if (tool->has_ruler)
    muster_paint_ruler (painting, cr, tool->ruler[0], tool->ruler[1]);
  if (tool->gesture == MUSTER_GESTURE_TRANSFORM)
    muster_paint_dragged (painting, cr);
  muster_set_color (cr, muster_painting_get_ink (painting), 0.8);
  cairo_set_line_width (cr, tool->gesture == MUSTER_GESTURE_BAND ? 1 : 2);
  paint_draft (tool, cr);
  if (tool->gesture == MUSTER_GESTURE_LINK)
    add_line (cr, &tool->view, tool->grabbed.position, tool->pointer);
  else if (tool->gesture == MUSTER_GESTURE_BAND)
    cairo_rectangle (cr, round (origin.x) + 0.5, round (origin.y) + 0.5,
                     round (pointer.x - origin.x), round (pointer.y - origin.y));
  cairo_set_dash (cr, (const double[]){ 5, 3 }, 2, 0);
  cairo_stroke (cr);
  cairo_destroy (cr);
}

static void
draw_legend (MusterCanvas *self, GtkSnapshot *snapshot, MusterPainting painting)
{
  const int top = painting.view.height - MUSTER_LEGEND_HEIGHT;

  if (self->legend == NULL || self->legend_scale != painting.view.scale) {
    cairo_t *cr = begin_texture (self, MUSTER_LEGEND_WIDTH, MUSTER_LEGEND_HEIGHT);

    painting.view.height = MUSTER_LEGEND_HEIGHT;
    muster_paint_legend (&painting, cr);
    g_clear_object (&self->legend);
    self->legend = end_texture (cr);
    self->legend_scale = painting.view.scale;
  }
  append_texture (snapshot, self->legend, 0, top, MUSTER_LEGEND_WIDTH, MUSTER_LEGEND_HEIGHT);
}

GdkTexture *
muster_texture_new_for_surface (cairo_surface_t *surface)
{
  const gsize stride = (gsize) cairo_image_surface_get_stride (surface);
  g_autoptr (GBytes) bytes = NULL;

  cairo_surface_flush (surface);
  bytes = g_bytes_new_with_free_func (cairo_image_surface_get_data (surface),
                                      stride * (gsize) cairo_image_surface_get_height (surface),
                                      (GDestroyNotify) cairo_surface_destroy, surface);
  return gdk_memory_texture_new (cairo_image_surface_get_width (surface),
                                 cairo_image_surface_get_height (surface), GDK_MEMORY_DEFAULT,
                                 bytes, stride);
}

MusterPainting
muster_canvas_get_painting (MusterCanvas *self)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self->file);

  if (self->selected.waypoints == NULL)
    self->selected = muster_resolved_selection_new (
      geometry, muster_waypoint_file_get_document (self->file), FALSE);
  return (MusterPainting){ .geometry = geometry,
                           .view = self->tool->view,
                           .selected = self->selected,
                           .dragged = self->tool->moving,
                           .drag = self->tool->transform,
                           .simulation = muster_simulation_of_file (self->file),
                           .conflicts = muster_conflicts_of_file (self->file),
                           .world = muster_world_of_file (self->file),
                           .props = muster_props_of_file (self->file),
                           .has_backdrop = self->backdrop_texture != NULL,
                           .by_speed =
                             g_settings_get_boolean (muster_get_preferences (), "color-by-speed"),
                           .dark = adw_style_manager_get_dark (adw_style_manager_get_default ()),
                           .text = gtk_widget_get_pango_context (GTK_WIDGET (self)) };
}

void
muster_canvas_draw (MusterCanvas *self, GtkSnapshot *snapshot)
{
  const MusterPainting painting = muster_canvas_get_painting (self);

  if (muster_box_is_empty (self->content))
    self->content = measure_still (&painting);
  muster_canvas_draw_backdrop (self, snapshot);
  muster_canvas_draw_plan (self, snapshot, &painting);
  muster_painting_list_grid (&painting, append_grid_line,
                             &(Grid){ snapshot, muster_painting_get_ink (&painting) });
  draw_still (self, snapshot, painting);
  draw_tags (self, snapshot, &painting);
  draw_agents (self, snapshot, &painting);
  draw_gesture (self, snapshot, &painting);
  draw_legend (self, snapshot, painting);
}

void
muster_canvas_drop_layers (MusterCanvas *self, gboolean all)
{
  muster_resolved_selection_clear (&self->selected);
  self->content = MUSTER_EMPTY_BOX;
  g_clear_object (&self->still);
  g_clear_object (&self->legend);
  for (guint i = 0; all && i < MUSTER_N_PATH_COLORS * N_ACTIVITIES; i++)
    g_clear_object (&self->sprites[i / N_ACTIVITIES][i % N_ACTIVITIES]);
}
