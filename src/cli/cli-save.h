/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli.h"

G_BEGIN_DECLS

/* What a command has changed in memory, and writing or printing that. */
typedef struct {
  Cli *cli;
  gboolean dry_run;
  gboolean may_delete_for_good;
  GPtrArray *documents; /* the modified ones that have a file */
  GPtrArray *trees;     /* unowned: those whose plans have work */
  GHashTable *seen;     /* of both */
  JsonArray *changed, *operations;
  GString *diff;
} CliChanges;

CliChanges cli_changes_new (Cli *cli);
void cli_changes_clear (CliChanges *self);
/* The option --dry-run. */
void cli_changes_add_options (CliChanges *self, GOptionContext *context);

/* Call these once all edits are made. @input says how to spell the paths. */
void cli_changes_add_model (CliChanges *self, const CliInput *input, MusterModel *model);
void cli_changes_add_tree (CliChanges *self, const CliInput *input, MusterTree *tree);

/* Writes the files, or on a dry run prints the diff unless there is JSON. Adds what it did to
 * @result. Says why if it fails. */
gboolean cli_changes_save (CliChanges *self, JsonObject *result);
/* The same, and then prints @result if JSON is wanted. */
CliStatus cli_changes_finish (CliChanges *self, JsonObject *result);

/* Says why, if a load error of @after is not among those of @before. A file that did not load
 * before may still be mended a step at a time. */
gboolean cli_check_still_loads (const Cli *cli, const CliInput *input, const GPtrArray *before,
                                const GPtrArray *after);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CliChanges, cli_changes_clear)

G_END_DECLS
