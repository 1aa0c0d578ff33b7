/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-skill-marks.h"

#include <glib/gi18n.h>

#include "muster-describe.h"

/* A mark's id has the start of its animation cycle above these bits, and its event or grip in
 * them. */
#define ID_BITS 16

typedef enum {
  GRIP_START,
  GRIP_END
} Grip;

typedef struct {
  const MusterMarking *marking;
  guint event, repetition;
} EventVisit;

/* Takes ownership of the mark's label and peaks. */
static void
add_mark (const MusterMarking *self, MusterMark mark)
{
  muster_marks_add (self->marks, mark, self->span);
}

static const GArray *
get_runs (const MusterMarking *self)
{
  return muster_play_get_actor (self->play, 0)->runs;
}

static void
add_event (gint64 frame, gpointer data)
{
  EventVisit *visit = data;
  const MusterMarking *self = visit->marking;
  const MusterEvent *event =
    &g_array_index (self->play->skill->timing.skill.events, MusterEvent, visit->event);
  const MusterSound *sound = muster_sounds_pick (
    g_ptr_array_index (muster_play_art_get (self->art, self->play->skill)->sounds, visit->event),
    visit->repetition++);
  const double start = muster_frames_to_seconds (frame),
               end = start + (sound != NULL ? sound->duration : 0);

  if (end >= self->span.start)
    add_mark (self, (MusterMark){ .kind = sound != NULL ? MUSTER_MARK_WAVE : MUSTER_MARK_EVENT,
                                  .start = start,
                                  .end = end,
                                  .label = g_strdup (muster_event_get_label (event->kind)),
                                  .id = MAX (frame - event->frame, 0) << ID_BITS | visit->event,
                                  .movable = TRUE,
                                  .peaks = sound != NULL ? g_bytes_ref (sound->peaks) : NULL });
}

/* An event that never fires still gets a mark, so that it can be dragged back into the cycle. */
static void
add_missed_event (const MusterMarking *self, guint position, const MusterEvent *event)
{
  const double at = muster_frames_to_seconds (
    CLAMP (self->play->skill->timing.animation, 0, self->play->script->n_frames));

  add_mark (self, (MusterMark){ .kind = MUSTER_MARK_CUE,
                                .start = at,
                                .end = at,
                                .label = g_strdup_printf (
                                  "%s: %s", muster_event_get_label (event->kind), _ ("never")),
                                .id = position,
                                .movable = TRUE });
}

static void
add_impact_sounds (const MusterMarking *self)
{
  for (guint i = 0; i < self->art->cues->len; i++) {
    const MusterSoundCue *cue = &g_array_index (self->art->cues, MusterSoundCue, i);
    const MusterSound *sound =
      cue->is_impact ? muster_sounds_pick (cue->files, cue->repetition) : NULL;

    if (sound != NULL)
      add_mark (self, (MusterMark){ .kind = MUSTER_MARK_WAVE,
                                    .start = muster_frames_to_seconds (cue->frame),
                                    .end = muster_frames_to_seconds (cue->frame) + sound->duration,
                                    .label = g_strdup (_ ("Impact Sound")),
                                    .id = -cue->frame - 1,
                                    .peaks = g_bytes_ref (sound->peaks) });
  }
}

static void
add_grip (const MusterMarking *self, const MusterBurst *burst, Grip grip, gint64 frame)
{
  add_mark (self, (MusterMark){ .kind = MUSTER_MARK_EVENT,
                                .start = muster_frames_to_seconds (frame),
                                .end = muster_frames_to_seconds (frame),
                                .label = g_strdup (grip == GRIP_START ? _ ("Start") : _ ("End")),
                                .id = burst->cycle << ID_BITS | grip,
                                .movable = TRUE });
}

void
muster_marking_add_cycles (const MusterMarking *self, gint64 period, gboolean once)
{
  for (guint i = 0; i < get_runs (self)->len; i++) {
    const MusterSkillRun *run = &g_array_index (get_runs (self), MusterSkillRun, i);
    const gint64 end = MIN (run->end, self->play->script->n_frames),
                 step = period > 0 ? period : MAX (end - run->start, 1);
    const gint64 skipped =
      MAX ((gint64) (self->span.start * MUSTER_FRAMES_PER_SECOND) - run->start, 0) / step * step;

    if (run->pause == MUSTER_PAUSE_ENERGY)
      add_mark (self, (MusterMark){ .kind = MUSTER_MARK_BLOCKED,
                                    .start = muster_frames_to_seconds (run->start),
                                    .end = muster_frames_to_seconds (end),
                                    .label = g_strdup (_ ("Out of energy")) });
    else if (run->skill == self->play->skill)
      for (gint64 frame = run->start + skipped;
           frame < end && muster_frames_to_seconds (frame) <= self->span.end &&
           !(once && frame > run->start);
           frame += step)
        add_mark (self, (MusterMark){ .kind = MUSTER_MARK_ACTIVE,
                                      .start = muster_frames_to_seconds (frame),
                                      .end = muster_frames_to_seconds (MIN (frame + step, end)),
                                      .label = period > 0 ? muster_format_seconds (period)
                                                          : g_strdup (_ ("never ends")) });
  }
}

void
muster_marking_add_events (const MusterMarking *self, gboolean sounds)
{
  const GArray *events = self->play->skill->timing.skill.events,
               *strikes = muster_play_get_actor (self->play, 0)->strikes;
  const gint64 end =
    MIN ((gint64) muster_time_to_frame (self->span.end), self->play->script->n_frames);

  if (sounds)
    add_impact_sounds (self);
  for (guint i = 0; !sounds && i < muster_count_started (strikes, (double) end); i++)
    muster_strike_add_flight_marks (&g_array_index (strikes, MusterStrike, i), self->marks,
                                    self->span);
  for (guint e = 0; e < events->len; e++) {
    const MusterEvent *event = &g_array_index (events, MusterEvent, e);
    EventVisit visit = { .marking = self, .event = e };

    if ((event->kind == MUSTER_EVENT_SOUND) != sounds)
      continue;
    if (event->frame == MUSTER_NEVER)
      add_missed_event (self, e, event);
    for (guint i = 0; i < get_runs (self)->len; i++) {
      const MusterSkillRun *run = &g_array_index (get_runs (self), MusterSkillRun, i);

      if (run->skill == self->play->skill)
        muster_skill_run_visit_event (run, e, end, add_event, &visit);
    }
  }
}

/* A burst that outlasts its animation cycle has its end grip at the end of the cycle, from where it
 * can be dragged earlier. */
void
muster_marking_add_bursts (const MusterMarking *self, const MusterSkillEffect *effect)
{
  const gboolean has_grips = effect->number > 0 && self->play->skill->timing.animation > 0;

  for (guint i = 0; i < effect->bursts->len; i++) {
    const MusterBurst *burst = &g_array_index (effect->bursts, MusterBurst, i);

    add_mark (self, (MusterMark){ .kind = MUSTER_MARK_ACTIVE,
                                  .start = muster_frames_to_seconds (burst->start),
                                  .end = muster_frames_to_seconds (burst->end),
                                  .id = burst->start,
                                  .stretches = TRUE });
  }
  for (guint i = 0; i < effect->bursts->len && has_grips; i++) {
    const MusterBurst *burst = &g_array_index (effect->bursts, MusterBurst, i);

    const MusterBurst *first = &g_array_index (effect->bursts, MusterBurst, 0);

    /* A burst that a skill cycle restarted is not where its times put it, so it gets no grips. */
    if (burst->start - burst->cycle != first->start - first->cycle)
      continue;
    add_grip (self, burst, GRIP_START, burst->start);
    add_grip (self, burst, GRIP_END,
              MIN (burst->end, burst->cycle + self->play->skill->timing.animation));
  }
}

static void
move_event (MusterElement *skill, const MusterSkillTiming *timing, guint position, gint64 frame)
{
  const MusterEvent event = g_array_index (timing->skill.events, MusterEvent, position);
  g_autofree char *value =
    frame != event.frame
      ? muster_timing_dup_start_time (timing->unit.engine, timing->skill.anim_speed,
                                      frame * MUSTER_NO_STRETCH /
                                        muster_skill_values_get_animation_stretch (&timing->skill),
                                      event.trigger)
      : NULL;

  if (value != NULL)
    muster_model_set (muster_element_get_model (skill), muster_element_get_node (skill), event.key,
                      value, NULL);
}

static void
move_grip (MusterElement *skill, const MusterSkillTiming *timing, const MusterSkillEffect *effect,
           Grip grip, gint64 frame)
{
  g_autofree char *start_key =
    g_strdup_printf ("particles/particle-file[%u]/@start-time", effect->number);
  g_autofree char *end_key =
    g_strdup_printf ("particles/particle-file[%u]/@end-time", effect->number);
  g_autofree char *soonest = muster_timing_dup_particle_time (timing->skill.anim_speed, 2);
  g_autofree char *time = muster_timing_dup_particle_time (timing->skill.anim_speed, frame);

  MusterModel *unit = muster_element_get_model (skill);
  MusterHistory *history = muster_document_get_history (muster_model_get_document (unit));
  const gboolean runs_on = grip == GRIP_END && frame >= timing->animation;
  /* With a start time of 0, the engine would not restart the system in the next cycle. */
  const gboolean needs_start =
    grip == GRIP_END && !runs_on && g_array_index (effect->bursts, MusterBurst, 0).start == 0;

  muster_history_begin (history, NULL);
  if (needs_start)
    muster_model_set (unit, muster_element_get_node (skill), start_key, soonest, NULL);
  muster_model_set (unit, muster_element_get_node (skill), grip == GRIP_START ? start_key : end_key,
                    runs_on ? "1" : time, NULL);
  muster_history_end (history);
}

void
muster_skill_move_mark (MusterElement *skill, const MusterPlay *play,
                        const MusterSkillEffect *effect, const MusterMark *mark, gint64 frame)
{
  const guint part = (guint) (mark->id & ((1 << ID_BITS) - 1));

  frame -= mark->id >> ID_BITS;
  if (effect != NULL)
    move_grip (skill, &play->skill->timing, effect, (Grip) part, frame);
  else if (part < play->skill->timing.skill.events->len)
    move_event (skill, &play->skill->timing, part, frame);
}
