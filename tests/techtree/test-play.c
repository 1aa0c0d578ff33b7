/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Whole commands on the stage: who takes part, what happens, and what is said if it cannot. */

#include "fixture.h"
#include "muster-effect-edit.h"
#include "muster-play-figures.h"
#include "muster-player.h"
#include "muster-unit-edit.h"

typedef struct {
  MusterStageSetup *setup;
  MusterPlayer *player;
  MusterStageModel *model; /* the same */
} Stage;

static Stage
stage_open_node (MusterUnit *unit, const MusterNode *node)
{
  g_autoptr (MusterElement) element = muster_model_get_element (MUSTER_MODEL (unit), node);
  Stage self = { .setup = muster_stage_setup_new () };

  self.player = muster_player_new (self.setup);
  self.model = MUSTER_STAGE_MODEL (self.player);
  muster_player_set_subject (self.player, element);
  return self;
}

static const MusterNode *
find_command (MusterUnit *unit, const char *name)
{
  MUSTER_FOREACH_NAMED (command, muster_unit_get_section (unit, "commands"), "command") {
    if (muster_node_has_value (muster_node_child (command, "name"), "value", name))
      return command;
  }
  g_assert_not_reached ();
}

static Stage
stage_open (const Outpost *outpost, const char *unit_name, const char *command)
{
  MusterUnit *unit = outpost_get_unit (outpost, unit_name);

  return stage_open_node (unit, find_command (unit, command));
}

static void
stage_close (Stage *self)
{
  g_object_unref (self->player);
  g_object_unref (self->setup);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Stage, stage_close)

static const MusterPlay *
play_of (const Stage *stage)
{
  return muster_stage_model_get_play (stage->model);
}

static MusterStageState
state_at (const Stage *stage, gint64 frame)
{
  return muster_stage_model_get_state (stage->model, muster_frames_to_seconds (frame));
}

static void
add_particles (const MusterParticleSystem *system, MusterPoint shift, gpointer text)
{
  g_string_append_printf (text, " %u", system->particles->len);
  if (system->particles->len > 0)
    g_string_append_printf (
      text, "@%.3f", g_array_index (system->particles, MusterParticle, 0).position.x + shift.x);
}

/* Returns: (transfer full): the actors and the particles in @frame, in words. */
static char *
describe_frame (const Stage *stage, gint64 frame)
{
  const MusterStageState state = state_at (stage, frame);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < state.n_actors; i++) {
    const MusterActor *actor = &state.actors[i];

    g_assert_true (isfinite (actor->position.x + actor->position.z + actor->moment.progress));
    if (actor->is_present)
      g_string_append_printf (text, "%s %d at %g,%g,%g %g;", actor->name, actor->hp,
                              actor->position.x, actor->position.y, actor->position.z,
                              actor->moment.progress);
  }
  muster_effects_visit (muster_stage_model_get_effects (stage->model), frame, FALSE, add_particles,
                        text);
  return g_string_free (text, FALSE);
}

static void
assert_cast (const Stage *stage, gint64 frame, const char *expected)
{
  const MusterStageState state = state_at (stage, frame);
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < state.n_actors; i++) {
    if (state.actors[i].is_present)
      g_string_append_printf (names, "%s%s", names->len > 0 ? " " : "", state.actors[i].name);
  }
  g_assert_cmpstr (names->str, ==, expected);
}

static void
assert_contains (const char *text, const char *words)
{
  if (text == NULL || strstr (text, words) == NULL)
    g_assert_cmpstr (text, ==, words);
}

static void
assert_says (const Stage *stage, const char *words)
{
  const char *const *lines = muster_player_describe (stage->player);
  g_autofree char *text = g_strjoinv ("|", (GStrv) lines);

  assert_contains (text, words);
}

/* Looks at all that the window would show of @node. */
static void
watch (MusterUnit *unit, const MusterNode *node)
{
  g_auto (Stage) stage = stage_open_node (unit, node);
  MusterTimelineModel *timeline = MUSTER_TIMELINE_MODEL (stage.model);
  const gint64 n_frames = play_of (&stage)->script->n_frames;

  g_assert_cmpint (n_frames, >, 0);
  g_assert_cmpint (n_frames, <=, MUSTER_LONGEST_PLAY + 1000);
  muster_player_describe (stage.player);
  g_free (describe_frame (&stage, MIN (n_frames / 2, 60)));
  g_assert_cmpuint (state_at (&stage, n_frames).n_actors, >, 0);
  for (guint lane = 0; lane < muster_timeline_model_get_n_lanes (timeline); lane++)
    g_array_unref (muster_timeline_model_list_marks (timeline, lane, 0, 30));
  if (play_of (&stage)->problem != NULL)
    g_test_message ("%s, %s: %s", muster_unit_get_name (unit), play_of (&stage)->skill->name,
                    play_of (&stage)->problem);
}

/* Returns the number of commands. */
static guint
watch_tree (MusterTree *tree, gboolean with_skills)
{
  g_autoptr (GPtrArray) units = muster_tree_list_units (tree, NULL);
  guint count = 0;

  for (guint i = 0; i < units->len; i++) {
    MusterUnit *unit = g_ptr_array_index (units, i);

    MUSTER_FOREACH_NAMED (command, muster_unit_get_section (unit, "commands"), "command") {
      watch (unit, command);
      count++;
    }
    MUSTER_FOREACH_NAMED (skill, muster_unit_get_section (unit, "skills"), "skill") {
      if (with_skills)
        watch (unit, skill);
    }
  }
  return count;
}

static guint
watch_folder (const char *folder)
{
  g_autoptr (MusterTree) tree = muster_tree_open (folder, NULL, &(MusterTreeOptions){ 0 }, NULL);

  return watch_tree (tree, g_test_slow ());
}

static void
test_megapack (void)
{
  g_autofree char *folder = support_find_game_data ("techs/megapack");

  if (folder != NULL)
    g_assert_cmpuint (watch_folder (folder), ==, 532);
}

static guint
watch_trees_below (const char *folder)
{
  g_autofree char *factions = g_build_filename (folder, "factions", NULL);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  guint count = 0;

  if (g_file_test (factions, G_FILE_TEST_IS_DIR))
    return watch_folder (folder);
  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;) {
    g_autofree char *path = g_build_filename (folder, name, NULL);

    count += watch_trees_below (path);
  }
  return count;
}

static void
test_corpus (void)
{
  g_autofree char *folder = support_find_test_data ("corpus");

  if (folder != NULL)
    g_assert_cmpuint (watch_trees_below (folder), >, 100);
}

/* Sets a few numbers of the example to values that break it, and plays everything. */
static void
test_broken_numbers (void)
{
  static const char *const values[] = { "0", "-1", "1", "2147483647", "-2147483648", "x", "70000" };
  g_autoptr (GRegex) number = g_regex_new ("=\"(-?[0-9.]+)\"", 0, 0, NULL);

  for (guint32 seed = 0; seed < (g_test_slow () ? 400 : 9); seed++) {
    g_autoptr (GRand) dice = g_rand_new_with_seed (seed);
    g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_MEGAGLEST << seed % 3);
    g_autoptr (GPtrArray) units = muster_tree_list_units (outpost.tree, NULL);

    g_test_message ("seed %u", seed);
    for (guint i = 0; i < units->len; i++) {
      g_auto (GStrv) parts = g_regex_split (number, unit_text (units->pdata[i]), 0);
      g_autoptr (GString) text = g_string_new (parts[0]);

      for (guint p = 1; parts[p] != NULL; p += 2)
        g_string_append_printf (text, "=\"%s\"%s",
                                p > 1 && g_rand_int_range (dice, 0, 10) == 0
                                  ? values[g_rand_int_range (dice, 0, G_N_ELEMENTS (values))]
                                  : parts[p],
                                parts[p + 1]);
      muster_document_set_text (muster_unit_get_document (units->pdata[i]), text->str);
    }
    g_assert_cmpuint (watch_tree (outpost.tree, TRUE), ==, 18);
  }
}

static void
test_new_commands (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  MusterUnit *guard = outpost_get_unit (&outpost, "guard");

  for (MusterCommandType type = MUSTER_COMMAND_GUARD; type <= MUSTER_COMMAND_CAST_SPELL; type++) {
    g_auto (Stage) stage = { 0 };

    g_assert_true (muster_unit_add_command (guard, type, NULL));
    stage =
      stage_open_node (guard, muster_document_get_selected (muster_unit_get_document (guard)));
    g_assert_cmpint (play_of (&stage)->command.type, ==, type);
    g_assert_cmpstr (play_of (&stage)->problem, ==, NULL);
    g_assert_cmpint (play_of (&stage)->end, >, 0);
    assert_contains (play_of (&stage)->notes->str, "derived from GAE’s source");
  }
}

static void
test_who_is_on_the_stage (void)
{
  static const struct {
    const char *unit, *command, *first, *last;
  } rows[] = {
    { "worker", "move", "worker", "worker" },
    { "worker", "harvest", "worker wood hall", "worker wood hall" },
    { "worker", "build", "worker", "worker hall" },
    { "worker", "repair", "worker hall", "worker hall" },
    { "worker", "morph", "worker", "guard" },
    { "hall", "produce", "hall", "hall worker worker worker" },
    { "hall", "upgrade", "hall guard", "hall guard" },
    { "cart", "load", "cart worker worker worker", "cart worker worker worker" },
    { "cart", "unload", "cart", "cart worker worker worker" },
  };
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++) {
    g_auto (Stage) stage = stage_open (&outpost, rows[i].unit, rows[i].command);

    g_assert_cmpstr (play_of (&stage)->problem, ==, NULL);
    assert_cast (&stage, 0, rows[i].first);
    assert_cast (&stage, MIN (play_of (&stage)->end + 1, 10000), rows[i].last);
  }
}

static void
test_a_flyer_stays_in_the_air (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  g_auto (Stage) stage = stage_open (&outpost, "cart", "move");

  unit_replace (outpost_get_unit (&outpost, "cart"), "\"land\"", "\"air\"");
  g_assert_cmpfloat (state_at (&stage, 50).actors[0].position.y, ==, MUSTER_AIR_HEIGHT);
  g_assert_cmpfloat (state_at (&stage, 50).actors[0].position.x, >, 1);
}

static void
test_income (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  g_auto (Stage) stage = stage_open (&outpost, "worker", "harvest");
  const double usual = muster_play_get_figures (play_of (&stage)).per_minute;
  double near;

  assert_says (&stage, "wood a minute at this distance");
  muster_stage_setup_place (stage.setup, MUSTER_SLOT_STORE, (MusterCell){ 1, -1 });
  near = muster_play_get_figures (play_of (&stage)).per_minute;
  g_assert_cmpfloat (near, >, usual * 1.2);
  g_object_set (stage.setup, "count", 2, NULL);
  g_assert_cmpfloat (muster_play_get_figures (play_of (&stage)).per_minute, >, near * 1.5);

  unit_replace (outpost_get_unit (&outpost, "hall"), "\"wood\" amount=\"1000",
                "\"stone\" amount=\"1");
  assert_cast (&stage, 0, "worker worker wood store");
  assert_contains (play_of (&stage)->notes->str, "No unit of this faction stores wood");
}

static void
test_a_second_builder_repairs (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_MEGAGLEST);
  MusterUnit *worker = outpost_get_unit (&outpost, "worker");
  g_auto (Stage) stage = stage_open (&outpost, "worker", "build");

  muster_model_set (MUSTER_MODEL (worker), unit_skill (worker, "repair_skill"), "speed", "50",
                    NULL);
  assert_says (&stage, "use “repair_skill”, whose speed is 50 instead of 150");
  assert_says (&stage, " alone, ");
}

static void
test_what_never_ends (void)
{
  static const struct {
    const char *unit, *command, *before, *after, *words;
  } rows[] = {
    { "worker", "move", "<speed value=\"200\"", "<speed value=\"0\"", "has no speed" },
    { "worker", "move", "<move-skill value=\"move", "<move-skill value=\"gone", "is missing" },
    { "guard", "attack", "<ep-cost value=\"12\"", "<ep-cost value=\"99\"", "energy" },
    { "guard", "attack", "regeneration=\"6\"", "regeneration=\"0\"", "energy" },
    { "slinger", "attack", "<attack-fields>\n\t\t\t\t<field value=\"land",
      "<attack-fields><field value=\"air", "cannot hit" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++) {
    g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_MEGAGLEST);
    g_auto (Stage) stage = stage_open (&outpost, rows[i].unit, rows[i].command);

    unit_replace (outpost_get_unit (&outpost, rows[i].unit), rows[i].before, rows[i].after);
    assert_contains (play_of (&stage)->problem, rows[i].words);
    g_assert_cmpint (play_of (&stage)->end, ==, MUSTER_NEVER);
    g_assert_cmpint (play_of (&stage)->script->n_frames, <=, 30 * MUSTER_FRAMES_PER_SECOND);
  }
}

static void
test_scrubbing_equals_playing (void)
{
  static const char *const rows[][2] = { { "slinger", "attack" },
                                         { "worker", "harvest" },
                                         { "hall", "produce" } };
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++) {
    g_auto (Stage) played = stage_open (&outpost, rows[i][0], rows[i][1]);
    g_auto (Stage) scrubbed = stage_open (&outpost, rows[i][0], rows[i][1]);
    g_autoptr (GPtrArray) frames = g_ptr_array_new_with_free_func (g_free);

    for (gint64 frame = 0; frame < 900; frame++)
      g_ptr_array_add (frames, describe_frame (&played, frame));
    assert_contains (frames->pdata[170], "@");
    for (int n = 0; n < 60; n++) {
      const int frame = g_rand_int_range (dice, 0, (int) frames->len);
      g_autofree char *text = describe_frame (&scrubbed, frame);

      g_assert_cmpstr (text, ==, frames->pdata[frame]);
    }
  }
}

static void
on_skill_chosen (MusterPlayer *player, MusterElement *skill)
{
  muster_document_select (muster_model_get_document (muster_element_get_model (skill)),
                          muster_element_get_node (skill));
}

static void
test_a_bar_opens_its_skill (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  MusterUnit *worker = outpost_get_unit (&outpost, "worker");
  MusterDocument *document = muster_unit_get_document (worker);
  g_auto (Stage) stage = stage_open (&outpost, "worker", "harvest");
  g_autoptr (GArray) bars =
    muster_timeline_model_list_marks (MUSTER_TIMELINE_MODEL (stage.model), 0, 5, 5.1);

  g_signal_connect (stage.player, "skill-chosen", G_CALLBACK (on_skill_chosen), NULL);
  muster_timeline_model_activate (MUSTER_TIMELINE_MODEL (stage.model), 0,
                                  &g_array_index (bars, MusterMark, 0));
  g_assert_true (muster_document_get_selected (document) == unit_skill (worker, "harvest_skill"));
  g_assert_false (muster_player_follow_selection (stage.player, worker));
  g_assert_cmpint (play_of (&stage)->kind, ==, MUSTER_PLAYS_COMMAND);
  muster_document_select (document, unit_skill (worker, "build_skill"));
  g_assert_true (muster_player_follow_selection (stage.player, worker));
  g_assert_cmpint (play_of (&stage)->kind, ==, MUSTER_PLAYS_CLOSE_UP);
}

static gboolean
has_lane (const Stage *stage, const char *wanted)
{
  MusterTimelineModel *timeline = MUSTER_TIMELINE_MODEL (stage->model);
  gboolean found = FALSE;

  for (guint lane = 0; lane < muster_timeline_model_get_n_lanes (timeline); lane++) {
    g_autofree char *label = muster_timeline_model_dup_lane_label (timeline, lane);

    found |= g_str_equal (label, wanted);
  }
  return found;
}

static void
test_poison_and_aura (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  MusterUnit *slinger = outpost_get_unit (&outpost, "slinger");
  g_auto (Stage) stage = stage_open (&outpost, "slinger", "attack");
  g_autofree char *before = g_strdup (unit_text (slinger));
  const gint64 plain = muster_play_get_figures (play_of (&stage)).end;
  const guint n_problems = muster_model_get_problems (MUSTER_MODEL (slinger))->len;
  guint32 offset;

  muster_skill_add_poison (slinger, unit_skill (slinger, "attack_skill"));
  g_assert_cmpint (muster_play_get_figures (play_of (&stage)).end, <, plain);
  g_assert_true (has_lane (&stage, "poison on guard"));
  offset = muster_skill_add_poison (slinger, unit_skill (slinger, "attack_skill"));
  g_assert_true (g_str_has_prefix (unit_text (slinger) + offset, "<hp-regeneration "));
  g_assert_true (has_lane (&stage, "poison_2 on guard"));
  muster_unit_add_aura (slinger);
  g_assert_true (has_lane (&stage, "aura on slinger"));
  g_assert_cmpint (state_at (&stage, 0).rings[0].kind, ==, MUSTER_RING_BOOST);
  g_assert_cmpuint (muster_model_get_problems (MUSTER_MODEL (slinger))->len, ==, n_problems);
  for (int i = 0; i < 3; i++)
    muster_history_undo (muster_tree_get_history (outpost.tree), NULL);
  g_assert_cmpstr (unit_text (slinger), ==, before);
}

static void
test_effects_in_gae_0_3_2 (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE_0_3_2);
  MusterUnit *slinger = outpost_get_unit (&outpost, "slinger");
  g_auto (Stage) stage = stage_open (&outpost, "slinger", "attack");

  muster_skill_add_poison (slinger, muster_unit_find_main_attack (slinger));
  muster_unit_add_aura (slinger);
  g_assert_true (has_lane (&stage, "poison on guard"));
  g_assert_true (has_lane (&stage, "aura on slinger"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/play/megapack", test_megapack);
  g_test_add_func ("/play/corpus", test_corpus);
  g_test_add_func ("/play/broken-numbers", test_broken_numbers);
  g_test_add_func ("/play/new-commands", test_new_commands);
  g_test_add_func ("/play/who-is-on-the-stage", test_who_is_on_the_stage);
  g_test_add_func ("/play/a-flyer-stays-in-the-air", test_a_flyer_stays_in_the_air);
  g_test_add_func ("/play/income", test_income);
  g_test_add_func ("/play/a-second-builder-repairs", test_a_second_builder_repairs);
  g_test_add_func ("/play/what-never-ends", test_what_never_ends);
  g_test_add_func ("/play/scrubbing-equals-playing", test_scrubbing_equals_playing);
  g_test_add_func ("/play/a-bar-opens-its-skill", test_a_bar_opens_its_skill);
  g_test_add_func ("/play/poison-and-aura", test_poison_and_aura);
  g_test_add_func ("/play/effects-in-gae-0.3.2", test_effects_in_gae_0_3_2);
  return g_test_run ();
}
