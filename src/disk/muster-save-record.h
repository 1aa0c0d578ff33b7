/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-record-file.h"

G_BEGIN_DECLS

/* A MusterSaveRecord is the set of hidden files that say what a transaction is doing, so that it
 * can be rolled back after a kill.
 *
 * Each folder that takes part, such as a tech tree, has a file ".muster-save-ID.STAGE" that
 * lists the steps below that folder. Their paths are relative and cannot leave it, so a tree may
 * safely be moved or come from a stranger. The first folder's file is deleted last, and its
 * stage decides whether the transaction is committed. */
typedef struct _MusterSaveRecord MusterSaveRecord;

#define MUSTER_JOURNAL_SUFFIX ".journal"

MusterSaveRecord *muster_save_record_new (void);
/* Releases the record, and leaves its files as they are. */
void muster_save_record_free (MusterSaveRecord *self);

/* Add all folders, steps and journal entries before muster_save_record_begin(). */
void muster_save_record_add_folder (MusterSaveRecord *self, const char *folder);
/* Takes ownership of @step, whose paths are below @folder, and sets its hidden files' paths. */
void muster_save_record_add_step (MusterSaveRecord *self, const char *folder, MusterSaveStep *step);
/* Marks the journal entry at @path for removal once the transaction is committed. */
void muster_save_record_add_journal_entry (MusterSaveRecord *self, const char *path);

/* Makes the files, and locks them for as long as @self lives. */
gboolean muster_save_record_begin (MusterSaveRecord *self, GError **error);
/* Adds the steps to the files. */
gboolean muster_save_record_write_steps (MusterSaveRecord *self, GError **error);
/* Flushes the renames so far to disk, and then records the new stage. */
gboolean muster_save_record_set_stage (MusterSaveRecord *self, MusterSaveStage stage,
                                       GError **error);
MusterSaveStage muster_save_record_get_stage (const MusterSaveRecord *self);

/* Puts every file back as it was before the transaction, which must not be committed yet. Adds a
 * line to @notes for each thing that the user should know. */
gboolean muster_save_record_take_back (MusterSaveRecord *self, GString *notes, GError **error);
/* Removes the files that the transaction replaced or deleted, and then the record. A file that
 * cannot be removed stays hidden, and gets a line in @notes. */
void muster_save_record_clean_up (MusterSaveRecord *self, MusterDeletion deletion, GString *notes);

/* Reads and locks the record to which @file belongs, with its files in other folders. Fails as
 * muster_record_file_load() does. Returns: (transfer full) */
MusterSaveRecord *muster_save_record_load (const MusterRecordFile *file, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterSaveRecord, muster_save_record_free)

G_END_DECLS
