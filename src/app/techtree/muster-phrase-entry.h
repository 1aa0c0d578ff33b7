/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-lexicon.h"

G_BEGIN_DECLS

/* MusterPhraseEntry edits the text of one phrase in one language. While that has none, it shows
 * what the game falls back to. Signal "done": the user has pressed Enter, and the text is written.
 */
#define MUSTER_TYPE_PHRASE_ENTRY (muster_phrase_entry_get_type ())
G_DECLARE_FINAL_TYPE (MusterPhraseEntry, muster_phrase_entry, MUSTER, PHRASE_ENTRY, AdwBin)

/* Writes any text that is being typed. Call it before reading the phrases that are to be shown
 * next, as it may edit the tree. */
void muster_phrase_entry_confirm (MusterPhraseEntry *self);
gboolean muster_phrase_entry_shows (MusterPhraseEntry *self, const MusterPhrase *phrase,
                                    const char *language);
void muster_phrase_entry_show (MusterPhraseEntry *self, MusterTree *tree, MusterLexicon *lexicon,
                               const MusterPhrase *phrase, const char *language);

G_END_DECLS
