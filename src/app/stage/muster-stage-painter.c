/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-stage-painter.h"

#include "muster-stage-markings.h"

/* This is an approximation, since the moon's light differs by tileset. */
#define NIGHT_BRIGHTNESS 0.5
/* In cells: a model that reaches no deeper, as with its toes, is drawn whole. */
#define LEAST_BURIED 0.15

static const GdkRGBA red_team = { 0.88F, 0.11F, 0.14F, 1 }, blue_team = { 0.11F, 0.44F, 0.85F, 1 };
static const GdkRGBA no_model = { 0.6F, 0.6F, 0.6F, 1 };

typedef struct {
  MusterRenderer *renderer;
  MusterEffects *effects;
  GdkRGBA team;
  gboolean is_night;
} Painter;

static graphene_point3d_t
to_graphene (MusterPoint point)
{
  return GRAPHENE_POINT3D_INIT ((float) point.x, (float) point.y, (float) point.z);
}

/* A resource without a model takes one from the map's tileset, which is nearly always a tree. */
static void
draw_tree (MusterRenderer *renderer, MusterPoint place)
{
  static const MusterFigure parts[] = {
    { .box_side = 0.6F, .box_height = 2, .team = { 0.45F, 0.3F, 0.17F, 1 } },
    { .position.y = 1.2F, .box_side = 2.4F, .box_height = 1.4F, .team = { 0.2F, 0.5F, 0.22F, 1 } },
    { .position.y = 2, .box_side = 1.5F, .box_height = 1.2F, .team = { 0.26F, 0.6F, 0.27F, 1 } },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++) {
    MusterFigure part = parts[i];

    part.position = to_graphene (muster_point_step (place, MUSTER_UP, part.position.y));
    part.alpha = 1;
    muster_renderer_draw_figure (renderer, &part);
  }
}

/* Buildings have foundations for uneven ground, and corpses sink. Seen at a low angle, what is
 * buried appears several times its depth nearer to the camera. */
static void
bury_foundation (MusterRenderer *renderer, const MusterActor *actor)
{
  const MusterG3d *model = actor->is_present ? muster_asset_get_model (actor->moment.model) : NULL;
  const double depth = model != NULL ? -model->min[1] - actor->position.y : 0;

  if (model != NULL && depth > LEAST_BURIED)
    muster_renderer_hide_underground (
      renderer, actor->position,
      hypotf (MAX (-model->min[0], model->max[0]), MAX (-model->min[2], model->max[2])) +
        8 * depth);
}

static void
draw_actor (MusterRenderer *renderer, const MusterActor *actor, GdkRGBA team)
{
  const MusterMoment *moment = &actor->moment;

  if (!actor->is_present || (moment->model != NULL && muster_asset_get_serial (moment->model) == 0))
    return;
  if (actor->is_deposit && moment->model == NULL) {
    draw_tree (renderer, actor->position);
    return;
  }
  muster_renderer_draw_figure (
    renderer,
    &(MusterFigure){ .model = moment->model,
                     .progress = moment->progress,
                     .mode = moment->mode,
                     .position = to_graphene (actor->position),
                     .heading = (float) actor->heading,
                     .alpha = (float) moment->alpha,
                     .box_side = (float) actor->size,
                     .box_height = (float) actor->height,
                     .team = muster_asset_get_model (moment->model) != NULL ? team : no_model });
}

/* MegaGlest plays a projectile's animation over its flight. */
static double
get_model_progress (const MusterParticleSystem *system)
{
  const MusterParticleValues *values = system->values;
  double progress;

  if (values->kind != MUSTER_PARTICLES_PROJECTILE || values->engine != MUSTER_ENGINE_MEGAGLEST)
    return 0;
  progress = muster_flight_get_progress (&system->anchor->flight, system->age);
  return values->model_cycles > 0 ? fmod (progress, values->model_cycles) / values->model_cycles
                                  : progress;
}

static void
draw_system_model (const Painter *self, const MusterParticleSystem *system, MusterPoint shift)
{
  const gboolean flies = system->values->kind == MUSTER_PARTICLES_PROJECTILE;
  const MusterPoint way = muster_point_subtract (system->place, system->previous_place);
  MusterAsset *model = muster_effects_get_asset (self->effects, system->values->model);

  if (muster_asset_get_model (model) == NULL ||
      (flies ? system->is_stopped : system->values->engine != MUSTER_ENGINE_MEGAGLEST))
    return;
  muster_renderer_draw_figure (
    self->renderer,
    &(MusterFigure){ .model = model,
                     .progress = get_model_progress (system),
                     .position = to_graphene (muster_point_add (system->place, shift)),
                     .heading = (float) system->heading,
                     .pitch = flies ? (float) atan2 (way.y, hypot (way.x, way.z)) : 0,
                     .is_plain = TRUE,
                     .alpha = 1 });
}

static void
draw_system (const MusterParticleSystem *system, MusterPoint shift, gpointer data)
{
  const Painter *self = data;
  MusterParticleStyle style = {
    .shift = shift,
    .team = { .red = self->team.red, .green = self->team.green, .blue = self->team.blue },
    .brightness = self->is_night && system->values->is_lit ? NIGHT_BRIGHTNESS : 1
  };

  draw_system_model (self, system, shift);
  for (guint i = 0; i < system->values->n_textures; i++) {
    style.textures[i] = muster_effects_get_asset (self->effects, system->values->textures[i].path);
    if (muster_asset_get_serial (style.textures[i]) == 0)
      return;
  }
  muster_renderer_draw_particles (self->renderer, system, &style);
}

/* Many models are taller than their unit's height, but a flag or a raised spear is not to count. */
static double
find_top (const MusterActor *actor)
{
  const MusterG3d *model = muster_asset_get_model (actor->moment.model);

  return model != NULL ? CLAMP (model->max[1], actor->height, 1.6 * actor->height) : actor->height;
}

void
muster_stage_paint (MusterRenderer *renderer, MusterStageModel *model, double time,
                    const MusterStageLook *look, const MusterCamera *camera)
{
  const MusterStageState state = muster_stage_model_get_state (model, time);
  const GdkRGBA other_team = look->team.blue > look->team.red ? red_team : blue_team;
  Painter painter = { .renderer = renderer,
                      .effects = muster_stage_model_get_effects (model),
                      .team = look->team,
                      .is_night = muster_stage_model_get_setup (model)->is_night };

  for (guint i = 0; i < state.n_actors; i++) {
    if (state.actors[i].is_present && state.actors[i].moment.alpha >= 0.5)
      muster_renderer_draw_draft_shadow (renderer, state.actors[i].position,
                                         0.65 * MAX (state.actors[i].size, 1));
  }
  for (guint i = 0; i < state.n_actors; i++)
    bury_foundation (renderer, &state.actors[i]);
  for (guint i = 0; i < state.n_actors; i++)
    draw_actor (renderer, &state.actors[i], state.actors[i].team == 0 ? look->team : other_team);
  muster_stage_draw_markings (renderer, &state, look, camera);
  muster_effects_visit (painter.effects, (gint64) muster_time_to_frame (time), painter.is_night,
                        draw_system, &painter);
  for (guint i = 0; i < state.n_actors; i++) {
    const MusterActor *actor = &state.actors[i];
    /* In a crowd, the bars are what tells the sides apart. */
    const GdkRGBA *team = actor->team == 0 ? &look->team : &other_team;

    if (look->shows_ranges && actor->shows_hp && actor->is_present && !actor->is_deposit)
      muster_renderer_draw_gauge (
        renderer, muster_point_step (actor->position, MUSTER_UP, find_top (actor) + 0.15),
        0.8 * MAX (actor->size, 1), (double) actor->hp / MAX (actor->max_hp, 1),
        state.tallies != NULL ? team : NULL);
  }
}
