/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The diff functions compare and merge texts, line by line. */

/* Returns: (transfer full): a unified diff with three lines of context; empty if the texts are
 * equal. */
char *muster_diff_unified (const char *before, const char *after, const char *before_name,
                           const char *after_name);
typedef void (*MusterDifferenceFunc) (gsize start, gsize end, const char *replacement,
                                      gpointer data);
/* Calls @func for each span of @before that must be replaced to give @after. Bytes that stay the
 * same at either end of a span are left out of it. */
void muster_diff_foreach (const char *before, const char *after, MusterDifferenceFunc func,
                          gpointer data);

/* Makes the changes that both @ours and @theirs have made to @base.
 * Returns: (transfer full) (nullable): NULL if they changed the same lines differently. */
char *muster_diff_merge (const char *base, const char *ours, const char *theirs);

G_END_DECLS
