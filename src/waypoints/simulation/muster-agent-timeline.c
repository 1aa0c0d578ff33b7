/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-agent-timeline.h"

#include <glib/gi18n.h>
#include <math.h>

#include "muster-error.h"
#include "muster-file-simulation.h"
#include "muster-timetable.h"

#define CUE_LANE 0

struct _MusterAgentTimeline {
  MusterTimelineModel parent_instance;

  MusterWaypointFile *file;
};

G_DEFINE_FINAL_TYPE (MusterAgentTimeline, muster_agent_timeline, MUSTER_TYPE_TIMELINE_MODEL)

static const MusterSimulation *
simulation_of (MusterTimelineModel *timeline_model)
{
  return muster_simulation_of_file (MUSTER_AGENT_TIMELINE (timeline_model)->file);
}

/* Some room after the end shows who stays blocked, and takes cues that are dragged there. */
static double
get_duration (MusterTimelineModel *timeline_model)
{
  const MusterSimulation *simulation = simulation_of (timeline_model);

  return MIN (ceil (MAX (simulation->end * 1.15, simulation->end + 3)), MAX (simulation->until, 1));
}

/* When the agent is back at the first waypoint that it reached; 0 if it never is. */
static double
get_lap_end (const MusterSimulation *simulation, guint agent)
{
  const GArray *visits = simulation->journeys[agent].visits;
  const guint count = simulation->geometry->paths[simulation->geometry->agents[agent].path].count;

  return visits->len > count ? g_array_index (visits, MusterVisit, count).arrive : 0;
}

/* The longest first lap, or all of a run that does not loop. */
static double
get_opening_span (MusterTimelineModel *timeline_model)
{
  const MusterSimulation *simulation = simulation_of (timeline_model);
  double lap = 0;

  for (guint i = 0; i < simulation->geometry->n_agents; i++)
    lap = MAX (lap, get_lap_end (simulation, i));
  return lap > 0 ? MIN (lap, get_duration (timeline_model)) : get_duration (timeline_model);
}

static gboolean
has_movable_marks (MusterTimelineModel *timeline_model)
{
  return simulation_of (timeline_model)->cues->len > 0;
}

static gboolean
get_lane_color (MusterTimelineModel *timeline_model, guint lane, MusterColor *color)
{
  if (lane == CUE_LANE)
    return FALSE;
  *color = muster_path_color (simulation_of (timeline_model)->geometry->agents[lane - 1].path);
  return TRUE;
}

static gboolean
get_selected_lane (MusterTimelineModel *timeline_model, guint *lane)
{
  MusterDocument *document =
    muster_waypoint_file_get_document (MUSTER_AGENT_TIMELINE (timeline_model)->file);
  const guint agent = muster_path_geometry_agent_of (simulation_of (timeline_model)->geometry,
                                                     muster_document_get_selected (document));

  if (agent == MUSTER_NONE)
    return FALSE;
  *lane = agent + 1;
  return TRUE;
}

static guint
get_n_lanes (MusterTimelineModel *timeline_model)
{
  return 1 + simulation_of (timeline_model)->geometry->n_agents;
}

static char *
dup_lane_label (MusterTimelineModel *timeline_model, guint lane)
{
  return g_strdup (lane == CUE_LANE
                     ? _ ("Cues (preview only)")
                     : simulation_of (timeline_model)->geometry->agents[lane - 1].name);
}

static void
list_cues (MusterTimelineModel *timeline_model, GArray *marks)
{
  const MusterSimulation *simulation = simulation_of (timeline_model);

  for (guint i = 0; i < simulation->cues->len; i++) {
    const double time = MIN (simulation->cue_times[i], get_duration (timeline_model));

    g_array_append_vals (
      marks,
      &(MusterMark){ .kind = MUSTER_MARK_CUE,
                     .start = time,
                     .end = time,
                     .label = muster_cue_describe (&g_array_index (simulation->cues, MusterCue, i)),
                     .id = i,
                     .movable = TRUE,
                     .removable = TRUE },
      1);
  }
}

/* A level that is no number never holds, whatever a cue sets. */
static gboolean
can_release (const MusterSimulation *simulation, guint waypoint)
{
  g_autoptr (GPtrArray) unmet =
    muster_simulation_list_unmet (simulation, waypoint, simulation->until);

  for (guint i = 0; i < unmet->len; i++) {
    if (!isfinite (((const MusterCondition *) g_ptr_array_index (unmet, i))->level))
      return FALSE;
  }
  return TRUE;
}

static void
add_stay (MusterTimelineModel *timeline_model, guint agent, guint position, GArray *marks)
{
  const MusterSimulation *simulation = simulation_of (timeline_model);
  const MusterJourney *journey = &simulation->journeys[agent];
  const MusterVisit *visit = &g_array_index (journey->visits, MusterVisit, position);
  const gboolean for_ever = isinf (visit->leave);

  if (visit->ready > visit->arrive)
    g_array_append_vals (
      marks,
      &(MusterMark){ .kind = MUSTER_MARK_WAITING,
                     .start = visit->arrive,
                     .end = visit->ready,
                     .label = g_strdup_printf (
                       _ ("%g s wait"), simulation->geometry->waypoints[visit->waypoint].wait),
                     .id = position },
      1);
  if (visit->leave > visit->ready && (!for_ever || journey->outcome == MUSTER_OUTCOME_BLOCKED))
    g_array_append_vals (
      marks,
      &(MusterMark){ .kind = MUSTER_MARK_BLOCKED,
                     .start = visit->ready,
                     .end = for_ever ? get_duration (timeline_model) : visit->leave,
                     .label = muster_timetable_describe_wait (
                       simulation, visit->waypoint, for_ever ? simulation->until : visit->ready),
                     .id = position,
                     .offer = for_ever && can_release (simulation, visit->waypoint)
                                ? _ ("Add the Cue That Releases It")
                                : NULL },
      1);
}

static void
list_marks (MusterTimelineModel *timeline_model, guint lane, double start, double end,
            GArray *marks)
{
  const MusterSimulation *simulation = simulation_of (timeline_model);
  const MusterJourney *journey;
  guint first, last;

  if (lane == CUE_LANE) {
    list_cues (timeline_model, marks);
    return;
  }
  journey = &simulation->journeys[lane - 1];
  if (journey->visits->len == 0)
    return;
  first = muster_journey_find_visit (journey, nextafter (start, -INFINITY));
  last = muster_journey_find_visit (journey, end);
  for (guint i = first; i <= last; i++) {
    const MusterVisit *visit = &g_array_index (journey->visits, MusterVisit, i);

    if (visit->arrive > visit->start)
      g_array_append_vals (
        marks,
        &(MusterMark){
          .kind = MUSTER_MARK_ACTIVE, .start = visit->start, .end = visit->arrive, .id = i },
        1);
    add_stay (timeline_model, lane - 1, i, marks);
  }
  for (guint i = first; i <= last; i++) {
    const MusterVisit *visit = &g_array_index (journey->visits, MusterVisit, i);

    g_array_append_vals (
      marks,
      &(MusterMark){ .kind = MUSTER_MARK_EVENT,
                     .start = visit->arrive,
                     .end = visit->arrive,
                     .label = muster_path_geometry_dup_name (simulation->geometry, visit->waypoint),
                     .id = i },
      1);
  }
}

static void
activate (MusterTimelineModel *timeline_model, guint lane, const MusterMark *mark)
{
  const MusterSimulation *simulation = simulation_of (timeline_model);
  MusterDocument *document =
    muster_waypoint_file_get_document (MUSTER_AGENT_TIMELINE (timeline_model)->file);

  if (lane != CUE_LANE && muster_document_get_root (document) != NULL)
    muster_document_select (
      document,
      simulation->geometry
        ->waypoints[g_array_index (simulation->journeys[lane - 1].visits, MusterVisit, mark->id)
                      .waypoint]
        .node);
}

/* A NULL @time removes the cue. */
static void
change_cue (MusterTimelineModel *timeline_model, guint position, const double *time)
{
  MusterWaypointFile *file = MUSTER_AGENT_TIMELINE (timeline_model)->file;
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (file, NULL);
  MusterCue cue = g_array_index (simulation_of (timeline_model)->cues, MusterCue, position);

  /* A cue that is dragged leaves its trigger, and takes a time instead. */
  cue.when_agent = cue.when_node = NULL;
  cue.time = time != NULL ? round (MAX (*time, 0) * 100) / 100 : 0;
  muster_sidecar_set_cue (sidecar, position, time != NULL ? &cue : NULL);
  muster_waypoint_file_commit_sidecar (file, sidecar);
}

static void
move_mark (MusterTimelineModel *timeline_model, guint lane, const MusterMark *mark, double start)
{
  change_cue (timeline_model, (guint) mark->id, &start);
}

static void
remove_mark (MusterTimelineModel *timeline_model, guint lane, const MusterMark *mark)
{
  change_cue (timeline_model, (guint) mark->id, NULL);
}

static gboolean
accept_offer (MusterTimelineModel *timeline_model, guint lane, const MusterMark *mark,
              GError **error)
{
  return muster_agent_timeline_release (MUSTER_AGENT_TIMELINE (timeline_model), lane - 1, error);
}

static void
muster_agent_timeline_finalize (GObject *object)
{
  g_object_unref (MUSTER_AGENT_TIMELINE (object)->file);
  G_OBJECT_CLASS (muster_agent_timeline_parent_class)->finalize (object);
}

static void
muster_agent_timeline_class_init (MusterAgentTimelineClass *klass)
{
  MusterTimelineModelClass *timeline_class = MUSTER_TIMELINE_MODEL_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = muster_agent_timeline_finalize;
  timeline_class->get_duration = get_duration;
  timeline_class->get_opening_span = get_opening_span;
  timeline_class->has_movable_marks = has_movable_marks;
  timeline_class->get_lane_color = get_lane_color;
  timeline_class->get_selected_lane = get_selected_lane;
  timeline_class->get_n_lanes = get_n_lanes;
  timeline_class->dup_lane_label = dup_lane_label;
  timeline_class->list_marks = list_marks;
  timeline_class->activate = activate;
  timeline_class->move = move_mark;
  timeline_class->remove = remove_mark;
  timeline_class->accept_offer = accept_offer;
}

static void
muster_agent_timeline_init (MusterAgentTimeline *self)
{
}

MusterAgentTimeline *
muster_agent_timeline_new (MusterWaypointFile *file)
{
  MusterAgentTimeline *self = g_object_new (MUSTER_TYPE_AGENT_TIMELINE, NULL);

  self->file = g_object_ref (file);
  g_signal_connect_object (file, "geometry-changed", G_CALLBACK (muster_timeline_model_changed),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (muster_waypoint_file_get_document (file), "selection-changed",
                           G_CALLBACK (muster_timeline_model_selection_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}

gboolean
muster_agent_timeline_release (MusterAgentTimeline *self, guint agent, GError **error)
{
  const MusterSimulation *simulation = muster_simulation_of_file (self->file);
  const MusterJourney *journey = &simulation->journeys[agent];
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (self->file, error);
  g_autoptr (GPtrArray) unmet = NULL;
  const MusterVisit *visit;
  double time;

  if (sidecar == NULL)
    return FALSE;
  if (journey->outcome != MUSTER_OUTCOME_BLOCKED)
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("The agent is not blocked"));
  visit = &g_array_index (journey->visits, MusterVisit, journey->visits->len - 1);
  unmet = muster_simulation_list_unmet (simulation, visit->waypoint, simulation->until);
  /* A little after the wait begins, so that it still shows, and after any cue that could undo it.
   */
  time = visit->ready;
  for (guint i = 0; i < simulation->cues->len; i++)
    time = isfinite (simulation->cue_times[i]) ? MAX (time, simulation->cue_times[i]) : time;
  for (guint i = 0; i < unmet->len; i++) {
    const MusterCondition *condition = g_ptr_array_index (unmet, i);

    if (!isfinite (condition->level))
      return muster_fail (error, MUSTER_ERROR_REFUSED,
                          _ ("No cue can release it: the level “%s” is no number"),
                          condition->level_text);
    muster_sidecar_set_cue (sidecar, MUSTER_NONE,
                            &(MusterCue){ .agent = (char *) condition->agent,
                                          .state = (char *) condition->state,
                                          .level = condition->level,
                                          .time = ceil (time + 1) });
  }
  muster_waypoint_file_commit_sidecar (self->file, sidecar);
  return TRUE;
}
