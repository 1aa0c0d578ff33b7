/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-transaction.h"
#include "muster-tree.h"

G_BEGIN_DECLS

/* A MusterTreeMirror records a tree as it is in the editor, with the trees that it borrows from, so
 * that any thread can write a copy of them for the game. */
typedef struct _MusterTreeMirror MusterTreeMirror;

/* @changes maps a path in the tree to the GBytes that the copy has there, in place of any file. */
MusterTreeMirror *muster_tree_mirror_new (MusterTree *tree, GHashTable *changes, GError **error);
void muster_tree_mirror_free (MusterTreeMirror *self);
/* Gives the copy another name. Its old one becomes a link, for the paths that lead through it. */
void muster_tree_mirror_rename (MusterTreeMirror *self, const char *name);
const char *muster_tree_mirror_get_name (const MusterTreeMirror *self);

typedef enum {
  MUSTER_MIRROR_LINKED, /* the unchanged files are symbolic links */
  MUSTER_MIRROR_COPIED, /* for a game that may see no other folder */
} MusterMirrorFiles;

/* Checks whether any of the originals is in @folder, which resolves to @real_folder. */
gboolean muster_tree_mirror_is_read_from (const MusterTreeMirror *self, const char *folder,
                                          const char *real_folder);
/* Adds a folder for each tree to @folder, which @transaction must have added. */
void muster_tree_mirror_write (const MusterTreeMirror *self, MusterTransaction *transaction,
                               const char *folder, MusterMirrorFiles files);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterTreeMirror, muster_tree_mirror_free)

G_END_DECLS
