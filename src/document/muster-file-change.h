/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-document.h"

G_BEGIN_DECLS

/* A MusterFileChange is one difference between a workspace and the disk. */

typedef enum {
  MUSTER_FILE_CREATE, /* from a document */
  MUSTER_FILE_COPY,   /* from bytes */
  MUSTER_FILE_MAKE_FOLDER,
  MUSTER_FILE_RELINK, /* a symbolic link is made, changed or removed */
  MUSTER_FILE_REPLACE,
  MUSTER_FILE_MOVE,
  MUSTER_FILE_DELETE,
  MUSTER_N_FILE_CHANGE_KINDS
} MusterFileChangeKind;

/* Recovery files and the JSON of muster-cli name the kinds by these, so none may change. */
extern const char *const muster_file_change_ids[MUSTER_N_FILE_CHANGE_KINDS];

/* Members that do not apply to the change's kind are NULL. */
typedef struct {
  MusterFileChangeKind kind;
  char *path;    /* the real path after the save, or the one that a deleted file would have had */
  char *on_disk; /* the real path now of what is moved, deleted or replaced */
  MusterDocument *document;
  char *bytes_path, *former_bytes_path; /* files with the new contents, and with those replaced */
  char *link, *former_link;

  /* These two paths are for display, and keep the links through which the user reaches them. */
  char *shown_path;
  char *shown_source; /* of a move or a copy; NULL for bytes that Muster has made */
  gboolean is_in_new_folder;
} MusterFileChange;

/* Returns: (transfer full): an empty array that frees its changes. */
GPtrArray *muster_file_changes_new (void);
/* Returns: (transfer none): a new change at the end of @changes. */
MusterFileChange *muster_file_changes_add (GPtrArray *changes, MusterFileChangeKind kind);
/* For sorting a GPtrArray of changes by path, so that a folder comes before what is in it. */
int muster_file_change_compare (gconstpointer a, gconstpointer b);
/* Checks whether the change puts something at its path, rather than only removing something. */
gboolean muster_file_change_adds (const MusterFileChange *self);
/* Returns: (transfer full): a line for the user, with paths as seen from @folder. */
char *muster_file_change_describe (const MusterFileChange *self, const char *folder);

G_END_DECLS
