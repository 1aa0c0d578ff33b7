/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-document.h"
#include "muster-recovery.h"

G_BEGIN_DECLS

/* Keeps the unsaved text of documents in a folder, so that it outlives a kill or a logout.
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
/* Returns once the folder is up to date. */
void muster_journal_flush (MusterJournal *self);
/* Flushes and stops watching, so that the entries stay when their documents go, as at a logout.
 * Finalizing the journal does the same. */
void muster_journal_close (MusterJournal *self);

/* Returns: (transfer full): of MusterRecovery: the entries of instances that no longer run, the
 * oldest first. Those of a newer version, and those damaged beyond use, are left out and left
 * alone. */
GPtrArray *muster_journal_list_recoveries (MusterJournal *self);

/* Gives @document the recovered edits, as an undo step, and has the journal watch it. The old entry
 * goes only once the new one is written. Unsaved edits that @document has already are kept. Where
 * the two cannot be merged, this fails and changes nothing. */
gboolean muster_journal_recover (MusterJournal *self, MusterRecovery *recovery,
                                 MusterDocument *document);
/* The same, but the recovered text replaces whatever @document has. */
void muster_journal_recover_over (MusterJournal *self, MusterRecovery *recovery,
                                  MusterDocument *document);

G_END_DECLS
