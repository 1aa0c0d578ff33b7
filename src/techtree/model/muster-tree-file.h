/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-model.h"
#include "muster-references.h"
#include "muster-tree-container.h"

G_BEGIN_DECLS

/* A MusterTreeFile is the model of one file of a tech tree, and knows its place in that tree.
 *
 * Property: "name", read-only.
 * Signal "names-changed": an edit has changed which units, upgrades or other names it mentions.
 * Signal "paths-changed": an edit has changed which files it names.
 * Signal "captions-changed": an edit has changed which of its names the game translates. */
#define MUSTER_TYPE_TREE_FILE (muster_tree_file_get_type ())
G_DECLARE_DERIVABLE_TYPE (MusterTreeFile, muster_tree_file, MUSTER, TREE_FILE, MusterModel)

struct _MusterTreeFileClass {
  MusterModelClass parent_class;
};

typedef enum {
  MUSTER_TREE_FILE_UNIT,
  MUSTER_TREE_FILE_UPGRADE,
  MUSTER_TREE_FILE_FACTION,
  MUSTER_TREE_FILE_RESOURCE,
  MUSTER_TREE_FILE_TECH,
  MUSTER_TREE_FILE_PARTICLES,
  MUSTER_TREE_FILE_TEXT, /* no XML, such as a translation */
  MUSTER_N_TREE_FILE_KINDS
} MusterTreeFileKind;

typedef struct {
  MusterTreeFileKind kind;
  const char *path;               /* as the tree reaches it, once it is saved */
  MusterTreeContainer *container; /* the file takes no reference */
  /* Why the file cannot be read, or NULL. An unreadable file has an empty document, which may be
   * edited and saved. */
  const char *failure;
  gboolean is_extra; /* a scan of the tree does not find the file, and is to keep it all the same */
  /* These two are for particle files. @asset_folder is where the file's paths start from, relative
   * to the file's own folder; NULL means the file's own folder. */
  MusterParticleKind particle_kind;
  const char *asset_folder;
} MusterTreePlace;

/* @type is this class or a subclass. Returns: (transfer full) */
MusterTreeFile *muster_tree_file_new (GType type, MusterDocument *document,
                                      const MusterFormat *format, MusterTreePlace place);
/* Clears the file's container. Call it when the file leaves its tree, as others may still hold it.
 */
void muster_tree_file_detach (MusterTreeFile *self);

/* The file owns what these getters return. */
MusterTreePlace muster_tree_file_get_place (MusterTreeFile *self);
MusterTreeFileKind muster_tree_file_get_kind (MusterTreeFile *self);
/* Checks whether the engine finds the file by its place in the tree's folders. That holds for all
 * kinds but particle files and plain texts. */
gboolean muster_tree_file_has_own_place (MusterTreeFile *self);
/* Returns the file's name without its suffix, which is the name that other files refer to. */
const char *muster_tree_file_get_name (MusterTreeFile *self);
const char *muster_tree_file_get_path (MusterTreeFile *self);
const char *muster_tree_file_get_folder (MusterTreeFile *self);
/* Returns why the file could not be read, or NULL if it could. */
const char *muster_tree_file_get_failure (MusterTreeFile *self);
/* Checks whether the file has unsaved edits, or has yet to be created or moved on disk. */
gboolean muster_tree_file_is_unsaved (MusterTreeFile *self);
/* Returns NULL once the file is detached from its tree. */
MusterTreeContainer *muster_tree_file_get_container (MusterTreeFile *self);
MusterDocument *muster_tree_file_get_document (MusterTreeFile *self);
/* Returns NULL while the XML is broken, and if @self is NULL. */
const MusterNode *muster_tree_file_get_root (MusterTreeFile *self);
/* Returns: (nullable): the element with the price and the requirements of a unit or an upgrade.
 * @self is nullable. */
const MusterNode *muster_tree_file_get_price_holder (MusterTreeFile *self);
/* While the XML is broken, this returns the references of the last well-formed text, so that the
 * problems of other files do not change. */
const MusterReferences *muster_tree_file_get_references (MusterTreeFile *self);

MusterAssetBase muster_tree_file_get_asset_base (MusterTreeFile *self);
/* Returns: (transfer full) (nullable): the path on disk of the file named by the value at @key. */
char *muster_tree_file_dup_asset (MusterTreeFile *self, const MusterNode *node, const char *key);
/* Returns: (transfer full) (nullable): the path on disk of the icon of a unit, an upgrade or a
 * resource. @self is nullable. */
char *muster_tree_file_dup_icon (MusterTreeFile *self);
/* Returns: (transfer full) (nullable): the names of the <@item> in the root's <@list>; NULL if
 * there is no root. @self is nullable. */
GStrv muster_tree_file_list_declared (MusterTreeFile *self, const char *list, const char *item);

G_END_DECLS
