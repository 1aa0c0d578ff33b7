/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-store.h"
#include "muster-tree.h"

G_BEGIN_DECLS

/* This private header has the members of MusterTree, and the functions that its loader fills it
 * with. */

struct _MusterTree {
  GObject parent_instance;

  char *folder;
  MusterTreeLayout layout;
  gboolean skips_assets;
  MusterHistory *history;
  MusterWorkspace *workspace;
  MusterStore *store; /* nullable */

  GPtrArray *factions;
  GPtrArray *files;
  GHashTable *files_by_path;
  MusterTreeFile *tech_file; /* unowned; nullable */
  GStrv resource_names;      /* nullable */
  MusterReferenceIndex *references;
  /* Of MusterTreeFile: files removed from the tree, kept because an undo may bring them back. */
  GPtrArray *set_aside;

  GHashTable
    *editable_trees; /* the folders of other trees whose files the user has agreed to change */

  MusterEngine choice, detected;
  char *reason;
};

MusterTree *muster_tree_new (const char *folder, MusterTreeLayout layout, gboolean skips_assets);
/* Returns: (transfer none): the faction in @folder (nullable), which is added if it is new. */
MusterFaction *muster_tree_ensure_faction (MusterTree *self, const char *name, const char *folder);
/* Adds @file. The problems of the other files are checked again only if @file is a unit. */
void muster_tree_add_file (MusterTree *self, MusterTreeFile *file);
/* Replaces the tree's files with @files, in that order, and removes factions left without files. */
void muster_tree_set_files (MusterTree *self, const GPtrArray *files);
void muster_tree_set_detected_engine (MusterTree *self, MusterEngine engine, const char *reason);

G_END_DECLS
