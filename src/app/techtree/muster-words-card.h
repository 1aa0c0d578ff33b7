/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-language-button.h"

G_BEGIN_DECLS

/* MusterWordsCard heads a form with the texts that the game shows for what is selected. */
#define MUSTER_TYPE_WORDS_CARD (muster_words_card_get_type ())
G_DECLARE_FINAL_TYPE (MusterWordsCard, muster_words_card, MUSTER, WORDS_CARD, GtkBox)

/* Returns: (transfer none) */
MusterLanguageButton *muster_words_card_get_language_button (MusterWordsCard *self);
/* @file is nullable. Call it again when the tree, the selection or the language has changed. */
void muster_words_card_show (MusterWordsCard *self, MusterTreeFile *file);

G_END_DECLS
