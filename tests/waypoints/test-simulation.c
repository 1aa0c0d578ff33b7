/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <math.h>

#include "muster-leg.h"
#include "muster-timetable.h"

#define NODE(name, x, z, speed, rest)                                                              \
  "<node name='" name "'><position x='" #x "' z='" #z "'/><waypoint speed='" #speed "'>" rest      \
  "</waypoint></node>"
#define AGENT(name, rest) "<agent name='" name "'>" rest "</agent>"
#define LOOSE "<tolerance x='1' y='0' z='1'/>"
#define AWAIT(agent, level) "<waitstate agent='" agent "' state='s' level='" #level "'/>"

/* @cues are separated by spaces. */
static MusterSimulation *
simulate (const char *path, const char *cues, gboolean loop)
{
  g_autofree char *text = g_strconcat ("<waypoints><path>", path, "</path></waypoints>", NULL);
  g_autoptr (MusterIndex) index = muster_index_new (text);
  g_autoptr (MusterPathGeometry) geometry = muster_path_geometry_new (index);
  g_autoptr (GArray) parsed = muster_cues_new ();
  g_auto (GStrv) texts = g_strsplit (cues, " ", -1);

  for (char **cue = texts; *cue != NULL; cue++)
    g_assert_true (muster_cues_parse (parsed, *cue, NULL));
  return muster_simulation_run (
    geometry, &(MusterSimulationOptions){ MUSTER_DEFAULT_UNTIL, loop, parsed, 10000 });
}

static const MusterVisit *
last_visit (const MusterSimulation *simulation, guint agent)
{
  const GArray *visits = simulation->journeys[agent].visits;

  return &g_array_index (visits, MusterVisit, visits->len - 1);
}

static void
test_worked_examples (void)
{
  static const struct {
    const char *path;
    double arrival;
  } examples[] = {
    { AGENT ("a", "") NODE ("p", 0, 0, 2, "") NODE ("q", 10, 0, 2, ""), 5 },
    { AGENT ("a", "") NODE ("p", 0, 0, 1, "") NODE ("q", 10, 0, 3, ""), 5.4931 },
    { AGENT ("a", LOOSE) NODE ("p", 0, 0, 1, "") NODE ("q", 10, 0, 3, ""), 5.1481 },
    { "<agent curwaypoint='q'><startpos x='5'/></agent>" NODE ("p", 0, 0, 1, "")
        NODE ("q", 10, 0, 3, ""),
      2.0273 },
    { AGENT ("a", "") NODE ("p", 0, 0, 0, "") NODE ("q", 10, 0, 2, ""), 15.7670 },
    { AGENT ("a", LOOSE) NODE ("p", 0, 0, 1, "") NODE ("q", 10, 0, 3, "<wait duration='2'/>")
        NODE ("r", 10, 10, 1, ""),
      11.7420 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (examples); i++) {
    g_autoptr (MusterSimulation) simulation = simulate (examples[i].path, "", FALSE);

    g_assert_cmpfloat_with_epsilon (last_visit (simulation, 0)->arrive, examples[i].arrival, 1e-4);
  }
}

static MusterPoint
random_point (GRand *random, double low, double high)
{
  return (MusterPoint){ g_rand_double_range (random, low, high),
                        g_rand_double_range (random, low, high),
                        g_rand_double_range (random, low, high) };
}

static gboolean
has_arrived (MusterPoint at, MusterPoint target, MusterPoint tolerance)
{
  if (tolerance.x <= 0 && tolerance.y <= 0 && tolerance.z <= 0)
    return muster_point_distance (at, target) < 1e-9;
  return (tolerance.x <= 0 || fabs (at.x - target.x) <= tolerance.x) &&
         (tolerance.y <= 0 || fabs (at.y - target.y) <= tolerance.y) &&
         (tolerance.z <= 0 || fabs (at.z - target.z) <= tolerance.z);
}

static void
test_agrees_with_small_steps (void)
{
  const double step = 2e-4;

  for (guint32 seed = 1; seed <= 20; seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    g_autoptr (GString) path = g_string_new (NULL);
    g_autoptr (MusterSimulation) simulation = NULL;
    const MusterPoint tolerance = random_point (random, -1.5, 1.5);
    MusterPoint at = random_point (random, -9, 9);
    double time = 0;

    g_string_printf (
      path,
      "<agent curwaypoint='1'><startpos x='%.17g' y='%.17g' z='%.17g'/><tolerance x='%.17g' y='%.17g' z='%.17g'/></agent>",
      at.x, at.y, at.z, tolerance.x, tolerance.y, tolerance.z);
    for (guint i = 0; i < 5; i++) {
      const MusterPoint point = random_point (random, -5, 5);

      g_string_append_printf (
        path, "<node name='%u'><position x='%f' y='%f' z='%f'/><waypoint speed='%f'/></node>", i,
        point.x, point.y, point.z, g_rand_double_range (random, 0.5, 6));
    }
    simulation = simulate (path->str, "", FALSE);
    for (guint i = 1; i < 5; i++) {
      const MusterGeometryWaypoint *target = &simulation->geometry->waypoints[i];
      const double span = muster_point_distance (target[-1].position, target->position);

      for (guint n = 0; !has_arrived (at, target->position, tolerance); n++) {
        const double left = muster_point_distance (at, target->position);

        if (n % 1000 == 0)
          g_assert_cmpfloat (
            muster_point_distance (muster_simulation_get_pose (simulation, 0, time).position, at),
            <, 0.03);
        at = muster_point_blend (
          at, target->position,
          MIN (step * (target->speed + (target[-1].speed - target->speed) * MIN (left / span, 1)) /
                 left,
               1));
        time += step;
      }
      g_assert_cmpfloat_with_epsilon (
        g_array_index (simulation->journeys[0].visits, MusterVisit, i - 1).arrive, time, 0.01);
    }
  }
}

static void
test_conditions_hold_at_one_instant (void)
{
  const char *path =
    AGENT ("a", "") NODE ("p", 0, 0, 1, "<wait duration='2'/>" AWAIT ("x", 1) AWAIT ("y", 0.5));
  g_autoptr (MusterSimulation) passed = simulate (path, "x.s=1@1 y.s=0.5@1 x.s=2@1.5", FALSE);
  g_autoptr (MusterSimulation) met = simulate (path, "x.s=1@3 x.s=0@4 y.s=0.5@5 x.s=1.0@7", FALSE);
  g_autofree char *reason = muster_timetable_describe_wait (passed, 0, 10);

  g_assert_cmpint (passed->journeys[0].outcome, ==, MUSTER_OUTCOME_BLOCKED);
  g_assert_cmpstr (reason, ==, "Waits for x.s = 1");
  g_assert_cmpfloat (last_visit (met, 0)->leave, ==, 7);
}

static void
test_arrival_cue_and_deadlock (void)
{
  const char *paths = AGENT ("a", "") NODE ("p", 0, 0, 1, AWAIT ("b", 1))
    NODE ("q", 3, 0, 1, "") "</path><path>" AGENT ("b", "") NODE ("r", 0, 0, 1, AWAIT ("a", 1));
  g_autoptr (MusterSimulation) stuck = simulate (paths, "", FALSE);
  g_autoptr (MusterSimulation) freed = simulate (paths, "b.s=1@b:r a.s=1@a:q", FALSE);
  g_auto (GStrv) warnings = muster_timetable_list_warnings (stuck);

  g_assert_true (g_str_has_suffix (warnings[0], "a → b → a"));
  g_assert_cmpuint (freed->deadlocks->len, ==, 0);
  g_assert_cmpfloat (last_visit (freed, 1)->leave, ==, 3);
}

static void
test_loops_end (void)
{
  g_autoptr (MusterSimulation) instant =
    simulate (AGENT ("a", LOOSE) NODE ("p", 0, 0, 1, "") NODE ("q", 0.5, 0, 1, ""), "", TRUE);
  g_autoptr (MusterSimulation) tiny =
    simulate (AGENT ("a", "") NODE ("p", 0, 0, 1, "") NODE ("q", 0.00001, 0, 1, ""), "", TRUE);
  g_autoptr (MusterSimulation) wild =
    simulate (AGENT ("a", "") NODE ("p", nan, 1e308, inf, "")
                NODE ("q", -1e308, 0, nan, "<wait duration='1e308'/>"),
              "", TRUE);

  g_assert_true (instant->journeys[0].loops_in_no_time);
  g_assert_true (tiny->cut_short);
  g_assert_true (isfinite (muster_simulation_get_pose (wild, 0, 1).position.z));
}

static void
test_distance_covered (void)
{
  /* A lap is 4 m out, a wait of 1 s, and 4 m back, all at 2 m/s. */
  g_autoptr (MusterSimulation) simulation = simulate (
    AGENT ("x", "") NODE ("a", 0, 0, 2, "") NODE ("b", 4, 0, 2, "<wait duration='1'/>"), "", TRUE);
  static const double distances[][2] = { { 51, 82 }, { 0, 0 }, { 1, 2 }, { 2.5, 4 }, { 4, 6 } };

  for (gsize i = 0; i < G_N_ELEMENTS (distances); i++)
    g_assert_cmpfloat_with_epsilon (
      muster_simulation_get_pose (simulation, 0, distances[i][0]).distance, distances[i][1], 1e-9);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/simulation/worked-examples", test_worked_examples);
  g_test_add_func ("/simulation/agrees-with-small-steps", test_agrees_with_small_steps);
  g_test_add_func ("/simulation/conditions-hold-at-one-instant",
                   test_conditions_hold_at_one_instant);
  g_test_add_func ("/simulation/arrival-cue-and-deadlock", test_arrival_cue_and_deadlock);
  g_test_add_func ("/simulation/loops-end", test_loops_end);
  g_test_add_func ("/simulation/distance-covered", test_distance_covered);
  return g_test_run ();
}
