/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-edit.h"
#include "muster-file.h"
#include "muster-history.h"

G_BEGIN_DECLS

/* A text that can be changed by splices, with its selection and the file that it came from.
 *
 * Signal "changed" (const MusterEdit *): a batch was applied; map offsets through it.
 * Signal "selection-changed".
 * Signal "draft-changed".
 * Signal "file-changed": the path, what is saved there, or the state on disk is another. */
#define MUSTER_TYPE_DOCUMENT (muster_document_get_type ())
G_DECLARE_FINAL_TYPE (MusterDocument, muster_document, MUSTER, DOCUMENT, GObject)

typedef enum {
  MUSTER_DISK_IN_STEP,
  MUSTER_DISK_CHANGED, /* another program wrote the file while we had unsaved edits */
  MUSTER_DISK_GONE,    /* another program deleted or moved it, or made it unreadable */
} MusterDiskState;

/* A document with no file. It counts as modified once it differs from @text. */
MusterDocument *muster_document_new (const char *text);
/* An empty document whose file at @path is made by the first save. */
MusterDocument *muster_document_new_for_path (const char *path);
/* A document with no file, whose text will be written in @encoding. */
MusterDocument *muster_document_new_encoded (const char *text, MusterEncoding encoding);
/* Returns: (transfer full) */
MusterDocument *muster_document_load (const char *path, GError **error);
/* A document with no file, from the bytes that a file would hold. */
MusterDocument *muster_document_new_from_bytes (GBytes *bytes, GError **error);
/* Returns: (transfer full): a document with no file, which is @self with @edit (nullable) made. */
MusterDocument *muster_document_copy_with (MusterDocument *self, const MusterEdit *edit);
/* Returns: (transfer full): the bytes that a save would write. */
GBytes *muster_document_encode (MusterDocument *self, GError **error);

/* Returns: (transfer none): valid until the next change. */
const MusterIndex *muster_document_get_index (MusterDocument *self);
/* Returns: (nullable): NULL also while the text is broken. */
const MusterNode *muster_document_get_root (MusterDocument *self);
MusterEncoding muster_document_get_encoding (MusterDocument *self);
/* Returns: (transfer none) (nullable): the text as it would be if what is being typed were
 * confirmed. */
GBytes *muster_document_get_draft (MusterDocument *self);
MusterHistory *muster_document_get_history (MusterDocument *self);
/* The steps made so far stay behind, and can no longer be undone. */
void muster_document_set_history (MusterDocument *self, MusterHistory *history);

/* An empty batch that escapes values to fit this document's encoding. */
MusterEdit *muster_document_new_edit (MusterDocument *self);
/* Makes the change, as an undo step or as part of the one that is open. */
void muster_document_apply (MusterDocument *self, MusterEdit *edit);
/* The same, by the smallest batch that gives @text. */
void muster_document_set_text (MusterDocument *self, const char *text);

/* Goes back to the saved text, as an undo step. */
void muster_document_revert (MusterDocument *self);

/* The selection is the sorted offsets (guint32) of the selected elements. It follows edits. */
const GArray *muster_document_get_selection (MusterDocument *self);
gboolean muster_document_is_selected (MusterDocument *self, guint32 offset);
/* Returns: (transfer container): the selected elements called @name, or all if that is NULL. */
GPtrArray *muster_document_list_selected (MusterDocument *self, const char *name);
/* Returns: (nullable): the first selected element. */
const MusterNode *muster_document_get_selected (MusterDocument *self);
void muster_document_select_offsets (MusterDocument *self, const GArray *offsets);
void muster_document_toggle_selected (MusterDocument *self, guint32 offset);
/* Selects @node alone, or nothing if it is NULL. */
void muster_document_select (MusterDocument *self, const MusterNode *node);

/* Returns: (nullable): the path as it was given. */
const char *muster_document_get_path (MusterDocument *self);
const char *muster_document_get_display_name (MusterDocument *self);
const MusterStamp *muster_document_get_stamp (MusterDocument *self);
/* The text as it was last read or saved. Its data is NUL-terminated.
 * Returns: (transfer none) */
GBytes *muster_document_get_saved_text (MusterDocument *self);
gboolean muster_document_is_modified (MusterDocument *self);
MusterDiskState muster_document_get_disk_state (MusterDocument *self);

/* Looks at the file. If it changed, an unmodified document reloads, as an undo step, and a
 * modified one goes to MUSTER_DISK_CHANGED until muster_document_resolve_conflict(). */
void muster_document_check_disk (MusterDocument *self);
/* The same, but only if the file's size, times or identity are others than when it was read.
 * Returns whether they are. */
gboolean muster_document_check_stamp (MusterDocument *self);
/* Returns: (nullable): its path with every link resolved. */
const char *muster_document_get_target (MusterDocument *self);
/* Whether that is the @real path. Unlike the call above, any thread may make this one. */
gboolean muster_document_is_at (MusterDocument *self, const char *real);
/* Whether its file is gone, and there are no unsaved or undone edits to keep it for. */
gboolean muster_document_is_abandoned (MusterDocument *self);
/* For a file that Muster itself has moved to @path. */
void muster_document_follow_move (MusterDocument *self, const char *path);
/* Takes the path of @twin, a document of the same file, if that leads there through fewer links. A
 * link may go while the file stays. */
void muster_document_prefer_path_of (MusterDocument *self, MusterDocument *twin);
/* For a file that is gone: has the next save make it anew, with its folders. */
void muster_document_revive (MusterDocument *self);
gboolean muster_document_is_revived (MusterDocument *self);
/* Returns: (nullable): the other program's text, during a conflict. */
const char *muster_document_get_disk_text (MusterDocument *self);
/* Takes the file's text, as an undo step, or else keeps ours so that a save overwrites it. */
void muster_document_resolve_conflict (MusterDocument *self, gboolean take_disk);

/* For MusterSave. Returns: (transfer full) (nullable): the bytes to write, unless something can be
 * known to stop the save. */
GBytes *muster_document_prepare_save (MusterDocument *self, GError **error);
/* These tell it that its text has been written to @path, or that its file has been deleted. */
void muster_document_mark_saved (MusterDocument *self, const char *path);
void muster_document_mark_deleted (MusterDocument *self);

G_END_DECLS
