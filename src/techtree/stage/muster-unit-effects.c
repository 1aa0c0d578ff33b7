/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-unit-effects.h"

#include "muster-value.h"

/* Damage particles and emanations start this many frames before the skill, so that they are in
 * full flow when it begins. */
#define HEAD_START 200
/* MegaGlest stops a timed particle system at this animation progress at the latest. */
#define LATEST_END 0.99
#define MAX_SKILL_EFFECTS 64
/* Later bursts of one file on one actor are left out. */
#define MAX_BURSTS 4000

typedef struct {
  gint64 start, end;
} Span;

typedef struct {
  double start, end;
} Times;

static gboolean
is_on (const MusterNode *node)
{
  return muster_node_has_value (node, "value", "true");
}

static const MusterNode *
get_parameter (const MusterNode *near, const char *name)
{
  return muster_node_child (muster_node_child (muster_index_get_root (near->index), "parameters"),
                            name);
}

/* Returns: (transfer none) (nullable): the element whose children name the skill's files. */
static const MusterNode *
find_skill_list (const MusterNode *skill, MusterEngine engine)
{
  const MusterNode *systems = muster_node_child (skill, "particle-systems");

  if (systems != NULL && engine != MUSTER_ENGINE_MEGAGLEST)
    return systems;
  return is_on (muster_node_child (skill, "particles")) ? muster_node_child (skill, "particles")
                                                        : NULL;
}

static const MusterNode *
find_damage_list (const MusterNode *near, MusterEngine engine)
{
  const MusterNode *list = get_parameter (near, "damage-particles");

  return engine == MUSTER_ENGINE_MEGAGLEST && is_on (list) ? list : NULL;
}

static double
read_number (const MusterNode *node, const char *attribute, double otherwise)
{
  g_autofree char *text = muster_node_dup (node, attribute);
  double number;

  return muster_parse_float (text, &number) && isfinite (number) ? number : otherwise;
}

static gboolean
has_band (const MusterNode *naming)
{
  return muster_node_attribute (naming, "minHp") != NULL &&
         muster_node_attribute (naming, "maxHp") != NULL;
}

/* Checks the unit's hit points against minHp and maxHp. If those are in percent, the engine sees
 * 100 at full health and 0 otherwise. */
static gboolean
is_in_band (const MusterEffectHost *self, const MusterNode *naming, gint64 frame)
{
  const double hp = muster_samples_get (self->actor->hp, (double) frame);
  const double percent = hp >= muster_samples_get (self->actor->max_hp, (double) frame) ? 100 : 0;
  const double seen = muster_node_has_value (naming, "ispercentbased", "true") ? percent : hp;

  return seen >= read_number (naming, "minHp", 0) && seen <= read_number (naming, "maxHp", 0);
}

/* Reads a particle file's start and end times. The enclosing list supplies any that it lacks. */
static Times
read_times (const MusterNode *naming)
{
  const MusterNode *list = muster_node_parent (naming);

  return (Times){ .start = read_number (naming, "start-time", read_number (list, "start-time", 0)),
                  .end = read_number (naming, "end-time", read_number (list, "end-time", 1)) };
}

static void
add_burst (GArray *bursts, Span run, MusterBurst burst)
{
  burst.end = MIN (burst.end, run.end);
  if (burst.start < run.end)
    g_array_append_val (bursts, burst);
}

/* Adds the bursts of one particle file during @run. If the animation's progress skips over the
 * end time, the system keeps running. */
static void
list_bursts (GArray *bursts, const MusterSkillTiming *timing, Span run, Times times,
             gboolean is_alone)
{
  const int speed = timing->skill.anim_speed;
  const gint64 first = times.start != 0 ? muster_timing_particles (speed, times.start) : 0;
  const gint64 last = times.start != 0 || times.end != 1
                        ? muster_timing_particles (speed, MIN (times.end, LATEST_END))
                        : MUSTER_NEVER;
  const gint64 length = last != MUSTER_NEVER ? MAX (last - first, 1) : run.end;
  gint64 start = run.start + first;

  while (first != MUSTER_NEVER && start < run.end && bursts->len < MAX_BURSTS) {
    const gint64 into_cycle =
      timing->animation > 0 ? (start - first - run.start) % timing->animation : 0;
    const gint64 end = start + MAX (length - into_cycle, 1);

    add_burst (bursts, run,
               (MusterBurst){ .cycle = start - first - into_cycle, .start = start, .end = end });
    if (first > 0 && timing->skill.type != MUSTER_SKILL_DIE)
      start += timing->animation;
    else if (is_alone && timing->cycle > 0 && timing->skill.type != MUSTER_SKILL_DIE)
      start += (end - start + timing->cycle - 1) / timing->cycle * timing->cycle;
    else
      break;
  }
}

/* Returns: (transfer full) (nullable): where the first vertex of the mesh @name is, in each frame
 * of a cycle from @phase on. */
static GArray *
trace_mesh (MusterAsset *model, const char *name, const MusterSkillTiming *timing, gint64 phase)
{
  const MusterG3d *shape = name != NULL ? muster_asset_get_model (model) : NULL;
  const MusterMesh *mesh = NULL;
  GArray *track;

  for (guint i = 0; shape != NULL && i < shape->meshes->len && mesh == NULL; i++) {
    if (g_str_equal (g_array_index (shape->meshes, MusterMesh, i).name, name))
      mesh = &g_array_index (shape->meshes, MusterMesh, i);
  }
  if (mesh == NULL || mesh->positions == NULL)
    return NULL;
  track = g_array_new (FALSE, FALSE, sizeof (MusterPoint));
  for (gint64 frame = phase; frame < phase + MAX (timing->animation, 1); frame++) {
    const MusterPose pose = muster_mesh_get_pose (
      mesh, muster_timing_progress (timing->unit.engine, timing->skill.anim_speed, (double) frame),
      MUSTER_PLAY_LOOP);
    const float *from = mesh->positions + (gsize) pose.from * mesh->n_vertices * 3;
    const float *to = mesh->positions + (gsize) pose.to * mesh->n_vertices * 3;
    const MusterPoint place = muster_point_blend ((MusterPoint){ from[0], from[1], from[2] },
                                                  (MusterPoint){ to[0], to[1], to[2] }, pose.blend);

    g_array_append_val (track, place);
  }
  return track;
}

/* @mesh_track is nullable. */
static void
schedule (const MusterEffectHost *self, const MusterParticleValues *values, Span span,
          GArray *mesh_track)
{
  MusterAnchor anchor = muster_effect_host_get_anchor (self, span.start);

  span.end = MIN (span.end, self->n_frames);
  if (span.start >= span.end)
    return;
  anchor.stop_age = span.end - span.start + 1;
  anchor.mesh_track = mesh_track;
  if (muster_track_changes (self->actor->track, span.start, span.end)) {
    anchor.track = self->actor->track;
    anchor.first_frame = span.start;
  }
  muster_effects_schedule (muster_stage_model_get_effects (self->stage_model), values, anchor,
                           span.start);
}

static gboolean
shows_damage (const MusterEffectHost *self, const MusterNode *naming, gint64 frame)
{
  const double hp = muster_samples_get (self->actor->hp, (double) frame);
  const MusterSkillRun *run = muster_script_actor_find_run (self->actor, (double) frame);

  if (hp == 0 || run == NULL || run->skill == NULL ||
      run->skill->base.type == MUSTER_SKILL_BE_BUILT)
    return FALSE;
  return has_band (naming)
           ? is_in_band (self, naming, frame)
           : hp < floor (muster_samples_get (self->actor->max_hp, (double) frame) / 2);
}

static void
play_damage (const MusterEffectHost *self, const MusterNode *naming)
{
  const GArray *samples = self->actor->hp;
  const MusterParticleValues *values = NULL;
  gint64 start = MUSTER_FAR_FUTURE;

  for (guint i = 0; i <= samples->len; i++) {
    const gint64 frame =
      i < samples->len ? g_array_index (samples, MusterSample, i).frame : self->n_frames;
    const gboolean shows = i < samples->len && shows_damage (self, naming, frame);

    if (shows && start == MUSTER_FAR_FUTURE) {
      start = frame == 0 ? -HEAD_START : frame;
      values =
        values != NULL ? values : muster_effect_host_read (self, self->actor->type->source, naming);
    } else if (!shows && start != MUSTER_FAR_FUTURE) {
      muster_effect_host_play (self, values, start, frame);
      start = MUSTER_FAR_FUTURE;
    }
  }
}

/* Plays the particles of @effect in all the spans in which it is on the actor. */
static void
play_effect (const MusterEffectHost *self, const MusterEffectType *effect,
             const MusterUnitType *owner)
{
  const MusterNode *node = muster_unit_type_find_node (owner, effect->offset);

  MUSTER_FOREACH_CHILD (naming, muster_node_child (node, "particle-systems")) {
    const MusterParticleValues *values = muster_effect_host_read (self, owner->source, naming);

    for (guint i = 0; i < MIN (self->actor->effects->len, MAX_BURSTS); i++) {
      const MusterEffectSpan *span = &g_array_index (self->actor->effects, MusterEffectSpan, i);

      if (span->effect == effect)
        muster_effect_host_play (
          self, values, span->start,
          self->actor->death != MUSTER_NEVER ? MIN (span->end, self->actor->death) : span->end);
    }
  }
}

static void
skill_effect_clear (gpointer data)
{
  MusterSkillEffect *self = data;

  g_free (self->name);
  g_array_unref (self->bursts);
}

gboolean
muster_skill_has_unit_effects (const MusterNode *skill, MusterEngine engine)
{
  return muster_node_child (find_skill_list (skill, engine), NULL) != NULL ||
         find_damage_list (skill, engine) != NULL ||
         muster_skill_find_boost (skill, engine) != NULL ||
         (engine == MUSTER_ENGINE_GAE && get_parameter (skill, "emanations") != NULL);
}

gboolean
muster_skill_effects_use_health (const MusterNode *skill, MusterEngine engine)
{
  MUSTER_FOREACH_CHILD (naming, find_skill_list (skill, engine)) {
    if (engine == MUSTER_ENGINE_MEGAGLEST && has_band (naming))
      return TRUE;
  }
  return find_damage_list (skill, engine) != NULL;
}

GArray *
muster_effect_host_play_skill (const MusterEffectHost *self, const MusterUnitType *type,
                               const MusterSkillSpec *skill, const MusterNode *node,
                               MusterAsset *model)
{
  const MusterSkillTiming *timing = &skill->timing;
  const GArray *runs = self->actor->runs;
  const gboolean has_times = timing->unit.engine == MUSTER_ENGINE_MEGAGLEST;
  const MusterNode *list = find_skill_list (node, timing->unit.engine);
  const gboolean is_alone = muster_node_child (list, NULL) == muster_node_last_child (list, NULL);
  GArray *all = g_array_new (FALSE, FALSE, sizeof (MusterSkillEffect));
  guint number = 0;

  g_array_set_clear_func (all, skill_effect_clear);
  MUSTER_FOREACH_CHILD (naming, list) {
    const Times times = has_times ? read_times (naming) : (Times){ .end = 1 };
    const MusterParticleValues *values =
      all->len < MAX_SKILL_EFFECTS ? muster_effect_host_read (self, type->source, naming) : NULL;
    g_autoptr (GArray) track = NULL;
    MusterSkillEffect effect;

    number += muster_node_is (naming, "particle-file");
    if (values == NULL)
      continue;
    effect =
      (MusterSkillEffect){ .name = g_filename_display_basename (values->path),
                           .number =
                             has_times && muster_node_is (naming, "particle-file") ? number : 0,
                           .bursts = g_array_new (FALSE, FALSE, sizeof (MusterBurst)) };
    for (guint i = 0; i < runs->len; i++) {
      const MusterSkillRun *run = &g_array_index (runs, MusterSkillRun, i);

      if (run->skill == skill && !(has_times && has_band (naming) &&
                                   (times.start != 0 || !is_in_band (self, naming, run->start))))
        list_bursts (effect.bursts, timing, (Span){ run->start, MIN (run->end, self->n_frames) },
                     times, is_alone);
    }
    if (effect.bursts->len > 0)
      track = trace_mesh (model, values->mesh, timing,
                          g_array_index (effect.bursts, MusterBurst, 0).start);
    for (guint i = 0; i < effect.bursts->len; i++) {
      const MusterBurst *burst = &g_array_index (effect.bursts, MusterBurst, i);

      schedule (self, values, (Span){ burst->start, burst->end }, track);
    }
    g_array_append_val (all, effect);
  }
  return all;
}

void
muster_effect_host_play_condition (const MusterEffectHost *self)
{
  const MusterScriptActor *actor = self->actor;
  const MusterEngine engine = actor->type->base.engine;
  MusterUnit *unit = actor->type->source;
  const MusterNode *root =
    unit != NULL ? muster_tree_file_get_root (MUSTER_TREE_FILE (unit)) : NULL;
  const gint64 birth = g_array_index (actor->runs, MusterSkillRun, 0).start;
  g_autoptr (GHashTable) played = g_hash_table_new (NULL, NULL);

  MUSTER_FOREACH_CHILD (naming, root != NULL ? find_damage_list (root, engine) : NULL)
    play_damage (self, naming);
  MUSTER_FOREACH_CHILD (emanation, root != NULL && engine == MUSTER_ENGINE_GAE
                                     ? get_parameter (root, "emanations")
                                     : NULL) {
    MUSTER_FOREACH_CHILD (naming, muster_node_child (emanation, "source-particle-systems"))
      muster_effect_host_play (self, muster_effect_host_read (self, unit, naming),
                               birth == 0 ? -HEAD_START : birth,
                               actor->death != MUSTER_NEVER ? actor->death : self->n_frames);
  }
  for (guint i = 0; i < actor->effects->len && engine == MUSTER_ENGINE_GAE; i++) {
    const MusterEffectSpan *span = &g_array_index (actor->effects, MusterEffectSpan, i);

    if (g_hash_table_add (played, (gpointer) span->effect))
      play_effect (self, span->effect, span->source);
  }
}

const MusterParticleValues *
muster_effect_host_read (const MusterEffectHost *self, MusterUnit *owner, const MusterNode *naming)
{
  MusterEffects *effects = muster_stage_model_get_effects (self->stage_model);
  g_auto (MusterParticleSource) source =
    muster_particle_source_open (MUSTER_TREE_FILE (owner), naming, MUSTER_PARTICLES_UNIT);
  const MusterParticleValues *values = muster_effects_read (effects, &source);
  const MusterAnchor anchor = muster_effect_host_get_anchor (self, 0);

  if (values != NULL && self->has_emitters)
    muster_effects_add_emitter (effects, &source, muster_unit_get_document (owner), values,
                                &anchor);
  return values;
}

void
muster_effect_host_play (const MusterEffectHost *self, const MusterParticleValues *values,
                         gint64 start, gint64 end)
{
  if (values != NULL)
    schedule (self, values, (Span){ start, end }, NULL);
}

MusterAnchor
muster_effect_host_get_anchor (const MusterEffectHost *self, gint64 frame)
{
  const MusterSkillRun *run = muster_script_actor_find_run (self->actor, (double) frame);
  const MusterPlacedUnit placed = { .unit = (run != NULL ? run->type : self->actor->type)->values };
  MusterBearing bearing = muster_track_locate (self->actor->track, (double) frame);

  bearing.place.y = muster_placed_unit_get_anchor (&placed).y;
  return (MusterAnchor){ .place = bearing.place, .heading = bearing.heading };
}
