/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-file.h"
#include "muster-save-step.h"

G_BEGIN_DECLS

/* A MusterTransaction changes any number of files and folders, either wholly or not at all.
 * Nothing else in Muster writes, moves or deletes a user's file. docs/files.md describes its
 * phases.
 *
 * All paths are absolute, and only their last component may be a symbolic link. Give what is
 * replaced, moved or deleted by its path before the transaction, and a destination by its path
 * afterwards. Transactions share no state, so any thread can run one. */
typedef struct _MusterTransaction MusterTransaction;

/* Is called between steps, and returns TRUE to cancel. g_cancellable_is_cancelled() fits. */
typedef gboolean (*MusterStopFunc) (gpointer data);

MusterTransaction *muster_transaction_new (void);
void muster_transaction_free (MusterTransaction *self);

/* Makes @folder, such as a tech tree, hold the record of all changes below it, so that an
 * unfinished save is found when that folder is next opened. */
void muster_transaction_add_home (MusterTransaction *self, const char *folder);
/* Marks an entry of the recovery journal for removal if, and only if, the commit succeeds. */
void muster_transaction_add_journal_entry (MusterTransaction *self, const char *path);

/* Replaces the contents of a file, which keeps its mode and its owner. The transaction fails if
 * the file no longer has the stamp @expected (nullable). */
void muster_transaction_replace (MusterTransaction *self, const char *path, GBytes *contents,
                                 const MusterStamp *expected);
/* A folder must be added before what goes into it. */
void muster_transaction_add_folder (MusterTransaction *self, const char *path);
void muster_transaction_add_file (MusterTransaction *self, const char *path, GBytes *contents);
void muster_transaction_add_link (MusterTransaction *self, const char *path, const char *text);
/* @source is a file or a folder, and is copied as muster_file_copy() does. */
void muster_transaction_add_copy (MusterTransaction *self, const char *path, const char *source);
/* Adds the folders that are missing on the way to @path. */
void muster_transaction_add_parents (MusterTransaction *self, const char *path);
/* Replaces the file at @path, or adds it if there is none. */
void muster_transaction_write (MusterTransaction *self, const char *path, GBytes *contents);
void muster_transaction_move (MusterTransaction *self, const char *path, const char *destination);
void muster_transaction_remove (MusterTransaction *self, const char *path);
/* Sends @path to the trash, which will restore it to @origin. The transaction must leave nothing
 * at @origin. */
void muster_transaction_trash (MusterTransaction *self, const char *path, const char *origin);

/* Makes the changes. Call it only once. A failure leaves every file as it was, or its message
 * says that the rollback failed too. The message names the file. If @should_stop (nullable)
 * returns TRUE, the error is G_IO_ERROR_CANCELLED. */
gboolean muster_transaction_commit (MusterTransaction *self, MusterStopFunc should_stop,
                                    gpointer data, GError **error);
/* Returns: (transfer none): lines about what is left over after the commit; empty if nothing is. */
const char *muster_transaction_get_notes (MusterTransaction *self);

/* Sets @error to say that @path cannot be saved and that no file has changed. Returns FALSE. */
gboolean muster_fail_to_save (GError **error, const char *path, const GError *cause);

/* muster_save_bytes() and muster_save_copy() each run a whole transaction. Their paths may be
 * relative or contain links. */
gboolean muster_save_bytes (const char *path, GBytes *contents, GError **error);
gboolean muster_save_copy (const char *source, const char *destination, GCancellable *cancellable,
                           GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterTransaction, muster_transaction_free)

G_END_DECLS
