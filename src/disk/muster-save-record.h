/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-record-file.h"

G_BEGIN_DECLS

/* The hidden files that say what a transaction is doing, so that it can be taken back after a kill.
 *
 * Each folder that takes part, such as a tech tree, has a file ".muster-save-ID.STAGE" with the
 * steps below it. Their paths are relative and cannot leave that folder, so a tree may be moved or
 * come from a stranger. The file of the first folder is the last to go, and decides whether the
 * transaction stands. */
typedef struct _MusterSaveRecord MusterSaveRecord;

#define MUSTER_JOURNAL_SUFFIX ".journal"

MusterSaveRecord *muster_save_record_new (void);
/* Releases the record, and leaves its files as they are. */
void muster_save_record_free (MusterSaveRecord *self);

/* These come before muster_save_record_begin(). */
void muster_save_record_add_folder (MusterSaveRecord *self, const char *folder);
/* Takes @step, whose paths are below @folder, and names its hidden files. */
void muster_save_record_add_step (MusterSaveRecord *self, const char *folder, MusterSaveStep *step);
/* Has the journal's entry at @path removed if the transaction comes to stand. */
void muster_save_record_add_journal_entry (MusterSaveRecord *self, const char *path);

/* Makes the files, and locks them for as long as @self lives. */
gboolean muster_save_record_begin (MusterSaveRecord *self, GError **error);
/* Adds the steps to the files. */
gboolean muster_save_record_write_steps (MusterSaveRecord *self, GError **error);
/* Makes the renames so far outlast a power cut, and then notes the new stage. */
gboolean muster_save_record_set_stage (MusterSaveRecord *self, MusterSaveStage stage,
                                       GError **error);
MusterSaveStage muster_save_record_get_stage (const MusterSaveRecord *self);

/* Puts every file back as it was before the transaction, which must not stand yet. A line is added
 * to @notes for what the user should know. */
gboolean muster_save_record_take_back (MusterSaveRecord *self, GString *notes, GError **error);
/* Removes what the transaction has displaced, and then the record. What cannot be removed stays
 * hidden, and gets a line in @notes. */
void muster_save_record_clean_up (MusterSaveRecord *self, MusterDeletion deletion, GString *notes);

/* Reads and locks the record to which @file belongs, with its files in other folders. Fails as
 * muster_record_file_load() does. Returns: (transfer full) */
MusterSaveRecord *muster_save_record_load (const MusterRecordFile *file, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterSaveRecord, muster_save_record_free)

G_END_DECLS
