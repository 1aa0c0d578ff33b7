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
  N_LANES
} Lane;

/* The stretch that marks are wanted for. */
typedef struct {
  GArray *marks;
  double start, end;
} Window;

static double
to_seconds (gint64 frames)
{
  return (double) frames / MUSTER_FRAMES_PER_SECOND;
}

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

/* Lanes that would be empty are left out. */
static Lane
lane_at (const MusterSkillTimeline *self, guint position)
{
  Lane lane = 0;

  while (lane < N_LANES && (!has_lane (self, lane) || position-- > 0))
    lane++;
  return lane;
}

/* Takes the mark's label and peaks. */
static void
add_mark (const Window *window, MusterMark mark)
{
  if (mark.end >= window->start && mark.start <= window->end) {
    g_array_append_val (window->marks, mark);
    return;
  }
  g_free (mark.label);
  g_clear_pointer (&mark.peaks, g_bytes_unref);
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
      MAX ((gint64) (window->start * MUSTER_FRAMES_PER_SECOND) - run.start, 0) / step * step;

    if (run.start > idle_since)
      add_mark (window, (MusterMark){ .kind = MUSTER_MARK_BLOCKED,
                                      .start = to_seconds (idle_since),
                                      .end = to_seconds (run.start),
                                      .label = g_strdup (_ ("Out of energy")) });
    for (gint64 frame = run.start + skipped;
         frame < run.end && to_seconds (frame) <= window->end && !(once && frame > run.start);
         frame += step)
      add_mark (window, (MusterMark){ .kind = MUSTER_MARK_ACTIVE,
                                      .start = to_seconds (frame),
                                      .end = to_seconds (MIN (frame + step, run.end)),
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
    /* One that never fires can still be dragged back into the cycle. */
    if (event->frame == MUSTER_NEVER) {
      const double at = to_seconds (CLAMP (self->timing.animation, 0, self->n_frames));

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
      const MusterSound *sound =
        muster_asset_get_sound (muster_skill_timeline_get_sound (self, e, i));

      add_mark (window,
                (MusterMark){ .kind = sound != NULL ? MUSTER_MARK_WAVE : MUSTER_MARK_EVENT,
                              .start = to_seconds (frame),
                              .end = to_seconds (frame) + (sound != NULL ? sound->duration : 0),
                              .label = g_strdup (muster_event_get_label (event->kind)),
                              .id = (frame - event->frame) << 16 | e,
                              .movable = TRUE,
                              .peaks = sound != NULL ? g_bytes_ref (sound->peaks) : NULL });
    }
  }
}

static void
add_energy (const MusterSkillTimeline *self, const Window *window)
{
  const GArray *levels = self->trace.energy;

  for (guint start = 0, end = 1; start < levels->len; start = end++) {
    const int level = g_array_index (levels, int, start);
    const double height = CLAMP ((double) level / MAX (self->timing.energy.maximum, 1), 0, 1);

    while (end < levels->len && g_array_index (levels, int, end) == level)
      end++;
    add_mark (window, (MusterMark){ .kind = MUSTER_MARK_LEVEL,
                                    .start = to_seconds (start),
                                    .end = to_seconds (end),
                                    .label = g_strdup_printf ("%d", level),
                                    .from = height,
                                    .to = height });
  }
}

static double
get_duration (MusterTimelineModel *timeline_model)
{
  return to_seconds (MUSTER_SKILL_TIMELINE (timeline_model)->n_frames);
}

/* Two cycles of what repeats, and all of what does not. */
static double
get_opening_span (MusterTimelineModel *timeline_model)
{
  const MusterSkillTimeline *self = MUSTER_SKILL_TIMELINE (timeline_model);
  const MusterSkillTiming *timing = &self->timing;
  const gint64 cycle = MAX (timing->animation, timing->cycle);

  if (cycle <= 0 || timing->skill.type == MUSTER_SKILL_DIE || timing->skill.is_progress_bound)
    return to_seconds (self->n_frames);
  return to_seconds (MIN (2 * cycle, self->n_frames));
}

static gboolean
has_movable_marks (MusterTimelineModel *timeline_model)
{
  const GArray *events = MUSTER_SKILL_TIMELINE (timeline_model)->timing.skill.events;

  return events != NULL && events->len > 0;
}

static guint
get_n_lanes (MusterTimelineModel *timeline_model)
{
  guint count = 0;

  for (Lane lane = 0; lane < N_LANES; lane++)
    count += has_lane (MUSTER_SKILL_TIMELINE (timeline_model), lane);
  return count;
}

static char *
dup_lane_label (MusterTimelineModel *timeline_model, guint lane)
{
  static const char *const labels[N_LANES + 1] = { N_ ("Skill Cycle"), N_ ("Animation Cycle"),
                                                   N_ ("Hits"),        N_ ("Sounds"),
                                                   N_ ("Energy"),      N_ ("Progress"),
                                                   N_ ("Skill") };

  return g_strdup (_ (labels[lane_at (MUSTER_SKILL_TIMELINE (timeline_model), lane)]));
}

static void
list_marks (MusterTimelineModel *timeline_model, guint position, double start, double end,
            GArray *marks)
{
  MusterSkillTimeline *self = MUSTER_SKILL_TIMELINE (timeline_model);
  const Window window = { .marks = marks, .start = start, .end = end };
  const Lane lane = lane_at (self, position);

  if (lane == LANE_CYCLE)
    add_cycles (self, &window, self->timing.cycle, FALSE);
  else if (lane == LANE_ANIMATION)
    add_cycles (self, &window,
                self->timing.skill.is_progress_bound ? self->n_frames : self->timing.animation,
                self->timing.skill.type == MUSTER_SKILL_DIE);
  else if (lane == LANE_HITS || lane == LANE_SOUNDS)
    add_events (self, &window, lane == LANE_SOUNDS);
  else if (lane == LANE_ENERGY)
    add_energy (self, &window);
  else if (lane == LANE_PROGRESS)
    add_mark (&window, (MusterMark){ .kind = MUSTER_MARK_LEVEL,
                                     .start = 0,
                                     .end = to_seconds (self->job_frames),
                                     .label = g_utf8_make_valid (self->job, -1),
                                     .to = 1 });
}

/* A mark's id holds the event, and the frame on which its animation cycle starts. */
static void
move (MusterTimelineModel *timeline_model, guint lane, const MusterMark *mark, double start)
{
  MusterSkillTimeline *self = MUSTER_SKILL_TIMELINE (timeline_model);
  const MusterNode *skill = self->skill != NULL ? muster_element_get_node (self->skill) : NULL;
  const gint64 frame = llround (start * MUSTER_FRAMES_PER_SECOND) - (mark->id >> 16);
  g_autofree char *value = NULL;
  MusterEvent event;

  if (skill == NULL || (mark->id & 0xffff) >= self->timing.skill.events->len)
    return;
  event = g_array_index (self->timing.skill.events, MusterEvent, mark->id & 0xffff);
  value = frame != event.frame
            ? muster_timing_dup_start_time (self->timing.unit.engine, self->timing.skill.anim_speed,
                                            frame, event.trigger)
            : NULL;
  if (value != NULL)
    muster_model_set (muster_element_get_model (self->skill), skill, event.key, value, NULL);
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
  klass->frames_per_second = MUSTER_FRAMES_PER_SECOND;
}
