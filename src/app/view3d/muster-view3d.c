/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The 3D view's state and its camera. Its drawing and its input have files of their own. */

#include "muster-view3d-private.h"

#include "muster-axis-gizmo.h"
#include "muster-buried-legs.h"
#include "muster-context.h"
#include "muster-exportable.h"
#include "muster-property.h"

#define HOME_ANGLES ((MusterViewAngles){ .yaw = 0.3, .pitch = 0.62 })
#define FOLLOWING_ANGLES ((MusterViewAngles){ .yaw = G_PI, .pitch = 0.3 })
/* The least radius in metres that the camera shows around an agent that it follows, and around a
 * single point. */
#define FOLLOWING_RADIUS 2.6
#define LEAST_RADIUS 3.0
/* A following camera faces along the line from the agent's position this many seconds ago to its
 * position this many seconds ahead. */
#define TURNING_TIME 0.6

static void exportable_init (MusterExportableInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (MusterView3d, muster_view3d, ADW_TYPE_BIN,
                               G_IMPLEMENT_INTERFACE (MUSTER_TYPE_EXPORTABLE, exportable_init))

static void
redraw (MusterView3d *self)
{
  muster_viewport_redraw (self->viewport);
}

/* Returns @box with room for an agent on top, and reaching at least LEAST_RADIUS from its
 * middle. */
static MusterBox
widen (MusterBox box)
{
  const MusterPoint middle = muster_box_get_middle (box),
                    reach = { .x = LEAST_RADIUS, .z = LEAST_RADIUS };

  box.max.y += 1;
  return muster_box_join (
    box, (MusterBox){ muster_point_subtract (middle, reach), muster_point_add (middle, reach) });
}

static MusterBox
measure_all (MusterView3d *self)
{
  GdkPixbuf *image = muster_asset_get_image (self->backdrop_image);
  const MusterBox box =
    muster_waypoint_preview_measure (muster_waypoint_file_get_preview (self->file));

  if (image == NULL)
    return widen (box);
  return widen (
    muster_box_join (box, muster_backdrop_measure (&self->backdrop, gdk_pixbuf_get_width (image),
                                                   gdk_pixbuf_get_height (image))));
}

MusterAgentLooks *
muster_view3d_ensure_agent_looks (MusterView3d *self)
{
  if (self->agent_looks == NULL)
    self->agent_looks = muster_agent_looks_new (self->file, self->viewport);
  return self->agent_looks;
}

static void
follow (MusterView3d *self, MusterOrbit *orbit, const MusterSimulation *simulation)
{
  const double time = muster_playback_get_time (self->playback);
  const guint agent = MIN (self->followed, simulation->geometry->n_agents - 1);
  const MusterAgentPose pose = muster_simulation_get_pose (simulation, agent, time);
  const double size =
    muster_agent_looks_measure_mesh (muster_view3d_ensure_agent_looks (self), agent);
  /* Start with a short vector along the heading, which sets the direction if the agent stands
   * still. */
  MusterPoint way = muster_point_turn ((MusterPoint){ .z = 0.05 }, pose.heading);

  way = muster_point_add (
    way, muster_simulation_get_pose (simulation, agent, time + TURNING_TIME).position);
  way = muster_point_subtract (
    way, muster_simulation_get_pose (simulation, agent, fmax (time - TURNING_TIME, 0)).position);
  muster_orbit_aim (orbit, muster_point_step (pose.position, MUSTER_UP, fmax (1, size / 2)),
                    fmax (FOLLOWING_RADIUS, size), 0);
  orbit->turn = atan2 (way.x, way.z);
}

static void
on_aim (MusterView3d *self, MusterOrbit *orbit)
{
  const MusterSimulation *simulation = muster_waypoint_file_get_simulation (self->file);

  if (gtk_toggle_button_get_active (self->follow_button) && simulation->geometry->n_agents > 0) {
    follow (self, orbit, simulation);
    return;
  }
  if (muster_box_is_empty (self->box))
    self->box = measure_all (self);
  muster_orbit_aim_at_box (orbit, self->box);
  orbit->turn = 0;
}

static void
on_follow_toggled (MusterView3d *self)
{
  muster_viewport_set_home (self->viewport, gtk_toggle_button_get_active (self->follow_button)
                                              ? FOLLOWING_ANGLES
                                              : HOME_ANGLES);
}

/* Returns the selected agent, or else one of the selected path, or MUSTER_NONE. */
static guint
find_selected_agent (MusterView3d *self, const MusterPathGeometry *geometry)
{
  const MusterNode *node =
    muster_document_get_selected (muster_waypoint_file_get_document (self->file));
  const guint path = muster_path_geometry_path_of (geometry, muster_node_enclosing (node, "path"));
  guint agent = muster_path_geometry_agent_of (geometry, node);

  if (agent == MUSTER_NONE && self->followed < geometry->n_agents &&
      geometry->agents[self->followed].path == path)
    return self->followed;
  for (guint i = 0; agent == MUSTER_NONE && i < geometry->n_agents; i++) {
    if (geometry->agents[i].path == path)
      agent = i;
  }
  return agent;
}

static void
on_selection_changed (MusterView3d *self)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self->file);
  const guint agent = find_selected_agent (self, geometry);

  if (agent != MUSTER_NONE && agent != self->followed &&
      gtk_toggle_button_get_active (self->follow_button))
    muster_viewport_glide (self->viewport);
  if (agent != MUSTER_NONE)
    self->followed = agent;
  gtk_widget_set_sensitive (GTK_WIDGET (self->follow_button), geometry->n_agents > 0);
  muster_resolved_selection_clear (&self->selected);
  g_clear_pointer (&self->ribbons, g_bytes_unref);
  redraw (self);
}

static void
on_world_changed (MusterView3d *self)
{
  if (!self->is_placed)
    self->box = MUSTER_EMPTY_BOX;
  g_clear_pointer (&self->lines, g_bytes_unref);
  redraw (self);
}

static void
read_backdrop (MusterView3d *self)
{
  g_autoptr (MusterAsset) before = self->backdrop_image;

  g_free (self->backdrop.file);
  self->backdrop = muster_waypoint_file_read_backdrop (self->file);
  self->backdrop_image =
    self->backdrop.file != NULL ? muster_asset_get (MUSTER_ASSET_IMAGE, self->backdrop.file) : NULL;
  if (self->backdrop_image != NULL && self->backdrop_image != before)
    g_signal_connect_object (self->backdrop_image, "loaded", G_CALLBACK (on_world_changed), self,
                             G_CONNECT_SWAPPED);
}

/* Drops all that is cached. This also runs when the page is shown again, since the agents' units
 * may have been edited or opened meanwhile. */
static void
invalidate (MusterView3d *self)
{
  if (self->file == NULL)
    return;
  if (self->agent_looks != NULL)
    self->outgoing = g_steal_pointer (&self->agent_looks);
  muster_view3d_tool_cancel (&self->tool);
  read_backdrop (self);
  on_world_changed (self);
  on_selection_changed (self);
}

static void
set_file (MusterView3d *self, MusterWaypointFile *file)
{
  g_return_if_fail (self->file == NULL);

  self->file = self->tool.file = g_object_ref (file);
  g_signal_connect_object (file, "geometry-changed", G_CALLBACK (invalidate), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (file, "world-changed", G_CALLBACK (on_world_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (muster_waypoint_file_get_document (file), "selection-changed",
                           G_CALLBACK (on_selection_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (muster_context_get_trees (muster_context_get_default ()),
                           "items-changed", G_CALLBACK (invalidate), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (muster_get_preferences (), "changed::color-by-speed",
                           G_CALLBACK (invalidate), self, G_CONNECT_SWAPPED);
}

static void
on_aids_changed (MusterView3d *self)
{
  g_clear_pointer (&self->walkable, g_bytes_unref);
  redraw (self);
}

static void
set_aids (MusterView3d *self, MusterViewAids *aids)
{
  g_return_if_fail (self->aids == NULL);

  self->aids = g_object_ref (aids);
  g_signal_connect_object (aids, "changed", G_CALLBACK (on_aids_changed), self, G_CONNECT_SWAPPED);
}

static void
set_playback (MusterView3d *self, MusterPlayback *playback)
{
  g_return_if_fail (self->playback == NULL);

  self->playback = g_object_ref (playback);
  g_signal_connect_object (playback, "moved", G_CALLBACK (redraw), self, G_CONNECT_SWAPPED);
}

static gboolean
paint_for_export (MusterExportable *exportable, cairo_surface_t *image, GError **error)
{
  return muster_viewport_paint (MUSTER_VIEW3D (exportable)->viewport, image, error);
}

static void
exportable_init (MusterExportableInterface *iface)
{
  iface->paint = paint_for_export;
}

static void
muster_view3d_dispose (GObject *object)
{
  muster_view3d_cancel_search (MUSTER_VIEW3D (object));
  G_OBJECT_CLASS (muster_view3d_parent_class)->dispose (object);
}

static void
muster_view3d_finalize (GObject *object)
{
  MusterView3d *self = MUSTER_VIEW3D (object);

  muster_view3d_tool_cancel (&self->tool);
  muster_resolved_selection_clear (&self->selected);
  g_clear_pointer (&self->ribbons, g_bytes_unref);
  g_clear_pointer (&self->lines, g_bytes_unref);
  g_clear_pointer (&self->warnings, g_bytes_unref);
  g_clear_pointer (&self->walkable, g_bytes_unref);
  g_clear_object (&self->aids);
  g_clear_object (&self->tool.sketch);
  g_array_unref (self->buried);
  g_clear_pointer (&self->agent_looks, muster_agent_looks_free);
  g_clear_pointer (&self->outgoing, muster_agent_looks_free);
  muster_solid_unref (self->stand_in);
  g_free (self->backdrop.file);
  g_clear_object (&self->backdrop_image);
  g_clear_object (&self->menu);
  g_clear_object (&self->file);
  g_clear_object (&self->playback);
  G_OBJECT_CLASS (muster_view3d_parent_class)->finalize (object);
}

static void
muster_view3d_class_init (MusterView3dClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = muster_view3d_dispose;
  object_class->finalize = muster_view3d_finalize;
  muster_property_install (object_class, "file", MUSTER_TYPE_WAYPOINT_FILE, MusterView3d, file,
                           set_file);
  muster_property_install (object_class, "playback", MUSTER_TYPE_PLAYBACK, MusterView3d, playback,
                           set_playback);
  muster_property_install (object_class, "aids", MUSTER_TYPE_VIEW_AIDS, MusterView3d, aids,
                           set_aids);
  muster_property_install (object_class, "menu", G_TYPE_MENU_MODEL, MusterView3d, menu, NULL);

  g_type_ensure (MUSTER_TYPE_AXIS_GIZMO);
  g_type_ensure (MUSTER_TYPE_VIEWPORT);
  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("view3d/view3d"));
  gtk_widget_class_bind_template_child (widget_class, MusterView3d, viewport);
  gtk_widget_class_bind_template_child (widget_class, MusterView3d, follow_button);
  gtk_widget_class_bind_template_child (widget_class, MusterView3d, hint);
  gtk_widget_class_bind_template_child (widget_class, MusterView3d, drawing_hint);
  gtk_widget_class_bind_template_callback (widget_class, on_aim);
  gtk_widget_class_bind_template_callback (widget_class, muster_view3d_draw);
  gtk_widget_class_bind_template_callback (widget_class, muster_view3d_draw_over);
  gtk_widget_class_bind_template_callback (widget_class, on_follow_toggled);
  gtk_widget_class_bind_template_callback (widget_class, invalidate);
}

static void
muster_view3d_init (MusterView3d *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->box = MUSTER_EMPTY_BOX;
  self->buried = g_array_new (FALSE, FALSE, sizeof (MusterBuriedStretch));
  self->stand_in = muster_solid_new_cube (MUSTER_STAND_IN_SIZE);
  muster_viewport_set_home (self->viewport, HOME_ANGLES);
  muster_viewport_set_landscape (self->viewport, MUSTER_LANDSCAPE_PLAIN);
  muster_view3d_connect_input (self);
}

void
muster_view3d_fit (MusterView3d *self, gboolean selection)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self->file);
  g_auto (MusterResolvedSelection) resolved =
    muster_resolved_selection_new (geometry, muster_waypoint_file_get_document (self->file), FALSE);
  MusterBox box;

  gtk_toggle_button_set_active (self->follow_button, FALSE);
  self->is_placed =
    selection && muster_resolved_selection_get_bounds (&resolved, geometry, &box.min, &box.max);
  self->box = self->is_placed ? widen (box) : MUSTER_EMPTY_BOX;
  muster_viewport_glide (self->viewport);
  muster_viewport_fit (self->viewport);
}

void
muster_view3d_reset (MusterView3d *self)
{
  muster_viewport_reset (self->viewport);
  muster_view3d_fit (self, FALSE);
}

void
muster_view3d_set_sketch (MusterView3d *self, MusterSketch *sketch)
{
  if (self->tool.sketch != NULL)
    g_signal_handlers_disconnect_by_data (self->tool.sketch, self);
  g_set_object (&self->tool.sketch, sketch);
  if (sketch != NULL)
    g_signal_connect_object (sketch, "changed", G_CALLBACK (redraw), self, G_CONNECT_SWAPPED);
  gtk_widget_set_visible (self->hint, sketch == NULL);
  gtk_widget_set_visible (self->drawing_hint, sketch != NULL);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self->viewport),
                                   sketch != NULL ? "crosshair" : NULL);
  redraw (self);
}

void
muster_view3d_take_focus (MusterView3d *self)
{
  muster_viewport_take_focus (self->viewport);
}
