/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-tree.h"

G_BEGIN_DECLS

/* These functions walk the assets of a unit, an upgrade, a faction or a resource: the files that it
 * names, and those that its particle files name. A path in a particle file starts from the folder
 * of whatever uses that file, so it can name a different asset for each user. */

/* A MusterAssetUse is one mention of an asset. It is valid only during the callback. */
typedef struct {
  MusterTreeFile *owner;
  MusterDocument *document;  /* contains the mention: the owner's, or a particle file's */
  const char *document_path; /* once the tree is saved */
  const MusterReference *reference;
  MusterAssetBase base;        /* what the mention is resolved with */
  const char *path;            /* what it names; canonical */
  gboolean is_in_child_system; /* so the base's folder is the document's, and not the owner's */
} MusterAssetUse;

typedef void (*MusterAssetUseFunc) (const MusterAssetUse *use, gpointer data);
/* Returns: (transfer none) (nullable): the particle file at @path. */
typedef MusterDocument *(*MusterParticleReadFunc) (const char *path, gpointer data);

typedef enum {
  MUSTER_FOR_OWN_ENGINE,
  MUSTER_FOR_ALL_ENGINES,
} MusterEngineBreadth;

/* Calls @func for each asset that @owner names, even in blocks that are switched off. Any thread
 * may call this, as long as nobody edits the tree. */
void muster_tree_file_walk_assets (MusterTreeFile *owner, MusterEngineBreadth breadth,
                                   MusterAssetUseFunc func, gpointer data);
/* Does the same for the tree's own engine, for a caller that keeps the particle files that it has
 * read. */
void muster_tree_file_walk_assets_reading (MusterTreeFile *owner, MusterParticleReadFunc read,
                                           MusterAssetUseFunc func, gpointer data);
/* Walks the assets of every file of @tree, except particle files and plain texts. */
void muster_tree_walk_assets (MusterTree *tree, MusterEngineBreadth breadth,
                              MusterAssetUseFunc func, gpointer data);

/* Returns: (transfer full): the canonical paths of the textures that a model finds; empty for any
 * other file. */
GStrv muster_asset_use_list_textures (const MusterAssetUse *self);

/* Whether the file that @reference names is a child system, whose paths start from its own folder.
 */
gboolean muster_reference_names_child_system (const MusterReference *reference);

G_END_DECLS
