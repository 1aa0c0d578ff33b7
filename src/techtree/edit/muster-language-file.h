/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-document.h"
#include "muster-engine.h"

G_BEGIN_DECLS

/* These functions read and edit the text of a .lng file. Its lines are key=text, and neither part
 * is trimmed. A line that starts with ; or # is a comment, and of a repeated key the last counts in
 * MegaGlest, and the first in GAE. */

/* Fails if the file is stored in such a way that the game finds none of its keys. */
gboolean muster_language_file_check_readable (MusterDocument *document, GError **error);
/* Returns: (transfer full): each key that @engine finds → its text. */
GHashTable *muster_language_file_read (MusterDocument *document, MusterEngine engine);
/* Finds the lines of @key, even those that the game cannot read, so that a rename leaves none
 * behind. Returns: (transfer full): of MusterSpan: the lines without their ends. */
GArray *muster_language_file_find_lines (const MusterIndex *index, const char *key);
const char *muster_language_file_get_line_end (const MusterIndex *index);

/* Changes the text of @key, or adds its line at the end. An empty @text removes its lines. A line
 * that a byte order mark hides moves down by one. */
void muster_edit_set_translation (MusterEdit *edit, MusterDocument *document, MusterEngine engine,
                                  const char *key, const char *text);
/* Removes @line with the line break before it, which exactly undoes its addition. */
void muster_edit_remove_translation_line (MusterEdit *edit, const MusterIndex *index,
                                          MusterSpan line);

G_END_DECLS
