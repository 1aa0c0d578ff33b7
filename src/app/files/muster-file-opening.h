/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-tree-loader.h"

G_BEGIN_DECLS

/* A MusterFileOpening reads the file or folder that the user wants to open, and finds out what it
 * is. It needs no window, and any thread may read it. */
typedef struct {
  char *path;
  char *copy_from;         /* nullable: what is first copied to @path */
  char *open_path;         /* nullable: what to open after that, if not @path itself */
  gboolean has_tree;       /* the tree around @path is open already, and is not read again */
  MusterProgress progress; /* owns its cancellable, which is nullable */

  /* muster_file_opening_read() fills in the members below. */
  GString *notes; /* about saves that were cut short */
  MusterDocument *document;
  MusterTree *tree;
  gboolean is_other_file; /* @path is a file of a tree, but not a unit */
  GPtrArray *others;      /* the trees and waypoint files in a folder that is not a tree */
} MusterFileOpening;

gboolean muster_file_opening_read (MusterFileOpening *self, GError **error);
void muster_file_opening_clear (MusterFileOpening *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MusterFileOpening, muster_file_opening_clear)

G_END_DECLS
