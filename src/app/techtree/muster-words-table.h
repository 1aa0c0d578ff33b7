/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-language-button.h"

G_BEGIN_DECLS

/* MusterWordsTable shows all keys of a tree against all its languages, and edits one cell at a
 * time. */
#define MUSTER_TYPE_WORDS_TABLE (muster_words_table_get_type ())
G_DECLARE_FINAL_TYPE (MusterWordsTable, muster_words_table, MUSTER, WORDS_TABLE, GtkBox)

/* The table chooses its language together with @leader. */
GtkWidget *muster_words_table_new (MusterTree *tree, MusterLanguageButton *leader);

G_END_DECLS
