/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-document.h"

/* The members of MusterDocument, shared by muster-document.c and muster-document-file.c. */

G_BEGIN_DECLS

/* A text with its encoding: what a file holds. */
typedef struct {
  MusterIndex *index;
  MusterEncoding encoding;
} MusterContents;

struct _MusterDocument {
  GObject parent_instance;

  MusterContents current;
  GBytes *draft; /* nullable */
  GArray *selection;
  MusterHistory *history;

  char *path;
  char *display_name;
  char *target; /* nullable: @path with its links resolved, when the file had @target_stamp */
  MusterStamp target_stamp;
  GBytes *saved_text;
  MusterEncoding saved_encoding;
  gboolean modified;
  gboolean revived; /* its file was gone, and the user wants it back */
  MusterStamp stamp;
  MusterDiskState disk_state;
  MusterContents on_disk; /* during a conflict */
};

MusterDocument *muster_document_new_take (MusterContents contents);
/* Records that @contents is what the file holds. */
void muster_document_set_saved (MusterDocument *self, MusterContents contents);

G_END_DECLS
