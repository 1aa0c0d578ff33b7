/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-encoding.h"

G_BEGIN_DECLS

/* A MusterRecovery is one entry of the recovery journal: the unsaved text of a document, or a
 * workspace written as text. Its fields are read-only. */
typedef struct {
  char *path; /* absolute; NULL for a document that had no file */
  char *text; /* UTF-8 */
  MusterEncoding encoding;
  gboolean file_changed; /* the file is no longer the one that the edits were made to */
  char *file_text;       /* nullable: what the file holds now, if it has changed and is not gone */
  gboolean torn;         /* the entry is damaged, and @text is what could be saved of it */

  /*< private >*/
  GKeyFile *header;
  char *entry_path;
  gint64 written; /* when, in nanoseconds */
} MusterRecovery;

#define MUSTER_KEPT_SUFFIX ".files"

/* Returns: (transfer full): the bytes of an entry. This version's keys are set in @header, and
 * any other keys in it are written too. */
GBytes *muster_recovery_serialize (GKeyFile *header, const char *path, MusterEncoding encoding,
                                   GBytes *text, GBytes *saved_text);
/* Parses an entry. Fails if it is from a newer version, or so damaged that no text is left. It
 * trusts nothing in @data, and opens no file.
 * Returns: (transfer full) */
MusterRecovery *muster_recovery_parse (const char *data, gsize size, GError **error);
/* Checks whether @text is the saved text to which the edits were made. */
gboolean muster_recovery_is_based_on (const MusterRecovery *self, GBytes *text);
/* Compares the entry with @file_text, which is empty if the file is gone, and sets file_changed.
 * If the entry is torn and the file unchanged, the text's lost end is restored from the file. */
void muster_recovery_compare (MusterRecovery *self, GBytes *file_text);
/* Checks whether the entry is a workspace's. Its path is then MUSTER_WORKSPACE_NAME in the
 * workspace's folder. */
gboolean muster_recovery_is_of_workspace (const MusterRecovery *self);
/* Returns: (transfer full): the folder with the files that the entry at @entry_path refers to. */
char *muster_recovery_dup_kept_folder (const char *entry_path);
/* Both delete the entry and its folder of kept files. */
void muster_recovery_delete_entry (const char *entry_path);
void muster_recovery_discard (MusterRecovery *self);
void muster_recovery_free (MusterRecovery *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterRecovery, muster_recovery_free)

G_END_DECLS
