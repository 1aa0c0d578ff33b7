/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-tree.h"

G_BEGIN_DECLS

typedef enum {
  MUSTER_TREE_FILE_TECH,
  MUSTER_TREE_FILE_RESOURCE,
  MUSTER_TREE_FILE_FACTION,
  MUSTER_TREE_FILE_UPGRADE,
  MUSTER_TREE_FILE_UNIT, /* one that cannot be read */
} MusterTreeFileKind;

/* A file of the tree that Muster reads but does not edit. */
typedef struct {
  MusterTreeFileKind kind;
  char *path;
  const MusterFaction *faction; /* nullable */
  MusterDocument *document;     /* NULL if it cannot be read */
  char *failure;                /* why not; or, with a document, the linked tree that is absent */
} MusterTreeFile;

/* What is known of the assets, for as long as one check lasts. */
typedef struct _MusterAssetFindings MusterAssetFindings;

struct _MusterTree {
  GObject parent_instance;

  char *folder;
  gboolean is_located; /* the folder is a tree's or a faction's, and not just where files lie */
  gboolean has_factions_folder;
  gboolean skip_assets;
  MusterHistory *history;
  MusterStore *store; /* nullable */

  GPtrArray *factions;
  GPtrArray *files; /* of MusterTreeFile */
  GHashTable *files_by_path;
  const MusterNode *tech_root; /* nullable */
  GStrv resource_names;

  MusterEngine choice, detected;
  char *reason;
  MusterAssetFindings *findings;    /* while many units are checked together */
  const MusterTreeOptions *options; /* while it is being opened */
};

MusterFaction *muster_tree_ensure_faction (MusterTree *self, const char *name, const char *folder);
/* Takes over the history of @document. Returns: (transfer none) */
MusterUnit *muster_tree_add_unit (MusterTree *self, MusterFaction *faction, const char *name,
                                  const char *path, MusterDocument *document);
/* Reads the folders. Units that are known stay as they are; @known (nullable) is not read again. */
void muster_tree_scan (MusterTree *self, MusterDocument *known);
void muster_tree_file_free (MusterTreeFile *self);
void muster_tree_detect_engine (MusterTree *self);
/* The root element of the file called after @folder, as the engines name them. */
const MusterNode *muster_tree_find_root (MusterTree *self, const char *folder);
char *muster_tree_dup_file_in (const char *folder);

/* The first unit that has this use for the unit or upgrade @name, or NULL. */
MusterUnit *muster_faction_find_user (MusterFaction *self, MusterUse use, const char *name);
/* For a unit whose uses of others have changed. */
void muster_faction_forget_uses (MusterFaction *self);

MusterUnit *muster_unit_new (MusterTree *tree, MusterFaction *faction, const char *name,
                             const char *path, MusterDocument *document);
/* Returns: (transfer none): a line "use:name" for each reference to a unit or an upgrade. */
const char *muster_unit_get_uses (MusterUnit *self);
/* For a tree that goes while someone still holds the unit. */
void muster_unit_detach (MusterUnit *self);
/* For when the engine is another. */
void muster_unit_forget_uses (MusterUnit *self);
/* Forgets every unit's problems. */
void muster_tree_invalidate (MusterTree *self);
/* Works out what checks share, so that their threads only read it. */
void muster_tree_prepare_checks (MusterTree *self);

G_END_DECLS
