/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-reference-index.h"
#include "muster-workspace.h"

G_BEGIN_DECLS

/* A tech tree: a set of files, and their factions. Units outside any tree get one too, which merely
 * knows less. Its documents and its workspace share one undo history. muster-tree-loader.h fills
 * it.
 *
 * Signals "file-added" and "file-removed" (MusterTreeFile *).
 * Signal "file-changed" (MusterTreeFile *): its text, its state on disk or its problems may be
 * others. Signal "changed": the files, the factions or the engine may be others. */
#define MUSTER_TYPE_TREE (muster_tree_get_type ())
G_DECLARE_FINAL_TYPE (MusterTree, muster_tree, MUSTER, TREE, GObject)

typedef enum {
  MUSTER_TREE_LOOSE,   /* its folder is only where some units lie */
  MUSTER_TREE_FACTION, /* its folder is that of one faction, outside any tech tree */
  MUSTER_TREE_WHOLE,
} MusterTreeLayout;

/* Returns: (transfer none) (nullable): the tree of @file, a MusterTreeFile; NULL once that has
 * left. */
MusterTree *muster_tree_of (gpointer file);

/* What these return belongs to the tree. */
const char *muster_tree_get_folder (MusterTree *self);
MusterTreeLayout muster_tree_get_layout (MusterTree *self);
MusterHistory *muster_tree_get_history (MusterTree *self);
MusterWorkspace *muster_tree_get_workspace (MusterTree *self);
const MusterFileView *muster_tree_get_view (MusterTree *self);
MusterReferenceIndex *muster_tree_get_references (MusterTree *self);
/* Of MusterFaction, and of MusterTreeFile. */
const GPtrArray *muster_tree_get_factions (MusterTree *self);
const GPtrArray *muster_tree_get_files (MusterTree *self);
/* NULL if it has none at the canonical @path.
 * Returns: (transfer none) */
MusterTreeFile *muster_tree_find_file (MusterTree *self, const char *path);

/* Returns: (transfer none) (nullable): the file of the unit, upgrade or resource that a field of
 * @role names, in @faction (nullable). */
MusterTreeFile *muster_tree_find_named (MusterTree *self, const MusterFaction *faction,
                                        MusterRole role, const char *name);
/* Returns: (transfer none) (nullable) */
MusterTreeFile *muster_tree_get_tech_file (MusterTree *self);
/* Returns: (transfer none) (nullable): the file whose own folder is the nearest around @path. */
MusterTreeFile *muster_tree_find_owner (MusterTree *self, const char *path);
/* Whether its attack types and armor types are known. */
gboolean muster_tree_has_types (MusterTree *self);
gboolean muster_tree_skips_assets (MusterTree *self);

MusterEngine muster_tree_get_engine (MusterTree *self);
MusterEngine muster_tree_get_detected_engine (MusterTree *self);
const char *muster_tree_get_engine_reason (MusterTree *self);
/* MUSTER_ENGINE_AUTOMATIC stands for the detected one. */
MusterEngine muster_tree_get_engine_choice (MusterTree *self);
void muster_tree_choose_engine (MusterTree *self, MusterEngine engine);
/* Copies @bonuses. Whatever shows a figure hears of it as of an edit. */
void muster_tree_set_bonuses (MusterTree *self, MusterFaction *faction,
                              const MusterBonuses *bonuses);

/* Whether the user has agreed to change the files that it borrows from the tree in @folder. */
gboolean muster_tree_may_edit_other (MusterTree *self, const char *folder);
void muster_tree_allow_editing_other (MusterTree *self, const char *folder);

/* Returns: (transfer container): the files that are at or below @path; all if that is NULL. */
GPtrArray *muster_tree_list_files (MusterTree *self, const char *path);
/* Returns: (transfer container): those of them that are units. */
GPtrArray *muster_tree_list_units (MusterTree *self, const char *path);
/* Returns: (transfer container): each document that has a file, once. Those whose files are to be
 * deleted are among them. */
GPtrArray *muster_tree_list_documents (MusterTree *self);
/* Returns: (transfer full): the text that will be at @path: that of the tree's own file, with its
 * unsaved edits, or else one read from the disk. Any thread may ask, while nobody edits. */
MusterDocument *muster_tree_read_document (MusterTree *self, const char *path, GError **error);

/* GAE master refuses two effects of one name. Returns: (transfer full) (nullable): the names that
 * are taken; NULL for an engine that allows it. */
MusterNamePool *muster_tree_list_effect_names (MusterTree *self);
/* Units by "faction/unit", for choosing among all of them. Returns: (transfer full) */
GStrv muster_tree_list_full_names (MusterTree *self);
/* Returns: (transfer none) (nullable) */
MusterUnit *muster_tree_find_by_full_name (MusterTree *self, const char *name);
/* Returns: (transfer full): FOLDER/NAME.xml, the file that the engines look for in a folder NAME.
 */
char *muster_tree_dup_file_in (const char *folder);

G_END_DECLS
