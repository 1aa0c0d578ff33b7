/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-phrases.h"

G_BEGIN_DECLS

/* A MusterLexicon is the texts of a tree in all its languages. It reads each file when that is
 * first asked for, and holds only until the tree is next edited. A language is the end of its
 * files' names: "german" for MegaGlest, and "de" for GAE. */
typedef struct _MusterLexicon MusterLexicon;

MusterLexicon *muster_lexicon_new (MusterTree *tree);
void muster_lexicon_free (MusterLexicon *self);

/* Returns: (transfer none): the names of the languages that have a file, the base language first.
 */
const GPtrArray *muster_lexicon_get_languages (const MusterLexicon *self);
/* Returns: (transfer none) (nullable). @faction is nullable. */
MusterTreeFile *muster_lexicon_find_file (const MusterLexicon *self, const MusterFaction *faction,
                                          const char *language);
/* Returns: (transfer none) (nullable): NULL for a gap. */
const char *muster_lexicon_find_text (MusterLexicon *self, const MusterPhrase *phrase,
                                      const char *language);
/* Returns: (transfer full): what the game shows for @phrase while @language has a gap there. */
char *muster_lexicon_dup_fallback (MusterLexicon *self, const MusterPhrase *phrase,
                                   const char *language);
/* Returns: (transfer none) (nullable): a text of @phrase that has @query in it, in any case. */
const char *muster_lexicon_search (MusterLexicon *self, const MusterPhrase *phrase,
                                   const char *query);
/* @phrases are those of the whole tree. Returns: (transfer full): of MusterPhrase: the keys that
 * nothing uses. It is empty while a file is broken, which may use any. */
GArray *muster_lexicon_list_unused (MusterLexicon *self, const GArray *phrases);

/* Returns the language that the game falls back to. */
const char *muster_tree_get_base_language (MusterTree *tree);
/* Returns: (transfer full) (nullable): the language of @file; NULL unless the game reads it as one.
 */
char *muster_tree_file_dup_language (MusterTreeFile *file);

/* Each of these edits is one undo step, and changes nothing if it fails. */

gboolean muster_tree_check_new_language (MusterTree *tree, const char *language, GError **error);
gboolean muster_tree_add_language (MusterTree *tree, const char *language, GError **error);
/* Only the key and the faction of @phrase count. An empty @text removes the key, and a missing file
 * is made. */
gboolean muster_tree_translate (MusterTree *tree, const MusterPhrase *phrase, const char *language,
                                const char *text, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterLexicon, muster_lexicon_free)

G_END_DECLS
