/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-index.h"

G_BEGIN_DECLS

/* The syntax functions describe what is wrong with a text as XML, and evaluate XPath. */

/* Describes why the scanner stopped. The index must have a fault.
 * Returns: (transfer full) */
char *muster_syntax_describe_fault (const MusterIndex *index);
/* Returns: (transfer full) */
char *muster_syntax_describe_quirk (const MusterIndex *index, const MusterQuirk *quirk);

/* Parses the text with libxml2, and sets *@offset to the place of the first fatal error.
 * Returns: (transfer full): that error's message, or NULL if the text is well-formed. */
char *muster_syntax_diagnose (const MusterIndex *index, guint32 *offset);

/* Returns: (transfer container): the elements that an XPath 1.0 expression selects. It sees the
 * elements and attributes of the index, so it also works on text that libxml2 would refuse. */
GPtrArray *muster_syntax_select (const MusterIndex *index, const char *xpath, GError **error);

G_END_DECLS
