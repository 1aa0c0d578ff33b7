/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-scene-preview.h"

#include <math.h>

#include "muster-context.h"
#include "muster-file-simulation.h"
#include "muster-painter.h"
#include "muster-skill-art.h"
#include "muster-skill-timeline.h"
#include "muster-ui.h"
#include "muster-viewport.h"

#define FOLLOW_RADIUS 3.0F

/* How a unit walks and stands. */
typedef struct {
  MusterAsset *models[2]; /* by whether it moves */
  int anim_speeds[2];
  MusterEngine engine;
} Costume;

struct _MusterScenePreview {
  AdwBin parent_instance;

  MusterViewport *viewport;
  GtkToggleButton *follow_button;

  MusterWaypointFile *file;
  MusterPlayback *playback;
  /* Both are NULL while they must be made anew. */
  GBytes *lines;
  GArray *costumes; /* one for each agent */
  GArray *outgoing; /* the earlier ones, which keep their models loaded meanwhile */
  guint followed;
};

G_DEFINE_FINAL_TYPE (MusterScenePreview, muster_scene_preview, ADW_TYPE_BIN)

enum {
  PROP_FILE = 1,
  PROP_PLAYBACK,
};

static void
redraw (MusterScenePreview *self)
{
  muster_viewport_redraw (self->viewport);
}

static void
costume_clear (gpointer data)
{
  g_clear_object (&((Costume *) data)->models[0]);
  g_clear_object (&((Costume *) data)->models[1]);
}

static MusterUnit *
find_open_unit (const GPtrArray *units, const char *path)
{
  for (guint i = 0; i < units->len; i++) {
    if (g_str_equal (muster_unit_get_path (g_ptr_array_index (units, i)), path))
      return g_ptr_array_index (units, i);
  }
  return NULL;
}

static void
dress (MusterScenePreview *self, Costume *costume, MusterUnit *unit)
{
  costume->engine = muster_unit_get_engine (unit);
  for (guint moves = 0; moves < 2; moves++) {
    const MusterNode *skills = muster_unit_get_section (unit, "skills");
    const MusterNode *move =
      moves ? muster_skill_find_of_type (skills, MUSTER_SKILL_MOVE, costume->engine) : NULL;
    const MusterNode *skill =
      move != NULL ? move : muster_skill_find_of_type (skills, MUSTER_SKILL_STOP, costume->engine);

    costume->models[moves] = muster_skill_get_model (unit, skill);
    costume->anim_speeds[moves] =
      muster_key_read_int (muster_unit_schema (costume->engine), skill, "anim-speed");
    if (costume->models[moves] == NULL)
      continue;
    g_signal_handlers_disconnect_by_data (costume->models[moves], self);
    g_signal_connect_object (costume->models[moves], "loaded", G_CALLBACK (redraw), self,
                             G_CONNECT_SWAPPED);
  }
}

static void
read_costumes (MusterScenePreview *self, const MusterPathGeometry *geometry)
{
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (self->file, NULL);
  g_autoptr (GPtrArray) units = muster_context_list_units (muster_context_get_default ());

  self->costumes = g_array_new (FALSE, TRUE, sizeof (Costume));
  g_array_set_clear_func (g_array_set_size (self->costumes, geometry->n_agents), costume_clear);
  for (guint i = 0; sidecar != NULL && units->len > 0 && i < geometry->n_agents; i++) {
    g_autofree char *name = muster_sidecar_dup_costume (sidecar, geometry->agents[i].name);
    g_autofree char *path = name != NULL ? muster_waypoint_file_resolve (self->file, name) : NULL;

    if (path != NULL && find_open_unit (units, path) != NULL)
      dress (self, &g_array_index (self->costumes, Costume, i), find_open_unit (units, path));
  }
  g_clear_pointer (&self->outgoing, g_array_unref);
}

static void
add_line (GByteArray *vertices, MusterPoint from, MusterPoint to, MusterColor color, float alpha)
{
  for (guint end = 0; end < 2; end++) {
    const MusterPoint point = end ? to : from;
    const MusterLineVertex vertex = { { (float) point.x, (float) point.y, (float) point.z },
                                      { (float) color.red, (float) color.green, (float) color.blue,
                                        alpha } };

    g_byte_array_append (vertices, (const guint8 *) &vertex, sizeof vertex);
  }
}

/* Each waypoint has a post down to the ground, which shows its height. */
static GBytes *
make_lines (const MusterPathGeometry *geometry)
{
  GByteArray *vertices = g_byte_array_new ();

  for (guint i = 0; i < geometry->n_waypoints; i++) {
    const MusterGeometryWaypoint *waypoint = &geometry->waypoints[i];

    if (geometry->paths[waypoint->path].hidden)
      continue;
    if (waypoint->position.y != 0)
      add_line (vertices, waypoint->position,
                (MusterPoint){ waypoint->position.x, 0, waypoint->position.z },
                muster_path_geometry_get_color (geometry, waypoint->path), 0.4F);
    if (i > geometry->paths[waypoint->path].first)
      add_line (vertices, waypoint[-1].position, waypoint->position,
                muster_path_geometry_get_color (geometry, waypoint->path), 1);
  }
  for (guint i = 0; i < geometry->n_paths; i++) {
    const MusterGeometryPath *path = &geometry->paths[i];

    if (path->loops && !path->hidden && path->count > 1)
      add_line (vertices, geometry->waypoints[path->first + path->count - 1].position,
                geometry->waypoints[path->first].position,
                muster_path_geometry_get_color (geometry, i), 0.6F);
  }
  return g_byte_array_free_to_bytes (vertices);
}

static void
on_aim (MusterScenePreview *self)
{
  const MusterSimulation *simulation = muster_simulation_of_file (self->file);
  const MusterPathGeometry *geometry = simulation->geometry;
  const gboolean follows =
    gtk_toggle_button_get_active (self->follow_button) && geometry->n_agents > 0;
  const guint selected = muster_path_geometry_agent_of (
    geometry, muster_document_get_selected (muster_waypoint_file_get_document (self->file)));
  MusterPoint center = muster_point_blend (geometry->min, geometry->max, 0.5);

  if (selected != MUSTER_NONE)
    self->followed = selected;
  if (follows)
    center = muster_simulation_get_pose (simulation, MIN (self->followed, geometry->n_agents - 1),
                                         muster_playback_get_time (self->playback))
               .position;
  muster_viewport_aim (
    self->viewport, muster_point_step (center, MUSTER_UP, follows ? 1 : 0),
    follows ? FOLLOW_RADIUS
            : MAX (muster_point_distance (geometry->min, geometry->max) * 0.45, FOLLOW_RADIUS),
    0);
}

static void
on_draw (MusterScenePreview *self, MusterRenderer *renderer)
{
  const MusterSimulation *simulation = muster_simulation_of_file (self->file);
  const MusterPathGeometry *geometry = simulation->geometry;
  const double time = muster_playback_get_time (self->playback);

  if (self->lines == NULL)
    self->lines = make_lines (geometry);
  if (self->costumes == NULL)
    read_costumes (self, geometry);
  muster_renderer_draw_lines (renderer, self->lines, graphene_point3d_zero ());
  for (guint i = 0; i < geometry->n_agents; i++) {
    const MusterAgentPose pose = muster_simulation_get_pose (simulation, i, time);
    const Costume *costume = &g_array_index (self->costumes, Costume, i);
    const guint moves = pose.activity == MUSTER_ACTIVITY_MOVING;
    const MusterColor color = muster_path_geometry_get_color (geometry, geometry->agents[i].path);

    if (!geometry->paths[geometry->agents[i].path].hidden)
      muster_renderer_draw_figure (
        renderer,
        &(MusterFigure){
          .model = costume->models[moves],
          .progress = costume->models[moves] != NULL
                        ? muster_timing_progress (costume->engine, costume->anim_speeds[moves],
                                                  time * MUSTER_FRAMES_PER_SECOND)
                        : 0,
          .mode = MUSTER_PLAY_LOOP,
          .position = { (float) pose.position.x, (float) pose.position.y, (float) pose.position.z },
          .heading = (float) pose.heading,
          .alpha = 1,
          .team = { (float) color.red, (float) color.green, (float) color.blue, 1 } });
  }
}

/* Also when the page is shown again, since its units may have been edited or opened meanwhile. */
static void
invalidate (MusterScenePreview *self)
{
  g_clear_pointer (&self->lines, g_bytes_unref);
  if (self->costumes != NULL)
    self->outgoing = g_steal_pointer (&self->costumes);
  redraw (self);
}

static void
on_reset_clicked (MusterScenePreview *self)
{
  muster_viewport_reset (self->viewport);
}

static void
muster_scene_preview_finalize (GObject *object)
{
  MusterScenePreview *self = MUSTER_SCENE_PREVIEW (object);

  g_clear_pointer (&self->lines, g_bytes_unref);
  g_clear_pointer (&self->costumes, g_array_unref);
  g_clear_pointer (&self->outgoing, g_array_unref);
  g_clear_object (&self->file);
  g_clear_object (&self->playback);
  G_OBJECT_CLASS (muster_scene_preview_parent_class)->finalize (object);
}

static void
set_file (MusterScenePreview *self, MusterWaypointFile *file)
{
  g_return_if_fail (self->file == NULL);

  self->file = g_object_ref (file);
  g_signal_connect_object (file, "geometry-changed", G_CALLBACK (invalidate), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (muster_waypoint_file_get_document (file), "selection-changed",
                           G_CALLBACK (redraw), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (muster_context_get_trees (muster_context_get_default ()),
                           "items-changed", G_CALLBACK (invalidate), self, G_CONNECT_SWAPPED);
}

static void
set_playback (MusterScenePreview *self, MusterPlayback *playback)
{
  g_return_if_fail (self->playback == NULL);

  self->playback = g_object_ref (playback);
  g_signal_connect_object (playback, "moved", G_CALLBACK (redraw), self, G_CONNECT_SWAPPED);
}

static void
muster_scene_preview_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  MusterScenePreview *self = MUSTER_SCENE_PREVIEW (object);

  switch (id) {
  case PROP_FILE:
    g_value_set_object (value, self->file);
    break;
  case PROP_PLAYBACK:
    g_value_set_object (value, self->playback);
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
}

static void
muster_scene_preview_set_property (GObject *object, guint id, const GValue *value,
                                   GParamSpec *pspec)
{
  MusterScenePreview *self = MUSTER_SCENE_PREVIEW (object);

  switch (id) {
  case PROP_FILE:
    set_file (self, g_value_get_object (value));
    break;
  case PROP_PLAYBACK:
    set_playback (self, g_value_get_object (value));
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
}

static void
muster_scene_preview_class_init (MusterScenePreviewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->finalize = muster_scene_preview_finalize;
  object_class->get_property = muster_scene_preview_get_property;
  object_class->set_property = muster_scene_preview_set_property;
  muster_ui_install_object_property (object_class, PROP_FILE, "file", MUSTER_TYPE_WAYPOINT_FILE);
  muster_ui_install_object_property (object_class, PROP_PLAYBACK, "playback", MUSTER_TYPE_PLAYBACK);

  g_type_ensure (MUSTER_TYPE_VIEWPORT);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("waypoints/scene-preview"));
  gtk_widget_class_bind_template_child (widget_class, MusterScenePreview, viewport);
  gtk_widget_class_bind_template_child (widget_class, MusterScenePreview, follow_button);
  gtk_widget_class_bind_template_callback (widget_class, on_aim);
  gtk_widget_class_bind_template_callback (widget_class, on_draw);
  gtk_widget_class_bind_template_callback (widget_class, on_reset_clicked);
  gtk_widget_class_bind_template_callback (widget_class, redraw);
  gtk_widget_class_bind_template_callback (widget_class, invalidate);
}

static void
muster_scene_preview_init (MusterScenePreview *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
