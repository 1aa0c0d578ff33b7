/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Conflicts, the waits that resolve them, retiming and cues. The random sites are seeded. */

#include <math.h>
#include <string.h>

#include "muster-conflicts.h"
#include "muster-cue-edit.h"
#include "muster-resolving-wait.h"
#include "muster-retime.h"
#include "muster-waypoint-format.h"

#define N_SITES 25
#define N_SAMPLES 3000
#define CLEARANCE 3.0
#define NODE(name, x, z, rest)                                                                     \
  "<node name='" name "'><position x='" #x "' y='0' z='" #z "'/><waypoint speed='1'>" rest         \
  "</waypoint></node>"
#define PATH(agent, target, nodes)                                                                 \
  "<path name='" agent "_way'><agent name='" agent "' curwaypoint='" target "'/>" nodes "</path>"
#define SITE(paths) "<waypoints>" paths "</waypoints>"

static MusterWaypointFile *
open_text (const char *text)
{
  g_autoptr (MusterDocument) document = muster_document_new (text);

  return muster_waypoint_file_open (document);
}

static void
append_random_path (GString *text, GRand *chance, guint path)
{
  g_string_append_printf (text, "<path name='p%u'>", path);
  for (int i = g_rand_int_range (chance, 1, 3); i > 0; i--) {
    g_string_append_printf (text, "<agent name='a%u_%d' curwaypoint='n%u_%d'>", path, i, path,
                            i - 1);
    g_string_append_printf (text, "<startpos x='%d' y='0' z='-4'/>",
                            g_rand_int_range (chance, 0, 15));
    g_string_append_printf (text, "<tolerance x='0.%d' y='0' z='0.3'/></agent>",
                            g_rand_int_range (chance, 0, 5));
  }
  for (guint i = 0; i < 5; i++) {
    g_string_append_printf (text, "<node name='n%u_%u'><position", path, i);
    g_string_append_printf (text, " x='%f'", g_rand_double_range (chance, 0, 15));
    g_string_append_printf (text, " y='%f'", g_rand_double_range (chance, 0, 2));
    g_string_append_printf (text, " z='%f'/>", g_rand_double_range (chance, 0, 15));
    g_string_append_printf (text, "<waypoint speed='%f'>",
                            exp (g_rand_double_range (chance, -0.5, 3)));
    g_string_append_printf (text, "<wait duration='%d'/></waypoint></node>",
                            g_rand_int_range (chance, 0, 3));
  }
  g_string_append (text, "</path>");
}

static MusterWaypointFile *
open_random_site (GRand *chance)
{
  g_autoptr (GString) text = g_string_new ("<waypoints>");

  for (guint path = 0; path < 3; path++)
    append_random_path (text, chance, path);
  return open_text (g_string_append (text, "</waypoints>")->str);
}

static double
measure (const MusterSimulation *simulation, const guint pair[2], double time)
{
  return muster_point_distance (muster_simulation_get_pose (simulation, pair[0], time).position,
                                muster_simulation_get_pose (simulation, pair[1], time).position);
}

static const MusterConflict *
find_conflict (const GArray *conflicts, const guint pair[2], double time)
{
  for (guint i = 0; i < conflicts->len; i++) {
    const MusterConflict *conflict = &g_array_index (conflicts, MusterConflict, i);

    if (conflict->agents[0] == pair[0] && conflict->agents[1] == pair[1] &&
        conflict->from <= time && time <= conflict->to)
      return conflict;
  }
  return NULL;
}

static void
assert_samples_agree (const MusterSimulation *simulation, const MusterConflicts *conflicts,
                      const guint pair[2])
{
  for (guint i = 0; i < N_SAMPLES; i++) {
    const double time = conflicts->until * i / N_SAMPLES;
    const double distance = measure (simulation, pair, time);
    const MusterConflict *conflict = find_conflict (conflicts->list, pair, time);

    if (conflict == NULL) {
      g_assert_cmpfloat (distance, >, CLEARANCE - 1e-4);
    } else {
      g_assert_cmpfloat (distance, <, CLEARANCE + 1e-4);
      g_assert_cmpfloat (distance, >, conflict->distance - 1e-4);
    }
  }
}

static void
test_conflicts_agree_with_dense_sampling (void)
{
  g_autoptr (GRand) chance = g_rand_new_with_seed (1);
  guint n_conflicts = 0;

  for (guint site = 0; site < N_SITES; site++) {
    g_autoptr (MusterWaypointFile) file = open_random_site (chance);
    g_autoptr (MusterSimulation) simulation = muster_simulation_run (
      muster_waypoint_file_get_geometry (file),
      &(MusterSimulationOptions){
        .until = 60, .loop = site % 3 == 0, .max_visits = MUSTER_MAX_VISITS });
    g_autoptr (MusterConflicts) conflicts =
      muster_conflicts_find (simulation, CLEARANCE, MUSTER_MAX_CONFLICTS);

    for (guint second = 1; second < simulation->geometry->n_agents; second++) {
      for (guint first = 0; first < second; first++)
        assert_samples_agree (simulation, conflicts, (guint[]){ first, second });
    }
    for (guint i = 0; i < conflicts->list->len; i++, n_conflicts++) {
      const MusterConflict *conflict = &g_array_index (conflicts->list, MusterConflict, i);

      g_assert_cmpfloat_with_epsilon (measure (simulation, conflict->agents, conflict->time),
                                      conflict->distance, 1e-4);
      /* A stretch is listed whole, and not in pieces. */
      if (conflict->from > 0)
        g_assert_null (find_conflict (conflicts->list, conflict->agents, conflict->from - 1e-6));
    }
  }
  g_assert_cmpuint (n_conflicts, >, 4 * N_SITES);
}

static double
get_first_arrival (MusterWaypointFile *file, MusterArrival arrival)
{
  const MusterSimulation *simulation = muster_waypoint_file_get_simulation (file);
  const guint n_legs =
    muster_path_geometry_count_legs (simulation->geometry, arrival.agent, arrival.waypoint);

  return g_array_index (simulation->journeys[arrival.agent].visits, MusterVisit, n_legs).arrive;
}

static void
test_a_retimed_arrival_is_on_time (void)
{
  g_autoptr (GRand) chance = g_rand_new_with_seed (2);

  for (guint site = 0; site < 4 * N_SITES; site++) {
    g_autoptr (MusterWaypointFile) file = open_random_site (chance);
    g_autoptr (GError) error = NULL;
    MusterDocument *document = muster_waypoint_file_get_document (file);
    const MusterRetimeMeans means = site % 2 == 0 ? MUSTER_RETIME_BY_SPEED : MUSTER_RETIME_BY_WAIT;
    MusterArrival arrival = { .agent = 0, .waypoint = (guint) g_rand_int_range (chance, 2, 5) };
    const double before = get_first_arrival (file, arrival);

    /* Waits take at most 8 s, which no speed makes up for. */
    arrival.time = g_rand_double_range (
      chance, means == MUSTER_RETIME_BY_SPEED ? MIN (before, 9) : before, 1.5 * before);
    muster_waypoints_retime (file, arrival, means, &error);
    g_assert_no_error (error);
    g_assert_cmpfloat_with_epsilon (get_first_arrival (file, arrival), arrival.time, 0.01);
    muster_history_undo (muster_document_get_history (document), NULL);
    g_assert_false (muster_document_is_modified (document));
  }
}

/* Both reach the origin after 10 s, at right angles. */
static MusterWaypointFile *
open_crossing (void)
{
  MusterWaypointFile *file =
    open_text (SITE (PATH ("a", "west", NODE ("west", -10, 0, "") NODE ("east", 10, 0, ""))
                       PATH ("b", "north", NODE ("north", 0, -10, "") NODE ("south", 0, 10, ""))));
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (file, NULL);

  muster_sidecar_set_radius (sidecar, "a", 0.25);
  muster_sidecar_set_radius (sidecar, "b", 0.75);
  muster_waypoint_file_commit_sidecar (file, sidecar);
  return file;
}

static void
test_the_shortest_wait (void)
{
  g_autoptr (MusterWaypointFile) file = open_crossing ();
  const GArray *conflicts =
    muster_waypoint_preview_get_conflicts (muster_waypoint_file_get_preview (file))->list;
  const MusterConflict *conflict = &g_array_index (conflicts, MusterConflict, 0);
  MusterResolvingWait wait;

  g_assert_cmpuint (conflicts->len, ==, 1);
  g_assert_cmpfloat_with_epsilon (conflict->from, 10 - G_SQRT2 / 2, 1e-6);
  g_assert_cmpfloat_with_epsilon (conflict->to, 10 + G_SQRT2 / 2, 1e-6);

  /* One that is d seconds late passes at d / √2. */
  wait = muster_conflict_find_wait (conflict, muster_waypoint_file_get_simulation (file),
                                    &(gint64){ 1000000 });
  g_assert_cmpuint (wait.waypoint, ==, 0);
  g_assert_cmpfloat_with_epsilon (wait.seconds, 1.42, 1e-9);
}

static void
test_no_wait_parts_two_that_end_together (void)
{
  g_autoptr (MusterWaypointFile) file =
    open_text (SITE (PATH ("a", "west", NODE ("west", -10, 0, "") NODE ("end", 0, 0, ""))
                       PATH ("b", "north", NODE ("north", 0, -20, "") NODE ("stop", 0, 0, ""))));
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (file, NULL);
  const GArray *conflicts;

  muster_sidecar_set_radius (sidecar, "a", 1);
  muster_waypoint_file_commit_sidecar (file, sidecar);
  conflicts = muster_waypoint_preview_get_conflicts (muster_waypoint_file_get_preview (file))->list;
  g_assert_cmpuint (conflicts->len, ==, 1);
  g_assert_cmpuint (muster_conflict_find_wait (&g_array_index (conflicts, MusterConflict, 0),
                                               muster_waypoint_file_get_simulation (file),
                                               &(gint64){ 1000000 })
                      .waypoint,
                    ==, MUSTER_NONE);
}

static double
get_departure (MusterWaypointFile *file)
{
  return g_array_index (muster_waypoint_file_get_simulation (file)->journeys[0].visits, MusterVisit,
                        0)
    .leave;
}

static void
test_the_truck_waits_for_its_loader (void)
{
  g_autoptr (MusterWaypointFile) file =
    open_text (SITE (PATH ("truck", "bay",
                           NODE ("bay", 0, 0, "<waitstate agent='loader' state='done' level='1'/>")
                             NODE ("exit", 9, 0, ""))
                       PATH ("loader", "shed",
                             NODE ("shed", 0, 21, "") NODE ("heap", 0, 1, "<wait duration='5'/>")
                               NODE ("yard", 0, 30, ""))));
  MusterCue cue;

  g_assert_true (muster_waypoints_release (file, 0, NULL));
  g_assert_cmpfloat_with_epsilon (get_departure (file), 20, 1e-9);

  cue = g_array_index (muster_waypoint_file_get_simulation (file)->cues, MusterCue, 0);
  cue.on_departure = TRUE;
  cue.delay = 2.5;
  g_assert_true (muster_waypoints_set_cue (file, 0, &cue, NULL));
  g_assert_cmpfloat_with_epsilon (get_departure (file), 27.5, 1e-9);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/choreography/conflicts-agree-with-dense-sampling",
                   test_conflicts_agree_with_dense_sampling);
  g_test_add_func ("/choreography/a-retimed-arrival-is-on-time", test_a_retimed_arrival_is_on_time);
  g_test_add_func ("/choreography/the-shortest-wait", test_the_shortest_wait);
  g_test_add_func ("/choreography/no-wait-parts-two-that-end-together",
                   test_no_wait_parts_two_that_end_together);
  g_test_add_func ("/choreography/the-truck-waits-for-its-loader",
                   test_the_truck_waits_for_its_loader);
  return g_test_run ();
}
