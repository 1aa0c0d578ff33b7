/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-stage-painter.h"

#define RING_SEGMENTS 96
/* This is an approximation, since the moon's light differs by tileset. */
#define NIGHT_BRIGHTNESS 0.5

static const GdkRGBA red_team = { 0.88F, 0.11F, 0.14F, 1 }, blue_team = { 0.11F, 0.44F, 0.85F, 1 };
static const GdkRGBA no_model = { 0.6F, 0.6F, 0.6F, 1 },
                     bounds_color = { 0.97F, 0.89F, 0.36F, 0.9F };
static const GdkRGBA ring_colors[MUSTER_N_RING_KINDS] = {
  [MUSTER_RING_RANGE] = { 0.6F, 0.76F, 0.95F, 0.6F },
  [MUSTER_RING_SPLASH] = { 1, 0.47F, 0, 0.7F },
  [MUSTER_RING_BOOST] = { 0.56F, 0.94F, 0.64F, 0.9F },
  [MUSTER_RING_SPOT] = { 1, 1, 1, 0.55F },
};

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

static void
add_line (GByteArray *lines, MusterPoint from, MusterPoint to, GdkRGBA color, float end_alpha)
{
  const MusterLineVertex ends[] = {
    { .position = { (float) from.x, (float) from.y, (float) from.z },
      .color = { color.red, color.green, color.blue, color.alpha } },
    { .position = { (float) to.x, (float) to.y, (float) to.z },
      .color = { color.red, color.green, color.blue, end_alpha } },
  };

  g_byte_array_append (lines, (const guint8 *) ends, sizeof ends);
}

/* Adds the lines of @actor's bounding box, bright at the ground and faint at the top. */
static void
add_bounds (GByteArray *lines, const MusterActor *actor)
{
  const MusterPoint corner = { .x = actor->size / 2.0, .z = actor->size / 2.0 };
  GdkRGBA faint = bounds_color;

  faint.alpha = 0.3F;
  for (int side = 0; side < 4; side++) {
    const MusterPoint from =
      muster_point_add (actor->position, muster_point_turn (corner, side * G_PI_2));
    const MusterPoint to =
      muster_point_add (actor->position, muster_point_turn (corner, (side + 1) * G_PI_2));
    const MusterPoint above = muster_point_step (from, MUSTER_UP, actor->height);

    add_line (lines, from, to, bounds_color, bounds_color.alpha);
    add_line (lines, from, above, bounds_color, faint.alpha);
    add_line (lines, above, muster_point_step (to, MUSTER_UP, actor->height), faint, faint.alpha);
  }
}

static MusterPoint
get_on_ring (const MusterRing *ring, int segment)
{
  const MusterPoint way =
    muster_point_turn ((MusterPoint){ .z = 1 }, segment * 2 * G_PI / RING_SEGMENTS);

  return muster_point_step (ring->center, way,
                            MIN (ring->radius, ring->half_side / MAX (fabs (way.x), fabs (way.z))));
}

static void
draw_guides (MusterRenderer *renderer, const MusterStageState *state, gboolean shows_bounds)
{
  GByteArray *lines = g_byte_array_new ();
  g_autoptr (GBytes) vertices = NULL;

  if (shows_bounds && state->n_actors > 0 && !state->is_overview)
    add_bounds (lines, &state->actors[0]);
  for (guint i = 0; i < state->n_actors; i++) {
    const MusterPoint place = state->actors[i].position;

    if (place.y > 0 && state->actors[i].is_present)
      add_line (lines, (MusterPoint){ .x = place.x, .z = place.z }, place, no_model, 0);
  }
  for (guint r = 0; r < state->n_rings; r++) {
    const MusterRing *ring = &state->rings[r];

    for (int i = 0; i < RING_SEGMENTS; i++)
      add_line (lines, get_on_ring (ring, i), get_on_ring (ring, i + 1), ring_colors[ring->kind],
                ring_colors[ring->kind].alpha);
  }
  vertices = g_byte_array_free_to_bytes (lines);
  muster_renderer_draw_lines (renderer, vertices, graphene_point3d_zero ());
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

void
muster_stage_paint (MusterRenderer *renderer, MusterStageModel *model, double time,
                    const MusterStageLook *look)
{
  const MusterStageState state = muster_stage_model_get_state (model, time);
  const GdkRGBA other_team = look->team.blue > look->team.red ? red_team : blue_team;
  Painter painter = { .renderer = renderer,
                      .effects = muster_stage_model_get_effects (model),
                      .team = look->team,
                      .is_night = muster_stage_model_get_setup (model)->is_night };

  for (guint i = 0; i < state.n_actors; i++)
    draw_actor (renderer, &state.actors[i], state.actors[i].team == 0 ? look->team : other_team);
  draw_guides (renderer, &state, look->shows_bounds);
  muster_effects_visit (painter.effects, (gint64) muster_time_to_frame (time), painter.is_night,
                        draw_system, &painter);
  for (guint i = 0; i < state.n_actors; i++) {
    const MusterActor *actor = &state.actors[i];

    if (actor->shows_hp && actor->is_present && !actor->is_deposit)
      muster_renderer_draw_gauge (
        renderer, muster_point_step (actor->position, MUSTER_UP, actor->height + 0.15),
        0.8 * MAX (actor->size, 1), (double) actor->hp / MAX (actor->max_hp, 1));
  }
}
