/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-tree-item.h"

G_BEGIN_DECLS

/* A MusterPhrase is a name or a tip that the game looks up in a tree's language files.
 *
 * MegaGlest's keys are a prefix and the name, and hold for the whole tree. GAE's are the bare
 * names, and each faction has files of its own for those of its units, upgrades and commands. */

#define MUSTER_TITLE_KEY "TechTreeName"
#define MUSTER_COMMAND_KEY_PREFIX "CommandName_"

typedef struct {
  char *key, *name;
  const char *label;            /* static and untranslated: what it is, such as "Command" */
  const MusterFaction *faction; /* unowned: whose files have its text; NULL for the tree's */
  MusterTreeFile *file;         /* unowned: where it comes from; NULL if nothing uses the key */
  const MusterNode *node;       /* its element in that file, until the next edit */
  gboolean is_tip;              /* its key is the value of the element's attribute "tip" */
  gboolean is_optional;         /* the game seldom shows it, so a gap is no fault */
} MusterPhrase;

/* All of these return (transfer full) an array of MusterPhrase. */
GArray *muster_phrases_new (void);
/* A key comes as often as @file names it. A file whose XML is broken has none. */
GArray *muster_tree_file_list_phrases (MusterTreeFile *file);
/* Each key comes once. Any thread may call this while nobody edits. */
GArray *muster_tree_list_phrases (MusterTree *tree);

/* Returns: (transfer full): a text that is the same only for phrases that share their line. */
char *muster_phrase_dup_id (const MusterPhrase *self);

/* Returns the start of MegaGlest's key for such an item. */
const char *muster_tree_item_kind_get_key_prefix (MusterTreeItemKind kind);
/* Returns: (transfer full): @name as the game shows it without a translation: "Air Ballista". */
char *muster_name_to_title (const char *name);

G_END_DECLS
