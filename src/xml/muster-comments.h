/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-index.h"

G_BEGIN_DECLS

/* Which comments belong to an element: those directly above it, with no blank line between, and
 * those after it on its line. */

/* The element together with the comments that belong to it. */
MusterSpan muster_node_get_span_with_comments (const MusterNode *node);
gboolean muster_comments_end_at (const MusterIndex *index, guint32 offset);
/* Past the comments that follow @offset on its line; @offset itself if there are none. */
guint32 muster_comments_skip_trailing (const MusterIndex *index, guint32 offset);
/* Returns: (transfer full): the MusterSpan of each comment in @span, which is of whole elements. */
GArray *muster_comments_list (const MusterIndex *index, MusterSpan span);

G_END_DECLS
