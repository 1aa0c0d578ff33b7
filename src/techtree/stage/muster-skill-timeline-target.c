/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A skill's target, and the particles that run on either unit. */

#include "muster-skill-timeline-private.h"

#include <glib/gi18n.h>

/* The distance, in cells, of a unit that is boosted or has a spell cast on it. */
#define BYSTANDER_DISTANCE 3

static const MusterEvent *
event_at (const MusterSkillTimeline *self, guint position)
{
  return &g_array_index (self->timing.skill.events, MusterEvent, position);
}

static const MusterShot *
shot_at (const MusterSkillTimeline *self, guint position)
{
  return &g_array_index (self->shots, MusterShot, position);
}

static gboolean
is_attack (const MusterSkillTimeline *self)
{
  return self->timing.skill.type == MUSTER_SKILL_ATTACK;
}

/* Returns: (transfer none) (nullable) */
static const MusterNode *
find_repair_particle (const MusterSkillTimeline *self, const MusterNode *skill)
{
  const MusterNode *particle = muster_node_child (skill, "particle");

  return self->timing.skill.type == MUSTER_SKILL_REPAIR &&
             self->timing.unit.engine != MUSTER_ENGINE_MEGAGLEST &&
             muster_node_has_value (particle, "value", "true")
           ? particle
           : NULL;
}

/* Returns: (transfer none) (nullable) */
static const MusterNode *
find_aura (const MusterNode *boost, const char *name)
{
  const MusterNode *particles = muster_node_child (boost, "particles");

  return muster_node_has_value (particles, "value", "true") ? muster_node_child (particles, name)
                                                            : NULL;
}

/* Returns the default distance to the target, or 0 for a skill that acts on no other unit. */
static int
get_usual_distance (const MusterSkillTimeline *self, const MusterNode *skill)
{
  const MusterNode *boost = muster_skill_find_boost (skill, self->timing.unit.engine);

  if (is_attack (self))
    return CLAMP (self->timing.skill.range, 1, MUSTER_MAX_DISTANCE);
  if (self->timing.skill.type == MUSTER_SKILL_CAST_SPELL)
    return BYSTANDER_DISTANCE;
  if (find_aura (boost, "affected-particle-file") != NULL &&
      self->timing.skill.type != MUSTER_SKILL_MOVE)
    return CLAMP (self->boost_radius - self->timing.unit.size, 1, BYSTANDER_DISTANCE);
  return find_repair_particle (self, skill) != NULL ? 1 : 0;
}

/* Logs the target's hit points by fighting a duel in which it does not strike back. */
static void
trace_target_hp (MusterSkillTimeline *self, MusterUnit *unit, const MusterNode *skill)
{
  g_autoptr (MusterMultipliers) multipliers = muster_multipliers_read (muster_tree_of (unit));
  g_auto (MusterFighter) own = muster_fighter_read (unit, skill, MUSTER_UPGRADED);
  g_auto (MusterFighter) other = muster_fighter_read (self->target.unit, NULL, MUSTER_UPGRADED);
  MusterDuel duel = muster_duel_arrange (&own, &other, multipliers, self->target.distance);
  MusterSideLog logs[2];

  duel.sides[1].attack = NULL;
  muster_duel_fight (
    &duel,
    (MusterDuelOptions){ .ignores_range = TRUE, .n_frames = self->n_frames + 1, .logs = logs });
  muster_side_log_clear (&logs[0]);
  self->target.log = logs[1];
}

/* Some unit is assumed to be in reach of the boost, so the originator's aura always shows. */
static void
play_boost (MusterSkillTimeline *self, const MusterNode *boost, const MusterEffectHost *own,
            const MusterEffectHost *other)
{
  const MusterNode *whom = muster_node_child (boost, "target");
  const MusterNode *affected = find_aura (boost, "affected-particle-file");
  const gboolean reaches_foes =
    muster_node_has_value (whom, "value", "foe") || muster_node_has_value (whom, "value", "all");

  muster_effect_host_play_file (own, own->unit, find_aura (boost, "originator-particle-file"), 1);
  if (muster_node_has_value (whom, "include-self", "true"))
    muster_effect_host_play_file (own, own->unit, affected, 1);
  if (other->unit != NULL && (reaches_foes || !is_attack (self)) &&
      muster_placed_unit_is_within (&self->placed, &self->target.placed, self->boost_radius))
    muster_effect_host_play_file (other, own->unit, affected, 1);
}

/* Schedules the particles that GAE's repairs and effects show on the target. */
static void
play_on_target (MusterSkillTimeline *self, const MusterNode *skill, MusterUnit *unit,
                const MusterEffectHost *other)
{
  MusterEffects *effects = muster_stage_model_get_effects (MUSTER_STAGE_MODEL (self));
  g_auto (MusterParticleSource) source = muster_particle_source_open (
    MUSTER_TREE_FILE (unit), find_repair_particle (self, skill), MUSTER_PARTICLES_SPLASH);
  const MusterParticleValues *repair = muster_effects_read (effects, &source);
  const gint64 cycle = self->timing.cycle;

  for (gint64 frame = cycle; repair != NULL && cycle > 0 && frame < self->n_frames; frame += cycle)
    muster_effects_schedule (effects, repair, other->anchor, frame);
  if (self->timing.unit.engine != MUSTER_ENGINE_GAE)
    return;
  MUSTER_FOREACH_CHILD (effect, muster_node_child (skill, "effects")) {
    MUSTER_FOREACH_CHILD (naming, muster_node_child (effect, "particle-systems"))
      muster_effect_host_play_file (other, unit, naming,
                                    muster_skill_timeline_find_last_impact (self));
  }
}

void
muster_skill_timeline_read_target (MusterSkillTimeline *self, MusterUnit *unit,
                                   const MusterNode *skill)
{
  MusterStageModel *model = MUSTER_STAGE_MODEL (self);
  MusterStageSetup *setup = muster_stage_model_get_setup (model);
  const int usual = muster_tree_of (unit) != NULL ? get_usual_distance (self, skill) : 0;
  MusterUnit *target;

  self->shots = muster_shots_new ();
  if (usual == 0) {
    /* Without a target, a flying unit is shown on the ground, as nothing needs room below it. */
    self->placed.unit.flies = FALSE;
    return;
  }
  target = muster_stage_setup_find_target (setup, unit, &self->timing.skill);
  muster_stage_model_watch_file (model, MUSTER_TREE_FILE (target));
  self->target.unit = g_object_ref (target);
  self->target.distance = setup->distance > 0 ? setup->distance : usual;
  self->target.placed = muster_placed_unit_facing (
    &self->placed, muster_unit_get_values_on (target, MUSTER_UPGRADED), self->target.distance);
  self->target.idle = muster_animation_read_first (model, target, MUSTER_SKILL_STOP);
  muster_shots_read (self->shots, model, unit, skill, &self->timing.skill, &self->placed,
                     &self->target.placed);
}

void
muster_skill_timeline_play_effects (MusterSkillTimeline *self, MusterUnit *unit,
                                    const MusterNode *skill)
{
  MusterStageModel *model = MUSTER_STAGE_MODEL (self);
  const MusterEffectHost other =
    muster_effect_host_facing (model, self->target.unit, &self->target.placed, &self->placed);
  MusterEffectHost own = muster_effect_host_facing (
    model, unit, &self->placed, self->target.unit != NULL ? &self->target.placed : NULL);

  own.hp = self->hp;
  if (self->timing.skill.type == MUSTER_SKILL_MOVE && self->timing.cycle > 0)
    own.anchor.velocity.z = 1.0 / (double) self->timing.cycle;
  muster_effect_host_play_condition (&own);
  self->effects =
    muster_effect_host_play_skill (&own, skill, &self->timing, self->trace.runs,
                                   muster_models_pick (self->animation.models, self->hp, 0));
  play_boost (self, muster_skill_find_boost (skill, self->timing.unit.engine), &own, &other);
  if (self->target.unit == NULL)
    return;
  for (guint e = 0; e < self->shots->len; e++) {
    g_autoptr (GArray) frames = muster_skill_timeline_list_frames (self, e);

    for (guint i = 0; i < frames->len; i++)
      muster_shot_schedule (shot_at (self, e), muster_stage_model_get_effects (model),
                            g_array_index (frames, gint64, i));
  }
  play_on_target (self, skill, unit, &other);
  trace_target_hp (self, unit, skill);
  if (self->target.log.death != MUSTER_NEVER)
    self->target.death = muster_animation_read_first (model, self->target.unit, MUSTER_SKILL_DIE);
}

void
muster_skill_timeline_clear_target (MusterSkillTimeline *self)
{
  g_clear_pointer (&self->shots, g_array_unref);
  muster_side_log_clear (&self->target.log);
  muster_animation_clear (&self->target.idle);
  muster_animation_clear (&self->target.death);
  g_clear_object (&self->target.unit);
}

gint64
muster_skill_timeline_find_last_impact (const MusterSkillTimeline *self)
{
  gint64 last = 0;

  for (guint e = 0; e < self->shots->len; e++) {
    if (muster_event_is_shot (event_at (self, e)))
      last = MAX (last, event_at (self, e)->frame + MAX (shot_at (self, e)->flight.frames, 0));
  }
  return last;
}

void
muster_skill_timeline_add_target (const MusterSkillTimeline *self, double frame,
                                  MusterStageState *state)
{
  const MusterPlacedUnit *placed = &self->target.placed;
  const MusterSideLog *log = &self->target.log;
  const gboolean is_dead = log->death != MUSTER_NEVER && frame >= (double) log->death;
  MusterActor *actor = &state->actors[state->n_actors++];

  *actor = muster_actor_of (self->target.unit, placed);
  actor->shows_hp = is_attack (self);
  actor->hp = g_array_index (log->hp, int, (guint) MIN (frame, log->hp->len - 1));
  actor->moment =
    is_dead ? muster_animation_get_moment (&self->target.death, frame - (double) log->death, 0)
            : muster_animation_get_moment (&self->target.idle, frame, actor->hp);
  muster_actor_face (actor, state->actors[0].position);
  muster_actor_face (&state->actors[0], actor->position);
  muster_stage_state_include_actor (
    state, actor, muster_models_pick (self->target.idle.models, actor->max_hp, 0));
  state->distance = self->target.distance;
  muster_shots_frame (self->shots, state);
  if (!is_attack (self))
    return;
  state->rings[MUSTER_RING_RANGE] = muster_ring_of_range (&self->placed, self->timing.skill.range);
  if (self->timing.skill.has_splash)
    state->rings[MUSTER_RING_SPLASH] =
      (MusterRing){ .center = { .x = placed->x, .z = placed->z },
                    .radius = self->timing.skill.splash_radius + 1.0,
                    .half_side = self->timing.skill.splash_radius + 0.5 };
}

char *
muster_skill_timeline_dup_miss (const MusterSkillTimeline *self)
{
  if (self->target.unit == NULL || !is_attack (self))
    return NULL;
  if (!muster_attack_hits_field (&self->timing.skill, &self->target.placed.unit))
    return g_strdup (self->target.placed.unit.flies
                       ? _ ("This attack cannot hit what flies")
                       : _ ("This attack cannot hit what is on the ground"));
  if (!muster_placed_unit_has_in_range (&self->placed, &self->target.placed,
                                        self->timing.skill.range))
    return g_strdup (_ ("The target is out of range, so the unit would walk nearer first"));
  for (guint e = 0; e < self->shots->len; e++) {
    if (shot_at (self, e)->flight.frames == MUSTER_NEVER &&
        shot_at (self, e)->flight.trajectory.speed <= 0)
      return g_strdup (_ ("The projectile has no speed, and never hits"));
    if (shot_at (self, e)->flight.frames == MUSTER_NEVER)
      return g_strdup (_ ("At this distance the projectile flies past the target, and never hits"));
  }
  return NULL;
}
