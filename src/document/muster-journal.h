/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-recovery.h"
#include "muster-workspace.h"

G_BEGIN_DECLS

/* Keeps unsaved documents and workspaces in a folder, so that they outlive a kill or a logout.
 * Several running instances can share the folder.
 *
 * Signal "failed" (const char *message): an entry could not be written, and is tried again until it
 * is. The signal is emitted once, and again only after a write has succeeded. */
#define MUSTER_TYPE_JOURNAL (muster_journal_get_type ())
G_DECLARE_FINAL_TYPE (MusterJournal, muster_journal, MUSTER, JOURNAL, GObject)

/* The folder is made when it is first needed. */
MusterJournal *muster_journal_new (const char *folder);

/* Writes the unsaved text of @document, or its draft, within two seconds of each change, off the
 * main thread, and drops the entry once the document is saved, unmodified again or finalized. It
 * takes no reference. Watching a document twice does nothing. */
void muster_journal_watch (MusterJournal *self, MusterDocument *document);
/* The same for @workspace, which has had no change yet. It keeps its bytes beside its entry. */
void muster_journal_watch_workspace (MusterJournal *self, MusterWorkspace *workspace);
/* Returns: (transfer none) (nullable): the path of the entry of a document or a workspace. */
const char *muster_journal_get_entry (MusterJournal *self, gpointer subject);
/* Returns once the folder is up to date. */
void muster_journal_flush (MusterJournal *self);
/* Flushes and stops watching, so that the entries stay when their documents go, as at a logout.
 * Finalizing the journal does the same. */
void muster_journal_close (MusterJournal *self);

/* Returns: (transfer full): of MusterRecovery: the entries of instances that no longer run, the
 * oldest first. Those of a newer version, and those damaged beyond use, are left out and left
 * alone. Saves that those instances left unfinished are settled first, which may add to @notes. */
GPtrArray *muster_journal_list_recoveries (MusterJournal *self, GString *notes);

/* Gives @document the recovered edits, as an undo step, and has the journal watch it. The old entry
 * goes only once the new one is written. Unsaved edits that @document has already are kept. Where
 * the two cannot be merged, this fails and changes nothing. */
gboolean muster_journal_recover (MusterJournal *self, MusterRecovery *recovery,
                                 MusterDocument *document);
/* The same, but the recovered text replaces whatever @document has. */
void muster_journal_recover_over (MusterJournal *self, MusterRecovery *recovery,
                                  MusterDocument *document);
/* The same for a workspace, as muster_workspace_restore() does it. */
gboolean muster_journal_recover_workspace (MusterJournal *self, MusterRecovery *recovery,
                                           MusterWorkspace *workspace, GString *failures,
                                           GError **error);

G_END_DECLS
