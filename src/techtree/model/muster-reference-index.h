/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-faction.h"
#include "muster-tech-graph.h"

G_BEGIN_DECLS

/* A MusterReferenceIndex finds every mention of a given name or file in a whole tree. It is built
 * on first use. Several threads may query it at once, as long as nobody edits the tree. */
typedef struct _MusterReferenceIndex MusterReferenceIndex;

/* A MusterMention is a reference together with its file. It is valid until that file is edited. */
typedef struct {
  MusterTreeFile *file;
  const MusterReference *reference;
} MusterMention;

/* @files, of MusterTreeFile, stays the caller's and must outlive the index. */
MusterReferenceIndex *muster_reference_index_new (const GPtrArray *files);
void muster_reference_index_free (MusterReferenceIndex *self);
/* Builds the table of names now, on all processors, rather than when the first thread asks. */
void muster_reference_index_prepare (MusterReferenceIndex *self);
/* These drop the cached tables. Call them when the set of files changes, or when an edit changes
 * the names or the paths that a file mentions. */
void muster_reference_index_forget_names (MusterReferenceIndex *self);
void muster_reference_index_forget_paths (MusterReferenceIndex *self);

/* Both return (transfer full) an array of MusterMention, in the order of the files. */
/* @faction is ignored unless names of @role belong to a faction, as those of units do. */
GArray *muster_reference_index_find_name (MusterReferenceIndex *self, const MusterFaction *faction,
                                          MusterRole role, const char *name);
/* @path is absolute and canonical. */
GArray *muster_reference_index_find_path (MusterReferenceIndex *self, const char *path);

/* Returns: (transfer none) (nullable): the first file that refers to the unit or upgrade @name with
 * @use, for example to build it. Mentions that the engine does not read are skipped. */
MusterTreeFile *muster_reference_index_find_user (MusterReferenceIndex *self,
                                                  const MusterFaction *faction, MusterUse use,
                                                  const char *name);
/* Returns: (transfer none): the graph, valid until muster_reference_index_forget_names(). */
const MusterTechGraph *muster_reference_index_get_tech_graph (MusterReferenceIndex *self,
                                                              const MusterFaction *faction);

/* Returns: (transfer full) (nullable): the canonical path that a reference to a file names. */
char *muster_mention_dup_path (MusterMention mention);

G_END_DECLS
