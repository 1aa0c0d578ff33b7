/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Keeping text text: the escapes for each place that Muster writes to. All return new strings. */

/* Resolves the five predefined entities and character references. Any other '&' stays.
 * Returns: (transfer full) */
char *muster_text_unescape (const char *text, gsize length);
/* Whether one of those starts at @text. */
gboolean muster_text_starts_reference (const char *text);
/* For an attribute value between @quote. What @charset (nullable) cannot hold becomes a reference.

 * Returns: (transfer full) */
char *muster_text_escape (const char *text, char quote, const char *charset);
/* For a terminal or a label: control characters and invalid bytes are spelt out.
 * Returns: (transfer full) */
char *muster_text_printable (const char *text);
/* Whether XML can hold @text at all: valid UTF-8 with no control characters but white space, and
 * with neither U+FFFE nor U+FFFF. */
gboolean muster_text_fits_xml (const char *text);
/* Where @needle next starts at or after *@offset in @text, or before it if @backwards, going round
 * at the ends. The case of ASCII letters does not count. */
gboolean muster_text_find (const char *text, const char *needle, gboolean backwards, gsize *offset);

/* Appends a cell of text, quoted so that no spreadsheet takes it for a formula. */
void muster_csv_append_text (GString *csv, const char *text);

G_END_DECLS
