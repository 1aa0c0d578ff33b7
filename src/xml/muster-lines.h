/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-index.h"

G_BEGIN_DECLS

/* The line functions detect a text's formatting: its line ends, indentation and quotes. */

/* Returns: (transfer none) (nullable): the nearest element that passes @test, looking back first.
 */
const MusterNode *muster_node_find_neighbour (const MusterNode *near,
                                              gboolean (*test) (const MusterNode *));
/* Returns the quote character that the attributes around @near use. */
char muster_node_find_quote (const MusterNode *near);

/* Returns: (transfer none): the line end that is used around the offset @near. */
const char *muster_lines_find_end (const MusterIndex *index, guint32 near);
/* Returns the length of the line end at @text, or 0 if none is there. */
guint muster_lines_measure_end (const char *text);
guint32 muster_lines_skip_blanks_back (const MusterIndex *index, guint32 offset);
/* Whether nothing but indentation is before @offset on its line. */
gboolean muster_lines_is_first (const MusterIndex *index, guint32 offset);

G_END_DECLS
