/* SPDX-License-Identifier: GPL-3.0-or-later */

/* An instance holds a lock on INSTANCE.lock while it runs, and names its entries
 * INSTANCE.NUMBER.journal. Unlike a process id, a lock means the same in every sandbox. */

#include "muster-journal.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "muster-diff.h"
#include "muster-folder.h"

#define DELAY_MS 400
#define RETRY_MS 1500
#define SUFFIX ".journal"

typedef struct {
  MusterJournal *journal;
  MusterDocument *document; /* weak */
  char *entry_path;
  GKeyFile *header;      /* only the writer looks into it */
  GPtrArray *supersedes; /* the paths of recovered entries, to remove once this one is safe */
  gboolean dirty, written;
} Watch;

/* Work for the writer: without a text, removing the entry. */
typedef struct {
  char *entry_path, *path;
  GPtrArray *supersedes;
  GKeyFile *header;
  MusterEncoding encoding;
  GBytes *text, *saved_text;
} Job;

struct _MusterJournal {
  GObject parent_instance;

  char *folder;
  char *instance;
  GHashTable *watches; /* MusterDocument → Watch */
  guint n_entries;
  guint delay_id;

  GThreadPool *writer;   /* one thread, so that jobs keep their order */
  GAsyncQueue *failures; /* messages */
  GSource *failure_source;
  int must_retry; /* atomic */

  /* The writer's own. */
  int lock;
  gboolean failing;
};

G_DEFINE_FINAL_TYPE (MusterJournal, muster_journal, G_TYPE_OBJECT)

static guint failed_signal;

/* @name is that of an instance, or of any of its files. */
static char *
dup_lock_path (MusterJournal *self, const char *name)
{
  return g_strdup_printf ("%s/%.*s.lock", self->folder, (int) strcspn (name, "."), name);
}

static gboolean
hold_lock (MusterJournal *self, GError **error)
{
  g_autofree char *path = dup_lock_path (self, self->instance);
  int code;

  if (self->lock >= 0 && g_file_test (path, G_FILE_TEST_EXISTS))
    return TRUE;
  if (self->lock >= 0)
    close (self->lock);
  self->lock = g_mkdir_with_parents (self->folder, 0700) == 0
                 ? open (path, O_RDWR | O_CREAT | O_CLOEXEC, 0600)
                 : -1;
  if (self->lock >= 0) {
    /* On a file system without locks the work is safe all the same. */
    flock (self->lock, LOCK_EX);
    return TRUE;
  }
  code = errno;
  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
  return FALSE;
}

/* Clears away the lock of an instance that has died. */
static gboolean
belongs_to_running_instance (MusterJournal *self, const char *name)
{
  g_autofree char *path = dup_lock_path (self, name);
  const int fd = open (path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  gboolean running = g_str_has_prefix (name, self->instance);

  if (fd < 0)
    return running;
  running = running || (flock (fd, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK);
  if (!running)
    g_unlink (path);
  close (fd);
  return running;
}

static gboolean
write_entry (MusterJournal *self, const Job *job)
{
  g_autoptr (GBytes) entry =
    muster_recovery_serialize (job->header, job->path, job->encoding, job->text, job->saved_text);
  g_autoptr (GError) error = NULL;
  const gboolean written =
    hold_lock (self, &error) && muster_file_write (job->entry_path, entry, &error);

  if (!written && !self->failing) {
    g_async_queue_push (
      self->failures,
      g_strdup_printf (_ ("Unsaved work cannot be protected against a crash: %s"), error->message));
  }
  if (!written) {
    g_atomic_int_set (&self->must_retry, TRUE);
    g_source_set_ready_time (self->failure_source, 0);
  }
  self->failing = !written;
  return written;
}

static void
run_job (gpointer data, gpointer journal)
{
  Job *job = data;

  if (job->text == NULL)
    g_unlink (job->entry_path);
  if (job->text == NULL || write_entry (journal, job)) {
    for (guint i = 0; i < job->supersedes->len; i++)
      g_unlink (g_ptr_array_index (job->supersedes, i));
  }

  g_clear_pointer (&job->text, g_bytes_unref);
  g_clear_pointer (&job->saved_text, g_bytes_unref);
  g_clear_pointer (&job->header, g_key_file_unref);
  g_free (job->entry_path);
  g_ptr_array_unref (job->supersedes);
  g_free (job->path);
  g_free (job);
}

static void
queue_job (Watch *watch, gboolean write)
{
  MusterJournal *self = watch->journal;
  Job *job;

  watch->dirty = FALSE;
  if (!write && !watch->written && watch->supersedes->len == 0)
    return;
  watch->written = write;
  job = g_new0 (Job, 1);
  job->entry_path = g_strdup (watch->entry_path);
  job->supersedes = g_ptr_array_copy (watch->supersedes, (GCopyFunc) (GCallback) g_strdup, NULL);
  if (write) {
    GBytes *draft = muster_document_get_draft (watch->document);
    const char *path = muster_document_get_path (watch->document);

    job->path = path != NULL ? g_canonicalize_filename (path, NULL) : NULL;
    job->header = g_key_file_ref (watch->header);
    job->encoding = muster_document_get_encoding (watch->document);
    job->text =
      g_bytes_ref (draft != NULL ? draft : muster_document_get_index (watch->document)->bytes);
    job->saved_text = g_bytes_ref (muster_document_get_saved_text (watch->document));
  }
  if (self->writer == NULL)
    self->writer = g_thread_pool_new (run_job, self, 1, FALSE, NULL);
  g_thread_pool_push (self->writer, job, NULL);
}

static gboolean
has_unsaved_work (const Watch *watch)
{
  return muster_document_is_modified (watch->document) ||
         muster_document_get_draft (watch->document) != NULL;
}

static void
queue_dirty (MusterJournal *self)
{
  GHashTableIter iter;
  gpointer watch;

  g_hash_table_iter_init (&iter, self->watches);
  while (g_hash_table_iter_next (&iter, NULL, &watch)) {
    if (((Watch *) watch)->dirty)
      queue_job (watch, has_unsaved_work (watch));
  }
}

static gboolean
on_delay_over (gpointer data)
{
  MusterJournal *self = data;

  /* On a slow disk, texts would pile up in the queue. */
  if (self->writer != NULL && g_thread_pool_unprocessed (self->writer) > 0)
    return G_SOURCE_CONTINUE;
  self->delay_id = 0;
  queue_dirty (self);
  return G_SOURCE_REMOVE;
}

static void
on_document_changed (Watch *watch)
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
    on_document_changed (watch);
  else
    queue_job (watch, FALSE);
}

static void
on_document_gone (gpointer data, GObject *document)
{
  Watch *watch = data;

  queue_job (watch, FALSE);
  g_hash_table_remove (watch->journal->watches, document);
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

/* A full disk may have room again in a moment, and the user may not edit again before a crash. */
static void
retry_if_failed (MusterJournal *self)
{
  GHashTableIter iter;
  gpointer watch;

  if (!g_atomic_int_exchange (&self->must_retry, FALSE))
    return;
  g_hash_table_iter_init (&iter, self->watches);
  while (g_hash_table_iter_next (&iter, NULL, &watch))
    ((Watch *) watch)->dirty |= ((Watch *) watch)->written;
  if (self->delay_id == 0)
    self->delay_id = g_timeout_add (RETRY_MS, on_delay_over, self);
}

static void
wait_for_writer (MusterJournal *self)
{
  if (self->writer != NULL)
    g_thread_pool_free (g_steal_pointer (&self->writer), FALSE, TRUE);
}

static gboolean
report_failures (gpointer data)
{
  MusterJournal *self = data;

  g_source_set_ready_time (self->failure_source, -1);
  retry_if_failed (self);
  for (char *message; (message = g_async_queue_try_pop (self->failures)) != NULL; g_free (message))
    g_signal_emit (self, failed_signal, 0, message);
  return G_SOURCE_CONTINUE;
}

static gboolean
dispatch_callback (GSource *source, GSourceFunc callback, gpointer data)
{
  return callback (data);
}

/* Returns: (nullable): NULL also where the file already holds the text, and then the entry goes. */
static MusterRecovery *
read_entry (const char *entry_path)
{
  g_autoptr (GMappedFile) mapped = g_file_test (entry_path, G_FILE_TEST_IS_REGULAR)
                                     ? g_mapped_file_new (entry_path, FALSE, NULL)
                                     : NULL;
  g_autoptr (MusterRecovery) recovery = NULL;
  g_autoptr (MusterDocument) file = NULL;

  if (mapped != NULL && g_mapped_file_get_length (mapped) > 0)
    recovery = muster_recovery_parse (g_mapped_file_get_contents (mapped),
                                      g_mapped_file_get_length (mapped), NULL);
  if (recovery == NULL || recovery->path == NULL)
    return g_steal_pointer (&recovery);

  file = muster_document_load (recovery->path, NULL);
  if (file == NULL) {
    file = muster_document_new ("");
  } else if (!recovery->torn &&
             g_str_equal (recovery->text, muster_document_get_index (file)->text) &&
             muster_encoding_equal (recovery->encoding, muster_document_get_encoding (file))) {
    g_unlink (entry_path);
    return NULL;
  }
  muster_recovery_compare (recovery, muster_document_get_saved_text (file));
  return g_steal_pointer (&recovery);
}

static int
compare_age (gconstpointer a, gconstpointer b)
{
  const gint64 left = (*(MusterRecovery *const *) a)->written;
  const gint64 right = (*(MusterRecovery *const *) b)->written;

  return (left > right) - (left < right);
}

static void
recover_text (MusterJournal *self, MusterRecovery *recovery, MusterDocument *document,
              const char *text)
{
  g_autoptr (MusterEdit) edit =
    muster_edit_new_from_diff (muster_document_get_index (document)->text, text);
  Watch *watch;

  if (!muster_encoding_equal (recovery->encoding, muster_document_get_encoding (document)))
    edit->encoding = recovery->encoding;
  muster_document_apply (document, edit);

  muster_journal_watch (self, document);
  watch = g_hash_table_lookup (self->watches, document);
  g_ptr_array_add (watch->supersedes, g_strdup (recovery->entry_path));
  if (!recovery->torn) {
    g_key_file_unref (watch->header);
    watch->header = g_key_file_ref (recovery->header);
  }
  on_document_changed (watch);
  muster_journal_flush (self);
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

  g_source_destroy (self->failure_source);
  g_source_unref (self->failure_source);
  g_async_queue_unref (self->failures);
  g_hash_table_unref (self->watches);
  g_free (self->instance);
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
  static GSourceFuncs when_ready = { .dispatch = dispatch_callback };

  self->instance = g_uuid_string_random ();
  self->lock = -1;
  self->watches = g_hash_table_new_full (NULL, NULL, NULL, watch_free);
  self->failures = g_async_queue_new_full (g_free);
  self->failure_source = g_source_new (&when_ready, sizeof (GSource));
  g_source_set_callback (self->failure_source, report_failures, self, NULL);
  g_source_attach (self->failure_source, NULL);
}

MusterJournal *
muster_journal_new (const char *folder)
{
  MusterJournal *self;

  g_return_val_if_fail (folder != NULL, NULL);

  self = g_object_new (MUSTER_TYPE_JOURNAL, NULL);
  self->folder = g_strdup (folder);
  return self;
}

void
muster_journal_watch (MusterJournal *self, MusterDocument *document)
{
  Watch *watch;

  g_return_if_fail (MUSTER_IS_JOURNAL (self) && MUSTER_IS_DOCUMENT (document));

  if (g_hash_table_contains (self->watches, document))
    return;
  watch = g_new0 (Watch, 1);
  watch->journal = self;
  watch->document = document;
  watch->header = g_key_file_new ();
  watch->supersedes = g_ptr_array_new_with_free_func (g_free);
  watch->entry_path =
    g_strdup_printf ("%s/%s.%04u" SUFFIX, self->folder, self->instance, ++self->n_entries);
  g_hash_table_insert (self->watches, document, watch);
  g_object_weak_ref (G_OBJECT (document), on_document_gone, watch);
  g_signal_connect_swapped (document, "changed", G_CALLBACK (on_document_changed), watch);
  g_signal_connect_swapped (document, "draft-changed", G_CALLBACK (on_document_changed), watch);
  g_signal_connect_swapped (document, "file-changed", G_CALLBACK (on_file_changed), watch);
  on_file_changed (watch);
}

void
muster_journal_flush (MusterJournal *self)
{
  g_return_if_fail (MUSTER_IS_JOURNAL (self));

  wait_for_writer (self);
  retry_if_failed (self);
  g_clear_handle_id (&self->delay_id, g_source_remove);
  queue_dirty (self);
  wait_for_writer (self);
  report_failures (self);
}

void
muster_journal_close (MusterJournal *self)
{
  g_autofree char *lock_path = NULL;
  GHashTableIter iter;
  gpointer document, watch;

  g_return_if_fail (MUSTER_IS_JOURNAL (self));

  muster_journal_flush (self);
  g_clear_handle_id (&self->delay_id, g_source_remove);

  g_hash_table_iter_init (&iter, self->watches);
  while (g_hash_table_iter_next (&iter, &document, &watch)) {
    g_object_weak_unref (document, on_document_gone, watch);
    g_signal_handlers_disconnect_by_data (document, watch);
    g_hash_table_iter_remove (&iter);
  }
  if (self->lock < 0)
    return;
  lock_path = dup_lock_path (self, self->instance);
  g_unlink (lock_path);
  close (self->lock);
  self->lock = -1;
}

GPtrArray *
muster_journal_list_recoveries (MusterJournal *self)
{
  GPtrArray *recoveries = g_ptr_array_new_with_free_func ((GDestroyNotify) muster_recovery_free);
  g_auto (GStrv) names = muster_folder_list (self->folder);

  for (guint i = 0; names[i] != NULL; i++) {
    g_autofree char *entry_path = g_build_filename (self->folder, names[i], NULL);
    MusterRecovery *recovery;
    MusterStamp stamp;

    if (belongs_to_running_instance (self, names[i]) || !g_str_has_suffix (names[i], SUFFIX))
      continue;
    recovery = read_entry (entry_path);
    if (recovery == NULL)
      continue;
    muster_file_stamp (entry_path, &stamp);
    recovery->written = stamp.modified;
    recovery->entry_path = g_steal_pointer (&entry_path);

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
