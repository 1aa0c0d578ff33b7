/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Every file of a tree is a model, and the reference index knows them all. */

#include <string.h>

#include "fixture.h"

#define FACTION "outpost/factions/settlers/"

static MusterTreeFile *
get_file (Outpost *outpost, const char *name)
{
  return muster_tree_find_file (outpost->tree, scratch_path (outpost->scratch, name));
}

static void
replace_in (MusterTreeFile *file, const char *before, const char *after)
{
  MusterDocument *document = muster_tree_file_get_document (file);
  g_autoptr (GString) text = g_string_new (muster_document_get_index (document)->text);

  g_assert_cmpuint (g_string_replace (text, before, after, 0), >, 0);
  muster_document_set_text (document, text->str);
}

static const char *
first_code (gpointer model)
{
  const GPtrArray *problems = muster_model_get_problems (model);

  return problems->len > 0 ? ((MusterProblem *) g_ptr_array_index (problems, 0))->rule->code : NULL;
}

static void
test_edit_of_the_tech_file_shows_in_units (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  MusterUnit *guard = outpost_get_unit (&outpost, "guard");

  g_assert_null (first_code (guard));
  replace_in (get_file (&outpost, "outpost/outpost.xml"), "slashing", "cutting");
  g_assert_cmpstr (first_code (guard), ==, "unknown-attack-type");
  muster_history_undo (muster_tree_get_history (outpost.tree), NULL);
  g_assert_null (first_code (guard));
}

/* Takes @mentions. @expected has the name of each one's file and element. */
static void
assert_mentions (GArray *mentions, const char *expected)
{
  g_autoptr (GString) found = g_string_new (NULL);

  for (guint i = 0; i < mentions->len; i++) {
    const MusterMention *mention = &g_array_index (mentions, MusterMention, i);

    g_string_append_printf (found, "%s:%s ", muster_tree_file_get_name (mention->file),
                            mention->reference->field->name);
  }
  g_array_unref (mentions);
  g_assert_cmpstr (found->str, ==, expected);
}

static void
test_reference_index (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  MusterReferenceIndex *index = muster_tree_get_references (outpost.tree);
  MusterUnit *worker = outpost_get_unit (&outpost, "worker");
  const MusterFaction *faction = muster_faction_of (worker);

  assert_mentions (muster_reference_index_find_name (index, faction, MUSTER_ROLE_UNIT, "hall"),
                   "settlers:unit worker:building worker:unit ");
  assert_mentions (muster_reference_index_find_name (index, NULL, MUSTER_ROLE_UNIT, "hall"), "");
  assert_mentions (muster_reference_index_find_path (
                     index, scratch_path (outpost.scratch, "outpost/resources/stone/deposit.g3d")),
                   "stone:model ");

  unit_replace (worker, "<building name=\"hall", "<building name=\"tower");
  assert_mentions (muster_reference_index_find_name (index, faction, MUSTER_ROLE_UNIT, "tower"),
                   "worker:building ");
  unit_replace (worker, "</skills>", "</skil");
  assert_mentions (muster_reference_index_find_name (index, faction, MUSTER_ROLE_UNIT, "tower"),
                   "worker:building ");
}

static void
test_particle_file (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  MusterUnit *worker = outpost_get_unit (&outpost, "worker");
  MusterTreeFile *dust;

  scratch_write (outpost.scratch, FACTION "units/worker/dust.xml", DUST ("none.png"));
  unit_replace (worker, "<amount value=\"0\"/>",
                "<particles value=\"true\"><particle-file path=\"dust.xml\"/></particles>");
  muster_tree_add_particle_files (outpost.tree, MUSTER_TREE_FILE (worker));
  dust = get_file (&outpost, FACTION "units/worker/dust.xml");
  g_assert_cmpstr (first_code (dust), ==, "missing-file");

  replace_in (dust, "none.png", "icon.png");
  muster_tree_refresh (outpost.tree);
  g_assert_null (first_code (dust));
  g_assert_null (first_code (worker));
}

static void
test_missing_file_can_be_written (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  MusterTreeFile *missing;

  scratch_write (outpost.scratch, FACTION "units/tower/icon.png", "");
  muster_tree_refresh (outpost.tree);
  missing = get_file (&outpost, FACTION "units/tower/tower.xml");
  g_assert_cmpstr (first_code (missing), ==, "unreadable-file");

  muster_document_set_text (muster_tree_file_get_document (missing), "<unit/>");
  muster_tree_refresh (outpost.tree);
  g_assert_true (save_document (muster_tree_file_get_document (missing), NULL));
  muster_tree_refresh (outpost.tree);
  g_assert_cmpstr (unit_text (outpost_get_unit (&outpost, "tower")), ==, "<unit/>");
}

static void
test_unreadable_file_is_not_overwritten (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  MusterDocument *document;

  scratch_write_bytes (outpost.scratch, FACTION "units/tower/tower.xml", "\0\0\0", 3);
  muster_tree_refresh (outpost.tree);
  document = muster_tree_file_get_document (get_file (&outpost, FACTION "units/tower/tower.xml"));
  muster_document_set_text (document, "<unit/>");
  g_assert_false (save_document (document, NULL));
}

static void
plan_rename (Outpost *outpost)
{
  MusterWorkspace *workspace = muster_tree_get_workspace (outpost->tree);
  Scratch *scratch = outpost->scratch;

  muster_history_begin (muster_tree_get_history (outpost->tree), NULL);
  unit_replace (outpost_get_unit (outpost, "cart"), "<skills>", "<skills><!-- edited --> ");
  g_assert_true (muster_workspace_move (workspace, scratch_path (scratch, FACTION "units/cart"),
                                        scratch_path (scratch, FACTION "units/wagon"), NULL));
  g_assert_true (
    muster_workspace_move (workspace, scratch_path (scratch, FACTION "units/wagon/cart.xml"),
                           scratch_path (scratch, FACTION "units/wagon/wagon.xml"), NULL));
  muster_history_end (muster_tree_get_history (outpost->tree));
}

static void
test_tree_shows_its_workspace (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  guint added = 0, removed = 0;
  MusterDocument *document;

  g_signal_connect_swapped (outpost.tree, "file-added", G_CALLBACK (support_count), &added);
  g_signal_connect_swapped (outpost.tree, "file-removed", G_CALLBACK (support_count), &removed);
  plan_rename (&outpost);
  g_assert_true (added == 1 && removed == 1);
  g_assert_null (outpost_get_unit (&outpost, "cart"));
  g_assert_cmpstr (first_code (outpost_get_unit (&outpost, "hall")), ==, "unknown-unit");
  /* Its models are found where they still are. */
  g_assert_cmpuint (muster_problems_count (muster_model_get_problems (
                                             MUSTER_MODEL (outpost_get_unit (&outpost, "wagon"))),
                                           MUSTER_SEVERITY_WARNING),
                    ==, 0);

  muster_history_undo (muster_tree_get_history (outpost.tree), NULL);
  g_assert_null (strstr (unit_text (outpost_get_unit (&outpost, "cart")), "edited"));
  muster_history_redo (muster_tree_get_history (outpost.tree), NULL);

  document = muster_unit_get_document (outpost_get_unit (&outpost, "wagon"));
  save_tree (outpost.tree);
  g_assert_true (muster_unit_get_document (outpost_get_unit (&outpost, "wagon")) == document);
  g_assert_cmpstr (muster_document_get_path (document), ==,
                   scratch_path (outpost.scratch, FACTION "units/wagon/wagon.xml"));
  g_assert_nonnull (strstr (muster_document_get_index (document)->text, "edited"));
  support_assert_file (muster_document_get_path (document),
                       muster_document_get_index (document)->text);
}

static void
test_undone_deletion_keeps_edits (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  MusterWorkspace *workspace = muster_tree_get_workspace (outpost.tree);
  g_autoptr (MusterDocument) created = muster_document_new ("<unit/>");

  unit_replace (outpost_get_unit (&outpost, "cart"), "<skills>", "<skills><!-- edited --> ");
  g_assert_true (muster_workspace_delete (
    workspace, scratch_path (outpost.scratch, FACTION "units/cart"), NULL));
  g_assert_true (muster_workspace_create (
    workspace, scratch_path (outpost.scratch, FACTION "units/cart/cart.xml"), created, NULL));
  g_assert_cmpstr (unit_text (outpost_get_unit (&outpost, "cart")), ==, "<unit/>");
  muster_history_undo (muster_tree_get_history (outpost.tree), NULL);
  g_assert_null (outpost_get_unit (&outpost, "cart"));
  muster_history_undo (muster_tree_get_history (outpost.tree), NULL);
  g_assert_nonnull (strstr (unit_text (outpost_get_unit (&outpost, "cart")), "edited"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/files/tech-file", test_edit_of_the_tech_file_shows_in_units);
  g_test_add_func ("/files/reference-index", test_reference_index);
  g_test_add_func ("/files/particle-file", test_particle_file);
  g_test_add_func ("/files/missing-file", test_missing_file_can_be_written);
  g_test_add_func ("/files/unreadable-file", test_unreadable_file_is_not_overwritten);
  g_test_add_func ("/files/tree-shows-its-workspace", test_tree_shows_its_workspace);
  g_test_add_func ("/files/undone-deletion", test_undone_deletion_keeps_edits);
  return g_test_run ();
}
