/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Making, renaming and deleting, with undo and saves in between. */

#include <unistd.h>

#include "fixture.h"
#include "muster-cellmap.h"
#include "muster-color-value.h"
#include "muster-folder.h"
#include "muster-item-actions.h"
#include "muster-multipliers.h"
#include "muster-tree-check.h"
#include "muster-tree-outline.h"

static void
add_to_snapshot (const char *path, gboolean is_link, gpointer lines)
{
  g_autoptr (GBytes) contents = is_link ? NULL : support_read (path);
  g_autofree char *state = is_link ? g_file_read_link (path, NULL)
                                   : g_compute_checksum_for_bytes (G_CHECKSUM_MD5, contents);

  g_ptr_array_add (lines, g_strconcat (path, " ", state, NULL));
}

static char *
take_snapshot (MusterTree *tree)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);

  muster_folder_walk (muster_tree_get_folder (tree), add_to_snapshot, lines);
  g_ptr_array_sort (lines, muster_filename_compare);
  g_ptr_array_add (lines, NULL);
  return g_strjoinv ("\n", (char **) lines->pdata);
}

static void
assert_snapshot (MusterTree *tree, const char *expected)
{
  g_autofree char *snapshot = take_snapshot (tree);

  g_assert_cmpstr (snapshot, ==, expected);
}

static void
assert_loads (MusterTree *tree)
{
  const GPtrArray *files = muster_tree_get_files (tree);

  muster_tree_check_files (tree, files, NULL);
  for (guint f = 0; f < files->len; f++) {
    const GPtrArray *problems = muster_model_get_problems (files->pdata[f]);

    for (guint i = 0; i < problems->len; i++) {
      const MusterProblem *problem = problems->pdata[i];

      /* GAE only warns of a missing model or image. */
      if (problem->severity == MUSTER_SEVERITY_LOAD_ERROR ||
          (g_str_has_prefix (problem->rule->code, "missing-") &&
           problem->severity != MUSTER_SEVERITY_NOTE))
        g_error ("%s: %s", problem->path, problem->message);
    }
  }
}

static MusterTreeItem
pick_item (MusterTree *tree, GRand *rand)
{
  const GPtrArray *files = muster_tree_get_files (tree);

  for (;;) {
    const MusterTreeItem item =
      muster_tree_item_of (files->pdata[g_rand_int_range (rand, 0, (int) files->len)]);

    if (item.kind != MUSTER_TREE_ITEM_FILE)
      return item;
  }
}

static void
change_at_random (MusterTree *tree, GRand *rand, const char *name, gboolean may_delete)
{
  const MusterTreeItem item = pick_item (tree, rand);
  const int action =
    item.kind == MUSTER_TREE_ITEM_RESOURCE ? 0 : g_rand_int_range (rand, 0, may_delete ? 4 : 3);
  MusterTreeItem new = item;
  g_autoptr (GError) error = NULL;

  new.name = name;
  if (action == 0)
    muster_tree_item_rename (item, name, &error);
  else if (action == 1)
    muster_tree_item_duplicate (new, item, MUSTER_DUPLICATE_PROVIDED, &error);
  else if (action == 2 || item.kind == MUSTER_TREE_ITEM_FACTION || item.faction->units->len == 1)
    muster_tree_item_create (new, &error);
  else
    muster_tree_item_delete (item, &error);
  g_assert_no_error (error);
}

/* With a borrowed model, a link, and translations. */
static Outpost
open_entangled (void)
{
  Outpost outpost = outpost_open (MUSTER_ENGINE_GAE);
  const char *icon =
    scratch_path (outpost.scratch, "outpost/factions/settlers/units/hall/icon.png");

  g_assert_true (unlink (icon) == 0 && symlink ("../cart/icon.png", icon) == 0);
  scratch_write (outpost.scratch, "outpost/lang/outpost_en.lng",
                 "wood=Wood\r\nUnitTypeName_cart=Cart");
  scratch_write (outpost.scratch, "outpost/factions/settlers/lang/settlers_en.lng",
                 "guard=Guard\n");
  muster_tree_refresh (outpost.tree);
  unit_replace (outpost_get_unit (&outpost, "guard"), "models/walking.g3d",
                "../cart/models/walking.g3d");
  save_tree (outpost.tree);
  muster_history_clear (muster_tree_get_history (outpost.tree));
  return outpost;
}

/* A saved deletion cannot be undone, so a walk either deletes or saves on its way. */
static void
test_any_walk_loads_and_can_be_undone (void)
{
  for (guint32 seed = 0; seed < 24; seed++) {
    g_auto (Outpost) outpost = open_entangled ();
    g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
    g_autofree char *before = take_snapshot (outpost.tree);
    MusterHistory *history = muster_tree_get_history (outpost.tree);
    guint n_steps = 0;

    g_test_message ("seed %u", seed);
    for (; n_steps < 5; n_steps++) {
      g_autofree char *name = g_strdup_printf ("new_%u", n_steps);

      change_at_random (outpost.tree, rand, name, seed % 3 != 0);
      assert_loads (outpost.tree);
      if (seed % 3 == 0 && g_rand_boolean (rand))
        save_tree (outpost.tree);
    }
    if (seed % 3 == 1) {
      save_tree (outpost.tree);
      assert_loads (outpost.tree);
      continue;
    }
    for (; muster_history_can_undo (history); n_steps--)
      muster_history_undo (history, NULL);
    g_assert_cmpuint (n_steps, ==, 0);
    save_tree (outpost.tree);
    assert_snapshot (outpost.tree, before);
  }
}

static void
copy_text (const char *path, gboolean is_link, gpointer data)
{
  const char *const *folders = data;
  g_autofree char *copy = g_strconcat (folders[1], path + strlen (folders[0]), NULL);
  g_autofree char *parent = g_path_get_dirname (copy);

  if (g_str_has_suffix (path, ".xml") || g_str_has_suffix (path, ".lng"))
    g_assert_true (muster_folder_make (parent, NULL) && muster_file_copy (path, copy, NULL, NULL));
}

static void
rename_each_and_back (MusterTreeItem item, GStrv names)
{
  g_auto (GStrv) own_names = g_strdupv (names);

  for (char **name = own_names; name != NULL && *name != NULL; name++) {
    g_autofree char *other = g_strconcat (*name, "_x", NULL);

    item.name = *name;
    g_assert_true (muster_tree_item_rename (item, other, NULL));
    save_tree (item.tree);
    item.name = other;
    g_assert_true (muster_tree_item_rename (item, *name, NULL));
    save_tree (item.tree);
  }
}

/* It takes minutes for all factions, so without "-m slow" each tree's last has its turn. */
static void
assert_renames_restore (const char *original)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autofree char *name = g_path_get_basename (original);
  const char *folders[] = { original, scratch_path (scratch, name) };
  g_autoptr (MusterTree) tree = NULL;
  g_autofree char *before = NULL;
  const GPtrArray *factions;

  muster_folder_walk (original, copy_text, folders);
  tree = muster_tree_open (folders[1], NULL, &(MusterTreeOptions){ .skip_assets = TRUE }, NULL);
  before = take_snapshot (tree);
  factions = muster_tree_get_factions (tree);
  for (guint i = g_test_slow () ? 0 : factions->len - 1; i < factions->len; i++) {
    const MusterFaction *faction = factions->pdata[i];

    if (!muster_tree_holds (tree, faction->home))
      continue;
    rename_each_and_back (
      (MusterTreeItem){ .tree = tree, .kind = MUSTER_TREE_ITEM_UNIT, .faction = faction },
      faction->unit_names);
    rename_each_and_back (
      (MusterTreeItem){ .tree = tree, .kind = MUSTER_TREE_ITEM_UPGRADE, .faction = faction },
      faction->upgrade_names);
  }
  assert_snapshot (tree, before);
}

static void
test_renaming_back_restores_megapack (void)
{
  g_autofree char *megapack = support_find_game_data ("techs/megapack");

  if (megapack != NULL)
    assert_renames_restore (megapack);
}

static void
test_renaming_back_restores_the_corpus (void)
{
  static const char *const trees[] = { "gae/magitech", "gae/shibboleth", "mods/Chasm-Game",
                                       "mods/elves-testing" };
  g_autofree char *corpus = support_find_test_data ("corpus");

  for (gsize i = 0; corpus != NULL && i < G_N_ELEMENTS (trees); i++) {
    g_autofree char *tree = g_build_filename (corpus, trees[i], NULL);

    assert_renames_restore (tree);
  }
}

static void
test_cells_colors_and_multipliers (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  MusterUnit *hall = outpost_get_unit (&outpost, "hall");
  MusterTreeFile *tech_file = muster_tree_get_tech_file (outpost.tree);
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  unit_replace (
    hall, "<light enabled=\"false\"/>",
    "<light enabled=\"true\" rgb=\"000000\"/><cellmap value=\"true\"><row value=\"0\"/></cellmap>");
  muster_unit_set_cell (hall, 2, 1, FALSE);
  g_assert_nonnull (
    strstr (unit_text (hall), "<row value=\"011\"/><row value=\"110\"/><row value=\"111\"/>"));
  g_ptr_array_add (nodes, (gpointer) muster_unit_get_section (hall, "parameters"));
  muster_model_set_color (MUSTER_MODEL (hall), nodes, "light",
                          (MusterColorValue){ .color = { 1, 0.2, 0 } });
  g_assert_nonnull (strstr (unit_text (hall), "rgb=\"ff3300\"/>"));

  g_assert_false (muster_multiplier_set (tech_file, "slashing", "stone", "much", NULL));
  g_assert_true (muster_multiplier_set (tech_file, "slashing", "stone", "2.5", NULL));
  g_assert_true (muster_node_has_value (muster_multiplier_find (tech_file, "slashing", "stone"),
                                        "value", "2.5"));
  g_assert_true (muster_multiplier_set (tech_file, "slashing", "stone", "", NULL));
  g_assert_null (muster_multiplier_find (tech_file, "slashing", "stone"));
}

static void
assert_entries (MusterTree *tree, GHashTable *unfolded, const char *query, const char *expected)
{
  g_autoptr (GPtrArray) entries = muster_tree_list_entries (tree, unfolded, query);
  g_autoptr (GString) titles = g_string_new (NULL);

  for (guint i = 0; i < entries->len; i++)
    g_string_append_printf (titles, "%s;", MUSTER_TREE_ENTRY (entries->pdata[i])->title);
  g_assert_cmpstr (titles->str, ==, expected);
}

static void
test_the_outline_folds_and_searches (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  g_autoptr (GHashTable) unfolded = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  assert_entries (outpost.tree, unfolded, "", "Attack and Armor;Resources;settlers;");
  muster_tree_unfold_to (unfolded, MUSTER_TREE_FILE (outpost_get_unit (&outpost, "cart")));
  assert_entries (
    outpost.tree, unfolded, "",
    "Attack and Armor;Resources;settlers;Graph and Settings;cart;guard;hall;slinger;worker;Upgrades;");
  assert_entries (outpost.tree, unfolded, "STEE", "settlers;steel;");
  assert_entries (outpost.tree, unfolded, "unload_", "settlers;cart · unload_skill;");
  assert_entries (outpost.tree, unfolded, "clash", "settlers;clash.wav;");
}

static void
test_a_heading_outlives_a_new_file (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  g_autoptr (GHashTable) unfolded = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) before = muster_tree_list_entries (outpost.tree, unfolded, "");
  g_autoptr (GPtrArray) after = NULL;
  MusterTreeEntry *settlers = g_ptr_array_index (before, 2);
  const guint n_files = settlers->files->len;
  const MusterTreeItem cart =
    muster_tree_item_of (MUSTER_TREE_FILE (outpost_get_unit (&outpost, "cart")));
  MusterTreeItem wagon = cart;

  wagon.name = "wagon";
  g_assert_true (muster_tree_item_duplicate (wagon, cart, MUSTER_DUPLICATE_PROVIDED, NULL));
  after = muster_tree_list_entries (outpost.tree, unfolded, "");
  g_assert_true (muster_tree_entry_equal (settlers, g_ptr_array_index (after, 2)));
  g_assert_false (muster_tree_entry_equal (settlers, g_ptr_array_index (after, 1)));
  muster_tree_entry_update (settlers, g_ptr_array_index (after, 2));
  g_assert_cmpuint (settlers->files->len, >, n_files);
}

int
main (int argc, char **argv)
{
  Scratch *home = scratch_new ();
  int status;

  /* What is deleted must not reach the tester's own trash. */
  g_setenv ("XDG_DATA_HOME", scratch_path (home, "share"), TRUE);
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/author/any-walk-loads-and-can-be-undone",
                   test_any_walk_loads_and_can_be_undone);
  g_test_add_func ("/author/renaming-back-restores-megapack", test_renaming_back_restores_megapack);
  g_test_add_func ("/author/renaming-back-restores-the-corpus",
                   test_renaming_back_restores_the_corpus);
  g_test_add_func ("/author/cells-colors-and-multipliers", test_cells_colors_and_multipliers);
  g_test_add_func ("/author/the-outline-folds-and-searches", test_the_outline_folds_and_searches);
  g_test_add_func ("/author/a-heading-outlives-a-new-file", test_a_heading_outlives_a_new_file);
  status = g_test_run ();
  scratch_free (home);
  return status;
}
