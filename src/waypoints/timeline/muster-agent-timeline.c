/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-agent-timeline-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "muster-timetable.h"

/* A later firing gets no flag if it would have less than this share of the view to itself. */
#define LEAST_FLAG_GAP 0.001

G_DEFINE_FINAL_TYPE (MusterAgentTimeline, muster_agent_timeline, MUSTER_TYPE_TIMELINE_MODEL)

static const MusterSimulation *
simulation_of (MusterTimelineModel *timeline_model)
{
  return muster_waypoint_file_get_simulation (MUSTER_AGENT_TIMELINE (timeline_model)->file);
}

/* Returns: (transfer none): of guint. */
static const GArray *
get_shown_agents (MusterTimelineModel *timeline_model)
{
  MusterAgentTimeline *self = MUSTER_AGENT_TIMELINE (timeline_model);
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self->file);

  if (geometry == self->shown_geometry)
    return self->shown_agents;
  g_clear_pointer (&self->shown_geometry, muster_path_geometry_unref);
  self->shown_geometry = muster_path_geometry_ref (geometry);
  g_array_set_size (self->shown_agents, 0);
  for (guint i = 0; i < geometry->n_agents; i++) {
    if (!geometry->paths[geometry->agents[i].path].hidden)
      g_array_append_val (self->shown_agents, i);
  }
  return self->shown_agents;
}

guint
muster_agent_timeline_get_agent (MusterTimelineModel *model, guint lane)
{
  return g_array_index (get_shown_agents (model), guint, lane - 1);
}

/* The timeline runs a little past the end, to show who stays blocked and to let cues be dragged
 * there. */
static double
get_duration (MusterTimelineModel *timeline_model)
{
  const MusterSimulation *simulation = simulation_of (timeline_model);

  return MIN (ceil (MAX (simulation->end * 1.15, simulation->end + 3)), MAX (simulation->until, 1));
}

/* Returns when the agent is back at the first waypoint that it reached, or 0 if it never is. */
static double
get_lap_end (const MusterSimulation *simulation, guint agent)
{
  const GArray *visits = simulation->journeys[agent].visits;
  const guint count = simulation->geometry->paths[simulation->geometry->agents[agent].path].count;

  return visits->len > count ? g_array_index (visits, MusterVisit, count).arrive : 0;
}

/* Returns the longest first lap of any agent, or the whole duration if none loops. */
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
  return get_shown_agents (timeline_model)->len > 0;
}

static gboolean
get_lane_color (MusterTimelineModel *timeline_model, guint lane, MusterColor *color)
{
  const MusterPathGeometry *geometry = simulation_of (timeline_model)->geometry;
  if (lane == CUE_LANE)
    return FALSE;
  *color = muster_path_geometry_get_color (
    geometry, geometry->agents[muster_agent_timeline_get_agent (timeline_model, lane)].path);
  return TRUE;
}

static gboolean
get_selected_lane (MusterTimelineModel *timeline_model, guint *lane)
{
  MusterDocument *document =
    muster_waypoint_file_get_document (MUSTER_AGENT_TIMELINE (timeline_model)->file);
  const guint agent = muster_path_geometry_agent_of (simulation_of (timeline_model)->geometry,
                                                     muster_document_get_selected (document));
  const GArray *shown = get_shown_agents (timeline_model);

  for (guint i = 0; i < shown->len; i++) {
    if (g_array_index (shown, guint, i) == agent) {
      *lane = i + 1;
      return TRUE;
    }
  }
  return FALSE;
}

static guint
get_n_lanes (MusterTimelineModel *timeline_model)
{
  return 1 + get_shown_agents (timeline_model)->len;
}

static char *
dup_lane_label (MusterTimelineModel *timeline_model, guint lane)
{
  return g_strdup (lane == CUE_LANE
                     ? _ ("Cues (preview only)")
                     : simulation_of (timeline_model)
                         ->geometry->agents[muster_agent_timeline_get_agent (timeline_model, lane)]
                         .name);
}

/* Only the flag of the first firing can be dragged, which gives the cue that time. */
static void
add_flag (const MusterSimulation *simulation, MusterFiring firing, gboolean is_first, GArray *marks)
{
  g_array_append_vals (marks,
                       &(MusterMark){ .kind = MUSTER_MARK_CUE,
                                      .start = firing.time,
                                      .end = firing.time,
                                      .label = muster_cue_describe (
                                        &g_array_index (simulation->cues, MusterCue, firing.cue)),
                                      .id = firing.cue,
                                      .movable = is_first,
                                      .is_landmark = TRUE,
                                      .removable = TRUE },
                       1);
}

/* A cue that never fires has its flag at the end. */
static void
list_cues (MusterTimelineModel *timeline_model, MusterTimeSpan span, GArray *marks)
{
  const MusterSimulation *simulation = simulation_of (timeline_model);
  const double duration = get_duration (timeline_model),
               least_gap = (MIN (span.end, duration) - MAX (span.start, 0)) * LEAST_FLAG_GAP;
  double last = -INFINITY;

  for (guint i = 0; i < simulation->cues->len; i++)
    add_flag (simulation, (MusterFiring){ MIN (simulation->cue_times[i], duration), i }, TRUE,
              marks);
  for (guint i = 0; i < simulation->firings->len; i++) {
    const MusterFiring firing = g_array_index (simulation->firings, MusterFiring, i);

    if (firing.time > span.end)
      return;
    if (firing.time < span.start || firing.time == simulation->cue_times[firing.cue] ||
        (firing.time > last && firing.time < last + least_gap))
      continue;
    add_flag (simulation, firing, FALSE, marks);
    last = firing.time;
  }
}

/* Checks whether cues could release an agent at @waypoint. A condition whose level is not a number
 * never holds, whatever a cue sets. */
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
  if (visit->leave > visit->ready && (!for_ever || visit->ready <= simulation->until))
    g_array_append_vals (
      marks,
      &(MusterMark){ .kind = MUSTER_MARK_BLOCKED,
                     .start = visit->ready,
                     .end = for_ever ? get_duration (timeline_model) : visit->leave,
                     .label = muster_timetable_describe_wait (
                       simulation, visit->waypoint, for_ever ? simulation->until : visit->ready),
                     .id = position,
                     .offer = for_ever && journey->outcome == MUSTER_OUTCOME_BLOCKED &&
                                  can_release (simulation, visit->waypoint)
                                ? _ ("Add the Cue That Releases It")
                                : NULL },
      1);
}

/* Adds the marks for a visit's arrival and the end of its wait. Only marks of the first lap can be
 * moved, as the later ones follow from them. */
static void
add_points (const MusterSimulation *simulation, guint agent, guint position, GArray *marks)
{
  const MusterPathGeometry *geometry = simulation->geometry;
  const MusterGeometryPath *path = &geometry->paths[geometry->agents[agent].path];
  const MusterVisit *visit =
    &g_array_index (simulation->journeys[agent].visits, MusterVisit, position);
  const gboolean is_movable = position < path->count && !path->locked;
  char *name = muster_path_geometry_dup_name (geometry, visit->waypoint);

  g_array_append_vals (marks,
                       &(MusterMark){ .kind = MUSTER_MARK_EVENT,
                                      .start = visit->arrive,
                                      .end = visit->arrive,
                                      .label = name,
                                      .id = position,
                                      .movable = is_movable && visit->arrive > 0,
                                      .is_landmark = TRUE },
                       1);
  if (is_movable && visit->ready > visit->arrive)
    g_array_append_vals (
      marks,
      &(MusterMark){ .kind = MUSTER_MARK_GRIP,
                     .start = visit->ready,
                     .end = visit->ready,
                     .label = g_strdup_printf (_ ("The end of the wait at %s"), name),
                     .id = position,
                     .movable = TRUE,
                     .is_landmark = TRUE },
      1);
}

static void
add_conflicts (MusterWaypointFile *file, guint agent, MusterTimeSpan span, GArray *marks)
{
  const GArray *conflicts =
    muster_waypoint_preview_get_conflicts (muster_waypoint_file_get_preview (file))->list;
  const MusterGeometryAgent *agents = muster_waypoint_file_get_geometry (file)->agents;

  for (guint i = 0; i < conflicts->len; i++) {
    const MusterConflict *conflict = &g_array_index (conflicts, MusterConflict, i);

    if (conflict->agents[0] == agent || conflict->agents[1] == agent)
      muster_marks_add (
        marks,
        (MusterMark){
          .kind = MUSTER_MARK_ALARM,
          .start = conflict->from,
          .end = conflict->to,
          .climax = conflict->time,
          .label = g_strdup_printf (_ ("Comes within %.2f m of %s"), conflict->distance,
                                    agents[conflict->agents[conflict->agents[0] == agent]].name),
          .id = i,
          .offer = _ ("Add the Shortest Wait") },
        span);
  }
}

static void
list_marks (MusterTimelineModel *timeline_model, guint lane, double start, double end,
            GArray *marks)
{
  const MusterSimulation *simulation = simulation_of (timeline_model);
  MusterWaypointFile *file = MUSTER_AGENT_TIMELINE (timeline_model)->file;
  const MusterJourney *journey;
  guint agent, first, last;

  if (lane == CUE_LANE) {
    list_cues (timeline_model, (MusterTimeSpan){ start, end }, marks);
    return;
  }
  agent = muster_agent_timeline_get_agent (timeline_model, lane);
  journey = &simulation->journeys[agent];
  if (journey->visits->len == 0) {
    add_conflicts (file, agent, (MusterTimeSpan){ start, end }, marks);
    return;
  }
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
    add_stay (timeline_model, agent, i, marks);
  }
  add_conflicts (file, agent, (MusterTimeSpan){ start, end }, marks);
  for (guint i = first; i <= last; i++)
    add_points (simulation, agent, i, marks);
}

static void
muster_agent_timeline_finalize (GObject *object)
{
  MusterAgentTimeline *self = MUSTER_AGENT_TIMELINE (object);

  g_object_unref (self->file);
  g_array_unref (self->shown_agents);
  g_clear_pointer (&self->shown_geometry, muster_path_geometry_unref);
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
  muster_agent_timeline_install_edits (timeline_class);

  g_signal_new ("cue-chosen", MUSTER_TYPE_AGENT_TIMELINE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_UINT);
  g_signal_new ("no-wait-found", MUSTER_TYPE_AGENT_TIMELINE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_UINT);
  g_signal_new ("conflict-chosen", MUSTER_TYPE_AGENT_TIMELINE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
muster_agent_timeline_init (MusterAgentTimeline *self)
{
  self->shown_agents = g_array_new (FALSE, FALSE, sizeof (guint));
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

void
muster_agent_timeline_set_means (MusterAgentTimeline *self, MusterRetimeMeans means)
{
  self->means = means;
}
