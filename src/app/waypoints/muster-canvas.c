/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The canvas's state. Its drawing and its input have files of their own. */

#include "muster-canvas-private.h"

#include "muster-context.h"
#include "muster-file-simulation.h"
#include "muster-file.h"

G_DEFINE_FINAL_TYPE (MusterCanvas, muster_canvas, ADW_TYPE_BIN)

enum {
  PROP_FILE = 1,
  PROP_PLAYBACK,
  PROP_TOOL,
  PROP_MENU,
};

static const struct {
  const char *nick, *cursor, *hint;
} tools[] = {
  [MUSTER_TOOL_SELECT] = { "select", NULL,
                           N_ ("Drag to move or select. Double-click to add a waypoint.") },
  [MUSTER_TOOL_DRAW] = { "draw", "crosshair",
                         N_ (
                           "Click to add waypoints; start on an end to extend a path. Enter ends, Esc cancels.") },
  [MUSTER_TOOL_LINK] = { "link", "alias",
                         N_ (
                           "Drag from a waypoint to an agent to wait for it, or from an agent to its next waypoint.") },
  [MUSTER_TOOL_ROTATE] = { "rotate", "move", N_ ("Drag to turn the selection about its middle.") },
  [MUSTER_TOOL_SCALE] = { "scale", "nwse-resize",
                          N_ ("Drag to scale the selection about its middle.") },
};

static void
update_hint (MusterCanvas *self)
{
  const char *hint = tools[self->tool->kind].hint;

  if (self->tool->kind == MUSTER_TOOL_SELECT &&
      muster_waypoint_file_get_geometry (self->file)->n_waypoints == 0)
    hint = N_ ("Pick the pen to draw a path, or double-click to add a waypoint.");
  muster_ui_show_text (self->hint, _ (hint));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->hint), _ (hint));
}

static void
on_backdrop_loaded (MusterCanvas *self)
{
  GdkPixbuf *image = muster_asset_get_image (self->backdrop_image);

  g_clear_object (&self->backdrop_texture);
  self->backdrop_texture = image != NULL ? gdk_texture_new_for_pixbuf (image) : NULL;
  if (self->backdrop_image != NULL && muster_asset_get_problem (self->backdrop_image) != NULL) {
    g_autofree char *message = g_strdup_printf (_ ("The backdrop cannot be shown: %s"),
                                                muster_asset_get_problem (self->backdrop_image));

    muster_ui_toast (GTK_WIDGET (self), message);
  }
  muster_canvas_redraw (self);
}

static void
read_backdrop (MusterCanvas *self)
{
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (self->file, NULL);
  g_autofree char *path = NULL;

  g_free (self->backdrop.file);
  self->backdrop = sidecar != NULL ? muster_sidecar_get_backdrop (sidecar) : (MusterBackdrop){ 0 };
  path = self->backdrop.file != NULL
           ? muster_waypoint_file_resolve (self->file, self->backdrop.file)
           : NULL;
  if (g_strcmp0 (path, self->backdrop_image != NULL ? muster_asset_get_path (self->backdrop_image)
                                                    : NULL) == 0)
    return;
  g_clear_object (&self->backdrop_image);
  self->backdrop_image = path != NULL ? muster_asset_get (MUSTER_ASSET_IMAGE, path) : NULL;
  if (path != NULL)
    g_signal_connect_object (self->backdrop_image, "loaded", G_CALLBACK (on_backdrop_loaded), self,
                             G_CONNECT_SWAPPED);
  on_backdrop_loaded (self);
}

static void
on_selection_changed (MusterCanvas *self)
{
  muster_canvas_drop_layers (self, FALSE);
  muster_canvas_redraw (self);
}

static void
on_geometry_changed (MusterCanvas *self)
{
  muster_tool_cancel_gesture (self->tool);
  read_backdrop (self);
  update_hint (self);
  on_selection_changed (self);
}

static void
on_style_changed (MusterCanvas *self)
{
  self->tool->snap_to_grid = g_settings_get_boolean (muster_get_preferences (), "snap-to-grid");
  self->tool->snap_to_points = g_settings_get_boolean (muster_get_preferences (), "snap-to-points");
  muster_canvas_drop_layers (self, TRUE);
  muster_canvas_redraw (self);
}

static void
on_resized (MusterCanvas *self)
{
  const double width = gtk_widget_get_width (GTK_WIDGET (self->surface));

  /* As the 3D view comes beside it, what was in view stays in view. */
  if (self->is_placed && width > 0 && width < self->tool->view.width * 0.7)
    self->tool->view.scale *= width / self->tool->view.width;
  self->tool->view.width = gtk_widget_get_width (GTK_WIDGET (self->surface));
  self->tool->view.height = gtk_widget_get_height (GTK_WIDGET (self->surface));
  if (!self->is_placed)
    muster_canvas_fit (self, FALSE);
}

static gboolean
muster_canvas_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (MUSTER_CANVAS (widget)->surface));
}

static void
set_file (MusterCanvas *self, MusterWaypointFile *file)
{
  g_return_if_fail (self->file == NULL);

  self->file = g_object_ref (file);
  self->tool = muster_tool_new (file);
  g_signal_connect_object (file, "geometry-changed", G_CALLBACK (on_geometry_changed), self,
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
  muster_tool_finish_draft (self->tool);
  for (gsize i = 0; i < G_N_ELEMENTS (tools); i++) {
    if (g_strcmp0 (tools[i].nick, nick) == 0)
      self->tool->kind = (MusterToolKind) i;
  }
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self->surface), tools[self->tool->kind].cursor);
  gtk_widget_grab_focus (GTK_WIDGET (self));
  update_hint (self);
  muster_canvas_redraw (self);
}

static void
muster_canvas_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  MusterCanvas *self = MUSTER_CANVAS (object);

  switch (id) {
  case PROP_FILE:
    g_value_set_object (value, self->file);
    break;
  case PROP_PLAYBACK:
    g_value_set_object (value, self->playback);
    break;
  case PROP_TOOL:
    g_value_set_string (value,
                        tools[self->tool != NULL ? self->tool->kind : MUSTER_TOOL_SELECT].nick);
    break;
  case PROP_MENU:
    g_value_set_object (value, self->menu);
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
}

static void
muster_canvas_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  MusterCanvas *self = MUSTER_CANVAS (object);

  switch (id) {
  case PROP_FILE:
    set_file (self, g_value_get_object (value));
    break;
  case PROP_PLAYBACK:
    set_playback (self, g_value_get_object (value));
    break;
  case PROP_TOOL:
    set_tool (self, g_value_get_string (value));
    break;
  case PROP_MENU:
    g_set_object (&self->menu, g_value_get_object (value));
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
}

static void
muster_canvas_finalize (GObject *object)
{
  MusterCanvas *self = MUSTER_CANVAS (object);

  muster_canvas_drop_layers (self, TRUE);
  g_clear_pointer (&self->tool, muster_tool_free);
  g_clear_object (&self->backdrop_texture);
  g_clear_object (&self->backdrop_image);
  g_clear_object (&self->playback);
  g_clear_object (&self->menu);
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

static void
muster_canvas_class_init (MusterCanvasClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = muster_canvas_get_property;
  object_class->set_property = muster_canvas_set_property;
  object_class->finalize = muster_canvas_finalize;
  widget_class->grab_focus = muster_canvas_grab_focus;
  muster_ui_install_object_property (object_class, PROP_FILE, "file", MUSTER_TYPE_WAYPOINT_FILE);
  muster_ui_install_object_property (object_class, PROP_PLAYBACK, "playback", MUSTER_TYPE_PLAYBACK);
  gtk_widget_class_install_action (widget_class, "canvas.add-here", NULL, on_add_here);
  muster_ui_install_object_property (object_class, PROP_MENU, "menu", G_TYPE_MENU_MODEL);
  g_object_class_install_property (
    object_class, PROP_TOOL,
    g_param_spec_string ("tool", NULL, NULL, "select", G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
  g_type_ensure (MUSTER_TYPE_SURFACE);
  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("waypoints/canvas"));
  gtk_widget_class_bind_template_child (widget_class, MusterCanvas, surface);
  gtk_widget_class_bind_template_child (widget_class, MusterCanvas, hint);
  gtk_widget_class_bind_template_callback (widget_class, muster_canvas_draw);
  gtk_widget_class_bind_template_callback (widget_class, on_resized);
}

static void
muster_canvas_init (MusterCanvas *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_canvas_connect_input (self);
}

void
muster_canvas_fit (MusterCanvas *self, gboolean selection)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self->file);
  g_auto (MusterResolvedSelection) resolved =
    muster_resolved_selection_new (geometry, muster_waypoint_file_get_document (self->file), FALSE);
  MusterPoint min = geometry->min, max = geometry->max;

  if (selection)
    self->is_placed |= muster_resolved_selection_get_bounds (&resolved, geometry, &min, &max);
  muster_canvas_transform_fit (&self->tool->view, min, max);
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

GBytes *
muster_canvas_export (MusterCanvas *self, MusterPictureFormat format)
{
  MusterPaintedBackdrop backdrop = {
    .image = NULL, .x = self->backdrop.x, .z = self->backdrop.z, .scale = self->backdrop.scale
  };
  GBytes *bytes;

  if (self->backdrop_texture != NULL) {
    backdrop.image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32,
                                                 gdk_texture_get_width (self->backdrop_texture),
                                                 gdk_texture_get_height (self->backdrop_texture));
    gdk_texture_download (self->backdrop_texture, cairo_image_surface_get_data (backdrop.image),
                          (gsize) cairo_image_surface_get_stride (backdrop.image));
    cairo_surface_mark_dirty (backdrop.image);
  }
  bytes = muster_painting_export (muster_canvas_get_painting (self), backdrop,
                                  muster_simulation_of_file (self->file),
                                  muster_playback_get_time (self->playback), format);
  g_clear_pointer (&backdrop.image, cairo_surface_destroy);
  return bytes;
}
