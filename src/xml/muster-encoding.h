/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The encoding functions convert between the bytes of a file and its text in UTF-8. */

G_BEGIN_DECLS

/* The characters allowed in a charset's name. iconv also accepts suffixes such as "//IGNORE",
 * which would lose text. */
#define MUSTER_CHARSET_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "._-"

/* A MusterEncoding says how a text is stored. Both strings are interned, and compare by pointer. */
typedef struct {
  const char *charset;
  const char *bom; /* the bytes before the text; empty without a byte order mark */
} MusterEncoding;

MusterEncoding muster_encoding_utf8 (void);
gboolean muster_encoding_equal (MusterEncoding a, MusterEncoding b);
gboolean muster_encoding_is_utf8 (MusterEncoding encoding);
gboolean muster_encoding_is_utf16 (MusterEncoding encoding);
/* Checks whether the charset has every character of @text. */
gboolean muster_encoding_can_hold (MusterEncoding encoding, const char *text);

/* Returns the charset that the XML declaration of @text names, or NULL. @offset (optional)
 * receives the position of that name. */
char *muster_encoding_dup_declared (const char *text, guint32 *offset);

/* Takes ownership of @data, which is NUL-terminated at *@length, and converts it to UTF-8 with
 * its line ends untouched. @encoding receives an encoding that gives the very same bytes back.
 * Returns: (transfer full) */
char *muster_encoding_decode (char *data, gsize *length, MusterEncoding *encoding, GError **error);
/* Returns: (transfer full) */
GBytes *muster_encoding_encode (MusterEncoding encoding, GBytes *text, GError **error);

/* These write and read an encoding in a key file, for the recovery journal. A missing or unknown
 * charset is read as UTF-8. */
void muster_encoding_write_keys (MusterEncoding self, GKeyFile *keys, const char *group);
MusterEncoding muster_encoding_read_keys (GKeyFile *keys, const char *group);

G_END_DECLS
