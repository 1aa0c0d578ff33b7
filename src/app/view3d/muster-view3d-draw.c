/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Draws each frame of the 3D view. */

#include "muster-view3d-private.h"

#include "muster-context.h"
#include "muster-ribbons.h"
#include "muster-view3d-overlay.h"

#define RIBBON_PIXELS 9
/* In metres. */
#define MIN_RIBBON_WIDTH 0.2
/* The most props to draw in a frame. Only props that are in view and large enough to see count. */
#define MAX_PROPS 2000

/* This is for the parts of a scene that have no color of their own. */
static const MusterColor clay = { 0.8, 0.81, 0.82 };

static MusterPainting
get_painting (MusterView3d *self)
{
  MusterPainting painting = muster_view_aids_begin_painting (self->aids);

  muster_view3d_prepare_tool (self);
  if (self->selected.waypoints == NULL)
    self->selected = muster_resolved_selection_new (
      painting.geometry, muster_waypoint_file_get_document (self->file), FALSE);
  painting.view = (MusterCanvasTransform){ .width = (int) self->tool.camera.width,
                                           .height = (int) self->tool.camera.height };
  painting.selected = self->selected;
  painting.by_speed = g_settings_get_boolean (muster_get_preferences (), "color-by-speed");
  painting.dark = TRUE;
  painting.text = gtk_widget_get_pango_context (GTK_WIDGET (self));
  return painting;
}

static gboolean
is_worth_drawing (const MusterLens *lens, MusterBox box)
{
  const MusterPoint middle = muster_box_get_middle (box);
  const double radius = muster_point_distance (box.min, middle);
  const double pixels = radius / muster_lens_get_pixel_size (lens, middle);
  double x, y;

  if (muster_point_distance (lens->eye, middle) < 2 * radius)
    return TRUE;
  return pixels > 1 && muster_lens_project (lens, middle, &x, &y) && x > -2 * pixels &&
         y > -2 * pixels && x < lens->width + 2 * pixels && y < lens->height + 2 * pixels;
}

static void
draw_props (MusterView3d *self, MusterRenderer *renderer, const MusterPainting *painting)
{
  const MusterLens lens = muster_camera_get_lens (&self->tool.camera);

  for (guint i = 0, count = 0; i < painting->props->len && count < MAX_PROPS; i++) {
    const MusterShownProp *shown = &g_array_index (painting->props, MusterShownProp, i);
    const MusterColor color = muster_painting_get_prop_color (painting, shown->prop);
    MusterPlacement placement = shown->placement;

    if (muster_resolved_selection_holds (self->tool.moving.waypoints, shown->prop->waypoint))
      placement.position = muster_point_add (placement.position, self->tool.shift);
    if (shown->prop->mesh == NULL ||
        !is_worth_drawing (&lens, muster_placement_apply_to_box (&placement, shown->box)))
      continue;
    muster_renderer_draw_solid (renderer, shown->solid != NULL ? shown->solid : self->stand_in,
                                &placement,
                                muster_color_lighten (color, shown->solid != NULL ? 0.3 : 0.6));
    count++;
  }
}

static void
draw_backdrop (MusterView3d *self, MusterRenderer *renderer)
{
  GdkPixbuf *image = muster_asset_get_image (self->backdrop_image);

  if (image != NULL)
    muster_renderer_draw_picture (
      renderer, self->backdrop_image,
      (const MusterPoint[]){
        muster_backdrop_locate (&self->backdrop, 0, 0),
        muster_backdrop_locate (&self->backdrop, gdk_pixbuf_get_width (image), 0),
        muster_backdrop_locate (&self->backdrop, 0, gdk_pixbuf_get_height (image)) },
      self->backdrop.opacity);
}

static void
draw_walkable (MusterView3d *self, MusterRenderer *renderer, const MusterSolid *surface)
{
  if (self->walkable == NULL)
    self->walkable = muster_ribbons_make_walkable (surface);
  muster_renderer_draw_marking (renderer, self->walkable);
}

void
muster_view3d_cancel_search (MusterView3d *self)
{
  g_cancellable_cancel (self->search);
  g_clear_object (&self->search);
}

static void
take_buried (MusterView3d *self, GArray *buried)
{
  muster_view3d_cancel_search (self);
  g_array_unref (self->buried);
  self->buried = buried;
  g_clear_pointer (&self->warnings, g_bytes_unref);
}

static void
on_searched (GObject *source, GAsyncResult *result, gpointer data)
{
  GArray *buried = muster_world_list_buried_stretches_finish (result);
  MusterView3d *self = data;

  /* The view of a cancelled search may be gone. */
  if (buried == NULL)
    return;
  if (buried->len > 0 || self->buried->len > 0)
    muster_viewport_redraw (self->viewport);
  take_buried (self, buried);
}

/* The search can take half a second, so the old stripes stay while a thread finds the new ones. */
static void
start_search (MusterView3d *self, const MusterPainting *painting)
{
  muster_view3d_cancel_search (self);
  self->search = g_cancellable_new ();
  muster_world_list_buried_stretches_async (painting->world, painting->geometry, self->search,
                                            on_searched, self);
}

/* The ribbons' width follows the zoom in steps, so that they are seldom rebuilt. */
static void
draw_paths (MusterView3d *self, MusterRenderer *renderer, const MusterPainting *painting)
{
  const double wanted =
    RIBBON_PIXELS * muster_camera_get_pixel_size (&self->tool.camera, self->tool.camera.center);
  const double width = fmax (pow (2, round (2 * log2 (wanted)) / 2), MIN_RIBBON_WIDTH);

  if (self->lines == NULL) {
    self->lines = muster_ribbons_make_lines (painting);
    start_search (self, painting);
    g_clear_pointer (&self->ribbons, g_bytes_unref);
  }
  /* An exported picture is not drawn again, so it cannot leave its stripes for later. */
  if (self->search != NULL && muster_viewport_is_painting (self->viewport))
    take_buried (self, muster_world_list_buried_stretches (painting->world, painting->geometry));
  if (self->ribbons == NULL || self->ribbon_width != width) {
    g_clear_pointer (&self->ribbons, g_bytes_unref);
    g_clear_pointer (&self->warnings, g_bytes_unref);
    self->ribbons = muster_ribbons_make_paths (painting, width);
    self->ribbon_width = width;
  }
  if (self->warnings == NULL)
    self->warnings = muster_ribbons_make_warnings (self->buried, width);
  muster_renderer_draw_lines (renderer, self->lines);
  muster_renderer_draw_paint (renderer, self->ribbons);
  muster_renderer_draw_paint (renderer, self->warnings);
}

static void
draw_agents (MusterView3d *self, MusterRenderer *renderer, const MusterPainting *painting)
{
  const MusterPathGeometry *geometry = painting->geometry;
  const MusterLens lens = muster_camera_get_lens (&self->tool.camera);
  g_autoptr (GBytes) marks =
    muster_ribbons_make_agents (painting, self->ribbon_width, self->tool.time);

  muster_view3d_ensure_agent_looks (self);
  g_clear_pointer (&self->outgoing, muster_agent_looks_free);
  muster_renderer_draw_paint (renderer, marks);
  for (guint i = 0; i < geometry->n_agents; i++) {
    if (!geometry->paths[geometry->agents[i].path].hidden)
      muster_agent_looks_draw_agent (
        self->agent_looks, renderer, &lens, i,
        muster_simulation_get_pose (painting->simulation, i, self->tool.time), self->tool.time);
  }
}

void
muster_view3d_draw (MusterView3d *self, MusterRenderer *renderer)
{
  const MusterPainting painting = get_painting (self);
  const MusterSolid *ground = muster_world_get_ground (painting.world);

  if (ground != NULL)
    muster_renderer_draw_solid (renderer, ground, &MUSTER_UNPLACED, clay);
  draw_props (self, renderer, &painting);
  draw_backdrop (self, renderer);
  if (painting.map.walkable != NULL)
    draw_walkable (self, renderer, painting.map.walkable);
  draw_paths (self, renderer, &painting);
  draw_agents (self, renderer, &painting);
}

void
muster_view3d_draw_over (MusterView3d *self, GtkSnapshot *snapshot)
{
  const MusterPainting painting = get_painting (self);
  cairo_t *cr = gtk_snapshot_append_cairo (
    snapshot, &GRAPHENE_RECT_INIT (0, 0, painting.view.width, painting.view.height));

  muster_paint_view3d_overlay (&painting, &self->tool,
                               !muster_viewport_is_painting (self->viewport), cr);
  cairo_destroy (cr);
}
