/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-timetable.h"

#include <glib/gi18n.h>
#include <math.h>

#include "muster-route-export.h"
#include "muster-text.h"
#include "muster-value.h"

static void
warn_of_unheard_cues (const MusterSimulation *self, GPtrArray *lines)
{
  /* Each state of an agent has its own array of cues, so that pointer serves as the key. */
  g_autoptr (GHashTable) settled = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < self->geometry->n_conditions; i++) {
    const MusterCondition *condition = &self->geometry->conditions[i];

    g_hash_table_add (settled, (gpointer) muster_simulation_list_cues_for (self, condition->agent,
                                                                           condition->state));
  }
  for (guint i = 0; i < self->cues->len; i++) {
    const MusterCue *cue = &g_array_index (self->cues, MusterCue, i);

    if (g_hash_table_add (
          settled, (gpointer) muster_simulation_list_cues_for (self, cue->agent, cue->state)))
      g_ptr_array_add (lines,
                       g_strdup_printf (_ ("A cue sets %s.%s, but no waitstate waits for that"),
                                        cue->agent, cue->state));
  }
}

char *
muster_timetable_describe_deadlock (const MusterSimulation *self, const GArray *ring)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i <= ring->len; i++)
    g_string_append_printf (
      names, "%s%s", i > 0 ? " → " : "",
      self->geometry->agents[g_array_index (ring, guint, i < ring->len ? i : 0)].name);
  return g_strdup_printf (_ ("Deadlock, as each waits for the next: %s"), names->str);
}

gboolean
muster_timetable_get_entry (const MusterSimulation *self, guint agent, guint position,
                            MusterTimetableEntry *entry)
{
  const GArray *visits = self->journeys[agent].visits;
  const MusterVisit *visit;

  if (position / 2 >= visits->len)
    return FALSE;
  visit = &g_array_index (visits, MusterVisit, position / 2);
  *entry = (MusterTimetableEntry){ .time = position % 2 == 0 ? visit->arrive : visit->leave,
                                   .is_departure = position % 2 != 0,
                                   .waypoint = visit->waypoint };
  return entry->time <= self->until;
}

const char *
muster_outcome_get_id (MusterOutcome outcome)
{
  static const char *const ids[] = { "finished", "blocked", "running", "parked" };

  return ids[outcome];
}

char *
muster_timetable_describe_wait (const MusterSimulation *self, guint waypoint, double time)
{
  g_autoptr (GPtrArray) unmet = muster_simulation_list_unmet (self, waypoint, time);
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < unmet->len; i++) {
    const MusterCondition *condition = g_ptr_array_index (unmet, i);

    g_string_append_printf (list, "%s%s.%s = %s", i > 0 ? ", " : "", condition->agent,
                            condition->state, condition->level_text);
    if (isnan (condition->level))
      g_string_append_printf (list, " (%s)", _ ("no number, so it never holds"));
  }
  return g_strdup_printf (_ ("Waits for %s"), list->str);
}

char *
muster_timetable_describe_outcome (const MusterSimulation *self, guint agent)
{
  const MusterJourney *journey = &self->journeys[agent];
  const MusterVisit *last;
  g_autofree char *name = NULL;
  g_autofree char *reason = NULL;

  if (journey->outcome == MUSTER_OUTCOME_PARKED)
    return g_strdup (_ ("Parked"));
  last = &g_array_index (journey->visits, MusterVisit, journey->visits->len - 1);
  if (journey->loops_in_no_time)
    return g_strdup (_ ("Stopped: its loop takes no time"));
  if (journey->outcome == MUSTER_OUTCOME_FINISHED)
    return g_strdup_printf (_ ("Finished at %.2f s"), last->leave);
  if (journey->outcome == MUSTER_OUTCOME_RUNNING)
    return g_strdup_printf (_ ("Still under way at %.2f s"), self->until);
  name = muster_path_geometry_dup_name (self->geometry, last->waypoint);
  reason = muster_timetable_describe_wait (self, last->waypoint, self->until);
  return g_strdup_printf (_ ("Blocked at %s from %.2f s. %s"), name, last->ready, reason);
}

static double
sum_blocked (const MusterJourney *journey)
{
  double blocked = 0;

  for (guint i = 0; i < journey->visits->len; i++) {
    const MusterVisit *visit = &g_array_index (journey->visits, MusterVisit, i);

    blocked += isfinite (visit->leave) ? visit->leave - visit->ready : 0;
  }
  return blocked;
}

/* Returns: (transfer full) */
static char *
list_detours (const MusterSimulation *self, guint position)
{
  const MusterGeometryAgent *agent = &self->geometry->agents[position];
  const double blocked = sum_blocked (&self->journeys[position]);
  g_autoptr (GPtrArray) reasons = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autofree char *target = muster_path_geometry_dup_name (self->geometry, agent->target);

  if (agent->target != self->geometry->paths[agent->path].first)
    g_ptr_array_add (reasons, g_strdup_printf (_ ("it joins at “%s”"), target));
  if (muster_point_distance (agent->start, self->geometry->waypoints[agent->target].position) > 0)
    g_ptr_array_add (reasons, g_strdup_printf (_ ("it has to get to “%s” first"), target));
  if (agent->tolerance.x > 0 || agent->tolerance.y > 0 || agent->tolerance.z > 0)
    g_ptr_array_add (reasons, g_strdup (_ ("its tolerance cuts the way short")));
  if (blocked > 0)
    g_ptr_array_add (reasons, g_strdup_printf (_ ("it is blocked for %.1f s"), blocked));
  return g_strjoinv ("; ", (GStrv) reasons->pdata);
}

char *
muster_timetable_explain_duration (const MusterSimulation *self, guint agent)
{
  const MusterGeometryAgent *walker = &self->geometry->agents[agent];
  const MusterJourney *journey = &self->journeys[agent];
  g_autofree char *reason = NULL;
  double length, duration, end;

  if (journey->outcome == MUSTER_OUTCOME_RUNNING && self->geometry->paths[walker->path].loops)
    return g_strdup_printf (_ ("%s loops, and the way back is not in the profile"), walker->name);
  if (journey->outcome != MUSTER_OUTCOME_FINISHED) {
    reason = muster_timetable_describe_outcome (self, agent);
    return g_strdup_printf ("%s: %s", walker->name, reason);
  }
  muster_path_measure (self->geometry, walker->path, &length, &duration);
  end = g_array_index (journey->visits, MusterVisit, journey->visits->len - 1).leave;
  /* Compare the times to a tenth of a second, as they are shown. */
  if (round (end * 10) == round (duration * 10))
    return NULL;
  reason = list_detours (self, agent);
  return g_strdup_printf (_ ("%s takes %.1f s: %s"), walker->name, end, reason);
}

GStrv
muster_timetable_list_warnings (const MusterSimulation *self)
{
  GPtrArray *lines = g_ptr_array_new ();

  for (guint i = 0; i < self->deadlocks->len; i++)
    g_ptr_array_add (
      lines, muster_timetable_describe_deadlock (self, g_ptr_array_index (self->deadlocks, i)));
  for (guint i = 0; i < self->geometry->n_agents; i++) {
    if (self->journeys[i].loops_in_no_time)
      g_ptr_array_add (lines,
                       g_strdup_printf (_ ("The loop of “%s” takes no time, so it is not run"),
                                        self->geometry->agents[i].name));
  }
  if (self->cut_short)
    g_ptr_array_add (
      lines, g_strdup_printf (_ ("There are too many events, so the simulation ends at %.2f s"),
                              self->until));
  warn_of_unheard_cues (self, lines);
  g_ptr_array_add (lines, NULL);
  return (GStrv) g_ptr_array_free (lines, FALSE);
}

char *
muster_timetable_to_csv (const MusterSimulation *self)
{
  GString *csv = g_string_new ("agent,time,kind,node,outcome,x,y,z\r\n");
  MusterTimetableEntry entry;

  for (guint agent = 0; agent < self->geometry->n_agents; agent++) {
    for (guint i = 0; muster_timetable_get_entry (self, agent, i, &entry); i++) {
      g_autofree char *time = muster_format_decimal (entry.time, 4);
      g_autofree char *name = muster_path_geometry_dup_name (self->geometry, entry.waypoint);

      muster_csv_append_text (csv, self->geometry->agents[agent].name);
      g_string_append_printf (csv, ",%s,%s,", time, entry.is_departure ? "depart" : "arrive");
      muster_csv_append_text (csv, name);
      g_string_append_printf (csv, ",%s", muster_outcome_get_id (self->journeys[agent].outcome));
      muster_route_append_position (csv, self->geometry->waypoints[entry.waypoint].position);
      g_string_append (csv, "\r\n");
    }
  }
  return g_string_free (csv, FALSE);
}
