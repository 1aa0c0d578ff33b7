/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-player.h"

#include <glib/gi18n.h>

#include "muster-crowd-director.h"
#include "muster-director.h"
#include "muster-play-figures.h"
#include "muster-play-lanes.h"
#include "muster-skill-marks.h"
#include "muster-stride.h"
#include "muster-tableau.h"

/* In percent: how much of a harvest is in view after its third delivery. */
#define SPAN_MARGIN 5

struct _MusterPlayer {
  MusterStageModel parent_instance;

  MusterElement *subject;
  MusterElement *chosen; /* nullable: the skill whose bar was clicked */
  MusterAgenda *agenda;  /* nullable */
  GSignalGroup *unit_signals;
  GCancellable *odds_cancellable; /* nullable: of the fights for the battle's odds */

  /* These four are NULL while there is nothing to play. */
  MusterPlay *play;
  MusterPlayArt *art;
  MusterTableau *tableau;
  GArray *lanes;
  GStrv description; /* NULL until it is asked for */

  double stride;       /* 0 if the model shows none */
  guint stride_serial; /* of the asset that @stride was measured in */
};

G_DEFINE_FINAL_TYPE (MusterPlayer, muster_player, MUSTER_TYPE_STAGE_MODEL)

static void
clear_play (MusterPlayer *self)
{
  g_cancellable_cancel (self->odds_cancellable);
  g_clear_object (&self->odds_cancellable);
  g_clear_pointer (&self->description, g_strfreev);
  g_clear_pointer (&self->lanes, g_array_unref);
  g_clear_pointer (&self->tableau, muster_tableau_free);
  g_clear_pointer (&self->art, muster_play_art_free);
  g_clear_pointer (&self->play, muster_play_free);
}

/* Returns: (transfer none) (nullable) */
static const MusterNode *
get_node (MusterPlayer *self)
{
  return self->subject != NULL ? muster_element_get_node (self->subject) : NULL;
}

/* Returns: (transfer full) (nullable) */
static MusterElement *
ref_skill_of (const MusterUnitType *type, const MusterSkillSpec *skill)
{
  const MusterNode *node = muster_unit_type_find_node (type, skill->offset);

  return node != NULL ? muster_model_get_element (MUSTER_MODEL (type->source), node) : NULL;
}

static gboolean
can_read (MusterStageModel *model)
{
  MusterPlayer *self = MUSTER_PLAYER (model);

  return self->agenda != NULL || self->subject == NULL || get_node (self) != NULL ||
         muster_element_get_offset (self->subject) == MUSTER_NO_OFFSET;
}

static void
roll_in_thread (GTask *task, gpointer source, gpointer battle, GCancellable *cancellable)
{
  const MusterBattleOdds odds = muster_battle_get_odds (battle, cancellable);

  g_task_return_pointer (task, g_memdup2 (&odds, sizeof odds), g_free);
}

/* A task without a result was cancelled with its play, and the player may be gone too. */
static void
on_rolled (GObject *source, GAsyncResult *result, gpointer self)
{
  g_autofree MusterBattleOdds *odds = g_task_propagate_pointer (G_TASK (result), NULL);

  if (odds == NULL)
    return;
  muster_play_note_odds (MUSTER_PLAYER (self)->play, odds);
  muster_timeline_model_changed (self);
}

static void
find_odds (MusterPlayer *self)
{
  g_autoptr (GTask) task = NULL;

  self->odds_cancellable = g_cancellable_new ();
  task = g_task_new (NULL, self->odds_cancellable, on_rolled, self);
  g_task_set_task_data (task, muster_battle_ref (self->play->battle),
                        (GDestroyNotify) muster_battle_unref);
  g_task_run_in_thread (task, roll_in_thread);
}

/* Returns: (transfer full) (nullable) */
static MusterPlay *
direct (MusterPlayer *self)
{
  MusterStageSetup *setup = muster_stage_model_get_setup (MUSTER_STAGE_MODEL (self));

  if (self->agenda != NULL)
    return muster_direct_opening (self->agenda);
  if (get_node (self) == NULL)
    return NULL;
  if (setup->armies != NULL && muster_armies_follow_files (setup->armies))
    return muster_direct_battle (setup->armies);
  return muster_direct (MUSTER_UNIT (muster_element_get_model (self->subject)), get_node (self),
                        setup);
}

/* The subject's own unit, and the files of an opening, are followed by other signals. */
static void
watch_types (MusterPlayer *self, const GPtrArray *types)
{
  for (guint i = 0; i < types->len; i++) {
    MusterUnit *source = ((const MusterUnitType *) types->pdata[i])->source;

    if (source != NULL && MUSTER_MODEL (source) != muster_element_get_model (self->subject))
      muster_stage_model_watch_file (MUSTER_STAGE_MODEL (self), MUSTER_TREE_FILE (source));
  }
}

static void
read_play (MusterStageModel *model, MusterEffects *effects)
{
  MusterPlayer *self = MUSTER_PLAYER (model);

  clear_play (self);
  self->play = direct (self);
  if (self->play == NULL)
    return;
  if (self->agenda == NULL)
    watch_types (self, self->play->battle != NULL ? self->play->battle->types : self->play->types);
  if (self->play->battle != NULL && self->play->problem == NULL)
    find_odds (self);
  self->art = muster_play_art_new (model, self->play);
  self->tableau = muster_tableau_new (self->play, self->art, effects);
  self->lanes = muster_play_list_lanes (self->play, self->art);
}

static void
fill_state (MusterStageModel *model, double time, MusterStageState *state)
{
  MusterPlayer *self = MUSTER_PLAYER (model);

  if (self->play != NULL)
    *state = muster_tableau_get_state (self->tableau, muster_time_to_frame (time));
}

static void
list_sounds (MusterStageModel *model, double from, double to, GPtrArray *sounds)
{
  const MusterPlayArt *art = MUSTER_PLAYER (model)->art;

  for (guint i = art != NULL ? muster_count_started (art->cues, muster_time_to_frame (from)) : 0;
       art != NULL && i < muster_count_started (art->cues, muster_time_to_frame (to)); i++) {
    const MusterSoundCue *cue = &g_array_index (art->cues, MusterSoundCue, i);
    const MusterSound *sound = muster_sounds_pick (cue->files, cue->repetition);

    if (sound != NULL && !g_ptr_array_find (sounds, sound, NULL))
      g_ptr_array_add (sounds, (gpointer) sound);
  }
}

static char *
dup_warning (MusterStageModel *model)
{
  const MusterPlayer *self = MUSTER_PLAYER (model);

  if (self->play == NULL)
    return NULL;
  if (self->play->problem == NULL && !muster_play_is_crowd (self->play) &&
      muster_play_art_get (self->art, self->play->skill)->animation.models->len == 0)
    return g_strdup (_ ("This skill has no model to show"));
  return self->play->problem != NULL ? g_utf8_make_valid (self->play->problem, -1) : NULL;
}

/* The caption is a duel's verdict, a walk's gait, the main figure of a job, or else the size of the
 * unit. */
static char *
dup_caption (MusterStageModel *model)
{
  MusterPlayer *self = MUSTER_PLAYER (model);
  const char *const *lines = muster_player_describe (self);
  const MusterUnitValues *unit;
  MusterGait gait;

  if (self->play == NULL)
    return NULL;
  if (self->play->verdict != NULL)
    return g_strdup (self->play->verdict);
  if (muster_player_get_gait (self, &gait))
    return muster_gait_describe (gait);
  if (lines != NULL && lines[0] != NULL)
    return g_strdelimit (g_strdup_printf (_ ("%s: %s"), lines[0], lines[1]), "\n", ';');
  unit = &self->play->skill->timing.unit;
  return g_strdup_printf (_ ("Footprint %d × %d cells, height %d"), unit->size, unit->size,
                          unit->height);
}

static double
get_duration (MusterTimelineModel *model)
{
  const MusterPlay *play = MUSTER_PLAYER (model)->play;

  return play != NULL ? muster_frames_to_seconds (play->script->n_frames) : 0;
}

/* A skill that repeats opens on two of its cycles, and a harvest on its first three trips. */
static double
get_opening_span (MusterTimelineModel *model)
{
  const MusterPlay *play = MUSTER_PLAYER (model)->play;
  const MusterSkillTiming *timing = play != NULL ? &play->skill->timing : NULL;
  gint64 frames = 0;

  if (play != NULL && play->kind == MUSTER_PLAYS_COMMAND) {
    frames = muster_play_get_figures (play).deliveries[MUSTER_N_DELIVERIES - 1] * play->count *
             (100 + SPAN_MARGIN) / 100;
  } else if (play != NULL && play->kind == MUSTER_PLAYS_CLOSE_UP &&
             timing->skill.type != MUSTER_SKILL_DIE &&
             timing->skill.type != MUSTER_SKILL_BE_BUILT && !timing->skill.is_progress_bound) {
    const GArray *strikes = muster_play_get_actor (play, 0)->strikes;
    const MusterStrike *first = strikes->len > 0 ? &g_array_index (strikes, MusterStrike, 0) : NULL;

    frames = MAX (2 * MAX (timing->animation, timing->cycle),
                  first != NULL ? (first->frame + first->flight) * 5 / 4 : 0);
  }
  return frames > 0 ? MIN (muster_frames_to_seconds (frames), get_duration (model))
                    : get_duration (model);
}

static guint
get_n_lanes (MusterTimelineModel *model)
{
  return MUSTER_PLAYER (model)->lanes != NULL ? MUSTER_PLAYER (model)->lanes->len : 0;
}

/* Returns: (transfer none) (nullable) */
static const MusterLane *
lane_at (MusterTimelineModel *model, guint position)
{
  return position < get_n_lanes (model)
           ? &g_array_index (MUSTER_PLAYER (model)->lanes, MusterLane, position)
           : NULL;
}

static char *
dup_lane_label (MusterTimelineModel *model, guint lane)
{
  return g_strdup (lane_at (model, lane) != NULL ? lane_at (model, lane)->label : "");
}

static void
list_marks (MusterTimelineModel *model, guint lane, double start, double end, GArray *marks)
{
  const MusterPlayer *self = MUSTER_PLAYER (model);

  if (lane_at (model, lane) != NULL)
    muster_lane_list_marks (lane_at (model, lane), self->play, self->art,
                            (MusterTimeSpan){ start, end }, marks);
}

static gboolean
has_movable_marks (MusterTimelineModel *model)
{
  const MusterPlayer *self = MUSTER_PLAYER (model);
  const GArray *effects = self->play != NULL ? self->art->shown_effects : NULL;

  return self->play != NULL && self->play->kind == MUSTER_PLAYS_CLOSE_UP &&
         (self->play->skill->base.events->len > 0 ||
          (effects != NULL && effects->len > 0 &&
           g_array_index (effects, MusterSkillEffect, 0).number > 0));
}

static void
move (MusterTimelineModel *model, guint lane, const MusterMark *mark, double start)
{
  MusterPlayer *self = MUSTER_PLAYER (model);

  if (get_node (self) != NULL && lane_at (model, lane) != NULL &&
      self->play->kind == MUSTER_PLAYS_CLOSE_UP)
    muster_skill_move_mark (self->subject, self->play, lane_at (model, lane)->particles, mark,
                            llround (start * MUSTER_FRAMES_PER_SECOND));
}

static void
activate (MusterTimelineModel *model, guint lane, const MusterMark *mark)
{
  MusterPlayer *self = MUSTER_PLAYER (model);
  const GArray *runs =
    mark->opens && lane_at (model, lane) != NULL ? lane_at (model, lane)->actor->runs : NULL;
  const MusterSkillRun *run =
    runs != NULL && mark->id < runs->len ? &g_array_index (runs, MusterSkillRun, mark->id) : NULL;
  g_autoptr (MusterElement) skill =
    run != NULL && run->skill != NULL ? ref_skill_of (run->type, run->skill) : NULL;

  if (skill == NULL)
    return;
  muster_player_allow_skill (self, skill);
  g_signal_emit_by_name (self, "skill-chosen", skill);
}

static void
muster_player_dispose (GObject *object)
{
  MusterPlayer *self = MUSTER_PLAYER (object);

  clear_play (self);
  g_clear_object (&self->unit_signals);
  g_clear_object (&self->subject);
  g_clear_object (&self->chosen);
  g_clear_object (&self->agenda);
  G_OBJECT_CLASS (muster_player_parent_class)->dispose (object);
}

static void
muster_player_class_init (MusterPlayerClass *klass)
{
  MusterTimelineModelClass *timeline_class = MUSTER_TIMELINE_MODEL_CLASS (klass);
  MusterStageModelClass *stage_class = MUSTER_STAGE_MODEL_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = muster_player_dispose;
  timeline_class->get_duration = get_duration;
  timeline_class->get_opening_span = get_opening_span;
  timeline_class->get_n_lanes = get_n_lanes;
  timeline_class->dup_lane_label = dup_lane_label;
  timeline_class->list_marks = list_marks;
  timeline_class->has_movable_marks = has_movable_marks;
  timeline_class->move = move;
  timeline_class->activate = activate;
  stage_class->can_read = can_read;
  stage_class->read = read_play;
  stage_class->fill_state = fill_state;
  stage_class->list_sounds = list_sounds;
  stage_class->dup_warning = dup_warning;
  stage_class->dup_caption = dup_caption;
  g_signal_new ("skill-chosen", MUSTER_TYPE_PLAYER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, MUSTER_TYPE_ELEMENT);
}

static void
muster_player_init (MusterPlayer *self)
{
  /* A unit emits "problems-changed" after every edit, and when its engine changes. */
  g_type_class_unref (g_type_class_ref (MUSTER_TYPE_UNIT));
  self->unit_signals = g_signal_group_new (MUSTER_TYPE_UNIT);
  g_signal_group_connect_swapped (self->unit_signals, "problems-changed",
                                  G_CALLBACK (muster_stage_model_refresh), self);
}

MusterPlayer *
muster_player_new (MusterStageSetup *setup)
{
  return g_object_new (MUSTER_TYPE_PLAYER, "setup", setup, NULL);
}

void
muster_player_set_subject (MusterPlayer *self, MusterElement *subject)
{
  MusterModel *unit = subject != NULL ? muster_element_get_model (subject) : NULL;

  if (!g_set_object (&self->subject, subject))
    return;
  g_clear_object (&self->chosen);
  g_signal_group_set_target (self->unit_signals, unit);
  muster_stage_model_watch_tree (MUSTER_STAGE_MODEL (self),
                                 unit != NULL ? muster_tree_of (unit) : NULL);
  /* The last play is of another subject, so it must not stay if the new one's text is broken. */
  clear_play (self);
  muster_stage_model_refresh (MUSTER_STAGE_MODEL (self));
}

void
muster_player_set_agenda (MusterPlayer *self, MusterAgenda *agenda)
{
  if (agenda == self->agenda)
    return;
  if (self->agenda != NULL)
    g_signal_handlers_disconnect_by_data (self->agenda, self);
  g_set_object (&self->agenda, agenda);
  if (agenda != NULL)
    g_signal_connect_object (agenda, "changed", G_CALLBACK (muster_stage_model_refresh), self,
                             G_CONNECT_SWAPPED);
  clear_play (self);
  muster_stage_model_refresh (MUSTER_STAGE_MODEL (self));
}

void
muster_player_allow_skill (MusterPlayer *self, MusterElement *skill)
{
  g_set_object (&self->chosen, skill);
}

/* Returns: (transfer none) (nullable) */
static const MusterNode *
find_subject (MusterUnit *unit)
{
  MusterDocument *document = muster_unit_get_document (unit);
  const MusterNode *node = muster_document_get_selected (document);

  if (muster_node_is (node, "skill") || muster_node_is (node, "command"))
    return node;
  return muster_skill_find_of_type (muster_document_get_root (document), MUSTER_SKILL_STOP,
                                    muster_unit_get_engine (unit));
}

gboolean
muster_player_follow_selection (MusterPlayer *self, MusterUnit *unit)
{
  MusterStageSetup *setup = muster_stage_model_get_setup (MUSTER_STAGE_MODEL (self));
  const gboolean is_readable = muster_tree_file_get_root (MUSTER_TREE_FILE (unit)) != NULL;
  const gboolean is_same_unit =
    self->subject != NULL && muster_element_get_model (self->subject) == MUSTER_MODEL (unit);
  const gboolean has_chosen =
    self->chosen != NULL && muster_element_get_model (self->chosen) == MUSTER_MODEL (unit);
  const MusterNode *node = is_readable ? find_subject (unit) : NULL;
  g_autoptr (MusterElement) subject =
    node != NULL ? muster_model_get_element (MUSTER_MODEL (unit), node) : NULL;

  if (is_readable ? subject == self->subject || (has_chosen && subject == self->chosen)
                  : is_same_unit || has_chosen) {
    if (subject == self->subject)
      g_clear_object (&self->chosen);
    return FALSE;
  }
  if (setup->armies != NULL && muster_armies_follow_files (setup->armies) &&
      muster_armies_have (setup->armies, unit) && subject != NULL) {
    const gboolean was_fighting = self->play != NULL && self->play->battle != NULL;

    muster_player_set_subject (self, subject);
    return !was_fighting;
  }
  muster_stage_setup_start_over (setup);
  if (!is_same_unit)
    setup->health = 1;
  if (!muster_node_is (node, "skill") ||
      muster_skill_type_of (node, muster_unit_get_engine (unit)) != MUSTER_SKILL_ATTACK)
    setup->fights = FALSE;
  muster_player_set_subject (self, subject);
  return TRUE;
}

MusterElement *
muster_player_get_subject (MusterPlayer *self)
{
  return self->subject;
}

MusterAgenda *
muster_player_get_agenda (MusterPlayer *self)
{
  return self->agenda;
}

const MusterPlay *
muster_stage_model_get_play (MusterStageModel *model)
{
  return MUSTER_IS_PLAYER (model) ? MUSTER_PLAYER (model)->play : NULL;
}

MusterElement *
muster_player_ref_skill (MusterPlayer *self)
{
  return self->play != NULL && !muster_play_is_crowd (self->play)
           ? ref_skill_of (muster_play_get_unit_type (self->play), self->play->skill)
           : NULL;
}

const char *const *
muster_player_describe (MusterPlayer *self)
{
  if (self->play == NULL || get_node (self) == NULL || muster_play_is_crowd (self->play))
    return NULL;
  if (self->description == NULL)
    self->description = muster_play_describe (
      self->play, get_node (self), muster_stage_model_get_setup (MUSTER_STAGE_MODEL (self)));
  return (const char *const *) self->description;
}

gboolean
muster_player_uses_health (MusterPlayer *self)
{
  return self->play != NULL && self->art->uses_health;
}

gboolean
muster_player_get_gait (MusterPlayer *self, MusterGait *gait)
{
  const MusterSkillSpec *skill = self->play != NULL ? self->play->skill : NULL;
  MusterAsset *asset;

  if (skill == NULL || skill->base.type != MUSTER_SKILL_MOVE)
    return FALSE;
  asset = muster_models_pick (muster_play_art_get (self->art, skill)->animation.models,
                              skill->timing.unit.max_hp, 0);
  if (muster_asset_get_model (asset) == NULL)
    return FALSE;
  if (self->stride_serial != muster_asset_get_serial (asset) &&
      !muster_g3d_measure_stride (muster_asset_get_model (asset), &self->stride))
    self->stride = 0;
  self->stride_serial = muster_asset_get_serial (asset);
  *gait = muster_gait_compute (&skill->timing, self->stride);
  return TRUE;
}
