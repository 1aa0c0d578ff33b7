/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-index.h"

G_BEGIN_DECLS

/* The comment functions find the XML comments that belong to an element: those directly above
 * it, with no blank line between, and those after it on its line. */

/* Returns the span of the element together with the comments that belong to it. */
MusterSpan muster_node_get_span_with_comments (const MusterNode *node);
gboolean muster_comments_end_at (const MusterIndex *index, guint32 offset);
/* Returns the offset past the comments that follow @offset on its line, or @offset if none do. */
guint32 muster_comments_skip_trailing (const MusterIndex *index, guint32 offset);
/* Lists the comments in @span, which must not start or end inside a tag.
 * Returns: (transfer full): the MusterSpan of each. */
GArray *muster_comments_list (const MusterIndex *index, MusterSpan span);

G_END_DECLS
