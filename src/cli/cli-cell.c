/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli.h"

#include <glib/gi18n.h>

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
cli_parse_cell (const Cli *cli, const char *option, const char *text, MusterCell *cell)
{
  g_auto (GStrv) parts = g_strsplit (text, ",", -1);

  if (g_strv_length (parts) == 2 && parse_offset (parts[0], &cell->x) &&
      parse_offset (parts[1], &cell->z))
    return TRUE;
  cli_fail (cli, CLI_MISUSED, _ ("%s needs two whole numbers, such as 5,2"), option);
  return FALSE;
}
