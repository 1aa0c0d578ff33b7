/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-recovery.h"
#include "muster-workspace.h"

G_BEGIN_DECLS

/* A MusterJournal keeps unsaved documents and workspaces in a folder, so that they survive a
 * kill or a logout. Several running instances can share the folder.
 *
 * Signal "failed" (const char *message): an entry could not be written, and is tried again until
 * it is. The signal is emitted once, and again only after a write has succeeded. */
#define MUSTER_TYPE_JOURNAL (muster_journal_get_type ())
G_DECLARE_FINAL_TYPE (MusterJournal, muster_journal, MUSTER, JOURNAL, GObject)

/* The folder is made when it is first needed. */
MusterJournal *muster_journal_new (const char *folder);

/* Writes the unsaved text of @document, or its draft, within two seconds of each change, off the
 * main thread, and drops the entry once the document is saved, unmodified again or finalized. It
 * takes no reference. Watching a document twice does nothing. */
void muster_journal_watch (MusterJournal *self, MusterDocument *document);
/* Works like muster_journal_watch() for @workspace, which must have had no change yet. The
 * workspace then keeps the files that it copies or makes in a folder beside its entry. */
void muster_journal_watch_workspace (MusterJournal *self, MusterWorkspace *workspace);
/* Returns: (transfer none) (nullable): the path of the entry of a document or a workspace. */
const char *muster_journal_get_entry (MusterJournal *self, gpointer subject);
/* Writes all pending changes, and waits until that is done. */
void muster_journal_flush (MusterJournal *self);
/* Flushes and stops watching, so that the entries stay when their documents go, as at a logout.
 * Finalizing the journal does the same. */
void muster_journal_close (MusterJournal *self);

/* Lists the entries of instances that no longer run, oldest first. Entries from a newer version,
 * or damaged beyond use, are skipped and stay on disk. Saves that those instances left
 * unfinished are first rolled back or cleaned up, which may add to @notes.
 * Returns: (transfer full): of MusterRecovery. */
GPtrArray *muster_journal_list_recoveries (MusterJournal *self, GString *notes);

/* Applies the recovered edits to @document as an undo step, and starts watching it. The old
 * entry is deleted only once the new one is written. The edits are merged with any unsaved ones
 * in @document; if they cannot be, this fails and changes nothing. */
gboolean muster_journal_recover (MusterJournal *self, MusterRecovery *recovery,
                                 MusterDocument *document);
/* Works like muster_journal_recover(), but replaces the text of @document without merging. */
void muster_journal_recover_over (MusterJournal *self, MusterRecovery *recovery,
                                  MusterDocument *document);
/* Recovers a workspace's entry with muster_workspace_restore(), and starts watching @workspace. */
gboolean muster_journal_recover_workspace (MusterJournal *self, MusterRecovery *recovery,
                                           MusterWorkspace *workspace, GString *failures,
                                           GError **error);

G_END_DECLS
