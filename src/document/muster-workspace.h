/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-file-view.h"

G_BEGIN_DECLS

/* The unsaved work on the folders of a tree: what is created, replaced, moved and deleted. It is a
 * state that lies over the disk, and not a list of operations. Each change is part of an undo step,
 * and only a MusterSave brings it to the disk.
 *
 * Signal "changed": its view may be another. It comes after the undo step has ended.
 * Signal "text-changed": one of the documents that it creates has another text or draft. */
#define MUSTER_TYPE_WORKSPACE (muster_workspace_get_type ())
G_DECLARE_FINAL_TYPE (MusterWorkspace, muster_workspace, MUSTER, WORKSPACE, GObject)

MusterWorkspace *muster_workspace_new (const char *folder, MusterHistory *history);
const char *muster_workspace_get_folder (MusterWorkspace *self);
MusterHistory *muster_workspace_get_history (MusterWorkspace *self);
/* Returns: (transfer none): the same for as long as @self lives. */
const MusterFileView *muster_workspace_get_view (MusterWorkspace *self);
gboolean muster_workspace_is_empty (MusterWorkspace *self);
/* Returns: (transfer full): of MusterFileChange. */
GPtrArray *muster_workspace_list_changes (MusterWorkspace *self);

/* These fail, and change nothing, if what they need is absent or what they would make is there.
 * They make the folders on the way. */

/* @document has no file yet, and is written as it is at the time of the save. */
gboolean muster_workspace_create (MusterWorkspace *self, const char *path, MusterDocument *document,
                                  GError **error);
/* @source is a file on disk, whose bytes are taken at once. */
gboolean muster_workspace_copy (MusterWorkspace *self, const char *source, const char *path,
                                GError **error);
/* This one may also replace a file, but not one that is open as a document. */
gboolean muster_workspace_write (MusterWorkspace *self, const char *path, GBytes *contents,
                                 GError **error);
gboolean muster_workspace_make_folder (MusterWorkspace *self, const char *path, GError **error);
/* Makes a symbolic link that holds @link, or changes the one at @path. */
gboolean muster_workspace_link (MusterWorkspace *self, const char *path, const char *link,
                                GError **error);
/* Neither follows a link at @path. A folder goes with all that is in it. */
gboolean muster_workspace_move (MusterWorkspace *self, const char *path, const char *destination,
                                GError **error);
gboolean muster_workspace_delete (MusterWorkspace *self, const char *path, GError **error);

/* Takes back the change at @position in their list. Fails if another change builds on it. */
gboolean muster_workspace_revert (MusterWorkspace *self, guint position, GError **error);
/* Takes back all changes in the real @folder. */
void muster_workspace_revert_below (MusterWorkspace *self, const char *folder);
/* Makes @changes, which were listed by another workspace or an earlier run, as one undo step. The
 * path of each that cannot be made any more is added as a line to @failures (nullable). */
void muster_workspace_apply (MusterWorkspace *self, const GPtrArray *changes, GString *failures);
/* Drops all changes, and with them the history. */
void muster_workspace_discard (MusterWorkspace *self);

/* Returns: (transfer none) (nullable): the document of a new file at @path. A file that was added
 * as bytes becomes one, so that edits do not go to the place where the bytes are kept. */
MusterDocument *muster_workspace_ensure_document (MusterWorkspace *self, const char *path);

/* For the journal: where to keep bytes, from the first change on, and that they are to outlive
 * @self. */
void muster_workspace_keep_files_in (MusterWorkspace *self, const char *folder);
void muster_workspace_release_files (MusterWorkspace *self);
/* For MusterSave: the disk is now as the view. A deletion cannot be undone any more, so it ends the
 * history. Nobody hears of it before the second call, when all workspaces of the save agree again.
 */
void muster_workspace_mark_saved (MusterWorkspace *self);
void muster_workspace_announce (MusterWorkspace *self);

G_END_DECLS
