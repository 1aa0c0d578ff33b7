/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The command that packs a tree for its players. */

#include "cli.h"

#include <glib/gi18n.h>
#include <unistd.h>

#include "cli-save.h"
#include "muster-pack.h"

typedef struct {
  const MusterPack *pack;
  gboolean is_shown;
  int percent;
} Progress;

static gboolean
show_progress (gpointer data)
{
  Progress *self = data;
  const int percent = (int) (muster_pack_get_progress (self->pack) * 100);

  if (self->is_shown && percent != self->percent)
    g_printerr ("%3d %%\r", percent);
  self->percent = percent;
  return FALSE;
}

static void
report (const Cli *cli, const MusterPack *pack, JsonObject *result)
{
  const GArray *omissions = muster_pack_get_omissions (pack);
  JsonArray *left_out = cli_json_add_array (result, "left_out");

  cli_json_add_text (result, "name", muster_pack_get_name (pack));
  cli_json_add_count (result, "files", muster_pack_count_files (pack));
  for (guint i = 0; i < omissions->len; i++) {
    const MusterOmission *omission = &g_array_index (omissions, MusterOmission, i);
    JsonObject *object = cli_json_append_object (left_out);

    cli_json_add_text (object, "path", omission->path);
    cli_json_add_text (object, "reason", muster_omission_reason_get_id (omission->reason));
    if (!cli->json)
      cli_print_line (_ ("Left out: %s (%s)"), omission->path,
                      muster_omission_reason_get_label (omission->reason));
  }
}

CliStatus
cli_pack (Cli *self, GOptionContext *context, GStrv *argv)
{
  g_auto (CliChanges) changes = cli_changes_new (self);
  g_autoptr (JsonObject) result = json_object_new ();
  g_autoptr (CliInput) input = NULL;
  g_autoptr (MusterPack) pack = NULL;
  g_autoptr (GBytes) contents = NULL;
  g_autoptr (GError) error = NULL;
  Progress progress = { 0 };
  MusterArchiveFormat format;
  MusterTree *tree;

  if (!cli_changes_parse (&changes, context, NULL, argv, 2, 2))
    return CLI_MISUSED;
  if (!muster_archive_format_parse (self->arguments[1], &format, &error))
    return cli_fail (self, CLI_MISUSED, "%s: %s", self->arguments[1], error->message);
  input = cli_input_open (self, self->arguments[0]);
  tree = input != NULL ? cli_input_get_tree (input, self) : NULL;
  if (tree == NULL)
    return CLI_MISUSED;
  progress.pack = pack = muster_pack_new (tree, &error);
  progress.is_shown = isatty (STDERR_FILENO) && !self->json;
  contents =
    pack != NULL ? muster_pack_compress (pack, format, show_progress, &progress, &error) : NULL;
  if (progress.is_shown)
    g_printerr ("     \r");
  if (contents == NULL)
    return cli_fail (self, CLI_FAILED, "%s: %s", input->argument, error->message);
  report (self, pack, result);
  return cli_changes_write_output (&changes, self->arguments[1], contents, result);
}
