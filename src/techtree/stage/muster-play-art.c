/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-play-art.h"

/* Later sounds and shots are left out. */
#define MAX_CUES 100000

typedef struct {
  MusterPlayArt *art;
  MusterStageModel *model;
  const MusterPlay *play;
} Reading;

typedef struct {
  GArray *cues;
  MusterSoundCue cue;
} Cueing;

static void
skill_art_free (gpointer data)
{
  MusterSkillArt *self = data;

  muster_animation_clear (&self->animation);
  g_ptr_array_unref (self->sounds);
  g_array_unref (self->shots);
  g_free (self);
}

static MusterEffectHost
make_host (const Reading *self, guint position)
{
  return (MusterEffectHost){ .stage_model = self->model,
                             .actor = muster_play_get_actor (self->play, (int) position),
                             .n_frames = self->play->script->n_frames,
                             .has_emitters =
                               position == 0 && (self->play->kind == MUSTER_PLAYS_CLOSE_UP ||
                                                 self->play->kind == MUSTER_PLAYS_DUEL) };
}

static void
add_deposit_model (const Reading *self, MusterAnimation *animation, const char *resource)
{
  MusterTree *tree = muster_tree_of (muster_play_get_unit_type (self->play)->source);
  MusterTreeFile *file =
    tree != NULL ? muster_tree_find_named (tree, NULL, MUSTER_ROLE_RESOURCE, resource) : NULL;
  const MusterBandedModel model = { .asset = muster_stage_model_keep_asset (
                                      self->model, muster_resource_get_model (file)) };

  if (model.asset != NULL)
    g_array_append_val (animation->models, model);
}

/* @example (nullable) is the way on which the skill's projectiles can be dragged. */
static const MusterSkillArt *
ensure_skill (const Reading *self, const MusterUnitType *type, const MusterSkillSpec *skill,
              const MusterStrike *example)
{
  MusterSkillArt *art = g_hash_table_lookup (self->art->skills, skill);
  const MusterNode *node, *boost;

  if (art != NULL)
    return art;
  node = muster_unit_type_find_node (type, skill->offset);
  boost = muster_skill_find_boost (node, type->base.engine);
  art = g_new (MusterSkillArt, 1);
  *art =
    (MusterSkillArt){ .animation = muster_animation_read (self->model, type, skill, node),
                      .sounds = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref),
                      .shots = muster_shots_read (self->model, type, skill, node, example),
                      .boost_radius =
                        boost != NULL ? muster_key_read_int (muster_unit_schema (type->base.engine),
                                                             boost, "radius")
                                      : -1 };
  for (guint i = 0; i < skill->base.events->len; i++) {
    const MusterEvent *event = &g_array_index (skill->base.events, MusterEvent, i);

    g_ptr_array_add (art->sounds, muster_sound_read_files (
                                    self->model, type->source,
                                    event->kind == MUSTER_EVENT_SOUND ? event->node : NULL));
  }
  if (type->is_deposit)
    add_deposit_model (self, &art->animation, type->name);
  g_hash_table_insert (self->art->skills, (gpointer) skill, art);
  return art;
}

static void
add_cue (gint64 frame, gpointer data)
{
  Cueing *self = data;

  self->cue.frame = frame;
  if (self->cues->len < MAX_CUES)
    g_array_append_val (self->cues, self->cue);
  self->cue.repetition++;
}

static void
cue_sounds (const Reading *self, const MusterSkillRun *run, const MusterSkillArt *art)
{
  for (guint e = 0; e < art->sounds->len; e++) {
    Cueing cueing = { .cues = self->art->cues,
                      .cue = { .files = g_ptr_array_index (art->sounds, e) } };

    if (cueing.cue.files->len > 0)
      muster_skill_run_visit_event (run, e, self->play->script->n_frames, add_cue, &cueing);
  }
}

/* Returns: (transfer none) (nullable) */
static const MusterNode *
find_aura (const MusterNode *boost, const char *name)
{
  const MusterNode *particles = muster_node_child (boost, "particles");

  return muster_node_has_value (particles, "value", "true") ? muster_node_child (particles, name)
                                                            : NULL;
}

/* The bystander of a close-up stands for whomever the boost is meant for. */
static gboolean
is_boosted (const MusterPlay *play, const MusterScriptActor *source, const MusterScriptActor *other,
            const MusterSkillRun *run)
{
  const MusterBoostType *boost = run->skill->boost;
  const MusterPoint way =
    muster_point_subtract (muster_track_locate (other->track, (double) run->start).place,
                           muster_track_locate (source->track, (double) run->start).place);

  if (boost == NULL || other == source)
    return boost != NULL && boost->reaches_self;
  return !other->type->is_deposit && hypot (way.x, way.z) <= boost->radius &&
         ((play->kind == MUSTER_PLAYS_CLOSE_UP && other->team == source->team) ||
          ((other->team == source->team ? boost->reaches_friends : boost->reaches_foes) &&
           muster_boost_type_is_for (boost, other->type->name, other->type->tags)));
}

/* Some unit is assumed to be in reach of the boost, so the originator's aura always shows. In a
 * crowd, who is in reach changes too often to show the auras of the others. */
static void
play_boost (const Reading *self, const MusterEffectHost *host, const MusterSkillRun *first,
            const MusterNode *boost)
{
  const MusterParticleValues *own = muster_effect_host_read (
    host, first->type->source, find_aura (boost, "originator-particle-file"));
  const MusterParticleValues *affected = muster_effect_host_read (
    host, first->type->source, find_aura (boost, "affected-particle-file"));

  for (guint r = 0; r < host->actor->runs->len; r++) {
    const MusterSkillRun *run = &g_array_index (host->actor->runs, MusterSkillRun, r);

    if (run->skill != first->skill)
      continue;
    muster_effect_host_play (host, own, run->start + 1, run->end);
    for (guint i = 0; affected != NULL && !muster_play_is_crowd (self->play) &&
                      i < self->play->script->actors->len;
         i++) {
      const MusterEffectHost other = make_host (self, i);

      if (is_boosted (self->play, host->actor, other.actor, run))
        muster_effect_host_play (&other, affected, run->start + 1, run->end);
    }
  }
}

/* GAE shows a splash on the target for each cycle of a repair. */
static void
play_repairs (const Reading *self, const MusterSkillRun *first, const MusterNode *node)
{
  const MusterNode *particle = muster_node_child (node, "particle");
  MusterEffects *effects = muster_stage_model_get_effects (self->model);
  g_auto (MusterParticleSource) source = muster_particle_source_open (
    MUSTER_TREE_FILE (first->type->source),
    muster_node_has_value (particle, "value", "true") ? particle : NULL, MUSTER_PARTICLES_SPLASH);
  const MusterParticleValues *values = muster_effects_read (effects, &source);
  const MusterEffectHost target = make_host (self, (guint) self->play->counterpart);
  const gint64 cycle = first->skill->timing.cycle,
               end = MIN (first->end, self->play->script->n_frames);

  for (gint64 frame = first->start + cycle; values != NULL && target.actor != NULL && frame <= end;
       frame += cycle)
    muster_effects_schedule (effects, values, muster_effect_host_get_anchor (&target, frame),
                             frame);
}

/* Schedules the particles for all runs of the host in the skill of @first. */
static void
play_skill (const Reading *self, const MusterEffectHost *host, const MusterSkillRun *first)
{
  const MusterNode *node = muster_unit_type_find_node (first->type, first->skill->offset);
  const MusterEngine engine = first->type->base.engine;
  const gboolean is_shown = host->has_emitters && first->skill == self->play->skill;
  MusterEffectHost own = *host;
  g_autoptr (GArray) effects = NULL;

  if (node == NULL)
    return;
  own.has_emitters = is_shown;
  effects = muster_effect_host_play_skill (
    &own, first->type, first->skill, node,
    muster_models_pick (muster_play_art_get (self->art, first->skill)->animation.models,
                        muster_samples_get (host->actor->hp, (double) first->start), 0));
  if (muster_skill_find_boost (node, engine) != NULL)
    play_boost (self, &own, first, muster_skill_find_boost (node, engine));
  if (first->skill->base.type == MUSTER_SKILL_REPAIR && engine != MUSTER_ENGINE_MEGAGLEST)
    play_repairs (self, first, node);
  if (is_shown)
    self->art->shown_effects = g_steal_pointer (&effects);
}

static void
play_strikes (const Reading *self, const MusterScriptActor *actor)
{
  for (guint i = 0; i < MIN (actor->strikes->len, MAX_CUES); i++) {
    const MusterStrike *strike = &g_array_index (actor->strikes, MusterStrike, i);
    const MusterShot *shot;
    gint64 impact;

    if (strike->frame > self->play->script->n_frames)
      break;
    shot = &g_array_index (ensure_skill (self, strike->type, strike->skill, NULL)->shots,
                           MusterShot, strike->event);
    impact = muster_shot_schedule (shot, muster_stage_model_get_effects (self->model), strike);
    if (impact != MUSTER_NEVER && shot->sounds->len > 0)
      add_cue (impact,
               &(Cueing){ .cues = self->art->cues,
                          .cue = { .files = shot->sounds, .repetition = i, .is_impact = TRUE } });
  }
}

static void
read_actor (const Reading *self, guint position)
{
  const MusterEffectHost host = make_host (self, position);
  const GArray *runs = host.actor->runs;
  g_autoptr (GHashTable) played = g_hash_table_new (NULL, NULL);

  muster_effect_host_play_condition (&host);
  for (guint i = 0; i < runs->len; i++) {
    const MusterSkillRun *run = &g_array_index (runs, MusterSkillRun, i);

    if (run->skill == NULL)
      continue;
    cue_sounds (self, run, ensure_skill (self, run->type, run->skill, NULL));
    if (g_hash_table_add (played, (gpointer) run->skill))
      play_skill (self, &host, run);
  }
  play_strikes (self, host.actor);
}

/* The shown skill is read first, and even if the unit never gets to use it. */
static void
read_shown_skill (const Reading *self)
{
  const MusterPlay *play = self->play;
  const MusterUnitType *type = muster_play_get_unit_type (play);
  const MusterScriptActor *target = muster_play_get_actor (play, play->counterpart);
  const MusterEffectHost host = make_host (self, 0);
  MusterStrike example = { .from = muster_effect_host_get_anchor (&host, 0).place };
  const MusterNode *node = muster_unit_type_find_node (type, play->skill->offset);
  const GArray *models;

  if (target != NULL)
    example.to = muster_point_step (muster_track_locate (target->track, 0).place, MUSTER_UP,
                                    target->type->values.target_height / 2.0);
  models =
    ensure_skill (self, type, play->skill, target != NULL && host.has_emitters ? &example : NULL)
      ->animation.models;
  if (play->kind != MUSTER_PLAYS_CLOSE_UP || node == NULL ||
      play->skill->base.type == MUSTER_SKILL_BE_BUILT || play->skill->base.type == MUSTER_SKILL_DIE)
    return;
  self->art->uses_health = muster_skill_effects_use_health (node, type->base.engine);
  for (guint i = 0; i < models->len; i++)
    self->art->uses_health |= g_array_index (models, MusterBandedModel, i).banded;
}

static int
compare_cues (gconstpointer a, gconstpointer b)
{
  const MusterSoundCue *left = a, *right = b;

  return (left->frame > right->frame) - (left->frame < right->frame);
}

MusterPlayArt *
muster_play_art_new (MusterStageModel *stage_model, const MusterPlay *play)
{
  MusterPlayArt *self = g_new (MusterPlayArt, 1);
  const Reading reading = { .art = self, .model = stage_model, .play = play };

  *self = (MusterPlayArt){ .skills = g_hash_table_new_full (NULL, NULL, NULL, skill_art_free),
                           .cues = g_array_new (FALSE, FALSE, sizeof (MusterSoundCue)) };
  read_shown_skill (&reading);
  for (guint i = 0; i < play->script->actors->len; i++)
    read_actor (&reading, i);
  g_array_sort (self->cues, compare_cues);
  return self;
}

void
muster_play_art_free (MusterPlayArt *self)
{
  g_hash_table_unref (self->skills);
  g_array_unref (self->cues);
  g_clear_pointer (&self->shown_effects, g_array_unref);
  g_free (self);
}

const MusterSkillArt *
muster_play_art_get (const MusterPlayArt *self, const MusterSkillSpec *skill)
{
  return g_hash_table_lookup (self->skills, skill);
}

void
muster_skill_run_visit_event (const MusterSkillRun *self, guint event, gint64 end,
                              void (*func) (gint64 frame, gpointer data), gpointer data)
{
  const MusterSkillTiming *timing = &self->skill->timing;
  const gint64 first =
    muster_skill_run_scale (self, g_array_index (timing->skill.events, MusterEvent, event).frame);
  const gint64 period = timing->skill.type != MUSTER_SKILL_DIE && timing->event_period > 0
                          ? muster_skill_run_scale (self, timing->event_period)
                          : MUSTER_FAR_FUTURE;

  for (gint64 frame = self->start + first; first != MUSTER_NEVER && frame <= MIN (self->end, end);
       frame += period)
    func (frame, data);
}
