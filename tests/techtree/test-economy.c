/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Openings and battles: against the game, behind the window, and with numbers that break them. */

#include "fixture.h"
#include "muster-item-actions.h"
#include "muster-matchups.h"
#include "muster-player.h"
#include "muster-unit-columns.h"

enum {
  FACTION,
  UNITS,
  GOLD_AT,
  WOOD_AT,
  BUILDING,
  BUILDING_AT,
  QUEUE,
  BUILT,
  ORDERED,
  FINISHED
};

static MusterFaction *
find_faction (MusterTree *tree, const char *name)
{
  const GPtrArray *factions = muster_tree_get_factions (tree);

  for (guint i = 0; i < factions->len; i++) {
    if (g_str_equal (((MusterFaction *) factions->pdata[i])->name, name))
      return factions->pdata[i];
  }
  g_assert_not_reached ();
}

static MusterCell
parse_cell (const char *text)
{
  char *comma;
  const int x = (int) g_ascii_strtoll (text, &comma, 10);

  return (MusterCell){ x, (int) g_ascii_strtoll (comma + 1, NULL, 10) };
}

/* Returns the resource's position. */
static guint
lay_deposit (MusterCamp *camp, const MusterCatalog *catalog, const char *name, const char *at)
{
  guint r = 0;

  while (!g_str_equal (muster_catalog_get_resource (catalog, r)->name, name))
    r++;
  for (int i = 0; i < 3; i++) {
    const MusterTile tile = { .resource = r,
                              .cell = { parse_cell (at).x, parse_cell (at).z + 2 * i },
                              .amount =
                                muster_catalog_get_resource (catalog, r)->deposit->base.max_hp,
                              .is_ordered = i == 1 };

    g_array_append_val (camp->tiles, tile);
  }
  return r;
}

static void
add_step (GArray *steps, const MusterCatalog *catalog, const char *maker, const char *item)
{
  const MusterOpeningStep step = { .item = muster_catalog_find (catalog, MUSTER_ROLE_UNIT, item),
                                   .maker =
                                     muster_catalog_find (catalog, MUSTER_ROLE_UNIT, maker) };

  g_array_append_val (steps, step);
}

/* In the table, the units after the home are two gold miners and the builder, who then cuts wood.
 * Returns the worst error of a finish, as a share. */
static double
play_measured (MusterTree *tree, GStrv row)
{
  g_autoptr (MusterCatalog) catalog = muster_catalog_read (tree, find_faction (tree, row[FACTION]));
  g_autoptr (MusterCamp) camp = muster_camp_new ();
  g_autoptr (GArray) steps = g_array_new (FALSE, FALSE, sizeof (MusterOpeningStep));
  g_auto (GStrv) units = g_strsplit_set (row[UNITS], " @", -1);
  g_auto (GStrv) queue = g_strsplit_set (row[QUEUE], " :", -1);
  g_autofree char *all_finished = g_strjoin (" ", row[BUILT], row[FINISHED], NULL);
  g_auto (GStrv) finished = g_strsplit (all_finished, " ", -1);
  const guint gold = lay_deposit (camp, catalog, "gold", row[GOLD_AT]),
              wood = lay_deposit (camp, catalog, "wood", row[WOOD_AT]);
  guint duties[MUSTER_MAX_STARTERS];
  double worst = 0;

  g_assert_cmpuint (g_strv_length (units), ==, 2UL * catalog->starters->len);
  for (gsize i = 0; i < catalog->starters->len; i++) {
    const MusterCell cell = parse_cell (units[2 * i + 1]);

    g_array_index (catalog->starters, guint, i) =
      muster_catalog_find (catalog, MUSTER_ROLE_UNIT, units[2 * i]);
    g_array_append_val (camp->starters, cell);
    duties[i] = i == 3 ? wood : i < 3 ? gold : MUSTER_NO_ITEM;
  }
  duties[catalog->starters->len] = gold;
  g_array_append_vals (camp->sites, (const MusterCell[]){ parse_cell (row[BUILDING_AT]) }, 1);
  add_step (steps, catalog, units[6], row[BUILDING]);
  for (char **name = queue; *name != NULL; name += 2)
    add_step (steps, catalog, name[0], name[1]);
  muster_opening_play (catalog, steps,
                       (MusterOpeningOptions){ .camp = camp, .end = 14400, .duties = duties });
  for (guint i = 0; i < steps->len; i++)
    worst = MAX (worst, fabs ((double) g_array_index (steps, MusterOpeningStep, i).finished /
                                g_ascii_strtod (finished[i], NULL) -
                              1));
  return worst;
}

/* docs/tech.md gives the figures that this prints. */
static void
test_measured_openings (void)
{
  g_autofree char *folder = support_find_game_data ("techs/megapack");
  g_autoptr (MusterTree) tree =
    folder != NULL ? muster_tree_open (folder, NULL, &(MusterTreeOptions){ 0 }, NULL) : NULL;
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;

  g_assert_true (g_file_get_contents (
    g_test_get_filename (G_TEST_DIST, "engine", "openings.tsv", NULL), &text, NULL, NULL));
  lines = g_strsplit (g_strchomp (text), "\n", -1);
  g_assert_cmpuint (g_strv_length (lines), ==, 11);
  for (char **line = lines + 1; tree != NULL && *line != NULL; line++) {
    g_auto (GStrv) row = g_strsplit (*line, "\t", -1);
    const double worst = play_measured (tree, row);

    g_test_message ("%s: a finish is off by at most %.1f%%", row[FACTION], 100 * worst);
    g_assert_cmpfloat (worst, <=, 0.06);
  }
}

static const MusterOutlook *
wait_for_outlook (MusterForecast *forecast, MusterFaction *faction)
{
  while (g_main_context_iteration (NULL, FALSE))
    continue;
  while (muster_forecast_get (forecast, faction)->prospects == NULL)
    g_main_context_iteration (NULL, TRUE);
  return muster_forecast_get (forecast, faction);
}

static gint64
get_earliest (MusterForecast *forecast, MusterFaction *faction, const char *unit)
{
  return muster_outlook_find (wait_for_outlook (forecast, faction), MUSTER_ROLE_UNIT, unit)
    ->earliest;
}

static void
test_the_forecast_follows_edits (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  g_autoptr (MusterForecast) forecast = muster_forecast_new (outpost.tree);
  MusterFaction *faction = find_faction (outpost.tree, "settlers");
  gint64 before;

  g_assert_null (muster_forecast_get (forecast, faction)->prospects);
  before = get_earliest (forecast, faction, "guard");
  unit_replace (outpost_get_unit (&outpost, "guard"), "<time value=\"40\"", "<time value=\"80\"");
  g_assert_cmpint (get_earliest (forecast, faction, "guard"), >, before * 19 / 10);
  muster_history_undo (muster_tree_get_history (outpost.tree), NULL);
  g_assert_cmpint (get_earliest (forecast, faction, "guard"), ==, before);
}

static void
assert_steps (MusterPlayer *player, const char *expected)
{
  const MusterPlay *play = muster_stage_model_get_play (MUSTER_STAGE_MODEL (player));
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < play->steps->len; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? " " : "",
                            muster_catalog_get_item (
                              play->catalog, g_array_index (play->steps, MusterOpeningStep, i).item)
                              ->name);
  g_assert_cmpstr (names->str, ==, expected);
}

static void
assert_lanes (MusterPlayer *player, const char *expected)
{
  MusterTimelineModel *timeline = MUSTER_TIMELINE_MODEL (player);
  g_autoptr (GString) labels = g_string_new (NULL);

  for (guint i = 0; i < muster_timeline_model_get_n_lanes (timeline); i++) {
    g_autofree char *label = muster_timeline_model_dup_lane_label (timeline, i);

    g_string_append_printf (labels, "%s%s", i > 0 ? ", " : "", label);
  }
  g_assert_cmpstr (labels->str, ==, expected);
}

static void
test_the_user_changes_the_steps (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  g_autoptr (MusterForecast) forecast = muster_forecast_new (outpost.tree);
  MusterFaction *faction = find_faction (outpost.tree, "settlers");
  g_autoptr (MusterAgenda) agenda =
    muster_agenda_new (forecast, faction, MUSTER_ROLE_UNIT, "slinger");
  g_autoptr (MusterStageSetup) setup = muster_stage_setup_new ();
  g_autoptr (MusterPlayer) player = muster_player_new (setup);
  MusterStageModel *model = MUSTER_STAGE_MODEL (player);
  gint64 best;

  muster_player_set_agenda (player, agenda);
  best = get_earliest (forecast, faction, "slinger");
  assert_steps (player, "slinger");
  assert_lanes (player, "hall, wood");
  g_assert_cmpint (muster_stage_model_get_play (model)->end, ==, best);
  g_assert_cmpstr (muster_stage_model_get_state (model, 1).tallies, ==, "wood: 150");

  g_assert_cmpuint (muster_agenda_add (agenda, 0, "cart", NULL), ==, 0);
  g_assert_cmpint (muster_stage_model_get_play (model)->end, >, best);
  muster_agenda_move (agenda, 0, 1);
  assert_steps (player, "slinger cart");

  /* The user's steps outlast an edit, and the stage says what now holds them up. */
  unit_replace (outpost_get_unit (&outpost, "cart"), "amount=\"30\"", "amount=\"3000\"");
  wait_for_outlook (forecast, faction);
  g_assert_cmpstr (muster_stage_model_get_play (model)->problem, ==,
                   "“cart” costs more wood than the player can store");
  muster_agenda_remove (agenda, 0);
  assert_steps (player, "cart");
  muster_agenda_reset (agenda);
  assert_steps (player, "slinger");
}

static MusterTreeItem
settler (const Outpost *outpost, const char *name)
{
  return (MusterTreeItem){ .tree = outpost->tree,
                           .kind = MUSTER_TREE_ITEM_UNIT,
                           .faction = find_faction (outpost->tree, "settlers"),
                           .name = name };
}

static void
test_an_opening_follows_a_new_name (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  g_autoptr (MusterForecast) forecast = muster_forecast_new (outpost.tree);
  MusterFaction *faction = find_faction (outpost.tree, "settlers");
  g_autoptr (MusterAgenda) agenda =
    muster_agenda_new (forecast, faction, MUSTER_ROLE_UNIT, "slinger");
  g_autoptr (MusterStageSetup) setup = muster_stage_setup_new ();
  g_autoptr (MusterPlayer) player = muster_player_new (setup);

  muster_player_set_agenda (player, agenda);
  wait_for_outlook (forecast, faction);
  muster_agenda_add (agenda, 0, "cart", NULL);
  g_assert_true (muster_tree_item_rename (settler (&outpost, "slinger"), "archer", NULL));
  g_assert_true (muster_tree_item_rename (settler (&outpost, "hall"), "keep", NULL));
  wait_for_outlook (forecast, faction);
  g_assert_cmpstr (muster_agenda_get_goal (agenda), ==, "archer");
  assert_steps (player, "cart archer");

  g_assert_true (muster_tree_item_delete (settler (&outpost, "archer"), NULL));
  wait_for_outlook (forecast, faction);
  g_assert_cmpstr (muster_stage_model_get_play (MUSTER_STAGE_MODEL (player))->verdict, ==,
                   "The faction no longer has archer");
}

static void
test_an_added_step_pulls_its_needs_up (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  g_autoptr (MusterForecast) forecast = muster_forecast_new (outpost.tree);
  MusterFaction *faction = find_faction (outpost.tree, "settlers");
  g_autoptr (MusterAgenda) agenda = NULL;
  g_autoptr (MusterStageSetup) setup = muster_stage_setup_new ();
  g_autoptr (MusterPlayer) player = muster_player_new (setup);

  g_assert_true (muster_tree_item_duplicate (
    settler (&outpost, "wagon"), settler (&outpost, "cart"), MUSTER_DUPLICATE_PROVIDED, NULL));
  unit_replace (
    outpost_get_unit (&outpost, "slinger"), "<resource-requirements>",
    "<unit-requirements><unit name=\"wagon\"/></unit-requirements><resource-requirements>");
  agenda = muster_agenda_new (forecast, faction, MUSTER_ROLE_UNIT, "slinger");
  muster_player_set_agenda (player, agenda);
  wait_for_outlook (forecast, faction);
  assert_steps (player, "wagon slinger");
  g_assert_cmpuint (muster_agenda_add (agenda, 0, "slinger", NULL), ==, 1);
  assert_steps (player, "wagon slinger slinger");
}

static void
test_armies_follow_their_files (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  MusterUnit *guard = outpost_get_unit (&outpost, "guard");
  g_autoptr (MusterArmies) armies = muster_armies_new (
    (MusterLevy){ 0, guard, 3 }, (MusterLevy){ 1, outpost_get_unit (&outpost, "slinger"), 1 });

  muster_armies_set_levy (armies, 2, (MusterLevy){ 1, outpost_get_unit (&outpost, "cart"), 8 });
  g_assert_true (muster_tree_item_rename (settler (&outpost, "slinger"), "archer", NULL));
  g_assert_true (muster_tree_item_delete (settler (&outpost, "cart"), NULL));
  g_assert_true (muster_armies_follow_files (armies));
  g_assert_true (muster_armies_have (armies, outpost_get_unit (&outpost, "archer")));
  g_assert_cmpuint (muster_armies_count_levies (armies, 1), ==, 1);
  g_assert_true (muster_tree_item_delete (settler (&outpost, "archer"), NULL));
  g_assert_false (muster_armies_follow_files (armies));
}

static void
test_a_budget_is_spent (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  MusterUnit *guard = outpost_get_unit (&outpost, "guard");
  g_autoptr (MusterArmies) armies =
    muster_armies_new ((MusterLevy){ 0, guard, 10 }, (MusterLevy){ 1, guard, 1 });
  g_autoptr (MusterBattle) battle = NULL;

  muster_armies_set_levy (armies, 2, (MusterLevy){ 0, guard, 1 });
  g_object_set (armies, "budget", 4 * muster_unit_get_price (guard), NULL);
  battle = muster_armies_make_battle (armies, NULL);
  g_assert_cmpuint (muster_battle_count (battle, 0), ==, 4);
}

static void
test_a_battle_follows_its_units (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  MusterUnit *guard = outpost_get_unit (&outpost, "guard"),
             *slinger = outpost_get_unit (&outpost, "slinger");
  g_autoptr (MusterArmies) armies =
    muster_armies_new ((MusterLevy){ 0, guard, 3 }, (MusterLevy){ 1, slinger, 1 });
  g_autoptr (MusterStageSetup) setup = muster_stage_setup_new ();
  g_autoptr (MusterPlayer) player = muster_player_new (setup);
  MusterStageModel *model = MUSTER_STAGE_MODEL (player);

  muster_player_follow_selection (player, guard);
  g_object_set (setup, "armies", armies, NULL);
  g_assert_true (g_str_has_prefix (muster_stage_model_get_play (model)->verdict, "3 × guard wins"));
  while (muster_stage_model_get_play (model)->notes->len == 0)
    g_main_context_iteration (NULL, TRUE);
  g_assert_true (g_str_has_prefix (muster_stage_model_get_play (model)->notes->str,
                                   "In 20 of 20 fights: 3 × guard wins"));

  muster_armies_set_levy (armies, 2, (MusterLevy){ 1, guard, 8 });
  g_assert_cmpstr (muster_stage_model_get_state (model, 0).tallies, ==,
                   "guard: 3\nagainst\nslinger: 1\nguard: 8");
  g_assert_true (
    g_str_has_prefix (muster_stage_model_get_play (model)->verdict, "The second army wins"));
  g_object_set (armies, "budget", 740.0, NULL);
  g_assert_cmpstr (muster_stage_model_get_state (model, 0).tallies, ==,
                   "guard: 18\nagainst\nslinger: 2\nguard: 16");
  g_object_set (armies, "budget", 1e6, NULL);
  g_assert_cmpstr (muster_stage_model_get_play (model)->problem, ==,
                   "An army can have at most 200 units");

  g_assert_false (muster_player_follow_selection (player, slinger));
  g_assert_nonnull (muster_stage_model_get_play (model)->battle);
  g_assert_true (muster_player_follow_selection (player, outpost_get_unit (&outpost, "hall")));
  g_assert_null (muster_stage_model_get_play (model)->battle);
}

static void
test_armies_of_equal_price (void)
{
  static const struct {
    double prices[2];
    guint counts[2];
  } cases[] = { { { 100, 100 }, { 12, 12 } }, { { 150, 200 }, { 12, 9 } },
                { { 700, 100 }, { 1, 7 } },   { { 10, 500 }, { 50, 1 } },
                { { 0, 90 }, { 12, 12 } },    { { 1, 1e9 }, { 200, 1 } } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    guint counts[2];

    muster_count_for_equal_price (cases[i].prices, counts);
    g_assert_cmpmem (counts, sizeof counts, cases[i].counts, sizeof counts);
  }
}

static void
watch (MusterPlayer *player)
{
  MusterTimelineModel *timeline = MUSTER_TIMELINE_MODEL (player);

  if (muster_stage_model_get_play (MUSTER_STAGE_MODEL (player)) == NULL)
    return;
  g_assert_cmpuint (muster_stage_model_get_state (MUSTER_STAGE_MODEL (player), 5).n_actors, >, 0);
  for (guint lane = 0; lane < muster_timeline_model_get_n_lanes (timeline); lane++)
    g_array_unref (muster_timeline_model_list_marks (timeline, lane, 0, 30));
}

static void
break_a_number (MusterTreeFile *file, GRand *dice)
{
  static const char *const numbers[] = {
    "0", "-1", "1", "7", "70000", "2147483647", "-2147483648"
  };
  g_autoptr (GRegex) number = g_regex_new ("\"-?[0-9]+\"", 0, 0, NULL);
  const char *text = muster_document_get_index (muster_tree_file_get_document (file))->text;
  g_autoptr (GMatchInfo) found = NULL;
  g_autofree char *broken = NULL;
  int start, end;

  if (!g_regex_match_full (number, text, -1, g_rand_int_range (dice, 0, (int) strlen (text)), 0,
                           &found, NULL))
    return;
  g_match_info_fetch_pos (found, 0, &start, &end);
  broken =
    g_strdup_printf ("%.*s\"%s\"%s", start, text,
                     numbers[g_rand_int_range (dice, 0, G_N_ELEMENTS (numbers))], text + end);
  muster_document_set_text (muster_tree_file_get_document (file), broken);
}

/* Each item has either an opening that ends with it at its earliest time, or a reason. */
static void
assert_sound (const MusterOutlook *outlook)
{
  for (guint i = 0; i < outlook->prospects->len; i++) {
    const MusterProspect *prospect = &g_array_index (outlook->prospects, MusterProspect, i);

    g_assert_true ((prospect->earliest == MUSTER_NEVER) == (prospect->reason != NULL));
    if (prospect->earliest > 0) {
      g_assert_cmpuint (
        g_array_index (prospect->steps, MusterOpeningStep, prospect->steps->len - 1).item, ==, i);
      g_assert_cmpint (
        g_array_index (prospect->steps, MusterOpeningStep, prospect->steps->len - 1).finished, ==,
        prospect->earliest);
    }
  }
}

static void
test_broken_numbers (void)
{
  for (guint seed = 0; seed < (g_test_slow () ? 400 : 6); seed++) {
    g_autoptr (GRand) dice = g_rand_new_with_seed (seed);
    g_auto (Outpost) outpost =
      outpost_open (seed % 2 == 0 ? MUSTER_ENGINE_GAE : MUSTER_ENGINE_MEGAGLEST);
    const GPtrArray *files = muster_tree_get_files (outpost.tree);
    MusterFaction *faction = find_faction (outpost.tree, "settlers");
    g_autoptr (MusterForecast) forecast = muster_forecast_new (outpost.tree);
    g_autoptr (MusterStageSetup) setup = muster_stage_setup_new ();
    g_autoptr (MusterPlayer) player = muster_player_new (setup);
    g_autoptr (MusterArmies) armies = muster_armies_new (
      (MusterLevy){ 0, outpost_get_unit (&outpost, "guard"), 3 },
      (MusterLevy){ 1, outpost_get_unit (&outpost, seed % 3 == 0 ? "worker" : "slinger"), 3 });
    g_autoptr (MusterAgenda) agenda = NULL;

    for (int i = 0; i < 40; i++)
      break_a_number (files->pdata[g_rand_int_range (dice, 0, (int) files->len)], dice);
    assert_sound (wait_for_outlook (forecast, faction));
    muster_player_follow_selection (player, outpost_get_unit (&outpost, "guard"));
    g_object_set (setup, "armies", armies, NULL);
    watch (player);
    agenda = muster_agenda_new (forecast, faction, MUSTER_ROLE_UNIT, "guard");
    muster_player_set_agenda (player, agenda);
    muster_agenda_add (agenda, 0, "hall", NULL);
    watch (player);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/economy/measured-openings", test_measured_openings);
  g_test_add_func ("/economy/the-forecast-follows-edits", test_the_forecast_follows_edits);
  g_test_add_func ("/economy/the-user-changes-the-steps", test_the_user_changes_the_steps);
  g_test_add_func ("/economy/a-battle-follows-its-units", test_a_battle_follows_its_units);
  g_test_add_func ("/economy/an-opening-follows-a-new-name", test_an_opening_follows_a_new_name);
  g_test_add_func ("/economy/an-added-step-pulls-its-needs-up",
                   test_an_added_step_pulls_its_needs_up);
  g_test_add_func ("/economy/armies-follow-their-files", test_armies_follow_their_files);
  g_test_add_func ("/economy/a-budget-is-spent", test_a_budget_is_spent);
  g_test_add_func ("/economy/armies-of-equal-price", test_armies_of_equal_price);
  g_test_add_func ("/economy/broken-numbers", test_broken_numbers);
  return g_test_run ();
}
