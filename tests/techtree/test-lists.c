/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the window's lists and forms say: changes, problems, summaries and choices. */

#include "fixture.h"
#include "muster-changes.h"
#include "muster-file-choices.h"
#include "muster-gait.h"
#include "muster-problem-view.h"
#include "muster-tree-check.h"
#include "muster-tree-locate.h"
#include "muster-unit-edit.h"

static void
catch_up (MusterTree *tree)
{
  g_autoptr (MusterTreeChecker) checker = muster_tree_checker_new (tree);

  g_assert_false (muster_tree_checker_run (checker, 100 * G_TIME_SPAN_SECOND));
}

static GPtrArray *
list_changes (MusterUnit *unit)
{
  return muster_changes_list (muster_unit_get_document (unit), MUSTER_MODEL (unit), "guard");
}

static void
test_changes_are_worded (void)
{
  static const struct {
    const char *before, *after, *words;
  } cases[] = {
    { "<attack-strength value=\"120\"", "<attack-strength value=\"121\"",
      "guard · attack_skill · Strength 120 → 121" },
    { "<name value=\"die_skill\"", "<name value=\"fall\"", "guard · fall · Name die_skill → fall" },
    { "<attack-var value=\"20\"/>", "", "guard · attack_skill · Variance removed: 20" },
    { "<skills>", "<skills><!-- a remark -->", "guard · skills has other comments or spacing" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
    MusterUnit *guard = outpost_get_unit (&outpost, "guard");
    g_autoptr (GPtrArray) changes = NULL;

    unit_replace (guard, cases[i].before, cases[i].after);
    changes = list_changes (guard);
    g_assert_cmpuint (changes->len, ==, 1);
    g_assert_cmpstr (muster_change_get_text (changes->pdata[0]), ==, cases[i].words);
  }
}

static void
edit_at_random (MusterUnit *unit, GRand *rand)
{
  const MusterNode *skill = muster_node_child (muster_unit_get_section (unit, "skills"), NULL);
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  g_autofree char *number = g_strdup_printf ("%d", g_rand_int_range (rand, 1, 900));

  while (muster_node_next (skill, NULL) != NULL && g_rand_boolean (rand))
    skill = muster_node_next (skill, NULL);
  g_ptr_array_add (nodes, (gpointer) skill);
  switch (g_rand_int_range (rand, 0, 6)) {
  case 0:
    muster_unit_duplicate (unit, skill);
    break;
  case 1:
    muster_unit_delete (unit, skill);
    break;
  case 2:
    muster_model_shift (MUSTER_MODEL (unit), nodes, TRUE);
    break;
  case 3:
    muster_model_unset (MUSTER_MODEL (unit), nodes, "ep-cost");
    break;
  case 4:
    g_assert_true (muster_unit_add_command (unit, MUSTER_COMMAND_MOVE, NULL));
    break;
  default:
    g_assert_true (muster_model_set (MUSTER_MODEL (unit), skill, "speed", number, NULL));
  }
}

static void
test_reverting_in_any_order_gives_the_saved_bytes (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  MusterUnit *guard = outpost_get_unit (&outpost, "guard");
  g_autofree char *saved = g_strdup (unit_text (guard));
  g_autoptr (GRand) rand = g_rand_new_with_seed (14);

  for (int round = 0; round < 200; round++) {
    for (int i = 0; i < 3; i++)
      edit_at_random (guard, rand);
    for (int left = 30; left > 0; left--) {
      g_autoptr (GPtrArray) changes = list_changes (guard);

      if (changes->len > 0)
        g_assert_true (muster_change_revert (
          changes->pdata[g_rand_int_range (rand, 0, (int) changes->len)], NULL));
    }
    g_assert_cmpstr (unit_text (guard), ==, saved);
  }
}

static MusterDocument *
find_document (const MusterProblem *problem, gpointer tree)
{
  return muster_model_get_document (MUSTER_MODEL (muster_tree_find_file (tree, problem->path)));
}

static void
test_problems_are_filtered_and_fixed_by_kind (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  g_autoptr (GArray) files = muster_tree_list_checked_files (outpost.tree);
  MusterProblemFilter filter = { .severities = { [MUSTER_SEVERITY_LOAD_ERROR] = TRUE },
                                 .text = "CART stop-skill" };
  MusterUnit *cart = outpost_get_unit (&outpost, "cart"),
             *guard = outpost_get_unit (&outpost, "guard");
  g_autoptr (GPtrArray) lines = NULL;
  g_autoptr (GArray) curable = NULL;

  unit_replace (cart, "<stop-skill value=\"stop_skill\"", "<stop-skill value=\"stop-skill\"");
  unit_replace (guard, "<stop-skill value=\"stop_skill\"", "<stop-skill value=\"stop-skill\"");
  catch_up (outpost.tree);
  lines = muster_problem_lines_list (files, &filter);
  g_assert_cmpuint (lines->len, ==, 3);
  g_assert_cmpstr (MUSTER_PROBLEM_LINE (lines->pdata[0])->title, ==, "settlers");
  g_assert_cmpstr (MUSTER_PROBLEM_LINE (lines->pdata[1])->title, ==, "cart.xml");
  curable = muster_problem_lines_list_curable (lines);
  g_assert_cmpuint (curable->len, ==, 1);

  g_assert_cmpuint (
    muster_problems_fix_all (files, &filter, "unknown-skill", find_document, outpost.tree), ==, 1);
  g_assert_null (strstr (unit_text (cart), "stop-skill\""));
  g_assert_nonnull (strstr (unit_text (guard), "stop-skill\""));
}

static void
test_a_flat_list_names_the_file_in_each_line (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  g_autoptr (GArray) files = muster_tree_list_checked_files (outpost.tree);
  const MusterProblemFilter filter = { .severities = { [MUSTER_SEVERITY_LOAD_ERROR] = TRUE },
                                       .text = "",
                                       .is_flat = TRUE };
  g_autoptr (GPtrArray) lines = NULL;

  unit_replace (outpost_get_unit (&outpost, "hall"), "\"steel\"", "\"steel2\"");
  catch_up (outpost.tree);
  lines = muster_problem_lines_list (files, &filter);
  g_assert_cmpuint (lines->len, ==, 1);
  g_assert_cmpstr (MUSTER_PROBLEM_LINE (lines->pdata[0])->source, ==, "settlers/hall.xml");
}

static void
test_a_guess_is_not_among_the_fixes_for_all (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  g_autoptr (GArray) files = muster_tree_list_checked_files (outpost.tree);
  MusterProblemFilter filter = { .severities = { [MUSTER_SEVERITY_LOAD_ERROR] = TRUE },
                                 .text = "" };

  unit_replace (outpost_get_unit (&outpost, "hall"), "\"steel\"", "\"steel2\"");
  catch_up (outpost.tree);
  g_assert_cmpuint (
    muster_problems_fix_all (files, &filter, "unknown-upgrade", find_document, outpost.tree), ==,
    0);
}

static void
test_unused_files_are_one_line (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  const char *spare = scratch_write (outpost.scratch, "outpost/resources/wood/a.png", "a");
  g_autoptr (GArray) files = muster_tree_list_checked_files (outpost.tree);
  MusterProblemFilter filter = { .severities = { [MUSTER_SEVERITY_NOTE] = TRUE }, .text = "" };
  g_autoptr (GPtrArray) folded = NULL;
  g_autoptr (GPtrArray) unfolded = NULL;
  MusterProblem *problem;

  scratch_write (outpost.scratch, "outpost/resources/wood/b.wav", "b");
  catch_up (outpost.tree);
  folded = muster_problem_lines_list (files, &filter);
  g_assert_cmpuint (folded->len, ==, 2);
  g_assert_cmpstr (MUSTER_PROBLEM_LINE (folded->pdata[1])->title, ==,
                   "2 files that the game never loads");
  filter.unfolds = TRUE;
  unfolded = muster_problem_lines_list (files, &filter);
  g_assert_cmpuint (unfolded->len, ==, 4);

  problem = MUSTER_PROBLEM_LINE (unfolded->pdata[2])->problem;
  g_assert_false (muster_problem_has_safe_fix (problem));
  g_assert_true (muster_problem_apply_fix (problem, find_document (problem, outpost.tree)));
  g_assert_false (muster_file_view_exists (muster_tree_get_view (outpost.tree), spare));
  muster_history_undo (muster_tree_get_history (outpost.tree), NULL);
  g_assert_true (muster_file_view_exists (muster_tree_get_view (outpost.tree), spare));
}

static guint
count_unused_files (MusterTree *tree)
{
  const GPtrArray *problems =
    muster_model_peek_problems (MUSTER_MODEL (muster_tree_get_tech_file (tree)));
  guint count = 0;

  for (guint i = 0; i < problems->len; i++)
    count += g_str_equal (((const MusterProblem *) problems->pdata[i])->rule->code, "unused-file");
  return count;
}

static void
test_an_edit_between_slices_of_a_check_counts (void)
{
  for (guint n_slices = 0; n_slices < 60; n_slices += 5) {
    g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_MEGAGLEST);
    g_autoptr (MusterTreeChecker) checker = muster_tree_checker_new (outpost.tree);

    for (guint i = 0; i < n_slices; i++)
      muster_tree_checker_run (checker, 0);
    unit_replace (outpost_get_unit (&outpost, "guard"), "models/striking.g3d", "models/gone.g3d");
    while (muster_tree_checker_run (checker, 0))
      continue;
    g_assert_cmpuint (count_unused_files (outpost.tree), ==, 1);
  }
}

static void
test_new_items_start_out_whole (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  MusterUnit *cart = outpost_get_unit (&outpost, "cart");

  g_assert_true (muster_unit_add_command (cart, MUSTER_COMMAND_ATTACK, NULL));
  g_assert_cmpuint (muster_problems_count (muster_model_get_problems (MUSTER_MODEL (cart)),
                                           MUSTER_SEVERITY_LOAD_ERROR),
                    ==, 0);
}

static void
test_a_units_own_files_are_offered_first (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  MusterUnit *guard = outpost_get_unit (&outpost, "guard");
  const MusterTarget model = muster_key_resolve (muster_model_get_schema (MUSTER_MODEL (guard)),
                                                 unit_skill (guard, "stop_skill"), "animation");
  g_auto (GStrv) choices = muster_tree_file_list_choices (MUSTER_TREE_FILE (guard), model.field);

  g_assert_cmpstr (choices[0], ==, "models/dying.g3d");
  g_assert_true (g_strv_contains ((const char *const *) choices, "../cart/models/walking.g3d"));
  for (char **choice = choices; *choice != NULL; choice++)
    g_assert_true (g_str_has_suffix (*choice, ".g3d"));
}

static void
test_a_matched_stride_grips (void)
{
  MusterSkillTiming move = { .unit.engine = MUSTER_ENGINE_MEGAGLEST, .cycle = 20, .animation = 80 };
  MusterGait gait = muster_gait_compute (&move, 2);

  g_assert_cmpint (gait.kind, ==, MUSTER_GAIT_GLIDES);
  g_assert_cmpfloat (gait.ratio, ==, 0.5);
  move.animation = muster_timing_animation (move.unit.engine, gait.anim_speed);
  g_assert_cmpint (move.animation, ==, 40);
  g_assert_cmpint (muster_gait_compute (&move, 2).kind, ==, MUSTER_GAIT_GRIPS);
  g_assert_cmpint (muster_gait_compute (&move, 4).kind, ==, MUSTER_GAIT_SPINS);
  g_assert_cmpint (muster_gait_compute (&move, 0).kind, ==, MUSTER_GAIT_UNKNOWN);
}

static void
test_installed_trees_are_listed (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_auto (GStrv) trees = NULL;

  scratch_write (scratch, "techs/mine/mine.xml", "<tech-tree/>");
  scratch_write (scratch, "techs/mine/factions/a/a.xml", "<faction/>");
  scratch_write (scratch, "techs/empty/readme.txt", "");
  trees = muster_tree_list_installed (scratch->folder);
  g_assert_cmpstrv (trees, ((const char *[]){ scratch_path (scratch, "techs/mine"), NULL }));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/lists/changes-are-worded", test_changes_are_worded);
  g_test_add_func ("/lists/reverting-in-any-order-gives-the-saved-bytes",
                   test_reverting_in_any_order_gives_the_saved_bytes);
  g_test_add_func ("/lists/problems-are-filtered-and-fixed-by-kind",
                   test_problems_are_filtered_and_fixed_by_kind);
  g_test_add_func ("/lists/an-edit-between-slices-of-a-check-counts",
                   test_an_edit_between_slices_of_a_check_counts);
  g_test_add_func ("/lists/new-items-start-out-whole", test_new_items_start_out_whole);
  g_test_add_func ("/lists/a-units-own-files-are-offered-first",
                   test_a_units_own_files_are_offered_first);
  g_test_add_func ("/lists/a-flat-list-names-the-file-in-each-line",
                   test_a_flat_list_names_the_file_in_each_line);
  g_test_add_func ("/lists/a-matched-stride-grips", test_a_matched_stride_grips);
  g_test_add_func ("/lists/installed-trees-are-listed", test_installed_trees_are_listed);
  g_test_add_func ("/lists/a-guess-is-not-among-the-fixes-for-all",
                   test_a_guess_is_not_among_the_fixes_for_all);
  g_test_add_func ("/lists/unused-files-are-one-line", test_unused_files_are_one_line);
  return g_test_run ();
}
