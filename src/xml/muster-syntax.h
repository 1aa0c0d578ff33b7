/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-index.h"

G_BEGIN_DECLS

/* What is wrong with a text as XML. */

/* Why the scanner stopped, in words. The index must be broken.
 * Returns: (transfer full) */
char *muster_syntax_describe_fault (const MusterIndex *index);
/* Returns: (transfer full) */
char *muster_syntax_describe_quirk (const MusterIndex *index, const MusterQuirk *quirk);

/* libxml2's first objection to the text, and where it is. Returns: NULL if it is well-formed.
 * Returns: (transfer full) */
char *muster_syntax_diagnose (const MusterIndex *index, guint32 *offset);

/* Returns: (transfer container): the elements that an XPath 1.0 expression selects. It sees the
 * elements and attributes of the index, so it also works on text that libxml2 would refuse. */
GPtrArray *muster_syntax_select (const MusterIndex *index, const char *xpath, GError **error);

G_END_DECLS
