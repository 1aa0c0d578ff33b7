/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The canvas's state. Its backdrop and its input have files of their own. */

#include "muster-canvas-private.h"

#include "muster-context.h"
#include "muster-exportable.h"
#include "muster-property.h"

#define MUCH_NARROWER 0.7

static void exportable_init (MusterExportableInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (MusterCanvas, muster_canvas, ADW_TYPE_BIN,
                               G_IMPLEMENT_INTERFACE (MUSTER_TYPE_EXPORTABLE, exportable_init))

static const struct {
  const char *nick, *cursor, *hint;
} tools[] = {
  [MUSTER_TOOL_SELECT] = { "select", NULL,
                           N_ ("Drag to move or select. Double-click to add a waypoint.") },
  [MUSTER_TOOL_DRAW] = { "draw", "crosshair",
                         N_ ("Click to add waypoints, or the first to loop. Enter ends.") },
  [MUSTER_TOOL_LINK] = { "link", "alias",
                         N_ (
                           "Drag from a waypoint to an agent to wait for it, or from an agent to its next waypoint.") },
  [MUSTER_TOOL_ROTATE] = { "rotate", "move", N_ ("Drag to turn the selection about its middle.") },
  [MUSTER_TOOL_SCALE] = { "scale", "nwse-resize",
                          N_ ("Drag to scale the selection about its middle.") },
  [MUSTER_TOOL_RULER] = { "ruler", "crosshair", N_ ("Drag to measure a length and an angle.") },
  [MUSTER_TOOL_CALIBRATE] = { "calibrate", "crosshair",
                              N_ (
                                "Drag between two points of the backdrop whose distance you know.") },
  [MUSTER_TOOL_BACKDROP] = { "backdrop", "move",
                             N_ (
                               "Drag to move the backdrop, and with Shift to turn it. Esc ends.") },
};

static void
update_hint (MusterCanvas *self)
{
  const char *hint = tools[self->tool->kind].hint;

  if (self->tool->kind == MUSTER_TOOL_SELECT &&
      muster_waypoint_file_get_geometry (self->file)->n_waypoints == 0)
    hint = N_ ("Pick the pencil to draw a path, or double-click to add a waypoint.");
  muster_ui_show_text (self->hint, _ (hint));
}

static void
on_selection_changed (MusterCanvas *self)
{
  muster_resolved_selection_clear (&self->selected);
  muster_canvas_layers_drop (self->layers, FALSE);
  muster_canvas_redraw (self);
}

static void
on_geometry_changed (MusterCanvas *self)
{
  muster_tool_cancel_gesture (self->tool);
  g_clear_pointer (&self->shape_preview, g_ptr_array_unref);
  muster_canvas_read_backdrop (self);
  update_hint (self);
  on_selection_changed (self);
}

static void
on_world_changed (MusterCanvas *self)
{
  if (!self->is_placed)
    muster_canvas_fit (self, FALSE);
  on_selection_changed (self);
}

static void
on_style_changed (MusterCanvas *self)
{
  self->tool->snap_to_grid = g_settings_get_boolean (muster_get_preferences (), "snap-to-grid");
  self->tool->snap_to_scene = g_settings_get_boolean (muster_get_preferences (), "snap-to-scene");
  self->tool->snap_to_points = g_settings_get_boolean (muster_get_preferences (), "snap-to-points");
  muster_canvas_layers_drop (self->layers, TRUE);
  muster_canvas_redraw (self);
}

static MusterPainting
get_painting (MusterCanvas *self)
{
  MusterPainting painting = muster_view_aids_begin_painting (self->aids);

  if (self->selected.waypoints == NULL)
    self->selected = muster_resolved_selection_new (
      painting.geometry, muster_waypoint_file_get_document (self->file), FALSE);
  painting.view = self->tool->view;
  painting.selected = self->selected;
  painting.dragged = self->tool->moving;
  painting.drag = self->tool->transform;
  painting.has_backdrop = self->backdrop_texture != NULL;
  painting.by_speed = g_settings_get_boolean (muster_get_preferences (), "color-by-speed");
  painting.dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  painting.text = gtk_widget_get_pango_context (GTK_WIDGET (self));
  return painting;
}

static void
muster_canvas_draw (MusterCanvas *self, GtkSnapshot *snapshot)
{
  const MusterPainting painting = get_painting (self);

  muster_canvas_draw_backdrop (self, snapshot);
  muster_scene_map_draw (self->scene_map, GTK_WIDGET (self->surface), snapshot, &painting);
  muster_canvas_layers_draw (self->layers, snapshot, &painting,
                             muster_playback_get_time (self->playback), self->tool,
                             self->shape_preview);
}

/* Zooms about the middle of the left edge. */
static void
rescale (MusterCanvasTransform *view, double factor)
{
  view->z += view->height / 2.0 / view->scale * (1 - 1 / factor);
  view->scale *= factor;
}

/* When the canvas gets much narrower, as when the 3D view opens beside it, it zooms out so that the
 * same width stays in view. It zooms in again when it gets that room back. */
static void
on_resized (MusterCanvas *self)
{
  MusterCanvasTransform *view = &self->tool->view;
  const int width = gtk_widget_get_width (GTK_WIDGET (self->surface));
  const double growth =
    self->is_placed && width > 0 && view->width > 0 ? (double) width / view->width : 1;

  if (growth < MUCH_NARROWER || (self->is_squeezed && growth > 1 / MUCH_NARROWER)) {
    rescale (view, growth);
    self->is_squeezed = growth < 1;
  }
  view->width = width;
  view->height = gtk_widget_get_height (GTK_WIDGET (self->surface));
  if (!self->is_placed)
    muster_canvas_fit (self, FALSE);
}

static void
set_file (MusterCanvas *self, MusterWaypointFile *file)
{
  g_return_if_fail (self->file == NULL);

  self->file = g_object_ref (file);
  self->tool = muster_tool_new (file);
  g_signal_connect_object (self->tool->sketch, "changed", G_CALLBACK (muster_canvas_redraw), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (file, "geometry-changed", G_CALLBACK (on_geometry_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (file, "world-changed", G_CALLBACK (on_world_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (muster_waypoint_file_get_document (file), "selection-changed",
                           G_CALLBACK (on_selection_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (muster_get_preferences (), "changed", G_CALLBACK (on_style_changed),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (on_style_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (on_style_changed), NULL);
  on_style_changed (self);
  on_geometry_changed (self);
}

static void
on_aids_changed (MusterCanvas *self)
{
  muster_canvas_layers_drop (self->layers, FALSE);
  muster_canvas_redraw (self);
}

static void
set_aids (MusterCanvas *self, MusterViewAids *aids)
{
  g_return_if_fail (self->aids == NULL);

  self->aids = g_object_ref (aids);
  g_signal_connect_object (aids, "changed", G_CALLBACK (on_aids_changed), self, G_CONNECT_SWAPPED);
}

static void
set_playback (MusterCanvas *self, MusterPlayback *playback)
{
  g_return_if_fail (self->playback == NULL);

  self->playback = g_object_ref (playback);
  g_signal_connect_object (playback, "moved", G_CALLBACK (muster_canvas_redraw), self,
                           G_CONNECT_SWAPPED);
}

static void
set_tool (MusterCanvas *self, const char *nick)
{
  muster_tool_cancel_gesture (self->tool);
  muster_sketch_finish (self->tool->sketch);
  self->tool->has_ruler = FALSE;
  gtk_inscription_set_text (self->readout, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (tools); i++) {
    if (g_strcmp0 (tools[i].nick, nick) == 0)
      self->tool->kind = (MusterToolKind) i;
  }
  self->tool_nick = tools[self->tool->kind].nick;
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self->surface), tools[self->tool->kind].cursor);
  muster_canvas_take_focus (self);
  update_hint (self);
  muster_canvas_redraw (self);
}

static void
muster_canvas_finalize (GObject *object)
{
  MusterCanvas *self = MUSTER_CANVAS (object);

  muster_resolved_selection_clear (&self->selected);
  muster_canvas_layers_free (self->layers);
  g_object_unref (self->scene_map);
  g_clear_pointer (&self->tool, muster_tool_free);
  g_clear_object (&self->backdrop_texture);
  g_clear_object (&self->backdrop_image);
  g_clear_object (&self->aids);
  g_clear_object (&self->playback);
  g_clear_object (&self->menu);
  g_clear_pointer (&self->shape_preview, g_ptr_array_unref);
  g_clear_object (&self->file);
  g_free (self->backdrop.file);
  G_OBJECT_CLASS (muster_canvas_parent_class)->finalize (object);
}

static void
on_add_here (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterCanvas *self = MUSTER_CANVAS (widget);

  muster_tool_add_at (self->tool, self->menu_place);
}

/* The caller must destroy the request's image. */
static MusterPictureRequest
make_request (MusterCanvas *self, MusterPictureFormat format, int width, int height)
{
  return (MusterPictureRequest){ .format = format,
                                 .width = width,
                                 .height = height,
                                 .time = muster_playback_get_time (self->playback),
                                 .image = muster_canvas_download_backdrop (self),
                                 .backdrop = self->backdrop };
}

static gboolean
paint_for_export (MusterExportable *exportable, cairo_surface_t *image, GError **error)
{
  MusterCanvas *self = MUSTER_CANVAS (exportable);
  const MusterPictureRequest request =
    make_request (self, MUSTER_PICTURE_PNG, cairo_image_surface_get_width (image),
                  cairo_image_surface_get_height (image));
  cairo_t *cr = cairo_create (image);

  muster_painting_paint_picture (get_painting (self), &request, cr);
  cairo_destroy (cr);
  cairo_surface_destroy (request.image);
  return TRUE;
}

static GBytes *
make_svg (MusterExportable *exportable, int width, int height)
{
  MusterCanvas *self = MUSTER_CANVAS (exportable);
  const MusterPictureRequest request = make_request (self, MUSTER_PICTURE_SVG, width, height);
  GBytes *contents = muster_painting_export (get_painting (self), &request);

  cairo_surface_destroy (request.image);
  return contents;
}

static void
exportable_init (MusterExportableInterface *iface)
{
  iface->paint = paint_for_export;
  iface->make_svg = make_svg;
}

static void
muster_canvas_class_init (MusterCanvasClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->finalize = muster_canvas_finalize;
  muster_property_install (object_class, "file", MUSTER_TYPE_WAYPOINT_FILE, MusterCanvas, file,
                           set_file);
  muster_property_install (object_class, "playback", MUSTER_TYPE_PLAYBACK, MusterCanvas, playback,
                           set_playback);
  muster_property_install (object_class, "aids", MUSTER_TYPE_VIEW_AIDS, MusterCanvas, aids,
                           set_aids);
  gtk_widget_class_install_action (widget_class, "canvas.add-here", NULL, on_add_here);
  muster_property_install (object_class, "menu", G_TYPE_MENU_MODEL, MusterCanvas, menu, NULL);
  muster_property_install (object_class, "tool", G_TYPE_STRING, MusterCanvas, tool_nick, set_tool);
  g_signal_new ("dragged", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("calibrating", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_type_ensure (MUSTER_TYPE_SURFACE);
  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("waypoints/canvas"));
  gtk_widget_class_bind_template_child (widget_class, MusterCanvas, surface);
  gtk_widget_class_bind_template_child (widget_class, MusterCanvas, hint);
  gtk_widget_class_bind_template_child (widget_class, MusterCanvas, status_bar);
  gtk_widget_class_bind_template_child (widget_class, MusterCanvas, readout);
  gtk_widget_class_bind_template_callback (widget_class, muster_canvas_draw);
  gtk_widget_class_bind_template_callback (widget_class, on_resized);
}

static void
muster_canvas_init (MusterCanvas *self)
{
  self->tool_nick = tools[MUSTER_TOOL_SELECT].nick;
  self->layers = muster_canvas_layers_new (GTK_WIDGET (self));
  self->scene_map = g_object_new (MUSTER_TYPE_SCENE_MAP, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_canvas_connect_input (self);
}

static MusterBox
measure_all (MusterCanvas *self, const MusterPathGeometry *geometry)
{
  const MusterBox content =
    muster_waypoint_preview_measure (muster_waypoint_file_get_preview (self->file));
  const MusterBox backdrop = muster_canvas_measure_backdrop (self);
  /* A file with nothing in it measures as a point at the origin, which may be far from the
   * backdrop. */
  const gboolean is_blank =
    geometry->n_waypoints + geometry->n_agents == 0 && content.min.x == content.max.x;

  return is_blank && !muster_box_is_empty (backdrop) ? backdrop
                                                     : muster_box_join (content, backdrop);
}

void
muster_canvas_set_narrow (MusterCanvas *self, gboolean is_narrow)
{
  gtk_orientable_set_orientation (self->status_bar, is_narrow ? GTK_ORIENTATION_VERTICAL
                                                              : GTK_ORIENTATION_HORIZONTAL);
}

void
muster_canvas_fit (MusterCanvas *self, gboolean selection)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self->file);
  g_auto (MusterResolvedSelection) resolved =
    muster_resolved_selection_new (geometry, muster_waypoint_file_get_document (self->file), FALSE);
  MusterBox box;

  if (selection && muster_resolved_selection_get_bounds (&resolved, geometry, &box.min, &box.max))
    self->is_placed = TRUE;
  else
    box = measure_all (self, geometry);
  muster_canvas_transform_fit (&self->tool->view, box.min, box.max);
  muster_canvas_redraw (self);
}

void
muster_canvas_zoom (MusterCanvas *self, double factor)
{
  muster_canvas_transform_zoom (
    &self->tool->view, factor,
    (MusterPixel){ self->tool->view.width / 2.0, self->tool->view.height / 2.0 });
  muster_canvas_pan (self, 0, 0);
}

void
muster_canvas_pan (MusterCanvas *self, double dx, double dy)
{
  self->tool->view.x -= dx / self->tool->view.scale;
  self->tool->view.z -= dy / self->tool->view.scale;
  self->is_placed = TRUE;
  muster_canvas_redraw (self);
}

MusterTool *
muster_canvas_get_tool (MusterCanvas *self)
{
  return self->tool;
}

void
muster_canvas_redraw (MusterCanvas *self)
{
  gtk_widget_queue_draw (GTK_WIDGET (self->surface));
}

void
muster_canvas_follow_tool (MusterCanvas *self)
{
  g_autofree char *figures = muster_tool_describe (self->tool);

  gtk_inscription_set_text (self->readout, figures);
  g_signal_emit_by_name (self, "dragged");
  muster_canvas_redraw (self);
}

void
muster_canvas_reveal (MusterCanvas *self, MusterPoint point)
{
  const MusterCanvasTransform *view = &self->tool->view;
  const MusterPixel at = muster_canvas_transform_project (view, point);

  if (at.x < 0 || at.y < 0 || at.x > view->width || at.y > view->height)
    muster_canvas_pan (self, round (view->width / 2.0 - at.x), round (view->height / 2.0 - at.y));
}

void
muster_canvas_preview_shape (MusterCanvas *self, GPtrArray *stretches)
{
  g_clear_pointer (&self->shape_preview, g_ptr_array_unref);
  self->shape_preview = stretches != NULL ? g_ptr_array_ref (stretches) : NULL;
  muster_canvas_redraw (self);
}

void
muster_canvas_take_focus (MusterCanvas *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->surface));
}
