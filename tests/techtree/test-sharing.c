/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Private copies of what a tree borrows, and two trees that are open together. */

#include <unistd.h>

#include "fixture.h"
#include "muster-item-actions.h"
#include "muster-other-trees.h"
#include "muster-private-copy.h"
#include "muster-skill-art.h"

#define FACTION "factions/settlers"

typedef struct {
  Scratch *scratch;
  MusterStore *store;
  MusterTree *lender, *borrower;
} Pair;

static const char *
at (Pair *self, const char *name)
{
  return scratch_path (self->scratch, name);
}

static MusterTree *
open_tree (Pair *self, const char *name)
{
  MusterTree *tree = muster_tree_open (at (self, name), NULL, &(MusterTreeOptions){ 0 }, NULL);

  muster_tree_join_store (tree, self->store);
  return tree;
}

/* @part of the second tree is a link to the first one's. With NULL, its faction is a <link>. */
static void
set_up (Pair *self, gconstpointer part)
{
  g_autofree char *example = support_find_example ("outpost");
  g_autofree char *link = g_strconcat ("other/", part != NULL ? part : FACTION, NULL);
  g_autofree char *target = g_strconcat ("outpost/", part, NULL);

  *self = (Pair){ .scratch = scratch_new (), .store = muster_store_new () };
  g_assert_true (muster_file_copy (example, at (self, "outpost"), NULL, NULL));
  g_assert_true (muster_file_copy (example, at (self, "other"), NULL, NULL));
  g_assert_true (muster_file_delete (at (self, link), NULL));
  if (part != NULL)
    g_assert_no_errno (symlink (at (self, target), at (self, link)));
  else
    scratch_write (self->scratch, "other/" FACTION "/settlers.xml",
                   "<link><techtree name=\"outpost\"/></link>");
  self->lender = open_tree (self, "outpost");
  self->borrower = open_tree (self, "other");
}

static void
tear_down (Pair *self, gconstpointer data)
{
  g_clear_object (&self->lender);
  g_object_unref (self->borrower);
  g_object_unref (self->store);
  scratch_free (self->scratch);
}

static MusterUnit *
get_unit (MusterTree *tree, const char *name)
{
  return muster_faction_find_unit (g_ptr_array_index (muster_tree_get_factions (tree), 0), name);
}

static MusterTreeItem
unit_item (MusterTree *tree, const char *name)
{
  return (MusterTreeItem){ .tree = tree,
                           .kind = MUSTER_TREE_ITEM_UNIT,
                           .faction = g_ptr_array_index (muster_tree_get_factions (tree), 0),
                           .name = name };
}

static void
copy_all_foreign (MusterTree *tree)
{
  g_autoptr (GPtrArray) contacts = muster_tree_list_foreign_changes (tree);
  g_autofree const char **paths = g_new0 (const char *, contacts->len + 1);
  g_autoptr (GPtrArray) left = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (contacts->len, >, 0);
  for (guint i = 0; i < contacts->len; i++)
    paths[i] = ((MusterContact *) g_ptr_array_index (contacts, i))->real_path;
  muster_tree_make_private_copies (tree, paths, NULL, &error);
  g_assert_no_error (error);
  left = muster_tree_list_foreign_changes (tree);
  g_assert_cmpuint (left->len, ==, 0);
}

static guint
count_faults (const char *folder)
{
  g_autoptr (MusterTree) tree = muster_tree_open (folder, NULL, &(MusterTreeOptions){ 0 }, NULL);
  g_autoptr (GPtrArray) units = muster_tree_list_units (tree, NULL);
  guint count = 0;

  g_assert_cmpuint (units->len, ==, 5);
  for (guint i = 0; i < units->len; i++)
    count += muster_problems_count_faults (muster_model_get_problems (units->pdata[i]));
  return count;
}

static void
test_an_edit_goes_to_the_copy (Pair *self, gconstpointer part)
{
  g_autofree char *before = g_strdup (unit_text (get_unit (self->lender, "guard")));

  unit_replace (get_unit (self->borrower, "guard"), "\"220\"", "\"221\"");
  copy_all_foreign (self->borrower);
  muster_history_undo (muster_tree_get_history (self->borrower), NULL);
  g_assert_nonnull (strstr (unit_text (get_unit (self->lender, "guard")), "\"221\""));
  muster_history_redo (muster_tree_get_history (self->borrower), NULL);
  g_assert_false (muster_tree_is_modified (self->lender));

  save_tree (self->borrower);
  support_assert_file (at (self, "outpost/" FACTION "/units/guard/guard.xml"), before);
  g_assert_true (muster_file_delete (at (self, "outpost"), NULL));
  support_assert_file (at (self, "other/" FACTION "/units/guard/guard.xml"),
                       unit_text (get_unit (self->borrower, "guard")));
  g_assert_nonnull (strstr (unit_text (get_unit (self->borrower, "guard")), "\"221\""));
  g_assert_cmpuint (count_faults (at (self, "other")), ==, 0);
}

static void
test_a_rename_goes_to_the_copy (Pair *self, gconstpointer part)
{
  g_assert_true (muster_tree_item_rename (unit_item (self->borrower, "cart"), "wagon", NULL));
  copy_all_foreign (self->borrower);
  save_tree (self->borrower);
  g_assert_true (
    g_file_test (at (self, "outpost/" FACTION "/units/cart/cart.xml"), G_FILE_TEST_EXISTS));
  g_assert_true (
    g_file_test (at (self, "other/" FACTION "/units/wagon/wagon.xml"), G_FILE_TEST_EXISTS));
  g_assert_cmpuint (count_faults (at (self, "outpost")) + count_faults (at (self, "other")), ==, 0);
}

static void
test_a_borrowed_particle_file (Pair *self, gconstpointer part)
{
  const char *theirs = at (self, "outpost/" FACTION "/units/hall/smoke.xml");
  MusterUnit *hall = get_unit (self->borrower, "hall");
  g_autoptr (GBytes) before = support_read (theirs);
  g_autofree char *edited = g_strconcat (g_bytes_get_data (before, NULL), "<!-- ours -->", NULL);

  unit_replace (hall, "\"smoke.xml", "\"../../../../../outpost/" FACTION "/units/hall/smoke.xml");
  muster_document_set_text (
    muster_tree_file_get_document (muster_tree_ensure_file (self->borrower, theirs, NULL)), edited);
  copy_all_foreign (self->borrower);
  save_tree (self->borrower);
  g_assert_true (muster_file_has_contents (theirs, before));
  g_assert_nonnull (strstr (unit_text (hall), "\"from_hall/smoke.xml"));
  support_assert_file (at (self, "other/" FACTION "/units/hall/from_hall/smoke.xml"), edited);
}

/* The borrower has the references, but not the folder that moves. */
static void
test_a_rename_is_never_saved_or_undone_in_part (Pair *self, gconstpointer part)
{
  g_autoptr (GPtrArray) open = g_ptr_array_new ();
  g_autoptr (GPtrArray) together = NULL;

  g_ptr_array_add (open, self->lender);
  g_assert_true (muster_tree_item_rename (unit_item (self->lender, "cart"), "wagon", NULL));
  together = muster_tree_list_saved_together (self->borrower, open);
  g_assert_cmpuint (together->len, ==, 2);
  save_tree (self->lender);
  unit_replace (get_unit (self->borrower, "guard"), "\"220\"", "\"221\"");

  g_clear_object (&self->lender);
  muster_history_undo (muster_tree_get_history (self->borrower), NULL);
  g_assert_false (muster_history_can_undo (muster_tree_get_history (self->borrower)));
  g_assert_false (muster_tree_is_modified (self->borrower));
}

static void
test_the_preview_finds_a_replaced_texture (Pair *self, gconstpointer part)
{
  MusterUnit *cart = get_unit (self->lender, "cart");
  g_autoptr (GBytes) icon = support_read (at (self, "outpost/" FACTION "/units/cart/icon.png"));
  g_autoptr (GdkPixbuf) image =
    muster_image_load (at (self, "outpost/" FACTION "/units/cart/icon.png"), NULL);
  g_autoptr (MusterAsset) model = NULL;
  guint loads = 0;

  g_assert_true (muster_workspace_write (
    muster_tree_get_workspace (self->lender),
    at (self, "outpost/" FACTION "/units/cart/models/palette.png"), icon, NULL));
  model = muster_skill_get_model (cart, unit_skill (cart, "stop_skill"));
  g_signal_connect_swapped (model, "loaded", G_CALLBACK (support_count), &loads);
  support_wait_for (&loads, 1);
  g_assert_cmpmem (gdk_pixbuf_read_pixels (muster_asset_get_texture (model, 0)),
                   gdk_pixbuf_get_byte_length (muster_asset_get_texture (model, 0)),
                   gdk_pixbuf_read_pixels (image), gdk_pixbuf_get_byte_length (image));
}

static void
add_test (const char *name, void (*test) (Pair *, gconstpointer), const char *part)
{
  g_autofree char *path = g_strconcat ("/sharing/", name, NULL);

  g_test_add (path, Pair, part, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  g_autoptr (Scratch) home = scratch_new ();

  /* What is deleted must not reach the tester's own trash. */
  g_setenv ("XDG_DATA_HOME", scratch_path (home, "share"), TRUE);
  g_test_init (&argc, &argv, NULL);
  add_test ("edit/file", test_an_edit_goes_to_the_copy, FACTION "/units/guard/guard.xml");
  add_test ("edit/unit", test_an_edit_goes_to_the_copy, FACTION "/units/guard");
  add_test ("edit/faction", test_an_edit_goes_to_the_copy, FACTION);
  add_test ("edit/link-element", test_an_edit_goes_to_the_copy, NULL);
  add_test ("rename/unit", test_a_rename_goes_to_the_copy, FACTION "/units/cart");
  add_test ("rename/faction", test_a_rename_goes_to_the_copy, FACTION);
  add_test ("particle-file", test_a_borrowed_particle_file, "resources");
  add_test ("never-in-part", test_a_rename_is_never_saved_or_undone_in_part, FACTION);
  add_test ("replaced-texture", test_the_preview_finds_a_replaced_texture, "resources");
  return g_test_run ();
}
