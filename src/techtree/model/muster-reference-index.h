/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-faction.h"
#include "muster-tech-graph.h"

G_BEGIN_DECLS

/* Every mention of a name or a file in a whole tree, to be looked up by what it names. It is built
 * when it is first asked. Several threads may ask at once, while nobody edits. */
typedef struct _MusterReferenceIndex MusterReferenceIndex;

/* It is valid until its file is edited. */
typedef struct {
  MusterTreeFile *file;
  const MusterReference *reference;
} MusterMention;

/* @files, of MusterTreeFile, stays the caller's and must outlive the index. */
MusterReferenceIndex *muster_reference_index_new (const GPtrArray *files);
void muster_reference_index_free (MusterReferenceIndex *self);
/* Builds the table of names now, on all processors, rather than when the first thread asks. */
void muster_reference_index_prepare (MusterReferenceIndex *self);
/* For when the files, or the names or the paths in one of them, are others. */
void muster_reference_index_forget_names (MusterReferenceIndex *self);
void muster_reference_index_forget_paths (MusterReferenceIndex *self);

/* Both return (transfer full) an array of MusterMention, in the order of the files. */
/* @faction counts only for a role whose reach is a faction. */
GArray *muster_reference_index_find_name (MusterReferenceIndex *self, const MusterFaction *faction,
                                          MusterRole role, const char *name);
/* @path is absolute and canonical. */
GArray *muster_reference_index_find_path (MusterReferenceIndex *self, const char *path);

/* Returns: (transfer none) (nullable): the first file that has this use for a unit or an upgrade.
 */
MusterTreeFile *muster_reference_index_find_user (MusterReferenceIndex *self,
                                                  const MusterFaction *faction, MusterUse use,
                                                  const char *name);
/* Returns: (transfer none): valid until the names are forgotten. */
const MusterTechGraph *muster_reference_index_get_tech_graph (MusterReferenceIndex *self,
                                                              const MusterFaction *faction);

/* Returns: (transfer full) (nullable): the canonical path that a reference to a file names. */
char *muster_mention_dup_path (MusterMention mention);

G_END_DECLS
