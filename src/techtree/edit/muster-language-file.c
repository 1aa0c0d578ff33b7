/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-language-file.h"

#include <glib/gi18n.h>

#include "muster-error.h"

#include <string.h>

/* The engines take a byte order mark for a part of the first key. */
static gboolean
hides_first_line (MusterDocument *document)
{
  return muster_document_get_encoding (document).bom[0] != '\0';
}

/* The engines end a line only at a line feed. */
static gboolean
has_old_mac_line_ends (const char *text)
{
  const char *rest = text + strcspn (text, "\r");

  return strchr (text, '\n') == NULL && rest[strspn (rest, "\r")] != '\0';
}

gboolean
muster_language_file_check_readable (MusterDocument *document, GError **error)
{
  if (muster_encoding_is_utf16 (muster_document_get_encoding (document)))
    return muster_fail (
      error, MUSTER_ERROR_REFUSED,
      _ (
        "This language’s file is stored as UTF-16, which the game cannot read. Save it as UTF-8 in a text editor first"));
  return !has_old_mac_line_ends (muster_document_get_index (document)->text) ||
         muster_fail (
           error, MUSTER_ERROR_REFUSED,
           _ (
             "This language’s file has old Mac line ends, which the game cannot read. Save it with Unix or Windows line ends in a text editor first"));
}

GHashTable *
muster_language_file_read (MusterDocument *document, MusterEngine engine)
{
  /* Each key is one allocation with its text. */
  GHashTable *texts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const char *line = muster_language_file_check_readable (document, NULL)
                       ? muster_document_get_index (document)->text
                       : "";

  if (hides_first_line (document))
    line += strcspn (line, "\n");
  for (; *line != '\0'; line += strspn (line, "\r\n")) {
    const gsize length = strcspn (line, "\r\n"), key_length = strcspn (line, "=\r\n");

    if (key_length > 0 && key_length < length && *line != ';' && *line != '#') {
      char *key = g_strndup (line, length);

      key[key_length] = '\0';
      if (engine == MUSTER_ENGINE_MEGAGLEST || !g_hash_table_contains (texts, key))
        g_hash_table_replace (texts, key, key + key_length + 1);
      else
        g_free (key);
    }
    line += length;
  }
  return texts;
}

GArray *
muster_language_file_find_lines (const MusterIndex *index, const char *key)
{
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (MusterSpan));
  const gsize length = strlen (key);

  for (const char *line = index->text; *line != '\0'; line += strspn (line, "\r\n")) {
    const MusterSpan span = { (guint32) (line - index->text),
                              (guint32) ((gsize) (line - index->text) + strcspn (line, "\r\n")) };

    if (strncmp (line, key, length) == 0 && line[length] == '=')
      g_array_append_val (lines, span);
    line = index->text + span.end;
  }
  return lines;
}

const char *
muster_language_file_get_line_end (const MusterIndex *index)
{
  return strstr (index->text, "\r\n") != NULL ? "\r\n" : "\n";
}

/* The line breaks of one file may differ, so this goes by the one that is there. */
void
muster_edit_remove_translation_line (MusterEdit *edit, const MusterIndex *index, MusterSpan line)
{
  const char *text = index->text;

  if (line.start > 0)
    line.start -= line.start > 1 && g_str_has_prefix (text + line.start - 2, "\r\n") ? 2 : 1;
  else if (g_str_equal (text + line.end, muster_language_file_get_line_end (index)))
    line.end = index->length;
  muster_edit_splice (edit, line.start, line.end, "");
}

static void
append_line (MusterEdit *edit, MusterDocument *document, const char *key, const char *text)
{
  const MusterIndex *index = muster_document_get_index (document);
  const char *end = muster_language_file_get_line_end (index);
  const gboolean is_ended =
    index->length > 0 ? index->text[index->length - 1] == '\n' : !hides_first_line (document);
  g_autofree char *line =
    g_strconcat (is_ended ? "" : end, key, "=", text, is_ended ? end : "", NULL);

  muster_edit_splice (edit, index->length, index->length, line);
}

void
muster_edit_set_translation (MusterEdit *edit, MusterDocument *document, MusterEngine engine,
                             const char *key, const char *text)
{
  const MusterIndex *index = muster_document_get_index (document);
  g_autoptr (GArray) lines = muster_language_file_find_lines (index, key);
  /* A line break would start another key. */
  g_autofree char *one_line = g_strdelimit (g_strdup (text), "\r\n", ' ');

  if (text[0] == '\0') {
    for (guint i = 0; i < lines->len; i++)
      muster_edit_remove_translation_line (edit, index, g_array_index (lines, MusterSpan, i));
  } else if (lines->len == 0) {
    append_line (edit, document, key, one_line);
  } else {
    const MusterSpan line =
      g_array_index (lines, MusterSpan, engine == MUSTER_ENGINE_MEGAGLEST ? lines->len - 1 : 0);

    if (line.start == 0 && hides_first_line (document))
      muster_edit_splice (edit, 0, 0, muster_language_file_get_line_end (index));
    muster_edit_splice (edit, line.start + (guint32) strlen (key) + 1, line.end, one_line);
  }
}
