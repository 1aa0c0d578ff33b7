/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Prints messages and JSON. */

#include "cli.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <unistd.h>

#include "muster-text.h"

CliStatus
cli_fail (const Cli *self, CliStatus status, const char *format, ...)
{
  g_autofree char *message = NULL;
  g_auto (GStrv) lines = NULL;
  va_list args;

  va_start (args, format);
  message = g_strdup_vprintf (format, args);
  va_end (args);
  lines = g_strsplit (message, "\n", -1);
  for (char **line = lines; *line != NULL; line++) {
    g_autofree char *printable = muster_text_printable (*line);

    (void) fprintf (stderr, "%s%s\n", line == lines ? "muster-cli: " : "  ", printable);
  }
  if (self->json) {
    g_autoptr (JsonObject) object = json_object_new ();

    cli_json_add_text (object, "error", message);
    cli_json_print (object);
  }
  return status;
}

void
cli_warn (const char *message)
{
  g_auto (GStrv) lines = g_strsplit (message, "\n", -1);

  for (char **line = lines; *line != NULL; line++) {
    g_autofree char *printable = muster_text_printable (*line);

    if (**line != '\0')
      (void) fprintf (stderr, "muster-cli: %s\n", printable);
  }
}

void
cli_print_line (const char *format, ...)
{
  g_autofree char *line = NULL;
  g_autofree char *printable = NULL;
  va_list args;

  va_start (args, format);
  line = g_strdup_vprintf (format, args);
  va_end (args);
  printable = muster_text_printable (line);
  puts (printable);
}

/* Control characters are escaped only for a terminal, because a redirected diff must still
 * apply. */
void
cli_print_diff (const char *diff)
{
  const gboolean to_terminal = isatty (STDOUT_FILENO);

  for (const char *at = diff; *at != '\0'; at = g_utf8_next_char (at)) {
    const gunichar character = g_utf8_get_char (at);

    if (to_terminal && g_unichar_iscntrl (character) && !g_ascii_isspace (*at))
      printf ("\\x%02x", character);
    else
      printf ("%.*s", (int) (g_utf8_next_char (at) - at), at);
  }
}

JsonObject *
cli_json_append_object (JsonArray *array)
{
  JsonObject *object = json_object_new ();

  json_array_add_object_element (array, object);
  return object;
}

JsonArray *
cli_json_add_array (JsonObject *object, const char *name)
{
  JsonArray *array = json_array_new ();

  json_object_set_array_member (object, name, array);
  return array;
}

void
cli_json_add_text (JsonObject *object, const char *name, const char *text)
{
  g_autofree char *valid = text != NULL ? g_utf8_make_valid (text, -1) : NULL;

  json_object_set_string_member (object, name, valid);
}

void
cli_json_append_text (JsonArray *array, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  json_array_add_string_element (array, valid);
}

void
cli_json_add_count (JsonObject *object, const char *name, gint64 count)
{
  if (count < 0)
    json_object_set_null_member (object, name);
  else
    json_object_set_int_member (object, name, count);
}

/* json-glib 1.6 does not escape U+001F and the C1 controls, which terminals act on, so this
 * does. */
static char *
serialize (JsonNode *node)
{
  g_autofree char *text = json_to_string (node, FALSE);
  GString *safe = g_string_new (NULL);

  for (const char *at = text; *at != '\0'; at = g_utf8_next_char (at)) {
    if (g_unichar_iscntrl (g_utf8_get_char (at)))
      g_string_append_printf (safe, "\\u%04x", g_utf8_get_char (at));
    else
      g_string_append_unichar (safe, g_utf8_get_char (at));
  }
  return g_string_free (safe, FALSE);
}

char *
cli_json_quote (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autoptr (JsonNode) node = json_node_init_string (json_node_alloc (), valid);

  return serialize (node);
}

void
cli_json_print (JsonObject *object)
{
  g_autoptr (JsonNode) node = json_node_init_object (json_node_alloc (), object);
  g_autofree char *text = serialize (node);

  puts (text);
}
