/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The worked examples of the timing sheet, and the frames measured in the running engines. */

#include <string.h>

#include "fixture.h"
#include "muster-match.h"
#include "muster-timing.h"

#define MG MUSTER_ENGINE_MEGAGLEST
#define GM MUSTER_ENGINE_GAE
#define G3 MUSTER_ENGINE_GAE_0_3_2
#define NEVER MUSTER_NEVER
#define MEASURED_FRAMES 3000

static void
test_cycles (void)
{
  /* The speed; MegaGlest's cycle, diagonal and animation; GAE's cycle, animation and four steps. */
  static const int rows[][10] = {
    { 0, NEVER, NEVER, NEVER, 1, 1, 4001, 4095, 4095, 3334 },
    { 1, 4000, 5883, 4001, 4000, 4000, 4001, 4095, 4095, 3334 },
    { 7, 572, 807, 572, 571, 571, 572, 805, 715, 477 },
    { 30, 134, 188, 134, 133, 133, 134, 188, 167, 112 },
    { 50, 80, 113, 81, 80, 80, 81, 113, 101, 67 },
    { 75, 54, 76, 54, 53, 53, 54, 76, 67, 45 },
    { 100, 40, 57, 41, 40, 40, 41, 57, 51, 34 },
    { 120, 34, 47, 34, 33, 33, 34, 47, 42, 28 },
    { 150, 27, 38, 27, 26, 26, 27, 38, 34, 23 },
    { 200, 20, 29, 21, 20, 20, 21, 29, 26, 17 },
    { 250, 16, 23, 17, 16, 16, 17, 23, 21, 14 },
    { 300, 14, 19, 14, 13, 13, 14, 19, 17, 12 },
    { 1000, 4, 6, 5, 4, 4, 5, 6, 6, 4 },
    { 1500, 3, 4, 3, 2, 2, 3, 4, 4, 3 },
    { 2001, 2, 3, 2, 1, 1, 2, 3, 3, 2 },
    { 3999, 2, 2, 2, 1, 1, 2, 2, 2, 1 },
    { 4000, 1, 2, 2, 1, 1, 2, 2, 2, 1 },
    { 4001, 1, 2, 1, 1, 0, 1, 2, 2, 1 },
    { 100000, 1, 1, 1, 1, 0, 1, 1, 1, 1 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++) {
    const int speed = rows[i][0];
    const gint64 results[] = { speed,
                               muster_timing_cycle (MG, speed),
                               muster_timing_step (MG, speed, TRUE, 0),
                               muster_timing_animation (MG, speed),
                               muster_timing_cycle (GM, speed),
                               muster_timing_animation (GM, speed),
                               muster_timing_step (GM, speed, FALSE, 0),
                               muster_timing_step (GM, speed, TRUE, 0),
                               muster_timing_step (GM, speed, FALSE, -1),
                               muster_timing_step (GM, speed, FALSE, 1) };

    for (gsize column = 0; column < G_N_ELEMENTS (results); column++)
      g_assert_cmpint (results[column], ==, rows[i][column]);
  }
}

static void
test_events (void)
{
  static const struct {
    int anim_speed;
    double start;
    int megaglest, old_gae, gae;
  } rows[] = {
    { 100, 0, 2, 2, 1 },       { 100, 0.3, 14, 13, 12 },       { 100, 0.99, 41, 40, 39 },
    { 100, 1, NEVER, 41, 39 }, { 100, 1.2, NEVER, NEVER, 39 }, { 60, 0.5, 35, 34, 33 },
    { 150, 0.97, 27, 26, 25 }, { 150, 0.98, NEVER, 27, 25 },   { 1, 0.5, 2002, 2001, 2000 },
    { 2000, 0.5, 3, 2, 1 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++) {
    g_assert_cmpint (
      muster_timing_event (MG, rows[i].anim_speed, rows[i].start, MUSTER_TRIGGER_ATTACK), ==,
      rows[i].megaglest);
    g_assert_cmpint (
      muster_timing_event (G3, rows[i].anim_speed, rows[i].start, MUSTER_TRIGGER_ATTACK), ==,
      rows[i].old_gae);
    g_assert_cmpint (
      muster_timing_event (GM, rows[i].anim_speed, rows[i].start, MUSTER_TRIGGER_ATTACK), ==,
      rows[i].gae);
  }
}

static void
test_start_time_lands_on_its_frame (void)
{
  g_autofree char *half = muster_timing_dup_start_time (MG, 100, 22, MUSTER_TRIGGER_ATTACK);

  g_assert_cmpstr (half, ==, "0.5");
  for (MusterEngine engine = MG; engine <= G3; engine <<= 1) {
    for (int speed = 13; speed < 900; speed += 97) {
      for (gint64 frame = 2; frame < muster_timing_animation (engine, speed); frame++) {
        g_autofree char *text =
          muster_timing_dup_start_time (engine, speed, frame, MUSTER_TRIGGER_PLAIN);

        g_assert_cmpint (
          muster_timing_event (engine, speed, g_ascii_strtod (text, NULL), MUSTER_TRIGGER_PLAIN),
          ==, frame);
      }
    }
  }
}

static void
test_work_and_damage (void)
{
  static const struct {
    MusterBlow blow;
    int megaglest, gae;
  } blows[] = {
    { { 100, 0, 20, 1.2, 0, 100 }, 96, 95 }, { { 100, 0, 0, 0.7, 0, 100 }, 70, 68 },
    { { 200, 0, 10, 1, 1, 100 }, 90, 90 },   { { 10, 0, 50, 1, 0, 100 }, 1, 1 },
    { { 9000, 0, 0, 1, 0, 100 }, 8999, 1 },
  };

  g_assert_cmpint (muster_timing_build_cycles (6000, 100) * muster_timing_cycle (MG, 150), ==,
                   2538);
  g_assert_cmpint (muster_timing_build_cycles (100, 200) * muster_timing_cycle (GM, 150), ==, 2496);
  g_assert_cmpint (muster_timing_produce_cycles (MG, 100, TRUE) * muster_timing_cycle (MG, 150), ==,
                   2727);
  g_assert_cmpint (muster_timing_produce_cycles (GM, 100, FALSE) * muster_timing_cycle (GM, 150),
                   ==, 2626);
  g_assert_cmpint (muster_timing_produce_cycles (GM, 100, TRUE) * muster_timing_cycle (GM, 150), ==,
                   2600);
  for (gsize i = 0; i < G_N_ELEMENTS (blows); i++) {
    g_assert_cmpint (muster_timing_damage (MG, blows[i].blow), ==, blows[i].megaglest);
    g_assert_cmpint (muster_timing_damage (GM, blows[i].blow), ==, blows[i].gae);
  }
}

enum {
  KIND,
  SPEED,
  ANIM_SPEED,
  START_TIME,
  TIME,
  MAX_HP,
  START_HP,
  MAX_LOAD,
  HITS_PER_UNIT,
  STOP_SPEED,
  EP_COST,
  MAX_EP,
  EP_REGENERATION,
  START_EVENT,
  END_EVENT,
  MEASURED,
  AMOUNT, /* only GAE's table has the columns from here on */
  MULTIPLIER,
  PASSENGERS,
  N_COLUMNS
};

static gint64
predict_transport (const char *kind, const int *row)
{
  const MusterTransportCycles cycles = g_str_has_prefix (kind, "load")
                                         ? muster_timing_load_cycles ((guint) row[PASSENGERS])
                                         : muster_timing_unload_cycles ((guint) row[PASSENGERS]);

  return (strstr (kind, "-last-") != NULL ? cycles.last_moves : cycles.done) *
         muster_timing_cycle (GM, row[SPEED]);
}

static gint64
predict (MusterEngine engine, const char *kind, const int *row, double start_time)
{
  const gint64 cycle = muster_timing_cycle (engine, row[SPEED]);
  const gint64 gain = row[TIME] > 0 ? muster_timing_repair_gain (engine, row[MAX_HP], row[TIME],
                                                                 row[AMOUNT], row[MULTIPLIER])
                                    : 0;
  const gint64 points =
    muster_timing_produce_cycles (engine, row[TIME], g_str_equal (kind, "upgrade"));
  const gint64 hit =
    muster_timing_can_hit (engine, row[SPEED])
      ? muster_timing_event (engine, row[ANIM_SPEED], start_time, MUSTER_TRIGGER_ATTACK)
      : NEVER;
  gint64 total;

  if (g_str_equal (kind, "skill-cycle"))
    return cycle;
  if (g_str_has_prefix (kind, "move"))
    return muster_timing_step (engine, row[SPEED], g_str_equal (kind, "move-diagonal"), 0);
  if (g_str_has_prefix (kind, "load") || g_str_has_prefix (kind, "unload"))
    return predict_transport (kind, row);
  if (g_str_equal (kind, "first-stop-cycle") || g_str_equal (kind, "harvest-pause"))
    return muster_timing_cycle (engine, row[STOP_SPEED]);
  if (g_str_equal (kind, "melee-first-hit"))
    return hit;
  if (g_str_equal (kind, "melee-interval"))
    return hit == NEVER ? NEVER : muster_timing_event_period (engine, row[ANIM_SPEED]);
  if (g_str_equal (kind, "build"))
    return muster_timing_total (muster_timing_build_cycles (row[MAX_HP], row[TIME]), cycle, 1);
  if (g_str_equal (kind, "harvest-load"))
    return muster_timing_total (
      muster_timing_harvest_cycles (engine, row[MAX_LOAD], row[HITS_PER_UNIT]), cycle, 1);
  if (g_str_equal (kind, "repair"))
    return muster_timing_total (muster_timing_repair_cycles (row[MAX_HP] - row[START_HP], gain),
                                cycle, 1);
  if (g_str_equal (kind, "repair-to-full-hp"))
    return muster_timing_total (muster_timing_heal_cycles (row[MAX_HP] - row[START_HP], gain),
                                cycle, 1);
  if (!muster_timing_can_afford ((MusterEnergy){ row[EP_COST], row[MAX_EP], row[EP_REGENERATION] },
                                 cycle, points))
    return NEVER;
  total = muster_timing_total (points, cycle, 1);
  /* Between two queued products, the producer stops for one cycle. */
  if (g_str_equal (kind, "produce-queued") && total != NEVER)
    return total + muster_timing_cycle (engine, row[STOP_SPEED] > 0 ? row[STOP_SPEED] : 1000);
  return total;
}

static void
set_number (MusterUnit *unit, const MusterNode *node, const char *key, double value)
{
  g_autofree char *text = g_strdup_printf ("%g", value);

  g_assert_true (muster_model_set (MUSTER_MODEL (unit), node, key, text, NULL));
}

/* Has the guard attack from @world_frame on. Returns the frames of its blows, from then. */
static GArray *
predict_hits (const int *row, double start_time, gint64 world_frame)
{
  g_auto (Outpost) outpost = outpost_open (MG);
  MusterUnit *guard = outpost_get_unit (&outpost, "guard");
  g_autoptr (MusterMultipliers) multipliers = muster_multipliers_read (outpost.tree);
  g_autoptr (MusterScript) script = muster_script_new ();
  g_autoptr (MusterUnitType) type = NULL, target = muster_unit_type_new_stand_in ("", MG, 1, 99999);
  g_autoptr (MusterMatch) match = muster_match_new (multipliers, NULL, script);
  GArray *hits = g_array_new (FALSE, FALSE, sizeof (gint64)), *strikes;

  set_number (guard, unit_skill (guard, "attack_skill"), "speed", row[SPEED]);
  set_number (guard, unit_skill (guard, "attack_skill"), "anim-speed", row[ANIM_SPEED]);
  set_number (guard, unit_skill (guard, "attack_skill"), "attack-start-time", start_time);
  set_number (guard, unit_skill (guard, "attack_skill"), "ep-cost", row[EP_COST]);
  set_number (guard, unit_skill (guard, "stop_skill"), "speed", row[STOP_SPEED]);
  type = muster_unit_type_read (guard, MUSTER_UPGRADED);
  type->values.max_ep = row[MAX_EP];
  type->values.ep_regeneration = row[EP_REGENERATION];
  muster_match_add (match, &(MusterEntrant){ .type = type, .hp = 1, .ep = row[MAX_EP] });
  muster_match_add (match, &(MusterEntrant){ .type = target, .team = 1, .cell.x = 1, .hp = 99999 });
  muster_match_order (
    match, 0,
    &(MusterOrder){ .command = *muster_unit_type_find_command (type, MUSTER_COMMAND_ATTACK, NULL),
                    .target = 1 });
  muster_ground_get (match, 0)->next_choice = world_frame;
  while (muster_match_advance (match, MEASURED_FRAMES))
    continue;
  strikes = ((MusterScriptActor *) script->actors->pdata[0])->strikes;
  for (guint i = 0; i < strikes->len; i++)
    g_array_append_vals (
      hits, &(gint64){ g_array_index (strikes, MusterStrike, i).frame - world_frame }, 1);
  return hits;
}

static void
assert_measured (MusterEngine engine, GStrv cells)
{
  const double start_time = g_ascii_strtod (cells[START_TIME], NULL);
  g_autoptr (GString) result = g_string_new (NULL);
  int row[N_COLUMNS] = { 0 };

  for (guint i = 0; i < MIN (N_COLUMNS, g_strv_length (cells)); i++)
    row[i] = (int) (g_ascii_strtod (cells[i], NULL) * (i == MULTIPLIER ? 4096 : 1));
  if (row[MULTIPLIER] == 0)
    row[MULTIPLIER] = 4096;
  if (g_str_equal (cells[KIND], "melee-with-ep")) {
    g_autoptr (GArray) hits =
      predict_hits (row, start_time, g_ascii_strtoll (strrchr (cells[START_EVENT], ' '), NULL, 10));

    for (guint i = 0; i < hits->len; i++)
      g_string_append_printf (result, "%s%d", i > 0 ? "," : "",
                              (int) g_array_index (hits, gint64, i));
  } else if (predict (engine, cells[KIND], row, start_time) != NEVER) {
    g_string_append_printf (result, "%d", (int) predict (engine, cells[KIND], row, start_time));
  }
  g_test_message ("%s at %s, %s", cells[KIND], cells[SPEED], cells[ANIM_SPEED]);
  g_assert_cmpstr (result->len > 0 ? result->str : "never", ==, cells[MEASURED]);
}

static void
assert_table (MusterEngine engine, const char *name, guint n_rows)
{
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;

  g_assert_true (g_file_get_contents (g_test_get_filename (G_TEST_DIST, "engine", name, NULL),
                                      &text, NULL, NULL));
  lines = g_strsplit (g_strchomp (text), "\n", -1);
  g_assert_cmpuint (g_strv_length (lines) - 1, ==, n_rows);
  for (char **line = lines + 1; *line != NULL; line++) {
    g_auto (GStrv) cells = g_strsplit (*line, "\t", -1);

    assert_measured (engine, cells);
  }
}

static void
test_measured_in_the_engine (void)
{
  assert_table (MG, "timings.tsv", 274);
  assert_table (GM, "gae-timings.tsv", 85);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/timing/cycles", test_cycles);
  g_test_add_func ("/timing/events", test_events);
  g_test_add_func ("/timing/start-time-lands-on-its-frame", test_start_time_lands_on_its_frame);
  g_test_add_func ("/timing/work-and-damage", test_work_and_damage);
  g_test_add_func ("/timing/measured-in-the-engine", test_measured_in_the_engine);
  return g_test_run ();
}
