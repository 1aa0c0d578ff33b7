/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-agent-looks.h"

#include "muster-context.h"
#include "muster-person.h"
#include "muster-skill-art.h"
#include "muster-stride.h"

/* A person who is fewer pixels high than this is drawn as one block, which keeps a crowd fast. */
#define MIN_PERSON_PIXELS 10

typedef struct {
  const MusterCostume *costume; /* nullable */
  /* These are for an agent that is drawn as a unit. Index 0 is for standing, and 1 for moving. */
  MusterAsset *models[2];
  int anim_speeds[2];
  MusterEngine engine;
  double game_stride; /* the metres that it moves in one cycle of its walk in the game, or 0 */
} Outfit;

struct _MusterAgentLooks {
  MusterWaypointFile *file; /* unowned */
  GHashTable *costumes;     /* nullable */
  GArray *outfits;          /* one for each agent */
  MusterSolid *person, *cube;
  GHashTable *strides; /* a model's serial → its stride as a double, which is 0 if it shows none */
};

static void
outfit_clear (gpointer data)
{
  g_clear_object (&((Outfit *) data)->models[0]);
  g_clear_object (&((Outfit *) data)->models[1]);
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

/* A cell of the game is drawn as one metre. */
static double
compute_game_stride (MusterEngine engine, const MusterNode *move, int anim_speed)
{
  const gint64 step = muster_timing_step (
    engine, muster_key_read_int (muster_unit_schema (engine), move, "speed"), FALSE, 0);

  return step > 0 && anim_speed > 0
           ? (double) muster_timing_animation (engine, anim_speed) / (double) step
           : 0;
}

static void
dress_as_unit (Outfit *outfit, MusterUnit *unit, MusterViewport *viewport)
{
  outfit->engine = muster_unit_get_engine (unit);
  for (guint moves = 0; moves < 2; moves++) {
    const MusterNode *skills = muster_unit_get_section (unit, "skills");
    const MusterNode *move =
      moves ? muster_skill_find_of_type (skills, MUSTER_SKILL_MOVE, outfit->engine) : NULL;
    const MusterNode *skill =
      move != NULL ? move : muster_skill_find_of_type (skills, MUSTER_SKILL_STOP, outfit->engine);

    outfit->models[moves] = muster_skill_get_model (unit, skill);
    outfit->anim_speeds[moves] =
      muster_key_read_int (muster_unit_schema (outfit->engine), skill, "anim-speed");
    if (move != NULL)
      outfit->game_stride = compute_game_stride (outfit->engine, move, outfit->anim_speeds[moves]);
    if (outfit->models[moves] == NULL)
      continue;
    g_signal_handlers_disconnect_by_data (outfit->models[moves], viewport);
    g_signal_connect_object (outfit->models[moves], "loaded", G_CALLBACK (muster_viewport_redraw),
                             viewport, G_CONNECT_SWAPPED);
  }
}

/* @solid is the mesh at rest. */
static void
draw_mesh (const MusterAgentLooks *self, MusterRenderer *renderer, const MusterSolid *solid,
           const MusterCostume *costume, MusterAgentPose pose, double time, MusterColor color)
{
  const MusterPropModel *model =
    muster_world_find_mesh (muster_waypoint_file_get_world (self->file), costume->mesh)->model;
  const MusterPlacement placement =
    muster_costume_place (costume, solid->bounds, pose.position, pose.heading);

  if (model != NULL)
    solid = muster_prop_model_get_pose (model, pose.activity == MUSTER_ACTIVITY_MOVING, time,
                                        pose.distance / costume->scale);
  muster_renderer_draw_solid (renderer, solid, &placement, color);
}

static void
draw_person (const MusterAgentLooks *self, MusterRenderer *renderer, const MusterLens *lens,
             MusterAgentPose pose, MusterColor color)
{
  const MusterSolid *solid = self->person;
  MusterPlacement placement = { .position = pose.position,
                                .orientation = muster_orientation_about (MUSTER_UP, pose.heading),
                                .scale = MUSTER_UNPLACED.scale };

  if (MUSTER_PERSON_HEIGHT < MIN_PERSON_PIXELS * muster_lens_get_pixel_size (lens, pose.position)) {
    solid = self->cube;
    placement.scale = muster_point_subtract (self->person->bounds.max, self->person->bounds.min);
    color = muster_color_lighten (color, 0.6);
  }
  muster_renderer_draw_solid (renderer, solid, &placement, color);
}

MusterAgentLooks *
muster_agent_looks_new (MusterWaypointFile *file, MusterViewport *viewport)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (file);
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (file, NULL);
  g_autoptr (GPtrArray) units = muster_context_list_units (muster_context_get_default ());
  MusterAgentLooks *self = g_new (MusterAgentLooks, 1);

  *self =
    (MusterAgentLooks){ .file = file,
                        .costumes = sidecar != NULL ? muster_sidecar_list_costumes (sidecar) : NULL,
                        .outfits = g_array_new (FALSE, TRUE, sizeof (Outfit)),
                        .person = muster_solid_new_person (),
                        .cube = muster_solid_new_cube (1),
                        .strides = g_hash_table_new_full (NULL, NULL, NULL, g_free) };
  g_array_set_clear_func (g_array_set_size (self->outfits, geometry->n_agents), outfit_clear);
  for (guint i = 0; self->costumes != NULL && i < geometry->n_agents; i++) {
    Outfit *outfit = &g_array_index (self->outfits, Outfit, i);
    g_autofree char *path = NULL;

    outfit->costume = g_hash_table_lookup (self->costumes, geometry->agents[i].name);
    if (outfit->costume != NULL && outfit->costume->unit != NULL)
      path = muster_waypoint_file_resolve (file, outfit->costume->unit);
    if (path != NULL && find_open_unit (units, path) != NULL)
      dress_as_unit (outfit, find_open_unit (units, path), viewport);
  }
  return self;
}

void
muster_agent_looks_free (MusterAgentLooks *self)
{
  g_array_unref (self->outfits);
  muster_solid_unref (self->person);
  muster_solid_unref (self->cube);
  g_hash_table_unref (self->strides);
  g_clear_pointer (&self->costumes, g_hash_table_unref);
  g_free (self);
}

/* Returns: (transfer none) (nullable) */
static const MusterSolid *
find_solid (const MusterAgentLooks *self, const Outfit *outfit)
{
  return outfit->costume != NULL
           ? muster_world_get_solid (muster_waypoint_file_get_world (self->file),
                                     outfit->costume->mesh)
           : NULL;
}

double
muster_agent_looks_measure_mesh (const MusterAgentLooks *self, guint agent)
{
  const Outfit *outfit = &g_array_index (self->outfits, Outfit, agent);
  const MusterSolid *solid = find_solid (self, outfit);

  return solid != NULL ? muster_point_distance (solid->bounds.min, solid->bounds.max) *
                           fabs (outfit->costume->scale)
                       : 0;
}

/* Measures each @model, which must have loaded, only once. Returns 0 if it shows no stride. */
static double
find_stride (const MusterAgentLooks *self, MusterAsset *model)
{
  gpointer key = GUINT_TO_POINTER (muster_asset_get_serial (model));
  double *stride = g_hash_table_lookup (self->strides, key);

  if (stride == NULL) {
    stride = g_new (double, 1);
    if (!muster_g3d_measure_stride (muster_asset_get_model (model), stride))
      *stride = 0;
    g_hash_table_insert (self->strides, key, stride);
  }
  return *stride;
}

/* A walk follows the distance covered, so that the feet grip the ground at any speed. Any other
 * animation follows the clock. */
static double
find_progress (const MusterAgentLooks *self, const Outfit *outfit, MusterAgentPose pose,
               double time)
{
  const guint moves = pose.activity == MUSTER_ACTIVITY_MOVING;
  double stride = moves ? find_stride (self, outfit->models[moves]) : 0;

  if (moves && stride <= 0)
    stride = outfit->game_stride;
  if (stride > 0)
    return fmod (pose.distance / stride, 1);
  return muster_timing_progress (outfit->engine, outfit->anim_speeds[moves],
                                 time * MUSTER_FRAMES_PER_SECOND);
}

void
muster_agent_looks_draw_agent (const MusterAgentLooks *self, MusterRenderer *renderer,
                               const MusterLens *lens, guint agent, MusterAgentPose pose,
                               double time)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self->file);
  const MusterColor color = muster_path_geometry_get_color (geometry, geometry->agents[agent].path);
  const Outfit *outfit = &g_array_index (self->outfits, Outfit, agent);
  const MusterSolid *solid = find_solid (self, outfit);
  const guint moves = pose.activity == MUSTER_ACTIVITY_MOVING;
  MusterFigure figure = {
    .model = outfit->models[moves],
    .mode = MUSTER_PLAY_LOOP,
    .position = { (float) pose.position.x, (float) pose.position.y, (float) pose.position.z },
    .heading = (float) pose.heading,
    .alpha = 1,
    .team = { (float) color.red, (float) color.green, (float) color.blue, 1 }
  };

  if (solid != NULL) {
    draw_mesh (self, renderer, solid, outfit->costume, pose, time, color);
  } else if (muster_asset_get_model (figure.model) == NULL) {
    draw_person (self, renderer, lens, pose, color);
  } else {
    figure.progress = find_progress (self, outfit, pose, time);
    muster_renderer_draw_figure (renderer, &figure);
  }
}
