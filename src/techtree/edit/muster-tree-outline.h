/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-tree.h"

G_BEGIN_DECLS

/* The outline lists a tree's files under headings that fold, or else the results of a search. Each
 * of its rows is a MusterTreeEntry. */

#define MUSTER_MAX_SEARCH_RESULTS 500

typedef enum {
  MUSTER_ENTRY_HEADING,
  MUSTER_ENTRY_FILE,
  MUSTER_ENTRY_SKILL, /* or a command, or a translated text; only a search lists these */
  MUSTER_ENTRY_ASSET, /* likewise */
} MusterEntryKind;

/* The members of a MusterTreeEntry are read-only. */
#define MUSTER_TYPE_TREE_ENTRY (muster_tree_entry_get_type ())
G_DECLARE_FINAL_TYPE (MusterTreeEntry, muster_tree_entry, MUSTER, TREE_ENTRY, GObject)

struct _MusterTreeEntry {
  GObject parent_instance;

  MusterEntryKind kind;
  char *key; /* unique; for a file or an asset, its path */
  char *title;
  MusterFaction *faction; /* nullable: the faction that the entry is in */
  MusterTreeFile *file;   /* the file, or the skill's unit; NULL for a heading or an asset */
  guint32 offset;         /* of a skill */
  gboolean is_faction;    /* it is the heading of one */
  GPtrArray *files;       /* of a heading: the MusterTreeFile below it, folded or not */
};

/* Lists the outline's rows. @unfolded holds the keys of the open headings, and folds nothing unless
 * @query is empty. Returns: (transfer full): of MusterTreeEntry. */
GPtrArray *muster_tree_list_entries (MusterTree *tree, GHashTable *unfolded, const char *query);
/* Adds the keys of the headings above @file to @unfolded. Returns whether any is new. */
gboolean muster_tree_unfold_to (GHashTable *unfolded, MusterTreeFile *file);
/* Compares two entries. Headings are equal even if the files below them differ. */
gboolean muster_tree_entry_equal (gconstpointer a, gconstpointer b);
/* Gives a heading the files of @newer, which equals it. Does nothing to other entries. */
void muster_tree_entry_update (MusterTreeEntry *self, const MusterTreeEntry *newer);

G_END_DECLS
