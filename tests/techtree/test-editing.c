/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <string.h>

#include "fixture.h"
#include "muster-describe.h"
#include "muster-player.h"
#include "muster-skill-columns.h"
#include "muster-unit-edit.h"
#include "muster-work-times.h"

static void
assert_errors_only_of (MusterUnit *unit, guint n_before, const char *code)
{
  const GPtrArray *problems = muster_model_get_problems (MUSTER_MODEL (unit));
  guint others = 0;

  for (guint i = 0; i < problems->len; i++) {
    const MusterProblem *problem = g_ptr_array_index (problems, i);

    others +=
      muster_severity_is_error (problem->severity) && g_strcmp0 (problem->rule->code, code) != 0;
  }
  g_assert_cmpuint (others, <=, n_before);
}

static void
test_templates_are_valid (void)
{
  for (MusterEngine engine = MUSTER_ENGINE_MEGAGLEST; engine <= MUSTER_ENGINE_GAE_0_3_2;
       engine <<= 1) {
    g_auto (Outpost) outpost = outpost_open (engine);
    MusterUnit *unit = outpost_get_unit (&outpost, "guard");
    const guint before = muster_problems_count (muster_model_get_problems (MUSTER_MODEL (unit)),
                                                MUSTER_SEVERITY_LOAD_ERROR);

    for (MusterCommandType type = 0; type < MUSTER_N_COMMAND_TYPES; type++)
      g_assert_cmpint (muster_unit_add_command (unit, type, NULL), ==,
                       muster_command_type_get_name (type, engine) != NULL);
    for (MusterSkillType type = 0; type < MUSTER_N_SKILL_TYPES; type++)
      g_assert_cmpint (muster_unit_add_skill (unit, type, NULL), ==,
                       muster_skill_type_get_name (type, engine) != NULL);
    assert_errors_only_of (unit, before, "missing-file");
  }
}

static void
test_properties (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  MusterUnit *unit = outpost_get_unit (&outpost, "guard");
  g_autoptr (MusterElementList) skills = muster_unit_list_skills (unit);
  g_autoptr (GObject) move = g_list_model_get_item (G_LIST_MODEL (skills), 1);
  g_autoptr (GString) expected = g_string_new (unit_text (unit));
  int speed;

  g_object_get (move, "speed", &speed, NULL);
  g_assert_cmpint (speed, ==, 220);
  g_object_set (move, "speed", 240, "name", "march", NULL);
  g_string_replace (expected, "<speed value=\"220\"", "<speed value=\"240\"", 0);
  g_string_replace (expected, "\"move_skill\"", "\"march\"", 0);
  g_assert_cmpstr (unit_text (unit), ==, expected->str);

  muster_unit_duplicate (unit, unit_skill (unit, "march"));
  g_assert_cmpuint (g_list_model_get_n_items (G_LIST_MODEL (skills)), ==, 5);
  muster_unit_delete (unit, unit_skill (unit, "march_2"));
  g_assert_cmpstr (unit_text (unit), ==, expected->str);
}

static void
test_deletion_says_what_breaks (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  MusterUnit *unit = outpost_get_unit (&outpost, "guard");
  g_autofree char *moving = muster_unit_describe_deletion (unit, unit_skill (unit, "move_skill"));
  g_autofree char *dying = muster_unit_describe_deletion (unit, unit_skill (unit, "die_skill"));

  g_assert_nonnull (strstr (moving, "“move”, “attack”"));
  g_assert_nonnull (strstr (dying, "die skill"));
}

static void
test_copy_skill (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  MusterUnit *worker = outpost_get_unit (&outpost, "worker"),
             *hall = outpost_get_unit (&outpost, "hall");

  const char *copy =
    scratch_path (outpost.scratch, "outpost/factions/settlers/units/hall/dust.xml");

  scratch_write (outpost.scratch, "outpost/factions/settlers/units/worker/dust.xml",
                 DUST ("icon.png"));
  unit_replace (worker, "<amount value=\"0\"/>",
                "<particles value=\"true\"><particle-file path=\"dust.xml\"/></particles>");
  for (guint i = 0; i < 2; i++)
    g_assert_true (
      muster_unit_copy_skill (hall, worker, unit_skill (worker, "repair_skill"), TRUE, NULL));
  g_assert_cmpuint (muster_model_get_problems (MUSTER_MODEL (hall))->len, ==, 0);
  g_assert_nonnull (unit_skill (hall, "move_skill"));
  g_assert_nonnull (strstr (unit_text (hall), "<repair-skill value=\"repair_skill_2\"/>"));
  g_assert_nonnull (strstr (unit_text (hall), "\"../worker/models/striking.g3d\""));
  g_assert_false (g_file_test (copy, G_FILE_TEST_EXISTS));
  save_tree (outpost.tree);
  support_assert_file (copy, DUST ("../worker/icon.png"));
}

static void
test_balance_is_one_step (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  MusterUnit *guard = outpost_get_unit (&outpost, "guard"),
             *cart = outpost_get_unit (&outpost, "cart");
  g_autoptr (GPtrArray) skills = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (MusterElementList) list = muster_unit_list_skills (guard);
  g_autoptr (GPtrArray) columns = muster_list_skill_columns ();
  g_autofree char *csv = NULL;

  g_ptr_array_add (
    skills, muster_model_get_element (MUSTER_MODEL (guard), unit_skill (guard, "move_skill")));
  g_ptr_array_add (skills,
                   muster_model_get_element (MUSTER_MODEL (cart), unit_skill (cart, "move_skill")));
  g_assert_true (muster_column_assign (
    g_ptr_array_index (columns, 4), skills,
    (MusterAssignment){ .operation = MUSTER_OPERATION_SCALE, .operand = "1.125" }, NULL));
  g_assert_cmpint (muster_key_read_int (muster_unit_schema (MUSTER_ENGINE_GAE),
                                        unit_skill (guard, "move_skill"), "speed"),
                   ==, 248);
  g_assert_cmpint (muster_key_read_int (muster_unit_schema (MUSTER_ENGINE_GAE),
                                        unit_skill (cart, "move_skill"), "speed"),
                   ==, 293);
  muster_history_undo (muster_tree_get_history (outpost.tree), NULL);
  g_assert_false (muster_document_is_modified (muster_unit_get_document (guard)) ||
                  muster_document_is_modified (muster_unit_get_document (cart)));

  unit_replace (guard, "move_skill", "-2+3");
  csv = muster_columns_to_csv (columns, G_LIST_MODEL (list));
  g_assert_nonnull (strstr (csv, "'-2+3"));
}

static void
test_damage (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  MusterUnit *guard = outpost_get_unit (&outpost, "guard");
  g_auto (GStrv) summary = muster_summarize (
    guard, unit_skill (guard, "attack_skill"),
    (MusterScenario){ .target = outpost_get_unit (&outpost, "worker"), .count = 1 });
  g_autofree char *joined = g_strjoinv ("|", summary);

  g_assert_nonnull (
    strstr (joined, "Against worker|110.0 a hit, 88.0 a second|Time to Kill|4.38 s (175 frames)"));
}

static MusterMoment
moment_at (MusterPlayer *player, double time)
{
  return muster_stage_model_get_state (MUSTER_STAGE_MODEL (player), time).actors[0].moment;
}

static void
test_performance (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  MusterUnit *guard = outpost_get_unit (&outpost, "guard");
  g_autoptr (MusterStageSetup) setup = muster_stage_setup_new ();
  g_autoptr (MusterPlayer) player = muster_player_new (setup);
  g_autoptr (MusterElement) attack =
    muster_model_get_element (MUSTER_MODEL (guard), unit_skill (guard, "attack_skill"));
  g_autoptr (MusterElement) die =
    muster_model_get_element (MUSTER_MODEL (guard), unit_skill (guard, "die_skill"));
  g_autoptr (GArray) hits = NULL;

  muster_player_set_subject (player, attack);
  g_assert_null (moment_at (player, 24.0 / 40).event);
  g_assert_nonnull (moment_at (player, 25.0 / 40).event);
  hits = muster_timeline_model_list_marks (MUSTER_TIMELINE_MODEL (player), 2, 0, 3);
  muster_timeline_model_move (MUSTER_TIMELINE_MODEL (player), 2,
                              &g_array_index (hits, MusterMark, 1), 65.0 / 40);
  g_assert_nonnull (strstr (unit_text (guard), "<attack-start-time value=\"0.3\"/>"));

  muster_player_set_subject (player, die);
  g_assert_cmpfloat_with_epsilon (moment_at (player, 25.0 / 40).alpha, 0.5, 1e-3);
  g_assert_cmpfloat (moment_at (player, 2).alpha, ==, 0);
}

static void
test_comments_stay_with_their_skill (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  MusterUnit *guard = outpost_get_unit (&outpost, "guard");
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  unit_replace (guard, "<skill>", "<!-- idle -->\n\t\t<skill>");
  g_ptr_array_add (nodes, (gpointer) unit_skill (guard, "stop_skill"));
  muster_model_shift (MUSTER_MODEL (guard), nodes, TRUE);
  g_assert_true (g_pattern_match_simple (
    "*move_skill*<!-- idle -->\n\t\t<skill>\n\t\t\t<type value=\"stop\"*", unit_text (guard)));
  muster_unit_delete (guard, unit_skill (guard, "stop_skill"));
  g_assert_nonnull (strstr (unit_text (guard), "<!-- idle -->\n\n"));
}

static double
duration_of_command (MusterUnit *unit, const MusterNode *node)
{
  g_autoptr (MusterStageSetup) setup = muster_stage_setup_new ();
  g_autoptr (MusterPlayer) player = muster_player_new (setup);
  g_autoptr (MusterElement) command = muster_model_get_element (MUSTER_MODEL (unit), node);

  muster_player_set_subject (player, command);
  return muster_timeline_model_get_duration (MUSTER_TIMELINE_MODEL (player));
}

static void
test_timeline_shows_the_selected_product (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  MusterUnit *hall = outpost_get_unit (&outpost, "hall");
  g_autoptr (GPtrArray) commands = NULL;

  unit_replace (
    hall, "</commands>",
    "<command><type value='produce'/><name value='c'/><produce-skill value='produce_skill'/><produced-unit name='guard'/></command></commands>");
  commands = muster_unit_list_users (hall, unit_skill (hall, "produce_skill"));

  unit_replace (outpost_get_unit (&outpost, "worker"), "<time value=\"", "<time value=\"9");
  g_assert_cmpfloat (duration_of_command (hall, g_ptr_array_index (commands, 0)), >,
                     duration_of_command (hall, g_ptr_array_index (commands, commands->len - 1)));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/editing/templates-are-valid", test_templates_are_valid);
  g_test_add_func ("/editing/properties", test_properties);
  g_test_add_func ("/editing/deletion-says-what-breaks", test_deletion_says_what_breaks);
  g_test_add_func ("/editing/copy-skill", test_copy_skill);
  g_test_add_func ("/editing/balance-is-one-step", test_balance_is_one_step);
  g_test_add_func ("/editing/damage", test_damage);
  g_test_add_func ("/editing/performance", test_performance);
  g_test_add_func ("/editing/comments", test_comments_stay_with_their_skill);
  g_test_add_func ("/editing/selected-product", test_timeline_shows_the_selected_product);
  return g_test_run ();
}
