/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-duel-timeline.h"

#include <glib/gi18n.h>

#include "muster-describe.h"
#include "muster-shots.h"
#include "muster-unit-effects.h"

#define SECONDS(n) ((gint64) (n) *MUSTER_FRAMES_PER_SECOND)
#define AFTERMATH SECONDS (3)
#define WITHOUT_AN_END SECONDS (30)
#define LONGEST SECONDS (1800)
#define LANES_OF_A_SIDE 2

typedef struct {
  gint64 frame;
  const GPtrArray *files;
} Cue;

/* One side, as it is shown. */
typedef struct {
  MusterUnit *unit;
  MusterPlacedUnit placed;
  int range; /* negative without an attack */
  MusterSideLog log;
  MusterAnimation attack, idle, death;
  GArray *shots;
  GPtrArray *sounds; /* for each event of the attack, an array of MusterAsset */
} Duellist;

struct _MusterDuelTimeline {
  MusterStageModel parent_instance;

  MusterElement *skill;

  Duellist sides[2]; /* their units are NULL while there is no duel */
  GArray *cues;      /* of Cue */
  gint64 n_frames;
  int distance;
  char *verdict, *remarks, *warning;
};

G_DEFINE_FINAL_TYPE (MusterDuelTimeline, muster_duel_timeline, MUSTER_TYPE_STAGE_MODEL)

static void
clear_reading (MusterDuelTimeline *self)
{
  for (guint i = 0; i < 2; i++) {
    Duellist *side = &self->sides[i];

    g_clear_object (&side->unit);
    muster_side_log_clear (&side->log);
    muster_animation_clear (&side->attack);
    muster_animation_clear (&side->idle);
    muster_animation_clear (&side->death);
    g_clear_pointer (&side->shots, g_array_unref);
    g_clear_pointer (&side->sounds, g_ptr_array_unref);
  }
  g_array_set_size (self->cues, 0);
  g_clear_pointer (&self->verdict, g_free);
  g_clear_pointer (&self->remarks, g_free);
  g_clear_pointer (&self->warning, g_free);
  self->n_frames = 0;
}

static void
add_cue (MusterDuelTimeline *self, gint64 frame, const GPtrArray *files)
{
  g_array_append_vals (self->cues, &(Cue){ .frame = frame, .files = files }, 1);
}

static void
play_sounds (MusterDuelTimeline *self, Duellist *side, const MusterSkillTiming *attack)
{
  for (guint e = 0; e < attack->skill.events->len; e++) {
    const MusterEvent *event = &g_array_index (attack->skill.events, MusterEvent, e);
    GPtrArray *files =
      muster_sound_read_files (MUSTER_STAGE_MODEL (self), side->unit,
                               event->kind == MUSTER_EVENT_SOUND ? event->node : NULL);
    g_autoptr (GArray) frames = muster_trace_list_events (&(MusterTrace){ .runs = side->log.runs },
                                                          event->frame, attack->event_period);

    g_ptr_array_add (side->sounds, files);
    for (guint i = 0; i < frames->len && files->len > 0; i++)
      add_cue (self, g_array_index (frames, gint64, i), files);
  }
}

static void
play_attack (MusterDuelTimeline *self, Duellist *side, const MusterAttack *attack,
             const MusterPlacedUnit *other)
{
  MusterStageModel *model = MUSTER_STAGE_MODEL (self);
  const MusterNode *skill = muster_index_node_at (
    muster_document_get_index (muster_unit_get_document (side->unit)), attack->offset);
  const MusterEffectHost host = muster_effect_host_facing (model, side->unit, &side->placed, other);

  side->range = attack->timing.skill.range;
  side->attack = muster_animation_read (model, side->unit, skill);
  muster_shots_read (side->shots, model, side->unit, skill, &attack->timing.skill, &side->placed,
                     other);
  g_array_unref (
    muster_effect_host_play_skill (&host, skill, &attack->timing, side->log.runs,
                                   muster_models_pick (side->attack.models, host.hp, 0)));
  play_sounds (self, side, &attack->timing);
  for (guint i = 0; i < side->log.strikes->len; i++) {
    const MusterStrike *strike = &g_array_index (side->log.strikes, MusterStrike, i);
    const MusterShot *shot = &g_array_index (side->shots, MusterShot, strike->event);

    muster_shot_schedule (shot, muster_stage_model_get_effects (model), strike->frame);
    if (shot->flight.frames != MUSTER_NEVER)
      add_cue (self, strike->frame + shot->flight.frames, shot->sounds);
  }
}

static void
play (MusterDuelTimeline *self, const MusterDuel *duel)
{
  MusterStageModel *model = MUSTER_STAGE_MODEL (self);
  const char *const names[] = { muster_unit_get_name (self->sides[0].unit),
                                muster_unit_get_name (self->sides[1].unit) };
  const MusterDuelOutcome outcome = muster_duel_fight (duel, (MusterDuelOptions){ 0 });
  g_autofree char *odds = muster_describe_odds (muster_duel_get_odds (duel), names);
  const char *limits = muster_describe_duel_limits (duel->sides[0].placed.unit.engine);
  MusterSideLog logs[2];

  self->n_frames = outcome.winner == MUSTER_WINNER_NONE
                     ? WITHOUT_AN_END
                     : MIN (outcome.end_frame + AFTERMATH, LONGEST);
  self->distance = muster_duel_get_distance (duel);
  self->verdict = muster_describe_outcome (outcome, names);
  self->remarks = odds != NULL ? g_strjoin ("\n", odds, limits, NULL) : g_strdup (limits);
  muster_duel_fight (duel, (MusterDuelOptions){ .n_frames = self->n_frames, .logs = logs });
  for (guint i = 0; i < 2; i++) {
    Duellist *side = &self->sides[i];

    muster_stage_model_watch_file (model, MUSTER_TREE_FILE (side->unit));
    side->placed = duel->sides[i].placed;
    side->range = -1;
    side->log = logs[i];
    side->idle = muster_animation_read_first (model, side->unit, MUSTER_SKILL_STOP);
    side->death = muster_animation_read_first (model, side->unit, MUSTER_SKILL_DIE);
    side->shots = muster_shots_new ();
    side->sounds = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
    if (duel->sides[i].attack != NULL)
      play_attack (self, side, duel->sides[i].attack, &duel->sides[1 - i].placed);
    if (self->warning == NULL && muster_duel_is_out_of_range (duel, i))
      self->warning = g_strdup_printf (_ ("%s is out of range, and only stands there"), names[i]);
    if (self->warning == NULL && duel->sides[i].attack == NULL &&
        muster_unit_find_main_attack (side->unit) != NULL)
      self->warning =
        g_strdup_printf (_ ("%s has no attack that can hit %s"), names[i], names[1 - i]);
  }
}

static gboolean
can_read (MusterStageModel *model)
{
  const MusterDuelTimeline *self = MUSTER_DUEL_TIMELINE (model);

  return self->n_frames == 0 || muster_element_get_node (self->skill) != NULL ||
         muster_element_get_offset (self->skill) == MUSTER_NO_OFFSET;
}

static void
read_duel (MusterStageModel *model, MusterEffects *effects)
{
  MusterDuelTimeline *self = MUSTER_DUEL_TIMELINE (model);
  MusterStageSetup *setup = muster_stage_model_get_setup (model);
  const MusterNode *skill = self->skill != NULL ? muster_element_get_node (self->skill) : NULL;
  MusterUnit *unit = skill != NULL ? MUSTER_UNIT (muster_element_get_model (self->skill)) : NULL;
  g_auto (MusterSkillValues) values = { 0 };
  g_auto (MusterFighter) own = { 0 };
  g_auto (MusterFighter) other = { 0 };
  g_autoptr (MusterMultipliers) multipliers = NULL;
  MusterDuel duel;

  clear_reading (self);
  if (unit == NULL || muster_tree_of (unit) == NULL)
    return;
  values = muster_skill_values_read (skill, muster_unit_get_engine (unit));
  self->sides[0].unit = g_object_ref (unit);
  self->sides[1].unit = g_object_ref (muster_stage_setup_find_target (setup, unit, &values));
  own = muster_fighter_read (unit, skill, MUSTER_UPGRADED);
  other = muster_fighter_read (self->sides[1].unit, NULL, MUSTER_UPGRADED);
  multipliers = muster_multipliers_read (muster_tree_of (unit));
  duel = muster_duel_arrange (&own, &other, multipliers, setup->distance);
  play (self, &duel);
}

static MusterMoment
get_moment (const Duellist *side, double frame, int hp)
{
  if (side->log.death != MUSTER_NEVER && frame >= (double) side->log.death)
    return muster_animation_get_moment (&side->death, frame - (double) side->log.death, 0);
  for (guint i = 0; i < side->log.runs->len; i++) {
    const MusterRun *run = &g_array_index (side->log.runs, MusterRun, i);

    if (frame >= (double) run->start && frame < (double) run->end)
      return muster_animation_get_moment (&side->attack, frame - (double) run->start, hp);
  }
  return muster_animation_get_moment (&side->idle, frame, hp);
}

static void
fill_state (MusterStageModel *model, double time, MusterStageState *state)
{
  const MusterDuelTimeline *self = MUSTER_DUEL_TIMELINE (model);
  const double frame = muster_time_to_frame (time);

  state->remarks = self->remarks;

  for (guint i = 0; i < 2 && self->n_frames > 0; i++) {
    const Duellist *side = &self->sides[i];
    MusterActor *actor = &state->actors[state->n_actors++];

    *actor = muster_actor_of (side->unit, &side->placed);
    actor->shows_hp = TRUE;
    actor->hp = g_array_index (side->log.hp, int, (guint) MIN (frame, side->log.hp->len - 1));
    actor->moment = get_moment (side, frame, actor->hp);
    muster_actor_face (actor, muster_placed_unit_get_center (&self->sides[1 - i].placed));
    muster_stage_state_include_actor (state, actor,
                                      muster_models_pick (side->idle.models, actor->max_hp, 0));
    muster_shots_frame (side->shots, state);
    state->distance = self->distance;
  }
  if (self->n_frames > 0 && self->sides[0].range >= 0)
    state->rings[MUSTER_RING_RANGE] =
      muster_ring_of_range (&self->sides[0].placed, self->sides[0].range);
}

static void
list_sounds (MusterStageModel *model, double from, double to, GPtrArray *sounds)
{
  const GArray *cues = MUSTER_DUEL_TIMELINE (model)->cues;

  for (guint i = 0; i < cues->len; i++) {
    const Cue *cue = &g_array_index (cues, Cue, i);
    const double time = muster_frames_to_seconds (cue->frame);

    if (time > from && time <= to && muster_sounds_pick (cue->files, i) != NULL)
      g_ptr_array_add (sounds, (gpointer) muster_sounds_pick (cue->files, i));
  }
}

static char *
dup_warning (MusterStageModel *model)
{
  return g_strdup (MUSTER_DUEL_TIMELINE (model)->warning);
}

static double
get_duration (MusterTimelineModel *model)
{
  return muster_frames_to_seconds (MUSTER_DUEL_TIMELINE (model)->n_frames);
}

static guint
get_n_lanes (MusterTimelineModel *model)
{
  return MUSTER_DUEL_TIMELINE (model)->n_frames > 0 ? 2 * LANES_OF_A_SIDE : 0;
}

static char *
dup_lane_label (MusterTimelineModel *model, guint lane)
{
  const Duellist *side = &MUSTER_DUEL_TIMELINE (model)->sides[lane / LANES_OF_A_SIDE];

  return lane % LANES_OF_A_SIDE == 0 ? g_utf8_make_valid (muster_unit_get_name (side->unit), -1)
                                     : g_strdup (_ ("Hit Points"));
}

static void
add_span (GArray *marks, MusterMarkKind kind, MusterRun frames, const char *label,
          MusterTimeSpan span)
{
  muster_marks_add (marks,
                    (MusterMark){ .kind = kind,
                                  .start = muster_frames_to_seconds (frames.start),
                                  .end = muster_frames_to_seconds (frames.end),
                                  .label = g_strdup (label),
                                  .id = frames.start },
                    span);
}

static void
add_deeds (const MusterDuelTimeline *self, const Duellist *side, GArray *marks, MusterTimeSpan span)
{
  for (guint i = 1; i < side->log.runs->len; i++)
    add_span (marks, MUSTER_MARK_WAITING,
              (MusterRun){ g_array_index (side->log.runs, MusterRun, i - 1).end,
                           g_array_index (side->log.runs, MusterRun, i).start },
              _ ("Out of energy"), span);
  if (side->log.death != MUSTER_NEVER)
    add_span (marks, MUSTER_MARK_BLOCKED, (MusterRun){ side->log.death, self->n_frames },
              _ ("Dead"), span);
  for (guint i = 0; i < side->log.strikes->len; i++) {
    const MusterStrike *strike = &g_array_index (side->log.strikes, MusterStrike, i);
    const MusterShot *shot = &g_array_index (side->shots, MusterShot, strike->event);

    muster_shot_add_marks (shot, marks, strike->frame, strike->frame + MUSTER_FRAMES_PER_SECOND,
                           span);
    if (shot->flight.frames == 0)
      add_span (marks, MUSTER_MARK_EVENT, (MusterRun){ strike->frame, strike->frame }, _ ("Hit"),
                span);
  }
}

static void
list_marks (MusterTimelineModel *model, guint lane, double start, double end, GArray *marks)
{
  const MusterDuelTimeline *self = MUSTER_DUEL_TIMELINE (model);
  const Duellist *side = &self->sides[lane / LANES_OF_A_SIDE];
  const MusterTimeSpan span = { start, end };

  if (lane % LANES_OF_A_SIDE == 0)
    add_deeds (self, side, marks, span);
  else
    muster_marks_add_levels (marks,
                             (MusterLevels){ .values = side->log.hp,
                                             .maximum = side->placed.unit.max_hp,
                                             .step = muster_frames_to_seconds (1) },
                             span);
}

static void
muster_duel_timeline_finalize (GObject *object)
{
  MusterDuelTimeline *self = MUSTER_DUEL_TIMELINE (object);

  clear_reading (self);
  g_array_unref (self->cues);
  g_clear_object (&self->skill);
  G_OBJECT_CLASS (muster_duel_timeline_parent_class)->finalize (object);
}

static void
muster_duel_timeline_class_init (MusterDuelTimelineClass *klass)
{
  MusterTimelineModelClass *timeline_class = MUSTER_TIMELINE_MODEL_CLASS (klass);
  MusterStageModelClass *stage_class = MUSTER_STAGE_MODEL_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = muster_duel_timeline_finalize;
  timeline_class->get_duration = get_duration;
  timeline_class->get_opening_span = get_duration;
  timeline_class->get_n_lanes = get_n_lanes;
  timeline_class->dup_lane_label = dup_lane_label;
  timeline_class->list_marks = list_marks;
  stage_class->can_read = can_read;
  stage_class->read = read_duel;
  stage_class->fill_state = fill_state;
  stage_class->list_sounds = list_sounds;
  stage_class->dup_warning = dup_warning;
}

static void
muster_duel_timeline_init (MusterDuelTimeline *self)
{
  self->cues = g_array_new (FALSE, FALSE, sizeof (Cue));
}

MusterDuelTimeline *
muster_duel_timeline_new (MusterStageSetup *setup)
{
  return g_object_new (MUSTER_TYPE_DUEL_TIMELINE, "setup", setup, NULL);
}

void
muster_duel_timeline_set_skill (MusterDuelTimeline *self, MusterElement *skill)
{
  if (!g_set_object (&self->skill, skill))
    return;
  clear_reading (self);
  muster_stage_model_watch_tree (MUSTER_STAGE_MODEL (self),
                                 skill != NULL ? muster_tree_of (muster_element_get_model (skill))
                                               : NULL);
  muster_stage_model_refresh (MUSTER_STAGE_MODEL (self));
}

const char *
muster_duel_timeline_get_verdict (MusterDuelTimeline *self)
{
  return self->verdict;
}
