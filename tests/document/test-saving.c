/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Documents and their files. Faults that need a process of their own are in cli/test_safety.py. */

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "muster-error.h"
#include "muster-save.h"
#include "muster-store.h"
#include "support.h"

static gboolean
save_document (MusterDocument *document, GError **error)
{
  g_autoptr (MusterSave) save = muster_save_new ();

  muster_save_add_document (save, document);
  return muster_save_run (save, NULL, error);
}

static void
assert_round_trips (const char *folder)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (GPtrArray) files = support_list_files (folder, ".xml");
  const char *copy = scratch_path (scratch, "copy.xml");

  g_assert_cmpuint (files->len, >, 100);
  for (guint i = 0; i < files->len; i++) {
    g_autoptr (GError) error = NULL;
    g_autoptr (MusterSave) save = muster_save_new ();
    g_autoptr (GBytes) original = support_read (g_ptr_array_index (files, i));
    g_autoptr (MusterDocument) document =
      muster_document_load (g_ptr_array_index (files, i), &error);

    g_assert_no_error (error);
    muster_save_add_document_as (save, document, copy);
    g_assert_true (muster_save_run (save, NULL, NULL));
    g_assert_true (muster_file_has_contents (copy, original));
  }
}

static void
test_game_data_round_trips (void)
{
  g_autofree char *folder = support_find_game_data ("techs");

  if (folder != NULL)
    assert_round_trips (folder);
}

static void
test_corpus_round_trips (void)
{
  g_autofree char *folder = support_find_test_data ("corpus");

  if (folder != NULL)
    assert_round_trips (folder);
}

static MusterDocument *
open_in (MusterStore *store, const char *path)
{
  g_autoptr (MusterDocument) document = muster_document_load (path, NULL);

  return muster_store_add (store, document);
}

static void
test_second_writer (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterStore) store = muster_store_new ();
  const char *path = scratch_write (scratch, "a.xml", "<r><a v=\"1\"/><b/></r>");
  g_autoptr (MusterDocument) document = open_in (store, path);
  g_autoptr (GError) error = NULL;
  guint changes = 0;

  muster_document_select (document, muster_node_child (muster_document_get_root (document), "b"));
  g_signal_connect_swapped (document, "changed", G_CALLBACK (support_count), &changes);
  scratch_write (scratch, "a.xml", "<r><a v=\"22\"/><b/></r>");
  support_wait_for (&changes, 1);
  g_assert_false (muster_document_is_modified (document));
  g_assert_true (muster_node_is (muster_document_get_selected (document), "b"));

  muster_document_set_text (document, "<r>ours</r>");
  scratch_write (scratch, "a.xml", "<r>theirs</r>");
  g_assert_false (save_document (document, &error));
  g_assert_error (error, MUSTER_ERROR, MUSTER_ERROR_CHANGED_ON_DISK);
  support_assert_file (path, "<r>theirs</r>");
  g_assert_cmpstr (muster_document_get_index (document)->text, ==, "<r>ours</r>");
  muster_document_resolve_conflict (document, FALSE);
  g_assert_true (save_document (document, NULL));
  support_assert_file (path, "<r>ours</r>");
}

static void
test_one_file_is_one_document (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterStore) store = muster_store_new ();
  const char *path = scratch_write (scratch, "a.xml", "<r/>");
  g_autoptr (MusterDocument) first = open_in (store, path);
  g_autoptr (MusterDocument) linked = NULL;
  g_autoptr (MusterDocument) hard = NULL;

  g_assert_no_errno (symlink (path, scratch_path (scratch, "soft.xml")));
  g_assert_no_errno (link (path, scratch_path (scratch, "hard.xml")));
  linked = open_in (store, scratch_path (scratch, "soft.xml"));
  hard = open_in (store, scratch_path (scratch, "hard.xml"));
  g_assert_true (first == linked && first != hard);
}

static void
test_vanished_folder (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  const char *path = scratch_write (scratch, "gone/a.xml", "<r/>");
  g_autoptr (MusterDocument) document = muster_document_load (path, NULL);
  g_autoptr (GError) error = NULL;

  muster_document_set_text (document, "<r>edit</r>");
  g_assert_no_errno (g_unlink (path));
  g_assert_no_errno (g_rmdir (scratch_path (scratch, "gone")));
  g_assert_false (save_document (document, &error));
  g_assert_nonnull (strstr (error->message, "deleted or moved"));
  g_assert_true (muster_document_is_modified (document));
  g_assert_cmpuint (support_count_entries (scratch->folder), ==, 0);
}

static void
test_character_outside_encoding (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  const char *path = scratch_write (scratch, "a.xml", "<r>\xe4</r>");
  g_autoptr (MusterDocument) document = muster_document_load (path, NULL);
  g_autoptr (GError) error = NULL;

  muster_document_set_text (document, "<r>ä☃</r>");
  g_assert_false (save_document (document, &error));
  g_assert_error (error, MUSTER_ERROR, MUSTER_ERROR_ENCODING);
  support_assert_file (path, "<r>\xe4</r>");
}

static void
test_revert_restores_the_encoding (void)
{
  static const char utf16[] = "\xff\xfe<\0a\0/\0>\0";
  g_autoptr (Scratch) scratch = scratch_new ();
  const char *path = scratch_path (scratch, "wide.xml");
  g_autoptr (MusterDocument) document = NULL;
  g_autoptr (MusterEdit) edit = NULL;

  g_assert_true (g_file_set_contents (path, utf16, sizeof utf16 - 1, NULL));
  document = muster_document_load (path, NULL);
  edit = muster_document_new_edit (document);
  muster_edit_convert_to_utf8 (edit, muster_document_get_index (document));
  muster_document_apply (document, edit);
  g_assert_true (muster_document_is_modified (document));
  muster_document_revert (document);
  g_assert_false (muster_document_is_modified (document));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/saving/game-data-round-trips", test_game_data_round_trips);
  g_test_add_func ("/saving/corpus-round-trips", test_corpus_round_trips);
  g_test_add_func ("/saving/second-writer", test_second_writer);
  g_test_add_func ("/saving/one-file-is-one-document", test_one_file_is_one_document);
  g_test_add_func ("/saving/vanished-folder", test_vanished_folder);
  g_test_add_func ("/saving/character-outside-encoding", test_character_outside_encoding);
  g_test_add_func ("/saving/revert-restores-the-encoding", test_revert_restores_the_encoding);
  return g_test_run ();
}
