/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-tree.h"

G_BEGIN_DECLS

/* These functions find out what a save would do to other tech trees. Trees borrow from each other
 * through symbolic links, linked factions and paths with "..". A file belongs to the tree that its
 * real path is in. */

/* A MusterContact is a file through which a save affects another tree. */
typedef struct {
  char *tree; /* its folder */
  char *path;
  char *real_path;          /* nullable */
  MusterDocument *document; /* nullable */
  char *problem;            /* nullable */
} MusterContact;

/* Returns: (transfer full): an empty array of MusterContact. */
GPtrArray *muster_contacts_new (void);
/* Returns: (transfer none): the new contact. */
MusterContact *muster_contacts_add (GPtrArray *contacts, const char *tree, const char *path,
                                    const char *real_path);

/* Returns: (transfer full) (nullable): the folder of the other tree that the @real path is in. */
char *muster_tree_dup_other_owner (MusterTree *tree, const char *real);
/* Returns: (transfer full): the symbolic links in @tree that lead into another tree. */
GStrv muster_tree_list_links_out (MusterTree *tree);
/* Returns: (transfer full): of MusterContact, each with its real path: the unsaved changes of @tree
 * that are to files of other trees. */
GPtrArray *muster_tree_list_foreign_changes (MusterTree *tree);

/* A MusterSaveImpact describes the effect of a save. Both members are arrays of MusterContact. */
typedef struct {
  GPtrArray *broken; /* the first new problem of each tree that would no longer work */
  GPtrArray *shared; /* the other paths, in any tree, by which an edited file is read */
} MusterSaveImpact;

/* Finds out what saving @trees would do to the trees beside them, and to those of @open (nullable).
 * Each tree that borrows from them is checked as it is, and as it would be. */
MusterSaveImpact muster_save_impact_measure (const GPtrArray *trees, const GPtrArray *open);
void muster_save_impact_clear (MusterSaveImpact *self);
/* Both return (transfer full) a line for each tree, or an empty text. */
char *muster_save_impact_describe_broken (const MusterSaveImpact *self);
char *muster_save_impact_describe_shared (const MusterSaveImpact *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MusterSaveImpact, muster_save_impact_clear)

G_END_DECLS
