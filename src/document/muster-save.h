/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-journal.h"
#include "muster-transaction.h"

G_BEGIN_DECLS

/* A MusterSave is the only way in which documents and workspaces reach the disk, for the window
 * and the command line alike. It compares them with the disk, makes one transaction of the
 * difference, and then tells them what was saved. */
typedef struct _MusterSave MusterSave;

typedef struct {
  MusterJournal *journal;     /* nullable */
  MusterDeletion deletion;    /* what happens to a deleted file where there is no trash */
  MusterStopFunc should_stop; /* nullable */
  gpointer stop_data;
  GString *notes; /* nullable: receives a line for whatever is left over after the save */
} MusterSaveOptions;

MusterSave *muster_save_new (void);
void muster_save_free (MusterSave *self);

/* Adding anything twice does no harm. */

/* @document is written if it is modified, and follows its file if a workspace moves that. */
void muster_save_add_document (MusterSave *self, MusterDocument *document);
/* @document is written to @path, which is its file from then on. */
void muster_save_add_document_as (MusterSave *self, MusterDocument *document, const char *path);
/* Adds @workspace, together with the documents of the files that it creates. */
void muster_save_add_workspace (MusterSave *self, MusterWorkspace *workspace);
/* See muster_transaction_add_home(). A workspace's own folder is added automatically. */
void muster_save_add_home (MusterSave *self, const char *folder);
/* Leaves out the edited documents whose files another program has deleted, so that they do not
 * block the save.
 * Returns: (transfer container): the documents that were left out. */
GPtrArray *muster_save_take_gone (MusterSave *self);

/* Saves all or nothing. @options is nullable. It fails with MUSTER_ERROR_NO_TRASH, before anything
 * has changed, if a file could only be deleted for good and the options do not allow that. */
gboolean muster_save_run (MusterSave *self, const MusterSaveOptions *options, GError **error);
/* Returns: (transfer none) (nullable): the document that has stopped the save. */
MusterDocument *muster_save_get_obstacle (MusterSave *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterSave, muster_save_free)

G_END_DECLS
