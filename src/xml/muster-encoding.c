/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-encoding.h"

#include <glib/gi18n.h>
#include <string.h>

#include "muster-error.h"
#include "muster-index.h"

static const struct {
  const char *prefix;
  gsize length;
  gboolean is_bom;
  const char *charset;
} signatures[] = {
  { "\xef\xbb\xbf", 3, TRUE, "UTF-8" }, { "\xff\xfe", 2, TRUE, "UTF-16LE" },
  { "\xfe\xff", 2, TRUE, "UTF-16BE" },  { "<\0", 2, FALSE, "UTF-16LE" },
  { "\0<", 2, FALSE, "UTF-16BE" },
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

/* Most files are plain ASCII, and this is many times as fast as validating them. */
static gboolean
is_utf8 (const char *data, gsize length)
{
  guint64 bits = 0;
  gsize i = 0;

  for (; i + sizeof bits <= length; i += sizeof bits) {
    guint64 word;

    memcpy (&word, data + i, sizeof word);
    bits |= word;
  }
  if ((bits & G_GUINT64_CONSTANT (0x8080808080808080)) != 0 || memchr (data, '\0', length) != NULL)
    i = 0;
  return g_utf8_validate_len (data + i, length - i, NULL);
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

char *
muster_encoding_decode (char *data, gsize *length, MusterEncoding *encoding, GError **error)
{
  g_autofree char *owned = data;
  g_autofree char *declared = muster_encoding_dup_declared (data, NULL);
  const char *candidates[] = { declared, "UTF-8", "WINDOWS-1252", "ISO-8859-1" };
  gsize size = *length;

  *encoding = muster_encoding_utf8 ();
  for (gsize i = 0; i < G_N_ELEMENTS (signatures); i++) {
    if (size < signatures[i].length ||
        memcmp (data, signatures[i].prefix, signatures[i].length) != 0)
      continue;
    candidates[0] = signatures[i].charset;
    if (signatures[i].is_bom) {
      encoding->bom = g_intern_static_string (signatures[i].prefix);
      size -= signatures[i].length;
      memmove (data, data + signatures[i].length, size + 1);
    }
    break;
  }

  for (gsize i = 0; i < G_N_ELEMENTS (candidates); i++) {
    g_autofree char *text = NULL;

    if (candidates[i] == NULL)
      continue;
    encoding->charset = g_intern_string (candidates[i]);
    if (muster_encoding_is_utf8 (*encoding)) {
      *length = size;
      if (is_utf8 (data, size))
        return g_steal_pointer (&owned);
      continue;
    }
    text = decode_reversibly (data, size, candidates[i], length);
    /* A declaration that we could read as ASCII lies if it names a charset that garbles it. */
    if (text != NULL && (candidates[i] != declared || g_str_has_prefix (text, "<?xml")))
      return g_steal_pointer (&text);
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
