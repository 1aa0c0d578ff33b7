/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-text.h"

#include <string.h>

static const struct {
  const char *entity;
  char character;
} entities[] = {
  { "&amp;", '&' }, { "&lt;", '<' }, { "&gt;", '>' }, { "&quot;", '"' }, { "&apos;", '\'' },
};

/* Returns the length of the entity or character reference at @text, or 0 if there is none. */
static gsize
read_reference (const char *text, gsize length, gunichar *character)
{
  guint base = 10;
  gsize i = 2;

  for (gsize e = 0; e < G_N_ELEMENTS (entities); e++) {
    const gsize size = strlen (entities[e].entity);

    if (length >= size && memcmp (text, entities[e].entity, size) == 0) {
      *character = (gunichar) entities[e].character;
      return size;
    }
  }
  if (length < 4 || text[1] != '#')
    return 0;
  if (text[i] == 'x') {
    base = 16;
    i++;
  }
  for (*character = 0; i < length && *character <= 0x10ffff; i++) {
    const int digit = g_ascii_xdigit_value (text[i]);

    if (digit < 0 || (guint) digit >= base)
      return text[i] == ';' && *character != 0 && g_unichar_validate (*character) ? i + 1 : 0;
    *character = *character * base + (guint) digit;
  }
  return 0;
}

static gboolean
charset_holds (const char *charset, const char *character)
{
  g_autofree char *converted = NULL;

  if (charset == NULL || (guint8) *character < 0x80)
    return TRUE;
  converted = g_convert (character, g_utf8_next_char (character) - character, charset, "UTF-8",
                         NULL, NULL, NULL);
  return converted != NULL;
}

char *
muster_text_unescape (const char *text, gsize length)
{
  GString *result;

  if (memchr (text, '&', length) == NULL)
    return g_strndup (text, length);

  result = g_string_sized_new (length);
  for (gsize i = 0; i < length;) {
    gunichar character = 0;
    const gsize size = text[i] == '&' ? read_reference (text + i, length - i, &character) : 0;

    if (size > 0)
      g_string_append_unichar (result, character);
    else
      g_string_append_c (result, text[i]);
    i += MAX (size, 1);
  }
  return g_string_free (result, FALSE);
}

gboolean
muster_text_starts_reference (const char *text)
{
  gunichar character;

  return text[0] == '&' && read_reference (text, strnlen (text, 32), &character) > 0;
}

char *
muster_text_escape (const char *text, char quote, const char *charset)
{
  GString *result = g_string_new (NULL);

  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p)) {
    const gunichar character = g_utf8_get_char (p);
    const char *entity = NULL;

    for (gsize e = 0; e < G_N_ELEMENTS (entities); e++) {
      if (*p == entities[e].character && (*p == quote || strchr ("&<>", *p) != NULL))
        entity = entities[e].entity;
    }
    if (entity != NULL)
      g_string_append (result, entity);
    else if (character < ' ' || !charset_holds (charset, p))
      g_string_append_printf (result, "&#%u;", character);
    else
      g_string_append_unichar (result, character);
  }
  return g_string_free (result, FALSE);
}

char *
muster_text_printable (const char *text)
{
  GString *result = g_string_new (NULL);

  for (const char *p = text; *p != '\0';) {
    const gunichar character = g_utf8_get_char_validated (p, -1);

    if (!g_unichar_validate (character)) {
      g_string_append_printf (result, "\\x%02x", (guint8) *p++);
      continue;
    }
    if (g_unichar_iscntrl (character))
      g_string_append_printf (result, "\\x%02x", character);
    else
      g_string_append_unichar (result, character);
    p = g_utf8_next_char (p);
  }
  return g_string_free (result, FALSE);
}

gboolean
muster_text_fits_xml (const char *text)
{
  if (!g_utf8_validate (text, -1, NULL))
    return FALSE;
  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p)) {
    const gunichar character = g_utf8_get_char (p);

    if ((character < ' ' && strchr ("\t\n\r", *p) == NULL) || character == 0xfffe ||
        character == 0xffff)
      return FALSE;
  }
  return TRUE;
}

gboolean
muster_text_find (const char *text, const char *needle, gboolean backwards, gsize *offset)
{
  const gsize length = strlen (text), size = strlen (needle);

  for (gsize step = 0; step < length && size > 0; step++) {
    const gsize at = (backwards ? *offset + 2 * length - step - 1 : *offset + step) % length;

    if (g_ascii_strncasecmp (text + at, needle, size) == 0) {
      *offset = at;
      return TRUE;
    }
  }
  return FALSE;
}

void
muster_csv_append_text (GString *csv, const char *text)
{
  const char first = text[strspn (text, " ")];
  const gboolean like_formula = first != '\0' && strchr ("=+-@\t\r", first) != NULL;
  const gboolean quoted = like_formula || strpbrk (text, ",;\"\r\n\t") != NULL;

  if (quoted)
    g_string_append_c (csv, '"');
  if (like_formula)
    g_string_append_c (csv, '\'');
  for (const char *p = text; *p != '\0'; p++) {
    if (*p == '"')
      g_string_append_c (csv, '"');
    g_string_append_c (csv, *p);
  }
  if (quoted)
    g_string_append_c (csv, '"');
}
