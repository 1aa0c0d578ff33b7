/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The text functions escape text for XML, terminals and CSV, and check and search it. */

/* Resolves the five predefined entities and character references. Any other '&' stays.
 * Returns: (transfer full) */
char *muster_text_unescape (const char *text, gsize length);
/* Checks whether a predefined entity or a character reference starts at @text. */
gboolean muster_text_starts_reference (const char *text);
/* Escapes @text for an attribute value between @quote characters. A character that @charset
 * (nullable) cannot encode becomes a character reference.
 * Returns: (transfer full) */
char *muster_text_escape (const char *text, char quote, const char *charset);
/* Makes @text safe for a terminal or a label: control characters and invalid bytes become \xNN.
 * Returns: (transfer full) */
char *muster_text_printable (const char *text);
/* Whether XML can hold @text at all: valid UTF-8 with no control characters but white space, and
 * with neither U+FFFE nor U+FFFF. */
gboolean muster_text_fits_xml (const char *text);
/* Finds the next @needle at or after *@offset, or before it if @backwards, and stores its place
 * in *@offset. The search wraps around at the ends, and ignores the case of ASCII letters. */
gboolean muster_text_find (const char *text, const char *needle, gboolean backwards, gsize *offset);

/* Appends a cell of text, quoted so that no spreadsheet takes it for a formula. */
void muster_csv_append_text (GString *csv, const char *text);

G_END_DECLS
