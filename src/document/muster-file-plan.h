/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-journal.h"

G_BEGIN_DECLS

/* The files that are to be created, moved and deleted at the next save. Each operation is part of
 * an undo step, and nothing reaches the disk before muster_file_plan_carry_out(). Until then, the
 * plan tells what the folders will look like. All paths are absolute.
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

/* Takes back the operation at @position alone, as an undo step. Fails if a later one builds on it.
 */
gboolean muster_file_plan_withdraw (MusterFilePlan *self, guint position, GError **error);

gboolean muster_file_plan_is_empty (MusterFilePlan *self);
/* Whether it moves or deletes anything. Other files may then be right only together with it. */
gboolean muster_file_plan_takes_away (MusterFilePlan *self);
/* Returns: (transfer full): a line for each operation. */
GStrv muster_file_plan_describe (MusterFilePlan *self);

/* Returns: (transfer full) (nullable): where that which will be at @path is on disk now. NULL if
 * the plan takes it away or creates it. */
char *muster_file_plan_locate (MusterFilePlan *self, const char *path);
/* Returns: (transfer none) (nullable): the document that the plan creates at @path. */
MusterDocument *muster_file_plan_find_created (MusterFilePlan *self, const char *path);
gboolean muster_file_plan_will_exist (MusterFilePlan *self, const char *path);
/* Returns: (transfer full): the sorted names of the folders that will be in @folder. */
GStrv muster_file_plan_list_folders (MusterFilePlan *self, const char *folder);

/* Save the edited documents first, as they are still at their old places. After each operation
 * @journal (nullable) has those that are left, so that the next start can finish a save that was
 * cut short. A deletion cannot be undone any more, so it clears the history. */
gboolean muster_file_plan_carry_out (MusterFilePlan *self, MusterJournal *journal, GError **error);
/* Drops all operations, and with them the history. */
void muster_file_plan_discard (MusterFilePlan *self);

/* Returns: (transfer none): the plan as a text, for the journal to watch. It is unmodified while
 * the plan is empty. */
MusterDocument *muster_file_plan_get_record (MusterFilePlan *self);
/* Adds the operations of a recovered record, as one undo step. On failure nothing changes. */
gboolean muster_file_plan_restore (MusterFilePlan *self, const char *record, GError **error);

G_END_DECLS
