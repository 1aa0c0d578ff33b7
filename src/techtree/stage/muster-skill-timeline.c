/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reads the skill of a MusterSkillTimeline, and says what its own unit shows and sounds like. */

#include "muster-skill-timeline-private.h"

#include <glib/gi18n.h>

#include "muster-stride.h"
#include "muster-work-times.h"

#define SECONDS(n) ((gint64) (n) *MUSTER_FRAMES_PER_SECOND)
#define MAX_FRAMES SECONDS (1800)
/* For how long a hit or a sound is marked. */
#define FLASH_FRAMES 8
/* Looping restarts the particles, so a timeline with effects is at least this long. */
#define LEAST_WITH_EFFECTS SECONDS (12)
#define AFTER_IMPACT SECONDS (1)

G_DEFINE_FINAL_TYPE (MusterSkillTimeline, muster_skill_timeline, MUSTER_TYPE_STAGE_MODEL)

static void
read_art (MusterSkillTimeline *self, MusterUnit *unit, const MusterNode *skill)
{
  MusterStageModel *model = MUSTER_STAGE_MODEL (self);

  self->animation = muster_animation_read (model, unit, skill);
  if (self->timing.energy.cost > 0)
    self->idle = muster_animation_read_first (model, unit, MUSTER_SKILL_STOP);
  self->sounds = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  for (guint i = 0; i < self->timing.skill.events->len; i++) {
    const MusterEvent *event = &g_array_index (self->timing.skill.events, MusterEvent, i);

    g_ptr_array_add (self->sounds,
                     muster_sound_read_files (
                       model, unit, event->kind == MUSTER_EVENT_SOUND ? event->node : NULL));
  }
}

static void
read_condition (MusterSkillTimeline *self, const MusterNode *skill)
{
  const MusterEngine engine = self->timing.unit.engine;
  const MusterNode *boost = muster_skill_find_boost (skill, engine);
  const double health = muster_stage_model_get_setup (MUSTER_STAGE_MODEL (self))->health;

  self->placed = (MusterPlacedUnit){ .unit = self->timing.unit };
  self->hp = (int) MAX (round (health * self->timing.unit.max_hp), 1);
  self->boost_radius =
    boost != NULL ? muster_key_read_int (muster_unit_schema (engine), boost, "radius") : -1;
  self->uses_health = muster_skill_effects_use_health (skill, engine);
  for (guint i = 0; i < self->animation.models->len; i++)
    self->uses_health |= g_array_index (self->animation.models, MusterBandedModel, i).banded;
}

/* Returns the timeline's length in frames. For a repeating skill that is whole animation cycles,
 * so that it loops smoothly, and enough of them to show what happens. */
static gint64
choose_length (const MusterSkillTimeline *self, const MusterNode *skill)
{
  const MusterSkillTiming *timing = &self->timing;
  const gint64 period = timing->animation > 0 ? timing->animation : SECONDS (2);
  gint64 wanted =
    MAX (2 * period, timing->skill.type == MUSTER_SKILL_MOVE ? 4 * timing->cycle : timing->cycle);

  if (timing->skill.type == MUSTER_SKILL_DIE)
    return period + SECONDS (1);
  if (self->job_frames > 0)
    return self->job_frames;
  if (muster_skill_has_unit_effects (skill, timing->unit.engine))
    wanted = MAX (wanted, LEAST_WITH_EFFECTS);
  if (muster_skill_timeline_find_last_impact (self) > 0)
    wanted = MAX (wanted, muster_skill_timeline_find_last_impact (self) + AFTER_IMPACT);
  if (timing->energy.cost > 0)
    wanted = MAX (wanted, MIN ((timing->energy.maximum / timing->energy.cost + 3) * timing->cycle,
                               SECONDS (30)));
  return (wanted + period - 1) / period * period;
}

static void
read_skill (MusterSkillTimeline *self, MusterUnit *unit, const MusterNode *skill)
{
  const MusterNode *command =
    self->command != NULL ? muster_element_get_node (self->command) : NULL;
  g_autoptr (GArray) jobs = command != NULL
                              ? muster_command_list_work_times (unit, command, 1, MUSTER_UPGRADED)
                              : muster_skill_list_work_times (unit, skill, 1, MUSTER_UPGRADED);
  const MusterEngine engine = muster_unit_get_engine (unit);
  g_auto (MusterSkillValues) stop =
    muster_skill_values_read (muster_skill_find_of_type (skill, MUSTER_SKILL_STOP, engine), engine);
  gint64 pause = MUSTER_NEVER;

  self->timing = muster_skill_timing_read (unit, skill, MUSTER_UPGRADED);

  if (jobs->len > 0) {
    self->job_frames = MAX (g_array_index (jobs, MusterWorkTime, 0).frames, 0);
    self->job = g_strdup (g_array_index (jobs, MusterWorkTime, 0).target);
  }
  if (self->timing.skill.type == MUSTER_SKILL_ATTACK)
    pause = muster_timing_cycle (engine, stop.speed);
  read_art (self, unit, skill);
  read_condition (self, skill);
  muster_skill_timeline_read_target (self, unit, skill);
  self->n_frames = CLAMP (choose_length (self, skill), 1, MAX_FRAMES);
  self->trace =
    muster_timing_trace (self->timing.energy, self->timing.cycle, pause, 0, self->n_frames);
  muster_skill_timeline_play_effects (self, unit, skill);
}

static void
clear_reading (MusterSkillTimeline *self)
{
  muster_skill_timing_clear (&self->timing);
  self->timing = (MusterSkillTiming){ 0 };
  muster_trace_clear (&self->trace);
  muster_animation_clear (&self->animation);
  muster_animation_clear (&self->idle);
  muster_skill_timeline_clear_target (self);
  g_clear_pointer (&self->sounds, g_ptr_array_unref);
  g_clear_pointer (&self->effects, g_array_unref);
  g_clear_pointer (&self->job, g_free);
  self->n_frames = self->job_frames = 0;
}

static gboolean
can_read (MusterStageModel *model)
{
  MusterElement *skill = MUSTER_SKILL_TIMELINE (model)->skill;

  return skill == NULL || muster_element_get_node (skill) != NULL ||
         muster_element_get_offset (skill) == MUSTER_NO_OFFSET;
}

static void
read_all (MusterStageModel *model, MusterEffects *effects)
{
  MusterSkillTimeline *self = MUSTER_SKILL_TIMELINE (model);
  const MusterNode *skill = self->skill != NULL ? muster_element_get_node (self->skill) : NULL;

  clear_reading (self);
  if (skill != NULL)
    read_skill (self, MUSTER_UNIT (muster_element_get_model (self->skill)), skill);
}

static const MusterRun *
find_run (const MusterSkillTimeline *self, double frame)
{
  for (guint i = 0; i < self->trace.runs->len; i++) {
    const MusterRun *run = &g_array_index (self->trace.runs, MusterRun, i);

    if (frame >= (double) run->start && (frame < (double) run->end || run->end == self->n_frames))
      return run;
  }
  return NULL;
}

static void
mark_events (const MusterSkillTimeline *self, double frame, MusterMoment *moment)
{
  for (guint i = 0; i < self->timing.skill.events->len; i++) {
    const MusterEvent *event = &g_array_index (self->timing.skill.events, MusterEvent, i);
    const double since = frame - (double) event->frame;
    const gboolean repeats =
      self->timing.animation > 0 && self->timing.skill.type != MUSTER_SKILL_DIE;

    if (event->frame == MUSTER_NEVER || since < 0 ||
        (repeats ? fmod (since, (double) self->timing.animation) : since) >= FLASH_FRAMES)
      continue;
    if (event->kind == MUSTER_EVENT_SOUND)
      moment->sounding = TRUE;
    else
      moment->event = event;
  }
}

/* A building gains its hit points as it is built. */
static int
get_hp (const MusterSkillTimeline *self, double work)
{
  return self->timing.skill.type == MUSTER_SKILL_BE_BUILT && work >= 0
           ? (int) floor (self->timing.unit.max_hp * (0.05 + 0.95 * work))
           : self->hp;
}

static void
fill_state (MusterStageModel *model, double time, MusterStageState *state)
{
  MusterSkillTimeline *self = MUSTER_SKILL_TIMELINE (model);
  const GArray *emitters = muster_effects_get_emitters (muster_stage_model_get_effects (model));
  MusterActor *actor = &state->actors[0];

  if (self->timing.skill.events == NULL)
    return;
  state->n_actors = 1;
  state->uses_health = self->uses_health;
  *actor = muster_actor_of (MUSTER_UNIT (muster_element_get_model (self->skill)), &self->placed);
  actor->moment = muster_skill_timeline_get_moment (self, time);
  actor->position.z += actor->moment.cells;
  actor->hp = get_hp (self, actor->moment.work);
  muster_stage_state_include_actor (state, actor, muster_skill_timeline_get_moment (self, 0).model);
  for (guint i = 0; i < emitters->len && self->target.unit == NULL; i++) {
    const double height = muster_emitter_get_place (&g_array_index (emitters, MusterEmitter, i)).y;

    muster_stage_state_include (
      state, muster_point_step (actor->position, MUSTER_UP, CLAMP (height * 1.3, 0, 12)), 0);
  }
  if (self->boost_radius > 0)
    state->rings[MUSTER_RING_BOOST] =
      (MusterRing){ .center = { .x = actor->position.x, .z = actor->position.z },
                    .radius = self->boost_radius,
                    .half_side = self->boost_radius };
  if (self->target.unit != NULL)
    muster_skill_timeline_add_target (self, muster_time_to_frame (time), state);
}

static void
list_sounds (MusterStageModel *model, double from, double to, GPtrArray *sounds)
{
  MusterSkillTimeline *self = MUSTER_SKILL_TIMELINE (model);

  for (guint event = 0; self->sounds != NULL && event < self->sounds->len; event++) {
    g_autoptr (GArray) frames = muster_skill_timeline_list_frames (self, event);
    gint64 delay;
    const GPtrArray *files = muster_skill_timeline_get_sounds (self, event, &delay);

    for (guint i = 0; i < frames->len && delay != MUSTER_NEVER; i++) {
      const double time = muster_frames_to_seconds (g_array_index (frames, gint64, i) + delay);
      const MusterSound *sound = muster_sounds_pick (files, i);

      if (sound != NULL && time > from && time <= to)
        g_ptr_array_add (sounds, (gpointer) sound);
    }
  }
}

static char *
dup_warning (MusterStageModel *model)
{
  MusterSkillTimeline *self = MUSTER_SKILL_TIMELINE (model);

  if (self->animation.models != NULL && self->animation.models->len == 0)
    return g_strdup (_ ("This skill has no model to show"));
  return muster_skill_timeline_dup_miss (self);
}

static void
muster_skill_timeline_dispose (GObject *object)
{
  MusterSkillTimeline *self = MUSTER_SKILL_TIMELINE (object);

  clear_reading (self);
  g_clear_object (&self->unit_signals);
  g_clear_object (&self->skill);
  g_clear_object (&self->command);
  G_OBJECT_CLASS (muster_skill_timeline_parent_class)->dispose (object);
}

static void
muster_skill_timeline_class_init (MusterSkillTimelineClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = muster_skill_timeline_dispose;
  MUSTER_STAGE_MODEL_CLASS (klass)->can_read = can_read;
  MUSTER_STAGE_MODEL_CLASS (klass)->read = read_all;
  MUSTER_STAGE_MODEL_CLASS (klass)->fill_state = fill_state;
  MUSTER_STAGE_MODEL_CLASS (klass)->list_sounds = list_sounds;
  MUSTER_STAGE_MODEL_CLASS (klass)->dup_warning = dup_warning;
  muster_skill_timeline_install_lanes (MUSTER_TIMELINE_MODEL_CLASS (klass));
}

static void
muster_skill_timeline_init (MusterSkillTimeline *self)
{
  /* A unit emits "problems-changed" after every edit, and when its engine changes. */
  g_type_class_unref (g_type_class_ref (MUSTER_TYPE_UNIT));
  self->unit_signals = g_signal_group_new (MUSTER_TYPE_UNIT);
  g_signal_group_connect_swapped (self->unit_signals, "problems-changed",
                                  G_CALLBACK (muster_stage_model_refresh), self);
}

MusterSkillTimeline *
muster_skill_timeline_new (MusterStageSetup *setup)
{
  return g_object_new (MUSTER_TYPE_SKILL_TIMELINE, "setup", setup, NULL);
}

void
muster_skill_timeline_set_skill (MusterSkillTimeline *self, MusterElement *skill,
                                 MusterElement *command)
{
  if (self->skill == skill && self->command == command)
    return;

  g_set_object (&self->skill, skill);
  g_set_object (&self->command, command);
  g_signal_group_set_target (self->unit_signals,
                             skill != NULL ? muster_element_get_model (skill) : NULL);
  muster_stage_model_watch_tree (MUSTER_STAGE_MODEL (self),
                                 skill != NULL ? muster_tree_of (muster_element_get_model (skill))
                                               : NULL);
  /* The last reading is of another skill, so it must not stay if the new one's text is broken. */
  clear_reading (self);
  muster_stage_model_refresh (MUSTER_STAGE_MODEL (self));
}

MusterElement *
muster_skill_timeline_get_skill (MusterSkillTimeline *self)
{
  return self->skill;
}

MusterMoment
muster_skill_timeline_get_moment (MusterSkillTimeline *self, double time)
{
  const MusterSkillTiming *timing = &self->timing;
  double frame = muster_time_to_frame (time);
  const MusterRun *run = timing->skill.events != NULL ? find_run (self, frame) : NULL;
  const double work = self->job_frames > 0 ? MIN (frame / (double) self->job_frames, 1) : -1;
  MusterMoment moment = { .mode = MUSTER_PLAY_LOOP, .alpha = 1, .work = -1 };

  if (run == NULL)
    return self->idle.models != NULL ? muster_animation_get_moment (&self->idle, frame, self->hp)
                                     : moment;
  frame -= (double) run->start;
  moment = muster_animation_get_moment (
    &self->animation, timing->skill.is_progress_bound ? 0 : frame, get_hp (self, work));
  moment.work = work;
  if (timing->skill.type == MUSTER_SKILL_MOVE && timing->cycle > 0)
    moment.cells = frame / (double) timing->cycle;
  if (timing->skill.is_progress_bound) {
    moment.mode = MUSTER_PLAY_ONCE;
    moment.progress = work >= 0 ? work : MIN (frame / (double) self->n_frames, 1);
  }
  mark_events (self, frame, &moment);
  return moment;
}

GArray *
muster_skill_timeline_list_frames (MusterSkillTimeline *self, guint event)
{
  return muster_trace_list_events (
    &self->trace, g_array_index (self->timing.skill.events, MusterEvent, event).frame,
    self->timing.skill.type == MUSTER_SKILL_DIE ? 0 : self->timing.event_period);
}

const GPtrArray *
muster_skill_timeline_get_sounds (MusterSkillTimeline *self, guint event, gint64 *delay)
{
  const MusterShot *shot =
    event < self->shots->len ? &g_array_index (self->shots, MusterShot, event) : NULL;

  *delay = shot != NULL ? shot->flight.frames : 0;
  return shot != NULL && shot->sounds != NULL ? shot->sounds
                                              : g_ptr_array_index (self->sounds, event);
}

const MusterSkillTiming *
muster_skill_timeline_get_timing (MusterSkillTimeline *self)
{
  return self->timing.skill.events != NULL ? &self->timing : NULL;
}

gboolean
muster_skill_timeline_get_gait (MusterSkillTimeline *self, MusterGait *gait)
{
  MusterAsset *asset = muster_skill_timeline_get_moment (self, 0).model;

  if (self->timing.skill.type != MUSTER_SKILL_MOVE || muster_asset_get_model (asset) == NULL)
    return FALSE;
  if (self->stride_serial != muster_asset_get_serial (asset) &&
      !muster_g3d_measure_stride (muster_asset_get_model (asset), &self->stride))
    self->stride = 0;
  self->stride_serial = muster_asset_get_serial (asset);
  *gait = muster_gait_compute (&self->timing, self->stride);
  return TRUE;
}
