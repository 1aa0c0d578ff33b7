/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-canvas-layers.h"

#include <math.h>

#include "muster-compat.h"

#define N_ACTIVITIES (MUSTER_ACTIVITY_RESTING + 1)
/* In pixels: how far the still layer extends beyond the view, and how far labels and marks extend
 * beyond their points. */
#define STILL_MARGIN 256
#define LABEL_REACH 200
#define MARK_REACH 24

/* Each texture is NULL when it must be painted anew. The "still" layer holds all that does not move
 * during playback or a drag. */
struct _MusterCanvasLayers {
  GtkWidget *widget;
  MusterBox content; /* the bounds of the still layer's content; empty if not measured */
  GdkTexture *still;
  MusterCanvasTransform still_view; /* the area that @still covers */
  MusterOccupancy still_taken;      /* the labels and marks in @still */
  gboolean still_lacks_dragged;
  GdkTexture *legend;
  double legend_scale;
  GdkTexture *sprites[MUSTER_N_PATH_COLORS][N_ACTIVITIES];
};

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

/* This file measures areas of the screen with boxes whose X and Y are in pixels. */
static gboolean
is_empty (MusterBox box)
{
  return box.max.x <= box.min.x || box.max.y <= box.min.y;
}

static MusterBox
project_box (const MusterCanvasTransform *view, MusterPoint min, MusterPoint max, double margin)
{
  const MusterPixel from = muster_canvas_transform_project (view, min),
                    to = muster_canvas_transform_project (view, max);

  return (MusterBox){ { floor (from.x - margin), floor (from.y - margin), 0 },
                      { ceil (to.x + margin), ceil (to.y + margin), 0 } };
}

static cairo_t *
begin_texture (MusterCanvasLayers *self, int width, int height)
{
  const int scale = gtk_widget_get_scale_factor (self->widget);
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
  return muster_compat_new_texture_for_surface (surface);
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

/* Keeps labels from lying across the edge of @view, at least until it is
 * panned. @corner is where the top left corner of @taken lies in @view. */
static void
reserve_frame (MusterOccupancy *taken, const MusterCanvasTransform *view, MusterPixel corner)
{
  for (int side = 0; side < 2; side++) {
    muster_occupancy_take (taken, side * view->width - corner.x, -corner.y, 0, view->height, TRUE);
    muster_occupancy_take (taken, -corner.x, side * view->height - corner.y, view->width, 0, TRUE);
  }
}

static void
draw_still (MusterCanvasLayers *self, GtkSnapshot *snapshot, MusterPainting painting)
{
  const MusterCanvasTransform view = painting.view;
  /* A selected agent's tolerance box can reach anywhere. */
  const MusterBox content =
    project_box (&view, self->content.min, self->content.max,
                 painting.selected.agents->len > 0 ? MAX (view.width, view.height) : LABEL_REACH);
  const MusterBox needed =
    muster_box_intersect (content, (MusterBox){ { 0, 0, 0 }, { view.width, view.height, 0 } });
  MusterPixel corner = muster_canvas_transform_project (
    &view, (MusterPoint){ self->still_view.x, 0, self->still_view.z });

  if (is_empty (needed))
    return;
  if (self->still == NULL || self->still_view.scale != view.scale ||
      self->still_lacks_dragged != (painting.dragged.waypoints != NULL) ||
      needed.min.x < corner.x - 1 || needed.min.y < corner.y - 1 ||
      needed.max.x > corner.x + self->still_view.width + 1 ||
      needed.max.y > corner.y + self->still_view.height + 1) {
    const MusterBox box = muster_box_intersect (
      content, (MusterBox){ { -STILL_MARGIN, -STILL_MARGIN, 0 },
                            { view.width + STILL_MARGIN, view.height + STILL_MARGIN, 0 } });
    cairo_t *cr =
      begin_texture (self, (int) (box.max.x - box.min.x), (int) (box.max.y - box.min.y));

    corner = (MusterPixel){ box.min.x, box.min.y };
    painting.view =
      (MusterCanvasTransform){ .x = muster_canvas_transform_unproject (&view, corner).x,
                               .z = muster_canvas_transform_unproject (&view, corner).z,
                               .scale = view.scale,
                               .width = (int) (box.max.x - box.min.x),
                               .height = (int) (box.max.y - box.min.y) };
    muster_occupancy_clear (&self->still_taken);
    self->still_taken = muster_occupancy_new (&painting.view, MUSTER_LABEL_CELL);
    reserve_frame (&self->still_taken, &view, corner);
    muster_paint_still (&painting, cr, &self->still_taken);
    g_clear_object (&self->still);
    self->still = end_texture (cr);
    self->still_view = painting.view;
    self->still_lacks_dragged = painting.dragged.waypoints != NULL;
  }
  append_texture (snapshot, self->still, round (corner.x), round (corner.y), self->still_view.width,
                  self->still_view.height);
}

static void
draw_tags (GtkSnapshot *snapshot, const MusterPainting *painting, double time)
{
  const MusterBox view = { .max = { painting->view.width, painting->view.height, 0 } };

  for (guint i = 0; i < painting->geometry->n_agents; i++) {
    const MusterGeometryAgent *agent = &painting->geometry->agents[i];
    MusterAgentPose pose;
    graphene_rect_t bounds;
    MusterBox box;
    cairo_t *cr;

    if (!muster_painting_tags_agent (painting, i) ||
        painting->geometry->paths[agent->path].hidden ||
        muster_resolved_selection_holds (painting->dragged.agents, i))
      continue;
    pose = muster_simulation_get_pose (painting->simulation, i, time);
    box = project_box (&painting->view, pose.position, pose.position,
                       agent->radius * painting->view.scale + MUSTER_TAG_REACH);
    box = muster_box_intersect (box, view);
    if (is_empty (box))
      continue;
    bounds = make_rect (box.min.x, box.min.y, box.max.x - box.min.x, box.max.y - box.min.y);
    cr = gtk_snapshot_append_cairo (snapshot, &bounds);
    muster_paint_agent_tag (painting, cr, i, pose);
    cairo_destroy (cr);
  }
}

static void
draw_agent_labels (MusterCanvasLayers *self, GtkSnapshot *snapshot, const MusterPainting *painting,
                   double time)
{
  g_auto (MusterOccupancy) taken = muster_occupancy_new (&painting->view, MUSTER_LABEL_CELL);
  g_autoptr (GArray) labels = NULL;

  if (self->still != NULL && self->still_view.scale == painting->view.scale) {
    taken.below = &self->still_taken;
    taken.below_corner = muster_canvas_transform_project (
      &painting->view, (MusterPoint){ self->still_view.x, 0, self->still_view.z });
  }
  muster_painting_reserve_legend (painting, &taken);
  labels = muster_painting_place_agent_labels (painting, &taken, time);
  for (guint i = 0; i < labels->len; i++) {
    const MusterAgentLabel *label = &g_array_index (labels, MusterAgentLabel, i);
    graphene_rect_t bounds;
    int width, height;
    cairo_t *cr;

    pango_layout_get_pixel_size (label->layout, &width, &height);
    bounds = make_rect (round (label->place.corner.x) - 1, round (label->place.corner.y), width + 2,
                        height);
    if (label->place.has_leader) {
      const graphene_rect_t tip = make_rect (round (label->place.leader[0].x) - 2,
                                             round (label->place.leader[0].y) - 2, 4, 4);

      graphene_rect_union (&bounds, &tip, &bounds);
    }
    cr = gtk_snapshot_append_cairo (snapshot, &bounds);
    muster_paint_placed_label (painting, cr, label->layout, &label->place);
    cairo_destroy (cr);
  }
}

static void
draw_agents (MusterCanvasLayers *self, GtkSnapshot *snapshot, const MusterPainting *painting,
             double time)
{
  const double half = MUSTER_AGENT_SIZE / 2.0;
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
      pose = muster_simulation_get_pose (painting->simulation, i, time);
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
paint_sketch (const MusterTool *tool, cairo_t *cr)
{
  const GArray *sketch = muster_sketch_get_points (tool->sketch);

  for (guint i = 0; i < sketch->len; i++) {
    const MusterPoint point = g_array_index (sketch, MusterPoint, i);
    const MusterPixel at = muster_canvas_transform_project (&tool->view, point);

    add_line (cr, &tool->view, point,
              i + 1 < sketch->len ? g_array_index (sketch, MusterPoint, i + 1) : tool->pointer);
    cairo_stroke (cr);
    cairo_arc (cr, CLAMP (at.x, -MARK_REACH, tool->view.width + MARK_REACH),
               CLAMP (at.y, -MARK_REACH, tool->view.height + MARK_REACH), 4.5, 0, 2 * G_PI);
    cairo_fill (cr);
  }
}

static void
draw_gesture (GtkSnapshot *snapshot, const MusterPainting *painting, const MusterTool *tool,
              const GPtrArray *shape)
{
  const MusterPixel origin = muster_canvas_transform_project (&tool->view, tool->origin),
                    pointer = muster_canvas_transform_project (&tool->view, tool->pointer);
  const graphene_rect_t bounds = make_rect (0, 0, tool->view.width, tool->view.height);
  cairo_t *cr;

  if (tool->gesture <= MUSTER_GESTURE_PRESS && muster_sketch_get_points (tool->sketch)->len == 0 &&
      !tool->has_ruler && shape == NULL)
    return;
  cr = gtk_snapshot_append_cairo (snapshot, &bounds);
  if (shape != NULL)
    muster_paint_shape (painting, cr, shape);
  if (tool->has_ruler)
    muster_paint_ruler (painting, cr, tool->ruler[0], tool->ruler[1]);
  if (tool->gesture == MUSTER_GESTURE_TRANSFORM)
    muster_paint_dragged (painting, cr);
  muster_set_color (cr, muster_painting_get_ink (painting), 0.8);
  cairo_set_line_width (cr, tool->gesture == MUSTER_GESTURE_BAND ? 1 : 2);
  paint_sketch (tool, cr);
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
draw_legend (MusterCanvasLayers *self, GtkSnapshot *snapshot, MusterPainting painting)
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

MusterCanvasLayers *
muster_canvas_layers_new (GtkWidget *widget)
{
  return g_memdup2 (&(MusterCanvasLayers){ .widget = widget, .content = MUSTER_EMPTY_BOX },
                    sizeof (MusterCanvasLayers));
}

void
muster_canvas_layers_free (MusterCanvasLayers *self)
{
  muster_canvas_layers_drop (self, TRUE);
  g_free (self);
}

void
muster_canvas_layers_draw (MusterCanvasLayers *self, GtkSnapshot *snapshot,
                           const MusterPainting *painting, double time, const MusterTool *tool,
                           const GPtrArray *shape)
{
  if (muster_box_is_empty (self->content))
    self->content = measure_still (painting);
  muster_painting_list_grid (painting, append_grid_line,
                             &(Grid){ snapshot, muster_painting_get_ink (painting) });
  draw_still (self, snapshot, *painting);
  draw_tags (snapshot, painting, time);
  draw_agents (self, snapshot, painting, time);
  draw_agent_labels (self, snapshot, painting, time);
  draw_gesture (snapshot, painting, tool, shape);
  draw_legend (self, snapshot, *painting);
}

void
muster_canvas_layers_drop (MusterCanvasLayers *self, gboolean all)
{
  self->content = MUSTER_EMPTY_BOX;
  g_clear_object (&self->still);
  muster_occupancy_clear (&self->still_taken);
  g_clear_object (&self->legend);
  for (guint i = 0; all && i < MUSTER_N_PATH_COLORS * N_ACTIVITIES; i++)
    g_clear_object (&self->sprites[i / N_ACTIVITIES][i % N_ACTIVITIES]);
}
