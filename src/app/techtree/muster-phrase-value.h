/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-lexicon.h"

G_BEGIN_DECLS

/* A MusterPhraseValue is the text of one phrase in one language while it is typed. Until that is
 * committed, it is a draft that the journal keeps. */
#define MUSTER_TYPE_PHRASE_VALUE (muster_phrase_value_get_type ())
G_DECLARE_FINAL_TYPE (MusterPhraseValue, muster_phrase_value, MUSTER, PHRASE_VALUE, GObject)

/* Only the key and the faction of @phrase count. */
MusterPhraseValue *muster_phrase_value_new (MusterTree *tree, const MusterPhrase *phrase,
                                            const char *language);
gboolean muster_phrase_value_is_for (MusterPhraseValue *self, const MusterPhrase *phrase,
                                     const char *language);

void muster_phrase_value_type (MusterPhraseValue *self, const char *text);
/* Ends the typing, and leaves the tree as it was before. */
void muster_phrase_value_cancel (MusterPhraseValue *self);
/* Ends the typing with @text, as one undo step. */
gboolean muster_phrase_value_commit (MusterPhraseValue *self, const char *text, GError **error);

G_END_DECLS
