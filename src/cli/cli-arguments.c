/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Parses the common options, and the kinds of value that several commands take. */

#include "cli.h"

#include <glib/gi18n.h>
#include <math.h>

#include "muster-value.h"

#define MAX_OFFSET 10000

static gboolean
parse_offset (const char *text, int *offset)
{
  g_autofree char *stripped = g_strstrip (g_strdup (text));
  gint64 number;

  if (!g_ascii_string_to_signed (stripped, 10, -MAX_OFFSET, MAX_OFFSET, &number, NULL))
    return FALSE;
  *offset = (int) number;
  return TRUE;
}

gboolean
cli_parse (Cli *self, GOptionContext *context, const GOptionEntry *entries, GStrv *argv,
           guint min_arguments, guint max_arguments)
{
  g_autofree char *engine = NULL;
  g_auto (GStrv) rest = NULL;
  g_autoptr (GError) error = NULL;
  const GOptionEntry common[] = {
    { "engine", 0, 0, G_OPTION_ARG_STRING, &engine, _ ("Do not detect the engine"),
      "megaglest|gae|gae-0.3.2" },
    { "json", 0, 0, G_OPTION_ARG_NONE, &self->json, _ ("Print one JSON object") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &rest },
    { 0 },
  };
  guint count;

  if (entries != NULL)
    g_option_context_add_main_entries (context, entries, NULL);
  g_option_context_add_main_entries (context, common, NULL);
  if (!g_option_context_parse_strv (context, argv, &error)) {
    self->json = g_strv_contains ((const char *const *) *argv, "--json");
    cli_fail (self, CLI_MISUSED, "%s", error->message);
    return FALSE;
  }
  /* The first remaining argument is the name of the command. */
  self->arguments = g_strdupv (rest + 1);
  self->engine = engine != NULL ? muster_engine_from_id (engine) : MUSTER_ENGINE_AUTOMATIC;
  count = g_strv_length (self->arguments);
  if (engine != NULL && self->engine == MUSTER_ENGINE_AUTOMATIC)
    cli_fail (self, CLI_MISUSED, _ ("“%s” is not one of %s"), engine, "megaglest, gae, gae-0.3.2");
  else if (count < min_arguments)
    cli_fail (self, CLI_MISUSED, _ ("Too few arguments; see “muster-cli %s --help”"), rest[0]);
  else if (count > max_arguments)
    cli_fail (self, CLI_MISUSED, _ ("Too many arguments; see “muster-cli %s --help”"), rest[0]);
  else
    return TRUE;
  return FALSE;
}

gboolean
cli_parse_amount (const char *text, double *value)
{
  return text[0] != '\0' && muster_parse_float (text, value) && isfinite (*value) && *value >= 0;
}

gboolean
cli_parse_time (const Cli *cli, const char *text, double *seconds)
{
  if (text == NULL || cli_parse_amount (text, seconds))
    return TRUE;
  cli_fail (cli, CLI_MISUSED, _ ("“%s” is not a time of 0 seconds or more"), text);
  return FALSE;
}

gboolean
cli_parse_cell (const Cli *cli, const char *option, const char *text, MusterCell *cell)
{
  g_auto (GStrv) parts = g_strsplit (text, ",", -1);

  if (g_strv_length (parts) == 2 && parse_offset (parts[0], &cell->x) &&
      parse_offset (parts[1], &cell->z))
    return TRUE;
  cli_fail (cli, CLI_MISUSED, _ ("%s needs two whole numbers, such as 5,2"), option);
  return FALSE;
}
