/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Time is cut into slices in which the agents make about one visit each. Only pairs of agents whose
 * bounding boxes overlap in a slice are searched for conflicts in it. */

#include "muster-conflicts.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdlib.h>

#include "muster-box.h"

/* Limits the work: this many searches of a pair in a slice, for each conflict that may be
 * listed. */
#define FOLLOWS_PER_CONFLICT 200

/* The space that an agent covers in a slice. */
typedef struct {
  MusterBox box;
  double radius;
  guint agent;
} Sweep;

typedef struct {
  const MusterSimulation *simulation;
  MusterConflicts *conflicts;
  Sweep *sweeps;
  GHashTable *latest; /* a pair, as a gint64 → the position of its latest conflict, from 1 */
  guint max_count;
  guint64 follows_left;
} Search;

static int
compare_numbers (double a, double b)
{
  return (a > b) - (a < b);
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return compare_numbers (*(const double *) a, *(const double *) b);
}

static int
compare_sweeps (const void *a, const void *b)
{
  return compare_numbers (((const Sweep *) a)->box.min.x, ((const Sweep *) b)->box.min.x);
}

static int
compare_conflicts (gconstpointer a, gconstpointer b)
{
  const MusterConflict *left = a, *right = b;

  if (left->from != right->from)
    return compare_numbers (left->from, right->from);
  if (left->agents[0] != right->agents[0])
    return compare_numbers (left->agents[0], right->agents[0]);
  return compare_numbers (left->agents[1], right->agents[1]);
}

/* Returns: (transfer full): when each visit before @end begins, in order. */
static GArray *
list_departures (const MusterSimulation *simulation, double end)
{
  GArray *times = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint agent = 0; agent < simulation->geometry->n_agents; agent++) {
    const GArray *visits = simulation->journeys[agent].visits;

    for (guint i = 0; i < visits->len && g_array_index (visits, MusterVisit, i).start < end; i++)
      g_array_append_val (times, g_array_index (visits, MusterVisit, i).start);
  }
  g_array_sort (times, compare_times);
  return times;
}

static void
fit_box (Sweep *sweep, const MusterSimulation *simulation, double from, double to)
{
  const MusterJourney *journey = &simulation->journeys[sweep->agent];
  const guint last = journey->visits->len > 0 ? muster_journey_find_visit (journey, to) : 0;
  MusterBox box = MUSTER_EMPTY_BOX;

  box =
    muster_box_include (box, muster_simulation_get_pose (simulation, sweep->agent, from).position);
  box =
    muster_box_include (box, muster_simulation_get_pose (simulation, sweep->agent, to).position);
  for (guint i = last; i > 0 && g_array_index (journey->visits, MusterVisit, i).start > from; i--)
    box = muster_box_include (box, g_array_index (journey->visits, MusterVisit, i).from);
  sweep->box = muster_box_grow (box, sweep->radius);
}

static void
follow_pair (Search *self, const Sweep *one, const Sweep *other, double from, double to)
{
  const guint first = MIN (one->agent, other->agent), second = MAX (one->agent, other->agent);
  const gint64 pair = (gint64) first * self->simulation->geometry->n_agents + second;
  const guint known = GPOINTER_TO_UINT (g_hash_table_lookup (self->latest, &pair)) - 1;
  MusterApproach approach = { .simulation = self->simulation,
                              .agents = { first, second },
                              .clearance = one->radius + other->radius,
                              .conflicts = self->conflicts->list,
                              .latest = known };

  muster_approach_search (&approach, from, to);
  if (approach.latest != known)
    g_hash_table_insert (self->latest, g_memdup2 (&pair, sizeof pair),
                         GUINT_TO_POINTER (approach.latest + 1));
}

/* Returns FALSE if the limit on conflicts or on work is reached. */
static gboolean
search_slice (Search *self, double from, double to)
{
  const guint count = self->simulation->geometry->n_agents;

  for (guint i = 0; i < count; i++)
    fit_box (&self->sweeps[i], self->simulation, from, to);
  qsort (self->sweeps, count, sizeof (Sweep), compare_sweeps);
  for (const Sweep *one = self->sweeps; one < self->sweeps + count; one++) {
    for (const Sweep *other = one + 1;
         other < self->sweeps + count && other->box.min.x <= one->box.max.x; other++) {
      if (muster_box_is_empty (muster_box_intersect (one->box, other->box)) ||
          one->radius + other->radius == 0)
        continue;
      if (self->conflicts->list->len >= self->max_count || self->follows_left-- == 0)
        return FALSE;
      follow_pair (self, one, other, from, to);
    }
  }
  return TRUE;
}

static void
search_all (Search *self)
{
  const guint n_agents = self->simulation->geometry->n_agents;
  const double end = self->conflicts->until;
  g_autoptr (GArray) departures = list_departures (self->simulation, end);
  double from = 0;

  for (guint i = n_agents;; i += n_agents) {
    const double to = i < departures->len ? g_array_index (departures, double, i) : end;

    if ((to > from || to == end) && !search_slice (self, from, to)) {
      self->conflicts->cut_short = TRUE;
      self->conflicts->until = from;
      return;
    }
    if (to == end)
      return;
    from = to;
  }
}

gboolean
muster_path_geometry_has_radii (const MusterPathGeometry *self)
{
  for (guint i = 0; i < self->n_agents; i++) {
    if (self->agents[i].radius > 0)
      return TRUE;
  }
  return FALSE;
}

MusterConflicts *
muster_conflicts_find (const MusterSimulation *simulation, double clearance, guint max_count)
{
  const MusterPathGeometry *geometry = simulation->geometry;
  MusterConflicts *self = g_new (MusterConflicts, 1);
  g_autofree Sweep *sweeps = g_new (Sweep, geometry->n_agents);
  g_autoptr (GHashTable) latest = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);

  *self = (MusterConflicts){ .list = g_array_new (FALSE, FALSE, sizeof (MusterConflict)),
                             .until = muster_simulation_get_last_stop (simulation) };
  if (geometry->n_agents < 2 || (clearance < 0 && !muster_path_geometry_has_radii (geometry)))
    return self;
  for (guint i = 0; i < geometry->n_agents; i++)
    sweeps[i] = (Sweep){ .agent = i,
                         .radius = clearance < 0 ? geometry->agents[i].radius
                                                 : MIN (clearance / 2, MUSTER_MAX_MAGNITUDE) };
  search_all (&(Search){ .simulation = simulation,
                         .conflicts = self,
                         .sweeps = sweeps,
                         .latest = latest,
                         .max_count = max_count,
                         .follows_left = (guint64) max_count * FOLLOWS_PER_CONFLICT });
  g_array_sort (self->list, compare_conflicts);
  return self;
}

void
muster_conflicts_free (MusterConflicts *self)
{
  g_array_unref (self->list);
  g_free (self);
}

char *
muster_conflicts_dup_warning (const MusterConflicts *self)
{
  return self->cut_short
           ? g_strdup_printf (
               _ (
                 "Too many agents come near each other, so the search for conflicts ends at %.2f s"),
               self->until)
           : NULL;
}

/* Returns the waypoint that @agent heads for or stands at, or MUSTER_NONE if it is parked. */
static guint
find_target (const MusterSimulation *simulation, guint agent, double time)
{
  const MusterJourney *journey = &simulation->journeys[agent];

  if (journey->visits->len == 0)
    return MUSTER_NONE;
  return g_array_index (journey->visits, MusterVisit, muster_journey_find_visit (journey, time))
    .waypoint;
}

guint *
muster_conflicts_count_repeats (const MusterConflicts *self, const MusterSimulation *simulation)
{
  g_autoptr (GHashTable) by_meeting = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint *counts = g_new0 (guint, self->list->len + 1);

  for (guint i = 0; i < self->list->len; i++) {
    const MusterConflict *conflict = &g_array_index (self->list, MusterConflict, i);
    g_autofree char *meeting =
      g_strdup_printf ("%u %u %u %u", conflict->agents[0], conflict->agents[1],
                       find_target (simulation, conflict->agents[0], conflict->time),
                       find_target (simulation, conflict->agents[1], conflict->time));
    guint *count = g_hash_table_lookup (by_meeting, meeting);

    if (count == NULL) {
      count = &counts[i];
      g_hash_table_insert (by_meeting, g_steal_pointer (&meeting), count);
    }
    (*count)++;
  }
  return counts;
}

MusterPoint
muster_conflict_get_place (const MusterConflict *self, const MusterSimulation *simulation)
{
  return muster_point_blend (
    muster_simulation_get_pose (simulation, self->agents[0], self->time).position,
    muster_simulation_get_pose (simulation, self->agents[1], self->time).position, 0.5);
}

char *
muster_conflict_describe (const MusterConflict *self, const MusterSimulation *simulation)
{
  const MusterGeometryAgent *agents = simulation->geometry->agents;
  const MusterPoint place = muster_conflict_get_place (self, simulation);

  return g_strdup_printf (
    _ ("%s and %s are too near from %.2f to %.2f s: %.2f m apart at %.2f s, at X %.1f, Z %.1f"),
    agents[self->agents[0]].name, agents[self->agents[1]].name, self->from, self->to,
    self->distance, self->time, /* Adding 0 turns -0 into 0. */
    round (place.x * 10) / 10 + 0, round (place.z * 10) / 10 + 0);
}
