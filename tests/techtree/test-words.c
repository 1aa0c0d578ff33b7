/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A tree's translations: editing them, their gaps, and the keys of a duplicate. */

#include <stdio.h>

#include "fixture.h"
#include "muster-command-names.h"
#include "muster-item-actions.h"
#include "muster-lexicon.h"
#include "muster-tree-outline.h"

#define GERMAN "mod/lang/mod_german.lng"
#define BOM "\xef\xbb\xbf"
#define PEOPLE "mod/factions/people"

static MusterTree *
open_mod (Scratch *scratch, MusterEngine engine)
{
  return muster_tree_open (scratch_path (scratch, "mod"), NULL,
                           &(MusterTreeOptions){ .engine = engine }, NULL);
}

static Scratch *
make_mod (void)
{
  Scratch *scratch = scratch_new ();

  g_assert_true (muster_tree_create (scratch_path (scratch, "mod"), NULL, NULL, NULL));
  return scratch;
}

static MusterTreeItem
unit_of (MusterTree *tree, const char *name)
{
  return (MusterTreeItem){ tree, MUSTER_TREE_ITEM_UNIT, muster_tree_get_factions (tree)->pdata[0],
                           name };
}

static gboolean
translate (MusterTree *tree, const char *key, const char *language, const char *text)
{
  return muster_tree_translate (tree, &(MusterPhrase){ .key = (char *) key }, language, text, NULL);
}

/* Returns: (transfer none) (nullable): the tech file's problem whose message matches @pattern. */
static MusterProblem *
find_problem (MusterTree *tree, const char *pattern)
{
  const GPtrArray *problems =
    muster_model_get_problems (MUSTER_MODEL (muster_tree_get_tech_file (tree)));

  for (guint i = 0; i < problems->len; i++) {
    if (g_pattern_match_simple (pattern, MUSTER_PROBLEM (problems->pdata[i])->message))
      return problems->pdata[i];
  }
  return NULL;
}

static void
test_only_the_edited_bytes_change (void)
{
  static const struct {
    const char *before, *text, *after;
  } cases[] = {
    { "; a=x\r\na=1\r\nb=2\r\na=3\r\n", "Tür=", "; a=x\r\na=1\r\nb=2\r\na=Tür=\r\n" },
    { BOM "b=1\na=1\n", "2", BOM "b=1\na=2\n" },
    { BOM "a=1\r\n", "1", BOM "\r\na=1\r\n" },
    { BOM, "2", BOM "\na=2" },
    { "b=2\na=1\r\nc=3\r\n", "", "b=2\r\nc=3\r\n" },
    { "b=2\ra=1\r", "2", NULL },
    { "b=2\r\nab=3", "two\nlines", "b=2\r\nab=3\r\na=two lines" },
    { "a =1\n", " x", "a =1\na= x\n" },
    { "b=2\na=1\nc=3\na=\n", "", "b=2\nc=3\n" },
    { "b=\xe4\n", "ü", "b=\xe4\na=\xfc\n" },
    { "b=\xe4\n", "Ж", NULL },
  };
  g_autoptr (Scratch) scratch = make_mod ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    const char *path = scratch_write (scratch, GERMAN, cases[i].before);
    g_autoptr (MusterTree) tree = open_mod (scratch, MUSTER_ENGINE_MEGAGLEST);

    g_assert_cmpint (translate (tree, "a", "german", cases[i].text), ==, cases[i].after != NULL);
    save_tree (tree);
    support_assert_file (path, cases[i].after != NULL ? cases[i].after : cases[i].before);
    muster_history_undo (muster_tree_get_history (tree), NULL);
    save_tree (tree);
    support_assert_file (path, cases[i].before);
  }
}

/* The expected texts follow the source of each engine's Properties::load(). */
static void
test_texts_are_read_as_in_the_game (void)
{
  static const struct {
    MusterEngine engine;
    const char *contents, *text;
    gsize size; /* 0 for a string */
  } cases[] = {
    { MUSTER_ENGINE_MEGAGLEST, "a=1\r\na=2 \r\n", "2 " },
    { MUSTER_ENGINE_GAE, "a=1\r\na=2 \r\n", "1" },
    { MUSTER_ENGINE_MEGAGLEST, BOM "a=1\n", NULL },
    { MUSTER_ENGINE_GAE, BOM "a=1\na=2\n", "2" },
    { MUSTER_ENGINE_MEGAGLEST, "b=2\ra=1\r", NULL },
    { MUSTER_ENGINE_MEGAGLEST, "a=1\r", "1" },
    { MUSTER_ENGINE_MEGAGLEST, "\xff\xfe\n\0a\0=\0x\0", NULL, 10 },
  };
  g_autoptr (Scratch) scratch = make_mod ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (MusterTree) tree = NULL;
    g_autoptr (MusterLexicon) lexicon = NULL;

    scratch_write_bytes (scratch, GERMAN, cases[i].contents,
                         cases[i].size > 0 ? cases[i].size : strlen (cases[i].contents));
    tree = open_mod (scratch, cases[i].engine);
    lexicon = muster_lexicon_new (tree);
    g_assert_nonnull (muster_lexicon_find_file (lexicon, NULL, "german"));
    g_assert_cmpstr (
      muster_lexicon_find_text (lexicon, &(MusterPhrase){ .key = (char *) "a" }, "german"), ==,
      cases[i].text);
  }
}

static void
test_gae_gets_the_first_of_a_repeated_key (void)
{
  g_autoptr (Scratch) scratch = make_mod ();
  const char *path = scratch_write (scratch, GERMAN, "a=1\na=2\n");
  g_autoptr (MusterTree) tree = open_mod (scratch, MUSTER_ENGINE_GAE);

  g_assert_true (translate (tree, "a", "german", "2"));
  save_tree (tree);
  support_assert_file (path, "a=2\na=2\n");
}

static void
test_a_first_text_makes_its_file (void)
{
  g_autoptr (Scratch) scratch = make_mod ();
  g_autoptr (MusterTree) tree = open_mod (scratch, MUSTER_ENGINE_MEGAGLEST);
  const MusterPhrase hall = { .key = (char *) "UnitTypeName_town_hall",
                              .name = (char *) "town_hall" };
  g_autoptr (MusterLexicon) lexicon = NULL;
  g_autofree char *fallback = NULL;

  g_assert_true (translate (tree, hall.key, "default", "Keep"));
  muster_history_undo (muster_tree_get_history (tree), NULL);
  g_assert_true (muster_workspace_is_empty (muster_tree_get_workspace (tree)));
  g_assert_true (translate (tree, hall.key, "default", "Great Hall"));
  g_assert_true (muster_tree_add_language (tree, "german", NULL));
  g_assert_false (muster_tree_add_language (tree, "german", NULL));
  g_assert_false (muster_tree_add_language (tree, "../x", NULL));
  lexicon = muster_lexicon_new (tree);
  fallback = muster_lexicon_dup_fallback (lexicon, &hall, "german");
  g_assert_cmpstr (fallback, ==, "Great Hall");
  save_tree (tree);
  support_assert_file (scratch_path (scratch, "mod/lang/mod_default.lng"),
                       "UnitTypeName_town_hall=Great Hall\n");
  support_assert_file (scratch_path (scratch, GERMAN), "");
}

static void
test_gaps_and_unused_keys_follow_edits (void)
{
  g_autoptr (Scratch) scratch = make_mod ();
  const char *path = scratch_write (
    scratch, GERMAN, "UnitTypeName_town_hall=Große Halle\nCommandName_harvest=Ernten\n");
  g_autoptr (MusterTree) tree = open_mod (scratch, MUSTER_ENGINE_MEGAGLEST);
  MusterTreeFile *worker = muster_tree_item_find_file (unit_of (tree, "villager"));
  g_autoptr (GHashTable) unfolded = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) found = muster_tree_list_entries (tree, unfolded, "GROSSE");
  g_autoptr (MusterProblem) unused = NULL;

  g_assert_cmpstr (MUSTER_TREE_ENTRY (found->pdata[found->len - 1])->title, ==,
                   "town_hall · “Große Halle”");
  g_assert_nonnull (find_problem (tree, "*“UnitTypeName_villager” has no text in german,*"));
  g_assert_null (find_problem (tree, "*UnitTypeName_town_hall*"));
  g_assert_null (find_problem (tree, "*CommandName_harvest*"));

  g_assert_true (muster_model_set (MUSTER_MODEL (worker), muster_tree_file_get_root (worker),
                                   "commands/command[3]/name", "dig", NULL));
  g_assert_nonnull (find_problem (tree, "*“CommandName_dig” has no text*"));
  unused = g_object_ref (find_problem (tree, "Nothing*“CommandName_harvest”*"));
  g_assert_true (muster_problem_apply_fix (
    unused, muster_tree_file_get_document (muster_tree_get_tech_file (tree))));
  save_tree (tree);
  support_assert_file (path, "UnitTypeName_town_hall=Große Halle\n");
}

static void
test_a_duplicate_in_megaglest (void)
{
  g_autoptr (Scratch) scratch = make_mod ();
  const char *path = scratch_write (
    scratch, GERMAN,
    "UnitTypeName_recruit=Wache\nCommandName_produce_recruit=Wache holen\nCommandName_stop=Halt");
  g_autoptr (MusterTree) tree = open_mod (scratch, MUSTER_ENGINE_MEGAGLEST);

  g_assert_true (muster_tree_item_duplicate (unit_of (tree, "recruit_2"), unit_of (tree, "recruit"),
                                             MUSTER_DUPLICATE_PROVIDED, NULL));
  g_assert_true (muster_tree_item_duplicate (unit_of (tree, "pike_man"), unit_of (tree, "recruit"),
                                             MUSTER_DUPLICATE_ALONE, NULL));
  save_tree (tree);
  support_assert_file (
    path,
    "UnitTypeName_recruit=Wache\nCommandName_produce_recruit=Wache holen\nCommandName_stop=Halt\n"
    "UnitTypeName_recruit_2=Wache 2\nCommandName_produce_recruit_2=Wache holen 2\nUnitTypeName_pike_man=Pike Man");
}

static const char *
get_hall_text (MusterTree *tree)
{
  MusterTreeFile *hall = muster_tree_item_find_file (unit_of (tree, "town_hall"));

  return muster_document_get_index (muster_tree_file_get_document (hall))->text;
}

static void
test_a_duplicate_in_gae_has_its_own_tip (void)
{
  g_autoptr (Scratch) scratch = make_mod ();
  const char *path = scratch_write (scratch, PEOPLE "/lang/people_de.lng",
                                    "recruit=Wache\nrecruit_info=Hält Wache.\n");
  g_autoptr (MusterTree) tree = open_mod (scratch, MUSTER_ENGINE_GAE);
  MusterTreeFile *hall = muster_tree_item_find_file (unit_of (tree, "town_hall"));

  g_assert_true (muster_model_set (MUSTER_MODEL (hall), muster_tree_file_get_root (hall),
                                   "commands/command[2]/name/@tip", "recruit_info", NULL));
  g_assert_true (muster_tree_item_duplicate (unit_of (tree, "pike"), unit_of (tree, "recruit"),
                                             MUSTER_DUPLICATE_PROVIDED, NULL));
  g_assert_null (find_problem (tree, "Nothing*key*"));
  g_assert_true (g_pattern_match_simple (
    "*tip=\"recruit_info\"*\"produce_pike\" tip=\"pike_info\"*", get_hall_text (tree)));
  save_tree (tree);
  support_assert_file (
    path, "recruit=Wache\nrecruit_info=Hält Wache.\npike=Pike\npike_info=Hält Wache.\n");
}

static gboolean
rename_all (MusterTree *tree, const char *old_name, const char *name)
{
  return muster_tree_item_rename_with (unit_of (tree, old_name), name,
                                       MUSTER_RENAME_TEXTS | MUSTER_RENAME_COMMANDS, NULL);
}

static void
test_a_text_that_spells_the_name_follows (void)
{
  g_autoptr (Scratch) scratch = make_mod ();
  const char *path = scratch_write (
    scratch, GERMAN,
    "UnitTypeName_recruit=Recruit\r\nCommandName_produce_recruit=produce recruit\r\n");
  g_autoptr (MusterTree) tree = open_mod (scratch, MUSTER_ENGINE_MEGAGLEST);

  g_assert_true (rename_all (tree, "recruit", "old_recruit"));
  g_assert_nonnull (strstr (get_hall_text (tree), "\"produce_old_recruit\""));
  save_tree (tree);
  support_assert_file (
    path,
    "UnitTypeName_old_recruit=Old Recruit\r\nCommandName_produce_old_recruit=produce old recruit\r\n");
}

static void
test_a_command_follows_its_unit (void)
{
  g_autoptr (Scratch) scratch = make_mod ();
  const char *path = scratch_write (scratch, GERMAN, "CommandName_produce_recruit=Wache holen\n");
  const char *gae_path =
    scratch_write (scratch, PEOPLE "/lang/people_de.lng", "produce_recruit=Wache holen\n");
  g_autoptr (MusterTree) tree = open_mod (scratch, MUSTER_ENGINE_MEGAGLEST);
  g_autofree char *before = g_strdup (get_hall_text (tree));
  g_autofree char *command = muster_tree_item_dup_command_name (unit_of (tree, "recruit"));

  g_assert_cmpstr (command, ==, "produce_recruit");
  g_assert_null (muster_tree_item_dup_command_name (unit_of (tree, "town_hall")));
  g_assert_false (rename_all (tree, "recruit", "town_hall"));
  g_assert_true (rename_all (tree, "recruit", "pike"));
  g_assert_nonnull (strstr (get_hall_text (tree), "\"produce_pike\""));
  save_tree (tree);
  support_assert_file (path, "CommandName_produce_pike=Wache holen\n");
  support_assert_file (gae_path, "produce_pike=Wache holen\n");

  muster_history_undo (muster_tree_get_history (tree), NULL);
  g_assert_cmpstr (get_hall_text (tree), ==, before);
  g_assert_nonnull (muster_tree_item_find_file (unit_of (tree, "recruit")));
}

static void
test_a_command_of_two_factions_keeps_its_key (void)
{
  g_autoptr (Scratch) scratch = make_mod ();
  const char *path = scratch_write (scratch, GERMAN, "CommandName_produce_recruit=Wache holen\n");
  g_autoptr (MusterTree) tree = open_mod (scratch, MUSTER_ENGINE_MEGAGLEST);

  g_assert_true (muster_tree_item_duplicate (
    (MusterTreeItem){ tree, MUSTER_TREE_ITEM_FACTION, NULL, "rivals" },
    (MusterTreeItem){ tree, MUSTER_TREE_ITEM_FACTION, muster_tree_get_factions (tree)->pdata[0],
                      "people" },
    MUSTER_DUPLICATE_ALONE, NULL));
  g_assert_true (rename_all (tree, "recruit", "pike"));
  g_assert_null (find_problem (tree, "*CommandName_produce_recruit*"));
  save_tree (tree);
  support_assert_file (
    path, "CommandName_produce_recruit=Wache holen\nCommandName_produce_pike=Wache holen\n");
}

static void
test_a_tree_takes_the_name_of_its_folder (void)
{
  g_autoptr (Scratch) scratch = make_mod ();
  g_autoptr (MusterTree) tree = NULL;
  MusterDocument *document;

  scratch_write (scratch, GERMAN, "TechTreeName=Probe\n");
  g_assert_cmpint (rename (scratch_path (scratch, "mod"), scratch_path (scratch, "copy")), ==, 0);
  tree = muster_tree_open (scratch_path (scratch, "copy"), NULL, &(MusterTreeOptions){ 0 }, NULL);
  document = muster_tree_file_get_document (muster_tree_get_tech_file (tree));
  g_assert_true (muster_problem_apply_fix (find_problem (tree, "*looks for*"), document));
  g_assert_null (find_problem (tree, "*looks for*"));
  save_tree (tree);
  g_assert_true (g_file_test (scratch_path (scratch, "copy/copy.xml"), G_FILE_TEST_EXISTS));
  support_assert_file (scratch_path (scratch, "copy/lang/copy_german.lng"), "TechTreeName=Probe\n");

  muster_history_undo (muster_tree_get_history (tree), NULL);
  g_assert_nonnull (find_problem (tree, "*looks for*"));
  save_tree (tree);
  g_assert_true (g_file_test (scratch_path (scratch, "copy/mod.xml"), G_FILE_TEST_EXISTS));
  g_assert_false (g_file_test (scratch_path (scratch, "copy/copy.xml"), G_FILE_TEST_EXISTS));
}

int
main (int argc, char **argv)
{
  g_autoptr (Scratch) home = scratch_new ();

  g_setenv ("XDG_CACHE_HOME", scratch_path (home, "cache"), TRUE);
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/words/only-the-edited-bytes", test_only_the_edited_bytes_change);
  g_test_add_func ("/words/as-in-the-game", test_texts_are_read_as_in_the_game);
  g_test_add_func ("/words/a-repeated-key-in-gae", test_gae_gets_the_first_of_a_repeated_key);
  g_test_add_func ("/words/a-first-text", test_a_first_text_makes_its_file);
  g_test_add_func ("/words/gaps-and-unused-keys", test_gaps_and_unused_keys_follow_edits);
  g_test_add_func ("/words/a-duplicate-in-megaglest", test_a_duplicate_in_megaglest);
  g_test_add_func ("/words/a-duplicate-in-gae", test_a_duplicate_in_gae_has_its_own_tip);
  g_test_add_func ("/words/a-command-follows-its-unit", test_a_command_follows_its_unit);
  g_test_add_func ("/words/a-command-of-two-factions-keeps-its-key",
                   test_a_command_of_two_factions_keeps_its_key);
  g_test_add_func ("/words/a-tree-takes-the-name-of-its-folder",
                   test_a_tree_takes_the_name_of_its_folder);
  g_test_add_func ("/words/a-text-that-spells-the-name-follows",
                   test_a_text_that_spells_the_name_follows);
  return g_test_run ();
}
