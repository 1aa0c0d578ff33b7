/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-save-step.h"

G_BEGIN_DECLS

/* A MusterRecordFile is the file that a MusterSaveRecord keeps in one folder. It deals with that
 * file's name, lock and format. */

typedef enum {
  MUSTER_SAVE_WRITING, /* nothing but hidden files has changed */
  MUSTER_SAVE_MOVING_OUT,
  MUSTER_SAVE_MOVING_IN,
  MUSTER_SAVE_DONE,      /* the transaction is committed */
  MUSTER_SAVE_LEFT_OVER, /* committed, and the user was told that the clean-up failed */
  MUSTER_N_SAVE_STAGES
} MusterSaveStage;

typedef struct {
  char *folder; /* a real path */
  char *id;     /* of the transaction */
  MusterSaveStage stage;
  int fd; /* holds the lock; -1 while there is no file */

  gboolean is_first;
  GPtrArray *other_folders;   /* the first file lists all others; each other lists the first */
  GPtrArray *journal_entries; /* their paths */
  GPtrArray *steps;           /* of MusterSaveStep */
} MusterRecordFile;

MusterRecordFile *muster_record_file_new (const char *folder, const char *id);
void muster_record_file_free (MusterRecordFile *self);
/* Takes ownership of @step, and sets the paths of its hidden files. */
void muster_record_file_add_step (MusterRecordFile *self, MusterSaveStep *step);
char *muster_record_file_dup_path (const MusterRecordFile *self);

/* Creates and locks the file, and writes its header. The steps are written later. */
gboolean muster_record_file_create (MusterRecordFile *self, GError **error);
gboolean muster_record_file_write_steps (MusterRecordFile *self, GError **error);
gboolean muster_record_file_set_stage (MusterRecordFile *self, MusterSaveStage stage,
                                       GError **error);
/* Deletes all hidden files of the transaction in the folder, and then the record file itself. */
gboolean muster_record_file_delete (MusterRecordFile *self, GError **error);

/* Lists the record files in @folder whose process has ended. They are not loaded yet.
 * Returns: (transfer full): of MusterRecordFile. */
GPtrArray *muster_record_files_list (const char *folder);
/* Locks and reads the file, at whatever stage it is. Fails with G_IO_ERROR_NOT_FOUND if there is
 * none, and with G_IO_ERROR_BUSY if another process has locked it or its owner is not trusted. */
gboolean muster_record_file_load (MusterRecordFile *self, GError **error);
/* Checks that @path, a path of one of the steps, does not leave the folder by a symbolic link. */
gboolean muster_record_file_contains (const MusterRecordFile *self, const char *path);

G_END_DECLS
