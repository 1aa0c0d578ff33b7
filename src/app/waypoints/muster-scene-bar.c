/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-scene-bar.h"

#include "muster-ui.h"

/* In metres: a floor plan is cut this far above the floor, which is below most lintels. */
#define USUAL_CUT 1.5

struct _MusterSceneBar {
  GtkBox parent_instance;

  GtkWidget *routes, *busy, *cutting;
  GtkSpinner *spinner;
  GtkAdjustment *cut;

  MusterWaypointFile *file;
  MusterViewAids *aids;
  gboolean is_drawing;
};

G_DEFINE_FINAL_TYPE (MusterSceneBar, muster_scene_bar, GTK_TYPE_BOX)

static void
update (MusterSceneBar *self)
{
  const MusterSolid *ground = muster_world_get_ground (muster_waypoint_file_get_world (self->file));
  gboolean is_cut, is_busy;

  g_object_get (self->aids, "is-cut", &is_cut, "is-busy", &is_busy, NULL);
  gtk_widget_set_visible (self->routes, self->is_drawing);
  gtk_widget_set_visible (self->cutting, is_cut);
  gtk_widget_set_visible (self->busy, is_busy);
  gtk_spinner_set_spinning (self->spinner, is_busy);
  gtk_widget_set_visible (GTK_WIDGET (self),
                          ground != NULL && (self->is_drawing || is_cut || is_busy));
  if (ground != NULL)
    g_object_set (self->cut, "lower", floor (ground->bounds.min.y), "upper",
                  ceil (ground->bounds.max.y) + 1, NULL);
}

/* A cut starts above the selected waypoint, or else above the lowest one, or the scene's bottom. */
static void
on_cut_switched (MusterSceneBar *self)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self->file);
  const guint selected = muster_path_geometry_waypoint_of (
    geometry, muster_document_get_selected (muster_waypoint_file_get_document (self->file)));
  double level =
    geometry->n_waypoints > 0 ? geometry->min.y : fmax (gtk_adjustment_get_lower (self->cut), 0);

  if (selected != MUSTER_NONE)
    level = geometry->waypoints[selected].position.y;
  update (self);
  gtk_adjustment_set_value (self->cut, round (10 * (level + USUAL_CUT)) / 10);
}

static void
muster_scene_bar_dispose (GObject *object)
{
  MusterSceneBar *self = MUSTER_SCENE_BAR (object);

  if (self->file != NULL) {
    g_signal_handlers_disconnect_by_data (self->file, self);
    g_signal_handlers_disconnect_by_data (self->aids, self);
  }
  g_clear_object (&self->file);
  g_clear_object (&self->aids);
  G_OBJECT_CLASS (muster_scene_bar_parent_class)->dispose (object);
}

static void
muster_scene_bar_class_init (MusterSceneBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = muster_scene_bar_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("waypoints/scene-bar"));
  gtk_widget_class_bind_template_child (widget_class, MusterSceneBar, routes);
  gtk_widget_class_bind_template_child (widget_class, MusterSceneBar, busy);
  gtk_widget_class_bind_template_child (widget_class, MusterSceneBar, cutting);
  gtk_widget_class_bind_template_child (widget_class, MusterSceneBar, spinner);
  gtk_widget_class_bind_template_child (widget_class, MusterSceneBar, cut);
}

static void
muster_scene_bar_init (MusterSceneBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
muster_scene_bar_follow (MusterSceneBar *self, MusterWaypointFile *file, MusterViewAids *aids)
{
  self->file = g_object_ref (file);
  self->aids = g_object_ref (aids);
  g_object_bind_property (self->cut, "value", aids, "cut", G_BINDING_SYNC_CREATE);
  g_signal_connect_swapped (file, "world-changed", G_CALLBACK (update), self);
  g_signal_connect_swapped (aids, "notify::is-busy", G_CALLBACK (update), self);
  g_signal_connect_swapped (aids, "notify::is-cut", G_CALLBACK (on_cut_switched), self);
}

void
muster_scene_bar_set_drawing (MusterSceneBar *self, gboolean is_drawing)
{
  self->is_drawing = is_drawing;
  update (self);
}
