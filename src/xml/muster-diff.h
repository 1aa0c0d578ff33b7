/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-edit.h"

G_BEGIN_DECLS

/* A unified diff with three lines of context; empty if the texts are equal. */
char *muster_diff_unified (const char *before, const char *after, const char *before_name,
                           const char *after_name);
/* A batch that turns @before into @after and leaves as many bytes in place as it can. */
MusterEdit *muster_diff_edit (const char *before, const char *after);

/* Makes the changes that both @ours and @theirs have made to @base.
 * Returns: (transfer full) (nullable): NULL if they changed the same lines differently. */
char *muster_diff_merge (const char *base, const char *ours, const char *theirs);

G_END_DECLS
