/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-reference-index.h"
#include "muster-workspace.h"

G_BEGIN_DECLS

/* A MusterTree is a tech tree: a set of files, and their factions. Units outside any tree get a
 * MusterTree too, with less information. Its documents and its workspace share one undo history.
 * The functions of muster-tree-loader.h fill it.
 *
 * Signals "file-added" and "file-removed" (MusterTreeFile *).
 * Signal "file-changed" (MusterTreeFile *): its text, disk state or problems may have changed.
 * Signal "changed": the files, the factions, the bonuses or the engine may have changed. */
#define MUSTER_TYPE_TREE (muster_tree_get_type ())
G_DECLARE_FINAL_TYPE (MusterTree, muster_tree, MUSTER, TREE, GObject)

typedef enum {
  MUSTER_TREE_LOOSE,   /* its folder is only where some units lie */
  MUSTER_TREE_FACTION, /* its folder is that of one faction, outside any tech tree */
  MUSTER_TREE_WHOLE,
} MusterTreeLayout;

/* Returns: (transfer none) (nullable): the tree of @file, a MusterTreeFile; NULL once the file has
 * been removed from it. */
MusterTree *muster_tree_of (gpointer file);

/* The tree owns what these getters return. */
const char *muster_tree_get_folder (MusterTree *self);
MusterTreeLayout muster_tree_get_layout (MusterTree *self);
MusterHistory *muster_tree_get_history (MusterTree *self);
MusterWorkspace *muster_tree_get_workspace (MusterTree *self);
const MusterFileView *muster_tree_get_view (MusterTree *self);
MusterReferenceIndex *muster_tree_get_references (MusterTree *self);
/* Of MusterFaction, and of MusterTreeFile. */
const GPtrArray *muster_tree_get_factions (MusterTree *self);
const GPtrArray *muster_tree_get_files (MusterTree *self);
/* Returns: (transfer none): the file at the canonical @path, or NULL. */
MusterTreeFile *muster_tree_find_file (MusterTree *self, const char *path);

/* Returns: (transfer none) (nullable): the file of the unit, upgrade or resource that a field of
 * @role names, in @faction (nullable). */
MusterTreeFile *muster_tree_find_named (MusterTree *self, const MusterFaction *faction,
                                        MusterRole role, const char *name);
/* Returns: (transfer none) (nullable) */
MusterTreeFile *muster_tree_get_tech_file (MusterTree *self);
/* Returns: (transfer none) (nullable): the file FOLDER/NAME.xml of the innermost unit, upgrade,
 * faction, resource or tree whose folder contains @path. */
MusterTreeFile *muster_tree_find_owner (MusterTree *self, const char *path);
/* Checks whether the tree has a well-formed tech file, which declares the attack and armor
 * types. */
gboolean muster_tree_has_types (MusterTree *self);
gboolean muster_tree_skips_assets (MusterTree *self);

MusterEngine muster_tree_get_engine (MusterTree *self);
MusterEngine muster_tree_get_detected_engine (MusterTree *self);
const char *muster_tree_get_engine_reason (MusterTree *self);
/* A choice of MUSTER_ENGINE_AUTOMATIC means that the detected engine is used. */
MusterEngine muster_tree_get_engine_choice (MusterTree *self);
void muster_tree_choose_engine (MusterTree *self, MusterEngine engine);
/* Gives @faction a copy of @bonuses, and emits the signals that make views update their figures. */
void muster_tree_set_bonuses (MusterTree *self, MusterFaction *faction,
                              const MusterBonuses *bonuses);

/* Ends the tree's open undo step if @succeeded, and otherwise rolls it back. Returns @succeeded. */
gboolean muster_tree_finish_step (MusterTree *self, gboolean succeeded);

/* Checks whether the user has agreed to edit files that are borrowed from the tree in @folder. */
gboolean muster_tree_may_edit_other (MusterTree *self, const char *folder);
void muster_tree_allow_editing_other (MusterTree *self, const char *folder);

/* Returns: (transfer container): the files that are at or below @path; all if that is NULL. */
GPtrArray *muster_tree_list_files (MusterTree *self, const char *path);
/* Returns: (transfer container): the units that are at or below @path; all if that is NULL. */
GPtrArray *muster_tree_list_units (MusterTree *self, const char *path);
/* Returns: (transfer container): each document that has a path, once. This includes the documents
 * whose files the next save will delete. */
GPtrArray *muster_tree_list_documents (MusterTree *self);
/* Returns: (transfer full): the document that will be at @path after a save: the tree's own, with
 * its unsaved edits, or else one read from disk. Any thread may call this while nobody edits. */
MusterDocument *muster_tree_read_document (MusterTree *self, const char *path, GError **error);

/* GAE master refuses two effects of one name. Returns: (transfer full) (nullable): the names that
 * are taken; NULL for an engine that allows it. */
MusterNamePool *muster_tree_list_effect_names (MusterTree *self);
/* Returns: (transfer full): the name of every unit, in the form "faction/unit". */
GStrv muster_tree_list_full_names (MusterTree *self);
/* Returns: (transfer none) (nullable) */
MusterUnit *muster_tree_find_by_full_name (MusterTree *self, const char *name);
/* Returns: (transfer full): FOLDER/NAME.xml, the file that the engines look for in a folder NAME.
 */
char *muster_tree_dup_file_in (const char *folder);

G_END_DECLS
