/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-document.h"

G_BEGIN_DECLS

/* One entry of a file plan: how it is carried out, taken back, and written for the journal. */

typedef enum {
  MUSTER_FILE_CREATE,
  MUSTER_FILE_MOVE,
  MUSTER_FILE_DELETE,
  MUSTER_FILE_COPY,
  MUSTER_FILE_MAKE_FOLDER,
  MUSTER_FILE_RELINK,
} MusterFileOperationKind;

typedef enum {
  MUSTER_DELETE_TO_TRASH,
  MUSTER_DELETE_FOR_GOOD,
} MusterDeletion;

typedef struct {
  MusterFileOperationKind kind;
  char *path;
  char *destination;        /* of a move or a copy */
  MusterDocument *document; /* that is created */
  char *link,
    *former_link; /* what a symbolic link is to hold, and what it held; NULL for no link */
  gboolean is_done;
} MusterFileOperation;

/* It copies what it is given, and ignores what its kind does not need. */
MusterFileOperation *muster_file_operation_new (MusterFileOperationKind kind, const char *path,
                                                const char *destination, MusterDocument *document);
MusterFileOperation *muster_file_operation_new_relink (const char *path, const char *former_link,
                                                       const char *link);
/* Returns: (transfer full): the operation that takes back @self, which is done and is no deletion.
 */
MusterFileOperation *muster_file_operation_new_opposite (const MusterFileOperation *self);
MusterFileOperation *muster_file_operation_ref (MusterFileOperation *self);
void muster_file_operation_unref (MusterFileOperation *self);

/* Returns: (transfer none) (nullable): where it puts something new. */
const char *muster_file_operation_get_target (const MusterFileOperation *self);
gboolean muster_file_operation_carry_out (MusterFileOperation *self, MusterDeletion deletion,
                                          GError **error);
/* Whether the disk is as it leaves it. */
gboolean muster_file_operation_looks_done (const MusterFileOperation *self);

/* Returns: (transfer full): a key file with a group for each of @operations; empty for none. */
char *muster_file_operations_serialize (const GPtrArray *operations);
/* Returns: (transfer full): of MusterFileOperation. Fails on a damaged text or a newer version. */
GPtrArray *muster_file_operations_parse (const char *text, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterFileOperation, muster_file_operation_unref)

G_END_DECLS
