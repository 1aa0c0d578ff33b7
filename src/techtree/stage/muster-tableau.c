/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tableau.h"

#include <glib/gi18n.h>

/* For how many frames a hit or a sound is marked. */
#define FLASH_FRAMES 8
#define CORPSE_FRAMES 1000
/* The camera is framed on the first of an actor's shots only. */
#define MAX_FRAMED_SHOTS 8

struct _MusterTableau {
  const MusterPlay *play;
  const MusterPlayArt *art;
  GArray *actors, *rings;
  GString *tallies;
  MusterStageState framing; /* for the whole play, so that the camera stays still */
};

static gboolean
follows_walker (const MusterPlay *play)
{
  return play->kind == MUSTER_PLAYS_CLOSE_UP && play->skill->base.type == MUSTER_SKILL_MOVE;
}

static void
mark_events (const MusterSkillRun *run, double frame, MusterMoment *moment)
{
  const MusterSkillTiming *timing = &run->skill->timing;
  const gboolean repeats = timing->animation > 0 && timing->skill.type != MUSTER_SKILL_DIE;

  for (guint i = 0; i < timing->skill.events->len; i++) {
    const MusterEvent *event = &g_array_index (timing->skill.events, MusterEvent, i);
    const double since = frame - (double) muster_skill_run_scale (run, event->frame);

    if (event->frame == MUSTER_NEVER || since < 0 ||
        (repeats ? fmod (since, (double) muster_skill_run_scale (run, timing->animation))
                 : since) >= FLASH_FRAMES)
      continue;
    if (event->kind == MUSTER_EVENT_SOUND)
      moment->sounding = TRUE;
    else
      moment->event = event;
  }
}

/* Work is credited a cycle at a time, but shown growing evenly. */
static double
get_work (const GArray *samples, double frame)
{
  const guint count = MAX (muster_count_started (samples, frame), 1);
  const MusterSample *last = &g_array_index (samples, MusterSample, count - 1);
  const double next = count < samples->len ? (last[1].value < 0 ? 1 : last[1].value) : last->value;

  if (last->value < 0 || count == samples->len || next < last->value)
    return last->value;
  return last->value + (next - last->value) * MAX (frame - (double) last->frame, 0) /
                         (double) (last[1].frame - last->frame);
}

static MusterMoment
get_moment (const MusterTableau *self, const MusterScriptActor *actor, const MusterSkillRun *run,
            double frame)
{
  const gboolean is_bound = run->skill->base.is_progress_bound;
  const double elapsed = frame - (double) run->start;
  MusterAnimation animation = muster_play_art_get (self->art, run->skill)->animation;
  MusterMoment moment;

  animation.stretch = run->stretch;
  moment = muster_animation_get_moment (&animation, is_bound ? 0 : elapsed,
                                        muster_samples_get (actor->hp, frame));
  moment.work = get_work (actor->work, frame);
  if (is_bound) {
    moment.mode = MUSTER_PLAY_ONCE;
    moment.progress =
      moment.work >= 0 ? moment.work : MIN (elapsed / (double) self->play->script->n_frames, 1);
  }
  mark_events (run, elapsed, &moment);
  return moment;
}

static gboolean
shows_hp (const MusterPlay *play, guint position)
{
  const MusterScriptActor *actor = muster_play_get_actor (play, (int) position);

  return play->kind != MUSTER_PLAYS_OPENING &&
         (play->kind == MUSTER_PLAYS_DUEL || actor->team != 0 ||
          ((int) position == play->counterpart && actor->hp->len > 1) || actor->max_hp->len > 1);
}

static MusterActor
show_actor (const MusterTableau *self, guint position, double frame)
{
  const MusterScriptActor *actor = muster_play_get_actor (self->play, (int) position);
  const MusterSkillRun *run = muster_script_actor_find_run (actor, frame);
  const MusterUnitType *type = run != NULL ? run->type : actor->type;
  const MusterBearing bearing = muster_track_locate (actor->track, frame);
  MusterActor shown = {
    .name = type->name,
    .unit = type->source,
    .team = actor->team,
    .is_present = run != NULL && run->skill != NULL &&
                  (actor->death == MUSTER_NEVER || frame < (double) (actor->death + CORPSE_FRAMES)),
    .is_deposit = type->is_deposit,
    .moment = { .alpha = 1, .work = -1 },
    .position = bearing.place,
    .heading = bearing.heading,
    .size = MAX (type->values.size, 0),
    .height = MAX (type->values.height, 0),
    .hp = (int) muster_samples_get (actor->hp, frame),
    .max_hp = (int) muster_samples_get (actor->max_hp, frame),
    .shows_hp = self->play->kind == MUSTER_PLAYS_BATTLE ? muster_samples_get (actor->hp, frame) > 0
                                                        : shows_hp (self->play, position),
  };

  if (shown.is_present)
    shown.moment = get_moment (self, actor, run, frame);
  return shown;
}

static void
add_ring (MusterTableau *self, MusterRingKind kind, MusterPoint center, double radius,
          double half_side)
{
  center.y = 0;
  if (radius > 0)
    g_array_append_vals (
      self->rings,
      &(MusterRing){ .kind = kind, .center = center, .radius = radius, .half_side = half_side }, 1);
}

/* Returns the middle of the actor's top left cell. */
static MusterPoint
get_corner (const MusterActor *actor)
{
  const double half = (MAX (actor->size, 1) - 1) / 2.0;

  return muster_point_subtract (actor->position, (MusterPoint){ .x = half, .z = half });
}

static void
add_auras (MusterTableau *self, const MusterActor *actor, const MusterSkillRun *run)
{
  const int boost = muster_play_art_get (self->art, run->skill)->boost_radius;

  add_ring (self, MUSTER_RING_BOOST, actor->position, boost, boost);
  for (guint i = 0; actor->hp > 0 && i < run->type->emanations->len; i++) {
    const int radius = ((const MusterEffectType *) run->type->emanations->pdata[i])->radius;

    add_ring (self, MUSTER_RING_BOOST, get_corner (actor), radius + 1.0, radius + 0.5);
  }
}

/* A ring of range encloses the cells in which a target is in range. */
static void
add_ranges (MusterTableau *self, const MusterActor *actors)
{
  const MusterSkillTiming *timing = &self->play->skill->timing;
  const MusterSkillValues *skill = &timing->skill;
  const double reach = timing->unit.size / 2.0 + skill->range;
  const gboolean is_megaglest = timing->unit.engine == MUSTER_ENGINE_MEGAGLEST;

  if (skill->type == MUSTER_SKILL_LOAD || skill->type == MUSTER_SKILL_UNLOAD)
    add_ring (self, MUSTER_RING_RANGE, actors[0].position,
              muster_carrier_get_range (&timing->unit, skill), INFINITY);
  if (skill->type != MUSTER_SKILL_ATTACK)
    return;
  add_ring (self, MUSTER_RING_RANGE, actors[0].position,
            is_megaglest ? skill->range + 2.0 : reach + 1.5, is_megaglest ? reach : reach + 1.5);
  if (skill->has_splash && self->play->kind != MUSTER_PLAYS_DUEL)
    add_ring (self, MUSTER_RING_SPLASH, get_corner (&actors[self->play->counterpart]),
              skill->splash_radius + 1.0, skill->splash_radius + 0.5);
}

static const char *
word_tallies (MusterTableau *self, double frame)
{
  g_string_truncate (self->tallies, 0);
  for (guint i = 0; i < self->play->tallies->len; i++) {
    const MusterTally *tally = &g_array_index (self->play->tallies, MusterTally, i);

    if (i > 0 && tally->side != tally[-1].side)
      g_string_append_printf (self->tallies, "\n%s", _ ("against"));
    g_string_append_printf (self->tallies, "%s%s: %.0f", i > 0 ? "\n" : "", tally->label,
                            muster_samples_get (tally->samples, frame));
  }
  return self->tallies->str;
}

static void
frame_shots (MusterTableau *self, const MusterScriptActor *actor)
{
  for (guint i = 0; i < MIN (actor->strikes->len, MAX_FRAMED_SHOTS); i++) {
    const MusterStrike *strike = &g_array_index (actor->strikes, MusterStrike, i);
    const MusterSkillArt *art = muster_play_art_get (self->art, strike->skill);
    const MusterFlight flight =
      art != NULL ? muster_shot_fly (&g_array_index (art->shots, MusterShot, strike->event), strike)
                  : (MusterFlight){ 0 };

    if (flight.frames > 0 && flight.trajectory.start == MUSTER_START_SELF)
      muster_stage_state_include (&self->framing,
                                  muster_flight_get_place (&flight, flight.frames / 2 + 1), 0.3);
  }
}

static void
frame_actor (MusterTableau *self, guint position)
{
  const MusterScriptActor *actor = muster_play_get_actor (self->play, (int) position);
  const MusterUnitType *framed = NULL;

  for (guint i = 0; i < actor->runs->len; i++) {
    const MusterSkillRun *run = &g_array_index (actor->runs, MusterSkillRun, i);

    if (run->skill != NULL && run->type != framed && run->start < self->play->script->n_frames) {
      const MusterActor shown = show_actor (self, position, (double) run->start);

      framed = run->type;
      muster_stage_state_include_actor (&self->framing, &shown, shown.moment.model);
    }
  }
  /* A battle is framed as it is lined up, since those who flee would take the camera far away. */
  for (guint i = 1; !follows_walker (self->play) && self->play->battle == NULL &&
                    i < muster_count_started (actor->track, (double) self->play->script->n_frames);
       i++)
    muster_stage_state_include (&self->framing, g_array_index (actor->track, MusterStep, i).to,
                                muster_unit_values_get_side (&actor->type->values) / 2.0);
  if (!muster_play_is_crowd (self->play))
    frame_shots (self, actor);
}

MusterTableau *
muster_tableau_new (const MusterPlay *play, const MusterPlayArt *art, const MusterEffects *effects)
{
  const GArray *emitters = muster_effects_get_emitters (effects);
  MusterTableau *self = g_new (MusterTableau, 1);

  *self =
    (MusterTableau){ .play = play,
                     .art = art,
                     .actors = g_array_new (FALSE, FALSE, sizeof (MusterActor)),
                     .rings = g_array_new (FALSE, FALSE, sizeof (MusterRing)),
                     .tallies = g_string_new (NULL),
                     .framing = { .low = MUSTER_EMPTY_BOX.min, .high = MUSTER_EMPTY_BOX.max } };
  for (guint i = 0; i < play->script->actors->len; i++)
    frame_actor (self, i);
  for (guint i = 0; play->kind == MUSTER_PLAYS_COMMAND && i < play->spots->len; i++) {
    const MusterSpot *spot = &g_array_index (play->spots, MusterSpot, i);

    muster_stage_state_include (&self->framing, muster_spot_get_middle (spot), spot->side / 2.0);
  }
  for (guint i = 0; i < emitters->len && play->script->actors->len == 1; i++) {
    MusterPoint top = muster_track_locate (muster_play_get_actor (play, 0)->track, 0).place;

    top.y += CLAMP (
      (muster_emitter_get_place (&g_array_index (emitters, MusterEmitter, i)).y - top.y) * 1.3, 0,
      12);
    muster_stage_state_include (&self->framing, top, 0);
  }
  if (self->framing.low.x > self->framing.high.x)
    muster_stage_state_include (&self->framing, MUSTER_UP, 1);
  self->framing.is_overview =
    muster_play_is_crowd (play) || (play->kind == MUSTER_PLAYS_COMMAND && play->spots->len > 1);
  return self;
}

void
muster_tableau_free (MusterTableau *self)
{
  g_array_unref (self->actors);
  g_array_unref (self->rings);
  g_string_free (self->tallies, TRUE);
  g_free (self);
}

MusterStageState
muster_tableau_get_state (MusterTableau *self, double frame)
{
  const MusterPlay *play = self->play;
  MusterStageState state = self->framing;

  g_array_set_size (self->actors, play->script->actors->len);
  g_array_set_size (self->rings, 0);
  for (guint i = 0; i < self->actors->len; i++) {
    MusterActor *actor = &g_array_index (self->actors, MusterActor, i);

    *actor = show_actor (self, i, frame);
    if (actor->is_present)
      add_auras (self, actor,
                 muster_script_actor_find_run (muster_play_get_actor (play, (int) i), frame));
  }
  state.actors = &g_array_index (self->actors, MusterActor, 0);
  state.n_actors = self->actors->len;
  add_ranges (self, state.actors);
  for (guint i = 0; state.is_overview && i < play->spots->len; i++) {
    const MusterSpot *spot = &g_array_index (play->spots, MusterSpot, i);

    add_ring (self, MUSTER_RING_SPOT, muster_spot_get_middle (spot), spot->side, spot->side / 2.0);
  }
  state.rings = (const MusterRing *) (gconstpointer) self->rings->data;
  state.n_rings = self->rings->len;
  state.tallies = play->tallies->len > 0 ? word_tallies (self, frame) : NULL;
  state.walked =
    muster_point_subtract (state.actors[0].position,
                           muster_track_locate (muster_play_get_actor (play, 0)->track, 0).place);
  if (follows_walker (play)) {
    state.low = muster_point_add (state.low, state.walked);
    state.high = muster_point_add (state.high, state.walked);
  }
  return state;
}
