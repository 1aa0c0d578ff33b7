/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-play-lanes.h"

#include <glib/gi18n.h>

#include "muster-skill-marks.h"

/* With more strikes than this in view, they would only blur into a band. */
#define MAX_STRIKES_IN_VIEW 300
/* In a larger battle, the units have no lanes of their own. */
#define MAX_ACTOR_LANES 60

static void
lane_clear (gpointer lane)
{
  g_free (((MusterLane *) lane)->label);
}

static void
add_lane (GArray *lanes, MusterLane lane, const char *label)
{
  lane.label = g_utf8_make_valid (label, -1);
  g_array_append_val (lanes, lane);
}

static double
find_largest (const GArray *samples)
{
  double largest = 0;

  for (guint i = 0; i < samples->len; i++)
    largest = MAX (largest, g_array_index (samples, MusterSample, i).value);
  return largest;
}

static void
add_effect_lanes (GArray *lanes, const MusterPlay *play, const MusterScriptActor *actor)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autofree char *name = muster_play_name_actor (play, actor);

  for (guint i = 0; i < actor->effects->len; i++) {
    const MusterEffectType *effect = g_array_index (actor->effects, MusterEffectSpan, i).effect;

    if (g_hash_table_add (seen, (gpointer) effect)) {
      g_autofree char *label = g_strdup_printf (_ ("%s on %s"), effect->name, name);

      add_lane (lanes, (MusterLane){ .kind = MUSTER_LANE_EFFECT, .actor = actor, .effect = effect },
                label);
    }
  }
}

static void
add_skill_lanes (GArray *lanes, const MusterPlay *play, const MusterPlayArt *art)
{
  static const char *const labels[] = {
    N_ ("Skill Cycle"), N_ ("Animation Cycle"), N_ ("Hits"),
    N_ ("Sounds"),      N_ ("Energy"),          N_ ("Progress")
  };
  const MusterScriptActor *actor = muster_play_get_actor (play, 0);
  const GArray *events = play->skill->base.events;
  gboolean shows[] = {
    TRUE, TRUE, FALSE, TRUE, play->skill->base.ep_cost != 0, actor->work->len > 1
  };

  for (guint i = 0; i < events->len; i++)
    shows[MUSTER_LANE_HITS] |= g_array_index (events, MusterEvent, i).kind != MUSTER_EVENT_SOUND;
  for (gsize kind = 0; kind < G_N_ELEMENTS (shows); kind++) {
    if (shows[kind])
      add_lane (lanes, (MusterLane){ .kind = (MusterLaneKind) kind, .actor = actor },
                _ (labels[kind]));
  }
  for (guint i = 0; art->shown_effects != NULL && i < art->shown_effects->len; i++) {
    const MusterSkillEffect *particles = &g_array_index (art->shown_effects, MusterSkillEffect, i);

    add_lane (lanes, (MusterLane){ .kind = MUSTER_LANE_PARTICLES, .particles = particles },
              particles->name);
  }
}

static void
add_actor_lanes (GArray *lanes, const MusterPlay *play, const MusterScriptActor *actor)
{
  g_autofree char *name = muster_play_name_actor (play, actor);

  if (!actor->type->is_deposit)
    add_lane (lanes, (MusterLane){ .kind = MUSTER_LANE_ACTOR, .actor = actor }, name);
  if (actor->type->is_deposit || play->kind == MUSTER_PLAYS_DUEL ||
      (actor->hp->len > 1 && actor == muster_play_get_actor (play, play->counterpart)))
    add_lane (lanes, (MusterLane){ .kind = MUSTER_LANE_HIT_POINTS, .actor = actor },
              actor->type->is_deposit ? name : _ ("Hit Points"));
}

static void
add_producer_lanes (GArray *lanes, const MusterPlay *play)
{
  for (int actor = 0; muster_play_get_actor (play, actor) != NULL; actor++) {
    gboolean produces = FALSE;

    for (guint i = 0; i < play->steps->len; i++)
      produces |= g_array_index (play->steps, MusterOpeningStep, i).actor == actor;
    if (produces) {
      g_autofree char *name = muster_play_name_actor (play, muster_play_get_actor (play, actor));

      add_lane (
        lanes,
        (MusterLane){ .kind = MUSTER_LANE_PRODUCER, .actor = muster_play_get_actor (play, actor) },
        name);
    }
  }
}

static void
add_tally_lanes (GArray *lanes, const MusterPlay *play)
{
  for (guint i = 0; i < play->tallies->len; i++) {
    const MusterTally *tally = &g_array_index (play->tallies, MusterTally, i);

    add_lane (lanes, (MusterLane){ .kind = MUSTER_LANE_TALLY, .tally = tally }, tally->label);
  }
}

GArray *
muster_play_list_lanes (const MusterPlay *play, const MusterPlayArt *art)
{
  GArray *lanes = g_array_new (FALSE, FALSE, sizeof (MusterLane));

  g_array_set_clear_func (lanes, lane_clear);
  if (play->kind == MUSTER_PLAYS_CLOSE_UP)
    add_skill_lanes (lanes, play, art);
  if (play->kind == MUSTER_PLAYS_OPENING)
    add_producer_lanes (lanes, play);
  add_tally_lanes (lanes, play);
  if (play->kind == MUSTER_PLAYS_OPENING || play->script->actors->len > MAX_ACTOR_LANES)
    return lanes;
  for (guint i = 0; i < play->script->actors->len; i++) {
    if (play->kind != MUSTER_PLAYS_CLOSE_UP)
      add_actor_lanes (lanes, play, muster_play_get_actor (play, (int) i));
    add_effect_lanes (lanes, play, muster_play_get_actor (play, (int) i));
  }
  return lanes;
}

/* Returns the position of the last of @items that starts at or before the span. */
static guint
find_first (const MusterMarking *self, const GArray *items)
{
  return MAX (muster_count_started (items, muster_time_to_frame (self->span.start)), 1) - 1;
}

static guint
find_end (const MusterMarking *self, const GArray *items)
{
  return muster_count_started (
    items, MIN (muster_time_to_frame (self->span.end), (double) self->play->script->n_frames));
}

/* Takes ownership of the mark's label. */
static void
add_span (const MusterMarking *self, MusterMark mark, gint64 start, gint64 end)
{
  mark.start = muster_frames_to_seconds (start);
  mark.end = muster_frames_to_seconds (MIN (end, self->play->script->n_frames));
  muster_marks_add (self->marks, mark, self->span);
}

/* Of samples that lie closer than the eye can tell, only every few get a mark. */
static void
add_levels (const MusterMarking *self, const GArray *samples, double maximum)
{
  const guint first = find_first (self, samples), end = find_end (self, samples),
              stride = 1 + (end - MIN (first, end)) / 1000;

  for (guint i = first; i < end; i += stride) {
    const MusterSample *sample = &g_array_index (samples, MusterSample, i);
    const double level = CLAMP (sample->value / MAX (maximum, 1), 0, 1);

    if (sample->value >= 0)
      add_span (self, (MusterMark){ .kind = MUSTER_MARK_LEVEL, .from = level, .to = level },
                sample->frame,
                i + stride < samples->len ? sample[stride].frame : MUSTER_FAR_FUTURE);
  }
}

static void
add_run (const MusterMarking *self, const MusterScriptActor *actor, guint position)
{
  const MusterSkillRun *run = &g_array_index (actor->runs, MusterSkillRun, position);
  MusterMark mark = { .kind = MUSTER_MARK_BLOCKED,
                      .id = position,
                      .opens = run->skill != NULL && run->skill->offset != MUSTER_NO_OFFSET };
  const char *label = run->start == actor->death ? _ ("Dead") : _ ("Aboard");

  if (run->pause != MUSTER_PAUSE_NONE) {
    label = run->pause == MUSTER_PAUSE_ENERGY ? _ ("Out of energy") : _ ("Blocked");
  } else if (run->skill != NULL) {
    label = run->skill->name;
    mark.kind =
      run->skill->base.type == MUSTER_SKILL_STOP || run->skill->base.type == MUSTER_SKILL_MOVE
        ? MUSTER_MARK_WAITING
        : MUSTER_MARK_ACTIVE;
  }
  mark.label = g_utf8_make_valid (label, -1);
  add_span (self, mark, run->start, run->end);
}

static char *
describe_deed (const MusterDeed *deed)
{
  static const char *const labels[] = {
    [MUSTER_DEED_FINISHED] = N_ ("Finished"),
    [MUSTER_DEED_BOARDED] = N_ ("A passenger boards"),
    [MUSTER_DEED_RELEASED] = N_ ("A passenger gets off"),
    [MUSTER_DEED_ARRIVED] = N_ ("Arrived"),
    [MUSTER_DEED_UPGRADED] = N_ ("Upgraded"),
    [MUSTER_DEED_PROMOTED] = N_ ("Gains a level"),
    [MUSTER_DEED_NO_ENERGY] = N_ ("Out of energy"),
    [MUSTER_DEED_NO_WAY] = N_ ("Gives up"),
    [MUSTER_DEED_NO_ROOM] = N_ ("No room"),
    [MUSTER_DEED_NO_STORE] = N_ ("No store"),
  };

  return deed->kind == MUSTER_DEED_DELIVERY ? g_strdup_printf (_ ("Delivers %d"), deed->amount)
                                            : g_strdup (_ (labels[deed->kind]));
}

static void
add_actor (const MusterMarking *self, const MusterScriptActor *actor)
{
  const guint first_strike = find_first (self, actor->strikes),
              end_strike = find_end (self, actor->strikes);

  for (guint i = find_first (self, actor->runs); i < find_end (self, actor->runs); i++)
    add_run (self, actor, i);
  for (guint i = first_strike; i < end_strike && end_strike - first_strike <= MAX_STRIKES_IN_VIEW;
       i++) {
    const MusterStrike *strike = &g_array_index (actor->strikes, MusterStrike, i);

    add_span (self,
              (MusterMark){
                .kind = MUSTER_MARK_EVENT,
                .id = -strike->frame - 1,
                .is_landmark = TRUE,
                .label = g_strdup (muster_event_get_label (
                  g_array_index (strike->skill->base.events, MusterEvent, strike->event).kind)) },
              strike->frame, strike->frame);
  }
  for (guint i = find_first (self, actor->deeds); i < find_end (self, actor->deeds); i++) {
    const MusterDeed *deed = &g_array_index (actor->deeds, MusterDeed, i);

    add_span (self,
              (MusterMark){
                .kind = MUSTER_MARK_EVENT, .id = -deed->frame - 1, .label = describe_deed (deed) },
              deed->frame, deed->frame);
  }
}

static void
add_effect (const MusterMarking *self, const MusterScriptActor *actor,
            const MusterEffectType *effect)
{
  for (guint i = 0; i < find_end (self, actor->effects); i++) {
    const MusterEffectSpan *span = &g_array_index (actor->effects, MusterEffectSpan, i);

    if (span->effect == effect)
      add_span (self,
                (MusterMark){ .kind = MUSTER_MARK_ACTIVE,
                              .id = span->start,
                              .label = g_utf8_make_valid (effect->name, -1) },
                span->start,
                actor->death != MUSTER_NEVER ? MIN (span->end, actor->death) : span->end);
  }
}

/* A step's bar starts once the producer has finished the one before it. */
static void
add_steps (const MusterMarking *self, const MusterScriptActor *actor)
{
  gint64 free_at = 0;

  for (guint i = 0; i < self->play->steps->len; i++) {
    const MusterOpeningStep *step = &g_array_index (self->play->steps, MusterOpeningStep, i);
    const gint64 end = step->finished != MUSTER_NEVER ? step->finished : MUSTER_FAR_FUTURE;

    if (muster_play_get_actor (self->play, step->actor) != actor || free_at == MUSTER_FAR_FUTURE)
      continue;
    add_span (
      self,
      (MusterMark){ .kind = MUSTER_MARK_ACTIVE,
                    .id = i,
                    .label = g_utf8_make_valid (
                      muster_catalog_get_item (self->play->catalog, step->item)->name, -1) },
      MIN (MAX (step->ordered, free_at), end), end);
    free_at = MAX (free_at, end);
  }
}

void
muster_lane_list_marks (const MusterLane *self, const MusterPlay *play, const MusterPlayArt *art,
                        MusterTimeSpan span, GArray *marks)
{
  const MusterMarking marking = { .play = play, .art = art, .marks = marks, .span = span };
  const MusterSkillTiming *timing = &play->skill->timing;

  switch (self->kind) {
  case MUSTER_LANE_CYCLE:
    muster_marking_add_cycles (&marking, timing->cycle, FALSE);
    break;
  case MUSTER_LANE_ANIMATION:
    muster_marking_add_cycles (
      &marking, timing->skill.is_progress_bound ? MAX (play->end, 1) : timing->animation,
      timing->skill.type == MUSTER_SKILL_DIE);
    break;
  case MUSTER_LANE_HITS:
  case MUSTER_LANE_SOUNDS:
    muster_marking_add_events (&marking, self->kind == MUSTER_LANE_SOUNDS);
    break;
  case MUSTER_LANE_ENERGY:
    add_levels (&marking, self->actor->ep, timing->energy.maximum);
    break;
  case MUSTER_LANE_PROGRESS:
    add_levels (&marking, self->actor->work, 1);
    break;
  case MUSTER_LANE_HIT_POINTS:
    add_levels (&marking, self->actor->hp, find_largest (self->actor->max_hp));
    break;
  case MUSTER_LANE_PARTICLES:
    muster_marking_add_bursts (&marking, self->particles);
    break;
  case MUSTER_LANE_ACTOR:
    add_actor (&marking, self->actor);
    break;
  case MUSTER_LANE_TALLY:
    add_levels (&marking, self->tally->samples, find_largest (self->tally->samples));
    break;
  case MUSTER_LANE_PRODUCER:
    add_steps (&marking, self->actor);
    break;
  case MUSTER_LANE_EFFECT:
  default:
    add_effect (&marking, self->actor, self->effect);
  }
}
