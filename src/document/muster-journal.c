/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-journal.h"

#include <glib/gstdio.h>

#include "muster-diff.h"
#include "muster-folder.h"
#include "muster-journal-writer.h"
#include "muster-save-record.h"
#include "muster-unfinished-save.h"
#include "muster-workspace-format.h"

#define DELAY_MS 400
#define RETRY_MS 1500

typedef struct {
  MusterJournal *journal;
  GObject *subject; /* weak: a MusterDocument or a MusterWorkspace */
  char *entry_path;
  GKeyFile *header;      /* only the writer looks into it */
  GPtrArray *supersedes; /* the paths of recovered entries, to remove once this one is safe */
  gboolean dirty, written;
  gboolean has_new_files; /* a workspace may keep files that are not synced yet */
} Watch;

struct _MusterJournal {
  GObject parent_instance;

  char *folder;
  MusterJournalWriter *writer;
  GHashTable *watches; /* a subject → Watch */
  guint delay_id;
};

G_DEFINE_FINAL_TYPE (MusterJournal, muster_journal, G_TYPE_OBJECT)

static guint failed_signal;

static gboolean
has_unsaved_work (const Watch *watch)
{
  if (MUSTER_IS_WORKSPACE (watch->subject))
    return !muster_workspace_is_empty (MUSTER_WORKSPACE (watch->subject));
  return muster_document_is_modified (MUSTER_DOCUMENT (watch->subject)) ||
         muster_document_get_draft (MUSTER_DOCUMENT (watch->subject)) != NULL;
}

static void
describe_document (MusterJournalJob *job, MusterDocument *document)
{
  GBytes *draft = muster_document_get_draft (document);
  const char *path = muster_document_get_path (document);

  job->path = path != NULL ? g_canonicalize_filename (path, NULL) : NULL;
  job->encoding = muster_document_get_encoding (document);
  job->text = g_bytes_ref (draft != NULL ? draft : muster_document_get_index (document)->bytes);
  job->saved_text = g_bytes_ref (muster_document_get_saved_text (document));
}

static void
describe_workspace (MusterJournalJob *job, MusterWorkspace *workspace, gboolean has_new_files)
{
  g_autoptr (GPtrArray) changes = muster_workspace_list_changes (workspace);

  job->path =
    g_build_filename (muster_workspace_get_folder (workspace), MUSTER_WORKSPACE_NAME, NULL);
  job->encoding = muster_encoding_utf8 ();
  job->text = muster_workspace_format (changes);
  job->saved_text = g_bytes_new_static ("", 0);
  job->kept_paths = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < changes->len && has_new_files; i++) {
    const MusterFileChange *change = g_ptr_array_index (changes, i);

    if (change->bytes_path != NULL)
      g_ptr_array_add (job->kept_paths, g_strdup (change->bytes_path));
  }
}

static void
add_job (GArray *batch, Watch *watch, gboolean write)
{
  MusterJournalJob job = { 0 };

  watch->dirty = FALSE;
  if (!write && !watch->written && watch->supersedes->len == 0)
    return;
  watch->written = write;
  job.entry_path = g_strdup (watch->entry_path);
  job.supersedes = g_ptr_array_copy (watch->supersedes, (GCopyFunc) (GCallback) g_strdup, NULL);
  if (write)
    job.header = g_key_file_ref (watch->header);
  if (write && MUSTER_IS_WORKSPACE (watch->subject))
    describe_workspace (&job, MUSTER_WORKSPACE (watch->subject), watch->has_new_files);
  else if (write)
    describe_document (&job, MUSTER_DOCUMENT (watch->subject));
  watch->has_new_files = FALSE;
  g_array_append_val (batch, job);
}

static void
queue_removal (Watch *watch)
{
  GArray *batch = muster_journal_batch_new ();

  add_job (batch, watch, FALSE);
  muster_journal_writer_push (watch->journal->writer, batch);
}

static void
queue_dirty (MusterJournal *self)
{
  GArray *batch = muster_journal_batch_new ();
  GHashTableIter iter;
  gpointer watch;

  g_hash_table_iter_init (&iter, self->watches);
  while (g_hash_table_iter_next (&iter, NULL, &watch)) {
    if (((Watch *) watch)->dirty)
      add_job (batch, watch, has_unsaved_work (watch));
  }
  muster_journal_writer_push (self->writer, batch);
}

static gboolean
on_delay_over (gpointer data)
{
  MusterJournal *self = data;

  /* Wait for the writer, or texts would pile up in its queue on a slow disk. */
  if (muster_journal_writer_is_busy (self->writer))
    return G_SOURCE_CONTINUE;
  self->delay_id = 0;
  queue_dirty (self);
  return G_SOURCE_REMOVE;
}

static void
mark_dirty (Watch *watch)
{
  MusterJournal *self = watch->journal;

  watch->dirty = TRUE;
  if (self->delay_id == 0)
    self->delay_id = g_timeout_add (DELAY_MS, on_delay_over, self);
}

static void
on_file_changed (Watch *watch)
{
  if (has_unsaved_work (watch))
    mark_dirty (watch);
  else
    queue_removal (watch);
}

/* Takes the instance's lock early, or another instance would delete the kept files as orphans. */
static void
on_workspace_changed (Watch *watch)
{
  if (!watch->written)
    muster_journal_writer_lock (watch->journal->writer);
  watch->has_new_files = TRUE;
  mark_dirty (watch);
}

static void
on_subject_gone (gpointer data, GObject *subject)
{
  Watch *watch = data;

  queue_removal (watch);
  g_hash_table_remove (watch->journal->watches, subject);
}

static void
watch_free (gpointer data)
{
  Watch *watch = data;

  g_key_file_unref (watch->header);
  g_free (watch->entry_path);
  g_ptr_array_unref (watch->supersedes);
  g_free (watch);
}

/* Returns: (transfer none) (nullable): a new watch on @subject, or NULL if it has one already. */
static Watch *
add_watch (MusterJournal *self, gpointer subject)
{
  Watch *watch;

  if (g_hash_table_contains (self->watches, subject))
    return NULL;
  watch = g_new (Watch, 1);
  *watch = (Watch){ .journal = self,
                    .subject = subject,
                    .entry_path = muster_journal_writer_name_entry (self->writer),
                    .header = g_key_file_new (),
                    .supersedes = g_ptr_array_new_with_free_func (g_free) };
  g_hash_table_insert (self->watches, subject, watch);
  g_object_weak_ref (subject, on_subject_gone, watch);
  return watch;
}

/* Schedules a retry: a full disk may soon have room, and no further edit may come before a
 * crash. */
static void
on_failure (gpointer data, const char *message)
{
  MusterJournal *self = data;
  GHashTableIter iter;
  gpointer watch;

  g_hash_table_iter_init (&iter, self->watches);
  while (g_hash_table_iter_next (&iter, NULL, &watch))
    ((Watch *) watch)->dirty |= ((Watch *) watch)->written;
  if (self->delay_id == 0)
    self->delay_id = g_timeout_add (RETRY_MS, on_delay_over, self);
  if (message != NULL)
    g_signal_emit (self, failed_signal, 0, message);
}

/* Returns: (transfer full) (nullable) */
static MusterRecovery *
parse_entry (const char *entry_path)
{
  g_autoptr (GMappedFile) mapped = g_file_test (entry_path, G_FILE_TEST_IS_REGULAR)
                                     ? g_mapped_file_new (entry_path, FALSE, NULL)
                                     : NULL;

  return mapped != NULL && g_mapped_file_get_length (mapped) > 0
           ? muster_recovery_parse (g_mapped_file_get_contents (mapped),
                                    g_mapped_file_get_length (mapped), NULL)
           : NULL;
}

/* Returns whether there is anything to recover. Deletes the entry if the file already has its
 * text. */
static gboolean
compare_with_file (MusterRecovery *recovery, GString *notes)
{
  g_autoptr (MusterDocument) file = NULL;

  if (recovery->path == NULL)
    return TRUE;
  /* Settling an interrupted save either rolls it back, or removes the entries that it saved. */
  if (!muster_unfinished_saves_settle_around (recovery->path, notes, NULL) ||
      !g_file_test (recovery->entry_path, G_FILE_TEST_EXISTS))
    return FALSE;
  file = muster_document_load (recovery->path, NULL);
  if (file == NULL) {
    file = muster_document_new ("");
  } else if (!recovery->torn &&
             g_str_equal (recovery->text, muster_document_get_index (file)->text) &&
             muster_encoding_equal (recovery->encoding, muster_document_get_encoding (file))) {
    muster_recovery_discard (recovery);
    return FALSE;
  }
  muster_recovery_compare (recovery, muster_document_get_saved_text (file));
  return TRUE;
}

/* Returns: (transfer full) (nullable) */
static MusterRecovery *
read_entry (const char *entry_path, GString *notes)
{
  g_autoptr (MusterRecovery) recovery = parse_entry (entry_path);
  MusterStamp stamp;

  if (recovery == NULL)
    return NULL;
  muster_file_stamp (entry_path, &stamp);
  recovery->written = stamp.modified;
  recovery->entry_path = g_strdup (entry_path);
  return compare_with_file (recovery, notes) ? g_steal_pointer (&recovery) : NULL;
}

static void
delete_if_orphaned (const char *kept_folder)
{
  g_autofree char *entry_path =
    g_strndup (kept_folder, strlen (kept_folder) - strlen (MUSTER_KEPT_SUFFIX));

  if (!g_file_test (entry_path, G_FILE_TEST_EXISTS))
    muster_file_delete (kept_folder, NULL);
}

static int
compare_age (gconstpointer a, gconstpointer b)
{
  const gint64 left = (*(MusterRecovery *const *) a)->written;
  const gint64 right = (*(MusterRecovery *const *) b)->written;

  return (left > right) - (left < right);
}

/* Replaces the recovered entry with @subject's own. The old is deleted once the new is written. */
static void
supersede (MusterJournal *self, MusterRecovery *recovery, gpointer subject)
{
  Watch *watch = g_hash_table_lookup (self->watches, subject);

  g_ptr_array_add (watch->supersedes, g_strdup (recovery->entry_path));
  if (!recovery->torn) {
    g_key_file_unref (watch->header);
    watch->header = g_key_file_ref (recovery->header);
  }
  mark_dirty (watch);
  muster_journal_flush (self);
}

static void
recover_text (MusterJournal *self, MusterRecovery *recovery, MusterDocument *document,
              const char *text)
{
  g_autoptr (MusterEdit) edit =
    muster_edit_new_from_diff (muster_document_get_index (document)->text, text);

  if (!muster_encoding_equal (recovery->encoding, muster_document_get_encoding (document)))
    edit->encoding = recovery->encoding;
  muster_document_apply (document, edit);
  muster_journal_watch (self, document);
  supersede (self, recovery, document);
}

static void
muster_journal_dispose (GObject *object)
{
  muster_journal_close (MUSTER_JOURNAL (object));
  G_OBJECT_CLASS (muster_journal_parent_class)->dispose (object);
}

static void
muster_journal_finalize (GObject *object)
{
  MusterJournal *self = MUSTER_JOURNAL (object);

  muster_journal_writer_free (self->writer);
  g_hash_table_unref (self->watches);
  g_free (self->folder);
  G_OBJECT_CLASS (muster_journal_parent_class)->finalize (object);
}

static void
muster_journal_class_init (MusterJournalClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = muster_journal_dispose;
  G_OBJECT_CLASS (klass)->finalize = muster_journal_finalize;
  failed_signal = g_signal_new ("failed", MUSTER_TYPE_JOURNAL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
muster_journal_init (MusterJournal *self)
{
  self->watches = g_hash_table_new_full (NULL, NULL, NULL, watch_free);
}

MusterJournal *
muster_journal_new (const char *folder)
{
  MusterJournal *self;

  g_return_val_if_fail (folder != NULL, NULL);

  self = g_object_new (MUSTER_TYPE_JOURNAL, NULL);
  self->folder = g_strdup (folder);
  self->writer = muster_journal_writer_new (folder, on_failure, self);
  return self;
}

void
muster_journal_watch (MusterJournal *self, MusterDocument *document)
{
  Watch *watch;

  g_return_if_fail (MUSTER_IS_JOURNAL (self) && MUSTER_IS_DOCUMENT (document));

  watch = add_watch (self, document);
  if (watch == NULL)
    return;
  g_signal_connect_swapped (document, "changed", G_CALLBACK (mark_dirty), watch);
  g_signal_connect_swapped (document, "draft-changed", G_CALLBACK (mark_dirty), watch);
  g_signal_connect_swapped (document, "file-changed", G_CALLBACK (on_file_changed), watch);
  on_file_changed (watch);
}

void
muster_journal_watch_workspace (MusterJournal *self, MusterWorkspace *workspace)
{
  Watch *watch = add_watch (self, workspace);
  g_autofree char *kept = NULL;

  if (watch == NULL)
    return;
  kept = muster_recovery_dup_kept_folder (watch->entry_path);
  muster_workspace_keep_files_in (workspace, kept);
  g_signal_connect_swapped (workspace, "changed", G_CALLBACK (on_workspace_changed), watch);
  g_signal_connect_swapped (workspace, "text-changed", G_CALLBACK (mark_dirty), watch);
}

const char *
muster_journal_get_entry (MusterJournal *self, gpointer subject)
{
  const Watch *watch = g_hash_table_lookup (self->watches, subject);

  return watch != NULL && watch->written ? watch->entry_path : NULL;
}

void
muster_journal_flush (MusterJournal *self)
{
  g_return_if_fail (MUSTER_IS_JOURNAL (self));

  muster_journal_writer_wait (self->writer);
  g_clear_handle_id (&self->delay_id, g_source_remove);
  queue_dirty (self);
  muster_journal_writer_wait (self->writer);
}

void
muster_journal_close (MusterJournal *self)
{
  GHashTableIter iter;
  gpointer subject, watch;

  g_return_if_fail (MUSTER_IS_JOURNAL (self));

  muster_journal_flush (self);
  g_clear_handle_id (&self->delay_id, g_source_remove);

  g_hash_table_iter_init (&iter, self->watches);
  while (g_hash_table_iter_next (&iter, &subject, &watch)) {
    if (MUSTER_IS_WORKSPACE (subject) && ((Watch *) watch)->written)
      muster_workspace_release_files (subject);
    g_object_weak_unref (subject, on_subject_gone, watch);
    g_signal_handlers_disconnect_by_data (subject, watch);
    g_hash_table_iter_remove (&iter);
  }
  muster_journal_writer_unlock (self->writer);
}

GPtrArray *
muster_journal_list_recoveries (MusterJournal *self, GString *notes)
{
  GPtrArray *recoveries = g_ptr_array_new_with_free_func ((GDestroyNotify) muster_recovery_free);
  g_autoptr (GString) own_notes = g_string_new (NULL);
  g_auto (GStrv) names = NULL;

  muster_unfinished_saves_settle (self->folder, MUSTER_DELETE_FOR_GOOD, own_notes, NULL);
  names = muster_folder_list (self->folder);
  for (char **name = names; *name != NULL; name++) {
    g_autofree char *path = g_build_filename (self->folder, *name, NULL);
    MusterRecovery *recovery;

    if (muster_journal_writer_is_in_use (self->writer, *name))
      continue;
    if (g_str_has_suffix (path, MUSTER_JOURNAL_SUFFIX MUSTER_KEPT_SUFFIX))
      delete_if_orphaned (path);
    else if (g_str_has_suffix (path, MUSTER_JOURNAL_SUFFIX) &&
             (recovery = read_entry (path, notes)) != NULL)
      g_ptr_array_add (recoveries, recovery);
  }
  g_ptr_array_sort (recoveries, compare_age);
  return recoveries;
}

gboolean
muster_journal_recover (MusterJournal *self, MusterRecovery *recovery, MusterDocument *document)
{
  GBytes *saved = muster_document_get_saved_text (document);
  const char *current = muster_document_get_index (document)->text;
  g_autofree char *merged = NULL;

  if (!muster_document_is_modified (document) || g_str_equal (current, recovery->text))
    merged = g_strdup (recovery->text);
  else if (muster_recovery_is_based_on (recovery, saved))
    merged = muster_diff_merge (g_bytes_get_data (saved, NULL), current, recovery->text);

  if (merged != NULL)
    recover_text (self, recovery, document, merged);
  return merged != NULL;
}

void
muster_journal_recover_over (MusterJournal *self, MusterRecovery *recovery,
                             MusterDocument *document)
{
  recover_text (self, recovery, document, recovery->text);
}

gboolean
muster_journal_recover_workspace (MusterJournal *self, MusterRecovery *recovery,
                                  MusterWorkspace *workspace, GString *failures, GError **error)
{
  muster_journal_watch_workspace (self, workspace);
  if (!muster_workspace_restore (workspace, recovery->text, failures, error))
    return FALSE;
  supersede (self, recovery, workspace);
  return TRUE;
}
