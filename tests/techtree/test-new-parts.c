/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a new element, a copied one or a newly chosen file starts as. */

#include "fixture.h"
#include "muster-file-choices.h"
#include "muster-form-layout.h"
#include "muster-import.h"
#include "muster-item-actions.h"
#include "muster-unit-columns.h"
#include "muster-unit-edit.h"

static void
add_to (MusterUnit *unit, const MusterNode *node, const char *key)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  g_ptr_array_add (nodes, (gpointer) node);
  muster_model_add (MUSTER_MODEL (unit), nodes, key);
}

static guint
count_faults (MusterUnit *unit)
{
  return muster_problems_count_faults (muster_model_get_problems (MUSTER_MODEL (unit)));
}

static void
test_no_two_effects_get_one_name (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  MusterUnit *guard = outpost_get_unit (&outpost, "guard");
  MusterUnit *worker = outpost_get_unit (&outpost, "worker");

  add_to (guard, unit_skill (guard, "attack_skill"), "effects");
  add_to (guard, unit_skill (guard, "attack_skill"), "effects/effect[2]");
  add_to (worker, muster_unit_get_section (worker, "parameters"), "emanations");
  muster_unit_duplicate (guard, unit_skill (guard, "attack_skill"));
  g_assert_true (muster_unit_copy_skill (outpost_get_unit (&outpost, "slinger"), guard,
                                         unit_skill (guard, "attack_skill"), FALSE, NULL));
  g_assert_nonnull (strstr (unit_text (worker), "<emanation "));
  g_assert_cmpuint (count_faults (guard) + count_faults (worker), ==, 0);
}

static void
test_a_further_effect_is_offered_by_its_number (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  MusterUnit *guard = outpost_get_unit (&outpost, "guard");
  g_autoptr (GArray) layout = NULL;
  g_autofree char *label = NULL;

  add_to (guard, unit_skill (guard, "attack_skill"), "effects");
  layout = muster_form_lay_out (muster_unit_schema (MUSTER_ENGINE_GAE),
                                unit_skill (guard, "attack_skill"), FALSE);
  for (guint i = 0; i < layout->len && label == NULL; i++) {
    if (g_str_equal (g_array_index (layout, MusterFormRow, i).key, "effects/effect[2]"))
      label = muster_form_offer_dup_label (&g_array_index (layout, MusterFormRow, i));
  }
  g_assert_cmpstr (label, ==, "Another Effect");
}

static void
test_a_new_command_makes_another_unit (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  MusterUnit *cart = outpost_get_unit (&outpost, "cart");

  g_assert_true (muster_unit_add_command (cart, MUSTER_COMMAND_PRODUCE, NULL));
  g_assert_true (muster_unit_add_command (cart, MUSTER_COMMAND_MORPH, NULL));
  g_assert_nonnull (strstr (unit_text (cart), "<produced-unit name=\"guard\""));
  g_assert_nonnull (strstr (unit_text (cart), "<morph-unit name=\"guard\""));
}

static void
test_an_unsaved_unit_offers_its_own_files (void)
{
  static const MusterField model = { "animation", MUSTER_VALUE_PATH, .role = MUSTER_ROLE_MODEL };
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  g_auto (GStrv) choices = NULL;

  g_assert_true (muster_tree_item_create (
    (MusterTreeItem){ .tree = outpost.tree,
                      .kind = MUSTER_TREE_ITEM_UNIT,
                      .faction = muster_faction_of (outpost_get_unit (&outpost, "cart")),
                      .name = "scout" },
    NULL));
  choices =
    muster_tree_file_list_choices (MUSTER_TREE_FILE (outpost_get_unit (&outpost, "scout")), &model);
  g_assert_cmpstr (choices[0], ==, "models/dying.g3d");
}

static void
assert_taken_as (const Outpost *outpost, MusterRole role, const char *file, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *value =
    muster_tree_file_take_asset (MUSTER_TREE_FILE (outpost_get_unit (outpost, "guard")), role,
                                 scratch_path (outpost->scratch, file), &error);

  g_assert_no_error (error);
  g_assert_cmpstr (value, ==, expected);
}

#define GUARD "outpost/factions/settlers/units/guard/"

static void
test_a_file_from_outside_is_copied_in (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  g_autoptr (GBytes) model =
    support_read (scratch_path (outpost.scratch, GUARD "models/walking.g3d"));

  scratch_write (outpost.scratch, "art/Große Wache.PNG", "one");
  scratch_write (outpost.scratch, "more/grosse_wache.png", "two");
  scratch_write_bytes (outpost.scratch, "art/run.g3d", g_bytes_get_data (model, NULL),
                       g_bytes_get_size (model));
  scratch_write (outpost.scratch, "art/palette.png", "another palette");
  assert_taken_as (&outpost, MUSTER_ROLE_IMAGE, "outpost/factions/settlers/cancel.png",
                   "../../cancel.png");
  assert_taken_as (&outpost, MUSTER_ROLE_IMAGE, "art/Große Wache.PNG", "images/grosse_wache.png");
  assert_taken_as (&outpost, MUSTER_ROLE_IMAGE, "art/Große Wache.PNG", "images/grosse_wache.png");
  assert_taken_as (&outpost, MUSTER_ROLE_IMAGE, "more/grosse_wache.png",
                   "images/grosse_wache_2.png");
  assert_taken_as (&outpost, MUSTER_ROLE_MODEL, "art/run.g3d", "models/run_2/run.g3d");
  g_assert_false (g_file_test (scratch_path (outpost.scratch, GUARD "images"), G_FILE_TEST_EXISTS));

  save_tree (outpost.tree);
  g_assert_true (g_file_test (scratch_path (outpost.scratch, GUARD "images/grosse_wache_2.png"),
                              G_FILE_TEST_IS_REGULAR));
  g_assert_true (g_file_test (scratch_path (outpost.scratch, GUARD "models/run_2/palette.png"),
                              G_FILE_TEST_IS_REGULAR));
}

static void
test_the_balance_table_says_who_makes_a_unit (void)
{
  g_autofree char *folder = support_find_game_data ("techs/megapack");
  g_autoptr (MusterTree) tree =
    folder != NULL
      ? muster_tree_open (folder, NULL, &(MusterTreeOptions){ .skip_assets = TRUE }, NULL)
      : NULL;
  g_autoptr (MusterForecast) forecast = tree != NULL ? muster_forecast_new (tree) : NULL;
  g_autoptr (GPtrArray) columns = tree != NULL ? muster_list_unit_columns (forecast) : NULL;
  g_autoptr (MusterElementList) rows =
    tree != NULL ? muster_unit_list_parameters (muster_tree_find_by_full_name (tree, "tech/guard"))
                 : NULL;
  g_autofree char *csv = tree != NULL ? muster_columns_to_csv (columns, G_LIST_MODEL (rows)) : NULL;

  if (csv != NULL)
    g_assert_true (g_pattern_match_simple (
      "*,Made By,Earliest (s)\r\ntech,guard,*,28.35,*,barracks,*\r\n", csv));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/new-parts/no-two-effects-get-one-name", test_no_two_effects_get_one_name);
  g_test_add_func ("/new-parts/a-further-effect-is-offered-by-its-number",
                   test_a_further_effect_is_offered_by_its_number);
  g_test_add_func ("/new-parts/a-new-command-makes-another-unit",
                   test_a_new_command_makes_another_unit);
  g_test_add_func ("/new-parts/an-unsaved-unit-offers-its-own-files",
                   test_an_unsaved_unit_offers_its_own_files);
  g_test_add_func ("/new-parts/a-file-from-outside-is-copied-in",
                   test_a_file_from_outside_is_copied_in);
  g_test_add_func ("/new-parts/the-balance-table-says-who-makes-a-unit",
                   test_the_balance_table_says_who_makes_a_unit);
  return g_test_run ();
}
