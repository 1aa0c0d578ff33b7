/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-unit-effects.h"

#include "muster-value.h"

/* Damage particles and emanations start this many frames before the skill, so that they are in
 * full flow when it begins. */
#define HEAD_START 200
/* MegaGlest stops a timed particle system at this animation progress at the latest. */
#define LATEST_END 0.99
#define MAX_SKILL_EFFECTS 64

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
is_in_band (const MusterEffectHost *self, const MusterNode *naming)
{
  const int percent = self->hp >= self->max_hp ? 100 : 0;
  const int seen = muster_node_has_value (naming, "ispercentbased", "true") ? percent : self->hp;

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
add_burst (GArray *bursts, MusterRun run, MusterBurst burst)
{
  burst.end = MIN (burst.end, run.end);
  if (burst.start < run.end)
    g_array_append_val (bursts, burst);
}

/* Adds the bursts of one particle file during @run. If the animation's progress skips over the
 * end time, the system keeps running. */
static void
list_bursts (GArray *bursts, const MusterSkillTiming *timing, MusterRun run, Times times,
             gboolean is_alone)
{
  const int speed = timing->skill.anim_speed;
  const gint64 first = times.start != 0 ? muster_timing_particles (speed, times.start) : 0;
  const gint64 last = times.start != 0 || times.end != 1
                        ? muster_timing_particles (speed, MIN (times.end, LATEST_END))
                        : MUSTER_NEVER;
  const gint64 length = last != MUSTER_NEVER ? MAX (last - first, 1) : run.end;
  gint64 start = run.start + first;

  while (first != MUSTER_NEVER && start < run.end) {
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

/* Returns: (transfer none) (nullable) */
static const MusterParticleValues *
read_file (const MusterEffectHost *self, MusterUnit *owner, const MusterNode *naming)
{
  MusterEffects *effects = muster_stage_model_get_effects (self->stage_model);
  g_auto (MusterParticleSource) source =
    muster_particle_source_open (MUSTER_TREE_FILE (owner), naming, MUSTER_PARTICLES_UNIT);
  const MusterParticleValues *values = muster_effects_read (effects, &source);

  if (values != NULL)
    muster_effects_add_emitter (effects, &source, muster_unit_get_document (owner), values,
                                &self->anchor);
  return values;
}

static void
schedule_bursts (const MusterEffectHost *self, const MusterParticleValues *values,
                 const GArray *bursts, GArray *track)
{
  for (guint i = 0; i < bursts->len; i++) {
    const MusterBurst *burst = &g_array_index (bursts, MusterBurst, i);
    MusterAnchor anchor = self->anchor;

    anchor.place = muster_point_step (anchor.place, anchor.velocity, (double) burst->start);
    anchor.stop_age = burst->end - burst->start + 1;
    anchor.mesh_track = track;
    muster_effects_schedule (muster_stage_model_get_effects (self->stage_model), values, anchor,
                             burst->start);
  }
}

static void
skill_effect_clear (gpointer data)
{
  MusterSkillEffect *self = data;

  g_free (self->name);
  g_array_unref (self->bursts);
}

MusterEffectHost
muster_effect_host_facing (MusterStageModel *stage_model, MusterUnit *unit,
                           const MusterPlacedUnit *placed, const MusterPlacedUnit *other)
{
  MusterActor actor = muster_actor_of (unit, placed);

  if (other != NULL)
    muster_actor_face (&actor, muster_placed_unit_get_center (other));
  return (MusterEffectHost){ .stage_model = stage_model,
                             .unit = unit,
                             .anchor = { .place = muster_placed_unit_get_anchor (placed),
                                         .heading = actor.heading },
                             .hp = actor.hp,
                             .max_hp = actor.max_hp };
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
muster_effect_host_play_skill (const MusterEffectHost *self, const MusterNode *skill,
                               const MusterSkillTiming *timing, const GArray *runs,
                               MusterAsset *model)
{
  const gboolean has_times = timing->unit.engine == MUSTER_ENGINE_MEGAGLEST;
  const MusterNode *list = find_skill_list (skill, timing->unit.engine);
  const gboolean is_alone = muster_node_child (list, NULL) == muster_node_last_child (list, NULL);
  GArray *all = g_array_new (FALSE, FALSE, sizeof (MusterSkillEffect));
  guint number = 0;

  g_array_set_clear_func (all, skill_effect_clear);
  MUSTER_FOREACH_CHILD (naming, list) {
    const Times times = has_times ? read_times (naming) : (Times){ .end = 1 };
    const gboolean is_banned =
      has_times && has_band (naming) && (times.start != 0 || !is_in_band (self, naming));
    const MusterParticleValues *values =
      all->len < MAX_SKILL_EFFECTS ? read_file (self, self->unit, naming) : NULL;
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
    for (guint i = 0; i < runs->len && !is_banned; i++)
      list_bursts (effect.bursts, timing, g_array_index (runs, MusterRun, i), times, is_alone);
    if (effect.bursts->len > 0)
      track = trace_mesh (model, values->mesh, timing,
                          g_array_index (effect.bursts, MusterBurst, 0).start);
    schedule_bursts (self, values, effect.bursts, track);
    g_array_append_val (all, effect);
  }
  return all;
}

void
muster_effect_host_play_condition (const MusterEffectHost *self)
{
  const MusterEngine engine = muster_unit_get_engine (self->unit);
  const MusterNode *root = muster_tree_file_get_root (MUSTER_TREE_FILE (self->unit));

  if (root == NULL)
    return;
  MUSTER_FOREACH_CHILD (naming, find_damage_list (root, engine)) {
    if (has_band (naming) ? is_in_band (self, naming) : self->hp < self->max_hp / 2)
      muster_effect_host_play_file (self, self->unit, naming, -HEAD_START);
  }
  MUSTER_FOREACH_CHILD (emanation,
                        engine == MUSTER_ENGINE_GAE ? get_parameter (root, "emanations") : NULL) {
    MUSTER_FOREACH_CHILD (naming, muster_node_child (emanation, "source-particle-systems"))
      muster_effect_host_play_file (self, self->unit, naming, -HEAD_START);
  }
}

void
muster_effect_host_play_file (const MusterEffectHost *self, MusterUnit *owner,
                              const MusterNode *naming, gint64 frame)
{
  const MusterParticleValues *values = read_file (self, owner, naming);
  MusterAnchor anchor = self->anchor;

  anchor.place = muster_point_step (anchor.place, anchor.velocity, (double) frame);
  if (values != NULL)
    muster_effects_schedule (muster_stage_model_get_effects (self->stage_model), values, anchor,
                             frame);
}
