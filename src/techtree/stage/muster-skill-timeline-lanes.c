/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The lanes and marks of a skill's timeline. */

#include "muster-skill-timeline-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "muster-describe.h"

typedef enum {
  LANE_CYCLE,
  LANE_ANIMATION,
  LANE_HITS,
  LANE_SOUNDS,
  LANE_ENERGY,
  LANE_PROGRESS,
  N_LANES /* after these comes a lane for each of the skill's particle files */
} Lane;

typedef enum {
  GRIP_START,
  GRIP_END
} Grip;

/* The span of time that marks are wanted for, and the array that receives them. */
typedef struct {
  GArray *marks;
  MusterTimeSpan span;
} Window;

static gboolean
has_lane (const MusterSkillTimeline *self, Lane lane)
{
  if (self->timing.skill.events == NULL)
    return FALSE;
  for (guint i = 0; lane == LANE_HITS && i < self->timing.skill.events->len; i++) {
    if (g_array_index (self->timing.skill.events, MusterEvent, i).kind != MUSTER_EVENT_SOUND)
      return TRUE;
  }
  return lane != LANE_HITS && (lane != LANE_ENERGY || self->timing.energy.cost != 0) &&
         (lane != LANE_PROGRESS || self->job_frames > 0);
}

static guint
count_fixed_lanes (const MusterSkillTimeline *self)
{
  guint count = 0;

  for (Lane lane = 0; lane < N_LANES; lane++)
    count += has_lane (self, lane);
  return count;
}

/* Returns: (transfer none) (nullable) */
static const MusterSkillEffect *
effect_at (const MusterSkillTimeline *self, guint position)
{
  const guint first = count_fixed_lanes (self);

  return self->effects != NULL && position >= first && position - first < self->effects->len
           ? &g_array_index (self->effects, MusterSkillEffect, position - first)
           : NULL;
}

/* Returns the lane that is shown at @position. Lanes that would be empty are not shown. */
static Lane
lane_at (const MusterSkillTimeline *self, guint position)
{
  Lane lane = 0;

  while (lane < N_LANES && (!has_lane (self, lane) || position-- > 0))
    lane++;
  return lane;
}

/* Takes ownership of the mark's label and peaks. */
static void
add_mark (const Window *window, MusterMark mark)
{
  muster_marks_add (window->marks, mark, window->span);
}

static void
add_cycles (const MusterSkillTimeline *self, const Window *window, gint64 period, gboolean once)
{
  gint64 idle_since = 0;

  for (guint i = 0; i <= self->trace.runs->len; i++) {
    const MusterRun run = i < self->trace.runs->len ? g_array_index (self->trace.runs, MusterRun, i)
                                                    : (MusterRun){ self->n_frames, self->n_frames };
    const gint64 step = period > 0 ? period : MAX (run.end - run.start, 1);
    const gint64 skipped =
      MAX ((gint64) (window->span.start * MUSTER_FRAMES_PER_SECOND) - run.start, 0) / step * step;

    if (run.start > idle_since)
      add_mark (window, (MusterMark){ .kind = MUSTER_MARK_BLOCKED,
                                      .start = muster_frames_to_seconds (idle_since),
                                      .end = muster_frames_to_seconds (run.start),
                                      .label = g_strdup (_ ("Out of energy")) });
    for (gint64 frame = run.start + skipped;
         frame < run.end && muster_frames_to_seconds (frame) <= window->span.end &&
         !(once && frame > run.start);
         frame += step)
      add_mark (window, (MusterMark){ .kind = MUSTER_MARK_ACTIVE,
                                      .start = muster_frames_to_seconds (frame),
                                      .end = muster_frames_to_seconds (MIN (frame + step, run.end)),
                                      .label = period > 0 ? muster_format_seconds (period)
                                                          : g_strdup (_ ("never ends")) });
    idle_since = run.end;
  }
}

static void
add_events (MusterSkillTimeline *self, const Window *window, gboolean sounds)
{
  for (guint e = 0; e < self->timing.skill.events->len; e++) {
    const MusterEvent *event = &g_array_index (self->timing.skill.events, MusterEvent, e);
    g_autoptr (GArray) frames = NULL;

    if ((event->kind == MUSTER_EVENT_SOUND) != sounds)
      continue;
    frames = muster_skill_timeline_list_frames (self, e);
    /* An event that never fires still gets a mark, so that it can be dragged back into the
     * cycle. */
    if (event->frame == MUSTER_NEVER) {
      const double at =
        muster_frames_to_seconds (CLAMP (self->timing.animation, 0, self->n_frames));

      add_mark (window,
                (MusterMark){ .kind = MUSTER_MARK_CUE,
                              .start = at,
                              .end = at,
                              .label = g_strdup_printf (
                                "%s: %s", muster_event_get_label (event->kind), _ ("never")),
                              .id = e,
                              .movable = TRUE });
    }
    for (guint i = 0; i < frames->len; i++) {
      const gint64 frame = g_array_index (frames, gint64, i);
      const MusterSound *sound = muster_sounds_pick (g_ptr_array_index (self->sounds, e), i);

      add_mark (window, (MusterMark){ .kind = sound != NULL ? MUSTER_MARK_WAVE : MUSTER_MARK_EVENT,
                                      .start = muster_frames_to_seconds (frame),
                                      .end = muster_frames_to_seconds (frame) +
                                             (sound != NULL ? sound->duration : 0),
                                      .label = g_strdup (muster_event_get_label (event->kind)),
                                      .id = (frame - event->frame) << 16 | e,
                                      .movable = TRUE,
                                      .peaks = sound != NULL ? g_bytes_ref (sound->peaks) : NULL });
    }
  }
}

static void
add_flights (MusterSkillTimeline *self, const Window *window)
{
  for (guint e = 0; e < self->shots->len; e++) {
    const MusterShot *shot = &g_array_index (self->shots, MusterShot, e);
    g_autoptr (GArray) frames = muster_skill_timeline_list_frames (self, e);

    for (guint i = 0; i < frames->len; i++)
      muster_shot_add_marks (
        shot, window->marks, g_array_index (frames, gint64, i),
        i + 1 < frames->len ? g_array_index (frames, gint64, i + 1) : self->n_frames, window->span);
  }
}

static void
add_impact_sounds (MusterSkillTimeline *self, const Window *window)
{
  for (guint e = 0; e < self->shots->len; e++) {
    const MusterShot *shot = &g_array_index (self->shots, MusterShot, e);
    g_autoptr (GArray) frames = muster_skill_timeline_list_frames (self, e);

    for (guint i = 0;
         i < frames->len && shot->sounds != NULL && shot->flight.frames != MUSTER_NEVER; i++) {
      const gint64 frame = g_array_index (frames, gint64, i) + shot->flight.frames;
      const MusterSound *sound = muster_sounds_pick (shot->sounds, i);

      if (sound != NULL)
        add_mark (window, (MusterMark){ .kind = MUSTER_MARK_WAVE,
                                        .start = muster_frames_to_seconds (frame),
                                        .end = muster_frames_to_seconds (frame) + sound->duration,
                                        .label = g_strdup (_ ("Impact Sound")),
                                        .id = -frame - 1,
                                        .peaks = g_bytes_ref (sound->peaks) });
    }
  }
}

static void
add_grip (const Window *window, const MusterBurst *burst, Grip grip, gint64 frame)
{
  add_mark (window, (MusterMark){ .kind = MUSTER_MARK_EVENT,
                                  .start = muster_frames_to_seconds (frame),
                                  .end = muster_frames_to_seconds (frame),
                                  .label = g_strdup (grip == GRIP_START ? _ ("Start") : _ ("End")),
                                  .id = burst->cycle << 16 | grip,
                                  .movable = TRUE });
}

/* Adds a mark for each burst, with grips to drag its start and end. A burst that outlasts its
 * animation cycle has its end grip at the end of the cycle, from where it can be dragged
 * earlier. */
static void
add_bursts (const MusterSkillTimeline *self, const Window *window, const MusterSkillEffect *effect)
{
  const gboolean has_grips = effect->number > 0 && self->timing.animation > 0;

  for (guint i = 0; i < effect->bursts->len; i++) {
    const MusterBurst *burst = &g_array_index (effect->bursts, MusterBurst, i);

    add_mark (window, (MusterMark){ .kind = MUSTER_MARK_ACTIVE,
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
    add_grip (window, burst, GRIP_START, burst->start);
    add_grip (window, burst, GRIP_END, MIN (burst->end, burst->cycle + self->timing.animation));
  }
}

static double
get_duration (MusterTimelineModel *timeline_model)
{
  return muster_frames_to_seconds (MUSTER_SKILL_TIMELINE (timeline_model)->n_frames);
}

/* Returns the span to show at first: at least two cycles of a skill that repeats, or else all. */
static double
get_opening_span (MusterTimelineModel *timeline_model)
{
  const MusterSkillTimeline *self = MUSTER_SKILL_TIMELINE (timeline_model);
  const MusterSkillTiming *timing = &self->timing;
  const gint64 cycle = MAX (timing->animation, timing->cycle);

  if (cycle <= 0 || timing->skill.type == MUSTER_SKILL_DIE || timing->skill.is_progress_bound)
    return muster_frames_to_seconds (self->n_frames);
  return muster_frames_to_seconds (
    MIN (MAX (2 * cycle, muster_skill_timeline_find_last_impact (self) * 5 / 4), self->n_frames));
}

static gboolean
has_movable_marks (MusterTimelineModel *timeline_model)
{
  const MusterSkillTimeline *self = MUSTER_SKILL_TIMELINE (timeline_model);
  const MusterSkillEffect *effect = effect_at (self, count_fixed_lanes (self));

  return self->timing.skill.events != NULL &&
         (self->timing.skill.events->len > 0 || (effect != NULL && effect->number > 0));
}

static guint
get_n_lanes (MusterTimelineModel *timeline_model)
{
  const MusterSkillTimeline *self = MUSTER_SKILL_TIMELINE (timeline_model);

  return count_fixed_lanes (self) + (self->effects != NULL ? self->effects->len : 0);
}

static char *
dup_lane_label (MusterTimelineModel *timeline_model, guint lane)
{
  static const char *const labels[N_LANES + 1] = { N_ ("Skill Cycle"), N_ ("Animation Cycle"),
                                                   N_ ("Hits"),        N_ ("Sounds"),
                                                   N_ ("Energy"),      N_ ("Progress"),
                                                   N_ ("Skill") };

  const MusterSkillTimeline *self = MUSTER_SKILL_TIMELINE (timeline_model);

  return g_strdup (effect_at (self, lane) != NULL ? effect_at (self, lane)->name
                                                  : _ (labels[lane_at (self, lane)]));
}

static void
list_marks (MusterTimelineModel *timeline_model, guint position, double start, double end,
            GArray *marks)
{
  MusterSkillTimeline *self = MUSTER_SKILL_TIMELINE (timeline_model);
  const Window window = { .marks = marks, .span = { start, end } };
  const Lane lane = lane_at (self, position);

  if (lane == LANE_HITS)
    add_flights (self, &window);
  else if (lane == LANE_SOUNDS)
    add_impact_sounds (self, &window);

  if (effect_at (self, position) != NULL)
    add_bursts (self, &window, effect_at (self, position));
  else if (lane == LANE_CYCLE)
    add_cycles (self, &window, self->timing.cycle, FALSE);
  else if (lane == LANE_ANIMATION)
    add_cycles (self, &window,
                self->timing.skill.is_progress_bound ? self->n_frames : self->timing.animation,
                self->timing.skill.type == MUSTER_SKILL_DIE);
  else if (lane == LANE_HITS || lane == LANE_SOUNDS)
    add_events (self, &window, lane == LANE_SOUNDS);
  else if (lane == LANE_ENERGY)
    muster_marks_add_levels (marks,
                             (MusterLevels){ .values = self->trace.energy,
                                             .maximum = self->timing.energy.maximum,
                                             .step = muster_frames_to_seconds (1) },
                             window.span);
  else if (lane == LANE_PROGRESS)
    add_mark (&window, (MusterMark){ .kind = MUSTER_MARK_LEVEL,
                                     .start = 0,
                                     .end = muster_frames_to_seconds (self->job_frames),
                                     .label = g_utf8_make_valid (self->job, -1),
                                     .to = 1 });
}

static void
move_event (MusterSkillTimeline *self, const MusterNode *skill, guint position, gint64 frame)
{
  const MusterEvent event = g_array_index (self->timing.skill.events, MusterEvent, position);
  g_autofree char *value = frame != event.frame
                             ? muster_timing_dup_start_time (
                                 self->timing.unit.engine, self->timing.skill.anim_speed,
                                 frame * MUSTER_NO_STRETCH /
                                   muster_skill_values_get_animation_stretch (&self->timing.skill),
                                 event.trigger)
                             : NULL;

  if (value != NULL)
    muster_model_set (muster_element_get_model (self->skill), skill, event.key, value, NULL);
}

static void
move_grip (MusterSkillTimeline *self, const MusterSkillEffect *effect, Grip grip, gint64 frame)
{
  g_autofree char *start_key =
    g_strdup_printf ("particles/particle-file[%u]/@start-time", effect->number);
  g_autofree char *end_key =
    g_strdup_printf ("particles/particle-file[%u]/@end-time", effect->number);
  g_autofree char *soonest = muster_timing_dup_particle_time (self->timing.skill.anim_speed, 2);
  g_autofree char *time = muster_timing_dup_particle_time (self->timing.skill.anim_speed, frame);

  MusterModel *unit = muster_element_get_model (self->skill);
  MusterHistory *history = muster_document_get_history (muster_model_get_document (unit));
  const gboolean runs_on = grip == GRIP_END && frame >= self->timing.animation;
  /* With a start time of 0, the engine would not restart the system in the next cycle. */
  const gboolean needs_start =
    grip == GRIP_END && !runs_on && g_array_index (effect->bursts, MusterBurst, 0).start == 0;

  muster_history_begin (history, NULL);
  if (needs_start)
    muster_model_set (unit, muster_element_get_node (self->skill), start_key, soonest, NULL);
  muster_model_set (unit, muster_element_get_node (self->skill),
                    grip == GRIP_START ? start_key : end_key, runs_on ? "1" : time, NULL);
  muster_history_end (history);
}

/* A mark's id holds the event or the grip, and the frame on which its animation cycle starts. */
static void
move (MusterTimelineModel *timeline_model, guint lane, const MusterMark *mark, double start)
{
  MusterSkillTimeline *self = MUSTER_SKILL_TIMELINE (timeline_model);
  const MusterNode *skill = self->skill != NULL ? muster_element_get_node (self->skill) : NULL;
  const gint64 frame = llround (start * MUSTER_FRAMES_PER_SECOND) - (mark->id >> 16);
  const guint which = mark->id & 0xffff;

  if (skill != NULL && effect_at (self, lane) != NULL)
    move_grip (self, effect_at (self, lane), which, frame);
  else if (skill != NULL && which < self->timing.skill.events->len)
    move_event (self, skill, which, frame);
}

void
muster_skill_timeline_install_lanes (MusterTimelineModelClass *klass)
{
  klass->get_duration = get_duration;
  klass->get_opening_span = get_opening_span;
  klass->has_movable_marks = has_movable_marks;
  klass->get_n_lanes = get_n_lanes;
  klass->dup_lane_label = dup_lane_label;
  klass->list_marks = list_marks;
  klass->move = move;
}
