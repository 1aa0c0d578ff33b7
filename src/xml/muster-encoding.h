/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* What a charset's name is made of. iconv takes more, such as "//IGNORE", which loses text. */
#define MUSTER_CHARSET_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "._-"

/* How a text is stored. Both strings are interned, so encodings compare by pointer. */
typedef struct {
  const char *charset;
  const char *bom; /* the bytes before the text; empty without a byte order mark */
} MusterEncoding;

MusterEncoding muster_encoding_utf8 (void);
gboolean muster_encoding_equal (MusterEncoding a, MusterEncoding b);
gboolean muster_encoding_is_utf8 (MusterEncoding encoding);
gboolean muster_encoding_is_utf16 (MusterEncoding encoding);

/* The charset that the XML declaration of @text names, or NULL. @offset (optional) is where. */
char *muster_encoding_dup_declared (const char *text, guint32 *offset);

/* Takes @data, which is NUL-terminated at *@length, and returns it as UTF-8 with its line ends
 * untouched. The encoding found is one that gives the very same bytes back.
 * Returns: (transfer full) */
char *muster_encoding_decode (char *data, gsize *length, MusterEncoding *encoding, GError **error);
/* Returns: (transfer full) */
GBytes *muster_encoding_encode (MusterEncoding encoding, GBytes *text, GError **error);

/* For the recovery journal. What cannot be read is taken for UTF-8. */
void muster_encoding_write_keys (MusterEncoding self, GKeyFile *keys, const char *group);
MusterEncoding muster_encoding_read_keys (GKeyFile *keys, const char *group);

G_END_DECLS
