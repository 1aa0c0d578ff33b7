/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-undoable.h"

G_BEGIN_DECLS

/* The undo history of one document, or of several whose steps may span files.
 *
 * Signal "changed": a step was made, undone or redone. */
#define MUSTER_TYPE_HISTORY (muster_history_get_type ())
G_DECLARE_FINAL_TYPE (MusterHistory, muster_history, MUSTER, HISTORY, GObject)

MusterHistory *muster_history_new (void);

/* Makes the two one history for good, with the steps of both. Trees that share a file need that. */
void muster_history_join (MusterHistory *history, MusterHistory *other);
gboolean muster_history_is_joined (MusterHistory *history, MusterHistory *other);

/* Everything applied until the matching end is one step. Calls nest. Consecutive steps with the
 * same @merge_key (nullable) become one, as for typing in a field. */
void muster_history_begin (MusterHistory *history, gconstpointer merge_key);
void muster_history_end (MusterHistory *history);
/* Ends the outermost step by taking back all of it. What could be redone before still can. */
void muster_history_abort (MusterHistory *history);
/* Takes the step back too, but leaves what it would have made of each document as that document's
 * draft, which the journal keeps. This is for text that is typed and not yet confirmed. */
void muster_history_abort_to_drafts (MusterHistory *history);
/* Any other change drops them too. */
void muster_history_drop_drafts (MusterHistory *history);
/* Keeps the next step from merging with the last. */
void muster_history_seal (MusterHistory *history);

gboolean muster_history_can_undo (MusterHistory *history);
gboolean muster_history_can_redo (MusterHistory *history);
gboolean muster_history_can_undo_in (MusterHistory *history, MusterUndoable *subject);
gboolean muster_history_can_redo_in (MusterHistory *history, MusterUndoable *subject);
/* Both return (transfer none) (nullable) a document that changed: @preferred, if that one did. */
gpointer muster_history_undo (MusterHistory *history, gpointer preferred);
gpointer muster_history_redo (MusterHistory *history, gpointer preferred);
/* Forgets all steps, and takes none back. */
void muster_history_clear (MusterHistory *history);
/* Forgets each step that changed several things, and all steps beyond it. Such a step could be
 * taken back only in part once some of those things are closed. */
void muster_history_drop_wide_steps (MusterHistory *history);

/* For those who implement MusterUndoable. */

/* Adds to the open step. Takes @data, which leads back. @before (nullable) is the text before it.
 */
void muster_history_record (MusterHistory *history, MusterUndoable *subject, GBytes *before,
                            gpointer data);
/* Drops the changes of a subject that is being finalized, or that goes to another history. */
void muster_history_forget (MusterHistory *history, MusterUndoable *subject);

G_END_DECLS
