/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-encoding.h"

#include <glib/gi18n.h>
#include <string.h>

#include "muster-error.h"
#include "muster-index.h"

static const struct {
  const char *name, *bytes;
} marks[] = {
  { "none", "" },
  { "UTF-8", "\xef\xbb\xbf" },
  { "UTF-16LE", "\xff\xfe" },
  { "UTF-16BE", "\xfe\xff" },
};

static char *
decode_reversibly (const char *data, gsize length, const char *charset, gsize *text_length)
{
  g_autofree char *text =
    g_convert (data, (gssize) length, "UTF-8", charset, NULL, text_length, NULL);
  g_autofree char *again = NULL;
  gsize again_length = 0;

  if (text == NULL || !g_utf8_validate_len (text, *text_length, NULL))
    return NULL;
  again = g_convert (text, (gssize) *text_length, charset, "UTF-8", NULL, &again_length, NULL);
  if (again == NULL || again_length != length || memcmp (again, data, length) != 0)
    return NULL;
  return g_steal_pointer (&text);
}

MusterEncoding
muster_encoding_utf8 (void)
{
  return (MusterEncoding){ g_intern_static_string ("UTF-8"), g_intern_static_string ("") };
}

gboolean
muster_encoding_equal (MusterEncoding a, MusterEncoding b)
{
  return a.charset == b.charset && a.bom == b.bom;
}

gboolean
muster_encoding_is_utf8 (MusterEncoding encoding)
{
  return g_ascii_strcasecmp (encoding.charset, "UTF-8") == 0;
}

gboolean
muster_encoding_can_hold (MusterEncoding encoding, const char *text)
{
  g_autofree char *encoded = g_convert (text, -1, encoding.charset, "UTF-8", NULL, NULL, NULL);

  return encoded != NULL;
}

gboolean
muster_encoding_is_utf16 (MusterEncoding encoding)
{
  return g_str_has_prefix (encoding.charset, "UTF-16");
}

char *
muster_encoding_dup_declared (const char *text, guint32 *offset)
{
  const char *end = g_str_has_prefix (text, "<?xml") ? strchr (text, '>') : NULL;
  const char *name = end != NULL ? g_strstr_len (text, end - text, "encoding") : NULL;
  gsize length;

  if (name == NULL)
    return NULL;
  name += strlen ("encoding");
  name += strspn (name, " \t\r\n=\"'");
  length = strspn (name, MUSTER_CHARSET_CHARACTERS);
  if (offset != NULL)
    *offset = (guint32) (name - text);
  return length > 0 ? g_strndup (name, length) : NULL;
}

/* Removes a byte order mark from @data.
 * Returns: (transfer none) (nullable): the charset that the mark indicates. */
static const char *
strip_mark (char *data, gsize *size, MusterEncoding *encoding)
{
  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++) {
    const gsize length = strlen (marks[i].bytes);

    if (length > 0 && g_str_has_prefix (data, marks[i].bytes)) {
      encoding->bom = g_intern_static_string (marks[i].bytes);
      *size -= length;
      memmove (data, data + length, *size + 1);
      return marks[i].name;
    }
  }
  return NULL;
}

char *
muster_encoding_decode (char *data, gsize *length, MusterEncoding *encoding, GError **error)
{
  g_autofree char *owned = data;
  g_autofree char *declared = muster_encoding_dup_declared (data, NULL);
  MusterEncoding found = muster_encoding_utf8 ();
  gsize size = *length;
  const char *marked = strip_mark (data, &size, &found);
  /* Mods are often in a Windows encoding that they do not declare. A candidate is rejected if
   * the decoded text does not begin with its @start. */
  const struct {
    const char *charset, *start;
  } candidates[] = { { marked, "" },         { declared, "<?xml" }, { "UTF-8", "" },
                     { "WINDOWS-1252", "" }, { "ISO-8859-1", "" },  { "UTF-16LE", "<" },
                     { "UTF-16BE", "<" } };

  for (gsize i = 0; i < G_N_ELEMENTS (candidates); i++) {
    g_autofree char *text = NULL;

    if (candidates[i].charset == NULL)
      continue;
    found.charset = g_intern_string (candidates[i].charset);
    *length = size;
    if (!muster_encoding_is_utf8 (found))
      text = decode_reversibly (data, size, found.charset, length);
    else if (g_utf8_validate_len (data, size, NULL))
      text = g_steal_pointer (&owned);

    if (text != NULL && g_str_has_prefix (text, candidates[i].start)) {
      *encoding = found;
      return g_steal_pointer (&text);
    }
  }

  muster_fail (error, MUSTER_ERROR_UNKNOWN_KIND, _ ("It is not a text file: it holds NUL bytes"));
  return NULL;
}

GBytes *
muster_encoding_encode (MusterEncoding encoding, GBytes *text, GError **error)
{
  gsize length, read = 0, written = 0;
  const char *data = g_bytes_get_data (text, &length);
  g_autofree char *converted = NULL;
  GString *result;

  if (length > 0 && !muster_encoding_is_utf8 (encoding)) {
    converted = g_convert (data, (gssize) length, encoding.charset, "UTF-8", &read, &written, NULL);
    if (converted == NULL) {
      const MusterIndex lines = { .text = data, .length = (guint32) length };
      g_autofree char *character = g_utf8_substring (data + read, 0, 1);

      muster_fail (error, MUSTER_ERROR_ENCODING,
                   _ ("The file’s encoding, %s, cannot hold “%s” on line %u"), encoding.charset,
                   character, muster_index_locate (&lines, (guint32) read).line);
      return NULL;
    }
    data = converted;
    length = written;
  } else if (encoding.bom[0] == '\0') {
    return g_bytes_ref (text);
  }
  result = g_string_new (encoding.bom);
  g_string_append_len (result, data, (gssize) length);
  return g_string_free_to_bytes (result);
}

void
muster_encoding_write_keys (MusterEncoding self, GKeyFile *keys, const char *group)
{
  g_key_file_set_string (keys, group, "Charset", self.charset);
  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++) {
    if (g_str_equal (self.bom, marks[i].bytes))
      g_key_file_set_string (keys, group, "ByteOrderMark", marks[i].name);
  }
}

MusterEncoding
muster_encoding_read_keys (GKeyFile *keys, const char *group)
{
  g_autofree char *charset = g_key_file_get_value (keys, group, "Charset", NULL);
  g_autofree char *mark = g_key_file_get_value (keys, group, "ByteOrderMark", NULL);
  g_autofree char *sample = charset != NULL && charset[0] != '\0' &&
                                charset[strspn (charset, MUSTER_CHARSET_CHARACTERS)] == '\0'
                              ? g_convert ("<", 1, charset, "UTF-8", NULL, NULL, NULL)
                              : NULL;
  MusterEncoding encoding = muster_encoding_utf8 ();

  if (sample == NULL)
    return encoding;
  encoding.charset = g_intern_string (charset);
  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++) {
    if (g_strcmp0 (mark, marks[i].name) == 0)
      encoding.bom = g_intern_static_string (marks[i].bytes);
  }
  return encoding;
}
