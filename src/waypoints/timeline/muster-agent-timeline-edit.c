/* SPDX-License-Identifier: GPL-3.0-or-later */

/* This file handles clicks and drags on the marks of MusterAgentTimeline. */

#include "muster-agent-timeline-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "muster-cue-edit.h"
#include "muster-error.h"
#include "muster-resolving-wait.h"
#include "muster-value.h"
#include "muster-waypoint-markup.h"

/* The search for one wait may simulate this many visits, which takes a second or two. */
#define WAIT_BUDGET 10000000
#define MAX_NAMED_AGENTS 5

static MusterWaypointFile *
file_of (MusterTimelineModel *model)
{
  return MUSTER_AGENT_TIMELINE (model)->file;
}

static gboolean
is_editable (MusterWaypointFile *file)
{
  return muster_document_get_root (muster_waypoint_file_get_document (file)) != NULL;
}

static const MusterVisit *
visit_of (MusterTimelineModel *model, guint lane, const MusterMark *mark)
{
  const guint agent = muster_agent_timeline_get_agent (model, lane);

  return &g_array_index (
    muster_waypoint_file_get_simulation (file_of (model))->journeys[agent].visits, MusterVisit,
    mark->id);
}

static const MusterConflict *
conflict_of (MusterWaypointFile *file, const MusterMark *mark)
{
  return &g_array_index (
    muster_waypoint_preview_get_conflicts (muster_waypoint_file_get_preview (file))->list,
    MusterConflict, mark->id);
}

/* Returns: (transfer full): a message that names the agents, other than @agent, whose times have
 * changed since @before. */
static char *
describe_moved (MusterWaypointFile *file, const MusterSimulation *before, guint agent)
{
  g_auto (GStrv) moved =
    muster_simulation_list_moved (before, muster_waypoint_file_get_simulation (file), agent);
  const guint count = g_strv_length (moved);
  g_autofree char *names = g_strjoinv (", ", moved);

  if (count == 0)
    return g_strdup (_ ("No other agent moves"));
  if (count > MAX_NAMED_AGENTS)
    return g_strdup_printf (_ ("This also moves %s, %s and %u more"), moved[0], moved[1],
                            count - 2);
  return g_strdup_printf (_ ("This also moves %s"), names);
}

/* Sets the wait at @waypoint.
 * Returns: (transfer full): the message of describe_moved(). */
static char *
set_wait (MusterWaypointFile *file, guint agent, guint waypoint, double wait)
{
  MusterDocument *document = muster_waypoint_file_get_document (file);
  g_autoptr (MusterSimulation) before =
    muster_waypoint_preview_simulate (muster_waypoint_file_get_preview (file));
  g_autoptr (MusterEdit) edit = muster_document_new_edit (document);

  muster_edit_set_wait (edit, before->geometry->waypoints[waypoint].node, wait);
  muster_document_apply (document, edit);
  return describe_moved (file, before, agent);
}

static void
activate (MusterTimelineModel *model, guint lane, const MusterMark *mark)
{
  MusterWaypointFile *file = file_of (model);
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (file);

  if (lane == CUE_LANE)
    g_signal_emit_by_name (model, "cue-chosen", (guint) mark->id);
  else if (mark->kind == MUSTER_MARK_ALARM)
    g_signal_emit_by_name (model, "conflict-chosen", (guint) mark->id);
  else if (is_editable (file))
    muster_document_select (muster_waypoint_file_get_document (file),
                            geometry->waypoints[visit_of (model, lane, mark)->waypoint].node);
}

static void
consider (double event, double time, double *reach, double *snapped)
{
  if (fabs (event - time) > *reach)
    return;
  *reach = fabs (event - time);
  *snapped = event;
}

/* Snaps @time to an arrival or departure in another lane, or else to a round time. */
static double
snap (MusterTimelineModel *model, guint lane, double time, double reach)
{
  const MusterSimulation *simulation = muster_waypoint_file_get_simulation (file_of (model));
  const double step = fmax (muster_round_up_to_step (reach / 3), 0.01);
  double snapped = round (time / step) * step;

  for (guint other = CUE_LANE + 1; other < muster_timeline_model_get_n_lanes (model); other++) {
    const MusterJourney *journey =
      &simulation->journeys[muster_agent_timeline_get_agent (model, other)];
    guint first, last;

    if (other == lane || journey->visits->len == 0)
      continue;
    first = muster_journey_find_visit (journey, time - reach);
    last = muster_journey_find_visit (journey, time + reach);
    for (guint i = first; i <= last; i++) {
      consider (g_array_index (journey->visits, MusterVisit, i).arrive, time, &reach, &snapped);
      consider (g_array_index (journey->visits, MusterVisit, i).leave, time, &reach, &snapped);
    }
  }
  return fmax (snapped, 0);
}

/* A dragged cue loses its trigger, and gets a fixed time instead. */
static void
move_cue (MusterWaypointFile *file, guint position, double time)
{
  MusterCue cue =
    g_array_index (muster_waypoint_file_get_simulation (file)->cues, MusterCue, position);

  cue.when_agent = cue.when_path = cue.when_node = NULL;
  cue.time = round (MAX (time, 0) * 100) / 100;
  muster_waypoints_set_cue (file, position, &cue, NULL);
}

static void
move_mark (MusterTimelineModel *model, guint lane, const MusterMark *mark, double time)
{
  MusterWaypointFile *file = file_of (model);
  g_autoptr (GError) error = NULL;
  g_autofree char *remark = NULL;
  const MusterVisit *visit;
  guint agent;

  if (lane == CUE_LANE) {
    move_cue (file, (guint) mark->id, time);
    return;
  }
  agent = muster_agent_timeline_get_agent (model, lane);
  visit = visit_of (model, lane, mark);
  if (mark->kind == MUSTER_MARK_EVENT) {
    if (!muster_agent_timeline_retime (MUSTER_AGENT_TIMELINE (model),
                                       (MusterArrival){ agent, visit->waypoint, time }, &error))
      muster_timeline_model_remark (model, error->message);
  } else if (is_editable (file)) {
    remark =
      set_wait (file, agent, visit->waypoint, round (fmax (time - visit->arrive, 0) * 1000) / 1000);
    muster_timeline_model_remark (model, remark);
  }
}

static void
remove_mark (MusterTimelineModel *model, guint lane, const MusterMark *mark)
{
  muster_waypoints_set_cue (file_of (model), (guint) mark->id, NULL, NULL);
}

static gboolean
resolve_conflict (MusterTimelineModel *model, const MusterMark *mark, GError **error)
{
  MusterWaypointFile *file = file_of (model);
  const MusterConflict *conflict = conflict_of (file, mark);
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (file);
  const MusterResolvingWait wait = muster_conflict_find_wait (
    conflict, muster_waypoint_file_get_simulation (file), &(gint64){ WAIT_BUDGET });
  g_autofree char *name = NULL;
  g_autofree char *moved = NULL;
  g_autofree char *remark = NULL;
  guint waiter;

  if (!is_editable (file))
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("Mend the source first"));
  if (wait.waypoint == MUSTER_NONE) {
    g_signal_emit_by_name (model, "no-wait-found", (guint) mark->id);
    return TRUE;
  }
  waiter = conflict->agents[geometry->agents[conflict->agents[0]].path !=
                            geometry->waypoints[wait.waypoint].path];
  name = muster_path_geometry_dup_name (geometry, wait.waypoint);
  moved =
    set_wait (file, waiter, wait.waypoint, geometry->waypoints[wait.waypoint].wait + wait.seconds);
  remark = g_strdup_printf (_ ("Added %.2f s of waiting at %s. %s"), wait.seconds, name, moved);
  muster_timeline_model_remark (model, remark);
  return TRUE;
}

static gboolean
accept_offer (MusterTimelineModel *model, guint lane, const MusterMark *mark, GError **error)
{
  MusterWaypointFile *file = file_of (model);
  const guint n_cues = muster_waypoint_file_get_simulation (file)->cues->len;

  if (mark->kind == MUSTER_MARK_ALARM)
    return resolve_conflict (model, mark, error);
  if (!muster_waypoints_release (file, muster_agent_timeline_get_agent (model, lane), error))
    return FALSE;
  /* Choose the new cue, since its editor offers the other ways to trigger it. */
  g_signal_emit_by_name (model, "cue-chosen", n_cues);
  return TRUE;
}

void
muster_agent_timeline_install_edits (MusterTimelineModelClass *klass)
{
  klass->activate = activate;
  klass->snap = snap;
  klass->move = move_mark;
  klass->remove = remove_mark;
  klass->accept_offer = accept_offer;
}

/* Returns: (transfer full): the message of describe_moved(), preceded by the new wait if one has
 * changed. */
static char *
describe_retiming (MusterWaypointFile *file, const MusterSimulation *before, guint agent)
{
  const MusterPathGeometry *after = muster_waypoint_file_get_geometry (file);
  g_autofree char *moved = describe_moved (file, before, agent);

  for (guint i = 0; i < after->n_waypoints; i++) {
    if (after->waypoints[i].wait != before->geometry->waypoints[i].wait) {
      g_autofree char *name = muster_path_geometry_dup_name (after, i);

      return g_strdup_printf (_ ("The wait at %s is now %.2f s. %s"), name,
                              after->waypoints[i].wait, moved);
    }
  }
  return g_steal_pointer (&moved);
}

gboolean
muster_agent_timeline_retime (MusterAgentTimeline *self, MusterArrival arrival, GError **error)
{
  g_autoptr (MusterSimulation) before =
    muster_waypoint_preview_simulate (muster_waypoint_file_get_preview (self->file));
  g_autofree char *remark = NULL;

  if (!muster_waypoints_retime (self->file, arrival, self->means, error))
    return FALSE;
  remark = describe_retiming (self->file, before, arrival.agent);
  muster_timeline_model_remark (MUSTER_TIMELINE_MODEL (self), remark);
  return TRUE;
}
