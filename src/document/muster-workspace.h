/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-file-view.h"

G_BEGIN_DECLS

/* A MusterWorkspace is the unsaved work on the folders of a tree: what is created, replaced,
 * moved and deleted. It is a state that lies over the disk, and not a list of operations. Each
 * change is part of an undo step, and only a MusterSave writes it to the disk.
 *
 * Signal "changed": the view may have changed. It comes after the undo step has ended.
 * Signal "text-changed": the text or draft of a document that it creates has changed. */
#define MUSTER_TYPE_WORKSPACE (muster_workspace_get_type ())
G_DECLARE_FINAL_TYPE (MusterWorkspace, muster_workspace, MUSTER, WORKSPACE, GObject)

MusterWorkspace *muster_workspace_new (const char *folder, MusterHistory *history);
const char *muster_workspace_get_folder (MusterWorkspace *self);
MusterHistory *muster_workspace_get_history (MusterWorkspace *self);
/* Returns: (transfer none): the view, which stays at one address for as long as @self lives. */
const MusterFileView *muster_workspace_get_view (MusterWorkspace *self);
gboolean muster_workspace_is_empty (MusterWorkspace *self);
/* Returns: (transfer full): of MusterFileChange. */
GPtrArray *muster_workspace_list_changes (MusterWorkspace *self);

/* The operations below fail, and change nothing, if their source is absent or their destination
 * exists. They make any missing parent folders. */

/* @document has no file yet, and is written as it is at the time of the save. */
gboolean muster_workspace_create (MusterWorkspace *self, const char *path, MusterDocument *document,
                                  GError **error);
/* Copies @source, a file on disk. Its bytes are kept at once if the workspace has a journal. */
gboolean muster_workspace_copy (MusterWorkspace *self, const char *source, const char *path,
                                GError **error);
/* Writes @contents to @path. This may also replace a file, but not one that is open as a
 * document. */
gboolean muster_workspace_write (MusterWorkspace *self, const char *path, GBytes *contents,
                                 GError **error);
gboolean muster_workspace_make_folder (MusterWorkspace *self, const char *path, GError **error);
/* Makes a symbolic link that holds @link, or changes the one at @path. */
gboolean muster_workspace_link (MusterWorkspace *self, const char *path, const char *link,
                                GError **error);
/* Neither move nor delete follows a link at @path. A folder is taken with all its contents. */
gboolean muster_workspace_move (MusterWorkspace *self, const char *path, const char *destination,
                                GError **error);
gboolean muster_workspace_delete (MusterWorkspace *self, const char *path, GError **error);

/* Reverts the change at @position in muster_workspace_list_changes(). Fails if another change
 * depends on it. */
gboolean muster_workspace_revert (MusterWorkspace *self, guint position, GError **error);
/* Reverts all changes in @folder, which is a real path. */
void muster_workspace_revert_below (MusterWorkspace *self, const char *folder);
/* Applies @changes, which were listed by another workspace or an earlier run, as one undo step.
 * The path of each that is no longer possible is added as a line to @failures (nullable). */
void muster_workspace_apply (MusterWorkspace *self, const GPtrArray *changes, GString *failures);
/* Drops all changes, and with them the history. */
void muster_workspace_discard (MusterWorkspace *self);

/* Returns: (transfer none) (nullable): the document of a new file at @path. A file that was added
 * as bytes becomes one, so that edits do not go to the place where the bytes are kept. */
MusterDocument *muster_workspace_ensure_document (MusterWorkspace *self, const char *path);

/* These are for the journal. The first sets the folder for kept files, and must come before any
 * change. The second leaves that folder on disk when @self is finalized. */
void muster_workspace_keep_files_in (MusterWorkspace *self, const char *folder);
void muster_workspace_release_files (MusterWorkspace *self);
/* These are for MusterSave. The first records that the disk matches the view. The second emits
 * "changed", and is called once all workspaces of the save are marked. It also clears the
 * history if the save deleted anything, since that cannot be undone. */
void muster_workspace_mark_saved (MusterWorkspace *self);
void muster_workspace_announce (MusterWorkspace *self);

G_END_DECLS
