/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-file-operation.h"
#include "muster-journal.h"

G_BEGIN_DECLS

/* The files that are to be created, copied, moved and deleted at the next save. Each operation is
 * part of an undo step, and nothing reaches the disk before muster_file_plan_carry_out(). Until
 * then, the plan tells what the folders will look like. All paths are absolute.
 *
 * Signal "changed": the operations are others. It comes after the undo step has ended.
 * Signal "moved" (const char *path, const char *destination): a move has been carried out. */
#define MUSTER_TYPE_FILE_PLAN (muster_file_plan_get_type ())
G_DECLARE_FINAL_TYPE (MusterFilePlan, muster_file_plan, MUSTER, FILE_PLAN, GObject)

/* The name, in the plan's folder, under which the journal knows a plan. No such file is written. */
#define MUSTER_FILE_PLAN_NAME ".muster-plan"

MusterFilePlan *muster_file_plan_new (const char *folder, MusterHistory *history);
/* Only while the plan has never had an operation. */
void muster_file_plan_set_history (MusterFilePlan *self, MusterHistory *history);

/* These fail, and change nothing, if what they need is absent or what they would make is there.
 * @document has no file yet, and is written as it is at the time of the save. */
gboolean muster_file_plan_create (MusterFilePlan *self, const char *path, MusterDocument *document,
                                  GError **error);
gboolean muster_file_plan_move (MusterFilePlan *self, const char *path, const char *destination,
                                GError **error);
gboolean muster_file_plan_delete (MusterFilePlan *self, const char *path, GError **error);

/* A copy consists of real files, whatever links there are at or below @path. */
gboolean muster_file_plan_copy (MusterFilePlan *self, const char *path, const char *destination,
                                GError **error);
/* Other operations make the folders that they need, but only this one takes its folder away again
 * on an undo. */
gboolean muster_file_plan_make_folder (MusterFilePlan *self, const char *path, GError **error);
/* @path will be a symbolic link by then. With a NULL @link it is removed, which loses no contents
 * and so can be undone even after a save. */
gboolean muster_file_plan_relink (MusterFilePlan *self, const char *path, const char *link,
                                  GError **error);
/* Takes back the operation at @position alone, as an undo step. Fails if a later one builds on it.
 */
gboolean muster_file_plan_withdraw (MusterFilePlan *self, guint position, GError **error);

gboolean muster_file_plan_is_empty (MusterFilePlan *self);
/* If so, the edited files may be right only together with it and with each other. */
gboolean muster_file_plan_is_more_than_new_files (MusterFilePlan *self);
/* Returns: (transfer none): of MusterFileOperation, for reading. */
const GPtrArray *muster_file_plan_get_operations (MusterFilePlan *self);
/* Returns: (transfer full): a line for each operation. */
GStrv muster_file_plan_describe (MusterFilePlan *self);

/* Returns: (transfer full) (nullable): where that which will be at @path is on disk now. NULL if
 * the plan takes it away or creates it. */
char *muster_file_plan_locate (MusterFilePlan *self, const char *path);
/* Returns: (transfer none) (nullable): the document that the plan creates at @path. */
MusterDocument *muster_file_plan_find_created (MusterFilePlan *self, const char *path);
gboolean muster_file_plan_will_exist (MusterFilePlan *self, const char *path);
gboolean muster_file_plan_will_be_folder (MusterFilePlan *self, const char *path);
/* Both return (transfer full) (nullable) where something will be; NULL if the plan deletes it.
 * @path is where it is now. */
char *muster_file_plan_follow (MusterFilePlan *self, const char *path);
char *muster_file_plan_follow_document (MusterFilePlan *self, MusterDocument *document);
/* Returns: (transfer full) (nullable): what the symbolic link at @path will hold. */
char *muster_file_plan_read_link (MusterFilePlan *self, const char *path);
/* Both return (transfer full) the sorted names that will be in @folder: all, or those of folders.
 */
GStrv muster_file_plan_list (MusterFilePlan *self, const char *folder);
GStrv muster_file_plan_list_folders (MusterFilePlan *self, const char *folder);

/* Save the edited documents first, as they are still at their old places. After each operation
 * @journal (nullable) has those that are left, so that the next start can finish a save that was
 * cut short. A deletion cannot be undone any more, so it clears the history. */
gboolean muster_file_plan_carry_out (MusterFilePlan *self, MusterJournal *journal,
                                     MusterDeletion deletion, GError **error);
/* Drops all operations, and with them the history. */
void muster_file_plan_discard (MusterFilePlan *self);

/* Returns: (transfer none): the plan as a text, for the journal to watch. It is unmodified while
 * the plan is empty. */
MusterDocument *muster_file_plan_get_record (MusterFilePlan *self);
/* Adds the operations of a recovered record, as one undo step. On failure nothing changes. */
gboolean muster_file_plan_restore (MusterFilePlan *self, const char *record, GError **error);

G_END_DECLS
