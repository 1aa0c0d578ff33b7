/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-undoable.h"

G_BEGIN_DECLS

/* A MusterHistory holds the undo steps of one document, or of several. A step may span files.
 *
 * Signal "changed": a step was made, undone or redone. */
#define MUSTER_TYPE_HISTORY (muster_history_get_type ())
G_DECLARE_FINAL_TYPE (MusterHistory, muster_history, MUSTER, HISTORY, GObject)

MusterHistory *muster_history_new (void);

/* Merges the two histories permanently, keeping the steps of both. Trees that share a file do
 * so. */
void muster_history_join (MusterHistory *history, MusterHistory *other);
gboolean muster_history_is_joined (MusterHistory *history, MusterHistory *other);

/* Everything applied until the matching end is one step. Calls nest. Consecutive steps with the
 * same @merge_key (nullable) become one, as for typing in a field. */
void muster_history_begin (MusterHistory *history, gconstpointer merge_key);
void muster_history_end (MusterHistory *history);
/* Ends the outermost step and undoes all of it. The steps that could be redone are kept. */
void muster_history_abort (MusterHistory *history);
/* Works like muster_history_abort(), but first keeps each changed document's text as its draft,
 * which the journal writes. This is for text that is typed and not yet confirmed. */
void muster_history_abort_to_drafts (MusterHistory *history);
/* Clears all drafts. Any new step, undo or redo clears them too. */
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
/* Forgets all steps without undoing any. */
void muster_history_clear (MusterHistory *history);
/* Forgets each step that changed several subjects, and the steps that undo or redo could reach
 * only through it. Once some of its subjects are closed, such a step could be undone only in
 * part. */
void muster_history_drop_wide_steps (MusterHistory *history);

/* The functions below are for implementations of MusterUndoable. */

/* Adds a change to the open step. Takes ownership of @data, which the subject's swap() gets to
 * undo the change. @before (nullable) is the subject's text before the change. */
void muster_history_record (MusterHistory *history, MusterUndoable *subject, GBytes *before,
                            gpointer data);
/* Drops the changes of a subject that is being finalized, or that goes to another history. */
void muster_history_forget (MusterHistory *history, MusterUndoable *subject);

G_END_DECLS
