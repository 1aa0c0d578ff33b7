/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Taking turns, cues for anyone on a path, renaming by a pattern, and the results of a site. */

#include <math.h>
#include <string.h>

#include "muster-cue-edit.h"
#include "muster-renaming.h"
#include "muster-resolving-wait.h"
#include "muster-results.h"
#include "muster-shape.h"
#include "muster-turns.h"
#include "muster-waypoint-edit.h"
#include "muster-waypoint-format.h"
#include "support.h"

#define NODE(name, x, z, rest)                                                                     \
  "<node name='" name "'><position x='" #x "' y='0' z='" #z "'/><waypoint speed='1'>" rest         \
  "</waypoint></node>"
#define AGENT(name, target) "<agent name='" name "' curwaypoint='" target "'/>"
#define LOOPING "[Muster]\nVersion=1\nLoop=true\n"

static MusterWaypointFile *
open_site (Scratch *scratch, const char *paths, const char *sidecar)
{
  g_autofree char *text = g_strdup_printf ("<waypoints>%s</waypoints>", paths);
  g_autoptr (MusterDocument) document =
    muster_document_load (scratch_write (scratch, "site.xml", text), NULL);

  scratch_write (scratch, "site.muster", sidecar);
  return muster_waypoint_file_open (document);
}

/* @names is separated by spaces, and has agents and waypoints. */
static void
select_named (MusterWaypointFile *file, const char *names)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (file);
  g_auto (GStrv) wanted = g_strsplit (names, " ", -1);
  g_autoptr (GArray) offsets = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint i = 0; i < geometry->n_agents + geometry->n_waypoints; i++) {
    const MusterNode *node = i < geometry->n_agents
                               ? geometry->agents[i].node
                               : geometry->waypoints[i - geometry->n_agents].node;
    g_autofree char *name = muster_node_dup (node, "name");

    if (g_strv_contains ((const char *const *) wanted, name))
      g_array_append_val (offsets, node->start);
  }
  muster_document_select_offsets (muster_waypoint_file_get_document (file), offsets);
}

static MusterSimulation *
simulate (MusterWaypointFile *file, double until)
{
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (file, NULL);
  g_autoptr (GArray) cues = muster_sidecar_list_cues (sidecar);

  return muster_simulation_run (
    muster_waypoint_file_get_geometry (file),
    &(MusterSimulationOptions){ .until = until, .cues = cues, .max_visits = MUSTER_MAX_VISITS });
}

static guint
count_conflicts (const MusterSimulation *simulation)
{
  g_autoptr (MusterConflicts) conflicts =
    muster_conflicts_find (simulation, MUSTER_BY_RADII, MUSTER_MAX_CONFLICTS);

  return conflicts->list->len;
}

static gboolean
take_turns (MusterWaypointFile *file, const char *names, GError **error)
{
  g_autoptr (MusterSimulation) simulation = simulate (file, 3600);
  g_auto (MusterResolvedSelection) selection = { 0 };
  g_autoptr (MusterTurns) turns = NULL;
  g_autofree gboolean *lane = NULL;

  select_named (file, names);
  selection = muster_resolved_selection_new (simulation->geometry,
                                             muster_waypoint_file_get_document (file), FALSE);
  lane = muster_lane_from_selection (simulation->geometry, &selection);
  turns = muster_turns_plan (simulation, lane, error);
  return turns != NULL && muster_turns_apply (turns, file, error);
}

/* Two loops of five places each, which the lane from w to e joins. The trucks start far apart. */
static MusterWaypointFile *
open_random_site (Scratch *scratch, GRand *chance, guint n_trucks)
{
  static const struct {
    const char *name;
    int x, z;
  } places[] = { { "a1", -50, 0 },  { "a2", -40, -15 }, { "a3", -25, -10 }, { "w1", -10, 0 },
                 { "e1", 10, 0 },   { "b1", 25, -10 },  { "b2", 40, -15 },  { "b3", 50, 0 },
                 { "b4", 40, 15 },  { "b5", 25, 10 },   { "e2", 10, 0 },    { "w2", -10, 0 },
                 { "a4", -25, 10 }, { "a5", -40, 15 } };
  static const char *const starts[] = { "a1", "b3", "a5", "b2" };
  g_autoptr (GString) text = g_string_new ("<path name='haul'>");
  g_autoptr (GString) sidecar = g_string_new (LOOPING);

  for (guint i = 0; i < n_trucks; i++) {
    g_string_append_printf (text, "<agent name='t%u' curwaypoint='%s'/>", i, starts[i]);
    g_string_append_printf (sidecar, "[Body %u]\nAgent=t%u\nRadius=2\n", i + 1, i);
  }
  for (gsize i = 0; i < G_N_ELEMENTS (places); i++) {
    g_string_append_printf (
      text, "<node name='%s'><position x='%d' y='0' z='%d'/><waypoint speed='%d'>", places[i].name,
      places[i].x, places[i].z, g_rand_int_range (chance, 2, 9));
    if (places[i].z == 0 && ABS (places[i].x) == 50)
      g_string_append_printf (text, "<wait duration='%d'/>", g_rand_int_range (chance, 1, 60));
    g_string_append (text, "</waypoint></node>");
  }
  g_string_append (text, "</path>");
  return open_site (scratch, text->str, sidecar->str);
}

static void
test_turns_end_all_conflicts (void)
{
  g_autoptr (GRand) chance = g_rand_new_with_seed (32);
  guint n_troubled = 0;

  for (guint i = 0; i < 24; i++) {
    g_autoptr (Scratch) scratch = scratch_new ();
    g_autoptr (MusterWaypointFile) file = open_random_site (scratch, chance, 2 + i % 3);
    g_autoptr (MusterSimulation) before = simulate (file, 3600);
    g_autoptr (MusterSimulation) after = NULL;
    g_autoptr (MusterResults) results = NULL;
    g_autoptr (GError) error = NULL;

    n_troubled += count_conflicts (before) > 0;
    take_turns (file, "w1 e1 e2 w2", &error);
    g_assert_no_error (error);
    after = simulate (file, 3600);
    results = muster_results_new (after);
    g_assert_cmpuint (count_conflicts (after), ==, 0);
    g_assert_cmpuint (muster_simulation_count_blocked (after), ==, 0);
    for (guint agent = 0; agent < after->geometry->n_agents; agent++)
      g_assert_cmpfloat (
        g_array_index (results->tables[MUSTER_RESULTS_AGENTS], MusterResultRow, agent)
          .figures[MUSTER_FIGURE_LAPS],
        >=, 10);
    g_assert_false (take_turns (file, "w1 e1 e2 w2", NULL));
  }
  g_assert_cmpuint (n_troubled, >, 12);
}

static void
test_nobody_queues_in_a_lane (void)
{
  g_autoptr (GRand) chance = g_rand_new_with_seed (33);

  for (guint i = 0; i < 8; i++) {
    g_autoptr (Scratch) scratch = scratch_new ();
    g_autoptr (MusterWaypointFile) file = open_random_site (scratch, chance, 3);
    g_autoptr (MusterSimulation) after = NULL;

    /* The queue for this stretch reaches back through the lane, which has no turns yet. */
    g_assert_true (take_turns (file, "a1", NULL));
    g_assert_true (take_turns (file, "w1 e1 e2 w2", NULL));
    select_named (file, "t2");
    muster_waypoints_duplicate (file);
    after = simulate (file, 3600);
    g_assert_cmpuint (after->geometry->n_agents, ==, 4);
    g_assert_cmpuint (count_conflicts (after), ==, 0);
  }
}

static void
test_two_paths_share_a_lane (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterWaypointFile) file = open_site (
    scratch,
    "<path name='p'>" AGENT ("x", "p1") NODE ("p1", -20, -9, "") NODE ("p2", -10, 0, "")
      NODE ("p3", 10, 0, "") NODE ("p4", 20, -9, "") "</path>"
                                                     "<path name='q'>" AGENT ("y", "q1")
                                                       NODE ("q1", 20, 9, "") NODE ("q2", 10, 0, "")
                                                         NODE ("q3", -10, 0, "")
                                                           NODE ("q4", -20, 9, "") "</path>",
    LOOPING "[Body 1]\nAgent=x\nRadius=1\n");
  MusterDocument *document = muster_waypoint_file_get_document (file);
  g_autoptr (MusterSimulation) before = simulate (file, 600);
  g_autoptr (MusterConflicts) conflicts = muster_conflicts_find (before, MUSTER_BY_RADII, 10);
  g_autofree gboolean *lane =
    muster_lane_from_conflict (before, &g_array_index (conflicts->list, MusterConflict, 0));
  g_autoptr (MusterTurns) turns = muster_turns_plan (before, lane, NULL);
  g_autoptr (MusterSimulation) after = NULL;
  g_autoptr (MusterSimulation) undone = NULL;

  g_assert_true (muster_turns_apply (turns, file, NULL));
  after = simulate (file, 600);
  g_assert_cmpuint (count_conflicts (after), ==, 0);
  g_assert_cmpuint (muster_simulation_count_blocked (after), ==, 0);
  g_assert_false (muster_turns_apply (turns, file, NULL));

  muster_history_undo (muster_document_get_history (document), document);
  undone = simulate (file, 600);
  g_assert_cmpstr (undone->geometry->index->text, ==, before->geometry->index->text);
  g_assert_cmpuint (undone->cues->len, ==, 0);
}

static void
test_a_released_wait_holds_on_every_lap (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterWaypointFile) file = open_site (
    scratch,
    "<path name='p'>" AGENT ("fast", "p1") NODE ("p1", 0, 0, "") NODE (
      "p2", 2, 0,
      "<waitstate agent='slow' state='here' level='1'/>") "</path>"
                                                          "<path name='q'>" AGENT ("slow", "q1")
                                                            NODE ("q1", 53, 0, "")
                                                              NODE ("q2", 3, 0, "") "</path>",
    LOOPING);
  g_autoptr (MusterSimulation) simulation = NULL;
  g_autoptr (MusterResults) results = NULL;

  g_assert_true (muster_waypoints_release (file, 0, NULL));
  simulation = simulate (file, 1000);
  results = muster_results_new (simulation);
  /* The slow one comes by at 50 s, and then every 100 s. */
  g_assert_cmpfloat (
    muster_results_find (results, MUSTER_RESULTS_AGENTS, "fast")->figures[MUSTER_FIGURE_LAPS], ==,
    10);
  g_assert_cmpuint (simulation->firings->len, ==, 20);
}

static void
test_results (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterWaypointFile) file = open_site (
    scratch,
    "<path name='p'>" AGENT ("=x", "a") NODE ("a", 0, 0, "") NODE (
      "b", 10, 0, "<wait duration='5'/><waitstate agent='=x' state='go' level='1'/>") "</path>",
    LOOPING "[Cue 1]\nAgent==x\nState=go\nLevel=1\nTime=22\n");
  g_autoptr (MusterSimulation) simulation = simulate (file, 90);
  g_autoptr (MusterSimulation) shorter = simulate (file, 45);
  g_autoptr (MusterResults) results = muster_results_new (simulation);
  g_autoptr (MusterResults) pinned = muster_results_new (shorter);
  g_autofree char *csv = muster_results_to_csv (results, pinned);
  const double *agent = muster_results_find (results, MUSTER_RESULTS_AGENTS, "=x")->figures;

  g_assert_nonnull (strstr (csv, "agent,\"'=x\",3,2,68,38,68,38,15,7,7,0,,,,"));
  g_assert_nonnull (strstr (csv, "node,b,,,,,,,15,7,7,0,3,1,120,-40"));
  /* It leaves b at 22, 47 and 72 s, and is back at a 10 s after each. */
  g_assert_cmpfloat (agent[MUSTER_FIGURE_LAPS], ==, 3);
  g_assert_cmpfloat_with_epsilon (agent[MUSTER_FIGURE_DISTANCE], 68, 1e-6);
  g_assert_cmpfloat_with_epsilon (agent[MUSTER_FIGURE_MOVING], 68, 1e-6);
  g_assert_cmpfloat_with_epsilon (agent[MUSTER_FIGURE_WAITING], 15, 1e-6);
  g_assert_cmpfloat_with_epsilon (agent[MUSTER_FIGURE_BLOCKED], 7, 1e-6);
  g_assert_cmpfloat_with_epsilon (
    muster_results_find (results, MUSTER_RESULTS_WAYPOINTS, "b")->figures[MUSTER_FIGURE_PER_HOUR],
    120, 1e-6);
}

static void
assert_change (MusterResultFigure figure, double value, double before, const char *expected)
{
  g_autofree char *change = muster_result_figure_format_change (figure, value, before);

  g_assert_cmpstr (change, ==, expected);
}

static void
test_a_change_has_the_unit_of_its_figure (void)
{
  assert_change (MUSTER_FIGURE_BLOCKED, 600, 570, "+0.5");
  assert_change (MUSTER_FIGURE_BLOCKED, 30, 600, "−570");
  assert_change (MUSTER_FIGURE_BLOCKED, 600, 599, NULL);
  assert_change (MUSTER_FIGURE_DISTANCE, 2000, 2250, "−0.25");
  assert_change (MUSTER_FIGURE_LAPS, 2000, 0, "+2000");
}

static void
test_renaming_by_a_pattern (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterWaypointFile) file =
    open_site (scratch,
               "<path name='p'>" AGENT ("x", "n2") NODE ("n2", 0, 0, "") NODE ("n1", 1, 0, "")
                 NODE ("end", 2, 0, "") "</path>",
               LOOPING "[Cue 1]\nAgent=x\nState=s\nLevel=1\nWhenPath=p\nWhenNode=n1\n");
  g_autoptr (MusterSimulation) swapped = NULL;
  g_autoptr (MusterSimulation) renamed = NULL;

  select_named (file, "n1 n2");
  g_assert_false (muster_waypoints_rename_selected (file, "same", 1, NULL));
  g_assert_true (muster_waypoints_rename_selected (file, "n#", 1, NULL));
  swapped = simulate (file, 1);
  g_assert_true (
    g_pattern_match_simple ("*curwaypoint='n1'*'n1'*'n2'*'end'*", swapped->geometry->index->text));
  g_assert_cmpstr (g_array_index (swapped->cues, MusterCue, 0).when_node, ==, "n2");

  select_named (file, "x n2 end");
  g_assert_true (muster_waypoints_rename_selected (file, "<##>*", 9, NULL));
  renamed = simulate (file, 1);
  g_assert_cmpstr (renamed->geometry->agents[0].name, ==, "<09>x");
  g_assert_cmpstr (g_array_index (renamed->cues, MusterCue, 0).agent, ==, "<09>x");
  g_assert_cmpstr (g_array_index (renamed->cues, MusterCue, 0).when_node, ==, "<09>n2");
  g_assert_nonnull (strstr (renamed->geometry->index->text, "&lt;10"));
}

static guint
count_uses (MusterWaypointFile *file, const char *state)
{
  const MusterSimulation *simulation = muster_waypoint_file_get_simulation (file);
  guint count = 0;

  for (guint i = 0; i < simulation->cues->len; i++)
    count += g_str_equal (g_array_index (simulation->cues, MusterCue, i).state, state);
  for (guint i = 0; i < simulation->geometry->n_conditions; i++)
    count += g_str_equal (simulation->geometry->conditions[i].state, state);
  return count;
}

static void
test_a_place_follows_its_waypoint (void)
{
  g_autoptr (GRand) chance = g_rand_new_with_seed (34);
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterWaypointFile) file = open_random_site (scratch, chance, 3);
  MusterDocument *document = muster_waypoint_file_get_document (file);
  g_autoptr (GPtrArray) stretches = NULL;
  guint n_uses;

  g_assert_true (take_turns (file, "w1 e1 e2 w2", NULL));
  n_uses = count_uses (file, "at_a3");
  g_assert_cmpuint (n_uses, >=, 4);
  select_named (file, "a3");
  g_assert_true (muster_waypoints_rename_selected (file, "gate", 1, NULL));
  g_assert_cmpuint (count_uses (file, "at_a3"), ==, 0);
  g_assert_cmpuint (count_uses (file, "at_gate"), ==, n_uses);
  muster_history_undo (muster_document_get_history (document), document);
  g_assert_cmpuint (count_uses (file, "at_a3"), ==, n_uses);

  /* Here a2 takes the name that a3 gives up. */
  select_named (file, "a2 a3");
  g_assert_true (muster_waypoints_rename_selected (file, "c#", 2, NULL));
  g_assert_true (muster_waypoints_rename_selected (file, "c#", 3, NULL));
  g_assert_cmpuint (count_uses (file, "at_c4"), ==, n_uses);
  g_assert_cmpuint (count_uses (file, "at_c2"), ==, 0);

  muster_document_select (document, muster_waypoint_file_get_geometry (file)->paths[0].node);
  stretches =
    muster_shape_compute (file, (MusterShape){ .kind = MUSTER_SHAPE_RENUMBER, .amount = 1 }, NULL);
  muster_shape_apply (file, stretches);
  g_assert_cmpuint (count_uses (file, "at_haul_3"), ==, n_uses);
  g_assert_cmpuint (count_conflicts (muster_waypoint_file_get_simulation (file)), ==, 0);
  g_assert_cmpuint (muster_simulation_count_blocked (muster_waypoint_file_get_simulation (file)),
                    ==, 0);
}

static void
test_a_new_cue_leaves_the_turns_alone (void)
{
  g_autoptr (GRand) chance = g_rand_new_with_seed (35);
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterWaypointFile) file = open_random_site (scratch, chance, 2);

  g_assert_true (take_turns (file, "w1 e1 e2 w2", NULL));
  g_assert_true (muster_waypoints_add_cue (file, 0, NULL));
  g_assert_cmpuint (count_uses (file, "ready"), ==, 1);
  g_assert_cmpuint (muster_simulation_count_blocked (muster_waypoint_file_get_simulation (file)),
                    ==, 0);
}

static void
test_the_authors_own_state_keeps_its_name (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterWaypointFile) file = open_site (
    scratch,
    "<path name='p'>" AGENT ("x", "a")
      NODE ("a", 0, 0, "<waitstate agent='x' state='at_a' level='1'/>") "</path>",
    LOOPING "[Cue 1]\nAgent=x\nState=at_a\nLevel=0\nWhenPath=p\nWhenNode=a\nWhenEvent=departure\n");

  select_named (file, "a");
  g_assert_true (muster_waypoints_rename_selected (file, "b", 1, NULL));
  g_assert_cmpuint (count_uses (file, "at_a"), ==, 2);
  g_assert_true (muster_state_is_for_turns ("lane_2"));
  g_assert_false (muster_state_is_for_turns ("lanes_open"));
}

static void
test_a_conflict_on_every_lap_is_one_problem (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterWaypointFile) file =
    open_site (scratch,
               "<path name='p'>" AGENT ("x", "w") NODE ("w", -10, 0, "")
                 NODE ("e", 10, 0, "") "</path>"
                                       "<path name='q'>" AGENT ("y", "n") NODE ("n", 0, -10, "")
                                         NODE ("s", 0, 10, "") "</path>",
               LOOPING "[Body 1]\nAgent=x\nRadius=1\n");
  const GPtrArray *problems = muster_model_get_problems (MUSTER_MODEL (file));
  const MusterSimulation *simulation = muster_waypoint_file_get_simulation (file);
  g_autoptr (MusterConflicts) conflicts = muster_conflicts_find (simulation, MUSTER_BY_RADII, 10);
  const MusterConflict *first = &g_array_index (conflicts->list, MusterConflict, 0);
  gint64 budget = G_MAXINT;
  MusterResolvingWait wait;

  /* They meet on the way out and on the way back, in each of an hour's 90 laps. */
  g_assert_cmpuint (problems->len, ==, 2);
  for (guint i = 0; i < problems->len; i++) {
    const MusterProblem *problem = g_ptr_array_index (problems, i);

    g_assert_cmpfloat_with_epsilon (problem->time, 10 + 20 * i, 1e-3);
    g_assert_true (g_str_has_suffix (problem->message, "and 89 more times on those legs"));
  }

  /* A wait makes the laps differ, so the two still meet now and then. */
  wait = muster_conflict_find_wait (first, simulation, &budget);
  g_assert_true (muster_resolving_wait_ends (wait, first, 90, simulation, &budget));
  g_assert_false (muster_resolving_wait_ends (wait, first, 180, simulation, &budget));
}

static void
test_version_2_opens_whole (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (GBytes) sample =
    support_read (g_test_get_filename (G_TEST_DIST, "formats", "version-2.muster", NULL));
  g_autoptr (MusterWaypointFile) file =
    open_site (scratch, "<path name='haul'/><path name='drone'/>", g_bytes_get_data (sample, NULL));
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (file, NULL);
  g_autoptr (GArray) cues = muster_sidecar_list_cues (sidecar);
  const MusterGeometryPath *paths = muster_waypoint_file_get_geometry (file)->paths;
  const MusterOrigin origin = muster_sidecar_get_origin (sidecar);

  g_assert_true (muster_walker_equal (&paths[0].walker, &(MusterWalker){ 3.5, 2, 0.5, 20 }));
  g_assert_true (!paths[0].flies && paths[1].flies);
  g_assert_cmpstr (g_array_index (cues, MusterCue, 0).when_path, ==, "haul");
  g_assert_cmpfloat (origin.x, ==, 451200);
  g_assert_cmpfloat (origin.z, ==, -5411900);
  g_assert_cmpfloat (origin.latitude, ==, 48.8584);
  g_assert_cmpfloat (origin.longitude, ==, 2.2945);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/turns/end-all-conflicts", test_turns_end_all_conflicts);
  g_test_add_func ("/turns/nobody-queues-in-a-lane", test_nobody_queues_in_a_lane);
  g_test_add_func ("/turns/two-paths-share-a-lane", test_two_paths_share_a_lane);
  g_test_add_func ("/turns/a-released-wait-holds", test_a_released_wait_holds_on_every_lap);
  g_test_add_func ("/turns/results", test_results);
  g_test_add_func ("/turns/changes", test_a_change_has_the_unit_of_its_figure);
  g_test_add_func ("/turns/renaming", test_renaming_by_a_pattern);
  g_test_add_func ("/turns/a-place-follows-its-waypoint", test_a_place_follows_its_waypoint);
  g_test_add_func ("/turns/a-new-cue", test_a_new_cue_leaves_the_turns_alone);
  g_test_add_func ("/turns/an-own-state-stays", test_the_authors_own_state_keeps_its_name);
  g_test_add_func ("/turns/a-repeated-conflict", test_a_conflict_on_every_lap_is_one_problem);
  g_test_add_func ("/turns/version-2", test_version_2_opens_whole);
  return g_test_run ();
}
