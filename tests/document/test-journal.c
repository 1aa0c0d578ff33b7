/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gstdio.h>
#include <string.h>

#include "muster-error.h"
#include "muster-journal.h"
#include "support.h"

#define SAVED "<r>\n\t<a v=\"1\"/>\n\t<b v=\"2\"/>\n\t<c v=\"3\"/>\n</r>\n"
#define EDITED "<r>\n\t<a v=\"100\"/>\n\t<b v=\"2\"/>\n\t<c v=\"3\"/>\n</r>\n"

static void
leave_edit_behind (Scratch *scratch)
{
  g_autoptr (MusterJournal) journal = muster_journal_new (scratch_path (scratch, "journal"));
  g_autoptr (MusterDocument) document =
    muster_document_load (scratch_write (scratch, "a.xml", SAVED), NULL);

  muster_journal_watch (journal, document);
  muster_document_set_text (document, EDITED);
  muster_journal_close (journal);
}

static GPtrArray *
list_recoveries (MusterJournal *journal)
{
  g_autoptr (GString) notes = g_string_new (NULL);
  GPtrArray *found = muster_journal_list_recoveries (journal, notes);

  g_assert_cmpstr (notes->str, ==, "");
  return found;
}

static void
test_recovers (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterJournal) journal = muster_journal_new (scratch_path (scratch, "journal"));
  g_autoptr (GPtrArray) found = NULL;
  g_autoptr (GPtrArray) again = NULL;
  const MusterRecovery *recovery;

  leave_edit_behind (scratch);
  scratch_write (scratch, "a.xml", "<r/>");
  found = list_recoveries (journal);
  g_assert_cmpuint (found->len, ==, 1);
  recovery = g_ptr_array_index (found, 0);
  g_assert_cmpstr (recovery->text, ==, EDITED);
  g_assert_true (recovery->file_changed);
  muster_recovery_discard (g_ptr_array_index (found, 0));
  muster_journal_flush (journal);
  again = list_recoveries (journal);
  g_assert_cmpuint (again->len, ==, 0);
}

static void
leave_behind (Scratch *scratch, const char *text)
{
  g_autoptr (MusterJournal) journal = muster_journal_new (scratch_path (scratch, "journal"));
  g_autoptr (MusterDocument) document =
    muster_document_load (scratch_path (scratch, "a.xml"), NULL);

  muster_journal_watch (journal, document);
  muster_document_set_text (document, text);
  muster_journal_close (journal);
}

/* Two runs edit one file, and neither saves. */
static void
test_two_entries (void)
{
  static const struct {
    const char *second, *merged;
  } cases[] = {
    { "<r>\n\t<a v=\"1\"/>\n\t<b v=\"2\"/>\n\t<c v=\"300\"/>\n</r>\n",
      "<r>\n\t<a v=\"100\"/>\n\t<b v=\"2\"/>\n\t<c v=\"300\"/>\n</r>\n" },
    { "<r>\n\t<a v=\"7\"/>\n\t<b v=\"2\"/>\n\t<c v=\"3\"/>\n</r>\n", NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (Scratch) scratch = scratch_new ();
    g_autoptr (MusterJournal) journal = muster_journal_new (scratch_path (scratch, "journal"));
    g_autoptr (MusterDocument) document = NULL;
    g_autoptr (GPtrArray) found = NULL;
    g_autoptr (GPtrArray) left = NULL;

    leave_edit_behind (scratch);
    leave_behind (scratch, cases[i].second);
    document = muster_document_load (scratch_path (scratch, "a.xml"), NULL);
    found = list_recoveries (journal);
    g_assert_cmpuint (found->len, ==, 2);
    g_assert_true (muster_journal_recover (journal, g_ptr_array_index (found, 0), document));
    g_assert_cmpint (muster_journal_recover (journal, g_ptr_array_index (found, 1), document), ==,
                     cases[i].merged != NULL);
    muster_journal_flush (journal);
    left = list_recoveries (journal);
    g_assert_cmpuint (left->len, ==, cases[i].merged != NULL ? 0 : 1);
    if (cases[i].merged != NULL)
      g_assert_cmpstr (muster_document_get_index (document)->text, ==, cases[i].merged);
  }
}

static void
test_keeps_a_draft (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterJournal) journal = muster_journal_new (scratch_path (scratch, "journal"));
  g_autoptr (MusterJournal) next = muster_journal_new (scratch_path (scratch, "journal"));
  g_autoptr (MusterDocument) document =
    muster_document_load (scratch_write (scratch, "a.xml", SAVED), NULL);
  MusterHistory *history = muster_document_get_history (document);
  g_autoptr (GPtrArray) found = NULL;

  muster_journal_watch (journal, document);
  muster_history_begin (history, NULL);
  muster_document_set_text (document, EDITED);
  muster_history_abort_to_drafts (history);
  g_assert_cmpstr (muster_document_get_index (document)->text, ==, SAVED);
  g_assert_false (muster_history_can_undo (history));
  g_clear_object (&journal);
  found = list_recoveries (next);
  g_assert_cmpuint (found->len, ==, 1);
  g_assert_cmpstr (((MusterRecovery *) g_ptr_array_index (found, 0))->text, ==, EDITED);
}

static void
test_failed_write_is_tried_again (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  const char *obstacle = scratch_write (scratch, "journal", "");
  g_autoptr (MusterJournal) journal = muster_journal_new (obstacle);
  g_autoptr (MusterJournal) next = muster_journal_new (obstacle);
  g_autoptr (MusterDocument) document = muster_document_new (SAVED);
  g_autoptr (GPtrArray) found = NULL;
  guint failures = 0;

  g_signal_connect_swapped (journal, "failed", G_CALLBACK (support_count), &failures);
  muster_journal_watch (journal, document);
  muster_document_set_text (document, EDITED);
  support_wait_for (&failures, 1);
  g_assert_no_errno (g_unlink (obstacle));
  for (guint i = 0; i < 3000 && !g_file_test (obstacle, G_FILE_TEST_IS_DIR); i++) {
    g_main_context_iteration (NULL, FALSE);
    g_usleep (10 * G_TIME_SPAN_MILLISECOND);
  }
  g_assert_true (g_file_test (obstacle, G_FILE_TEST_IS_DIR));
  g_clear_object (&journal);
  found = list_recoveries (next);
  g_assert_cmpuint (found->len, ==, 1);
}

static GBytes *
read_sample (void)
{
  return support_read (g_test_get_filename (G_TEST_DIST, "formats", "journal-1", NULL));
}

static void
test_version_1_sample (void)
{
  g_autoptr (GBytes) sample = read_sample ();
  g_autoptr (MusterRecovery) recovery =
    muster_recovery_parse (g_bytes_get_data (sample, NULL), g_bytes_get_size (sample), NULL);

  g_assert_cmpstr (recovery->text, ==, EDITED);
  g_assert_cmpstr (recovery->path, ==, "/mods/a.xml");
  g_assert_false (recovery->torn);
}

static void
test_torn_entry (void)
{
  g_autoptr (GBytes) sample = read_sample ();
  g_autoptr (MusterRecovery) recovery =
    muster_recovery_parse (g_bytes_get_data (sample, NULL), g_bytes_get_size (sample) - 12, NULL);

  g_assert_true (recovery->torn);
  g_assert_nonnull (strstr (recovery->text, "<a v=\"100\"/>"));
}

static MusterRecovery *
parse_changed_sample (const char *before, const char *after, GError **error)
{
  g_autoptr (GBytes) sample = read_sample ();
  g_autoptr (GString) text =
    g_string_new_len (g_bytes_get_data (sample, NULL), (gssize) g_bytes_get_size (sample));

  g_assert_cmpuint (g_string_replace (text, before, after, 1), ==, 1);
  return muster_recovery_parse (text->str, text->len, error);
}

static void
test_damaged_charset (void)
{
  g_autoptr (MusterRecovery) recovery = parse_changed_sample ("=UTF-8", "=ASCII//IGNORE", NULL);

  g_assert_cmpstr (recovery->encoding.charset, ==, "UTF-8");
  g_assert_cmpstr (recovery->text, ==, EDITED);
}

static void
test_newer_version (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (parse_changed_sample ("Version=1", "Version=2", &error));
  g_assert_error (error, MUSTER_ERROR, MUSTER_ERROR_NEWER_VERSION);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/journal/recovers", test_recovers);
  g_test_add_func ("/journal/version-1-sample", test_version_1_sample);
  g_test_add_func ("/journal/torn-entry", test_torn_entry);
  g_test_add_func ("/journal/damaged-charset", test_damaged_charset);
  g_test_add_func ("/journal/newer-version", test_newer_version);
  g_test_add_func ("/journal/two-entries", test_two_entries);
  g_test_add_func ("/journal/keeps-a-draft", test_keeps_a_draft);
  g_test_add_func ("/journal/failed-write", test_failed_write_is_tried_again);
  return g_test_run ();
}
