/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-document.h"

G_BEGIN_DECLS

/* One thing that a MusterFilePlan does to the disk, and its form in the journal. */

typedef enum {
  MUSTER_FILE_CREATE,
  MUSTER_FILE_MOVE,
  MUSTER_FILE_DELETE,
} MusterFileOperationKind;

typedef struct {
  MusterFileOperationKind kind;
  char *path;
  char *destination;        /* of a move; else NULL */
  MusterDocument *document; /* of a creation; else NULL */
  gboolean is_done;
} MusterFileOperation;

MusterFileOperation *muster_file_operation_new (MusterFileOperationKind kind, const char *path,
                                                const char *destination, MusterDocument *document);
MusterFileOperation *muster_file_operation_ref (MusterFileOperation *self);
void muster_file_operation_unref (MusterFileOperation *self);

gboolean muster_file_operation_carry_out (MusterFileOperation *self, GError **error);
/* Whether the disk already shows its result. */
gboolean muster_file_operation_looks_done (const MusterFileOperation *self);

/* Returns: (transfer full): a key file with a group for each of @operations; empty for none. */
char *muster_file_operations_serialize (const GPtrArray *operations);
/* Returns: (transfer full): of MusterFileOperation. Fails on a damaged text or a newer version. */
GPtrArray *muster_file_operations_parse (const char *text, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterFileOperation, muster_file_operation_unref)

G_END_DECLS
