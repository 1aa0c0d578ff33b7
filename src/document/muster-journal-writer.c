/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-journal-writer.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "muster-error.h"
#include "muster-recovery.h"
#include "muster-save-record.h"
#include "muster-transaction.h"

struct _MusterJournalWriter {
  char *folder;
  char *instance;
  guint n_entries;
  MusterJournalFailureFunc on_failure;
  gpointer data;

  GThreadPool *thread;   /* only one, so that batches keep their order */
  GAsyncQueue *failures; /* messages; an empty one for a repeated failure */
  GSource *failure_source;

  /* Only the thread uses these while it runs. */
  int lock;
  gboolean is_failing;
};

static void
job_clear (gpointer data)
{
  MusterJournalJob *job = data;

  g_free (job->entry_path);
  g_ptr_array_unref (job->supersedes);
  g_clear_pointer (&job->text, g_bytes_unref);
  g_clear_pointer (&job->saved_text, g_bytes_unref);
  g_free (job->path);
  g_clear_pointer (&job->header, g_key_file_unref);
  g_clear_pointer (&job->kept_paths, g_ptr_array_unref);
}

/* @name is the name of an instance, or of any of its files. */
static char *
dup_lock_path (MusterJournalWriter *self, const char *name)
{
  return g_strdup_printf ("%s/%.*s.lock", self->folder, (int) strcspn (name, "."), name);
}

static gboolean
hold_lock (MusterJournalWriter *self, GError **error)
{
  g_autofree char *path = dup_lock_path (self, self->instance);

  if (self->lock >= 0 && g_file_test (path, G_FILE_TEST_EXISTS))
    return TRUE;
  if (self->lock >= 0)
    close (self->lock);
  self->lock = g_mkdir_with_parents (self->folder, 0700) == 0
                 ? open (path, O_RDWR | O_CREAT | O_CLOEXEC, 0600)
                 : -1;
  if (self->lock < 0)
    return muster_fail_with_errno (error);
  /* A failure is ignored, since entries can still be written on a file system without locks. */
  flock (self->lock, LOCK_EX);
  return TRUE;
}

static void
add_job (MusterTransaction *transaction, const MusterJournalJob *job)
{
  g_autofree char *path = muster_file_resolve (job->entry_path);
  g_autoptr (GBytes) entry = NULL;

  if (job->text == NULL) {
    if (g_file_test (path, G_FILE_TEST_EXISTS))
      muster_transaction_remove (transaction, path);
    return;
  }
  /* Errors are ignored: a save may have deleted some files, and a later batch then drops the
   * entry. */
  if (job->kept_paths != NULL)
    muster_files_sync (job->kept_paths, NULL);
  entry =
    muster_recovery_serialize (job->header, job->path, job->encoding, job->text, job->saved_text);
  muster_transaction_write (transaction, path, entry);
}

static gboolean
write_batch (MusterJournalWriter *self, const GArray *batch, GError **error)
{
  g_autoptr (MusterTransaction) transaction = muster_transaction_new ();

  if (!hold_lock (self, error))
    return FALSE;
  for (guint i = 0; i < batch->len; i++)
    add_job (transaction, &g_array_index (batch, MusterJournalJob, i));
  return muster_transaction_commit (transaction, NULL, NULL, error);
}

static gboolean
has_text (const GArray *batch)
{
  for (guint i = 0; i < batch->len; i++) {
    if (g_array_index (batch, MusterJournalJob, i).text != NULL)
      return TRUE;
  }
  return FALSE;
}

static void
run_batch (gpointer data, gpointer writer)
{
  MusterJournalWriter *self = writer;
  g_autoptr (GArray) batch = data;
  g_autoptr (GError) error = NULL;

  if (has_text (batch)) {
    if (!write_batch (self, batch, &error)) {
      g_async_queue_push (
        self->failures,
        self->is_failing
          ? g_strdup ("")
          : g_strdup_printf (_ ("Unsaved work cannot be protected against a crash: %s"),
                             error->message));
      g_source_set_ready_time (self->failure_source, 0);
    }
    self->is_failing = error != NULL;
  }
  /* Entries of saved or discarded work are unlinked directly, which works even on a full disk. */
  for (guint i = 0; i < batch->len; i++) {
    const MusterJournalJob *job = &g_array_index (batch, MusterJournalJob, i);

    if (job->text == NULL)
      g_unlink (job->entry_path);
    for (guint s = 0; s < job->supersedes->len && (job->text == NULL || error == NULL); s++)
      muster_recovery_delete_entry (g_ptr_array_index (job->supersedes, s));
  }
}

static gboolean
report_failures (gpointer data)
{
  MusterJournalWriter *self = data;

  g_source_set_ready_time (self->failure_source, -1);
  for (char *message; (message = g_async_queue_try_pop (self->failures)) != NULL; g_free (message))
    self->on_failure (self->data, message[0] != '\0' ? message : NULL);
  return G_SOURCE_CONTINUE;
}

static gboolean
dispatch_callback (GSource *source, GSourceFunc callback, gpointer data)
{
  return callback (data);
}

static void
join_thread (MusterJournalWriter *self)
{
  if (self->thread != NULL)
    g_thread_pool_free (g_steal_pointer (&self->thread), FALSE, TRUE);
}

MusterJournalWriter *
muster_journal_writer_new (const char *folder, MusterJournalFailureFunc func, gpointer data)
{
  static GSourceFuncs when_ready = { .dispatch = dispatch_callback };
  MusterJournalWriter *self = g_new (MusterJournalWriter, 1);

  *self = (MusterJournalWriter){ .folder = g_strdup (folder),
                                 .instance = g_uuid_string_random (),
                                 .on_failure = func,
                                 .data = data,
                                 .failures = g_async_queue_new_full (g_free),
                                 .failure_source = g_source_new (&when_ready, sizeof (GSource)),
                                 .lock = -1 };
  g_source_set_callback (self->failure_source, report_failures, self, NULL);
  g_source_attach (self->failure_source, NULL);
  return self;
}

void
muster_journal_writer_free (MusterJournalWriter *self)
{
  muster_journal_writer_unlock (self);
  g_source_destroy (self->failure_source);
  g_source_unref (self->failure_source);
  g_async_queue_unref (self->failures);
  g_free (self->instance);
  g_free (self->folder);
  g_free (self);
}

char *
muster_journal_writer_name_entry (MusterJournalWriter *self)
{
  return g_strdup_printf ("%s/%s.%04u" MUSTER_JOURNAL_SUFFIX, self->folder, self->instance,
                          ++self->n_entries);
}

GArray *
muster_journal_batch_new (void)
{
  GArray *batch = g_array_new (FALSE, FALSE, sizeof (MusterJournalJob));

  g_array_set_clear_func (batch, job_clear);
  return batch;
}

void
muster_journal_writer_push (MusterJournalWriter *self, GArray *batch)
{
  if (batch->len == 0) {
    g_array_unref (batch);
    return;
  }
  if (self->thread == NULL)
    self->thread = g_thread_pool_new (run_batch, self, 1, FALSE, NULL);
  g_thread_pool_push (self->thread, batch, NULL);
}

gboolean
muster_journal_writer_is_busy (MusterJournalWriter *self)
{
  return self->thread != NULL && g_thread_pool_unprocessed (self->thread) > 0;
}

void
muster_journal_writer_wait (MusterJournalWriter *self)
{
  join_thread (self);
  report_failures (self);
}

void
muster_journal_writer_lock (MusterJournalWriter *self)
{
  join_thread (self);
  hold_lock (self, NULL);
}

void
muster_journal_writer_unlock (MusterJournalWriter *self)
{
  g_autofree char *path = dup_lock_path (self, self->instance);

  join_thread (self);
  if (self->lock < 0)
    return;
  g_unlink (path);
  close (self->lock);
  self->lock = -1;
}

gboolean
muster_journal_writer_is_in_use (MusterJournalWriter *self, const char *name)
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
