/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-edit.h"
#include "muster-file.h"
#include "muster-history.h"

G_BEGIN_DECLS

/* A MusterDocument is a text that is changed by splices, with its selection and its file.
 *
 * Signal "changed" (const MusterEdit *): an edit was applied; see muster_edit_map().
 * Signal "selection-changed".
 * Signal "draft-changed".
 * Signal "file-changed": the path, the saved text or the disk state has changed. */
#define MUSTER_TYPE_DOCUMENT (muster_document_get_type ())
G_DECLARE_FINAL_TYPE (MusterDocument, muster_document, MUSTER, DOCUMENT, GObject)

typedef enum {
  MUSTER_DISK_IN_STEP,
  MUSTER_DISK_CHANGED, /* another program wrote the file while we had unsaved edits */
  MUSTER_DISK_GONE,    /* another program deleted or moved it, or made it unreadable */
} MusterDiskState;

/* Makes a document with no file. It counts as modified once it differs from @text. */
MusterDocument *muster_document_new (const char *text);
/* Makes an empty document whose file at @path is created by the first save. */
MusterDocument *muster_document_new_for_path (const char *path);
/* Makes a document with no file, whose text will be written in @encoding. */
MusterDocument *muster_document_new_encoded (const char *text, MusterEncoding encoding);
/* Returns: (transfer full) */
MusterDocument *muster_document_load (const char *path, GError **error);
/* Makes a document with no file, by decoding @bytes as if they were a file's contents. */
MusterDocument *muster_document_new_from_bytes (GBytes *bytes, GError **error);
/* Returns: (transfer full): a copy of @self with no file, and with @edit (nullable) applied. */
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
/* Moves the document to @history. Its earlier steps can no longer be undone, unless the two
 * histories are joined. */
void muster_document_set_history (MusterDocument *self, MusterHistory *history);

/* Returns an empty batch that escapes values to fit this document's encoding. */
MusterEdit *muster_document_new_edit (MusterDocument *self);
/* Makes the change, as an undo step or as part of the one that is open. */
void muster_document_apply (MusterDocument *self, MusterEdit *edit);
/* Changes the text to @text, by applying only the differences with muster_document_apply(). */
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
/* Returns: (transfer none): the text as it was last read or saved. Its data is NUL-terminated. */
GBytes *muster_document_get_saved_text (MusterDocument *self);
gboolean muster_document_is_modified (MusterDocument *self);
MusterDiskState muster_document_get_disk_state (MusterDocument *self);

/* Checks whether the file has changed. If so, an unmodified document reloads, as an undo step,
 * and a modified one goes to MUSTER_DISK_CHANGED until muster_document_resolve_conflict(). */
void muster_document_check_disk (MusterDocument *self);
/* Calls muster_document_check_disk() only if the file's size, times or identity have changed
 * since it was read. Returns whether they have. */
gboolean muster_document_check_stamp (MusterDocument *self);
/* Returns: (nullable): its path with every link resolved. */
const char *muster_document_get_target (MusterDocument *self);
/* Checks whether the document's path resolves to @real. Unlike muster_document_get_target(),
 * this may be called from any thread. */
gboolean muster_document_is_at (MusterDocument *self, const char *real);
/* Checks whether the file is gone, and the document has no unsaved edits and nothing to redo. */
gboolean muster_document_is_abandoned (MusterDocument *self);
/* Updates the document's path after Muster itself has moved the file to @path. */
void muster_document_follow_move (MusterDocument *self, const char *path);
/* Switches to the path of @twin, a document of the same file, if that path has fewer links. A
 * link may be deleted while the file stays. */
void muster_document_prefer_path_of (MusterDocument *self, MusterDocument *twin);
/* Makes the next save recreate the document's deleted file, with any missing folders. */
void muster_document_revive (MusterDocument *self);
gboolean muster_document_is_revived (MusterDocument *self);
/* Returns: (nullable): the other program's text, during a conflict. */
const char *muster_document_get_disk_text (MusterDocument *self);
/* Ends a conflict. With @take_disk, loads the file's text as an undo step. Otherwise keeps the
 * document's text, so that a save overwrites the file. */
void muster_document_resolve_conflict (MusterDocument *self, gboolean take_disk);

/* Checks, for MusterSave, that the file can be overwritten, and encodes the text.
 * Returns: (transfer full) (nullable): the bytes to write, or NULL with @error set. */
GBytes *muster_document_prepare_save (MusterDocument *self, GError **error);
/* These tell the document that a save has written its text to @path, or has deleted its file. */
void muster_document_mark_saved (MusterDocument *self, const char *path);
void muster_document_mark_deleted (MusterDocument *self);

G_END_DECLS
