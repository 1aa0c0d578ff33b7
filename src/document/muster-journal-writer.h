/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-encoding.h"

G_BEGIN_DECLS

/* A MusterJournalWriter writes the entries of one running instance to the journal's folder, on a
 * thread of its own.
 *
 * An instance holds a lock on INSTANCE.lock while it runs, and names its entries
 * INSTANCE.NUMBER.journal. Unlike a process id, a lock means the same in every sandbox. */
typedef struct _MusterJournalWriter MusterJournalWriter;

/* A MusterJournalJob says what one entry is to hold. The writer frees all its members. */
typedef struct {
  char *entry_path;
  GPtrArray *supersedes; /* the paths of recovered entries, which go once this one is safe */

  GBytes *text; /* NULL to remove the entry, and then the rest is NULL too */
  GBytes *saved_text;
  char *path; /* nullable */
  GKeyFile *header;
  MusterEncoding encoding;
  GPtrArray *kept_paths; /* nullable: files that must be on the disk before the entry is */
} MusterJournalJob;

/* Is called in the main loop after a batch has failed. @message is NULL if the write before it
 * failed too, so that a run of failures is reported once. */
typedef void (*MusterJournalFailureFunc) (gpointer data, const char *message);

MusterJournalWriter *muster_journal_writer_new (const char *folder, MusterJournalFailureFunc func,
                                                gpointer data);
void muster_journal_writer_free (MusterJournalWriter *self);

/* Returns: (transfer full): a path for a new entry. */
char *muster_journal_writer_name_entry (MusterJournalWriter *self);
/* Returns: (transfer full): an empty array of MusterJournalJob. */
GArray *muster_journal_batch_new (void);
/* Takes @batch, and writes it as one transaction, so that a kill never leaves half of a step. */
void muster_journal_writer_push (MusterJournalWriter *self, GArray *batch);
gboolean muster_journal_writer_is_busy (MusterJournalWriter *self);
/* Returns once all batches are done, and their failures reported. */
void muster_journal_writer_wait (MusterJournalWriter *self);

/* Takes the instance's lock. Writing an entry does so too, but kept files need it before then. */
void muster_journal_writer_lock (MusterJournalWriter *self);
void muster_journal_writer_unlock (MusterJournalWriter *self);
/* Checks whether the file called @name belongs to a running instance, such as this one. If that
 * instance has died, its lock file is deleted. */
gboolean muster_journal_writer_is_in_use (MusterJournalWriter *self, const char *name);

G_END_DECLS
