/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-edit.h"

G_BEGIN_DECLS

/* These functions read and edit the text of a .lng file. Its lines are key=text, and neither part
 * is trimmed. A line that starts with ; or # is a comment, and of a repeated key the last counts.
 */

/* Returns: (transfer full): each key → its text. */
GHashTable *muster_language_file_read (const MusterIndex *index);
/* Returns: (transfer full): of MusterSpan: the lines of @key, without their ends. */
GArray *muster_language_file_find_lines (const MusterIndex *index, const char *key);
const char *muster_language_file_get_line_end (const MusterIndex *index);

/* Changes the text of @key, or adds its line at the end. An empty @text removes its lines. */
void muster_edit_set_translation (MusterEdit *edit, const MusterIndex *index, const char *key,
                                  const char *text);
/* Removes @line with the line break before it, which exactly undoes its addition. */
void muster_edit_remove_translation_line (MusterEdit *edit, const MusterIndex *index,
                                          MusterSpan line);

G_END_DECLS
