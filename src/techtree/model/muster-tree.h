/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-engine.h"
#include "muster-store.h"
#include "muster-unit.h"

G_BEGIN_DECLS

/* A tech tree: its factions, their units, and the names that units may refer to. Units outside
 * any tree get one too, which merely knows less. All its documents share one undo history.
 *
 * Signal "changed": the units, the other files or the engine are different.
 * Signal "unit-changed" (MusterUnit *): its text, its file or its problems may be different. */
#define MUSTER_TYPE_TREE (muster_tree_get_type ())
G_DECLARE_FINAL_TYPE (MusterTree, muster_tree, MUSTER, TREE, GObject)

/* Its fields are for reading. */
struct _MusterFaction {
  char *name;
  char *folder;      /* in this tree; NULL for loose files */
  char *home;        /* where its files really are: another tree's folder, if it is a link */
  char *tech_folder; /* the tree that @home is in, or NULL */
  GPtrArray *units;  /* of MusterUnit */
  GStrv unit_names, upgrade_names; /* NULL if they are not known */
  GHashTable *uses;                /* private */
};

/* Lets another thread watch muster_tree_open(). Read the fields atomically. */
typedef struct {
  int done, total;
} MusterProgress;

typedef struct {
  MusterEngine engine;
  gboolean skip_assets;
  gboolean check;            /* whether to check every unit at once, rather than when asked */
  MusterProgress *progress;  /* optional */
  GCancellable *cancellable; /* optional */
} MusterTreeOptions;

/* Reads the tree around @path: a unit file, or any folder. @document (nullable) is the unit file
 * if it has been loaded. It touches nothing shared, so it can run in a thread. */
MusterTree *muster_tree_open (const char *path, MusterDocument *document,
                              const MusterTreeOptions *options, GError **error);
/* Registers the documents, and takes over those that were open before. */
void muster_tree_join_store (MusterTree *self, MusterStore *store);
/* Looks at the disk again: for new units, changed files and assets. A unit whose file is gone
 * leaves the tree, unless it has unsaved edits. */
void muster_tree_refresh (MusterTree *self);
/* Returns: (transfer full): the folders in which a new or a lost entry changes what the tree has.
 */
GStrv muster_tree_list_changing_folders (MusterTree *self);

/* The folder that muster_tree_open() would read for @path; NULL outside any tree or faction. */
char *muster_tree_locate (const char *path);
/* Adds the trees and lone factions below @folder to @trees, and the XML files outside them to
 * @files. */
void muster_tree_search (const char *folder, GPtrArray *trees, GPtrArray *files);

/* The folder that was read, which for loose files is only where they lie. */
const char *muster_tree_get_folder (MusterTree *self);
/* Whether attack types, armor types and resources are known. */
gboolean muster_tree_is_whole (MusterTree *self);
MusterHistory *muster_tree_get_history (MusterTree *self);

MusterEngine muster_tree_get_engine (MusterTree *self);
MusterEngine muster_tree_get_detected_engine (MusterTree *self);
const char *muster_tree_get_engine_reason (MusterTree *self);
/* MUSTER_ENGINE_AUTOMATIC stands for the detected one. */
MusterEngine muster_tree_get_engine_choice (MusterTree *self);
void muster_tree_choose_engine (MusterTree *self, MusterEngine engine);

/* Returns: (transfer none): of MusterFaction. */
const GPtrArray *muster_tree_get_factions (MusterTree *self);
/* Returns: (transfer container): the units that @path stands for; all if it is NULL. */
GPtrArray *muster_tree_list_units (MusterTree *self, const char *path);
/* Returns: (transfer none): the unit in the file at @path, which is added if it is new. */
MusterUnit *muster_tree_ensure_unit (MusterTree *self, const char *path, GError **error);
/* Returns: (transfer none) (nullable) */
MusterUnit *muster_faction_find_unit (const MusterFaction *self, const char *name);

/* Units by "faction/unit", for choosing among all of them. */
GStrv muster_tree_list_full_names (MusterTree *self);
MusterUnit *muster_tree_find_by_full_name (MusterTree *self, const char *name);

/* The names that a field of @role may hold in @faction, or NULL if they are not known. */
GStrv muster_tree_list_names (MusterTree *self, const MusterFaction *faction, MusterRole role);
double muster_tree_get_multiplier (MusterTree *self, const char *attack_type,
                                   const char *armor_type);
/* The root element of an upgrade's file, or NULL. */
const MusterNode *muster_tree_find_upgrade (MusterTree *self, const MusterFaction *faction,
                                            const char *name);

/* Checks the files below @path (all if NULL) that are no units, on all processors.
 * Returns: (transfer full): of MusterProblem. */
GPtrArray *muster_tree_check_other_files (MusterTree *self, const char *path);
/* Checks @units ahead of muster_model_get_problems(), on all processors. */
void muster_tree_check_units (MusterTree *self, const GPtrArray *units);
/* Checks units that are out of date for about @microseconds, with "unit-changed" for each, so that
 * a window stays alive meanwhile. Returns whether any are left. */
gboolean muster_tree_catch_up (MusterTree *self, gint64 microseconds);

G_END_DECLS
