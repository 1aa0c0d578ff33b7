/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-file.h"
#include "muster-save-step.h"

G_BEGIN_DECLS

/* Changes any number of files and folders, either wholly or not at all. Nothing else in Muster
 * writes, moves or deletes a user's file. docs/files.md describes its phases.
 *
 * All paths are absolute, and have no symbolic link before their last name. What is replaced, moved
 * or deleted is named as it is now, and a new place is named as it will be. A transaction touches
 * nothing shared, so any thread can have one. */
typedef struct _MusterTransaction MusterTransaction;

/* Is asked between any two steps. g_cancellable_is_cancelled() is such a function. */
typedef gboolean (*MusterStopFunc) (gpointer data);

MusterTransaction *muster_transaction_new (void);
void muster_transaction_free (MusterTransaction *self);

/* Has the record of the changes below @folder kept there, where whoever opens it will look. */
void muster_transaction_add_home (MusterTransaction *self, const char *folder);
/* Has an entry of the recovery journal removed if, and only if, the transaction comes to stand. */
void muster_transaction_add_journal_entry (MusterTransaction *self, const char *path);

/* The file keeps its mode and its owner. If it no longer has the stamp @expected (nullable), the
 * transaction fails. */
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
/* The trash will restore the item to @origin, at which nothing may be after the transaction. */
void muster_transaction_trash (MusterTransaction *self, const char *path, const char *origin);

/* Makes the changes, once. A failure leaves every file as it was, or else says that it could not.
 * Its message names the file. With a true @should_stop (nullable), it is G_IO_ERROR_CANCELLED. */
gboolean muster_transaction_commit (MusterTransaction *self, MusterStopFunc should_stop,
                                    gpointer data, GError **error);
/* Returns: (transfer none): lines about what is left over after the commit; empty if nothing is. */
const char *muster_transaction_get_notes (MusterTransaction *self);

/* Words the failure of a save that has changed nothing. It returns FALSE. */
gboolean muster_fail_to_save (GError **error, const char *path, const GError *cause);

/* Each of these is a whole transaction, and takes any path. */
gboolean muster_save_bytes (const char *path, GBytes *contents, GError **error);
gboolean muster_save_copy (const char *source, const char *destination, GCancellable *cancellable,
                           GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterTransaction, muster_transaction_free)

G_END_DECLS
