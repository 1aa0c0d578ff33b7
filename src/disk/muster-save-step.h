/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* One change of a name on disk, as a part of a transaction, and the way back from it.
 *
 * A step has two hidden files: its new contents wait in one, and what it displaces goes to the
 * other. Which of them exist tells how far the step has come, so another process can take it back.
 */

typedef enum {
  MUSTER_STEP_REPLACE, /* the file at @from gets new contents, and is never absent meanwhile */
  MUSTER_STEP_ADD,     /* something new is put at @to */
  MUSTER_STEP_MOVE,
  MUSTER_STEP_REMOVE, /* what is at @from is deleted for good */
  MUSTER_STEP_TRASH,  /* it goes to the trash, which is told that it came from @to */
} MusterStepKind;

typedef enum {
  MUSTER_DELETE_TO_TRASH,
  MUSTER_DELETE_FOR_GOOD,
} MusterDeletion;

typedef struct {
  MusterStepKind kind;
  guint number;
  char *from;     /* nullable: a real path, as it is before the transaction */
  char *to;       /* nullable: a real path, as it is after the transaction */
  char *checksum; /* of the new contents, by which later changes to them are noticed */
  char *new_file, *old_file;
} MusterSaveStep;

MusterSaveStep *muster_save_step_new (MusterStepKind kind, guint number, const char *from,
                                      const char *to);
void muster_save_step_free (MusterSaveStep *self);
/* Returns: (transfer none): the path by which the user knows the step. */
const char *muster_save_step_get_path (const MusterSaveStep *self);

/* For sorting a GPtrArray of steps into the order in which they move out, and in. */
int muster_save_step_compare_out (gconstpointer a, gconstpointer b);
int muster_save_step_compare_in (gconstpointer a, gconstpointer b);

/* Call it once the new contents are written. */
gboolean muster_save_step_take_checksum (MusterSaveStep *self, GError **error);

/* All steps move out before any moves in, so two things can swap their names. */
gboolean muster_save_step_move_out (const MusterSaveStep *self, GError **error);
gboolean muster_save_step_move_in (const MusterSaveStep *self, GError **error);

/* These do nothing for a step that has not come so far, and never overwrite what another program
 * has written since. An old version whose place is taken goes to @rescue_path instead. */
gboolean muster_save_step_undo_move_in (const MusterSaveStep *self, GError **error);
gboolean muster_save_step_undo_move_out (const MusterSaveStep *self, const char *rescue_path,
                                         GError **error);

/* Once the transaction stands, this trashes or deletes what the step has displaced. */
gboolean muster_save_step_clean_up (const MusterSaveStep *self, MusterDeletion deletion,
                                    GError **error);

G_END_DECLS
