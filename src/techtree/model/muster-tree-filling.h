/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-store.h"
#include "muster-tree.h"

G_BEGIN_DECLS

/* The loader fills a MusterTree with these functions. */

MusterTree *muster_tree_new (const char *folder, MusterTreeLayout layout, gboolean skips_assets);
/* Returns: (transfer none): the faction in @folder (nullable), which is added if it is new. */
MusterFaction *muster_tree_ensure_faction (MusterTree *self, const char *name, const char *folder);
/* Adds @file. The problems of the other files are checked again only if @file is a unit. */
void muster_tree_add_file (MusterTree *self, MusterTreeFile *file);
/* Replaces the tree's files with @files, in that order, and removes factions left without files. */
void muster_tree_set_files (MusterTree *self, const GPtrArray *files);
void muster_tree_set_detected_engine (MusterTree *self, MusterEngine engine, const char *reason);
/* Takes ownership of @names, the folders in the tree's "resources". */
void muster_tree_take_resource_names (MusterTree *self, GStrv names);
void muster_tree_set_store (MusterTree *self, MusterStore *store);
/* Returns: (transfer none) (nullable) */
MusterStore *muster_tree_get_store (MusterTree *self);
/* Returns: (transfer none): of MusterTreeFile: the files that were removed from the tree, and are
 * kept because an undo may bring them back. The caller may take some out. */
GPtrArray *muster_tree_get_set_aside (MusterTree *self);

G_END_DECLS
