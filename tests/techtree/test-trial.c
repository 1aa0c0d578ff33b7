/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The scenario and the copy of the tree that Try in Game writes. */

#include <glib/gstdio.h>

#include "fixture.h"
#include "muster-error.h"
#include "muster-folder.h"
#include "muster-game.h"
#include "muster-scenario-text.h"

#define STEEL "factions/settlers/upgrades/steel/steel.xml"

static void
choose (const Outpost *outpost, MusterBonuses bonuses)
{
  muster_tree_set_bonuses (outpost->tree, muster_faction_of (outpost_get_unit (outpost, "guard")),
                           &bonuses);
}

/* The second level asks for no more kills than the first. */
static Outpost
open_upgraded (MusterEngine engine)
{
  const Outpost outpost = outpost_open (engine);

  unit_replace (outpost_get_unit (&outpost, "guard"), "<parameters>",
                "<parameters><levels><level name=\"a\" kills=\"3\"/><level name=\"b\" kills=\"3\"/>"
                "<level name=\"c\" kills=\"9\"/></levels>");
  choose (&outpost, (MusterBonuses){ .upgrades = (GStrv) (const char *[]){ "gone", "steel", NULL },
                                     .level = 2 });
  return outpost;
}

/* Returns: (transfer full): guards against slingers. */
static MusterBattle *
make_battle (const Outpost *outpost, guint count, int gap)
{
  g_autoptr (MusterMultipliers) multipliers = muster_multipliers_read (outpost->tree);
  MusterBattle *battle = muster_battle_new (multipliers, gap);

  muster_battle_enlist (battle, 0, outpost_get_unit (outpost, "guard"), count);
  muster_battle_enlist (battle, 1, outpost_get_unit (outpost, "slinger"), count);
  return battle;
}

/* Checks that @text has the NULL-terminated @parts, in their order. */
static void
assert_in_order (const char *text, const char *const *parts)
{
  for (const char *rest = text; *parts != NULL; parts++) {
    rest = strstr (rest, *parts);
    if (rest == NULL)
      g_error ("“%s” is missing or out of order in:\n%s", *parts, text);
  }
}

static char *
read_text (Scratch *scratch, const char *name)
{
  char *text = NULL;

  g_assert_true (g_file_get_contents (scratch_path (scratch, name), &text, NULL, NULL));
  return text;
}

static void
write_trial (const MusterScenario *scenario, Scratch *user)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (MusterTrial) trial = muster_trial_new (scenario, &error);

  g_assert_no_error (error);
  muster_trial_write (trial, user->folder, MUSTER_MIRROR_LINKED, &error);
  g_assert_no_error (error);
}

static void
test_battle (void)
{
  Outpost outpost = open_upgraded (MUSTER_ENGINE_MEGAGLEST);
  g_autoptr (MusterBattle) battle = make_battle (&outpost, 2, 10);
  g_autoptr (MusterScenario) scenario = muster_scenario_new_battle (battle, NULL);
  g_autofree char *text = muster_scenario_to_xml (scenario, "a&b", "plain");

  assert_in_order (
    text, (const char *[]){
            "<tech-tree value=\"a&amp;b\"/>", "team=\"1\"", "team=\"2\"",
            "setCameraPosition({64, 64})", "('guard', 0, {59, 64})", "('guard', 0, {59, 65})",
            "('slinger', 1, {70, 64})", "('slinger', 1, {70, 65})", "('muster_scholar', 0,",
            "giveUpgradeCommand(scholars[1], 'steel')", "('muster_scholar', 1,",
            "<timerTriggerEvent>", "giveKills(units[1], 4)", "(units[1], 'attack', {69, 64})",
            "(units[4], 'attack', {58, 64})", NULL });
  g_assert_null (strstr (text, "gone"));
  g_assert_cmpuint (scenario->notes->len, ==, 0);
  outpost_close (&outpost);
}

static void
test_duel (void)
{
  Outpost outpost = open_upgraded (MUSTER_ENGINE_MEGAGLEST);
  MusterUnit *guard = outpost_get_unit (&outpost, "guard");
  g_autoptr (MusterScenario) scenario = muster_scenario_new_duel (guard, guard, 0, NULL);
  g_autofree char *text = muster_scenario_to_xml (scenario, "outpost", "plain");

  assert_in_order (text, (const char *[]){ "'steel'", "giveKills(units[1], 4)",
                                           "giveAttackCommand(units[1], units[2])",
                                           "giveKills(units[2], 4)",
                                           "giveAttackCommand(units[2], units[1])", NULL });
  outpost_close (&outpost);
}

static void
test_boost (void)
{
  Outpost outpost = outpost_open (MUSTER_ENGINE_MEGAGLEST);
  MusterUnit *guard = outpost_get_unit (&outpost, "guard");
  g_autoptr (MusterScenario) scenario = NULL;

  unit_replace (
    outpost_get_unit (&outpost, "hall"), "<skills>",
    "<skills><skill><type value=\"stop\"/><name value=\"cheer\"/>"
    "<attack-boost><target value=\"ally\"/><armor value=\"5\"/></attack-boost></skill>");
  choose (&outpost,
          (MusterBonuses){ .boosts = (GStrv) (const char *[]){ "settlers/hall/cheer", NULL } });
  scenario = muster_scenario_new_duel (guard, guard, 0, NULL);
  g_assert_cmpuint (scenario->notes->len, ==, 1);
  g_assert_nonnull (strstr (scenario->notes->pdata[0], "boosts are left out"));
  outpost_close (&outpost);
}

static void
test_room (void)
{
  Outpost outpost = outpost_open (MUSTER_ENGINE_MEGAGLEST);
  g_autoptr (MusterBattle) battle = make_battle (&outpost, MUSTER_MAX_ARMY, MUSTER_MAX_GAP);
  g_autoptr (MusterScenario) scenario = muster_scenario_new_battle (battle, NULL);
  g_autoptr (MusterBattle) giants = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (scenario->units->len, ==, 400);
  g_assert_cmpint (scenario->map_side, ==, 256);
  for (guint i = 0; i < scenario->units->len; i++) {
    const MusterCell cell = g_array_index (scenario->units, MusterScenarioUnit, i).cell;

    g_assert_cmpint (MIN (cell.x, cell.z), >=, MUSTER_SCENARIO_MARGIN);
    g_assert_cmpint (MAX (cell.x, cell.z), <, scenario->map_side - MUSTER_SCENARIO_MARGIN);
  }
  unit_replace (outpost_get_unit (&outpost, "guard"), "<parameters>",
                "<parameters><size value=\"30\"/>");
  giants = make_battle (&outpost, MUSTER_MAX_ARMY, MUSTER_MAX_GAP);
  g_assert_null (muster_scenario_new_battle (giants, &error));
  g_assert_error (error, MUSTER_ERROR, MUSTER_ERROR_LIMIT);
  outpost_close (&outpost);
}

static void
test_copy (void)
{
  Outpost outpost = open_upgraded (MUSTER_ENGINE_MEGAGLEST);
  g_autoptr (Scratch) user = scratch_new ();
  g_autoptr (MusterBattle) battle = make_battle (&outpost, 2, 10);
  g_autoptr (MusterScenario) scenario = muster_scenario_new_battle (battle, NULL);
  g_autofree char *before = read_text (outpost.scratch, "outpost/" STEEL);
  const char *steel_path = scratch_path (outpost.scratch, "outpost/" STEEL);
  MusterDocument *document =
    muster_tree_file_get_document (muster_tree_find_file (outpost.tree, steel_path));
  const char *edited =
    "<upgrade><time value=\"9\"/><resource-requirements><resource name=\"gold\"/>"
    "</resource-requirements><armor value=\"7\"/></upgrade>";
  g_autofree char *steel = NULL;
  g_autofree char *scholar = NULL;
  g_autoptr (GBytes) map = NULL;

  muster_document_set_text (document, edited);
  write_trial (scenario, user);
  steel = read_text (user, "scenarios/muster_trial/outpost/" STEEL);
  scholar = read_text (
    user,
    "scenarios/muster_trial/outpost/factions/settlers/units/muster_scholar/muster_scholar.xml");
  map = support_read (scratch_path (user, "scenarios/muster_trial/muster_trial.gbm"));
  g_assert_cmpstr (
    steel, ==,
    "<upgrade><time value=\"0\"/><resource-requirements/><armor value=\"7\"/></upgrade>");
  g_assert_nonnull (strstr (scholar, "<produced-upgrade name=\"steel\"/>"));
  g_assert_cmpuint (g_bytes_get_size (map), ==, 536 + 2 * 8 + 64 * 64 * 6);

  support_assert_file (steel_path, before);
  g_assert_cmpstr (muster_document_get_index (document)->text, ==, edited);
  g_assert_cmpuint (
    support_count_entries (scratch_path (outpost.scratch, "outpost/factions/settlers/units")), ==,
    5);
  outpost_close (&outpost);
}

static void
test_gae (void)
{
  Outpost outpost = open_upgraded (MUSTER_ENGINE_GAE);
  g_autoptr (Scratch) user = scratch_new ();
  g_autoptr (MusterBattle) battle = make_battle (&outpost, 2, 10);
  g_autoptr (MusterScenario) scenario = muster_scenario_new_battle (battle, NULL);
  g_autofree char *steel = read_text (outpost.scratch, "outpost/" STEEL);
  g_autofree char *tech = read_text (outpost.scratch, "outpost/outpost.xml");
  g_autofree char *text = NULL;

  scratch_write (outpost.scratch, "outpost/lang/outpost_en.lng", "gold=Gold");
  write_trial (scenario, user);
  write_trial (scenario, user);
  text = read_text (user, "gae/scenarios/muster/muster_trial/muster_trial.xml");
  assert_in_order (text, (const char *[]){ "<tech-tree value=\"muster_trial\"/>",
                                           "createUnit('guard', 0, {58, 63}, true)",
                                           "giveUpgrade(0, 'steel')", "giveUpgrade(1, 'steel')",
                                           "(units[1], 'attack', {69, 64})", NULL });
  g_assert_null (strstr (text, "giveKills"));
  g_assert_cmpuint (scenario->notes->len, ==, 1);
  g_assert_nonnull (strstr (scenario->notes->pdata[0], "Levels are left out"));
  support_assert_file (
    scratch_path (user, "addons/muster_trial/techs/muster_trial/muster_trial.xml"), tech);
  support_assert_file (
    scratch_path (user, "addons/muster_trial/techs/muster_trial/lang/muster_trial_en.lng"),
    "gold=Gold");
  support_assert_file (scratch_path (user, "addons/muster_trial/techs/outpost/" STEEL), steel);
  g_assert_true (g_file_test (scratch_path (user, "maps/muster_trial.gbm"), G_FILE_TEST_EXISTS));
  outpost_close (&outpost);
}

/* The folder's name starts with the tech file's, so “outpost_2_de.lng” fits both. */
static void
test_misnamed (void)
{
  g_autofree char *example = support_find_example ("outpost");
  g_autoptr (Scratch) user = scratch_new ();
  Outpost outpost = { scratch_new () };
  const char *folder = scratch_path (outpost.scratch, "outpost_2");
  g_autoptr (MusterScenario) scenario = NULL;
  MusterUnit *guard;

  g_assert_true (muster_file_copy (example, folder, NULL, NULL));
  scratch_write (outpost.scratch, "outpost_2/lang/outpost_2_de.lng", "read by the game");
  scratch_write (outpost.scratch, "outpost_2/lang/outpost_de.lng", "left over");
  scratch_write (outpost.scratch, "outpost_2/lang/outpost_fr.lng", "the only one");
  outpost.tree =
    muster_tree_open (folder, NULL, &(MusterTreeOptions){ MUSTER_ENGINE_MEGAGLEST }, NULL);
  guard = outpost_get_unit (&outpost, "guard");
  scenario = muster_scenario_new_duel (guard, guard, 0, NULL);
  write_trial (scenario, user);
  support_assert_file (
    scratch_path (user, "scenarios/muster_trial/outpost_2/lang/outpost_2_de.lng"),
    "read by the game");
  support_assert_file (
    scratch_path (user, "scenarios/muster_trial/outpost_2/lang/outpost_2_fr.lng"), "the only one");
  g_assert_true (g_file_test (scratch_path (user, "scenarios/muster_trial/outpost_2/outpost_2.xml"),
                              G_FILE_TEST_IS_REGULAR));
  outpost_close (&outpost);
}

static void
record_start (GString *starts, const char *game, const char *notes)
{
  g_string_append_printf (starts, "%s: %s;", game, notes);
}

/* Only the second trial has a note, which tells the two apart. */
static void
test_second_try (void)
{
  Outpost outpost = open_upgraded (MUSTER_ENGINE_GAE);
  MusterUnit *guard = outpost_get_unit (&outpost, "guard"),
             *slinger = outpost_get_unit (&outpost, "slinger");
  g_autoptr (MusterScenario) second = muster_scenario_new_duel (guard, guard, 0, NULL);
  g_autoptr (MusterScenario) first = NULL;
  g_autoptr (MusterGame) game = muster_game_new ();
  g_autoptr (GString) starts = g_string_new (NULL);
  g_autofree char *path =
    g_strconcat (scratch_path (outpost.scratch, "bin"), ":", g_getenv ("PATH"), NULL);
  guint n_starts = 0;

  choose (&outpost, (MusterBonuses){ 0 });
  first = muster_scenario_new_duel (slinger, slinger, 0, NULL);
  g_assert_cmpint (g_chmod (scratch_write (outpost.scratch, "bin/glestadv", "#!/bin/sh\n"), 0755),
                   ==, 0);
  g_setenv ("PATH", path, TRUE);
  g_signal_connect_swapped (game, "started", G_CALLBACK (record_start), starts);
  g_signal_connect_swapped (game, "started", G_CALLBACK (support_count), &n_starts);
  muster_game_play (game, muster_trial_new (first, NULL));
  muster_game_play (game, muster_trial_new (second, NULL));
  support_wait_for (&n_starts, 1);
  g_assert_true (g_str_has_prefix (starts->str, "GAE: Levels"));
  outpost_close (&outpost);
}

int
main (int argc, char **argv)
{
  g_autofree char *home = g_dir_make_tmp ("muster-home-XXXXXX", NULL);
  int status;

  /* G_TEST_OPTION_ISOLATE_DIRS would do this, but leaks with each test after the first. */
  g_setenv ("HOME", home, TRUE);
  g_unsetenv ("XDG_CACHE_HOME");
  g_unsetenv ("XDG_CONFIG_HOME");
  g_unsetenv ("XDG_DATA_HOME");
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/trial/battle", test_battle);
  g_test_add_func ("/trial/duel", test_duel);
  g_test_add_func ("/trial/boost", test_boost);
  g_test_add_func ("/trial/room", test_room);
  g_test_add_func ("/trial/copy", test_copy);
  g_test_add_func ("/trial/gae", test_gae);
  g_test_add_func ("/trial/misnamed", test_misnamed);
  g_test_add_func ("/trial/second-try", test_second_try);
  status = g_test_run ();
  muster_file_delete (home, NULL);
  return status;
}
