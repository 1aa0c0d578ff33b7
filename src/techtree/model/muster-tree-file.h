/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-model.h"
#include "muster-references.h"
#include "muster-tree-scope.h"

G_BEGIN_DECLS

/* One XML file of a tech tree, in its place there.
 *
 * Property: "name", read-only.
 * Signal "names-changed": an edit has changed which units, upgrades or other names it mentions.
 * Signal "paths-changed": the same for the files that it names. */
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
  const char *path;       /* as the tree reaches it, once it is saved */
  MusterTreeScope *scope; /* the file takes no reference */
  /* Nullable: why it cannot be read. Its document is then an empty one, which may be written. */
  const char *failure;
  /* Of a particle file. Its paths start from that folder, which is given from the file's own; NULL
   * stands for that one. */
  MusterParticleKind particle_kind;
  const char *asset_folder;
} MusterTreePlace;

/* @type is this class or a subclass. Returns: (transfer full) */
MusterTreeFile *muster_tree_file_new (GType type, MusterDocument *document,
                                      const MusterFormat *format, MusterTreePlace place);
/* For a file that leaves its tree while someone may still hold it. */
void muster_tree_file_detach (MusterTreeFile *self);

/* What these return belongs to the file. */
MusterTreePlace muster_tree_file_get_place (MusterTreeFile *self);
MusterTreeFileKind muster_tree_file_get_kind (MusterTreeFile *self);
/* Whether the engine finds it by its place in the tree, and not by being named. */
gboolean muster_tree_file_has_own_place (MusterTreeFile *self);
/* The file's name without its suffix, which is how other files call it. */
const char *muster_tree_file_get_name (MusterTreeFile *self);
const char *muster_tree_file_get_path (MusterTreeFile *self);
const char *muster_tree_file_get_folder (MusterTreeFile *self);
/* NULL for a file that could be read. */
const char *muster_tree_file_get_failure (MusterTreeFile *self);
/* Whether its text is edited, or it is yet to be made or moved. */
gboolean muster_tree_file_is_unsaved (MusterTreeFile *self);
/* NULL once it is detached. */
MusterTreeScope *muster_tree_file_get_scope (MusterTreeFile *self);
MusterDocument *muster_tree_file_get_document (MusterTreeFile *self);
/* NULL while the text is broken, and if @self is NULL. */
const MusterNode *muster_tree_file_get_root (MusterTreeFile *self);
/* While the text is broken, those of the last good text, so that the other files' problems stay. */
const MusterReferences *muster_tree_file_get_references (MusterTreeFile *self);

MusterAssetBase muster_tree_file_get_asset_base (MusterTreeFile *self);
/* Returns: (transfer full) (nullable): where the file that the value at @key names is on disk. */
char *muster_tree_file_dup_asset (MusterTreeFile *self, const MusterNode *node, const char *key);
/* Returns: (transfer full) (nullable): where on disk the icon of a unit, an upgrade or a resource
 * is. @self is nullable. */
char *muster_tree_file_dup_icon (MusterTreeFile *self);
/* Returns: (transfer full) (nullable): the names of the <@item> in the root's <@list>; NULL if
 * there is no root. @self is nullable. */
GStrv muster_tree_file_list_declared (MusterTreeFile *self, const char *list, const char *item);

G_END_DECLS
