/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a skill shows and sounds. Its timeline is in muster-skill-timeline-lanes.c. */

#include "muster-skill-timeline-private.h"

#include <math.h>

#include "muster-asset-path.h"
#include "muster-stride.h"
#include "muster-work-times.h"

#define SECONDS(n) ((gint64) (n) *MUSTER_FRAMES_PER_SECOND)
#define MAX_FRAMES SECONDS (1800)
/* For how long a hit or a sound is marked. */
#define FLASH_FRAMES 8

G_DEFINE_FINAL_TYPE (MusterSkillTimeline, muster_skill_timeline, MUSTER_TYPE_TIMELINE_MODEL)

static MusterAsset *
get_model_at (MusterUnit *unit, const MusterNode *animation)
{
  const MusterNode *holder = animation;
  g_autofree char *path = NULL;

  if (muster_node_attribute (animation, "path") == NULL)
    holder = muster_node_child (
      animation, muster_node_child (animation, "anim-file") != NULL ? "anim-file" : NULL);
  path = muster_tree_file_dup_asset (MUSTER_TREE_FILE (unit), holder, "@path");
  return path != NULL ? muster_asset_get (muster_unit_get_engine (unit) == MUSTER_ENGINE_MEGAGLEST
                                            ? MUSTER_ASSET_MEGAGLEST_MODEL
                                            : MUSTER_ASSET_GAE_MODEL,
                                          path)
                      : NULL;
}

static MusterAsset *
follow (MusterSkillTimeline *self, MusterAsset *asset)
{
  if (asset != NULL) {
    g_signal_handlers_disconnect_by_data (asset, self);
    g_signal_connect_object (asset, "loaded", G_CALLBACK (muster_timeline_model_changed), self,
                             G_CONNECT_SWAPPED);
  }
  return asset;
}

static void
banded_model_clear (gpointer model)
{
  g_object_unref (((MusterBandedModel *) model)->asset);
}

static void
read_models (MusterSkillTimeline *self, MusterUnit *unit, const MusterNode *skill)
{
  MUSTER_FOREACH_NAMED (animation, skill, "animation") {
    MusterBandedModel model = { .asset = follow (self, get_model_at (unit, animation)) };

    model.banded = muster_animation_get_band (animation, &model.low, &model.high);
    if (model.asset != NULL)
      g_array_append_val (self->models, model);
    if (self->timing.unit.engine != MUSTER_ENGINE_MEGAGLEST)
      break;
  }
  if (self->timing.energy.cost > 0)
    self->idle_model = follow (
      self, muster_skill_get_model (unit, muster_skill_find_of_type (skill, MUSTER_SKILL_STOP,
                                                                     self->timing.unit.engine)));
}

static void
read_sounds (MusterSkillTimeline *self, MusterUnit *unit)
{
  for (guint i = 0; i < self->timing.skill.events->len; i++) {
    const MusterEvent *event = &g_array_index (self->timing.skill.events, MusterEvent, i);
    GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);

    MUSTER_FOREACH_NAMED (file, event->kind == MUSTER_EVENT_SOUND ? event->node : NULL,
                          "sound-file") {
      g_autofree char *path = muster_tree_file_dup_asset (MUSTER_TREE_FILE (unit), file, "@path");

      if (path != NULL)
        g_ptr_array_add (files, follow (self, muster_asset_get (MUSTER_ASSET_SOUND, path)));
    }
    g_ptr_array_add (self->sounds, files);
  }
}

/* Whole animation cycles, so that a loop has no seam, and enough of them to show what happens. */
static gint64
choose_length (const MusterSkillTimeline *self)
{
  const MusterSkillTiming *timing = &self->timing;
  const gint64 period = timing->animation > 0 ? timing->animation : SECONDS (2);
  gint64 wanted =
    MAX (2 * period, timing->skill.type == MUSTER_SKILL_MOVE ? 4 * timing->cycle : timing->cycle);

  if (timing->skill.type == MUSTER_SKILL_DIE)
    return period + SECONDS (1);
  if (self->job_frames > 0)
    return self->job_frames;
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
  g_autoptr (GArray) jobs = command != NULL ? muster_command_list_work_times (unit, command, 1)
                                            : muster_skill_list_work_times (unit, skill, 1);
  const MusterEngine engine = muster_unit_get_engine (unit);
  g_auto (MusterSkillValues) stop =
    muster_skill_values_read (muster_skill_find_of_type (skill, MUSTER_SKILL_STOP, engine), engine);
  gint64 pause = MUSTER_NEVER;

  self->timing = muster_skill_timing_read (unit, skill);

  if (jobs->len > 0) {
    self->job_frames = MAX (g_array_index (jobs, MusterWorkTime, 0).frames, 0);
    self->job = g_strdup (g_array_index (jobs, MusterWorkTime, 0).target);
  }
  if (self->timing.skill.type == MUSTER_SKILL_ATTACK)
    pause = muster_timing_cycle (engine, stop.speed);
  self->n_frames = CLAMP (choose_length (self), 1, MAX_FRAMES);
  self->trace =
    muster_timing_trace (self->timing.energy, self->timing.cycle, pause, 1, self->n_frames);
  read_models (self, unit, skill);
  read_sounds (self, unit);
}

static void
clear_reading (MusterSkillTimeline *self)
{
  muster_skill_timing_clear (&self->timing);
  muster_trace_clear (&self->trace);
  g_clear_pointer (&self->job, g_free);
  self->n_frames = self->job_frames = 0;
}

static void
refresh (MusterSkillTimeline *self)
{
  const MusterNode *skill = self->skill != NULL ? muster_element_get_node (self->skill) : NULL;
  /* The old assets stay until the new ones are held, so that those in both are not loaded anew. */
  GArray *models = self->models;
  GPtrArray *sounds = self->sounds;
  MusterAsset *idle_model = self->idle_model;

  /* While the text is broken, the skill keeps its last good state. */
  if (skill == NULL && self->skill != NULL &&
      muster_element_get_offset (self->skill) != MUSTER_NO_OFFSET)
    return;
  self->idle_model = NULL;
  self->models = g_array_new (FALSE, FALSE, sizeof (MusterBandedModel));
  g_array_set_clear_func (self->models, banded_model_clear);
  self->sounds = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  clear_reading (self);
  if (skill != NULL)
    read_skill (self, MUSTER_UNIT (muster_element_get_model (self->skill)), skill);
  g_clear_pointer (&models, g_array_unref);
  g_clear_pointer (&sounds, g_ptr_array_unref);
  g_clear_object (&idle_model);
  muster_timeline_model_changed (MUSTER_TIMELINE_MODEL (self));
}

static gboolean
fits_band (const MusterBandedModel *model, double hp)
{
  return model->banded && hp >= model->low && hp <= model->high;
}

static gboolean
has_no_band (const MusterBandedModel *model, double hp)
{
  return !model->banded;
}

static gboolean
is_any_model (const MusterBandedModel *model, double hp)
{
  return TRUE;
}

/* The engine picks at random among the models that apply. Here they take turns. */
static MusterAsset *
pick_model (const MusterSkillTimeline *self, double hp, guint repetition)
{
  gboolean (*const preferences[]) (const MusterBandedModel *, double) = { fits_band, has_no_band,
                                                                          is_any_model };
  g_autoptr (GPtrArray) fitting = g_ptr_array_new ();

  for (gsize p = 0; p < G_N_ELEMENTS (preferences) && fitting->len == 0; p++) {
    for (guint i = 0; i < self->models->len; i++) {
      const MusterBandedModel *model = &g_array_index (self->models, MusterBandedModel, i);

      if (preferences[p](model, hp))
        g_ptr_array_add (fitting, model->asset);
    }
  }
  return fitting->len > 0 ? g_ptr_array_index (fitting, repetition % fitting->len) : NULL;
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

static void
muster_skill_timeline_dispose (GObject *object)
{
  MusterSkillTimeline *self = MUSTER_SKILL_TIMELINE (object);

  clear_reading (self);
  g_clear_object (&self->unit_signals);
  g_clear_object (&self->skill);
  g_clear_object (&self->command);
  g_clear_object (&self->idle_model);
  g_clear_pointer (&self->models, g_array_unref);
  g_clear_pointer (&self->sounds, g_ptr_array_unref);
  G_OBJECT_CLASS (muster_skill_timeline_parent_class)->dispose (object);
}

static void
muster_skill_timeline_class_init (MusterSkillTimelineClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = muster_skill_timeline_dispose;
  muster_skill_timeline_install_lanes (MUSTER_TIMELINE_MODEL_CLASS (klass));
}

static void
muster_skill_timeline_init (MusterSkillTimeline *self)
{
  /* A unit says this after every edit, and when its engine changes. */
  g_type_class_unref (g_type_class_ref (MUSTER_TYPE_UNIT));
  self->unit_signals = g_signal_group_new (MUSTER_TYPE_UNIT);
  g_signal_group_connect_swapped (self->unit_signals, "problems-changed", G_CALLBACK (refresh),
                                  self);
  refresh (self);
}

MusterSkillTimeline *
muster_skill_timeline_new (void)
{
  return g_object_new (MUSTER_TYPE_SKILL_TIMELINE, NULL);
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
  refresh (self);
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
  MusterMoment moment = { .mode = MUSTER_PLAY_LOOP, .alpha = 1, .work = -1 };
  /* A seek to a frame's time must not land just short of it. */
  double frame = time * MUSTER_FRAMES_PER_SECOND + 1e-6;
  const MusterRun *run = timing->skill.events != NULL ? find_run (self, frame) : NULL;

  if (run == NULL) {
    moment.model = self->idle_model;
    return moment;
  }
  if (self->job_frames > 0)
    moment.work = MIN (frame / (double) self->job_frames, 1);
  frame -= (double) run->start;
  moment.progress = muster_timing_progress (timing->unit.engine, timing->skill.anim_speed, frame);
  if (timing->skill.type == MUSTER_SKILL_MOVE && timing->cycle > 0)
    moment.cells = frame / (double) timing->cycle;
  if (timing->skill.type == MUSTER_SKILL_DIE) {
    moment.mode =
      timing->unit.engine == MUSTER_ENGINE_GAE_0_3_2 ? MUSTER_PLAY_ONCE_HELD : MUSTER_PLAY_ONCE;
    if (timing->animation > 0 && frame >= (double) timing->animation)
      moment.progress = 1;
    moment.alpha = timing->skill.fades ? 1 - moment.progress : 1;
  } else if (timing->skill.is_progress_bound) {
    moment.mode = MUSTER_PLAY_ONCE;
    moment.progress = moment.work >= 0 ? moment.work : MIN (frame / (double) self->n_frames, 1);
  }
  moment.model = pick_model (self,
                             timing->skill.type == MUSTER_SKILL_BE_BUILT && moment.work >= 0
                               ? floor (timing->unit.max_hp * (0.05 + 0.95 * moment.work))
                               : timing->unit.max_hp,
                             timing->animation > 0 && moment.mode == MUSTER_PLAY_LOOP
                               ? (guint) (frame / (double) timing->animation)
                               : 0);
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

MusterAsset *
muster_skill_timeline_get_sound (MusterSkillTimeline *self, guint event, guint repetition)
{
  const GPtrArray *files = g_ptr_array_index (self->sounds, event);

  return files->len > 0 ? g_ptr_array_index (files, repetition % files->len) : NULL;
}

GPtrArray *
muster_skill_timeline_list_sounds (MusterSkillTimeline *self, double from, double to)
{
  GPtrArray *sounds = g_ptr_array_new ();

  for (guint event = 0; event < self->sounds->len; event++) {
    g_autoptr (GArray) frames = muster_skill_timeline_list_frames (self, event);

    for (guint i = 0; i < frames->len; i++) {
      const double time = (double) g_array_index (frames, gint64, i) / MUSTER_FRAMES_PER_SECOND;
      const MusterSound *sound =
        muster_asset_get_sound (muster_skill_timeline_get_sound (self, event, i));

      if (sound != NULL && time > from && time <= to)
        g_ptr_array_add (sounds, (gpointer) sound);
    }
  }
  return sounds;
}

char *
muster_skill_timeline_dup_problem (MusterSkillTimeline *self)
{
  g_autoptr (GPtrArray) assets = g_ptr_array_new ();

  for (guint i = 0; i < self->models->len; i++)
    g_ptr_array_add (assets, g_array_index (self->models, MusterBandedModel, i).asset);
  for (guint i = 0; i < self->sounds->len; i++)
    g_ptr_array_extend (assets, g_ptr_array_index (self->sounds, i), NULL, NULL);
  for (guint i = 0; i < assets->len; i++) {
    MusterAsset *asset = g_ptr_array_index (assets, i);

    if (muster_asset_get_problem (asset) != NULL)
      return g_strdup (muster_asset_get_problem (asset));
  }
  return NULL;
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

MusterAsset *
muster_skill_get_model (MusterUnit *unit, const MusterNode *skill)
{
  return get_model_at (unit, muster_node_child (skill, "animation"));
}
