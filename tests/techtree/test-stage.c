/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the stage shows of a skill: its target, its shots and its particles. */

#include "fixture.h"
#include "muster-effect-timeline.h"
#include "muster-item-actions.h"
#include "muster-opening-unit.h"
#include "muster-player.h"
#include "muster-presets.h"
#include "muster-resource-stage.h"
#include "muster-tree-check.h"
#include "muster-tree-save.h"
#include "muster-unit-edit.h"

#define HALL_SMOKE "<particle-file path=\"smoke.xml\"/>"

typedef struct {
  MusterStageSetup *setup;
  MusterPlayer *player;
  MusterStageModel *model; /* the same */
} Stage;

typedef struct {
  const char *file;
  gint64 age; /* 0 for any */
  guint alive, emitting;
} Census;

static Stage
stage_open (MusterUnit *unit, const char *skill)
{
  g_autoptr (MusterElement) element =
    muster_model_get_element (MUSTER_MODEL (unit), unit_skill (unit, skill));
  Stage self = { .setup = muster_stage_setup_new () };

  muster_tree_add_particle_files (muster_tree_of (unit), MUSTER_TREE_FILE (unit));
  self.player = muster_player_new (self.setup);
  self.model = MUSTER_STAGE_MODEL (self.player);
  muster_player_set_subject (self.player, element);
  return self;
}

static void
stage_close (Stage *self)
{
  g_object_unref (self->player);
  g_object_unref (self->setup);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Stage, stage_close)

static void
add_to_census (const MusterParticleSystem *system, MusterPoint shift, gpointer data)
{
  Census *census = data;

  if (g_str_has_suffix (system->values->path, census->file) &&
      (census->age == 0 || system->age == census->age)) {
    census->alive += system->particles->len;
    census->emitting += !system->is_stopped;
  }
}

static Census
take_census (MusterStageModel *model, const char *file, gint64 frame, gint64 age)
{
  Census census = { .file = file, .age = age };

  muster_effects_visit (muster_stage_model_get_effects (model), frame, FALSE, add_to_census,
                        &census);
  return census;
}

static MusterStageState
state_at (const Stage *stage, gint64 frame)
{
  return muster_stage_model_get_state (stage->model, muster_frames_to_seconds (frame));
}

static void
assert_warning (const Stage *stage, const char *words)
{
  g_autofree char *warning = muster_stage_model_dup_warning (stage->model);

  g_assert_true (words != NULL ? warning != NULL && strstr (warning, words) != NULL
                               : warning == NULL);
}

static MusterTreeFile *
find_beside (MusterUnit *unit, const char *name)
{
  g_autofree char *path =
    g_build_filename (muster_tree_file_get_folder (MUSTER_TREE_FILE (unit)), name, NULL);

  return muster_tree_ensure_file (muster_tree_of (unit), path, NULL);
}

static void
set_in (MusterTreeFile *file, const char *key, const char *value)
{
  g_assert_true (
    muster_model_set (MUSTER_MODEL (file), muster_tree_file_get_root (file), key, value, NULL));
}

static void
test_the_pictures_of_the_game (void)
{
  static const struct {
    const char *unit, *skill;
    int distance;
    gint64 since_launch; /* plus 1 */
    const char *file;
    gint64 age;
    guint alive;
  } pictures[] = {
    { "tech/archer", "attack_skill", 9, 12, "particle_proj.xml", 12, 13 },
    { "tech/catapult", "attack_skill", 8, 20, "particle_proj.xml", 20, 190 },
    { "tech/catapult", "attack_skill", 8, 38, "particle_splash.xml", 11, 81 },
    { "tech/catapult", "attack_skill", 8, 38, "particle_proj.xml", 38, 25 },
    { "magic/archmage", "ice_nova_skill", 7, 48, "particle_proj.xml", 48, 360 },
    { "magic/archmage", "ice_nova_skill", 7, 48, "particle_splash.xml", 11, 166 },
    { "magic/archmage", "static_fire_skill", 7, 9, "particle_proj2.xml", 9, 61 },
    { "magic/archmage", "static_fire_skill", 7, 9, "fire_splash.xml", 3, 121 },
  };
  g_autofree char *folder = support_find_game_data ("techs/megapack");
  g_autoptr (MusterTree) tree =
    folder != NULL ? muster_tree_open (folder, NULL, &(MusterTreeOptions){ 0 }, NULL) : NULL;

  for (gsize i = 0; tree != NULL && i < G_N_ELEMENTS (pictures); i++) {
    g_auto (Stage) stage =
      stage_open (muster_tree_find_by_full_name (tree, pictures[i].unit), pictures[i].skill);
    gint64 launch;

    g_object_set (stage.setup, "target", muster_tree_find_by_full_name (tree, "tech/swordman"),
                  "distance", pictures[i].distance, NULL);
    launch = g_array_index (muster_stage_model_get_play (stage.model)->skill->timing.skill.events,
                            MusterEvent, 0)
               .frame;
    g_assert_cmpuint (take_census (stage.model, pictures[i].file,
                                   launch + pictures[i].since_launch - 1, pictures[i].age)
                        .alive,
                      ==, pictures[i].alive);
  }
}

static void
test_the_target_is_hit (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  MusterUnit *slinger = outpost_get_unit (&outpost, "slinger");
  g_auto (Stage) stage = stage_open (slinger, "attack_skill");
  /* It launches in frame 30, and flies 5.6 cells at 9 a second. */
  const gint64 impact = 30 + 22;

  g_assert_true (state_at (&stage, 0).actors[1].unit == outpost_get_unit (&outpost, "guard"));
  g_assert_cmpint (muster_stage_model_get_play (stage.model)->distance, ==, 6);
  g_assert_cmpint (state_at (&stage, impact - 1).actors[1].hp, ==, 700);
  g_assert_cmpint (state_at (&stage, impact).actors[1].hp, ==, 700 - (70 - 10));
  g_assert_cmpuint (take_census (stage.model, "burst.xml", impact - 1, 0).alive, ==, 0);
  g_assert_cmpuint (take_census (stage.model, "burst.xml", impact, 0).alive, ==, 30);
  assert_warning (&stage, NULL);

  set_in (find_beside (slinger, "burst.xml"), "emission-rate", "12");
  g_assert_cmpuint (take_census (stage.model, "burst.xml", impact, 0).alive, ==, 12);
  unit_replace (outpost_get_unit (&outpost, "guard"), "value=\"700\"", "value=\"50\"");
  g_assert_cmpint (state_at (&stage, impact).actors[1].hp, ==, 0);
  g_assert_true (g_str_has_suffix (
    muster_asset_get_path (state_at (&stage, impact).actors[1].moment.model), "dying.g3d"));

  g_object_set (stage.setup, "distance", 9, "target", outpost_get_unit (&outpost, "cart"), NULL);
  assert_warning (&stage, "out of range");
  unit_replace (outpost_get_unit (&outpost, "cart"), "\"land\"", "\"air\"");
  g_assert_cmpfloat (state_at (&stage, 0).actors[1].position.y, ==, MUSTER_AIR_HEIGHT);
  assert_warning (&stage, "what flies");
}

static void
test_warnings_of_a_file (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_MEGAGLEST);
  MusterUnit *slinger = outpost_get_unit (&outpost, "slinger");
  g_auto (Stage) stage = stage_open (slinger, "attack_skill");
  MusterTreeFile *file = find_beside (slinger, "fireball.xml");
  g_autofree char *warning = NULL;

  g_assert_null (muster_effects_dup_warning (muster_stage_model_get_effects (stage.model),
                                             muster_tree_file_get_path (file)));
  set_in (file, "trajectory/speed", "130");
  assert_warning (&stage, "never hits");
  set_in (file, "emission-rate", "400");
  warning = muster_effects_dup_warning (muster_stage_model_get_effects (stage.model),
                                        muster_tree_file_get_path (file));
  g_assert_nonnull (strstr (warning, "never hits"));
  g_assert_nonnull (strstr (warning, "the engine holds 1000"));
}

static void
drag_grip (const Stage *stage, guint grip, gint64 frame)
{
  MusterTimelineModel *model = MUSTER_TIMELINE_MODEL (stage->model);
  const guint lane = muster_timeline_model_get_n_lanes (model) - 1;
  g_autoptr (GArray) marks = muster_timeline_model_list_marks (model, lane, 0, 1.025);

  for (guint i = 0; i < marks->len; i++) {
    if (g_array_index (marks, MusterMark, i).movable && grip-- == 0)
      muster_timeline_model_move (model, lane, &g_array_index (marks, MusterMark, i),
                                  muster_frames_to_seconds (frame));
  }
}

static void
test_a_timed_system (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_MEGAGLEST);
  MusterUnit *hall = outpost_get_unit (&outpost, "hall");
  g_auto (Stage) stage = stage_open (hall, "stop_skill");

  unit_replace (hall, "<anim-speed value=\"40\"/>", "<anim-speed value=\"100\"/>");
  drag_grip (&stage, 0, 11);
  drag_grip (&stage, 1, 21);
  g_assert_nonnull (
    strstr (unit_text (hall), "path=\"smoke.xml\" start-time=\"0.25\" end-time=\"0.5\"/>"));
  for (gint64 frame = 0; frame < 123; frame++)
    g_assert_cmpuint (take_census (stage.model, "smoke.xml", frame, 0).emitting, ==,
                      frame % 41 >= 11 && frame % 41 <= 20);
}

static void
test_wounds_and_auras (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_MEGAGLEST);
  MusterUnit *hall = outpost_get_unit (&outpost, "hall");
  g_auto (Stage) stage = stage_open (hall, "stop_skill");

  unit_replace (hall, HALL_SMOKE, "");
  g_assert_false (muster_player_uses_health (stage.player));
  unit_replace (hall, "</parameters>",
                "<damage-particles value=\"true\">" HALL_SMOKE "</damage-particles></parameters>");
  unit_replace (
    hall, "<animation path=\"models/standing.g3d\"/>",
    "<animation path=\"models/standing.g3d\"/><animation path=\"models/rising.g3d\" minHp=\"1\" maxHp=\"1499\"/>");
  g_object_set (stage.setup, "health", 0.5, NULL);
  g_assert_true (muster_player_uses_health (stage.player));
  g_assert_cmpuint (take_census (stage.model, "smoke.xml", 0, 0).alive, ==, 0);
  g_object_set (stage.setup, "health", 0.49, NULL);
  g_assert_cmpuint (take_census (stage.model, "smoke.xml", 0, 0).alive, >, 40);
  g_assert_true (g_str_has_suffix (
    muster_asset_get_path (state_at (&stage, 0).actors[0].moment.model), "rising.g3d"));

  g_object_set (stage.setup, "health", 1.0, NULL);
  g_assert_cmpuint (take_census (stage.model, "smoke.xml", 5, 0).emitting, ==, 0);
  unit_replace (
    hall, "<particles ",
    "<attack-boost><radius value=\"6\"/><target value=\"ally\"/><particles value=\"true\">"
    "<originator-particle-file path=\"smoke.xml\"/><affected-particle-file path=\"smoke.xml\"/>"
    "</particles></attack-boost><particles ");
  g_assert_cmpfloat (state_at (&stage, 0).rings[0].radius, ==, 6);
  /* The bystander is a hall too, so each of the two boosts the other. */
  g_assert_cmpuint (take_census (stage.model, "smoke.xml", 5, 0).emitting, ==, 4);
  g_object_set (stage.setup, "distance", 9, NULL);
  g_assert_cmpuint (take_census (stage.model, "smoke.xml", 5, 0).emitting, ==, 2);
}

static void
test_a_boost_shows_only_on_whom_it_reaches (void)
{
  static const struct {
    const char *target;
    guint n_boosted;
  } cases[] = {
    { "<target value=\"ally\"/>", 2 },
    { "<target value=\"foe\"/>", 0 },
    { "<target value=\"ally\"><unit-type name=\"hall\"/></target>", 0 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_MEGAGLEST);
    MusterUnit *guard = outpost_get_unit (&outpost, "guard");
    g_auto (Stage) stage = stage_open (guard, "move_skill");
    g_autofree char *boosting = g_strconcat (
      "<name value=\"move_skill\"/><attack-boost><radius value=\"9\"/>", cases[i].target,
      "<particles value=\"true\"><affected-particle-file path=\"../hall/smoke.xml\"/></particles></attack-boost>",
      NULL);
    g_autoptr (MusterElement) move = NULL;

    unit_replace (guard, "<name value=\"move_skill\"/>", boosting);
    move = muster_model_get_element (
      MUSTER_MODEL (guard),
      muster_node_next (muster_node_child (muster_unit_get_section (guard, "commands"), NULL),
                        NULL));
    muster_player_set_subject (stage.player, move);
    g_object_set (stage.setup, "count", 2, NULL);
    g_assert_cmpuint (take_census (stage.model, "smoke.xml", 60, 0).emitting, ==,
                      cases[i].n_boosted);
  }
}

static void
test_overrides_and_emitters (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_MEGAGLEST);
  MusterUnit *hall = outpost_get_unit (&outpost, "hall");
  g_auto (Stage) stage = stage_open (hall, "stop_skill");
  const GArray *emitters;

  unit_replace (
    hall, HALL_SMOKE,
    "<particle-file path=\"smoke.xml\"><emission-rate value=\"7\"/><offset x=\"0.0\" y=\"1\" z=\"0\"/>"
    "<child-particles value=\"true\">" HALL_SMOKE "</child-particles></particle-file>");
  g_assert_cmpuint (take_census (stage.model, "smoke.xml", 0, 0).alive, ==, (7 + 1) + (1 + 1));
  emitters = muster_effects_get_emitters (muster_stage_model_get_effects (stage.model));
  muster_emitter_move (&g_array_index (emitters, MusterEmitter, 0), (MusterPoint){ 1, 3.5, 1.25 });
  g_assert_nonnull (strstr (unit_text (hall), "<offset x=\"0.0\" y=\"2.5\" z=\"0.25\"/>"));
  g_assert_false (muster_tree_file_is_unsaved (find_beside (hall, "smoke.xml")));
}

static void
test_a_file_alone (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_MEGAGLEST);
  MusterTreeFile *file = find_beside (outpost_get_unit (&outpost, "hall"), "smoke.xml");
  g_autoptr (MusterStageSetup) setup = muster_stage_setup_new ();
  g_autoptr (MusterEffectTimeline) timeline = muster_effect_timeline_new (setup);
  MusterDocument *document = muster_tree_file_get_document (file);
  g_autoptr (GString) text = g_string_new (muster_document_get_index (document)->text);

  muster_effect_timeline_set_file (timeline, file);
  g_assert_cmpuint (take_census (MUSTER_STAGE_MODEL (timeline), "smoke.xml", 0, 0).emitting, ==, 1);
  g_string_replace (text, "<mode ",
                    "<child-particles value=\"true\">" HALL_SMOKE "</child-particles><mode ", 1);
  muster_document_set_text (document, text->str);
  g_assert_cmpuint (take_census (MUSTER_STAGE_MODEL (timeline), "smoke.xml", 0, 0).emitting, ==,
                    1 + MUSTER_MAX_CHILD_SYSTEMS);
}

static void
assert_no_errors (MusterTree *tree)
{
  const GPtrArray *files = muster_tree_get_files (tree);

  for (guint i = 0; i < files->len; i++) {
    const GPtrArray *problems = muster_model_get_problems (g_ptr_array_index (files, i));

    for (guint p = 0; p < problems->len; p++) {
      const MusterProblem *problem = g_ptr_array_index (problems, p);

      if (strstr (problem->message, "effects") != NULL ||
          problem->severity < MUSTER_SEVERITY_WARNING)
        g_assert_cmpstr (problem->message, ==, "");
    }
  }
}

static void
test_presets (void)
{
  for (MusterEngine engine = MUSTER_ENGINE_MEGAGLEST; engine <= MUSTER_ENGINE_GAE_0_3_2;
       engine <<= 1) {
    g_autoptr (Scratch) scratch = scratch_new ();
    const char *folder = scratch_path (scratch, "new");
    g_autoptr (MusterTree) tree = NULL;
    g_autofree char *before = NULL;
    MusterUnit *unit;
    g_autoptr (MusterSave) save = muster_save_new ();

    g_assert_true (muster_tree_create (folder, NULL, NULL, NULL));
    tree = muster_tree_open (folder, NULL, &(MusterTreeOptions){ engine }, NULL);
    g_assert_true (muster_tree_item_create (
      (MusterTreeItem){ tree, MUSTER_TREE_ITEM_UNIT, muster_tree_get_factions (tree)->pdata[0],
                        "scout" },
      NULL));
    muster_tree_add_to_save (tree, save);
    g_assert_true (muster_save_run (save, NULL, NULL));
    unit = muster_tree_find_by_full_name (tree, "people/scout");
    g_assert_true (muster_unit_add_skill (unit, MUSTER_SKILL_ATTACK, NULL));
    before = g_strdup (unit_text (unit));
    for (MusterPreset preset = 0; preset < MUSTER_N_PRESETS; preset++) {
      g_autoptr (GError) error = NULL;
      g_autofree char *path =
        muster_skill_add_effect (unit, unit_skill (unit, "attack_skill"), preset, &error);
      g_auto (Stage) stage = stage_open (unit, "attack_skill");

      g_assert_no_error (error);
      g_object_set (stage.setup, "distance", 6, NULL);
      g_assert_cmpuint (take_census (stage.model, path, 38, 0).alive, >, 0);
      g_assert_null (
        muster_effects_dup_warning (muster_stage_model_get_effects (stage.model), path));
      assert_no_errors (tree);
    }
    for (MusterPreset preset = 0; preset < MUSTER_N_PRESETS; preset++)
      muster_history_undo (muster_tree_get_history (tree), NULL);
    g_assert_cmpstr (unit_text (unit), ==, before);
    g_assert_true (muster_workspace_is_empty (muster_tree_get_workspace (tree)));
  }
}

static void
test_a_resource (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_MEGAGLEST);
  MusterTreeFile *stone =
    muster_tree_find_named (outpost.tree, NULL, MUSTER_ROLE_RESOURCE, "stone");
  MusterDocument *document = muster_tree_file_get_document (stone);
  g_autoptr (MusterStageSetup) setup = muster_stage_setup_new ();
  g_autoptr (MusterResourceStage) stage = muster_resource_stage_new (setup);

  muster_resource_stage_set_file (stage, stone);
  g_assert_nonnull (
    muster_stage_model_get_state (MUSTER_STAGE_MODEL (stage), 0).actors[0].moment.model);
  muster_document_set_text (document, "<resource");
  g_assert_true (muster_resource_stage_has_deposit (stage));
  muster_document_set_text (document, "<resource><type value='static'/></resource>");
  g_assert_false (muster_resource_stage_has_deposit (stage));
  muster_document_set_text (document, "<resource><type value='tileset'/></resource>");
  g_assert_true (muster_resource_stage_has_deposit (stage));
}

static void
test_the_opening_unit (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_MEGAGLEST);
  const char *folder = muster_tree_get_folder (outpost.tree);
  MusterUnit *hall = outpost_get_unit (&outpost, "hall"),
             *cart = outpost_get_unit (&outpost, "cart");

  g_assert_true (muster_tree_find_opening_unit (outpost.tree, folder) == hall);
  g_assert_true (muster_tree_find_opening_unit (
                   outpost.tree, muster_tree_file_get_folder (MUSTER_TREE_FILE (cart))) == cart);
  muster_document_set_text (muster_unit_get_document (hall), "<unit");
  g_assert_true (muster_tree_find_opening_unit (outpost.tree, folder) ==
                 outpost_get_unit (&outpost, "worker"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/stage/the-pictures-of-the-game", test_the_pictures_of_the_game);
  g_test_add_func ("/stage/the-target-is-hit", test_the_target_is_hit);
  g_test_add_func ("/stage/warnings-of-a-file", test_warnings_of_a_file);
  g_test_add_func ("/stage/a-timed-system", test_a_timed_system);
  g_test_add_func ("/stage/wounds-and-auras", test_wounds_and_auras);
  g_test_add_func ("/stage/whom-a-boost-shows-on", test_a_boost_shows_only_on_whom_it_reaches);
  g_test_add_func ("/stage/overrides-and-emitters", test_overrides_and_emitters);
  g_test_add_func ("/stage/a-file-alone", test_a_file_alone);
  g_test_add_func ("/stage/presets", test_presets);
  g_test_add_func ("/stage/a-resource", test_a_resource);
  g_test_add_func ("/stage/the-opening-unit", test_the_opening_unit);
  return g_test_run ();
}
