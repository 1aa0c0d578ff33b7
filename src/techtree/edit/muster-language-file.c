/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-language-file.h"

#include <string.h>

GHashTable *
muster_language_file_read (const MusterIndex *index)
{
  /* Each key is one allocation with its text. */
  GHashTable *texts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (const char *line = index->text; *line != '\0'; line += strspn (line, "\r\n")) {
    const gsize length = strcspn (line, "\r\n"), key_length = strcspn (line, "=\r\n");

    if (key_length > 0 && key_length < length && *line != ';' && *line != '#') {
      char *key = g_strndup (line, length);

      key[key_length] = '\0';
      g_hash_table_replace (texts, key, key + key_length + 1);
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

void
muster_edit_remove_translation_line (MusterEdit *edit, const MusterIndex *index, MusterSpan line)
{
  const char *end = muster_language_file_get_line_end (index);
  const guint32 length = (guint32) strlen (end);

  if (line.start >= length && strncmp (index->text + line.start - length, end, length) == 0)
    line.start -= length;
  else if (g_str_equal (index->text + line.end, end))
    line.end += length;
  muster_edit_splice (edit, line.start, line.end, "");
}

static void
append_line (MusterEdit *edit, const MusterIndex *index, const char *key, const char *text)
{
  const char *end = muster_language_file_get_line_end (index);
  const guint32 length = (guint32) strlen (index->text);
  const gboolean is_ended = length == 0 || index->text[length - 1] == '\n';
  g_autofree char *line =
    g_strconcat (is_ended ? "" : end, key, "=", text, is_ended ? end : "", NULL);

  muster_edit_splice (edit, length, length, line);
}

void
muster_edit_set_translation (MusterEdit *edit, const MusterIndex *index, const char *key,
                             const char *text)
{
  g_autoptr (GArray) lines = muster_language_file_find_lines (index, key);
  /* A line break would start another key. */
  g_autofree char *one_line = g_strdelimit (g_strdup (text), "\r\n", ' ');

  if (text[0] == '\0') {
    for (guint i = 0; i < lines->len; i++)
      muster_edit_remove_translation_line (edit, index, g_array_index (lines, MusterSpan, i));
  } else if (lines->len == 0) {
    append_line (edit, index, key, one_line);
  } else {
    const MusterSpan last = g_array_index (lines, MusterSpan, lines->len - 1);

    muster_edit_splice (edit, last.start + (guint32) strlen (key) + 1, last.end, one_line);
  }
}
