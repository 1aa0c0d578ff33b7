/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A skill's target, and the particles that run on either unit. */

#include "muster-skill-timeline-private.h"

#include <glib/gi18n.h>

/* Where a unit stands that is boosted or enchanted. */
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

/* 0 for a skill that acts on no other unit. */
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

static gint64
count_damage (const MusterSkillTimeline *self, const MusterEvent *blow)
{
  const MusterSkillValues *attack = &self->timing.skill;
  const MusterUnitValues *target = &self->target.stand.unit;
  g_autoptr (GArray) hits = muster_attack_list_hits (attack, target);
  MusterBlow hit = { .strength = attack->strength,
                     .armor = target->armor,
                     .multiplier = muster_tree_get_multiplier (
                       muster_tree_of (self->target.unit), attack->attack_type, target->armor_type),
                     .percentage = blow->percentage };
  gint64 damage = 0;

  for (guint i = 0; i < hits->len && muster_attack_hits_field (attack, target); i++) {
    hit.distance = g_array_index (hits, double, i);
    damage += muster_timing_damage (self->timing.unit.engine, hit);
  }
  return damage;
}

/* With the mean roll for each blow. */
static void
trace_target_hp (MusterSkillTimeline *self)
{
  const MusterUnitValues *target = &self->target.stand.unit;
  g_autofree gint64 *losses = g_new0 (gint64, self->n_frames + 1);
  gint64 hp = target->max_hp;

  for (guint e = 0; e < self->shots->len; e++) {
    const gint64 flight = shot_at (self, e)->flight.frames;
    const gboolean hurts = muster_event_is_blow (event_at (self, e)) && flight != MUSTER_NEVER;
    const gint64 damage = hurts ? count_damage (self, event_at (self, e)) : 0;
    g_autoptr (GArray) frames = muster_skill_timeline_list_frames (self, e);

    for (guint i = 0;
         hurts && i < frames->len && g_array_index (frames, gint64, i) + flight <= self->n_frames;
         i++)
      losses[g_array_index (frames, gint64, i) + flight] += MIN (damage, G_MAXINT);
  }
  for (gint64 frame = 0; frame <= self->n_frames; frame++) {
    if (frame % MUSTER_FRAMES_PER_SECOND == 0)
      hp = MIN (hp + MAX (target->hp_regeneration, 0), target->max_hp);
    hp -= losses[frame];
    if (hp <= 0 && losses[frame] > 0)
      break;
    g_array_append_vals (self->target.hp, &(int){ (int) hp }, 1);
  }
}

static MusterBearer
make_bearer (MusterSkillTimeline *self, MusterUnit *unit, const MusterStand *stand,
             const MusterStand *other)
{
  MusterActor actor = muster_actor_of (unit, stand);

  if (self->target.unit != NULL)
    muster_actor_face (&actor, muster_stand_get_center (other));
  return (
    MusterBearer){ .keeper = MUSTER_STAGE_MODEL (self),
                   .unit = unit,
                   .anchor = { .place = muster_stand_get_anchor (stand), .heading = actor.heading },
                   .hp = actor.hp,
                   .max_hp = actor.max_hp };
}

/* Someone is taken to be in reach, so the originator's aura always shows. */
static void
play_boost (MusterSkillTimeline *self, const MusterNode *boost, const MusterBearer *own,
            const MusterBearer *other)
{
  const MusterNode *whom = muster_node_child (boost, "target");
  const MusterNode *affected = find_aura (boost, "affected-particle-file");
  const gboolean reaches_foes =
    muster_node_has_value (whom, "value", "foe") || muster_node_has_value (whom, "value", "all");

  muster_bearer_play_file (own, own->unit, find_aura (boost, "originator-particle-file"), 1);
  if (muster_node_has_value (whom, "include-self", "true"))
    muster_bearer_play_file (own, own->unit, affected, 1);
  if (other->unit != NULL && (reaches_foes || !is_attack (self)) &&
      muster_stand_is_within (&self->stand, &self->target.stand, self->boost_radius))
    muster_bearer_play_file (other, own->unit, affected, 1);
}

/* GAE's effects and repairs. */
static void
play_on_target (MusterSkillTimeline *self, const MusterNode *skill, MusterUnit *unit,
                const MusterBearer *other)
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
      muster_bearer_play_file (other, unit, naming, muster_skill_timeline_find_last_impact (self));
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

  self->shots = g_array_new (FALSE, TRUE, sizeof (MusterShot));
  g_array_set_clear_func (self->shots, (GDestroyNotify) muster_shot_clear);
  if (usual == 0) {
    /* Alone, it needs no room below it. */
    self->stand.unit.flies = FALSE;
    return;
  }
  target = muster_stage_setup_find_target (setup, unit, &self->timing.skill);
  muster_stage_model_watch_file (model, MUSTER_TREE_FILE (target));
  self->target.unit = g_object_ref (target);
  self->target.distance = setup->distance > 0 ? setup->distance : usual;
  self->target.stand =
    muster_stand_facing (&self->stand, muster_unit_get_values (target), self->target.distance);
  self->target.idle = muster_animation_read_first (model, target, MUSTER_SKILL_STOP);
  self->target.hp = g_array_new (FALSE, FALSE, sizeof (int));
  g_array_set_size (self->shots, self->timing.skill.events->len);
  for (guint e = 0; e < self->shots->len; e++) {
    if (muster_event_is_shot (event_at (self, e)))
      g_array_index (self->shots, MusterShot, e) = muster_shot_read (
        model, unit, skill, event_at (self, e), &self->stand, &self->target.stand);
  }
}

void
muster_skill_timeline_play_effects (MusterSkillTimeline *self, MusterUnit *unit,
                                    const MusterNode *skill)
{
  MusterStageModel *model = MUSTER_STAGE_MODEL (self);
  const MusterBearer other =
    make_bearer (self, self->target.unit, &self->target.stand, &self->stand);
  MusterBearer own = make_bearer (self, unit, &self->stand, &self->target.stand);

  own.hp = self->hp;
  if (self->timing.skill.type == MUSTER_SKILL_MOVE && self->timing.cycle > 0)
    own.anchor.velocity.z = 1.0 / (double) self->timing.cycle;
  muster_bearer_play_condition (&own);
  self->effects =
    muster_bearer_play_skill (&own, skill, &self->timing, self->trace.runs,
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
  trace_target_hp (self);
  if (self->target.hp->len <= self->n_frames)
    self->target.death = muster_animation_read_first (model, self->target.unit, MUSTER_SKILL_DIE);
}

void
muster_skill_timeline_clear_target (MusterSkillTimeline *self)
{
  g_clear_pointer (&self->shots, g_array_unref);
  g_clear_pointer (&self->target.hp, g_array_unref);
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
  const MusterStand *stand = &self->target.stand;
  const GArray *hp = self->target.hp;
  const gboolean is_dead = self->target.death.models != NULL && frame >= hp->len;
  MusterActor *actor = &state->actors[state->n_actors++];

  *actor = muster_actor_of (self->target.unit, stand);
  actor->shows_hp = is_attack (self);
  actor->hp = is_dead ? 0 : g_array_index (hp, int, (guint) MIN (frame, hp->len - 1));
  actor->moment = is_dead ? muster_animation_get_moment (&self->target.death, frame - hp->len, 0)
                          : muster_animation_get_moment (&self->target.idle, frame, actor->hp);
  muster_actor_face (actor, state->actors[0].position);
  muster_actor_face (&state->actors[0], actor->position);
  muster_stage_state_include_actor (
    state, actor, muster_models_pick (self->target.idle.models, actor->max_hp, 0));
  state->distance = self->target.distance;
  for (guint e = 0; e < self->shots->len; e++) {
    const MusterFlight *flight = &shot_at (self, e)->flight;

    if (flight->frames > 0 && flight->trajectory.start == MUSTER_START_SELF)
      muster_stage_state_include (state, muster_flight_get_place (flight, flight->frames / 2), 0.5);
  }
  if (!is_attack (self))
    return;
  state->rings[MUSTER_RING_RANGE] = muster_ring_of_range (&self->stand, self->timing.skill.range);
  if (self->timing.skill.has_splash)
    state->rings[MUSTER_RING_SPLASH] =
      (MusterRing){ .center = { .x = stand->x, .z = stand->z },
                    .radius = self->timing.skill.splash_radius + 1.0,
                    .half_side = self->timing.skill.splash_radius + 0.5 };
}

char *
muster_skill_timeline_dup_miss (const MusterSkillTimeline *self)
{
  if (self->target.unit == NULL || !is_attack (self))
    return NULL;
  if (!muster_attack_hits_field (&self->timing.skill, &self->target.stand.unit))
    return g_strdup (self->target.stand.unit.flies
                       ? _ ("This attack cannot hit what flies")
                       : _ ("This attack cannot hit what is on the ground"));
  if (!muster_stand_has_in_range (&self->stand, &self->target.stand, self->timing.skill.range))
    return g_strdup (_ ("The target is out of range, so the unit would walk nearer first"));
  for (guint e = 0; e < self->shots->len; e++) {
    if (shot_at (self, e)->flight.frames == MUSTER_NEVER)
      return g_strdup (_ ("At this distance the projectile flies past the target, and never hits"));
  }
  return NULL;
}
