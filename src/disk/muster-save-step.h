/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* A MusterSaveStep is one change that a transaction makes to a path on disk. It can be undone.
 *
 * A step has two hidden files: @new_file holds the new contents until they are put in place, and
 * @old_file receives what was at @from. Which of them exist shows how far the step has come, so
 * another process can roll it back. */

typedef enum {
  MUSTER_STEP_REPLACE, /* the file at @from gets new contents, and is never absent meanwhile */
  MUSTER_STEP_ADD,     /* something new is put at @to */
  MUSTER_STEP_MOVE,
  MUSTER_STEP_REMOVE, /* what is at @from is deleted for good */
  MUSTER_STEP_TRASH,  /* @from goes to the trash, which is told that it came from @to */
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

/* These sort a GPtrArray of steps into the order for moving out, and for moving in. */
int muster_save_step_compare_out (gconstpointer a, gconstpointer b);
int muster_save_step_compare_in (gconstpointer a, gconstpointer b);

/* Stores the checksum of the new contents. Call it once they are written. */
gboolean muster_save_step_take_checksum (MusterSaveStep *self, GError **error);

/* Moving out hides what is at @from, or replaces its contents. Moving in puts an added or moved
 * item at @to. All steps move out before any moves in, so two files can swap their names. */
gboolean muster_save_step_move_out (const MusterSaveStep *self, GError **error);
gboolean muster_save_step_move_in (const MusterSaveStep *self, GError **error);

/* The undo functions do nothing if the step has not made that move, and never overwrite what
 * another program has written since. If the old version's path is taken, it goes to
 * @rescue_path. */
gboolean muster_save_step_undo_move_in (const MusterSaveStep *self, GError **error);
gboolean muster_save_step_undo_move_out (const MusterSaveStep *self, const char *rescue_path,
                                         GError **error);

/* Trashes or deletes what the step replaced or removed. Call it once the transaction is
 * committed. */
gboolean muster_save_step_clean_up (const MusterSaveStep *self, MusterDeletion deletion,
                                    GError **error);

G_END_DECLS
