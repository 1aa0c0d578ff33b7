/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-save-step.h"

G_BEGIN_DECLS

/* One folder's file of a MusterSaveRecord: its name, its lock and its format. */

typedef enum {
  MUSTER_SAVE_WRITING, /* nothing but hidden files has changed */
  MUSTER_SAVE_MOVING_OUT,
  MUSTER_SAVE_MOVING_IN,
  MUSTER_SAVE_DONE,      /* the transaction stands */
  MUSTER_SAVE_LEFT_OVER, /* it stands, and the user was told that it could not be cleaned up */
  MUSTER_N_SAVE_STAGES
} MusterSaveStage;

typedef struct {
  char *folder; /* a real path */
  char *id;     /* of the transaction */
  MusterSaveStage stage;
  int fd; /* holds the lock; -1 while there is no file */

  gboolean is_first;
  GPtrArray *other_folders;   /* the first file names all others, and those name the first */
  GPtrArray *journal_entries; /* their paths */
  GPtrArray *steps;           /* of MusterSaveStep */
} MusterRecordFile;

MusterRecordFile *muster_record_file_new (const char *folder, const char *id);
void muster_record_file_free (MusterRecordFile *self);
/* Takes @step, and names its hidden files. */
void muster_record_file_add_step (MusterRecordFile *self, MusterSaveStep *step);
char *muster_record_file_dup_path (const MusterRecordFile *self);

/* Makes and locks the file, as yet without the steps. */
gboolean muster_record_file_create (MusterRecordFile *self, GError **error);
gboolean muster_record_file_write_steps (MusterRecordFile *self, GError **error);
gboolean muster_record_file_set_stage (MusterRecordFile *self, MusterSaveStage stage,
                                       GError **error);
/* Deletes all hidden files of the transaction in the folder, and then its own. */
gboolean muster_record_file_delete (MusterRecordFile *self, GError **error);

/* Returns: (transfer full): of MusterRecordFile, unread: those in @folder whose process has ended.
 */
GPtrArray *muster_record_files_list (const char *folder);
/* Locks and reads the file, at whatever stage it is. Fails with G_IO_ERROR_NOT_FOUND if there is
 * none, and with G_IO_ERROR_BUSY if another process has it. */
gboolean muster_record_file_load (MusterRecordFile *self, GError **error);
/* Whether no symbolic link leads @path, which is of one of its steps, out of the folder. */
gboolean muster_record_file_contains (const MusterRecordFile *self, const char *path);

G_END_DECLS
