/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Imported models in a tree: for a skill, as a new unit, and again when their source has changed.
 */

#include "fixture.h"
#include "muster-clip-match.h"
#include "muster-import-words.h"
#include "muster-item-actions.h"
#include "muster-reimport.h"
#include "muster-rig-reader.h"
#include "muster-skill-timing.h"
#include "muster-unit-edit.h"

#define GUARD "outpost/factions/settlers/units/guard/"
#define WARDEN "outpost/factions/settlers/units/warden/"

#define FLAG "mtllib flag.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n"
#define FLAG_MATERIAL "newmtl m\nmap_Kd skin.png\n"

static const MusterModelLook look = { .height = 2 };

static MusterSourceModel *
make_knight (const Outpost *outpost, const char *walk_seconds)
{
  const char *path = scratch_path (outpost->scratch, "art/My Knight.glb");
  const char *argv[] = {
    "python3", "-B",         g_test_get_filename (G_TEST_DIST, "support", "gltf.py", NULL),
    path,      walk_seconds, NULL
  };
  g_autoptr (GError) error = NULL;
  MusterSourceModel *model;

  g_assert_true (g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                               NULL, NULL, NULL));
  model = muster_source_model_load (path, NULL, &error);
  g_assert_no_error (error);
  return model;
}

static MusterModelImport *
bake (MusterSourceModel *model, MusterEngine engine, const MusterSkillType *types, gsize count)
{
  MusterModelImport *import = muster_model_import_new (model, engine, &look);

  for (gsize i = 0; i < count; i++)
    muster_model_import_add (import, types[i], muster_rig_match_clip (model->rig, types[i]), 0,
                             FALSE);
  g_assert_true (muster_model_import_bake (import, NULL, NULL, NULL));
  return import;
}

static void
import_clip (const Outpost *outpost, MusterSourceModel *model, const char *skill_name,
             MusterSkillType type)
{
  MusterUnit *guard = outpost_get_unit (outpost, "guard");
  g_autoptr (MusterModelImport) import = bake (model, muster_unit_get_engine (guard), &type, 1);
  g_autoptr (MusterElement) skill =
    muster_model_get_element (MUSTER_MODEL (guard), unit_skill (guard, skill_name));
  g_autoptr (GError) error = NULL;

  muster_model_import_give_to_skill (import, skill, &error);
  g_assert_no_error (error);
}

static void
import_walk (const Outpost *outpost, MusterSourceModel *model)
{
  import_clip (outpost, model, "move_skill", MUSTER_SKILL_MOVE);
}

static void
assert_skill (MusterUnit *unit, const char *name, const char *model, const char *anim_speed)
{
  g_autofree char *path =
    muster_node_dup (muster_node_child (unit_skill (unit, name), "animation"), "path");
  g_autofree char *speed =
    muster_node_dup (muster_node_child (unit_skill (unit, name), "anim-speed"), "value");

  g_assert_cmpstr (path, ==, model);
  g_assert_cmpstr (speed, ==, anim_speed);
}

static void
assert_loads (MusterUnit *unit)
{
  const GPtrArray *problems = muster_model_get_problems (MUSTER_MODEL (unit));

  for (guint i = 0; i < problems->len; i++) {
    const MusterProblem *problem = g_ptr_array_index (problems, i);

    if (muster_severity_is_error (problem->severity) ||
        strstr (problem->message, "texture") != NULL)
      g_assert_cmpstr (problem->message, ==, NULL);
  }
}

static GPtrArray *
read_record (MusterUnit *unit)
{
  return muster_art_record_read (muster_tree_get_view (muster_tree_of (unit)),
                                 muster_tree_file_get_folder (MUSTER_TREE_FILE (unit)), NULL);
}

static void
test_a_skill_gets_a_clip (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  g_autoptr (MusterSourceModel) model = make_knight (&outpost, "1");
  MusterUnit *guard = outpost_get_unit (&outpost, "guard");
  g_autofree char *before = g_strdup (unit_text (guard));
  const char *other_model = scratch_write (
    outpost.scratch, "outpost/factions/settlers/units/guard/models/my_knight_walk.g3d", "mine");
  const char *other_texture = scratch_write (
    outpost.scratch, "outpost/factions/settlers/units/guard/models/my_knight.png", "mine too");

  import_walk (&outpost, model);
  assert_skill (guard, "move_skill", "models/my_knight_walk_2.g3d", "100");
  assert_loads (guard);
  muster_history_undo (muster_tree_get_history (outpost.tree), NULL);
  g_assert_cmpstr (unit_text (guard), ==, before);
  g_assert_true (muster_workspace_is_empty (muster_tree_get_workspace (outpost.tree)));

  muster_history_redo (muster_tree_get_history (outpost.tree), NULL);
  save_tree (outpost.tree);
  assert_loads (guard);
  support_assert_file (other_model, "mine");
  support_assert_file (other_texture, "mine too");
}

static void
test_an_undone_import_is_named_again (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  g_autoptr (MusterSourceModel) model = make_knight (&outpost, "1");
  MusterUnit *guard = outpost_get_unit (&outpost, "guard");
  g_autoptr (GPtrArray) origins = NULL;

  import_walk (&outpost, model);
  save_tree (outpost.tree);
  muster_history_undo (muster_tree_get_history (outpost.tree), NULL);
  muster_document_revert (muster_unit_get_document (guard));
  save_tree (outpost.tree);

  assert_skill (guard, "move_skill", "models/my_knight_walk.g3d", "100");
  assert_loads (guard);
  origins = read_record (guard);
  g_assert_cmpuint (origins->len, ==, 1);
}

static double
measure_attack (MusterUnit *unit)
{
  g_auto (MusterSkillTiming) timing =
    muster_skill_timing_read (unit, unit_skill (unit, "attack_skill"), MUSTER_AS_WRITTEN);

  return muster_damage_compute (&timing, NULL, 1).per_second;
}

static void
test_a_new_unit (gconstpointer data)
{
  const MusterEngine engine = GPOINTER_TO_UINT (data);
  g_auto (Outpost) outpost = outpost_open (engine);
  g_autoptr (MusterSourceModel) model = make_knight (&outpost, "1");
  g_autoptr (MusterModelImport) import =
    bake (model, engine,
          (const MusterSkillType[]){ MUSTER_SKILL_STOP, MUSTER_SKILL_MOVE, MUSTER_SKILL_ATTACK,
                                     MUSTER_SKILL_DIE },
          4);
  const MusterTreeItem item = { .tree = outpost.tree,
                                .kind = MUSTER_TREE_ITEM_UNIT,
                                .faction = muster_tree_get_factions (outpost.tree)->pdata[0],
                                .name = "knight" };
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) origins = NULL;

  muster_model_import_make_unit (import, item,
                                 ((MusterSourceImage *) model->images->pdata[0])->pixels, &error);
  g_assert_no_error (error);
  muster_history_undo (muster_tree_get_history (outpost.tree), NULL);
  g_assert_true (muster_workspace_is_empty (muster_tree_get_workspace (outpost.tree)));
  muster_history_redo (muster_tree_get_history (outpost.tree), NULL);
  save_tree (outpost.tree);

  assert_skill (outpost_get_unit (&outpost, "knight"), "attack_skill",
                "models/my_knight_attack.g3d", "200");
  assert_skill (outpost_get_unit (&outpost, "knight"), "die_skill", "models/my_knight_death.g3d",
                "80");
  assert_loads (outpost_get_unit (&outpost, "knight"));
  g_assert_true (
    muster_unit_add_skill (outpost_get_unit (&outpost, "hall"), MUSTER_SKILL_ATTACK, NULL));
  g_assert_cmpfloat_with_epsilon (measure_attack (outpost_get_unit (&outpost, "knight")) /
                                    measure_attack (outpost_get_unit (&outpost, "hall")),
                                  1, 0.05);
  g_assert_cmpuint (support_count_entries (scratch_path (
                      outpost.scratch, "outpost/factions/settlers/units/knight/models")),
                    ==, 5);
  origins = read_record (outpost_get_unit (&outpost, "knight"));
  g_assert_cmpuint (origins->len, ==, 4);
  g_assert_false (muster_model_origin_is_stale (origins->pdata[0]));
}

static gboolean
import_again (MusterUnit *unit, GError **error)
{
  g_autoptr (GPtrArray) origins = muster_reimport_list_origins (unit);
  g_autoptr (GPtrArray) imports =
    muster_reimport_bake (origins, muster_unit_get_engine (unit), NULL, error);

  g_assert_true (muster_model_origin_is_stale (origins->pdata[0]));
  return imports != NULL && muster_reimport_apply (imports, unit, error);
}

static void
test_importing_again (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  g_autoptr (MusterSourceModel) first = make_knight (&outpost, "1");
  MusterUnit *guard = outpost_get_unit (&outpost, "guard");
  g_autoptr (GError) error = NULL;
  const char *path;

  import_walk (&outpost, first);
  save_tree (outpost.tree);
  muster_source_model_unref (make_knight (&outpost, "2"));
  g_assert_true (import_again (guard, NULL));
  assert_skill (guard, "move_skill", "models/my_knight_walk.g3d", "50");
  save_tree (outpost.tree);

  path =
    scratch_write (outpost.scratch,
                   "outpost/factions/settlers/units/guard/models/my_knight_walk.g3d", "touched up");
  muster_source_model_unref (make_knight (&outpost, "4"));
  g_assert_false (import_again (guard, &error));
  g_assert_nonnull (strstr (error->message, "has been changed"));
  save_tree (outpost.tree);
  support_assert_file (path, "touched up");

  /* Once the skill has a new model, the changed one is no longer in the way. */
  import_walk (&outpost, first);
  g_assert_true (import_again (guard, NULL));
  assert_skill (guard, "move_skill", "models/my_knight_walk_2.g3d", "25");
}

static void
write_skin (const Outpost *outpost, const char *name, guint32 color)
{
  g_autoptr (GdkPixbuf) skin = gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, 1, 1);

  gdk_pixbuf_fill (skin, color);
  g_assert_true (
    gdk_pixbuf_save (skin, scratch_write (outpost->scratch, name, ""), "png", NULL, NULL));
}

/* Gives the guard two models from two sources with one texture, and then changes that texture.
 * Returns: (transfer full): the texture as it was imported. */
static GBytes *
import_two_flags (const Outpost *outpost)
{
  static const char *const flags[][2] = { { "art/stop.obj", "stop_skill" },
                                          { "art/move.obj", "move_skill" } };

  write_skin (outpost, "art/skin.png", 0xff0000ff);
  scratch_write (outpost->scratch, "art/flag.mtl", FLAG_MATERIAL);
  for (gsize i = 0; i < G_N_ELEMENTS (flags); i++) {
    g_autoptr (MusterSourceModel) model =
      muster_source_model_load (scratch_write (outpost->scratch, flags[i][0], FLAG), NULL, NULL);

    import_clip (outpost, model, flags[i][1], MUSTER_SKILL_STOP);
  }
  save_tree (outpost->tree);
  write_skin (outpost, "art/skin.png", 0x00ff00ff);
  return support_read (scratch_path (outpost->scratch, GUARD "models/skin.png"));
}

static void
test_two_sources_share_a_texture (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  g_autoptr (GBytes) old = import_two_flags (&outpost);
  g_autoptr (GPtrArray) origins = NULL;

  g_assert_true (import_again (outpost_get_unit (&outpost, "guard"), NULL));
  save_tree (outpost.tree);
  g_assert_false (
    muster_file_has_contents (scratch_path (outpost.scratch, GUARD "models/skin.png"), old));
  origins = read_record (outpost_get_unit (&outpost, "guard"));
  g_assert_false (muster_model_origin_is_stale (origins->pdata[0]));
  g_assert_false (muster_model_origin_is_stale (origins->pdata[1]));
}

static void
test_a_changed_model_is_left_out (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  g_autoptr (GBytes) old = import_two_flags (&outpost);
  const char *changed = scratch_write (outpost.scratch, GUARD "models/stop.g3d", "touched up");
  MusterUnit *guard = outpost_get_unit (&outpost, "guard");
  g_autoptr (GPtrArray) origins = muster_reimport_list_origins (guard);
  g_autoptr (GPtrArray) imports = muster_reimport_bake (origins, MUSTER_ENGINE_GAE, NULL, NULL);
  g_autoptr (GPtrArray) after = NULL;
  g_autofree char *warning = NULL;

  g_assert_true (muster_reimport_apply (imports, guard, NULL));
  warning = muster_model_import_dup_warning (imports->pdata[0]);
  g_assert_nonnull (strstr (warning, "“stop.g3d” has been changed"));
  save_tree (outpost.tree);
  support_assert_file (changed, "touched up");
  g_assert_true (
    muster_file_has_contents (scratch_path (outpost.scratch, GUARD "models/skin.png"), old));
  g_assert_true (
    g_file_test (scratch_path (outpost.scratch, GUARD "models/skin_2.png"), G_FILE_TEST_EXISTS));
  after = read_record (guard);
  g_assert_true (muster_model_origin_is_stale (after->pdata[0]));
  g_assert_false (muster_model_origin_is_stale (after->pdata[1]));
}

static void
test_a_repainted_texture_stays_in_use (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  g_autoptr (MusterSourceModel) model = make_knight (&outpost, "1");
  g_autoptr (GError) error = NULL;

  import_walk (&outpost, model);
  save_tree (outpost.tree);
  scratch_write (outpost.scratch, GUARD "models/my_knight.png", "repainted");
  muster_source_model_unref (make_knight (&outpost, "2"));
  g_assert_false (import_again (outpost_get_unit (&outpost, "guard"), &error));
  g_assert_nonnull (strstr (error->message, "“my_knight.png” has been changed"));
}

/* The source lies in the unit's folder, whose new name is not saved at first. */
static void
test_a_texture_comes_and_goes (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  const MusterTreeItem item = { .tree = outpost.tree,
                                .kind = MUSTER_TREE_ITEM_UNIT,
                                .faction = muster_tree_get_factions (outpost.tree)->pdata[0],
                                .name = "guard" };
  g_autoptr (MusterSourceModel) model = NULL;
  g_autoptr (GError) error = NULL;

  scratch_write (outpost.scratch, GUARD "art/flag.mtl", FLAG_MATERIAL);
  model = muster_source_model_load (scratch_write (outpost.scratch, GUARD "art/flag.obj", FLAG),
                                    NULL, NULL);
  import_walk (&outpost, model);
  save_tree (outpost.tree);

  write_skin (&outpost, GUARD "art/skin.png", 0);
  g_assert_true (muster_tree_item_rename (item, "warden", NULL));
  g_assert_true (import_again (outpost_get_unit (&outpost, "warden"), NULL));
  save_tree (outpost.tree);
  g_assert_true (
    g_file_test (scratch_path (outpost.scratch, WARDEN "models/skin.png"), G_FILE_TEST_EXISTS));

  g_assert_no_errno (remove (scratch_path (outpost.scratch, WARDEN "art/skin.png")));
  g_assert_false (import_again (outpost_get_unit (&outpost, "warden"), &error));
  g_assert_nonnull (strstr (error->message, "“skin.png”: It is missing"));
}

static void
test_the_released_record (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  g_autofree char *folder =
    g_canonicalize_filename (g_test_get_filename (G_TEST_DIST, "formats", "art-1", NULL), NULL);
  g_autofree char *path = g_build_filename (folder, MUSTER_ART_RECORD, NULL);
  g_autoptr (GPtrArray) origins =
    muster_art_record_read (muster_tree_get_view (outpost.tree), folder, NULL);
  g_autoptr (GBytes) sample = support_read (path);
  g_autoptr (GBytes) written = muster_art_record_write (origins, NULL, folder, folder, NULL);
  const MusterModelOrigin *origin = g_ptr_array_index (origins, 0);

  g_assert_true (g_bytes_equal (written, sample));
  g_assert_true (g_str_has_suffix (origin->sources[0], "/art-1/source/My Knight.glb"));
  g_assert_cmpstr (origin->look.hidden[0], ==, "Sword");
}

static void
test_the_record_keeps_what_it_does_not_know (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  g_autoptr (MusterSourceModel) model = make_knight (&outpost, "1");
  const char *path = scratch_write (outpost.scratch, GUARD MUSTER_ART_RECORD,
                                    "[Muster Art]\nVersion=1\n# Ask before sharing\nArtist=Kim\n");
  g_autofree char *text = NULL;

  import_walk (&outpost, model);
  save_tree (outpost.tree);
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_true (g_pattern_match_simple ("*# Ask before sharing\nArtist=Kim\n*_walk.g3d]*", text));
}

static void
test_a_damaged_record_is_kept (void)
{
  static const char *const texts[] = {
    "nonsense", "[Muster Art]\nVersion=2\n",
    "[Muster Art]\nVersion=1\n[../../x.g3d]\nSources=a;\nChecksum=1\nMade=1;\n"
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++) {
    g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);

    scratch_write (outpost.scratch, "outpost/factions/settlers/units/guard/" MUSTER_ART_RECORD,
                   texts[i]);
    g_assert_null (read_record (outpost_get_unit (&outpost, "guard")));
  }
}

static void
test_clips_are_matched_by_name (void)
{
  static const char *const names[] = { "HitReact",       "Armature|Run",
                                       "Walk_Backwards", "rig|WalkCycle|Walk",
                                       "Idle_Sword",     "SwordAttackFast2",
                                       "studied",        "DIE" };
  g_autoptr (MusterRig) rig = muster_rig_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    muster_rig_append (rig, MUSTER_RIG_CLIPS,
                       &(MusterRigClip){ .duration = (double) (i % 5),
                                         .name = muster_rig_append_text (rig, names[i]) },
                       1);
  g_assert_cmpuint (muster_rig_match_clip (rig, MUSTER_SKILL_MOVE), ==, 3);
  g_assert_cmpuint (muster_rig_match_clip (rig, MUSTER_SKILL_STOP), ==, 4);
  g_assert_cmpuint (muster_rig_match_clip (rig, MUSTER_SKILL_ATTACK), ==, 5);
  g_assert_cmpuint (muster_rig_match_clip (rig, MUSTER_SKILL_DIE), ==, 7);
  g_assert_cmpuint (muster_rig_match_clip (rig, MUSTER_SKILL_HARVEST), ==, MUSTER_RIG_NONE);
  g_assert_cmpuint (muster_rig_find_longest_clip (rig), ==, 4);
}

int
main (int argc, char **argv)
{
  muster_rig_reader_serve (argc, argv);
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/importing/a-skill-gets-a-clip", test_a_skill_gets_a_clip);
  g_test_add_data_func ("/importing/a-new-unit/megaglest",
                        GUINT_TO_POINTER (MUSTER_ENGINE_MEGAGLEST), test_a_new_unit);
  g_test_add_data_func ("/importing/a-new-unit/gae", GUINT_TO_POINTER (MUSTER_ENGINE_GAE),
                        test_a_new_unit);
  g_test_add_data_func ("/importing/a-new-unit/gae-0.3.2",
                        GUINT_TO_POINTER (MUSTER_ENGINE_GAE_0_3_2), test_a_new_unit);
  g_test_add_func ("/importing/an-undone-import-is-named-again",
                   test_an_undone_import_is_named_again);
  g_test_add_func ("/importing/again", test_importing_again);
  g_test_add_func ("/importing/two-sources-share-a-texture", test_two_sources_share_a_texture);
  g_test_add_func ("/importing/a-changed-model-is-left-out", test_a_changed_model_is_left_out);
  g_test_add_func ("/importing/a-repainted-texture-stays-in-use",
                   test_a_repainted_texture_stays_in_use);
  g_test_add_func ("/importing/a-texture-comes-and-goes", test_a_texture_comes_and_goes);
  g_test_add_func ("/importing/the-released-record", test_the_released_record);
  g_test_add_func ("/importing/the-record-keeps-unknown-keys",
                   test_the_record_keeps_what_it_does_not_know);
  g_test_add_func ("/importing/a-damaged-record-is-kept", test_a_damaged_record_is_kept);
  g_test_add_func ("/importing/clips-are-matched-by-name", test_clips_are_matched_by_name);
  return g_test_run ();
}
